"""Every kind of input has a window, held to what plain play finds."""

from itertools import pairwise

import pytest
from check.brute_force import FATAL, longest_streak, random_drawing, replays
from check.shaky_player import EASY_MS, ShakyPlayer

from surefoot import COMPILED, Box, Feel, Level, Route, Simulation
from surefoot.check import check_level

RIGHT, JUMP = {"x": 1}, {"x": 1, "jump": True}


def finishes(level, inputs):
    sim = Simulation(level)
    player = sim.spawn()
    for controls in inputs:
        player.control(**controls)
        sim.step()
        if ending := {event.kind for event in player.events} & {*FATAL, "reached_goal"}:
            return ending == {"reached_goal"}
    return False


def corridor(phase):
    crusher = Box(3, 1, 1, 3, role="hazard", route=Route([(0, 3)], speed=6, phase=phase))
    return Level.from_text("######\n" + "......\n" * 3 + "P....G\n######", shapes=[crusher])


def slit(spare):
    """A way between two hazards, beside the lane that the start is on."""
    gap = Feel().width + spare
    hazards = [Box(3, 0, 1, 4, z=z, depth=2, role="hazard") for z in (-0.5, 1.5 + gap)]
    goal = Box(5, 0, 1, 1, z=0, depth=4, role="goal")
    return Level.from_heights([[0] * 6] * 4, start=(0.5, 0, 0.5), shapes=[*hazards, goal])


def test_a_run_under_a_crusher_is_timed():
    level = corridor(0.5)
    report = check_level(level, min_window=0.4)
    (run,) = report.runs
    waits = longest_streak(finishes(level, [{}] * wait + [RIGHT] * 60) for wait in range(90))
    assert (run.kind, run.tightest.input, run.window_ticks) == ("run", "set off", waits)
    assert (report.jumps, report.too_tight, report.tightest) == ((), (run,), run)
    assert not report.ok
    assert "1 timed run" in report.summary
    assert "no jump" not in report.summary


def test_letting_go_of_jump_is_timed():
    shapes = [Box(0, 0, 4, 1), Box(5, 0, 4, 1), Box(0, 3.5, 9, 9, role="hazard")]
    level = Level((9, 5), start=(1, 1), shapes=[*shapes, Box(8, 1, 1, 1, role="goal")])
    report = check_level(level, min_window=0.1)
    (jump,) = report.jumps
    holds = longest_streak(
        finishes(level, [*report.inputs[: jump.tick], *[JUMP] * hold, *[RIGHT] * 60])
        for hold in range(1, 12)
    )
    assert [timing.input for timing in jump.timings] == ["press jump", "release jump"]
    assert (jump.tightest.input, jump.window_ticks) == ("release jump", holds)
    assert jump.tightest.position == report.path[jump.tightest.tick]
    assert "(release jump)" in report.summary
    assert not report.ok


def test_aim_through_a_slit_is_timed_and_through_a_doorway_is_not():
    feel = Feel(manual_jump=False)
    level = slit(0.3)
    for start in (level.start, (0.5, 0, 2)):
        tightest = check_level(level, feel, start=start).tightest
        assert tightest.tightest.input == "aim"
        assert 2 <= tightest.window_ticks <= 9
    walls = [Box(3, 0, 1, 4, z=z, depth=2) for z in (-0.5, 2.55)]
    doorway = check_level(level.replace(shapes=[*walls, level.shapes[-1]]), feel, min_window=0.5)
    assert doorway.ok
    assert "no jump" in doorway.summary


def test_a_chain_of_wall_jumps_is_listed_jump_by_jump():
    level = Level.from_text("....G\n" + "#..##\n" * 6 + "#P.##\n#####")
    report = check_level(level, Feel(wall_jump=True))
    assert replays(report)
    pressed = [False, *("jump" in controls for controls in report.inputs)]
    presses = [tick for tick, pair in enumerate(pairwise(pressed)) if pair == (False, True)]
    assert [jump.kind for jump in report.jumps] == ["ground"] + ["wall"] * (len(presses) - 1)
    for jump, press in zip(report.jumps, presses, strict=True):
        assert [each.tick for each in jump.timings if each.input == "press jump"] == [press]
    assert len(presses) > 2


def test_an_auto_jump_has_no_press_to_time():
    report = check_level(Level.from_text("......G\nP...###\n#######"), auto_jump_only=True)
    assert [(jump.timings, jump.tightest) for jump in report.jumps] == [((), None)]
    assert "window" not in str(report)


@pytest.mark.skipif(not COMPILED, reason="slow uncompiled")
def test_many_tight_ways_past_a_crusher_do_not_hide_the_easy_one():
    trip, stroke = Route([(7, 0)], 2.494848, phase=0.689767), Route([(0, 4)], 3.905, phase=0.4791)
    shapes = [Box(4, 0, 2, 1, route=trip), Box(18, 1, 1, 3, role="hazard", route=stroke)]
    level = Level.from_text("P.....................G\n####..........#########", shapes=shapes)
    assert check_level(level, min_window=0.2).ok


def test_two_small_errors_that_add_up_are_named():
    report = check_level(Level.from_text(random_drawing(292, width=14)))
    *alone, together = sorted(report.tightest.timings, key=lambda each: -each.window_ms)
    assert (together.input, together.window_ms) == ("two inputs together", 200)
    assert min(each.window_ms for each in alone) > 250


FERRY = Box(4, 0, 3, 1, route=Route([(5, 0)], speed=4, phase=0.3))


@pytest.mark.parametrize(
    "level",
    [
        Level.from_text("P..............G\n####...###...###"),
        Level.from_text("G......\n####...\n......#\nP....##\n#######"),
        Level.from_text("P............G\n####........##", shapes=[FERRY]),
        Level.from_heights([[0, 0, 0, None, None, 0, 0]] * 2, start=(0.5, 0, 0.5)),
    ],
    ids=["gaps", "ledges", "ferry", "height map"],
)
def test_an_easy_move_works_nine_times_in_ten_for_a_shaky_player(level):
    report = check_level(level, goal="right" if level.is_height_map else None)
    rates = [rate for _, rate in ShakyPlayer(report).success_rates(tries=50)]
    assert rates
    assert min(rates) >= 0.9


def test_a_run_up_between_two_turns_is_called_easy_only_if_it_is():
    report = check_level(Level.from_text(random_drawing(46)))
    assert report.passable
    assert report.tightest.window_ms < EASY_MS
    assert all(rate >= 0.9 for _, rate in ShakyPlayer(report).success_rates(tries=50))
