"""Each way in which unsaved tuning could be lost."""

import signal
from pathlib import Path

import pygame
import pytest

from surefoot import Feel, Level
from surefoot._playground.demo import demo_levels
from surefoot._playground.session import Answer
from surefoot._playground.watched_level import LoadedLevel, WatchedLevel


def close_window(player):
    player.post(pygame.QUIT)
    player.wait(1)


def press_escape(player):
    player.tap(pygame.K_ESCAPE)


@pytest.fixture
def tuned(at_panel, files):
    player, panel, mouse = at_panel(files[2])
    player.session.tune("jump_height", 3)
    return player, panel, mouse


@pytest.mark.parametrize("leave", [close_window, press_escape])
@pytest.mark.parametrize("settle", [None, "save_feel", "revert_feel"])
def test_quitting_asks_only_while_tuning_is_unsaved(tuned, leave, settle):
    player = tuned[0]
    if settle:
        getattr(player.session, settle)()
    leave(player)
    assert player.session.running == bool(player.session.question) == (settle is None)


@pytest.mark.parametrize(
    ("how", "running", "in_file"),
    [
        ([pygame.K_s], False, 3),
        ([pygame.K_RETURN], False, 3),
        (Answer.SAVE, False, 3),
        ([pygame.K_d], False, 2),
        ([pygame.K_RIGHT, pygame.K_RETURN], False, 2),
        (Answer.DISCARD, False, 2),
        ([pygame.K_ESCAPE], True, 2),
        ([pygame.K_LEFT, pygame.K_RETURN], True, 2),
        (Answer.BACK, True, 2),
    ],
)
def test_each_answer_by_key_and_by_mouse(tuned, files, how, running, in_file):
    player, _, mouse = tuned
    press_escape(player)
    if isinstance(how, Answer):
        mouse.click(player.window.question_box.buttons[how])
    else:
        player.tap(*how)
    assert (player.session.running, player.session.question) == (running, None)
    assert (Feel.load(files[1]).jump_height, player.session.feel.jump_height) == (in_file, 3)


def test_the_game_and_the_panel_wait_for_the_answer(tuned):
    player, panel, mouse = tuned
    close_window(player)
    tick = player.session.game.sim.tick
    player.tap(pygame.K_SPACE, pygame.K_j, pygame.K_o)
    mouse.click(panel.buttons["Revert"])
    close_window(player)
    assert (player.session.running, player.session.game.sim.tick) == (True, tick)
    press_escape(player)
    player.wait(5)
    assert (player.session.feel, player.jumps()) == (Feel(jump_height=3), [])


def test_a_save_that_fails_does_not_quit(tuned, files):
    player = tuned[0]
    files[1].write_text("jump_height = = 3")
    player.tap(pygame.K_ESCAPE, pygame.K_s)
    assert player.session.running
    assert "hero.toml" in player.session.question.error


def test_quitting_asks_about_a_world_that_was_left(sit_down):
    player = sit_down(demo_levels())
    player.session.tune("run_speed", 9)
    player.tap(pygame.K_TAB)
    assert player.session.feel.run_speed != 9
    player.tap(pygame.K_ESCAPE, pygame.K_s)
    assert [path.name for path in Path().iterdir()] == ["side.feel.toml"]
    assert Feel.load("side.feel.toml").run_speed == 9


def test_tuning_goes_along_to_the_next_level_of_a_project(sit_down):
    loaded = LoadedLevel(Level.from_text("P.\n##"), Feel())
    player = sit_down([WatchedLevel("world", lambda: loaded) for _ in range(3)])
    for name in ("run_speed", "jump_height", "dash_speed"):
        player.session.tune(name, 9)
        player.session.save_feel()
        player.tap(pygame.K_TAB)
        player.wait(20)
    press_escape(player)
    assert not player.session.running
    assert [path.name for path in Path().iterdir()] == ["world.feel.toml"]
    assert Feel.load("world.feel.toml") == Feel(run_speed=9, jump_height=9, dash_speed=9)


def test_a_preset_asks_before_it_replaces_tuning(tuned, files):
    player, panel, mouse = tuned
    mouse.click(panel.buttons["floaty"])
    press_escape(player)
    assert player.session.feel == Feel(jump_height=3)
    mouse.click(panel.buttons["floaty"])
    player.tap(pygame.K_s)
    assert (player.session.running, player.session.feel) == (True, Feel.preset("floaty"))
    assert Feel.load(files[1]) == Feel(jump_height=3)


def test_editing_the_feel_file_keeps_the_rest_of_the_tuning(tuned, files):
    player = tuned[0]
    player.session.tune("run_speed", 7)
    files[1].write_text("jump_height = 2\nrun_speed = 11\n")
    player.wait(20)
    assert player.session.feel == Feel(jump_height=3, run_speed=11)
    assert player.session.current.unsaved_settings == ["jump_height = 3.0"]


def test_a_signal_to_stop_ends_play_and_prints_the_tuning(tuned, monkeypatch):
    player = tuned[0]
    monkeypatch.setattr(player.window, "frame", lambda dt: signal.raise_signal(signal.SIGTERM))
    player.window.run()
    assert player.said == ["Not saved: jump_height = 3.0"]
