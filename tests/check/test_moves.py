"""Each level here needs one kind of move, and has no route without it."""

from pathlib import Path

import pytest
from check.brute_force import replays

from surefoot import COMPILED, Box, Feel, Level, Ramp, Route, load_level
from surefoot.check import check_level

slow = pytest.mark.skipif(not COMPILED, reason="slow uncompiled")

WIDE_GAP = "P..............G\n####.......#####"
SHAFT = "......G\n" + "#...###\n" * 8 + "#P..###\n#######"
ONE_WALL = "....G\n" + "...##\n" * 6 + "P..##\n#####"
TUNNEL = "...###...\n" * 4 + "P.......G\n#########"


def route_through(level, feel=None, **options):
    level = Level.from_text(level) if isinstance(level, str) else level
    report = check_level(level, feel, **options)
    assert report.passable, report
    assert replays(report)
    return report


def has_no_route(level, feel=None, **options):
    level = Level.from_text(level) if isinstance(level, str) else level
    return check_level(level, feel, **options).verdict == "no_route"


def holds(report, control):
    return any(control in controls for controls in report.inputs)


@pytest.mark.parametrize(
    ("text", "feel", "kind"),
    [
        (WIDE_GAP, Feel(air_jumps=1), "air"),
        (WIDE_GAP, Feel(dash_charges=1), "dash"),
        (SHAFT, Feel(wall_jump=True), "wall"),
        (ONE_WALL, Feel(wall_jump=True, wall_jump_speed=4, wall_jump_lock=0.1), "wall"),
        ("...G\n" + "..##\n" * 4 + "P.##\n####", Feel(dash_charges=1, dash_directions=4), "dash"),
    ],
)
def test_abilities(text, feel, kind):
    report = route_through(text, feel)
    assert report.tightest.kind == kind
    assert report.tightest.window_ticks >= 5
    assert has_no_route(text)


def test_a_double_jump_at_its_very_limit():
    def level(gap):
        return Level((24, 3), shapes=[Box(0, 0, 4, 1), Box(4 + gap, 0, 9, 1)], start=(1, 1))

    feel = Feel(air_jumps=1)
    assert route_through(level(9.4), feel, goal="right").tightest.window_ticks <= 4
    assert has_no_route(level(10.2), feel, goal="right")


def test_crouching():
    assert holds(route_through(TUNNEL, Feel(crouch_height=0.8)), "down")
    assert has_no_route(TUNNEL)


def test_it_ducks_under_spikes_and_stands_up_to_jump():
    text = "..##...............\n..##...............\n..^^...............\nP.................G"
    assert holds(route_through(text + "\n##########....#####", Feel(crouch_height=0.8)), "down")


def test_it_backs_up_for_a_run_up():
    report = route_through(".....P.............G\n######........######", Feel.preset("classic"))
    assert min(x for x, _, _ in report.path) < 4


def test_it_keeps_its_speed_across_a_pillar():
    feel = Feel(run_speed=9, acceleration=8, air_acceleration=0, air_braking=0)
    text = "P.............................G\n############.....#......#######"
    assert len(route_through(text, feel).jumps) == 2


@slow
@pytest.mark.parametrize("speed", [-6, -9])
@pytest.mark.parametrize("is_height_map", [False, True])
def test_it_jumps_a_conveyor_that_outruns_it(speed, is_height_map):
    shapes = [Box(0, 0, 4, 1), Box(4, 0, 3, 1, conveyor=speed), Box(7, 0, 23, 1)]
    level = Level((30, 6), shapes=shapes, start=(1, 1))
    if is_height_map:
        level = Level.from_heights([[0] * 30], shapes=shapes, start=(1, 1, 0.5))
    report = route_through(level, goal="right")
    assert report.jumps
    assert not report.traps


def test_a_short_hop_under_spikes():
    report = route_through("^^^^^^^^^^\n..........\n..........\nP........G\n####..####")
    assert 0 < sum("jump" in controls for controls in report.inputs) < 15


def test_it_steers_round_an_overhang():
    report = route_through("G.....\n###...\nP.....\n####..", Feel(height=0.9))
    assert {controls.get("x") for controls in report.inputs} >= {1, -1}


def test_exact_steering_does_not_pass_for_easy():
    """The only safe spot below is barely wider than the body, however the fall begins."""
    shapes = [Box(0, 5, 3, 1), Box(0, 0, 12, 1), Box(5.02, 1, 0.8, 0.2, role="goal")]
    shapes += [Box(0, 1, 5, 1, role="hazard"), Box(5.85, 1, 7, 1, role="hazard")]
    report = route_through(Level((12, 9), shapes=shapes, start=(1, 6)))
    assert report.tightest.window_ticks <= 3


@pytest.mark.parametrize(
    ("text", "control"),
    [
        ("......G\n..H####\n..H....\n..H....\n..H....\nP.H....\n#######", "up"),
        ("P......\n##H####\n..H....\n..H...G\n#######", "down"),
        ("P......\n##--###\n.......\n......G\n#######", "down"),
        ("........G\n....H..##\n....H....\n....H....\nP...H....\n##.......", "up"),
    ],
)
def test_ladders_and_planks(text, control):
    assert holds(route_through(text), control)


def test_dropping_through_with_down_and_jump():
    report = route_through("P...\n#--#\n....\n...G\n####", Feel(drop_needs_jump=True))
    assert any("down" in controls and "jump" in controls for controls in report.inputs)


def test_a_chain_of_bumpers():
    text = "................G\n...............##\n" + "." * 17 + "\n" + "." * 17
    route_through(text + "\nP................\n##...B.....B.....")


def test_a_goal_in_mid_air_and_a_start_in_mid_air():
    assert route_through("...G...\n.......\n.......\nP......\n#######").tightest.kind == "ground"
    assert has_no_route("...G...\n.......\n.......\n.......\nP......\n#######")
    route_through("P......\n.......\n.......\n......G\n...####")


@pytest.mark.parametrize("phase", [0, 0.4])
def test_it_waits_for_a_platform(phase):
    ferry = Box(5, 0, 2, 1, route=Route([(10, 0)], speed=4, phase=phase))
    text = "P....................G\n####..............####"
    report = route_through(Level.from_text(text, shapes=[ferry]))
    assert min(jump.window_ticks for jump in report.jumps) >= 15
    assert report.tightest.window_ticks >= 12  # Stopping on so short a ferry is timed too.
    assert not report.traps


def test_it_takes_a_lift_that_sinks_into_the_floor():
    lift = Box(3, 0.5, 2, 0.5, route=Route([(0, 7)], speed=3, phase=0.5))
    report = route_through(
        Level.from_text(".......G\n" + ".....###\n" * 7 + "P....###\n########", shapes=[lift])
    )
    assert report.tightest.window_ticks == 30


@slow
def test_waiting_on_a_lift_that_stops_flush_with_the_floor_takes_no_timing():
    lift = Box(5, 0.5, 2, 0.5, route=Route([(0, 6)], speed=3))
    rows = ".........G\n" + ".......###\n" * 5 + "P......###\n##########"
    report = route_through(Level.from_text(rows, shapes=[lift]))
    assert report.tightest.window_ticks == 30


@slow
def test_the_example_island_is_fair():
    island = load_level(Path(__file__).parents[2] / "examples/island/island.tmx")
    report = check_level(island, Feel.preset("top_down"), min_window=0.3)
    assert report.ok, str(report)


@slow
def test_it_waits_for_crushers():
    crushers = [
        Box(x, 4, 3, 3, route=Route([(0, -3)], speed=6, pause=0.3, phase=phase))
        for x, phase in ((3, 0.25), (8, 0.6))
    ]
    text = "#############\n" + ".............\n" * 2 + "P...........G\n#############"
    route_through(Level.from_text(text, shapes=crushers))


@slow
def test_it_jumps_a_patrolling_hazard():
    patrol = Box(3, 1, 1, 1, role="hazard", route=Route([(6, 0)], speed=3))
    route_through(Level.from_text("P...........G\n#############", shapes=[patrol]))


def test_auto_jump_alone():
    steps = "..........G\n.......####\nP...#######\n###########"
    report = route_through(steps, auto_jump_only=True)
    assert [jump.kind for jump in report.jumps] == ["ledge"] * 2
    assert not holds(report, "jump")
    mid_air = "...G...\n.......\n.......\nP......\n#######"
    assert has_no_route(mid_air, auto_jump_only=True)


def test_auto_jump_alone_can_need_a_slower_approach():
    text = ".......\n..^##.G\nP.#####\n#######"
    route_through(text, Feel(auto_jump_ledges=True), auto_jump_only=True)


@slow
def test_a_winding_path_and_a_bridge_on_a_height_map():
    o = None
    heights = [
        [0, 0, 0, 0, 0, o, o, o, o, o, o, o, o, o],
        [9, 9, 9, 9, 0, o, o, o, o, o, o, o, o, 2],
        [0, 0, 0, 0, 0, o, o, o, o, o, o, o, o, 2],
        [0, 9, 9, 9, 9, o, o, o, o, o, o, o, o, 2],
        [0, 0, 0, 0, 2, o, o, o, o, o, o, o, o, 2],
    ]
    shapes = [Ramp(2, 0, 2, 2, z=4), Box(5, 1.8, 8, 0.2, z=4)]
    level = Level.from_heights(heights, shapes=shapes, start=(0.5, 0, 0.5))
    feel = Feel(jump_height=0.5, time_to_apex=0.15)
    assert not route_through(level, feel, goal=(13.5, 2, 1.5)).jumps
    assert has_no_route(level.replace(shapes=shapes[:1]), feel, goal=(13.5, 2, 1.5))


@slow
def test_a_wide_field_is_crossed_without_running_every_lane():
    level = Level.from_heights([[0] * 48] * 48, start=(20, 0, 5))
    assert route_through(level, goal=(33, 0, 41)).ticks_searched < 48 * 48 * 400


def test_a_jump_at_an_angle_that_keys_cannot_give():
    heights = [[None] * 12 for _ in range(9)]
    for x, z in [
        (x + dx, z + dz) for x, z in ((0, 0), (8, 5)) for dx in range(3) for dz in range(3)
    ]:
        heights[z][x] = 0
    route_through(Level.from_heights(heights, start=(0.5, 0, 0.5)), goal=(9.5, 0, 6.5))


@pytest.mark.parametrize("tick_rate", [30, 120])
def test_other_tick_rates(tick_rate):
    report = route_through("P...........G\n#####....####", tick_rate=tick_rate)
    assert report.tightest.window_ms == pytest.approx(250, abs=35)
