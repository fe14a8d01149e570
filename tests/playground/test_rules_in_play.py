"""A level's rules in the playground: tuning, reloading, recording, and what shows."""

from pathlib import Path

import pygame
import pytest
from typer.testing import CliRunner

from surefoot import Box, Feel, Level, LevelObject, Replay, Rule
from surefoot._cli.level_options import LevelOptions
from surefoot._cli.main import app
from surefoot._cli.play import stages_of
from surefoot._playground.game import Game
from surefoot._playground.hints import hint_for
from surefoot._playground.session import Session
from surefoot._playground.view.hud import _states
from surefoot._playground.view.renderer import Renderer

CAVE = """
map = '''
........D.....
Pbk.F...D.....
##############
'''
legend = { b = {object="boots"}, k = {object="key"}, F = {object="flag"}, D = {name="door"} }
rooms = [{ name = "[b]Hall", bounds = [0, 0, 0, 14, 9, 0] }]
rules = [
  { on = "boots", feel = { air_jumps = 2 }, removes = "self" },
  { on = "key", gives = "<key>", removes = "self" },
  { on = "flag", checkpoint = true },
  { on = "door", spends = "<key>", removes = "self" },
]
"""


@pytest.fixture
def session():
    """It has taken the boots and the key, and stands past the flag."""
    Path("cave.toml").write_text(CAVE)
    Path("hero.toml").write_text("jump_height = 2\n")
    session = Session(stages_of(Path("cave.toml"), LevelOptions(feel="hero.toml")), lambda _: None)
    session.game.advance(0.9, lambda: {"x": 1})
    return session


def test_a_power_up_is_neither_tuning_nor_lost_by_it(session):
    assert not session.current.has_unsaved_tuning
    session.tune("run_speed", 9)
    session.save_feel()
    assert Feel.load("hero.toml") == Feel(jump_height=2, run_speed=9)
    assert session.game.player.feel == Feel(jump_height=2, run_speed=9, air_jumps=2)
    session.restart()
    assert session.game.player.feel == session.feel


def test_rewinding_takes_back_a_power_up_and_an_item_but_not_the_tuning(session):
    session.tune("run_speed", 9)
    game, air_jumps = session.game, []
    while game.sim.tick:
        session.step_back()
        air_jumps.append(game.player.feel.air_jumps)
    assert (air_jumps[0], game.player.feel, game.player.items) == (2, session.feel, {})
    assert session.feel.run_speed == 9


@pytest.mark.parametrize(("keys", "speeds"), [({"after": 1}, [6, 12]), ({"lasts": 1}, [12, 6])])
def test_tuning_leaves_a_timed_power_up_its_timing(keys, speeds):
    level = Level.from_text("P.\n##").replace(
        objects=[LevelObject("star", 0.5, 1)], rules=[Rule("star", feel={"run_speed": 12}, **keys)]
    )
    game, seen = Game(level, Feel()), []
    for height in (3, 4):
        game.advance(0.7)
        game.feel = game.feel.replace(jump_height=height)
        seen.append(game.player.feel.run_speed)
    assert seen == speeds


def test_tuning_to_the_value_of_a_timed_power_up_outlasts_it():
    level = Level.from_text("P.\n##").replace(
        objects=[LevelObject("star", 0.5, 1)], rules=[Rule("star", feel={"run_speed": 12}, lasts=1)]
    )
    game = Game(level, Feel())
    game.advance(0.5)
    game.feel = Feel(run_speed=12)
    game.advance(1)
    assert game.player.feel.run_speed == 12


def test_a_reload_keeps_the_progress_and_takes_the_edited_rule(session):
    x = session.game.player.x
    Path("cave.toml").write_text(CAVE.replace("air_jumps = 2", "air_jumps = 3"))
    session.current.reload()
    session.step_back()
    player = session.game.player
    assert (player.x, player.items, player.feel.air_jumps) == (x, {"<key>": 1}, 3)
    assert [each.name for each in session.game.sim.world.objects] == ["flag"]
    assert (player.spawn_point, session.feel.air_jumps) == ((4.5, 1, 0), 0)


@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_recording_replays_with_its_power_ups_and_items(session, from_the_start, monkeypatch):
    if from_the_start:
        session.restart()
    session.toggle_recording()
    assert session.game.player.items == ({} if from_the_start else {"<key>": 1})
    for tick in range(90):
        session.game.step({"x": 1, "jump": tick > 30 and tick % 20 < 10})
    played = session.game
    session.toggle_recording()
    run = Replay.load("cave.replay")
    again = Game.of_replay(run)
    again.advance(2)
    assert run.feel.air_jumps == (0 if from_the_start else 2)
    assert [r.position for r in again.history] == [r.position for r in played.history]
    assert any(event.jump == "air" for event in again.take_events())
    assert again.sim.world.objects == played.sim.world.objects
    assert again.player.x > 9  # Through the door.
    monkeypatch.setattr("surefoot._playground.window.has_display", lambda: False)
    shown = CliRunner().invoke(app, ["replay", "cave.replay"]).stdout
    assert f"ended at x {played.player.x:.2f}" in shown


def test_the_hud_names_the_room_the_items_and_the_power_ups(session):
    assert [text for text, _ in _states(session)][1:] == ["[b]Hall", "<key>", "boots"]


def test_a_door_that_refuses_says_what_is_lacking():
    door = Box(2, 1, 1, 3, name="Gate")
    thing = LevelObject("Gate", 2.5, 1, properties={"colour": "red"}, shapes=[door])
    rules = [Rule("gate", needs={"coin": 3, "map": 1}, spends="@colour", removes="self")]
    level = Level.from_text("P...\n####", shapes=[door]).replace(objects=[thing], rules=rules)
    game = Game(level, Feel())
    game.player.items = {"coin": 1, "map": 1}
    game.advance(1, lambda: {"x": 1})
    assert hint_for(game.take_events(), game) == "Gate needs: coin ×3 (you have 1), red"


def picture(game):
    """Of the part of the level that is to the right of the character."""
    renderer, surface = Renderer(game, 1), pygame.Surface((260, 260))
    pen = renderer.draw(surface, 0)
    x, y = pen.pixel(renderer.camera.project(5.5, 1, 2.5))
    return pygame.image.tobytes(surface.subsurface(x - 12, y - 30, 24, 36), "RGB")


def ground(has_depth, **more):
    if has_depth:
        return Level.from_heights([[1] * 8] * 5, start=(2, 1, 2.5)).replace(**more)
    return Level.from_text("..P.....\n########").replace(**more)


@pytest.mark.parametrize("has_depth", [False, True])
def test_each_kind_of_thing_has_a_picture_of_its_own_until_it_is_absent(has_depth):
    kinds = [{"gives": name} for name in ("red key", "blue key", "gem", "coin")]
    kinds += [{"checkpoint": True}, {"teleport": "self"}, {"refill": True}, {"removes": "other"}]
    objects = [LevelObject("it", 5.5, 1, 2.5), LevelObject("other", 0.5, 1, 0.5)]
    rule_sets = [[], *([Rule("it", **keys)] for keys in kinds)]
    rule_sets.append([Rule("it", gives="gem"), Rule("other", adds="it")])
    bare, *shown, absent = (
        picture(Game(ground(has_depth, objects=objects, rules=rules), Feel()))
        for rules in rule_sets
    )
    assert len({bare, *shown}) == len(kinds) + 1
    assert absent == bare


@pytest.mark.parametrize("has_depth", [False, True])
def test_wind_shows(has_depth):
    zones = (Box(4, 1, 3, 3, 0, 5, role="zone", wind=wind) for wind in ((0, 0), (3, 0)))
    calm, windy = (Game(ground(has_depth, shapes=[zone]), Feel()) for zone in zones)
    differences = []
    for _ in range(3):
        calm.advance(0.15)
        windy.advance(0.15)
        differences.append(picture(calm) != picture(windy))
    assert any(differences)
