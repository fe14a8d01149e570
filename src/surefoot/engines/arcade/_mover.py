"""Sweep a box among arcade's sprites, in pixels.

The simulation holds copies of only the sprites near the box. So the game may change its lists and
move its sprites freely, and a frame costs the same in a level of any size.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from arcade import BasicSprite

from surefoot import Box, Feel, Level, Motor, Polygon, Shape, Simulation
from surefoot.engines.arcade._sprites import Bounds, Outline, Outlines, overlapping

_TILE = 100  # In pixels. Hundredths and 32nds of a pixel then lie on the simulation's grid.
_TOUCH = 0.01  # In pixels: surfaces this close are in contact.
_MAX_SLOPE = 50.0
_SLOPE_DROP = math.tan(math.radians(_MAX_SLOPE))
_LIFT_OFF = 1e-9  # An upward speed that moves nothing, but lets go of the floor.


class Contacts(NamedTuple):
    """What stopped a move."""

    floors: list[BasicSprite]
    ceilings: list[BasicSprite]
    walls: list[BasicSprite]


class _Displace:
    """The move that takes the place of the simulation's own running and falling."""

    def __init__(self) -> None:
        self.by = (0.0, 0.0)

    def tick(self, motor: Motor) -> None:
        motor.suspend(steering=True, gravity=True, jumping=True)
        motor.set_velocity(x=self.by[0] / _TILE, y=self.by[1] / _TILE)


class Mover:
    """`find` gives the solid sprites in an area. `box` is where the body is."""

    def __init__(self, find: Callable[[Bounds], Outlines]) -> None:
        self.box = Bounds(0, 0, 1, 1)
        self.step_height = 0.0
        self.near: Outlines = {}
        self._find = find
        self._ids: dict[BasicSprite, int] = {}
        self._displace = _Displace()
        self._sim = Simulation(Level((1, 1), side_walls=False), tick_rate=1)
        self._body = self._sim.spawn(at=(0, 0), moves=[self._displace])

    @property
    def floor(self) -> BasicSprite | None:
        """The sprite that it mainly stands on."""
        return self._sprite(self._body.standing_on)

    def look(self, dx: float, dy: float) -> None:
        """Copy the sprites that a move could meet, and get out of any that it is inside."""
        start = self.box
        self._copy(self._find(self._reach(dx, dy)))
        if not self._place(start) or self.box != start:
            self.box = start
            self._escape()
            self._copy(self._find(self._reach(dx, dy)))

    def carry(self, dx: float, dy: float) -> None:
        """Go along with the sprites that have moved, as far as the others allow."""
        found = self._find(self._reach(dx, dy))
        self._copy({s: each for s, each in found.items() if self.near.get(s, each) == each})
        start = self.box
        if self._place(start) and self.box == start:
            self._sweep(dx, dy or _LIFT_OFF)
        else:
            self.box = start

    def move(self, dx: float, dy: float, clings: bool) -> Contacts:
        """Call `look` first. One that `clings` follows the ground down slopes and steps."""
        if not self.near:  # Which also lets it fall for ever, far past the simulation's limits.
            self.box = self.box.shifted(dx, dy)
            return Contacts([], [], [])
        goal, walked = self.box.left + dx, self._body.grounded
        self._sweep(dx, dy if dy or clings else _LIFT_OFF)
        met = {event.kind: self._sprite(event.shape) for event in self._body.events}
        blocked = self._body.touching_wall
        if blocked and clings and dy <= 0 and not walked:
            blocked = not self._scramble(goal - self.box.left)
        ceiling = met.get("hit_ceiling")
        return Contacts(
            self._touching(0, -1, self.floor) if self._body.grounded else [],
            self._touching(0, 1, ceiling) if ceiling else [],
            self._touching(math.copysign(1, dx), 0, met.get("hit_wall")) if blocked else [],
        )

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Moves made inside are undone. Do not `look` there."""
        saved, box = self._sim.snapshot(), self.box
        yield
        self._sim.restore(saved)
        self.box = box

    def _scramble(self, dx: float) -> bool:
        """Get onto a ledge that a jump only just misses. Levels made for arcade count on it."""
        saved, box = self._sim.snapshot(), self.box
        self._sweep(0, self.step_height)
        self._sweep(dx, _LIFT_OFF)
        self._sweep(0, box.bottom - self.box.bottom)
        if self._body.grounded and abs(self.box.left - box.left) > _TOUCH:
            return True
        self._sim.restore(saved)
        self.box = box
        return False

    def _touching(self, x: float, y: float, known: BasicSprite | None) -> list[BasicSprite]:
        sideways = -_TOUCH / 2
        probe = self.box.grown(sideways, sideways).shifted(x * _TOUCH, y * _TOUCH)
        others = self.near if known is None else {s: o for s, o in self.near.items() if s != known}
        return ([known] if known else []) + overlapping(probe.outline, others)

    def _reach(self, dx: float, dy: float) -> Bounds:
        """With room to follow slopes and steps, and to slide off steep faces."""
        return self.box.swept(dx, dy).grown(
            min(abs(dy), _TILE) + 1, abs(dx) * _SLOPE_DROP + self.step_height + 1
        )

    def _escape(self) -> None:
        """To the nearest free place. From deep inside a solid, try ever further each way."""
        start, distance = self.box, 0.0
        margin = max(_TILE, start.width) + 1  # As far as the simulation pushes a body out.
        while True:
            for y, x in product((1, 0, -1), (0, 1, -1)) if distance else [(0, 0)]:
                box = start.shifted(x * distance, y * distance)
                self._copy(self._find(box.grown(margin, margin)))
                if self._place(box):
                    return
            distance = distance * 2 or margin

    def _place(self, box: Bounds) -> bool:
        """Put the body there, or close by. False: it is buried."""
        self.box = box
        if not self.near:
            return True
        feel = _feel_for(round(box.width, 4), round(box.height, 4), round(self.step_height, 4))
        if self._body.feel is not feel:
            self._body.feel = feel
        self._body.teleport(((box.left + box.right) / 2 / _TILE, box.bottom / _TILE))
        self._follow_body()
        return not self._body.stuck

    def _sweep(self, dx: float, dy: float) -> None:
        if not self.near:
            self.box = self.box.shifted(dx, dy)
            return
        self._displace.by = dx, dy
        self._sim.step()
        self._follow_body()

    def _follow_body(self) -> None:
        box = self.box
        dx = self._body.x * _TILE - (box.left + box.right) / 2
        dy = self._body.y * _TILE - box.bottom
        if max(abs(dx), abs(dy)) > _TOUCH / 100:  # More than the grid's rounding.
            self.box = box.shifted(dx, dy)

    def _copy(self, wanted: Outlines) -> None:
        world = self._sim.world
        for sprite, outline in self.near.items():
            if wanted.get(sprite) != outline:
                world.remove(self._ids.pop(sprite))
        for sprite, outline in wanted.items():
            if sprite not in self._ids:
                self._ids[sprite] = world.add(_shape_of(outline))
        self.near = wanted

    def _sprite(self, shape: int | None) -> BasicSprite | None:
        return next((sprite for sprite, each in self._ids.items() if each == shape), None)


def _shape_of(outline: Outline) -> Shape:
    bounds = Bounds.around(outline)
    if set(outline) == set(bounds.outline):
        left, bottom, right, top = (side / _TILE for side in bounds)
        return Box(left, bottom, right - left, top - bottom)
    return Polygon([(x / _TILE, y / _TILE) for x, y in outline])


@lru_cache(maxsize=256)
def _feel_for(width: float, height: float, step_height: float) -> Feel:
    return Feel(
        width=max(width, 1) / _TILE,
        height=max(height, 1) / _TILE,
        step_height=step_height / _TILE,
        max_slope=_MAX_SLOPE,
    )
