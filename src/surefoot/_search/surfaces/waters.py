# compiled by mypyc
"""Find a level's bodies of water, by fitting the character's box at the points of a lattice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.surfaces.borders import Borders
from surefoot._search.surfaces.floors import SPACING
from surefoot._search.surfaces.patch import Patch
from surefoot._search.surfaces.surface import Surface, SurfaceKind, new_surface
from surefoot._simulation.probe import FloorProbe, Tuning
from surefoot._world.units import UNIT, magnitude

if TYPE_CHECKING:
    from mypy_extensions import i64

_PATCH_POINTS: Final = 8  # Along each side of a patch.
_POCKET: Final = 2 * UNIT
_STEPS: Final = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


class Waters:
    """A body of water is all that can be swum, there and back. Each is added to `surfaces`.

    So a wall parts two, as do a border and a current of `swift` grid units a tick or more.
    Points are counted in steps of the lattice.
    """

    def __init__(
        self,
        probe: FloorProbe,
        tuning: Tuning,
        surfaces: list[Surface],
        borders: Borders,
        swift: i64,
    ) -> None:
        self._probe = probe
        self._half: i64 = tuning.half_width
        self._height: i64 = tuning.crouch_height if tuning.can_crouch else tuning.height
        self._surfaces = surfaces
        self._borders = borders
        self._swift = swift
        self._kinds: dict[tuple[int, int, int], tuple[bool, tuple[int, ...]]] = {}
        self._by_point: dict[tuple[int, int, int], int] = {}
        self._pockets: dict[tuple[int, int, int, tuple[int, ...]], int] = {}

    def find_in(self, areas: list[Patch]) -> None:
        """`areas` are the places for the feet of a body that swims."""
        for area in areas:
            for row in range(-(-area.z0 // SPACING), area.z1 // SPACING + 1):
                for layer in range(area.y0 // SPACING, area.y1 // SPACING + 1):
                    for column in range(-(-area.x0 // SPACING), area.x1 // SPACING + 1):
                        x, y, z = column * SPACING, layer * SPACING, row * SPACING
                        if self._probe.fits(x, y, z, self._half, self._height):
                            self._kinds[column, layer, row] = self._kind_at(x, y, z)
        for point in self._kinds:
            if point not in self._by_point:
                self._fill_from(point)

    def water_at(self, x: i64, y: i64, z: i64) -> i64:
        """The id of the water that a character at this position swims in."""
        kind = self._kind_at(x, y, z)
        for corner in range(8):
            point = (
                int(x // SPACING + (corner & 1)),
                int(y // SPACING + (corner >> 1 & 1)),
                int(z // SPACING + (corner >> 2)),
            )
            if point in self._kinds and self._kinds[point] == kind:
                return self._by_point[point]
        # Too narrow to hold a point of the lattice.
        key = int(x // _POCKET), int(y // _POCKET), int(z // _POCKET), kind[1]
        if key not in self._pockets:
            pocket = self._new_water(kind[1])
            pocket.add(Patch(pocket.id, x, y, z, x, y, z))
            self._pockets[key] = pocket.id
        return self._pockets[key]

    def is_deep(self, x: i64, y: i64, z: i64) -> bool:
        """Whether a swimmer is too far down to leap out."""
        above = (y + self._height // 2) // SPACING + 1
        return (int(x // SPACING), int(above), int(z // SPACING)) in self._kinds

    def _fill_from(self, first: tuple[int, int, int]) -> None:
        kind = self._kinds[first]
        water = self._new_water(kind[1])
        patches: dict[tuple[int, int, int], Patch] = {}
        self._by_point[first] = water.id
        waiting = [first]
        while waiting:
            column, layer, row = waiting.pop()
            x, y, z = column * SPACING, layer * SPACING, row * SPACING
            patch = Patch(water.id, x - SPACING // 2, y, z, x + SPACING // 2, y + SPACING, z)
            key = column // _PATCH_POINTS, layer // _PATCH_POINTS, row // _PATCH_POINTS
            patches.setdefault(key, patch).grow_to_hold(patch)
            for dx, dy, dz in _STEPS:
                beside = column + dx, layer + dy, row + dz
                if beside in self._kinds and beside not in self._by_point:
                    if self._kinds[beside] == kind:
                        self._by_point[beside] = water.id
                        waiting.append(beside)
        for patch in patches.values():
            water.add(patch)

    def _new_water(self, borders: tuple[int, ...]) -> Surface:
        water = new_surface(self._surfaces, SurfaceKind.WATER, "water")
        water.borders = borders
        return water

    def _kind_at(self, x: i64, y: i64, z: i64) -> tuple[bool, tuple[int, ...]]:
        self._probe.place(x, y, z)
        along_x, along_y, along_z = self._probe.wind()
        is_swift = magnitude(along_x) + magnitude(along_y) + magnitude(along_z) >= self._swift
        return is_swift, () if self._borders.is_empty else self._borders.at(x, y, z, self._probe)
