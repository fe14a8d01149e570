"""Make docs/media/top-down.gif, by playing the top-down example with scripted keys."""

import os
import sys
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from PIL import Image

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "pygame_top_down.py"
# The whole island, in the art's own pixels. A view that scrolled would make a far larger file.
SIZE = 448, 352
ZOOM = 3
TICKS_A_FRAME = 3
# Each key is held until this is true of the hero's x, y and z, and the lift's height.
WALK = [
    (pygame.K_RIGHT, lambda x, y, z, lift: x > 11.6),
    (pygame.K_UP, lambda x, y, z, lift: z < 5.7),
    (pygame.K_LEFT, lambda x, y, z, lift: x < 8.5),
    (pygame.K_RIGHT, lambda x, y, z, lift: x > 11.4),
    (pygame.K_DOWN, lambda x, y, z, lift: z > 14.4),
    (pygame.K_LEFT, lambda x, y, z, lift: x < 5.3),
    (pygame.K_UP, lambda x, y, z, lift: z < 9.6),
    (pygame.K_RIGHT, lambda x, y, z, lift: x > 19.5),
    (pygame.K_DOWN, lambda x, y, z, lift: z > 9.8),
    (None, lambda x, y, z, lift: lift < 1.8),
    (pygame.K_RIGHT, lambda x, y, z, lift: x > 21.6),
    (None, lambda x, y, z, lift: y > 4.95),
    (pygame.K_UP, lambda x, y, z, lift: z < 8),
    (None, lambda x, y, z, lift: lift < 4.7),
]
names, frames = {"__file__": str(EXAMPLE)}, []


class SteadyClock:
    def tick(self, rate):
        return 1000 / rate


def record_and_steer():
    simulation = names["game"].simulation
    if simulation.tick % TICKS_A_FRAME == 0:
        small = pygame.transform.scale(names["screen"], SIZE)
        frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(small, "RGB")))
    key, is_there = WALK[0]
    if is_there(*names["hero"].character.position, simulation.world.position_of("lift")[1]):
        del WALK[0]
    elif key:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
    if not WALK:
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    if simulation.tick > 3_600:
        sys.exit("The walk no longer reaches the goal.")


if __name__ == "__main__":
    pygame.display.flip, pygame.time.Clock = record_and_steer, SteadyClock
    window = pygame.display.set_mode((SIZE[0] * ZOOM, SIZE[1] * ZOOM))
    pygame.display.set_mode = lambda size: window
    exec(EXAMPLE.read_text(encoding="utf-8"), names)
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * 8))
    for index in range(8):
        strip.paste(frames[index * len(frames) // 8], (0, index * SIZE[1]))
    palette = strip.quantize(128, Image.Quantize.MAXCOVERAGE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    path = ROOT / "docs" / "media" / "top-down.gif"
    first.save(path, save_all=True, append_images=rest, duration=TICKS_A_FRAME * 1000 // 60, loop=0)
