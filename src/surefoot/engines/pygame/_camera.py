"""A view that follows a body."""

import math
import operator
from typing import Any, NamedTuple

import pygame

from surefoot._base import values
from surefoot._base.values import Point
from surefoot.engines.pygame._body import Body
from surefoot.engines.pygame._pixels import area_of, has_rect
from surefoot.engines.pygame._rect_sync import nearest_pixel

_CUT = 8  # In tiles. A longer move between two frames is a teleport.
_STILL = 1e-4  # In tiles.
_GLIDE_SECONDS = 0.4
_FURTHEST_GLIDE = 2  # In windows. It cuts to a room that is further off.


class _DrawnPlace(NamedTuple):
    """The pixel of a body's feet; the row that they would be on at height 0; and their height."""

    x: int
    row: int
    ground_row: int
    y: float

    def less(self, other: "_DrawnPlace") -> "_DrawnPlace":
        return _DrawnPlace(*map(operator.sub, self, other))


class _Glide(NamedTuple):
    """At the time `start`, the view was this many pixels from its place in a new room."""

    start: float
    x: int
    y: int


class Camera:
    """Follows a `Body`. Give it to `draw`, or call `update` on each frame. `rect` is the view.

    It looks up to `look_ahead` tiles the way that the body goes, and lets it rise or fall `slack`
    tiles before it follows. It keeps within `bounds`, a rect that by default is the whole level,
    and centres bounds that are smaller than the window. `target` and `bounds` can be changed.

    It moves by how far the body has gone and not by time, in whole pixels. So it is the same at any
    frame rate, and the body never jitters on the screen.

    With `rooms` it keeps within the body's room instead, and glides to the next one, by
    the simulation's clock.
    """

    rooms = False
    # The game and the rect of the last room that the body was in.
    _room: tuple[Any, pygame.Rect] | None = None
    _glide: _Glide | None = None

    def __init__(
        self,
        target: Body,
        *,
        look_ahead: float = 2,
        slack: float = 1.5,
        bounds: Any = None,
        rooms: bool = False,
    ) -> None:
        self.target, self.look_ahead, self.slack = target, look_ahead, slack
        self._check_settings()
        self.bounds = None if bounds is None else pygame.Rect(area_of(bounds))
        self.rooms = values.flag("rooms", rooms)
        self.rect = pygame.Rect(0, 0, 0, 0)
        # In pixels: how far the body has lately gone across and down, and how far it has risen.
        self._gone = [0.0, 0.0]
        self._risen = 0
        # At the last frame: the body, its floor, its place, and that measured from the floor.
        self._last: tuple[Body, int | None, _DrawnPlace, _DrawnPlace] | None = None

    def update(self, size: Point) -> pygame.Rect:
        """Catch up with the body, for a window of `size`. Returns `rect`."""
        self._check_settings()
        body, pixels = self.target, self.target._pixels
        place = self._track()
        middle = round(body.character.feel.height * pixels.tile_height / 2)
        x = place.x + self._lead(0, pixels.tile_width)
        row = place.row - middle + self._risen + self._lead(1, pixels.tile_height)
        width, height = map(int, values.point("size", size, 1e6)[:2])
        view = pygame.Rect(x - width // 2, row - height // 2, width, height)
        if not (self.rooms and self._keep_to_room(view)):
            bounds = area_of(body._own_game() if self.bounds is None else self.bounds)
            view.clamp_ip(bounds)  # This centres a view that is larger than the bounds.
            self._room = None
        self.rect = view
        return view

    def to_screen(self, thing: Any) -> Any:
        """A point, or a rect or its owner, in the level: as a point or a rect in the window."""
        if has_rect(thing):
            return getattr(thing, "rect", thing).move(-self.rect.x, -self.rect.y)
        return pygame.Vector2(values.point("point", thing, 1e9)[:2]) - self.rect.topleft

    def _check_settings(self) -> None:
        """A game may assign to them at any time."""
        values.instance("target", self.target, Body, "Give what spawn returned.")
        self.look_ahead = values.number("look_ahead", self.look_ahead, 0, 1_000)
        self.slack = values.number("slack", self.slack, 0, 1_000)

    def _keep_to_room(self, view: pygame.Rect) -> bool:
        """Move `view` into the body's room, or its last one. False if it has been in none."""
        game = self.target._own_game()
        last = self._room[1] if self._room and self._room[0] is game else None
        room = game._room_rect(self.target) or last
        if room is None:
            return False
        self._room = game, room
        view.clamp_ip(room)
        simulation = game.simulation
        now = (simulation.tick + simulation.world._blend) / simulation.tick_rate
        if room != last:
            x, y = self.rect.x - view.x, self.rect.y - view.y
            is_near = abs(x) <= _FURTHEST_GLIDE * view.w and abs(y) <= _FURTHEST_GLIDE * view.h
            self._glide = _Glide(now, x, y) if last and is_near else None
        if self._glide and 0 <= (done := (now - self._glide.start) / _GLIDE_SECONDS) < 1:
            rest = (1 - done) ** 2  # Quickest at first, so that it keeps ahead of the body.
            view.move_ip(round(self._glide.x * rest), round(self._glide.y * rest))
        else:
            self._glide = None
        return True

    def _track(self) -> _DrawnPlace:
        """Add up how far the body has moved, not counting a platform's ride. Returns its place."""
        body, character, pixels = self.target, self.target.character, self.target._pixels
        _, y, z = character.draw_position
        feet = body.rect.midbottom
        place = _DrawnPlace(
            nearest_pixel(feet[0]), nearest_pixel(feet[1]), nearest_pixel(z * pixels.tile_height), y
        )
        floor = character.standing_on
        on_floor = place.less(self._ride(floor))
        last, self._last = self._last, (body, floor, place, on_floor)
        if last is None or last[0] is not body:
            return place
        before, now = (last[3], on_floor) if floor == last[1] else (last[2], place)
        across, down = now.x - before.x, now.row - before.row
        if max(abs(across) / pixels.tile_width, abs(down) / pixels.tile_height) > _CUT:
            self._gone, self._risen = [0.0, 0.0], 0
            return place
        rise = now.ground_row - before.ground_row - down
        # A rise with no matching change in y is only rounding.
        if rise * (now.y - before.y) < _STILL:
            rise = 0
        most = int(self.slack * pixels.tile_height)
        self._risen = max(-most, min(self._risen + rise, most))
        self._gone[0] += across
        self._gone[1] += down + rise if character._simulation.level.is_height_map else 0
        return place

    def _ride(self, floor: int | None) -> _DrawnPlace:
        """Where the platform under the body is drawn, measured from anywhere that stays put."""
        world = self.target.character._simulation.world
        if floor is None or floor not in world.shapes:
            return _DrawnPlace(0, 0, 0, 0.0)
        _, y, z = world.draw_position_of(floor)
        x, row = map(nearest_pixel, self.target._own_game()._shape_pixel(floor))
        return _DrawnPlace(x, row, nearest_pixel(z * self.target._pixels.tile_height), y)

    def _lead(self, axis: int, tile: float) -> int:
        """The pixels to look ahead. They reach `look_ahead` once the body has gone twice that."""
        full = 2 * self.look_ahead * tile
        self._gone[axis] = max(-full, min(self._gone[axis], full))
        return round(full / 2 * math.sin(math.pi / 2 * self._gone[axis] / full)) if full else 0
