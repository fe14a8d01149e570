"""An orthographic camera that follows the character, from the side or from above."""

import math

import pygame

from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view.pen import Pen

# A height map is seen from 53° above the horizon. This is how long a tile's depth and height look.
DEPTH, RISE = 0.8, 0.6
_LOOK_AHEAD_SECONDS = 0.35
_MOST_LOOK_AHEAD = 3.0
_EAGERNESS = 5.0
_SLACK = 0.3  # How far from the centre the character may get, as a share of the view.


def from_above(x: float, y: float, z: float) -> tuple[float, float]:
    return x, y * RISE - z * DEPTH


def from_the_side(x: float, y: float, z: float) -> tuple[float, float]:
    return x, y


class FollowCamera:
    def __init__(self, game: Game) -> None:
        self._level = game.level
        self.project = from_above if game.level.is_height_map else from_the_side
        self._centre: tuple[float, float] | None = None
        self._floor = game.feet[1]
        self._ahead = 0.0
        self.pinned_on: Vector | None = None

    def follow(self, game: Game, dt: float, surface: pygame.Surface, scale: int) -> Pen:
        """Move on by `dt`, and return a pen for what is then in view."""
        half = surface.width / scale / 2, surface.height / scale / 2
        ease = 1 - math.exp(-_EAGERNESS * dt)
        wanted = self.project(*self._focus(game, ease))
        hero = self.project(*game.feet)
        gliding = game.rules.progress.respawn_ticks > 0
        centre = []
        for axis, now in enumerate(self._centre or wanted):
            now += (wanted[axis] - now) * (min(1, 2.5 * ease) if gliding else ease)
            slack = math.inf if gliding else 2 * _SLACK * half[axis]
            centre.append(min(max(now, hero[axis] - slack), hero[axis] + slack))
        self._centre = self._kept_inside(centre[0], centre[1], half)
        x, y = self.project(*self.pinned_on) if self.pinned_on else self._centre
        return Pen(surface, scale, (round((half[0] - x) * scale), round((half[1] + y) * scale)))

    def _focus(self, game: Game, ease: float) -> Vector:
        """Ahead of the character, and level with its last floor so that jumps do not shake it."""
        x, y, z = game.feet
        self._floor = y if game.history[-1].has_footing else min(y, max(self._floor, y - 3))
        ahead = min(max(game.player.vx * _LOOK_AHEAD_SECONDS, -_MOST_LOOK_AHEAD), _MOST_LOOK_AHEAD)
        self._ahead += (ahead - self._ahead) * ease / 2
        return x + self._ahead, self._floor + (0.5 if self._level.is_height_map else 2), z

    def _kept_inside(self, x: float, y: float, half: tuple[float, float]) -> tuple[float, float]:
        level = self._level
        if level.is_height_map:
            return x, y
        if level.side_walls:
            spare = max(0.0, level.size[0] / 2 - half[0])
            x = min(max(x, level.size[0] / 2 - spare), level.size[0] / 2 + spare)
        lowest = min(0.0, self._floor - 2) if self._floor < 0 else 0.0
        return x, max(y, lowest + half[1])
