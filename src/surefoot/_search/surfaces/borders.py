# compiled by mypyc
"""Where a floor is cut in two, because what lies there depends on the state of the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.spatial_hash import Rect, SpatialHash
from surefoot._search.surfaces.patch import Patch
from surefoot._simulation.probe import FloorProbe

if TYPE_CHECKING:
    from mypy_extensions import i64

_NONE: Final[tuple[int, ...]] = ()


class Borders:
    """`areas` are places for the feet, such as a doorway. `sizes` are the bodies that may not fit.

    A size is half a width, and a height.
    """

    def __init__(self, areas: list[Patch], sizes: list[tuple[int, int]], spacing: i64) -> None:
        self.is_empty = not (areas or sizes)
        self._areas = areas
        self._sizes = sizes
        self._spacing = spacing
        self._index: SpatialHash[int] = SpatialHash()
        self._near: dict[tuple[i64, i64], list[int]] = {}
        for number, area in enumerate(areas):
            self._index.add(number, number, Rect(area.x0, area.z0, area.x1, area.z1))

    def at(self, x: i64, y: i64, z: i64, probe: FloorProbe) -> tuple[int, ...]:
        """The indexes of the areas that hold a place, and a negative number for each misfit."""
        found = _NONE
        for number in self._areas_near(x // self._spacing, z // self._spacing):
            area = self._areas[number]
            if area.x0 <= x <= area.x1 and area.y0 <= y <= area.y1 and area.z0 <= z <= area.z1:
                found += (number,)
        for number, (half, height) in enumerate(self._sizes):
            if not probe.fits(x, y, z, half, height):
                found += (-1 - number,)
        return found

    def _areas_near(self, column: i64, row: i64) -> list[int]:
        near = self._near.get((column, row))
        if near is None:
            x, z, side = column * self._spacing, row * self._spacing, self._spacing
            near = self._near[column, row] = self._index.find(Rect(x, z, x + side, z + side))
        return near
