"""The pygame adapter: a crowd against the usual loop, and a frame of a large level and a small.

The crowd and the loop have the same level, inputs and rect reads.
"""

import os
import tempfile
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
from pygame_loop import DT, TILE, Player, TileMap, plain_level
from workloads import HEIGHT, HOLD, best_times, controls, starts, tile_level

from surefoot import COMPILED, Level, load_level
from surefoot.engines.pygame import Camera, Platformer, TopDown

BODIES = 100
SCRIPT = controls(BODIES, rounds=15)
STEPS = BODIES * len(SCRIPT) * HOLD
FEET = [(x, HEIGHT - y) for x, y in starts(BODIES)]


def pygame_loop():
    tile_map = TileMap(plain_level())
    players = [Player(tile_map, feet) for feet in FEET]

    def run():
        for held in SCRIPT:
            for _ in range(HOLD):
                for player, (x, _, jump) in zip(players, held, strict=True):
                    player.step(x, jump)
                for player in players:
                    _ = player.rect
        return STEPS

    return run


def sprite_at(feet):
    sprite = pygame.sprite.Sprite()
    sprite.rect = pygame.Rect(0, 0, 0.75 * TILE, 1.5 * TILE)
    sprite.rect.midbottom = feet
    return sprite


def platformer(with_sprites, control_every):
    game = Platformer(tile_level(), TILE)
    places = [(x * TILE, y * TILE) for x, y in FEET]
    bodies = [game.spawn(at=sprite_at(at) if with_sprites else at) for at in places]

    def run():
        for held in SCRIPT:
            for frame in range(HOLD):
                if frame % control_every == 0:
                    for body, (x, _, jump) in zip(bodies, held, strict=True):
                        body.control(x=x, jump=jump)
                game.advance(DT)
                for body in bodies:
                    _ = body.rect
        return STEPS

    return run


def tiled_map(folder, side, **options):
    """The same pattern, repeated to any size: ground, and terraces with their cliffs."""
    image = Path(__file__).parents[1] / "examples" / "island" / "tiles.png"
    rows = {
        "Level 0": lambda x, row: 5,
        "Level 1": lambda x, row: (x % 8 < 4) * (0, 6, 6, 2, 0, 0)[row % 6],
    }
    size = f'width="{side}" height="{side}"'
    layers = "".join(
        f'<layer name="{name}" {size}><data encoding="csv">'
        + ",".join(str(tile(x, row)) for row in range(side) for x in range(side))
        + "</data></layer>"
        for name, tile in rows.items()
    )
    path = Path(folder) / "map.tmx"
    path.write_text(
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="16" columns="16">'
        f'<image source="{image}"/><tile id="1" type="cliff"/></tileset>{layers}</map>',
        encoding="utf-8",
    )
    return load_level(path, **options)


def frames(game, at, **options):
    """A body runs to and fro, and a camera follows it."""
    screen, body = pygame.Surface((960, 540)), game.spawn(at=at)
    camera = Camera(body)

    def run():
        for frame in range(240):
            body.control(x=1 if frame < 120 else -1, jump=frame % 40 < 20)
            game.advance(DT)
            game.draw(screen, camera, **options)
        return 240

    return run


def drawings(side):
    with tempfile.TemporaryDirectory() as folder:
        painted = tiled_map(folder, side, heights="layers")
        side_view = tiled_map(folder, side, roles={"solid": "Level 1"})
    plain = Level.from_heights(painted.heights)
    side_game = Platformer(side_view, 32)
    side_game.add(pygame.Rect(0, 19 * 32, 60 * 32, 8))  # A floor to run on.
    return {
        "TopDown, art": frames(TopDown(painted, 32), (21, 0, 19.5)),
        "TopDown, plain": frames(TopDown(plain, 32), (21, 0, 19.5)),
        "Platformer, art": frames(side_game, (17 * 32, 19 * 32), art=True),
    }


def compare_sizes(small=60, large=600):
    few, many = drawings(small), drawings(large)
    print(f"A 960 x 540 frame of a level {large} tiles square, against one of {small}")
    for name in few:
        times = best_times({small: few[name], large: many[name]}, repeats=5)
        print(f"{name:42}{times[large]:6.0f} µs a frame {times[large] / times[small]:11.2f}×")


if __name__ == "__main__":
    runs = {"pygame loop": pygame_loop()}
    for name, with_sprites in (("at a point", False), ("with a sprite", True)):
        runs[f"{name}, control every {HOLD} frames"] = platformer(with_sprites, HOLD)
        runs[f"{name}, control every frame"] = platformer(with_sprites, 1)
    times = best_times(runs)
    print(f"{BODIES} bodies, {'compiled' if COMPILED else 'uncompiled'}")
    for name, micros in times.items():
        print(f"{name:42}{micros:6.2f} µs a body-frame {times['pygame loop'] / micros:6.1f}×")
    compare_sizes()
