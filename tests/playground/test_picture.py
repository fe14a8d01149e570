"""A still picture shows what collides."""

from itertools import product

import pytest

from surefoot import Level, Ramp, Simulation
from surefoot._playground.picture import COLOURS, LevelPicture


@pytest.mark.parametrize("rises", ["+x", "-x"])
@pytest.mark.parametrize("steps", [0, 1, 3])
def test_stairs_are_drawn_where_they_are_solid(rises, steps):
    level = Level((8, 5), shapes=[Ramp(1, 1, 6, 3, rises=rises, steps=steps)])
    picture, world = LevelPicture(level), Simulation(level).world
    for place in product((x + 0.5 for x in range(8)), (y + 0.5 for y in range(5))):
        is_drawn = picture.image.getpixel(picture.to_pixels(*place)) == COLOURS["solid"]
        assert is_drawn == world.solid_at(*place), place


@pytest.mark.parametrize("rises", ["+x", "-x", "+z", "-z"])
def test_from_above_each_step_has_an_edge(rises):
    stairs = Ramp(1, 0, 4, 2, 1, 4, rises=rises, steps=4)
    picture = LevelPicture(Level.from_heights([[0] * 6] * 6, shapes=[stairs]))
    places = [(1 + n / 2, 0, 2.5) if "x" in rises else (2.5, 0, 1 + n / 2) for n in range(9)]
    edges = [picture.image.getpixel(picture.to_pixels(*at)) == COLOURS["solid"] for at in places]
    assert edges == [True, False] * 4 + [True]
