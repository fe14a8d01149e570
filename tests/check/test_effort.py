"""Quick checks, progress, and the bounds on a search's work. Work is counted in ticks."""

import gc

import pytest
from check.brute_force import replays

from surefoot import COMPILED, Box, Feel, InvalidValueError, Level
from surefoot.check import check_level

PIT = Level.from_text("P.....G\n" + "##..###\n" * 4 + "#######")
ISLANDS = Level.from_text("P" + "." * 158 + "G\n" + "#####..." * 19 + "#" * 8)


def test_a_quick_check_gives_a_route_and_claims_nothing_else():
    full, quick = check_level(PIT), check_level(PIT, quick=True)
    assert full.traps
    assert replays(quick)
    assert (quick.quick, quick.ok, quick.exhausted) == (True, True, False)
    assert (quick.jumps, quick.traps, quick.unreached, quick.tightest) == ((), (), (), None)
    assert str(quick) == (
        f"passable in {len(quick.inputs) / 60:.1f} s; a quick check, with no search for windows, "
        "traps or unreached places"
    )
    assert quick.ticks_searched < full.ticks_searched / 3


def test_a_quick_check_that_finds_no_route_is_not_ok():
    level = Level.from_text("P..........G\n##........##")
    report = check_level(level, quick=True)
    assert (report.verdict, report.exhausted, report.ok) == ("no_route", True, False)
    assert check_level(ISLANDS, quick=True, budget=10).verdict == "budget_spent"
    assert check_level(Level.from_text("P..\n###"), quick=True).verdict == "no_goal"


def test_a_quick_check_goes_away_from_the_goal_when_it_must():
    text = "G.........\n#######...\n........##\nP.........\n##########"
    assert replays(check_level(Level.from_text(text), Feel(height=0.9), quick=True))


@pytest.mark.parametrize(
    ("options", "words"),
    [({"quick": True, "min_window": 0.1}, "no windows"), ({"progress": 3}, "a function")],
)
def test_options_that_cannot_work_are_refused(options, words):
    with pytest.raises(InvalidValueError, match=words):
        check_level(PIT, **options)


def test_progress_grows_and_changes_nothing(monkeypatch):
    monkeypatch.setattr("surefoot.check._progress._TICKS_BETWEEN_CALLS", 500)
    seen = []
    report = check_level(ISLANDS, quick=True, progress=seen.append)
    assert len(seen) > 5
    assert seen == sorted(set(seen))
    assert seen[0].reached == 1 < 15 < seen[-1].reached <= seen[-1].surfaces == 20
    assert seen[-1].ticks <= report.ticks_searched
    assert report == check_level(ISLANDS, quick=True)


def test_a_search_that_holds_too_many_states_stops_with_a_verdict(monkeypatch):
    monkeypatch.setattr("surefoot.check._route_search.MOST_STATES", 20)
    report = check_level(ISLANDS)
    assert (report.verdict, report.exhausted, report.ok) == ("budget_spent", False, False)
    assert "states in memory" in str(report)


@pytest.mark.skipif(not COMPILED, reason="slow uncompiled")
def test_a_bumper_over_a_pit_is_searched_to_the_end():
    rows = ["#G.#############", *["#..............#"] * 6, *["." * 16] * 4]
    rows += ["...........B....", "P..........#....", "####............"]
    report = check_level(Level.from_text("\n".join(rows)), Feel.preset("precise"), budget=3_000_000)
    assert report.exhausted
    assert replays(report)


def wide_field(walls, goal):
    """Wide enough to be crossed on lanes first. `walls` are columns far too high to climb."""
    tops = [[9 if (x, z) in walls else 0 for x in range(24)] for z in range(14)]
    x, z = goal
    goal = Box(x, tops[z][x], 1, 1, z=z, role="goal")
    return Level.from_heights(tops, start=(0.5, 0, 0.5), shapes=[goal])


def test_a_goal_that_is_plainly_too_high_is_not_searched_for():
    report = check_level(wide_field({(20, 10)}, (20, 10)), quick=True)
    assert (report.verdict, report.exhausted) == ("no_route", True)
    assert report.ticks_searched < 100


def test_a_goal_that_is_plainly_too_high_costs_little_more_than_none():
    below = ("." * 20 + "\n") * 8 + "P" + "." * 19 + "\n" + "###.." * 4
    high, none = (check_level(Level.from_text(top.rjust(20, ".") + "\n" + below)) for top in "G.")
    assert (high.verdict, none.verdict) == ("no_route", "no_goal")
    assert high.ticks_searched < 2.5 * none.ticks_searched


@pytest.mark.parametrize("door", [3, 6, 9] if COMPILED else [6])
def test_a_narrow_door_between_the_lanes_is_found(door):
    walls = {(5, z) for z in range(14) if z != door}
    assert replays(check_level(wide_field(walls, (22, 12)), quick=True))


def test_it_leaves_garbage_collection_as_it_was():
    before = gc.get_threshold()
    assert check_level(Level.from_text("P.G\n###")).ok
    assert gc.get_threshold() == before
