"""A crowd through `Platformer` against the pygame loop: the same level, inputs and rect reads."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
from pygame_loop import DT, TILE, Player, TileMap, plain_level
from workloads import HEIGHT, HOLD, best_times, controls, starts, tile_level

from surefoot import COMPILED
from surefoot.engines.pygame import Platformer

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


if __name__ == "__main__":
    runs = {"pygame loop": pygame_loop()}
    for name, with_sprites in (("at a point", False), ("with a sprite", True)):
        runs[f"{name}, control every {HOLD} frames"] = platformer(with_sprites, HOLD)
        runs[f"{name}, control every frame"] = platformer(with_sprites, 1)
    times = best_times(runs)
    print(f"{BODIES} bodies, {'compiled' if COMPILED else 'uncompiled'}")
    for name, micros in times.items():
        print(f"{name:42}{micros:6.2f} µs a body-frame {times['pygame loop'] / micros:6.1f}×")
