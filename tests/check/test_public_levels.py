"""Levels from real games. The search is too slow on them for the uncompiled build's tests."""

import json

import pytest
from check.brute_force import replays

from surefoot import COMPILED, Feel, Level, level_names, load_level
from surefoot.check import check_level

pytestmark = pytest.mark.skipif(not COMPILED, reason="slow uncompiled")

MARIO = Feel(width=0.75, height=0.875, run_speed=10, jump_height=4.4, time_to_apex=0.42)


def check_mario(shared_data, name, feel):
    path = shared_data / f"levels/vglc/Super Mario Bros/Processed/mario-{name}.txt"
    return check_level(
        load_level(path, {"solid": "XSQ?<>[]Bb"}), feel, start=(2.5, 1), goal="right"
    )


@pytest.mark.parametrize("name", ["1-1", "1-2", "1-3"])
def test_mario_is_passable(shared_data, name):
    report = check_mario(shared_data, name, MARIO)
    assert replays(report)
    assert report.ok
    assert report.tightest.window_ms >= 100


def test_a_jump_of_3_goes_from_pipe_to_pipe(shared_data):
    report = check_mario(shared_data, "1-1", MARIO.replace(jump_height=3))
    assert replays(report)
    assert (round(report.tightest.takeoff[1]), report.tightest.landing[1]) == (5, 5)
    assert any(48 < trap.position[0] < 57 for trap in report.traps)


def test_a_jump_of_one_and_a_half_stops_at_the_first_pipe(shared_data):
    report = check_mario(shared_data, "1-1", MARIO.replace(jump_height=1.5))
    goal, pipe, *_ = report.unreached
    assert report.verdict == "no_route"
    assert goal.nearest[0] == pytest.approx(27.625)
    assert (pipe.position[1], pipe.short_by) == (3, pytest.approx(0.5, abs=0.01))


def test_the_foot_of_kid_icarus_is_climbed(shared_data):
    path = shared_data / "levels/vglc/Kid Icarus/Processed/kidicarus_1.txt"
    level = load_level(path, {"solid": "#D", "one_way": "T"})
    whole = check_level(level, MARIO, start=(8.5, 1), goal="top")
    assert (whole.verdict, whole.exhausted) == ("no_route", True)
    assert whole.unreached[0].nearest[1] > 20
    lower_part = check_level(level, MARIO, start=(8.5, 1), goal=whole.unreached[0].nearest)
    assert lower_part.passable
    assert replays(lower_part)


@pytest.mark.parametrize("name", ["ore-3", "patternCount-2", "patternOccur-4", "ge-3"])
def test_a_fair_route_is_not_lost_to_one_whose_window_has_a_lapse(shared_data, name):
    folder = shared_data / "generated"
    feel = Feel.load(folder / "surefoot.toml")
    assert check_level(load_level(folder / f"{name}.txt"), feel, min_window=0.1).ok


@pytest.mark.parametrize("options", [{}, {"quick": True}, {"min_window": 0.1}])
def test_a_jump_that_needs_one_landing_on_a_stone_before_it_is_found(shared_data, options):
    folder = shared_data / "generated"
    feel = Feel.load(folder / "surefoot.toml")
    assert replays(check_level(load_level(folder / "patternWeightCount-1.txt"), feel, **options))


def test_a_thick_wall_is_blamed_before_a_gap_that_nobody_was_meant_to_jump(shared_data):
    folder = shared_data / "generated"
    rows = (folder / "ore-8.txt").read_text().split()
    rows[:-9] = [row[:21] + "#" * 8 + row[29:] for row in rows[:-9]]
    report = check_level(Level.from_text("\n".join(rows)), Feel.load(folder / "surefoot.toml"))
    assert (report.blocker.description, report.blocker.position[0]) == (
        "this wall blocks the way",
        21.5,
    )


def editor_levels(shared_data):
    files = json.loads((shared_data / "levels/expected.json").read_text())["files"]
    for name, facts in files.items():
        path = shared_data / "levels" / name
        if facts["format"] in ("tmx", "tiled-json", "ldtk"):
            for choice, about in zip(level_names(path) or [None], facts["levels"], strict=True):
                if about["player_start"] and (level := load_level(path, level=choice)).start:
                    yield name, level


def test_editor_levels_that_can_be_finished_are_passable(shared_data):
    """Those with no goal of their own are crossed to the right."""
    passable = set()
    for name, level in editor_levels(shared_data):
        report = check_level(level, MARIO)
        if report.verdict == "no_goal":
            report = check_level(level, MARIO, goal="right")
        assert report.exhausted, name
        assert replays(report) == report.passable, name
        if report.passable:
            passable.add(name)
    assert passable >= {
        "bevy-ecs-tiled/demo_platformer/demo.tmx",
        "flixel-demos/Editors/TiledEditor/assets/tiled/level.tmx",
        "ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk",
        "ldtk/app/extraFiles/samples/WorldMap_GridVania_layout.ldtk",
        "ldtk/tests/oldVersions/0.9.3/Typical_2D_platformer_example.ldtk",
        "melonjs/map/map1.json",
        "melonjs/map/map1.tmx",
        "melonjs/map/map2.json",
        "sticker-knight/map/sandbox.tmx",
        "sticker-knight/map/sandbox2.tmx",
        "super-pirate-world/levels/1.tmx",
        "super-pirate-world/levels/6.tmx",
        "tobaer-pygame-platformer/levels/Level_01.tmx",
        "tobaer-pygame-platformer/levels/Level_02.tmx",
    }
