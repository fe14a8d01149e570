"""A rider and its platform step to new pixels together."""

import random
from itertools import cycle, islice

import pytest

from surefoot import Box, Feel, Level, Route

pygame = pytest.importorskip("pygame")

from surefoot.engines.pygame import Platformer  # noqa: E402

RECTS = [pygame.Rect, *([pygame.FRect] if hasattr(pygame, "FRect") else [])]
UNEVEN = [random.Random(seed).uniform(0.002, 0.04) for seed in range(31)]
any_frame_rate = pytest.mark.parametrize("frames", [[1 / 30], [1 / 60], [1 / 144], UNEVEN])


def seat(rect, platform):
    """As `blit` would place them."""
    return int(rect.x) - int(platform.x), int(rect.y) - int(platform.y)


@any_frame_rate
@pytest.mark.parametrize("rect_type", [None, *RECTS])
@pytest.mark.parametrize(
    ("tile", "to"), [(16, (4, 0)), (21, (0, 3)), (13.5, (3, 2)), (16, (-2, -1))]
)
def test_on_a_platform_of_the_level(frames, rect_type, tile, to):
    lift = Box(3, 3, 3.1, 0.4, name="lift", route=Route([to], speed=1.875, pause=0.2, phase=0.2))
    game = Platformer(Level((12, 10), shapes=[lift]), tile)
    x, y = game.rects("lift")[0].midtop
    exact_top = game.simulation.world.position_of("lift")[1] + 0.4
    feet = (x + 0.5, game.to_pixels((0, exact_top)).y)
    player = game.spawn(at=rect_type(x, y - 21, 11, 20) if rect_type else feet)
    while not player.grounded or (rect_type and game.simulation.tick < 30):
        game.step()
    seats, sizes, places = set(), set(), set()
    surface = pygame.Surface(game.rect.size, pygame.SRCALPHA)
    for dt in islice(cycle(frames), 150):
        game.advance(dt)
        (platform,) = game.rects("lift")
        assert player.rect.bottom == platform.top
        seats.add(seat(player.rect, platform))
        sizes.add(platform.size)
        places.add(platform.topleft)
        surface.fill(0)
        game.draw(surface, camera=(3, -1))
        assert surface.get_bounding_rect() == platform.move(-3, 1)
    assert (len(seats), len(sizes), len(places) > 10) == (1, 1, True)


@any_frame_rate
@pytest.mark.parametrize("rider_type", RECTS)
@pytest.mark.parametrize("lift_type", RECTS)
def test_on_a_platform_that_the_game_moves(frames, rider_type, lift_type):
    lift = lift_type(100, 300, 80, 10)
    game = Platformer.from_rects(moving_platform=lift, area=(0, 0, 900, 900))
    player, seats = game.spawn(at=rider_type(120, 260, 21, 40)), set()
    for dt in islice(cycle(frames), 150):
        lift.move_ip(1.3, -1.1)
        game.advance(dt)
        assert game.rects()[0] == (int(lift.x), int(lift.y), 80, 10)
        seats.add(seat(player.rect, lift))
    assert seats == {(20, -40)}


@any_frame_rate
def test_a_rider_that_a_wall_holds_back_is_still(frames):
    ferry = Box(0, 1, 12, 1, route=Route([(9, 0)], speed=1.3))
    game = Platformer(Level((30, 8), shapes=[ferry, Box(10, 2, 1, 4)], start=(9.3, 2)), 16)
    player = game.spawn(Feel(width=0.8))
    for _ in range(30):
        game.step()
    for dt in islice(cycle(frames), 100):
        game.advance(dt)
        assert player.rect.right == 160
