# compiled by mypyc
"""Keep bodies and their rects in step. It runs for every body on every frame, so it is compiled.

Bodies and rects are typed `Any`, so that compiling this file needs no pygame.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from surefoot._collision.collider import Collider
from surefoot._simulation.actor import Actor
from surefoot._world.units import UNITS_PER_TILE, to_tiles

if TYPE_CHECKING:
    from mypy_extensions import i64

_NOISE: Final = 1e-6  # In pixels: the most that float arithmetic strays from a true half.
_MOVED: Final = 0.01  # In pixels. An FRect holds only 32-bit floats.


def nearest_pixel(pixels: float) -> i64:
    """`round`, except that float noise cannot tip a half either way."""
    whole: i64 = math.floor(pixels + 0.5 + _NOISE)
    is_half = float(whole) - pixels > 0.5 - _NOISE
    return whole - (whole & 1) if is_half else whole


class Placer:
    """Places rects for one frame, which is drawn `blend` of the way from the last tick to this.

    `driven` has the top left pixel of each platform that the game moves, by its shape's id.
    """

    def __init__(self, pixels: Any, blend: float, driven: dict[int, tuple[float, float]]) -> None:
        self._left: float = pixels.left
        self._bottom: float = pixels.bottom
        self._tile_width: float = pixels.tile_width
        self._tile_height: float = pixels.tile_height
        self._behind = 1.0 - blend
        self._driven = driven

    def place_all(self, bodies: list[Any]) -> None:
        for body in bodies:
            self.place(body, True)

    def place(self, body: Any, may_ride: bool) -> None:
        """Move a body's rect to where it is drawn."""
        actor: Actor = body.character._actor
        sprite = body._sprite
        rect = body._rect if sprite is None else sprite.rect
        if body._fits_rect:
            rect.size = self._size_of(actor)
        size = rect.size
        width: float = size[0]
        height: float = size[1]
        is_whole = isinstance(rect.x, int)
        left = self._column(actor.x, actor.x - actor.last_x) - width / 2
        top = self._row(actor.y, actor.y - actor.last_y) - height

        level_state = actor.level_state
        floor = level_state.surface_of(actor.ground) if actor.ground >= 0 else None
        if may_ride and floor is not None and self.moves(floor):
            # Rounded apart, a rider and its platform would step to new pixels on different frames.
            drawn_left, drawn_top = self.corner_of(floor, is_whole)
            is_held_by_wall = floor.dx != 0 and actor.x == actor.last_x and level_state.tick > 0
            if not is_held_by_wall:
                left = drawn_left + float(nearest_pixel(left - self._column(floor.x0, floor.dx)))
            top = drawn_top + float(nearest_pixel(top - self._row(floor.y1, floor.dy)))

        if is_whole:  # A Rect would cut fractions off, which draws left faster than right.
            rect.topleft = nearest_pixel(left), nearest_pixel(top)
        else:
            rect.topleft = left, top
        body._shown = rect.midbottom

    def moves(self, platform: Collider) -> bool:
        return platform.path is not None or platform.owner in self._driven

    def corner_of(self, platform: Collider, is_whole: bool) -> tuple[float, float]:
        """The top left pixel at which a moving platform is drawn."""
        if platform.owner not in self._driven:
            left, top = self._column(platform.x0, platform.dx), self._row(platform.y1, platform.dy)
            return float(nearest_pixel(left)), float(nearest_pixel(top))
        left, top = self._driven[platform.owner]
        if is_whole:  # As `blit` does with the game's own FRect.
            return float(math.floor(left)), float(math.floor(top))
        return left, top

    def _size_of(self, actor: Actor) -> tuple[i64, i64]:
        return (
            nearest_pixel(to_tiles(2 * actor.half) * self._tile_width),
            nearest_pixel(to_tiles(actor.height) * self._tile_height),
        )

    def _column(self, x: i64, step: i64) -> float:
        """The pixel of a place in grid units, which came `step` in the last tick."""
        tiles = (float(x) - float(step) * self._behind) / UNITS_PER_TILE
        return self._left + tiles * self._tile_width

    def _row(self, y: i64, step: i64) -> float:
        tiles = (float(y) - float(step) * self._behind) / UNITS_PER_TILE
        return self._bottom - tiles * self._tile_height


def follow_rects(bodies: list[Any]) -> None:
    """Teleport each body along each axis on which the game has moved its rect."""
    for body in bodies:
        sprite = body._sprite
        rect = body._rect if sprite is None else sprite.rect
        now, shown = rect.midbottom, body._shown
        if now != shown:
            moved_x, moved_y = abs(now[0] - shown[0]) > _MOVED, abs(now[1] - shown[1]) > _MOVED
            if moved_x or moved_y:
                character = body.character
                x, y = body._pixels.tiles(rect.left + rect.width / 2, rect.bottom)
                character.teleport((x if moved_x else character.x, y if moved_y else character.y))
                body._shown = now
