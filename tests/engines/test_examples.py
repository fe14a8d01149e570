"""Each example in a real window, played with real key events."""

import importlib.util
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

ARCADE_PLAYER = "arcade.get_window().engine.player_sprite"
# Its keys for right and jump, and where the player is: in tiles, y up.
PLAYS = {
    "pygame_minimal": ("Right", "space", "player.character.position"),
    "pygame_sprites": ("Right", "space", "player.character.position"),
    "pygame_chaser": ("Right", "space", "player.character.position"),
    "pygame_top_down": ("Right", "space", "hero.character.position"),
    "pygame_jumper": ("Right", "space", "x / TILE, -y / TILE"),
    "pymunk_crates": ("Right", "space", "hero.position.x / TILE, -hero.position.y / TILE"),
    "arcade_platformer": ("Right", "Up", f"[part / 64 for part in {ARCADE_PLAYER}.position]"),
    "ursina_height_map": ("d", "space", "player.character.position"),
    "ursina_auto_jump": ("d", "space", "player.x, player.y"),
}


def test_every_example_is_played_and_short(examples):
    files = list(examples.glob("*.py"))
    assert {file.stem for file in files} == set(PLAYS)
    assert len((examples / "pygame_top_down.py").read_text("utf-8").splitlines()) <= 40
    assert max(len(file.read_text(encoding="utf-8").splitlines()) for file in files) <= 80


def wait_for(game, is_there, meanwhile=lambda: None):
    """Polls, and never counts on timing, so that a slow machine only takes longer."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        meanwhile()
        print(file=game.stdin, flush=True)
        line = next((line for line in game.stdout if line.startswith("answer")), None)
        assert line, "the example stopped"
        place = json.loads(line.removeprefix("answer"))
        if place and is_there(*place[:2]):
            return place[:2]
        time.sleep(0.02)
    pytest.fail(f"the player stayed at {place}")


@pytest.mark.parametrize("name", PLAYS)
def test_the_player_jumps_and_runs(name, examples, display, tmp_path, request):
    engine = name.partition("_")[0]
    if not importlib.util.find_spec(engine):
        pytest.skip(f"{engine} is not installed")
    if engine in ("arcade", "ursina"):
        request.getfixturevalue("opengl")
    right, jump, place = PLAYS[name]

    def keys(*words):
        subprocess.run(["xdotool", *words], env=display, capture_output=True, timeout=30)

    def press(key):
        # With no window manager, nothing else gives the window the focus.
        keys("search", "--onlyvisible", "--class", "", "windowfocus", "%@")
        keys("keyup", key, "keydown", key, "sleep", "0.1")

    watcher = Path(__file__).with_name("watch_example.py")
    with subprocess.Popen(
        [sys.executable, watcher, examples / f"{name}.py", place],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**display, "ARCADE_HEADLESS": ""},
        cwd=tmp_path,
    ) as game:
        try:
            start_x, start_y = wait_for(game, lambda x, y: True)
            wait_for(game, lambda x, y: y > start_y + 0.5, lambda: press(jump))
            wait_for(game, lambda x, y: x > start_x + 0.5, lambda: press(right))
        finally:
            keys("keyup", jump, "keyup", right)
            game.kill()
