"""Arcade's own games with nothing changed but the engine. Needs ARCADE_HEADLESS=True."""

import gc
import importlib
import random
import runpy
from pathlib import Path

import arcade
import pytest
from arcade import key

from surefoot.engines.arcade import PhysicsEnginePlatformer

ORIGINAL = arcade.PhysicsEnginePlatformer
HERO = ":resources:images/animated_characters/female_adventurer/femaleAdventurer_idle.png"
GAMES = [
    "platform_tutorial.06_reset",
    "platform_tutorial.14_multiple_levels",
    "platform_tutorial.15_ladders_moving_platforms",
    "platform_tutorial.20_views",
    "sprite_moving_platforms",
]
MAPS = ["level_1", "map2_level_1", "map_with_ladders", "pymunk_test_map"]


@pytest.fixture(autouse=True)
def _collect_only_between_tests():
    """Arcade 3.0's atlas loses a texture if a twin of it is collected while it is being added."""
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def open_game(name):
    game_class = importlib.import_module(f"arcade.examples.{name}").GameView
    if not issubclass(game_class, arcade.Window):
        arcade.Window()
    game = game_class()
    game.setup()
    return game


def play(game, frames):
    path = []
    for _ in range(frames):
        game.on_update(1 / 60)
        path.append(game.player_sprite.position)
    return path


@pytest.mark.parametrize("name", GAMES)
def test_a_game_runs_and_jumps_as_it_did(name, monkeypatch):
    monkeypatch.setattr(arcade, "play_sound", lambda *_: None)
    game, paths = open_game(name), []
    for kind in (ORIGINAL, PhysicsEnginePlatformer):
        monkeypatch.setattr(arcade, "PhysicsEnginePlatformer", kind)
        game.setup()
        assert type(game.physics_engine) is kind
        path = play(game, 40)[-1:]
        for pressed, frames in ((key.UP, 60), (key.RIGHT, 8)):
            game.on_key_press(pressed, 0)
            path += play(game, frames)
            game.on_key_release(pressed, 0)
        paths.append(path)
    game.on_draw()
    arcade.close_window()
    assert max(y for _, y in paths[1]) > paths[1][0][1] + 50
    for theirs, ours in zip(*paths, strict=True):
        assert ours == pytest.approx(theirs, abs=1)


def roam(name, kind):
    """Play one of the maps that come with arcade at random, and yield after each frame."""
    path = f":resources:tiled_maps/{name}.json"
    layers = arcade.load_tilemap(path, 0.5, use_spatial_hash=True).sprite_lists
    player, chance = arcade.Sprite(HERO, 0.6, 128, 256), random.Random(1)
    engine = kind(
        player, layers.get("Moving Platforms"), 1, layers.get("Ladders"), layers["Platforms"]
    )
    for frame in range(1000):
        if frame % 12 == 0:
            player.change_x = chance.choice([7, 7, 7, -7])
            if engine.can_jump():
                player.change_y = 20
        engine.update()
        yield player, engine.walls + engine.platforms
        if player.top < 0:
            player.position, player.change_y = (128, 256), 0


@pytest.mark.parametrize("name", MAPS)
def test_a_map_plays_as_far_as_with_arcades_engine(name):
    furthest = 0
    for player, solids in roam(name, PhysicsEnginePlatformer):
        assert not arcade.check_for_collision_with_lists(player, solids)
        furthest = max(furthest, player.center_x)
    theirs = max(player.center_x for player, _ in roam(name, ORIGINAL) if player.bottom > 0)
    assert furthest > 0.95 * theirs > 1000


def test_the_example():
    example = Path(__file__).parents[2] / "examples" / "arcade_platformer.py"
    game = runpy.run_path(str(example))["Game"]()
    game.on_key_press(key.RIGHT, 0)
    for _ in range(50):
        game.on_update(1 / 60)
    game.on_draw()
    assert (game.player.center_x, game.player.bottom) == pytest.approx((346, 128), abs=0.01)
