"""The assists of a top-down hero: aimed jumps, edges, doorways, fences. And one jump a wall."""

import math
import random

import pytest
from core.random_runs import random_inputs
from core.rig import always_grounded, near, peak
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot import Box, Feel, Level, Ramp, Route, Simulation

TOP_DOWN = Feel.preset("top_down")
AIMS = {"auto_jump_edges": True, "auto_jump_aims": True}


def walk(level, at, way, ticks=150, feel=TOP_DOWN):
    sim = Simulation(level)
    hero, events = sim.spawn(feel, at), []
    hero.control(*way)
    for _ in range(ticks):
        sim.step()
        events += hero.events
    return hero, events


def kinds(events):
    return [event.kind for event in events]


def shore_and_stone(gap, top):
    """The shore ends at x=4, and the stone is the cell at (4 + gap, 12)."""
    heights = [[1] * 4 + [None] * 12 for _ in range(25)]
    heights[12][4 + gap] = top
    return Level.from_heights(heights)


@pytest.mark.parametrize("angle", [0, 10, -20, 30, -40, 45, -45])
@pytest.mark.parametrize("top", [1, 0.75, 0])
@pytest.mark.parametrize("gap", [1, 2, 3])
@pytest.mark.parametrize(("run_up", "off_line"), [(3, 0), (0.1, 0), (1.37, 0.4), (2.05, -0.4)])
def test_one_direction_crosses_a_gap_onto_a_single_stone(gap, top, angle, run_up, off_line):
    slope = math.tan(math.radians(angle))
    start = (4 - run_up, 1, 12.5 + off_line - slope * (run_up + gap + 0.5))
    hero, events = walk(shore_and_stone(gap, top), start, (1, slope))
    assert [event.tile for event in events if event.kind == "landed"] == [(4 + gap, 12)]
    assert (hero.y, hero.grounded, "fell_out" in kinds(events)) == (top, True, False)


@pytest.mark.parametrize("gap", [1, 2, 3])
@pytest.mark.parametrize(("bed", "surface"), [(-1, 0), (-1, -0.03), (-0.25, -0.1)])
def test_it_crosses_water_that_is_level_with_the_shore(gap, bed, surface):
    water = Box(3, bed, gap, surface - bed, role="hazard")
    level = Level.from_heights([[0] * 3 + [bed] * gap + [0]], shapes=[water])
    hero, events = walk(level, (0.5, 0, 0.5), (1, 0))
    assert (hero.x, hero.y, "hit_hazard" in kinds(events)) == (3.625 + gap, 0, False)


@pytest.mark.parametrize("gap", [1, 2])
def test_letting_go_at_any_moment_never_ends_in_the_pit(gap):
    level = Level.from_heights([[0] * 2 + [None] * gap + [0] * 3])
    for release in range(10, 35):
        hero, events = walk(level, (0.5, 0, 0.5), (1, 0), ticks=release)
        hero.control()
        for _ in range(4):
            hero._simulation.advance(0.25)
        assert (hero.y, "hit_wall" in kinds(events)) == (0, False)


@pytest.mark.parametrize("offset", [(6, 0), (0, 6), (5, 5)], ids=str)
@pytest.mark.parametrize("way", [1, -1])
def test_it_stops_at_the_edge_of_a_moving_platform(scene, offset, way):
    raft = Box(10, 0, 3, 1, route=Route([offset], speed=6))
    rig = scene("P" + "." * 39, [raft], at=(11.5, 1), stop_at_edges=True)
    rig.run(30, x=way)
    for _ in range(200):
        assert rig.run(x=way)[0][2]
        assert rig.player.standing_on == 0
    assert len(rig.of("stopped_at_edge")) == 1


def test_it_takes_terraces_one_by_one_and_stops_at_the_pit():
    level = Level.from_heights([[3, 3, 2, 1, 0, None, None, None, None, None, None]])
    hero, events = walk(level, (0.5, 3, 0.5), (1, 0), ticks=240)
    assert [event.position[1] for event in events if event.kind == "landed"] == [2, 1, 0]
    assert hero.position == (near(5, 1e-4), 0, 0.5)


def test_it_jumps_at_full_speed_where_the_floor_is_wide():
    level = Level.from_heights([[1, 1] + [0] * 12])
    aimed, plain = (
        next(e.position[0] for e in walk(level, (0.5, 1, 0.5), (1, 0), 90, feel)[1] if e.tile)
        for feel in (TOP_DOWN, TOP_DOWN.replace(auto_jump_aims=False))
    )
    assert aimed == near(plain, 0.5)


def test_it_aims_past_a_hazard_and_at_a_stone_rather_than_the_depths(scene):
    shapes = [
        Box(0, 1, 4, 6),
        Box(6, 1, 1, 6),
        Box(7, 1, 1, 5.5),
        Box(7, 6.5, 1, 0.2, role="hazard"),
    ]
    rig = scene(shapes=[*shapes, Box(9, 1, 1, 6)], at=(2, 7), **AIMS)
    rig.until(lambda: len(rig.of("landed")) == 2, x=1)
    assert [event.shape for event in rig.of("landed")] == [1, 4]
    assert not rig.of("hit_hazard")


@pytest.mark.parametrize(("then", "lands"), [(0, True), (0.3, True), (-1, False)])
def test_an_aimed_jump_holds_unless_the_player_steers_back(scene, then, lands):
    rig = scene("P.........\n##..#.....", **AIMS)
    rig.until(lambda: rig.jumps, x=1)
    rig.run(60, x=then)
    assert (4 < rig.x < 5.375 and rig.y == 1) == lands


def test_it_waits_at_the_edge_for_a_ferry(scene):
    ferry = Box(14, 0, 1.5, 1, route=Route([(-9, 0)], speed=3))
    rig = scene("P" + "." * 19 + "\n###" + "." * 17, [ferry], stop_at_edges=True, **AIMS)
    rig.until(lambda: rig.of("landed") or rig.of("fell_out"), x=1)
    assert ([e.shape for e in rig.of("landed")], len(rig.of("stopped_at_edge"))) == ([0], 1)


@pytest.mark.parametrize("below", [".", "^"])
@pytest.mark.parametrize("speed", [0.5, 6, 200])
def test_it_stops_with_its_middle_at_an_edge_with_no_safe_landing(scene, below, speed):
    text = "\n".join(["..P" + "." * 37, "###" + "." * 37, "###" + below * 37])
    rig = scene(text, stop_at_edges=True, run_speed=speed)
    assert always_grounded(rig.run(90, x=1))
    assert (rig.x, rig.vx, rig.player.touching_wall) == (near(3, 1e-4), 0, False)
    (stopped,) = rig.of("stopped_at_edge")
    assert stopped.normal == rig.vector(-1, 0)
    assert rig.run(1, x=-1)[0][0] < 3


def test_it_still_goes_where_it_is_safe_or_where_it_jumps(scene):
    rig = scene("P...\n##..\n##..\n####", stop_at_edges=True)
    assert rig.run(60, x=1)[-1] == (3.625, 1, True)
    stairs = [Ramp(2, 1, 2, 1, steps=4), Ramp(4, 1, 2, 1, rises="-x"), Box(8.5, 0, 4, 1)]
    rig = scene("P" + "." * 19 + "\n########" + "." * 12, stairs, stop_at_edges=True)
    assert always_grounded(rig.run(130, x=1))
    assert rig.x == near(12.5)
    rig.run(120, x=1, jump=True)
    assert rig.of("fell_out")


def test_a_dash_stops_at_the_edge_and_a_knock_back_does_not(scene):
    rig = scene("P.........\n##........", stop_at_edges=True, dash_charges=1)
    rig.run(1, x=1)
    assert always_grounded(rig.run(30, dash=True))
    rig.player.knock_back(rig.vector(9, 0))
    rig.run(60)
    assert rig.of("fell_out")


def test_an_enemy_patrols_by_turning_at_each_edge(scene):
    rig = scene("....P.....\n..#####...", stop_at_edges=True, acceleration=20)
    way, path = 1, []
    for _ in range(400):
        path += rig.run(x=way)
        way *= -1 if any(event.kind == "stopped_at_edge" for event in rig.player.events) else 1
    assert always_grounded(path)
    assert (min(path)[0], max(path)[0]) == (near(2), near(7))


@pytest.mark.parametrize("angle", [5, 45, 80])
def test_it_slides_along_an_edge_as_along_a_wall(angle):
    level = Level.from_heights([[0] * 3 + [None] * 9] * 20)
    way = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    hero, events = walk(level, (2.9, 0, 1), way, ticks=120)
    assert (hero.x, kinds(events)) == (near(3, 1e-4), ["stopped_at_edge"])
    assert hero.z > 1 + 10 * way[1]


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_holding_any_direction_never_ends_in_a_pit(seed):
    rng = random.Random(seed)
    heights = [rng.choices([None] * 5 + [0, 0, 0.25, 1, 2], k=12) for _ in range(12)]
    heights[6][6] = 1
    sim = Simulation(Level.from_heights(heights))
    hero = sim.spawn(TOP_DOWN.replace(manual_jump=False), (6.5, 1, 6.5))
    for controls in random_inputs(rng, 200):
        if hero.grounded:
            hero.control(controls["x"], controls["z"])
        sim.step()
        assert "fell_out" not in kinds(hero.events)


def doorway(height=3, shapes=()):
    """A wall along z=3, with a door from x=2 to 3."""
    heights = [[0] * 6 for _ in range(8)]
    heights[3] = [height, height, 0, height, height, height]
    return Level.from_heights(heights, shapes=shapes)


@pytest.mark.parametrize("height", [1, 3])
@pytest.mark.parametrize("x", [2.1, 2.3, 2.7, 2.9])
@pytest.mark.parametrize("wobble", [0, -0.02, 0.02])
def test_it_slips_through_a_doorway(x, height, wobble):
    hero, events = walk(doorway(height), (x, 0, 2), (wobble, 1), ticks=45)
    assert (hero.z > 5, "jumped" in kinds(events)) == (True, False)


def test_a_slide_takes_time_and_keeps_the_speed():
    sim = Simulation(doorway())
    hero = sim.spawn(TOP_DOWN, (2.1, 0, 1))
    hero.control(z=1)
    for _ in range(40):
        before = hero.x
        sim.step()
        assert (abs(hero.x - before) < 0.11, hero.events) == (True, [])
    assert hero.x == 2.375


@pytest.mark.parametrize(
    ("x", "way", "shapes"),
    [
        (2.05, (0, 1), []),
        (2.3, (-0.05, 0.06), []),
        (2.2, (0, 1), [Box(2.6, 0, 0.4, 1, z=3, role="hazard")]),
    ],
    ids=["too far", "steering away", "spikes"],
)
def test_it_does_not_slide(x, way, shapes):
    hero, _ = walk(doorway(shapes=shapes), (x, 0, 2.6), way, ticks=30)
    assert (hero.x <= x, hero.z) == (True, 2.625)


def test_it_does_not_slide_into_a_doorway_with_no_floor():
    heights = [[0] * 6, [0] * 6, [3, 3, None, 3, 3, 3], [None] * 6]
    hero, _ = walk(Level.from_heights(heights), (2.2, 0, 1), (0, 1), 60, Feel(corner_slide=0.3))
    assert hero.position == (2.2, 0, 1.625)


@pytest.mark.parametrize("fence_x", [4, 4.2], ids=["itself", "on a ledge"])
def test_a_fence_refuses_auto_jump_but_not_the_button(scene, fence_x):
    shapes = [Box(fence_x, 1, 0.2, 1, auto_jump=False)] + [Box(4, 1, 3, 0.5)] * (fence_x > 4)
    rig = scene(shapes=shapes, auto_jump_ledges=True)
    rig.run(90, x=1)
    assert (rig.jumps, rig.player.auto_jump_declined) == ([], "refused")
    assert rig.run(60, x=1, jump=True)[-1][0] > 5


@pytest.mark.parametrize("aims", [False, True])
def test_no_jump_off_an_edge_goes_over_a_fence(scene, aims):
    shapes = [Box(0, 1, 3, 1), Box(4.5, 1, 0.2, 1.5, auto_jump=False)]
    rig = scene(shapes=shapes, at=(1, 2), auto_jump_edges=True, auto_jump_aims=aims)
    assert rig.run(120, x=1)[-1] == (4.125, 1, True)


def climb(rig, ticks):
    """Press jump as often as it can, steering at the wall that it last did not jump off."""
    path = []
    for tick in range(ticks):
        path += rig.run(x=rig.way(), jump=tick % 20 < 18)
    return peak(path)


@pytest.mark.parametrize("once", [False, True])
def test_one_wall_gives_one_jump_and_two_walls_give_any_number(scene, once):
    feel = {"wall_jump": True, "wall_jump_once": once, "wall_jump_speed": 4, "wall_jump_lock": 0.05}
    rig = scene(shapes=[Box(3, 1, 1, 99)], at=(2.6, 1), **feel)
    rig.way = lambda: 1
    assert (climb(rig, 200) < 6) == once
    rig = scene(shapes=[Box(3, 1, 1, 99), Box(0, 1, 1, 99)], at=(2.6, 1), **feel)
    rig.way = lambda: -1 if rig.jumps.count("wall") % 2 else 1
    assert climb(rig, 200) > 15


def test_a_moving_wall_is_one_wall(scene):
    wall = Box(3, 1, 1, 99, route=Route([(30, 0)], speed=3))
    feel = {"wall_jump": True, "wall_jump_once": True, "wall_jump_speed": 1, "wall_jump_lock": 0}
    rig = scene(shapes=[wall], at=(2.6, 1), **feel)
    rig.way = lambda: 1
    assert (climb(rig, 200) < 6, "wall" in rig.jumps) == (True, True)
