"""The browser example, laid out as pygbag wants it, with nothing installed but pygame."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pygame = pytest.importorskip("pygame")
ROOT = Path(__file__).parents[2]
# Stands in for the browser: it gets a turn only when the game awaits, and then presses keys.
BROWSER = """
import asyncio, runpy, sys
sys.path[:0] = ["game", "runtime"]
import pygame

async def browse(main):
    game = asyncio.ensure_future(main)
    await asyncio.sleep(0)
    player = main.cr_frame.f_locals["player"]
    start = player.rect.copy()
    while not game.done() and (player.rect.x < start.x + 20 or player.rect.y > start.y - 20):
        for key in (pygame.K_RIGHT, pygame.K_SPACE):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        await asyncio.sleep(0)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    await game
    print("ran and jumped, with", sys.modules["surefoot"].__file__)

run, asyncio.run = asyncio.run, lambda main: run(browse(main))
runpy.run_path("game/main.py", run_name="__main__")
"""


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_the_game_runs_from_a_copy_of_the_package_and_lets_the_browser_in(tmp_path):
    shutil.copytree(ROOT / "src" / "surefoot", tmp_path / "game" / "surefoot")
    shutil.copy(ROOT / "examples" / "browser" / "main.py", tmp_path / "game")
    (tmp_path / "runtime").mkdir()
    (tmp_path / "runtime" / "pygame").symlink_to(Path(pygame.__file__).parent)
    for libraries in Path(pygame.__file__).parents[1].glob("pygame*.libs"):
        (tmp_path / "runtime" / libraries.name).symlink_to(libraries)
    headless = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-I", "-S", "-c", BROWSER]
    output = subprocess.check_output(command, cwd=tmp_path, env=headless, text=True, timeout=60)
    assert output.endswith("game/surefoot/__init__.py\n")
