"""Work out the height at which each prop stands, and so its z."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from surefoot._formats.scene import Rectangle
from surefoot._formats.top_down.ground import REACH, Ground, Slab, beside, holds, middle_of
from surefoot._formats.top_down.labels import Form, length_in
from surefoot._formats.top_down.props import RAMPS, Prop
from surefoot._world.outlines import UprightPrism, prisms_of
from surefoot._world.shapes import Ramp

_OVER_HOLE = "these have no ground under them and no elevation, so they are level with the nearest"
_ON_FACE = "these are drawn on a cliff's face and have no elevation, so they stand at its foot"
_NO_BANKS = "these have no elevation, and their two ends are not level, so their height is a guess"
# Slabs and ramps are listed by squares of this many tiles, to find those near a point.
_BLOCK = 16


class Stand(NamedTuple):
    """A prop's y, and how far south of where the editor shows it its footprint is."""

    y: float
    south: float
    over_hole: bool = False
    # What had to be guessed, as a note.
    doubt: str = ""

    def footprint(self, area: Rectangle) -> Rectangle:
        return area[0], area[1] + self.south, area[2], area[3]


class Footing:
    """The ground, and the bridges and stairs that have been built on it so far."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self._slabs: dict[tuple[int, int], list[Slab]] = {}
        self._ramps: dict[tuple[int, int], list[UprightPrism]] = {}

    def add_slab(self, area: Rectangle, top: float) -> None:
        for block in self._blocks(area):
            self._slabs.setdefault(block, []).append(Slab(area, top))

    def add_ramp(self, ramp: Ramp) -> None:
        for step in prisms_of(ramp):
            for block in self._blocks((step.x0, step.z0, step.x1 - step.x0, step.z1 - step.z0)):
                self._ramps.setdefault(block, []).append(step)

    def stand(self, prop: Prop) -> Stand | None:
        """None for a plain object, the start or a goal that has nothing under it."""
        area, ground = prop.area, self.ground
        y, storey = _elevation(prop), prop.thing.layer.storey
        if storey is not None and prop.form not in RAMPS and prop.role != "ladder":
            return Stand(storey if y is None else y, storey)
        if y is None and prop.form is Form.BRIDGE:
            if banks := self._banks(area):
                y, is_level = min(banks), len(banks) == 2 and banks[0] == banks[1]
                return Stand(y, ground.z_of(0, y), doubt="" if is_level else _NO_BANKS)
        if y is None:
            y = self.shown_under(area, on_slabs=prop.form not in (*RAMPS, Form.LIFT))
            if y is not None and prop.role in ("", "start", "goal"):
                return self._on_ramps(area, y)
        if y is not None:
            return Stand(y, ground.z_of(0, y))
        if ground.is_painted and (foot := ground.foot_of_face(*middle_of(area))):
            return self._at_foot(prop, *foot)
        is_path = prop.thing.item is not None and prop.thing.item.is_drawn
        is_partly_over_ground = prop.role == "goal" and ground.tops_under(area)
        if prop.role in ("", "start", "goal") and not (is_path or is_partly_over_ground):
            return None
        y = ground.nearest(area)
        return Stand(y, ground.z_of(0, y), True, _OVER_HOLE if prop.role else "")

    def shown_under(self, area: Rectangle, *, on_slabs: bool = True) -> float | None:
        """The top under the middle of an area.

        A slab counts if all of the area is on it, and it is seen there: on a painted map that is
        over any lower ground, and otherwise only over a hole.
        """
        x, row = middle_of(area)
        top = self.ground.shown_at(x, row)
        if not on_slabs or (top is not None and not self.ground.is_painted):
            return top
        corners = area[:2], (area[0] + area[2], area[1] + area[3])
        tops = [
            slab.top
            for slab in self._slabs.get(_block(x, row), ())
            if holds(slab.area, x, row) and all(holds(slab.area, *at, 0.25) for at in corners)
        ]
        return max(tops if top is None else [top, *tops], default=None)

    def tops_beside(self, footprint: Rectangle, side: str, y: float) -> list[float]:
        """The tops along one side of a footprint, or those of bridges up to `REACH` above `y`."""
        tops = []
        for x, z in beside(footprint, side):
            rows = (z - y - up for up in range(-_BLOCK, REACH + 1, _BLOCK))
            near = (slab for row in (z, *rows) for slab in self._slabs.get(_block(x, row), ()))
            found = [s.top for s in near if holds(s.area, x, z - self.ground.z_of(0, s.top))]
            if (top := self.ground.top_at(x, z)) is not None:
                found.append(top)
            tops += [max(found)] if found else []
        return tops

    def _on_ramps(self, area: Rectangle, y: float) -> Stand:
        x, row = middle_of(area)
        z = self.ground.z_of(row, y)
        steps = self._ramps.get(_block(x, z), ())
        tops = (
            s.top_at(x, z) for s in steps if s.x0 <= x < s.x1 and s.z0 <= z < s.z1 and s.y0 <= y
        )
        return Stand(max(y, max(tops, default=y)), self.ground.z_of(0, y))

    def _at_foot(self, prop: Prop, y: float, z: float) -> Stand:
        """Stairs and ladders are cut to fit later. Collision tiles stay inside their cliff."""
        if prop.form in RAMPS or prop.role == "ladder" or not prop.thing.item:
            return Stand(y, y)
        _, row, _, depth = prop.area
        return Stand(y, z - row + max(1 - depth, 0) / 2, doubt=_ON_FACE)

    def _banks(self, area: Rectangle) -> list[float]:
        """The ground at a bridge's ends, where it is higher than that under its middle."""
        below = self.ground.shown_at(*middle_of(area))
        spans = []
        for axis, length in (("x", area[2]), ("z", area[3])):
            ends = (self._bank(area, sign + axis) for sign in "+-")
            banks = [end for end in ends if end is not None and (below is None or end > below)]
            spans.append((len(banks), length, banks))
        return max(spans)[2]

    def _bank(self, area: Rectangle, side: str) -> float | None:
        """The highest top at one end. A bridge may overlap its bank, or stop just short of it."""
        points = (at for distance in (-0.25, 0.25, 0.75) for at in beside(area, side, distance))
        tops = (self.ground.shown_at(*at) for at in points)
        return max((top for top in tops if top is not None), default=None)

    def _blocks(self, area: Rectangle) -> Iterator[tuple[int, int]]:
        left, top = _block(*area[:2])
        right, bottom = _block(area[0] + area[2], area[1] + area[3])
        self.ground.lookups.spend(100 * (right - left + 1) * (bottom - top + 1))
        return ((x, row) for x in range(left, right + 1) for row in range(top, bottom + 1))


def _block(x: float, row: float) -> tuple[int, int]:
    return math.floor(x / _BLOCK), math.floor(row / _BLOCK)


def _elevation(prop: Prop) -> float | None:
    """Its own, or else that of its layer of objects."""
    own = length_in(prop.thing.label, "elevation")
    if own is None and prop.thing.item:
        return length_in(prop.thing.layer.label, "elevation")
    return own
