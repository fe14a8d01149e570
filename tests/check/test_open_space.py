"""What is walled off is not searched for, and nothing else is taken to be."""

import random

import pytest
from check.brute_force import replays

from surefoot import Box, Feel, Level, Simulation
from surefoot._search.pruning.open_space import OpenSpace
from surefoot._search.surfaces.patch import point
from surefoot._search.surfaces.surface import Surface, SurfaceKind
from surefoot._simulation.probe import Tuning
from surefoot._world.units import FAR, to_units
from surefoot.check import check_level

ROOM = Level.from_text("############\n#..........#\n#..........#\n#P........G#\n############")
FIELD = Level.from_heights([[0] * 9] * 3, start=(0.5, 0, 1.5))


def space_from_start(level, feel, passable=(), ceiling=FAR):
    space = OpenSpace(level, Tuning(feel, 60), passable)
    space.spread(*map(to_units, Simulation(level).spawn(feel).position), ceiling)
    return space


def holds(space, position):
    place = Surface(0, SurfaceKind.MARKER, "")
    place.add(point(*map(to_units, position)))
    return space.touches(place)


def test_a_thin_door_walls_off_a_room_until_it_is_passable():
    level = ROOM.replace(shapes=[Box(6.1, 1, 0.05, 3)])
    assert holds(space_from_start(level, Feel()), (5.5, 1, 0))
    assert not holds(space_from_start(level, Feel()), (9, 1, 0))
    assert holds(space_from_start(level, Feel(), passable={0}), (9, 1, 0))


@pytest.mark.parametrize(("feel", "fits"), [(Feel(), False), (Feel(crouch_height=0.7), True)])
def test_a_gap_under_a_door_is_open_to_a_body_that_fits(feel, fits):
    level = ROOM.replace(shapes=[Box(6, 1.7, 1, 2.3)])
    assert holds(space_from_start(level, feel), (9, 1, 0)) == fits
    assert check_level(level, feel, quick=True).passable == fits


@pytest.mark.parametrize(
    ("level", "beyond"),
    [
        (Level.from_text("...#...\n" * 4 + "P..#...\n#######"), (5, 1, 0)),
        (FIELD.replace(shapes=[Box(4, 0, 1, 6, z=0, depth=3)]), (7, 0, 1.5)),
    ],
)
def test_a_wall_is_crossed_once_the_ceiling_is_above_it(level, beyond):
    space = space_from_start(level, Feel(), ceiling=to_units(4.0))
    assert not holds(space, beyond)
    assert space.spread(*map(to_units, (*level.start, 0.0)[:3]), to_units(6.0))
    assert holds(space, beyond)


def test_a_place_that_is_got_to_some_other_way_opens_its_room():
    space = space_from_start(ROOM.replace(shapes=[Box(6, 1, 1, 3)]), Feel())
    assert space.spread(to_units(8.0), to_units(1.0), 0, FAR)
    assert holds(space, (10, 2, 0))


def random_level(rng, has_depth):
    boxes = [
        Box(*(rng.uniform(low, high) for low, high in ((2, 9), (0, 4), (0.1, 2), (0.1, 6))))
        for _ in range(4)
    ]
    if has_depth:
        tops = [[rng.choice([0, 0, 0, 1, 9, None]) if x else 0 for x in range(10)] for _ in "abc"]
        return Level.from_heights(tops, start=(0.5, 0, 0.5), shapes=boxes)
    rows = ["." + "".join(rng.choices(".#-/", [12, 4, 1, 1], k=9)) for _ in range(5)]
    return Level.from_text("\n".join([*rows, "#" * 10]), start=(0.5, 1)).replace(shapes=boxes)


@pytest.mark.parametrize("seed", range(24))
def test_random_play_never_leaves_the_open_space(seed):
    rng = random.Random(seed)
    level, feel = random_level(rng, seed % 2), Feel.preset("precise").replace(air_jumps=2)
    sim = Simulation(level)
    player, places = sim.spawn(feel), []
    for _ in range(60):
        buttons = {name: rng.random() < 0.3 for name in ("jump", "dash", "down")}
        player.control(x=rng.choice([-1, 1, 1]), z=rng.choice([-1, 0, 1]), **buttons)
        for _ in range(8):
            sim.step()
            places.append(player.position)
    highest = to_units(max(y for _, y, _ in places))
    space = space_from_start(level, feel, ceiling=highest + 1)
    assert [place for place in places if not holds(space, place)] == []


def test_a_goal_that_is_walled_off_costs_almost_nothing():
    feel = Feel.preset("precise")
    report = check_level(ROOM.replace(shapes=[Box(6, 1, 1, 3)]), feel, quick=True)
    assert (report.verdict, report.exhausted) == ("no_route", True)
    assert report.ticks_searched < 100


def test_a_goal_behind_a_high_wall_is_sought_once_there_is_a_way_up():
    text = "......#..\n....###..\n......#..\n.##...#..\nP.....#.G\n#########"
    assert replays(check_level(Level.from_text(text)))
