"""Move and slide a box among arcade's sprites, in pixels.

Its world holds copies of only the sprites near the box. So the game may change its lists and move
its sprites freely, and a frame costs the same in a level of any size.
"""

import math
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from arcade import BasicSprite

from surefoot import Box, Level, Polygon, Shape, World
from surefoot._collision import depenetration
from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import Collider
from surefoot._collision.level_state import LevelState
from surefoot._collision.move_and_slide import can_stand_on, fall, follow_ground, rise, walk
from surefoot._world.units import X, to_tiles, to_units
from surefoot.engines.arcade._sprites import Bounds, Outline, Outlines, overlapping

_TILE = 100  # In pixels. Hundredths and 32nds of a pixel then lie on the collision grid.
_TOUCH = 0.01  # In pixels: surfaces this close are in contact.
_MAX_GRADIENT = math.tan(math.radians(50)) + 1e-5
# Casts go one axis at a time, so a fast move is cut into strides, to stay near its line.
_STRIDE_X, _STRIDE_Y = 25, 50
_MOST_STRIDES = 1_000


class Contacts(NamedTuple):
    """What stopped a move."""

    floors: list[BasicSprite]
    ceilings: list[BasicSprite]
    walls: list[BasicSprite]


class Mover:
    """`find` gives the solid sprites in an area. `box` is where the body is."""

    def __init__(self, find: Callable[[Bounds], Outlines]) -> None:
        self.box = Bounds(0, 0, 1, 1)
        self.step_height = 0.0
        self.near: Outlines = {}
        self._find = find
        self._ids: dict[BasicSprite, int] = {}
        self._world = World(None)
        self._world._level_state = LevelState(Level((1, 1), side_walls=False), 1)
        self._body = CollisionBox(self._world._level_state)
        self._body.max_gradient = _MAX_GRADIENT

    def look(self, dx: float, dy: float) -> None:
        """Copy the sprites that a move could meet, and get out of any that it is inside."""
        self._copy(self._find(self._reach(dx, dy)))
        if not self._fits():
            self._escape()
            self._copy(self._find(self._reach(dx, dy)))

    def carry(self, dx: float, dy: float) -> None:
        """Go along with the sprites that have moved, as far as the others allow."""
        found = self._find(self._reach(dx, dy))
        self._copy({s: each for s, each in found.items() if self.near.get(s, each) == each})
        if self._fits():
            self.move(dx, dy, clings=False)

    def move(self, dx: float, dy: float, clings: bool) -> Contacts:
        """Call `look` first. One that `clings` follows the ground down slopes and steps."""
        # With nothing near, skip the casts. So it can also fall past a world's limits.
        if not self.near:
            self.box = self.box.shifted(dx, dy)
            return Contacts([], [], [])
        body = self._body_at_box()
        goal, sinks = body.x + _units(dx), dy < 0 or (clings and dy == 0)
        began_on = self._footing() if sinks else None
        if not began_on and self._is_clear(dx, dy):
            self.box = self.box.shifted(dx, dy)
            return Contacts([], [], [])
        floor, ceiling, wall = self._slide(dx, dy, began_on, sinks)
        if wall and clings and sinks and not began_on:
            if ledge := self._scramble(goal - body.x):
                floor, wall = ledge, None
        self._follow_body()
        return Contacts(
            self._touching(floor, 0, -1),
            self._touching(ceiling, 0, 1),
            self._touching(wall, math.copysign(1, dx), 0),
        )

    def __getstate__(self) -> dict[str, Any]:
        """The world may be compiled, so a copy makes its own."""
        return {name: getattr(self, name) for name in ("box", "step_height", "near", "_find")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Mover.__init__(self, state["_find"])
        self.box, self.step_height = state["box"], state["step_height"]
        self._copy(state["near"])

    def _is_clear(self, dx: float, dy: float) -> bool:
        """Whether a move meets nothing, in whichever order it takes the two axes."""
        widened = self.box.swept(dx, 0).grown(_TOUCH, _TOUCH)
        return self._world.cast_box(_box_of(widened), (0, dy / _TILE)) is None

    def _footing(self) -> Collider | None:
        """What the body stands on."""
        self._body.cast_down(0)
        floor = self._body.contact
        return floor if floor and can_stand_on(self._body, floor) else None

    def _slide(
        self, dx: float, dy: float, floor: Collider | None, sinks: bool
    ) -> tuple[Collider | None, Collider | None, Collider | None]:
        """Up, along, then down. Returns the floor, ceiling and wall that it ends against."""
        body, ceiling, wall = self._body, None, None
        across, up = _units(abs(dx)), _units(dy)
        strides = math.ceil(max(abs(dx) / _STRIDE_X, abs(dy) / _STRIDE_Y))
        for strides_left in range(min(max(strides, 1), _MOST_STRIDES), 0, -1):
            run, lift, x = across // strides_left, int(up / strides_left), body.x
            across, up = across - run, up - lift
            if lift > 0 and rise(body, lift):
                ceiling, up, sinks = body.contact, 0, True
            if run and not wall:
                wall = walk(body, X if dx > 0 else -X, run, floor is not None)
            if floor:
                floor = body.contact if follow_ground(body, x, 0, abs(body.x - x)) else None
                up = 0
            elif sinks and lift <= 0 and fall(body, -lift):
                floor = body.contact
        return floor, ceiling, wall

    def _scramble(self, dx: int) -> Collider | None:
        """Get onto a ledge that a jump only just misses. Levels made for arcade count on it."""
        body = self._body
        x, y = body.x, body.y
        rise(body, body.step_height)
        walk(body, X if dx > 0 else -X, abs(dx), False)
        if fall(body, body.y - y) and abs(body.x - x) > _units(_TOUCH):
            return body.contact
        body.x, body.y = x, y
        return None

    def _touching(self, met: Collider | None, x: float, y: float) -> list[BasicSprite]:
        """The sprite that it `met`, and then the others on the same side."""
        if met is None:
            return []
        first = next(sprite for sprite, shape in self._ids.items() if shape == met.owner)
        probe = self.box.grown(-_TOUCH / 2, -_TOUCH / 2).shifted(x * _TOUCH, y * _TOUCH)
        others = {sprite: each for sprite, each in self.near.items() if sprite is not first}
        return [first, *overlapping(probe.outline, others)]

    def _reach(self, dx: float, dy: float) -> Bounds:
        """With room to follow slopes and steps, and to slide off steep faces."""
        return self.box.swept(dx, dy).grown(
            min(abs(dy), _TILE) + 1, abs(dx) * _MAX_GRADIENT + self.step_height + 1
        )

    def _fits(self) -> bool:
        return not (self.near and depenetration.overlapping(self._body_at_box()))

    def _escape(self) -> None:
        """To the nearest free place. From deep inside a solid, try ever further each way."""
        start, distance = self.box, 0.0
        margin = max(_TILE, start.width) + 1  # As far as `push_out` looks.
        while True:
            for y, x in product((1, 0, -1), (0, 1, -1)) if distance else [(0, 0)]:
                self.box = start.shifted(x * distance, y * distance)
                self._copy(self._find(self.box.grown(margin, margin)))
                if depenetration.push_out(self._body_at_box()):
                    self._follow_body()
                    return
            distance = distance * 2 or margin

    def _body_at_box(self) -> CollisionBox:
        body, box = self._body, self.box
        body.x, body.y = _units((box.left + box.right) / 2), _units(box.bottom)
        # Rounded, so that float noise in a moving hit box does not change its size.
        width, height = (max(round(side, 4), 1) for side in (box.width, box.height))
        body.half, body.height = _units(width / 2), _units(height)
        body.step_height = _units(round(self.step_height, 4))
        return body

    def _follow_body(self) -> None:
        box = self.box
        dx = to_tiles(self._body.x) * _TILE - (box.left + box.right) / 2
        dy = to_tiles(self._body.y) * _TILE - box.bottom
        if max(abs(dx), abs(dy)) > _TOUCH / 100:  # More than the grid's rounding.
            self.box = box.shifted(dx, dy)

    def _copy(self, wanted: Outlines) -> None:
        for sprite, outline in self.near.items():
            if wanted.get(sprite) != outline:
                self._world.remove(self._ids.pop(sprite))
        for sprite, outline in wanted.items():
            if sprite not in self._ids:
                self._ids[sprite] = self._world.add(_shape_of(outline))
        self.near = wanted


def _units(pixels: float) -> int:
    return to_units(pixels / _TILE)


def _box_of(bounds: Bounds) -> Box:
    return Box(
        bounds.left / _TILE, bounds.bottom / _TILE, bounds.width / _TILE, bounds.height / _TILE
    )


def _shape_of(outline: Outline) -> Shape:
    bounds = Bounds.around(outline)
    if set(outline) == set(bounds.outline):
        return _box_of(bounds)
    return Polygon([(x / _TILE, y / _TILE) for x, y in outline])
