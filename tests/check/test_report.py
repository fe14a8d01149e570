import pickle

import pytest
from check.brute_force import replays

from surefoot import Box, Feel, InvalidValueError, Level, LevelObject, Replay, Route
from surefoot.check import check_level

GAP = Level.from_text("P...........G\n#####....####")
PIT = "P.........G\n" + "####..#####\n" * 4


def test_the_route_is_the_one_whose_tightest_jump_is_widest():
    """The direct jump is possible, but the stepping stone above makes two easy ones."""
    direct = "................\nP..............G\n######.....#####"
    stepped = ".......---......\nP..............G\n######.....#####"
    assert check_level(Level.from_text(direct)).tightest.window_ticks < 7
    report = check_level(Level.from_text(stepped))
    assert report.tightest.window_ticks > 20


def test_a_jump_says_where_and_when():
    report = check_level(GAP)
    (jump,) = report.jumps
    assert jump.takeoff == report.path[jump.tick]
    assert jump.landing == report.path[jump.landing_tick]
    assert jump.takeoff[0] < 6 < 8.6 < jump.landing[0]
    assert jump.window_ms == pytest.approx(jump.window_ticks * 1000 / 60, abs=0.1)


def test_min_window_decides_ok_but_not_passable():
    assert check_level(GAP, min_window=0.1).ok
    strict = check_level(GAP, min_window=0.4)
    assert strict.passable
    assert not strict.ok
    assert "1 jump under 400 ms" in str(strict)


def test_a_min_window_above_the_cap_raises_the_cap():
    assert check_level(Level.from_text("......G\nP...###\n#######"), min_window=1).ok


def test_a_pit_with_no_way_out_is_a_trap():
    report = check_level(Level.from_text(PIT + "###########"))
    (trap,) = report.traps
    assert report.passable
    assert not report.ok
    assert 4 < trap.position[0] < 6
    assert trap.position[1] == 1


@pytest.mark.parametrize(
    "text",
    [
        PIT + "####..#####",
        PIT[:-12] + "####.^#####\n###########",
        PIT.replace("####..", "####.H") + "###########",
        "P.........G\n####..#####\n####..#####\n###########",
    ],
    ids=["bottomless", "spikes", "ladder", "shallow"],
)
def test_a_pit_that_can_be_left_or_died_in_is_none(text):
    assert check_level(Level.from_text(text)).ok


def test_a_pit_behind_the_goal_is_neither_a_trap_nor_unreached():
    text = "########\n...G....\nP..G....\n" + "#####..#\n" * 4 + "########"
    report = check_level(Level.from_text(text))
    assert report.passable
    assert (report.traps, report.unreached) == ((), ())


def test_a_trap_on_a_height_map():
    level = Level.from_heights([[6] * 4, [6, 0, 6, 6], [6] * 4], start=(0.5, 6, 0.5))
    report = check_level(level, goal=(3.5, 6, 2.5))
    assert [trap.position for trap in report.traps] == [pytest.approx((1.5, 0, 1.5), abs=0.2)]


def test_a_ledge_that_is_too_high_is_short_by_the_difference():
    report = check_level(Level.from_text(".....G\n...###\n...###\nP..###\n######"))
    goal, ledge = report.unreached
    assert (report.verdict, report.exhausted, report.inputs) == ("no_route", True, ())
    assert (goal.kind, ledge.kind) == ("goal", "surface")
    assert ledge.short_by == pytest.approx(3 - 2.45, abs=0.01)
    assert ledge.nearest == pytest.approx((2.625, 3.45, 0), abs=0.01)
    assert "no route found" in str(report)
    assert "impossible" not in str(report)
    assert report.resolution in str(report)


def test_with_no_route_only_a_place_with_no_way_back_to_the_start_is_a_trap():
    cliff = "......G\n.....##\n.....##\nP....##\n"
    assert not check_level(Level.from_text(cliff + "#######")).traps
    report = check_level(Level.from_text(cliff + "##..###\n" * 3 + "#######"))
    assert [trap.position[1] for trap in report.traps] == [1]
    assert "back to the start" in str(report)


def test_a_nearest_miss_is_not_in_the_ceiling_over_a_ladder():
    text = "....G....\n#########\n" + "....H....\n" * 6 + "P...H....\n#########"
    goal = check_level(Level.from_text(text)).unreached[0]
    assert goal.nearest[1] == pytest.approx(8 - Feel().height)


def test_a_nearest_miss_is_not_where_a_ferry_goes_without_its_rider():
    ferry = Box(2, 0, 3, 1, route=Route([(12, 0)], speed=12))
    shapes = [Box(0, 0, 2, 1), ferry, Box(7, 0, 1, 40, role="hazard")]
    report = check_level(Level((18, 8), start=(1, 1), shapes=shapes), goal=(16, 1), budget=20_000)
    assert report.unreached[0].nearest[0] <= 7 - Feel().width / 2


def test_only_the_coins_out_of_reach_are_listed():
    coins = [
        LevelObject("coin", x, y, width=0.5, height=0.5) for x, y in ((3, 1), (5, 4.9), (7, 6))
    ]
    level = Level.from_text("P........G\n##########").replace(objects=coins)
    (miss,) = check_level(level).unreached
    assert (miss.kind, miss.name, miss.position) == ("object", "coin", (7, 6, 0))
    assert miss.short_by == pytest.approx(6 - 1 - 2.45 - 1.5, abs=0.02)


def test_an_object_that_is_terrain_is_not_listed():
    level = Level.from_text("P....G\n######", shapes=[Box(2, 9, 1, 1, role="hazard", name="saw")])
    assert not check_level(level.replace(objects=[LevelObject("saw", 2.5, 9)])).unreached
    (miss,) = check_level(level.replace(objects=[LevelObject("coin", 2.5, 9)])).unreached
    assert miss.name == "coin"


def test_a_second_goal_out_of_reach_is_listed():
    level = Level.from_text("P....G\n######", shapes=[Box(2, 9, 1, 1, role="goal", name="secret")])
    report = check_level(level)
    assert report.ok
    assert [(miss.kind, miss.name) for miss in report.unreached] == [("goal", "secret")]


def test_a_spent_budget_is_not_an_exhausted_search():
    report = check_level(GAP, budget=50)
    assert (report.verdict, report.exhausted, report.passable) == ("budget_spent", False, False)
    assert not report.traps
    assert "budget" in report.summary


def test_start_and_goal_serve_a_level_with_neither():
    level = Level.from_text(".........\n#########").replace(objects=[LevelObject("door", 7, 1)])
    with pytest.raises(InvalidValueError, match="no start"):
        check_level(level)
    assert check_level(level, start=(1, 1)).verdict == "no_goal"
    for goal in ("right", "door", (5, 1)):
        assert replays(check_level(level, start=(1, 1), goal=goal))


@pytest.mark.parametrize(
    ("text", "passable"), [("PG\n##", True), ("P.\n..", False), ("P.G\n^##", False)]
)
def test_odd_starts(text, passable):
    assert (
        check_level(Level.from_text(text), goal="right" if "G" in text else (9, 9)).passable
        == passable
    )


def test_a_buried_start_and_a_feel_that_cannot_run():
    assert not check_level(GAP.replace(shapes=[Box(-5, -5, 9, 12)])).passable
    assert not check_level(GAP, Feel(run_speed=0)).passable


@pytest.mark.parametrize(
    ("text", "start", "words"),
    [
        ("####..G\n" * 3 + "#######", (1.5, 1), "inside something solid"),
        ("..G\n^..\n###", (0.5, 1), "touches a hazard"),
        ("..G\n###", (0.5, -50), "below the level"),
    ],
)
def test_a_fatal_start_is_named_as_the_cause(text, start, words):
    report = check_level(Level.from_text(text), start=start)
    assert report.verdict == "no_route"
    assert words in str(report)


def test_the_same_input_gives_the_same_report():
    level = Level.from_text(PIT + "###########")
    report = check_level(level, Feel(air_jumps=1))
    assert report.jumps
    assert report == check_level(level, Feel(air_jumps=1)) == pickle.loads(pickle.dumps(report))


def test_the_route_saves_as_a_replay(tmp_path):
    report = check_level(GAP)
    assert replays(report)
    report.replay().save(tmp_path / "route.replay")
    assert Replay.load(tmp_path / "route.replay").inputs == report.inputs


@pytest.mark.parametrize(
    "arguments",
    [{"feel": "precise"}, {"min_window": 100}, {"budget": 0}, {"tick_rate": 0}, {"goal": "door"}],
)
def test_bad_arguments(arguments):
    with pytest.raises(InvalidValueError):
        check_level(GAP, **arguments)


def test_a_level_past_the_limit_is_refused():
    with pytest.raises(InvalidValueError, match="limit"):
        check_level(Level((4000, 4000), start=(1, 1)))
