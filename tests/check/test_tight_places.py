"""Routes that fall between the search's steps: under crushers, crouched, and through slits."""

import pytest
from check.brute_force import replays

from surefoot import COMPILED, Box, Feel, Level, Route
from surefoot.check import check_level

OFF_THE_GRID = (0.07, 0.2, 0.33, 0.46) if COMPILED else (0.33,)
GAP = 0.8  # The body is 0.75 wide.
slow = pytest.mark.skipif(not COMPILED, reason="too slow uncompiled")


def is_passable(level, feel=None):
    report = check_level(level, feel, quick=True)
    return report.passable and replays(report)


def corridor(*shapes, floor="############"):
    text = "############\n" + "............\n" * 3 + "P..........G\n" + floor
    return Level.from_text(text, shapes=shapes)


def crusher(role, phase=0.0, width=2):
    return Box(5, 1, width, 3, role=role, route=Route([(0, 3)], speed=6, phase=phase))


@pytest.mark.parametrize("role", ["solid", "hazard"])
@pytest.mark.parametrize("phase", [0, 0.05, 0.1, 0.15] if COMPILED else [0])
def test_the_time_to_pass_a_crusher_may_fall_between_two_waits(role, phase):
    assert is_passable(corridor(crusher(role, phase)))


@slow
def test_a_crusher_after_a_hop_has_its_window():
    report = check_level(corridor(crusher("hazard"), floor="##.#########"))
    assert replays(report)
    assert report.tightest.window_ticks <= 4


@slow
def test_a_crusher_that_is_too_wide_to_pass_gives_no_route():
    assert check_level(corridor(crusher("hazard", width=3)), quick=True).verdict == "no_route"


@slow
@pytest.mark.parametrize("phase", [0, 0.1])
def test_a_crusher_on_a_height_map(phase):
    goal = Box(8, 0, 1, 1, role="goal")
    hammer = Box(4, 0, 2, 3, role="hazard", route=Route([(0, 3)], speed=6, phase=phase))
    assert is_passable(Level.from_heights([[0] * 9], shapes=[hammer, goal], start=(0.5, 0, 0.5)))


@pytest.mark.parametrize(
    "text",
    [
        "^^^^^^^^\n........\n...##..G\nP..#####\n########",  # Up on to a ledge under spikes.
        "###^^^^^###\n...........\nP..........\n####..####G",  # Over a pit under them.
    ],
)
def test_a_crouched_jump(text):
    level, feel = Level.from_text(text), Feel.preset("precise").replace(dash_charges=0)
    assert is_passable(level, feel)
    assert not is_passable(level, feel.replace(crouch_height=0))


def slab(y, height, at, role):
    """Across the level, but for a gap."""
    return Box(0, y, at, height, role=role), Box(at + GAP, y, 10 - at - GAP, height, role=role)


@pytest.mark.parametrize("role", ["solid", "hazard"])
@pytest.mark.parametrize("offset", OFF_THE_GRID)
def test_a_jump_up_through_a_slit(role, offset):
    shapes = [Box(0, 0, 10, 1), *slab(2.7, 0.3, 4 + offset, role), Box(0, 4.7, 10, 1, role="goal")]
    assert is_passable(Level((10, 7), shapes=shapes, start=(0.5, 1)))


@slow
@pytest.mark.parametrize("offset", OFF_THE_GRID)
def test_a_fall_through_a_slit(offset):
    shapes = [Box(0, 5, 2, 1), *slab(3, 1, 4 + offset, "hazard"), Box(0, 0, 10, 1, role="goal")]
    assert is_passable(Level((10, 10), shapes=shapes, start=(0.5, 6)))


@slow
@pytest.mark.parametrize("offset", OFF_THE_GRID)
def test_a_fall_into_a_slot_in_a_wall(offset):
    floor = 2 + offset
    wall = Box(5, 0, 5, floor), Box(5, floor + 1.55, 2, 19)
    shapes = [Box(0, 7, 3, 1), *wall, Box(9, floor, 1, 1, role="goal")]
    assert is_passable(Level((10, 12), shapes=shapes, start=(0.5, 8)))


@slow
@pytest.mark.parametrize("offset", OFF_THE_GRID)
@pytest.mark.parametrize("is_turned", [False, True])
def test_a_slit_between_hazards_on_a_height_map(offset, is_turned):
    def box(x, z, width, depth, role):
        x, z, width, depth = (z, x, depth, width) if is_turned else (x, z, width, depth)
        return Box(x, 0, width, 4, z=z, depth=depth, role=role)

    near, far = 3 + offset, 3 + offset + GAP
    shapes = [box(3, 0, 2, near, "hazard"), box(3, far, 2, 7 - far, "hazard")]
    shapes.append(box(6, 6, 1, 1, "goal"))
    assert is_passable(Level.from_heights([[0] * 7] * 7, shapes=shapes, start=(0.5, 0, 0.5)))
