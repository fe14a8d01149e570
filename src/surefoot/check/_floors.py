# compiled by mypyc
"""Find a level's floors, by walking the body's own box between the points of a lattice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import Collider
from surefoot._collision.depenetration import overlapping
from surefoot._collision.level_state import LevelState
from surefoot._collision.move_and_slide import can_stand_on, follow_ground, walk
from surefoot._motion.feel_per_tick import Tuning
from surefoot._world.tiles import BUMPER, HAZARD
from surefoot._world.units import UNIT, X, Z, magnitude
from surefoot.check._places import FLOOR, Patch, Place, new_place

if TYPE_CHECKING:
    from mypy_extensions import i64

SPACING: Final = UNIT // 2
_STRIDE: Final = UNIT // 8  # Short enough to fall into the holes that a runner falls into.
_PATCH_LENGTH: Final = 4 * UNIT
_UNKNOWN: Final = -1
_SWIFT: Final = 0.9  # The share of the run speed from which a conveyor is not walked against.


def lattice_index(position: i64) -> i64:
    return (position + SPACING // 2) // SPACING


class Floors:
    """`level_state` must hold nothing that moves. New floors are added to `places`."""

    def __init__(self, level_state: LevelState, tuning: Tuning, places: list[Place]) -> None:
        self._places = places
        self._directions: list[int] = [X, -X, Z, -Z] if level_state.has_depth else [X, -X]
        self._labels: dict[tuple[i64, i64, i64], int] = {}
        self._slots: dict[tuple[i64, i64, i64], int] = {}
        self._last_floor: Collider | None = None
        self._probe = probe = CollisionBox(level_state)
        probe.half = tuning.half_width
        probe.height = tuning.crouch_height if tuning.can_crouch else tuning.height
        probe.step_height, probe.max_gradient = tuning.step_height, tuning.max_gradient
        self._swift: i64 = max(1, round(_SWIFT * tuning.run_speed * tuning.dt * UNIT))
        self._has_currents = any(
            self._is_swift(collider)
            for colliders in level_state.colliders.values()
            for collider in colliders
        )

    def survey(self, collider: Collider, x0: i64, x1: i64) -> None:
        """Find the floors on top of `collider`, from `x0` to `x1`."""
        half = self._probe.half
        first_row: i64 = 0
        last_row: i64 = 0
        if self._probe.has_depth:
            first_row, last_row = (collider.z0 - half) // SPACING, (collider.z1 + half) // SPACING
        for row in range(first_row, last_row + 1):
            for column in range((x0 - half) // SPACING, (x1 + half) // SPACING + 1):
                x, z = column * SPACING, row * SPACING
                if collider.shares_footprint(x, z, half):
                    y = collider.top_under(x, z, half)
                    if (x, y, z) not in self._labels and self._stands_at(x, y, z):
                        self._flood(x, y, z)

    def floor_under(self, x: i64, y: i64, z: i64) -> i64:
        """The index of the floor that a body at this position stands on."""
        near_x, near_z = lattice_index(x) * SPACING, lattice_index(z) * SPACING
        label: i64 = self._labels.get((near_x, y, near_z), _UNKNOWN)
        if label != _UNKNOWN and not self._has_currents:
            return label
        current = self._current_at(x, y, z)
        if label != _UNKNOWN and self._current_at(near_x, y, near_z) == current:
            return label
        far_x = near_x + (SPACING if x > near_x else -SPACING)
        far_z = near_z + (SPACING if z > near_z else -SPACING)
        probe = self._probe
        for corner in range(4 if probe.has_depth else 2):
            to_x, to_z = far_x if corner & 1 else near_x, far_z if corner & 2 else near_z
            probe.x, probe.y, probe.z = x, y, z
            has_arrived = self._go(X, to_x - x) and self._go(Z, to_z - z)
            if has_arrived and self._current_at(to_x, probe.y, to_z) == current:
                label = self._labels.get((to_x, probe.y, to_z), _UNKNOWN)
                return label if label != _UNKNOWN else self._flood(to_x, probe.y, to_z)
        return self._slot(x, y, z)

    def is_level(self, area: Patch) -> bool:
        """Whether there is floor at one height on all of an area, whose corners are points."""
        for row in range(area.z0 // SPACING, area.z1 // SPACING + 1):
            for column in range(area.x0 // SPACING, area.x1 // SPACING + 1):
                if (column * SPACING, area.y0, row * SPACING) not in self._labels:
                    return False
        return True

    def _slot(self, x: i64, y: i64, z: i64) -> i64:
        """A floor too narrow to hold a point of the lattice."""
        key = x // SPACING, y // SPACING, z // SPACING
        if key not in self._slots:
            place = new_place(self._places, FLOOR, "")
            place.add(Patch(place.index, x, y, z, x, y, z))
            self._slots[key] = place.index
        return self._slots[key]

    def _flood(self, x: i64, y: i64, z: i64) -> i64:
        place, probe = new_place(self._places, FLOOR, ""), self._probe
        patches: dict[tuple[i64, i64, i64], Patch] = {}
        self._labels[x, y, z] = place.index
        waiting = [(x, y, z)]
        while waiting:
            x, y, z = waiting.pop()
            patch = Patch(place.index, x, y, z, x, y, z)
            for direction in self._directions:
                probe.x, probe.y, probe.z = x, y, z
                if self._reaches_neighbour(direction, patch):
                    neighbour = probe.x, probe.y, probe.z
                    if neighbour not in self._labels:
                        self._labels[neighbour] = place.index
                        waiting.append(neighbour)
            patches.setdefault((x // _PATCH_LENGTH, y, z // UNIT), patch).take_in(patch)
        for patch in patches.values():
            place.add(patch)
        return place.index

    def _reaches_neighbour(self, direction: i64, patch: Patch) -> bool:
        """Walk to the next point. `patch` is stretched as far that way as there is floor."""
        probe, axis = self._probe, magnitude(direction)
        x, y, z = probe.x, probe.y, probe.z
        distance = SPACING if direction > 0 else -SPACING
        if not self._go(axis, distance):
            self._stretch(patch, direction)
            return False
        there = probe.x, probe.y, probe.z
        patch.x1, patch.z1 = max(patch.x1, (x + probe.x) // 2), max(patch.z1, (z + probe.z) // 2)
        patch.x0, patch.z0 = min(patch.x0, (x + probe.x) // 2), min(patch.z0, (z + probe.z) // 2)
        if probe.y != y and not (self._go(axis, -distance) and probe.y == y):
            return False
        current = self._current_at(x, y, z)
        probe.x, probe.y, probe.z = there
        return self._current_at(probe.x, probe.y, probe.z) == current

    def _current_at(self, x: i64, y: i64, z: i64) -> tuple[i64, i64]:
        """A conveyor that outruns the body cannot be walked there and back: it is a floor apart."""
        if self._has_currents:
            probe = self._probe
            probe.x, probe.y, probe.z = x, y, z
            probe.cast_down(0)
            floor = probe.contact
            if floor is not None and self._is_swift(floor):
                return floor.belt_x, floor.belt_z
        return 0, 0

    def _is_swift(self, floor: Collider) -> bool:
        return magnitude(floor.belt_x) + magnitude(floor.belt_z) >= self._swift

    def _stretch(self, patch: Patch, direction: i64) -> None:
        probe, floor = self._probe, self._last_floor
        if floor is None:
            return
        if direction == X:
            patch.x1 = max(patch.x1, min(probe.x, floor.x1 + probe.half))
        elif direction == -X:
            patch.x0 = min(patch.x0, max(probe.x, floor.x0 - probe.half))
        elif direction == Z:
            patch.z1 = max(patch.z1, min(probe.z, floor.z1 + probe.half))
        else:
            patch.z0 = min(patch.z0, max(probe.z, floor.z0 - probe.half))

    def _go(self, axis: i64, distance: i64) -> bool:
        """Walk the probe along an axis. False: a wall, a drop or a hazard stopped it."""
        probe = self._probe
        direction = axis if distance > 0 else -axis
        left = magnitude(distance)
        probe.cast_down(0)
        while left:
            self._last_floor = probe.contact
            x, z, stride = probe.x, probe.z, min(left, _STRIDE)
            if walk(probe, direction, stride, True) is not None:
                return False
            if not follow_ground(probe, x, z, stride) or self._is_unsafe():
                return False
            left -= stride
        return True

    def _stands_at(self, x: i64, y: i64, z: i64) -> bool:
        probe = self._probe
        probe.x, probe.y, probe.z = x, y, z
        probe.cast_down(0)
        floor = probe.contact
        if floor is None or not can_stand_on(probe, floor):
            return False
        return not self._is_unsafe() and not overlapping(probe)

    def _is_unsafe(self) -> bool:
        """Whether a body cannot stay where the probe is."""
        probe = self._probe
        x, y, z, half = probe.x, probe.y, probe.z, probe.half
        x0, x1, z0, z1, top = x - half, x + half, z - half, z + half, y + probe.height
        candidates = probe.cover(x0, y, z0, x1, top, z1)
        if candidates.has_zones:
            for zone in candidates.zones:
                if zone.role & (HAZARD | BUMPER) and zone.overlaps(x0, y, z0, x1, top, z1):
                    return True
        return False
