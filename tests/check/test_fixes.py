"""Each suggested fix is small, fair, and passes a check of its own."""

import json

import pytest
from check.drawn_games import game
from typer.testing import CliRunner

from surefoot import COMPILED, Feel, InvalidValueError, Level, Replay, Rule
from surefoot._cli.main import app
from surefoot.check import check_level, suggest_fixes

slow = pytest.mark.skipif(not COMPILED, reason="slow uncompiled")

LEDGE = ".......\n......G\n....###\n....###\nP...###\n#######"
GAP = "P..........G\n###.......##"
KEYS = [Rule("key", gives="key", removes="self"), Rule("door", spends="key", removes="self")]


def proved(level, feel=None, **options):
    """The fixes, once each has been held to all that is promised of it."""
    fixes = suggest_fixes(level, feel, **options)
    assert 1 <= len(fixes) <= 3
    assert len({fix.description for fix in fixes}) == len(fixes)
    sizes = [len(fix.cells) for fix in fixes if fix.cells]
    assert sizes == sorted(sizes)
    for fix in fixes:
        assert check_level(fix.level, fix.feel, min_window=options.get("min_window", 0)).ok
        assert (fix.level.start, fix.level.rules) == (level.start, level.rules)
        cells = [(x, v) for x in range(level.size[0]) for v in range(level.size[1])]
        changed = {
            c: content(fix.level, c) for c in cells if content(fix.level, c) != content(level, c)
        }
        assert changed == dict(zip(fix.cells, fix.becomes, strict=True))
        assert bool(changed) != (fix.feel != (feel or Feel()))
    return fixes


def content(level, cell):
    if level.is_height_map:
        return level.heights[cell[1]][cell[0]]
    return " ".join(sorted(level.roles_at(*cell))) or "empty"


def test_a_level_that_is_ok_or_has_no_goal_gets_none():
    assert suggest_fixes(Level.from_text("P.G\n###")) == []
    assert suggest_fixes(Level.from_text("P..\n###")) == []


def test_other_levels_must_be_levels():
    with pytest.raises(InvalidValueError, match="other_levels"):
        suggest_fixes(Level.from_text("P.G\n###"), other_levels=["a.txt"])


@slow
def test_a_ledge_is_cut_or_given_a_step_or_the_jump_is_raised():
    first, second, third = proved(Level.from_text(LEDGE))
    assert {first.becomes, second.becomes} == {("solid",), ("empty",)}
    assert third.description == "change jump_height from 2.45 to 3"
    assert not check_level(third.level, Feel(jump_height=2.95)).ok


@slow
@pytest.mark.parametrize(
    ("text", "options", "size"),
    [
        (GAP, {}, 1),
        ("P" + "." * 20 + "G\n###" + "." * 16 + "###", {}, 2),
        ("#######\n...#...\nP..#..G\n#######", {}, 2),
        ("###########\n...........\nP.........G\n###.....###", {}, 1),
        ("#####\n.....\n..P..\n#####\n.....\n..G..\n#####", {}, 1),
        ("P......G\n" + "###..###\n" * 4 + "########", {}, 1),
        ("P.....G\n" + "###.###\n" * 9 + "#######", {}, 1),
        ("P.........G\n###.....###", {"min_window": 0.15}, 1),
        (
            "P"
            + "." * 28
            + "G\n###.......####.......#####..##\n"
            + ".........................#..#.\n" * 3
            + "." * 25
            + "####.",
            {},
            3,
        ),
    ],
    ids=["gap", "chasm", "wall", "roof", "floor", "trap", "shaft", "tight", "three faults"],
)
def test_side_views(text, options, size):
    fixes = proved(Level.from_text(text), **options)
    assert min(len(fix.cells) for fix in fixes if fix.cells) == size


@slow
def test_a_tight_window_gets_a_small_round_change_of_feel():
    fixes = proved(Level.from_text("P.........G\n###.....###"), min_window=0.1)
    fix = next(each for each in fixes if each.setting)
    value = getattr(fix.feel, fix.setting)
    assert value == round(value, 2)
    assert value / getattr(Feel(), fix.setting) < 1.25


@slow
@pytest.mark.parametrize(
    "row", [[0, 0, 0, 2, 2, 2], [0, 0, 3, 0, 0, 0], [0, *[None] * 9, 0], [2, 2, 0, 2, 2]]
)
def test_height_maps(row):
    level = Level.from_heights([row] * 2, start=(0.5, row[0], 0.5))
    fixes = proved(level, Feel.preset("height_map"), goal=(len(row) - 0.5, 1.5))
    assert len(fixes[0].cells) == 1


@slow
def test_a_change_of_feel_must_suit_the_other_levels():
    level = Level.from_text(LEDGE)
    easy, sealed = Level.from_text("P.G\n###"), Level.from_text("###\n.#.\nP#G\n###")
    assert any(fix.setting for fix in suggest_fixes(level, other_levels=[easy]))
    assert not any(fix.setting for fix in suggest_fixes(level, other_levels=[easy, sealed]))


@slow
def test_no_fix_goes_round_a_door():
    things = {"k": "key", "D": ("door", "solid")}
    locked_out = game(".......\n.......\n" + "...D...\n" * 2 + "P..D.kG\n#######", KEYS, **things)
    assert suggest_fixes(locked_out) == []
    # A jump that got the key would also clear the door.
    text = (
        "..............\nk.............\n" + "##.........D..\n" * 2 + "##.P.......D.G\n" + "#" * 14
    )
    for fix in proved(game(text, KEYS, **things)):
        assert fix.setting != "jump_height"
        assert fix.report.needed == ("key",)


@slow
def test_the_budget_bounds_the_search_and_progress_only_rises():
    level, calls = Level.from_text(GAP), []
    assert suggest_fixes(level, budget=check_level(level).ticks_searched + 1) == []
    assert suggest_fixes(level, progress=calls.append)
    ticks = [each.ticks for each in calls]
    assert len(ticks) > 3
    assert ticks == sorted(ticks)


@slow
def test_the_command(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(LEDGE)
    result = CliRunner().invoke(
        app, ["check", str(path), "--suggest", "--replay", str(tmp_path / "a.replay")]
    )
    assert result.exit_code == 1
    assert "a.txt: this ledge is 0.55 tiles too high (line 3, column 5)" in result.stdout
    assert "remove the tile at line 3, column 5." in result.stdout
    assert "Fix 3: change jump_height from 2.45 to 3." in result.stdout
    assert Replay.load(tmp_path / "a.replay").inputs
    assert path.read_text() == LEDGE


@slow
def test_the_command_weighs_all_its_levels_and_says_when_it_finds_nothing(tmp_path):
    (tmp_path / "a.txt").write_text(LEDGE)
    (tmp_path / "b.txt").write_text("P" + "." * 400 + "G\n#" + "." * 400 + "#")
    arguments = ["check", str(tmp_path), "--suggest", "--jobs", "2"]
    ledge, chasm = json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)["levels"]
    assert ledge["blocker"]["editor"]["label"] == "line 3, column 5"
    assert [fix["setting"] for fix in ledge["fixes"]] == [None] * len(ledge["fixes"])
    assert ledge["fixes"][0]["cells"][0]["editor"]["unit"] == "cells"
    assert chasm["fixes"] == []
    assert "No fix was found" in CliRunner().invoke(app, arguments).stdout
