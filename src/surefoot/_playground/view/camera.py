"""An orthographic camera that follows the character, from the side or from above."""

import math

import pygame

from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view.pen import Pen
from surefoot._playground.view.projection import Projection
from surefoot.engines._extents import Extent

_LOOK_AHEAD_SECONDS = 0.35
_MOST_LOOK_AHEAD = 3.0
_EAGERNESS = 5.0
_EDGE = (0.3, 1.5)  # Tiles between the feet and the side, and the top, of the view.
_SLACK = 0.3  # How far from the centre the character may get, as a share of the view.


class FollowCamera:
    """It keeps within `limits`, and centres them if they fit the view."""

    def __init__(self, game: Game, project: Projection, limits: Extent) -> None:
        self._level, self.project = game.level, project
        self._limits = limits[::2], limits[1::2]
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
        is_respawning = game.attempt.respawn_ticks > 0
        centre = []
        for axis, now in enumerate(self._centre or wanted):
            now += (wanted[axis] - now) * (min(1, 2.5 * ease) if is_respawning else ease)
            slack = math.inf if is_respawning else 2 * _SLACK * half[axis]
            now = self._kept_inside(axis, _near(now, hero[axis], slack), half[axis])
            # Keep the character in view, even outside the limits, unless it falls or respawns.
            may_leave = is_respawning or (axis == 1 and hero[axis] < now)
            centre.append(
                now if may_leave else _near(now, hero[axis], max(0, half[axis] - _EDGE[axis]))
            )
        self._centre = centre[0], centre[1]
        x, y = self.project(*self.pinned_on) if self.pinned_on else self._centre
        return Pen(surface, scale, (round((half[0] - x) * scale), round((half[1] + y) * scale)))

    def _focus(self, game: Game, ease: float) -> Vector:
        """Ahead of the character, and level with its last floor so that jumps do not shake it."""
        x, y, z = game.feet
        self._floor = y if game.history[-1].has_footing else min(y, max(self._floor, y - 3))
        ahead = min(max(game.player.vx * _LOOK_AHEAD_SECONDS, -_MOST_LOOK_AHEAD), _MOST_LOOK_AHEAD)
        self._ahead += (ahead - self._ahead) * ease / 2
        return x + self._ahead, self._floor + (0.5 if self._level.is_height_map else 2), z

    def _kept_inside(self, axis: int, centre: float, half: float) -> float:
        low, high = self._limits[axis]
        if high - low <= 2 * half:
            return (low + high) / 2
        if not self._level.is_height_map:
            if axis == 1:  # The sky has no end, and the camera follows onto any floor.
                return max(centre, (self._floor - 2 if self._floor < low else low) + half)
            if not self._level.side_walls:
                return centre
        return min(max(centre, low + half), high - half)


def _near(value: float, target: float, distance: float) -> float:
    return min(max(value, target - distance), target + distance)
