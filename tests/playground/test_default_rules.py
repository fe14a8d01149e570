"""The rules that every command gives to a level that has none, and to old replays."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from surefoot import Box, Level, Replay, Rule, load_level
from surefoot._cli.level_options import LevelOptions
from surefoot._cli.main import app
from surefoot._cli.play import stages_of
from surefoot._formats.default_rules import as_recorded, with_default_rules
from surefoot._playground.game import Game

OLD = Path(__file__).with_name("release1_runs")
CAVE = """
map = '''
....D...
....D...
....D...
P.S.D..G
########
'''
legend = { S = { role = "zone", name = "Switch" }, D = { name = "DOOR" } }
"""


@pytest.fixture
def cave():
    Path("cave.toml").write_text(CAVE)
    return Path("cave.toml")


def test_play_has_them_in_any_letter_case_and_the_library_does_not(cave):
    game = stages_of(cave, LevelOptions())[0].game
    game.advance(2, lambda: {"x": 1})
    assert game.attempt.finished_at
    assert game.as_replay().level.rules == (Rule("switch", removes="door"),)
    assert load_level(cave).rules == ()


@pytest.mark.parametrize("command", ["info", "check"])
def test_a_command_says_that_it_gave_them(cave, command):
    said = CliRunner().invoke(app, [command, str(cave)]).output
    assert "a switch removes every door" in " ".join(said.split())


def test_a_level_with_a_rule_of_its_own_gets_none(cave):
    level = load_level(cave).replace(rules=[Rule("coin", gives="coin")])
    assert with_default_rules(level) is level


def test_no_switch_takes_away_a_door_that_is_the_goal():
    shapes = [
        Box(1, 0, 1, 1, role="zone", name="switch"),
        Box(3, 0, 1, 1, role="goal", name="Door"),
    ]
    assert with_default_rules(Level((5, 5), shapes=shapes)).rules == ()


@pytest.mark.parametrize("path", sorted(OLD.glob("*.replay")), ids=lambda path: path.stem)
def test_a_run_recorded_by_release_1_goes_the_same_way(path):
    """`paths.json` has where release 1's playground was after every 50th tick."""
    run = Replay.load(path)
    game = Game(as_recorded(run.level), run.feel, run.start, script=run.inputs)
    game.advance(len(run.inputs) / 60)
    places = [list(record.position) for record in game.history][::50]
    assert places == json.loads((OLD / "paths.json").read_text())[path.stem]
