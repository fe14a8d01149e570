"""Make docs/media/navigation.gif: the goat is sent about a small level, and others follow it."""

import os
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from PIL import Image

from surefoot import Feel, Level
from surefoot._playground import gif
from surefoot._playground.game import Game
from surefoot._playground.view.renderer import Renderer
from surefoot.nav import NavGraph

MAP = """
..........................
..........................
..........................
####...---...###H.........
................H.........
................H.........
................H..--.....
................H.........
........##......H......###
......P.##......H......###
###########^^^############
"""
SIZE, FRAME_MS, SECONDS = (520, 240), 50, 9
TRIPS = {0: (24.5, 3), 62: (1.5, 8), 145: (6.5, 1)}  # By frame.
CHASERS = {25: (0.5, 1, 0), 40: (0.5, 8, 0)}


def frames():
    game = Game(Level.from_text(MAP), Feel(height=1.2), has_companion=True)
    graph = NavGraph(game.pack.sim, game.feel)
    graph.build()
    renderer, surface = Renderer(game), pygame.Surface(SIZE, depth=32)
    renderer.camera.pinned_on = (13, 6, 0)
    for frame in range(SECONDS * 1000 // FRAME_MS):
        if frame in TRIPS:
            game.walk_to((*TRIPS[frame], 0))
        if frame in CHASERS:
            game.pack.add(CHASERS[frame])
        game.advance(FRAME_MS / 1000)
        renderer.update(game, game.take_events())
        renderer.draw(surface, FRAME_MS / 1000, zoom=4 / 3, graph=graph)
        yield Image.frombytes("RGB", SIZE, pygame.image.tobytes(surface, "RGB"))


if __name__ == "__main__":
    film = list(frames())
    encoded = gif._encoded(iter(film), gif._palette(film[::40]), FRAME_MS)
    (Path(__file__).parents[1] / "docs/media/navigation.gif").write_bytes(b"".join(encoded))
