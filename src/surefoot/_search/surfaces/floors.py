# compiled by mypyc
"""Find a level's floors, by walking the character's own box between the points of a lattice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.surfaces.borders import Borders
from surefoot._search.surfaces.patch import Patch
from surefoot._search.surfaces.surface import Surface, SurfaceKind, new_surface
from surefoot._simulation.probe import FloorProbe, Tuning
from surefoot._world.units import UNIT, X, Z, magnitude

if TYPE_CHECKING:
    from mypy_extensions import i64

SPACING: Final = UNIT // 2
# A floor is cut into patches this long, so that a distance to a bent or sloped one is near true.
_PATCH_LENGTH: Final = 4 * UNIT
_UNKNOWN: Final = -1
# A conveyor at this share of the run speed, or more, cannot be walked against.
_SWIFT: Final = 0.9


def lattice_index(position: i64) -> i64:
    return (position + SPACING // 2) // SPACING


class Floors:
    """The floors that do not move. Each that is found is added to `surfaces`."""

    def __init__(
        self,
        probe: FloorProbe,
        tuning: Tuning,
        surfaces: list[Surface],
        has_depth: bool,
        has_conveyors: bool,
        borders: Borders,
    ) -> None:
        self._probe = probe
        self._surfaces = surfaces
        self._has_depth = has_depth
        self._has_conveyors = has_conveyors
        self._borders = borders
        self._is_all_alike = borders.is_empty and not has_conveyors
        self._directions: list[int] = [X, -X, Z, -Z] if has_depth else [X, -X]
        self._swift: i64 = max(1, round(_SWIFT * tuning.run_speed * tuning.dt * UNIT))
        self._by_point: dict[tuple[i64, i64, i64], int] = {}
        self._slots: dict[tuple[i64, i64, i64, tuple[int, ...]], int] = {}
        # The last point looked up, and its floor. A runner stays by one point for several ticks.
        self._last: tuple[i64, i64, i64, i64] = (0, 0, 0, _UNKNOWN)

    def find_all(self) -> None:
        for points in self._probe.points_on_tops(SPACING):
            for x, y, z in points:
                if (x, y, z) not in self._by_point:
                    self._probe.place(x, y, z)
                    if self._probe.can_stand():
                        self._fill_from(x, y, z)

    def floor_under(self, x: i64, y: i64, z: i64) -> i64:
        """The id of the floor that a character at this position stands on."""
        near_x, near_z = lattice_index(x) * SPACING, lattice_index(z) * SPACING
        last_x, last_y, last_z, floor = self._last
        if floor == _UNKNOWN or near_x != last_x or y != last_y or near_z != last_z:
            floor = self._by_point.get((near_x, y, near_z), _UNKNOWN)
            self._last = near_x, y, near_z, floor
        if floor != _UNKNOWN and self._is_all_alike:
            return floor
        kind = self._kind_at(x, y, z)
        if floor != _UNKNOWN and self._kind_at(near_x, y, near_z) == kind:
            return floor
        # On a slope, or by an edge: walk to each of the points around, until one can be reached.
        far_x = near_x + (SPACING if x > near_x else -SPACING)
        far_z = near_z + (SPACING if z > near_z else -SPACING)
        probe = self._probe
        for corner in range(4 if self._has_depth else 2):
            to_x, to_z = far_x if corner & 1 else near_x, far_z if corner & 2 else near_z
            probe.place(x, y, z)
            if probe.walk(X, to_x - x) and probe.walk(Z, to_z - z):
                to_y = probe.position[1]
                if self._kind_at(to_x, to_y, to_z) == kind:
                    floor = self._by_point.get((to_x, to_y, to_z), _UNKNOWN)
                    return floor if floor != _UNKNOWN else self._fill_from(to_x, to_y, to_z)
        return self._slot(x, y, z)

    def is_flat(self, area: Patch) -> bool:
        """Whether there is floor at one height on all of an area with lattice points as corners."""
        for row in range(area.z0 // SPACING, area.z1 // SPACING + 1):
            for column in range(area.x0 // SPACING, area.x1 // SPACING + 1):
                if (column * SPACING, area.y0, row * SPACING) not in self._by_point:
                    return False
        return True

    def _slot(self, x: i64, y: i64, z: i64) -> i64:
        """A floor too narrow to hold a point of the lattice."""
        borders = self._kind_at(x, y, z)[2]
        key = x // SPACING, y // SPACING, z // SPACING, borders
        if key not in self._slots:
            floor = new_surface(self._surfaces, SurfaceKind.FLOOR, "")
            floor.add(Patch(floor.id, x, y, z, x, y, z))
            floor.borders = borders
            self._slots[key] = floor.id
        return self._slots[key]

    def _fill_from(self, x: i64, y: i64, z: i64) -> i64:
        """Make a floor of all the points that can be walked to from this one, and back."""
        floor, probe = new_surface(self._surfaces, SurfaceKind.FLOOR, ""), self._probe
        patches: dict[tuple[i64, i64, i64], Patch] = {}
        floor.borders = self._kind_at(x, y, z)[2]
        self._by_point[x, y, z] = floor.id
        waiting = [(x, y, z)]
        while waiting:
            x, y, z = waiting.pop()
            patch = Patch(floor.id, x, y, z, x, y, z)
            for direction in self._directions:
                probe.place(x, y, z)
                if self._walk_to_neighbour(direction, patch):
                    neighbour = probe.position
                    if neighbour not in self._by_point:
                        self._by_point[neighbour] = floor.id
                        waiting.append(neighbour)
            patches.setdefault((x // _PATCH_LENGTH, y, z // UNIT), patch).grow_to_hold(patch)
        for patch in patches.values():
            floor.add(patch)
        return floor.id

    def _walk_to_neighbour(self, direction: i64, patch: Patch) -> bool:
        """True if the next point is on the same floor. `patch` grows to hold the ground walked."""
        probe, axis = self._probe, magnitude(direction)
        x, y, z = probe.position
        distance = SPACING if direction > 0 else -SPACING
        has_arrived = probe.walk(axis, distance)
        to_x, to_y, to_z = probe.position
        if not has_arrived:
            _extend(patch, direction, to_x if axis == X else to_z)
            return False
        # The other half of the way belongs to the neighbour's patch.
        _extend(patch, direction, (x + to_x) // 2 if axis == X else (z + to_z) // 2)
        if to_y != y and not (probe.walk(axis, -distance) and probe.position[1] == y):
            return False
        is_same = self._is_all_alike or self._kind_at(x, y, z) == self._kind_at(to_x, to_y, to_z)
        probe.place(to_x, to_y, to_z)
        return is_same

    def _kind_at(self, x: i64, y: i64, z: i64) -> tuple[i64, i64, tuple[int, ...]]:
        """A floor ends at a border. So does a conveyor that outruns a runner: it is one-way."""
        borders = () if self._borders.is_empty else self._borders.at(x, y, z, self._probe)
        if self._has_conveyors:
            self._probe.place(x, y, z)
            along_x, along_z = self._probe.belt()
            if magnitude(along_x) + magnitude(along_z) >= self._swift:
                return along_x, along_z, borders
        return 0, 0, borders


def _extend(patch: Patch, direction: i64, to: i64) -> None:
    if direction == X:
        patch.x1 = max(patch.x1, to)
    elif direction == -X:
        patch.x0 = min(patch.x0, to)
    elif direction == Z:
        patch.z1 = max(patch.z1, to)
    else:
        patch.z0 = min(patch.z0, to)
