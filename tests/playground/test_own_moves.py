"""`--move`: a game's own moves in the playground and in replays."""

import sys
from pathlib import Path

import pygame
import pytest
from playground.test_commands import surefoot
from typer.testing import CliRunner

from surefoot import Feel, Level, Replay, SurefootError
from surefoot._cli.level_options import LevelOptions
from surefoot._cli.main import app
from surefoot._cli.move_option import blaming, load_moves
from surefoot._cli.play import stages_of

LEVEL = "P...#.G\n#######"
GAME = """
class Hop:
    def __init__(self, height=2):
        self.height = height

    def tick(self, motor):
        if motor.pressed("action"):
            motor.move_by(y=self.height)

class Faulty:
    def tick(self, motor):
        if motor.held("action"):
            motor.move_by(x=1 / 0)

class Needy(Hop):
    def __init__(self, height): ...

class Selfless:
    def tick(motor): ...

high = Hop(3)
SPEED = 4
"""


@pytest.fixture(autouse=True)
def _game(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "cave.txt").write_text(LEVEL)
    yield
    sys.modules.pop("game", None)


def test_a_move_is_played_recorded_and_replayed(sit_down):
    player = sit_down(stages_of(Path("cave.txt"), LevelOptions(), load_moves(["game:Hop"])))
    player.tap(pygame.K_n)
    player.press(pygame.K_RIGHT)
    player.wait(30)
    player.tap(pygame.K_c)
    player.wait(50)
    player.tap(pygame.K_n)
    assert Replay.load("cave.replay").moves == ("Hop",)
    assert Path("cave.replay").read_text().startswith("format = 2\n")

    code, output = surefoot("replay", "cave.replay")
    assert (code, "Add --move MODULE:Hop" in output) == (2, True)
    code, output = surefoot("replay", "cave.replay", "--move", "game:Faulty", "--move", "game:Hop")
    assert (code, "reached the goal" in output, "without Faulty" in output) == (0, True, True)


def test_a_move_can_be_a_ready_made_object_and_its_module_a_file():
    assert load_moves(["./game.py:high"])[0].height == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["Hop"], "--move Hop: write MODULE:CLASS"),
        (["../game:Hop"], "write MODULE:CLASS"),
        (["gaem:Hop"], "no module 'gaem'. Run the command in the folder that holds gaem.py"),
        (["game:Hopp"], "game.py, unknown move 'Hopp'. Choose from: Hop, Faulty"),
        (["game:SPEED"], "SPEED is not a move"),
        (["game:Needy"], r"Needy\(\) raised TypeError.*--move game:mine"),
        (["game:Selfless"], r"must be written tick\(self, motor\)"),
        (["game:Hop", "game:high"], "another move's class is called Hop"),
    ],
)
def test_what_is_no_move_is_refused(options, message):
    with pytest.raises(SurefootError, match=message):
        load_moves(options)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nimport no_such_thing", "ModuleNotFoundError at .*game.py, line 2: No module named"),
        ("\n\nclass (", "SyntaxError at .*game.py, line 3"),
        ("raise SystemExit", "SystemExit at .*game.py, line 1"),
        ("import json\njson.loads('')", "JSONDecodeError at .*game.py, line 2"),
    ],
)
def test_a_module_that_raises_is_named_with_its_line(source, message):
    Path("game.py").write_text(source)
    with pytest.raises(SurefootError, match=f"--move game:Hop: importing game raised {message}"):
        load_moves(["game:Hop"])


def test_a_move_that_raises_is_named_with_its_line():
    Replay(Level.from_text(LEVEL), Feel(), [{"action": 1}], moves=["Faulty"]).save("a.replay")
    code, output = surefoot("replay", "a.replay", "--move", "game:Faulty")
    assert (code, "the move Faulty raised ZeroDivisionError at" in output) == (2, True)
    assert "game.py, line 13: division by zero" in output


def test_no_move_is_blamed_for_anothers_fault():
    with pytest.raises(KeyError), blaming(load_moves(["game:Hop"])):
        raise KeyError


def test_play_names_a_move_that_rules_unlock_and_it_was_not_given(monkeypatch):
    monkeypatch.setattr("surefoot._playground.window.has_display", lambda: False)
    Path("surefoot.toml").write_text("rules = [{ on = 'boots', unlocks = 'Hop' }]")
    play = ["play", "cave.txt"]
    assert "Rules unlock Hop" in CliRunner().invoke(app, play).output
    assert "unlock" not in CliRunner().invoke(app, [*play, "--move", "game:Hop"]).output
