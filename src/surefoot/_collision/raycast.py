# compiled by mypyc
"""Cast a ray or a box in any direction, for sensing. Movement never uses these casts.

The two are one algorithm: a box cast is a ray against colliders grown by the box's size.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._base import values
from surefoot._base.errors import InvalidValueError
from surefoot._collision.collider import LEVEL_EDGE, Collider
from surefoot._collision.hit import Hit
from surefoot._collision.level_state import LevelState
from surefoot._collision.slab_test import time_between
from surefoot._world.units import UNIT, UNITS_PER_TILE, to_tiles, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

Vector = tuple[float, float, float]

_STRIDE: Final = 4 * UNIT  # A long cast asks the broadphase for this much at a time.
_FURTHEST: Final = 8_000_000.0 * UNITS_PER_TILE  # Across the largest level that there can be.
_ROUNDING: Final = 1e-6  # In grid units: the most that floats lose on a slope.
_PARALLEL: Final = 1e-14
NO_SHAPE: Final = -3


def cast_ray(
    level_state: LevelState, origin: object, direction: object, max_distance: object
) -> Hit | None:
    """`World.raycast`, with its arguments as the user gave them."""
    start = values.point("origin", origin)
    x, y, z = values.in_space(start)
    ux, uy, uz = to_units(x), to_units(y), to_units(z)
    ray = Cast(ux, uy, uz, ux, uy, uz)
    has_direction = ray.aim(values.in_space(values.point("direction", direction, 1e100))) > 0.0
    reach = math.inf
    if not isinstance(max_distance, float) or max_distance != math.inf:
        reach = values.number("max_distance", max_distance, 0.0)
    contact = ray.first_contact(level_state, reach) if has_direction else None
    if contact is None:
        return None
    distance = contact.enters / UNITS_PER_TILE
    point = x + ray.dx * distance, y + ray.dy * distance, z + ray.dz * distance
    return contact.as_hit(point, len(start), level_state.has_depth)


def cast_box(
    level_state: LevelState,
    bounds: tuple[i64, i64, i64, i64, i64, i64],
    motion: object,
    itself: i64,
) -> Hit | None:
    """`World.cast_box`. `itself` is the id of a shape to pass through."""
    x0, y0, z0, x1, y1, z1 = bounds
    given = values.point("motion", motion)
    dx, dy, dz = values.in_space(given)
    if not level_state.has_depth:
        z0, z1, dz = 0, 0, 0.0
    elif len(given) != 3:
        raise InvalidValueError("on a height map motion needs three numbers: (x, y, z), y up")
    box = Cast(x0, y0, z0, x1, y1, z1)
    box.is_ray, box.itself = False, itself
    contact = box.first_contact(level_state, box.aim((dx, dy, dz)))
    if contact is None:
        return None
    return contact.as_hit(box.point_of(contact), len(given), level_state.has_depth)


class Contact:
    """The part of a cast that lies inside a collider, and the normal where it begins."""

    def __init__(self, collider: Collider) -> None:
        self.collider = collider
        self.enters = -math.inf
        self.leaves = math.inf
        self.normal: Vector = (0.0, 0.0, 0.0)
        self.is_on_corner = False

    def clip_to_slab(self, low: i64, high: i64, speed: float, normal: Vector) -> None:
        """`normal` is the positive one of the slab's axis."""
        enters, leaves = time_between(low, high, speed)
        self.leaves = min(self.leaves, leaves)
        if enters > self.enters:
            self.enters, self.is_on_corner = enters, False
            self.normal = _reversed(normal) if speed > 0.0 else normal
        elif enters == self.enters:
            self.is_on_corner = True

    def clip_to_plane(self, gap: float, closing: float, normal: Vector) -> None:
        """Keep what is behind a plane that is `gap` ahead of the start."""
        if closing < -_PARALLEL:
            self.leaves = min(self.leaves, gap / closing)
        elif closing <= _PARALLEL:
            self.leaves = self.leaves if gap < -_ROUNDING else -math.inf
        elif gap / closing >= self.enters - _ROUNDING:
            self.enters, self.normal, self.is_on_corner = gap / closing, normal, False

    def as_hit(self, point: Vector, dimensions: int, has_depth: bool) -> Hit:
        collider, normal = self.collider, self.normal
        x, y, z = point
        shape = int(collider.owner) if collider.owner >= 0 else None
        tile = collider.tile_nearest(to_units(x), to_units(y), to_units(z), has_depth)
        distance = self.enters / UNITS_PER_TILE
        if dimensions == 2:
            return Hit(distance, (x, y), (normal[0], normal[1]), shape, tile)
        return Hit(distance, point, normal, shape, tile)


class Cast:
    """A box, or for a ray a point, and the unit direction that it goes in."""

    def __init__(self, x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64) -> None:
        self.x0, self.y0, self.z0 = x0, y0, z0
        self.x1, self.y1, self.z1 = x1, y1, z1
        self.dx = self.dy = self.dz = 0.0
        self.is_ray = True
        self.itself: i64 = NO_SHAPE

    def aim(self, direction: Vector) -> float:
        """Returns the direction's length."""
        x, y, z = direction
        largest = max(abs(x), max(abs(y), abs(z)))
        if not largest:
            return 0.0
        x, y, z = x / largest, y / largest, z / largest  # So that no square overflows or vanishes.
        length = math.sqrt(x * x + y * y + z * z)
        self.dx, self.dy, self.dz = x / length, y / length, z / length
        return length * largest

    def first_contact(self, level_state: LevelState, reach: float) -> Contact | None:
        """Within `reach` tiles. One that starts inside a solid has its contact at 0."""
        limit = min(reach * UNITS_PER_TILE + _ROUNDING, _FURTHEST)
        near = 0.0
        while True:
            far = min(limit, self._end_of_stride(level_state, near))
            x0, x1 = _swept(self.x0, self.x1, self.dx, near, far)
            y0, y1 = _swept(self.y0, self.y1, self.dy, near, far)
            z0, z1 = _swept(self.z0, self.z1, self.dz, near, far)
            candidates = level_state.candidates_in(x0, y0, z0, x1, y1, z1)
            for polygon in candidates.interiors:
                if not near and self._starts_within(polygon):
                    return self._from_inside(Contact(polygon))
            first: Contact | None = None
            for solid in candidates.solids:
                if solid.x1 >= x0 and solid.x0 <= x1 and solid.y1 >= y0 and solid.y0 <= y1:
                    contact = self._contact_with(solid)
                    if contact is not None and contact.enters <= far:
                        if first is None or self._comes_before(contact, first):
                            first = contact
            if first is not None or far >= limit:
                return first
            near = far

    def point_of(self, contact: Contact) -> Vector:
        """Where the box touches: as near as can be to the middle of its side that does."""
        solid, gone = contact.collider, contact.enters
        nx, ny, nz = contact.normal
        return (
            _touching(self.x0, self.x1, self.dx * gone, nx, solid.x0, solid.x1),
            _touching(self.y0, self.y1, self.dy * gone, ny, solid.y0, solid.y1),
            _touching(self.z0, self.z1, self.dz * gone, nz, solid.z0, solid.z1),
        )

    def _end_of_stride(self, level_state: LevelState, near: float) -> float:
        size: tuple[int, int] = level_state.size
        across = _stride_along(self.x0, self.x1, self.dx, near, size[0] * UNIT)
        if level_state.has_depth:
            return min(across, _stride_along(self.z0, self.z1, self.dz, near, size[1] * UNIT))
        return min(across, _stride_along(self.y0, self.y1, self.dy, near, size[1] * UNIT))

    def _starts_within(self, polygon: Collider) -> bool:
        if not self.is_ray:
            return polygon.overlaps(self.x0, self.y0, self.z0, self.x1, self.y1, self.z1)
        # From a polygon's very edge, only a ray that points inwards is inside.
        x, y = self.x0 + round(4.0 * self.dx), self.y0 + round(4.0 * self.dy)
        is_inside = polygon.encloses(2 * self.x0 + 1, 2 * self.y0 + 1)
        return is_inside and polygon.encloses(2 * x + 1, 2 * y + 1)

    def _contact_with(self, solid: Collider) -> Contact | None:
        if solid.owner == self.itself or (self.is_ray and solid.owner == LEVEL_EDGE):
            return None
        contact = Contact(solid)
        # A point lies in a collider's lowest faces, and not in its highest. Up and down come first,
        # so that a cast exactly at a corner lands on it.
        y1 = max(self.y1, self.y0 + (not self.dy))
        x1 = max(self.x1, self.x0 + (not self.dx))
        z1 = max(self.z1, self.z0 + (not self.dz))
        contact.clip_to_slab(solid.y0 - y1, solid.y1 - self.y0, self.dy, (0.0, 1.0, 0.0))
        contact.clip_to_slab(solid.x0 - x1, solid.x1 - self.x0, self.dx, (1.0, 0.0, 0.0))
        contact.clip_to_slab(solid.z0 - z1, solid.z1 - self.z0, self.dz, (0.0, 0.0, 1.0))
        if solid.rises:
            self._clip_to_slope(contact, solid)
        if not self._is_stopped_by(contact):
            return None
        if contact.enters < -_ROUNDING:
            return None if solid.one_way else self._from_inside(contact)
        contact.enters = max(contact.enters, 0.0) + 0.0
        return None if solid.one_way and contact.normal[1] <= 0.0 else contact

    def _clip_to_slope(self, contact: Contact, slope: Collider) -> None:
        up = slope.top_normal()
        closing = -(up[0] * self.dx + up[1] * self.dy + up[2] * self.dz)
        one, other = slope.uphill(self.x0, self.z0), slope.uphill(self.x1, self.z1)
        # The uphill corner of the feet meets the face, and the downhill one of the head its back.
        above = float(self.y0 - slope.y0) - slope.gradient * float(max(one, other))
        contact.clip_to_plane(above * up[1], closing, up)
        if slope.thin:
            below = slope.gradient * float(min(one, other)) - float(self.y1 - slope.y0)
            contact.clip_to_plane(below * up[1], -closing, _reversed(up))

    def _is_stopped_by(self, contact: Contact) -> bool:
        """A box slides past what it only grazes. A ray does not, or it could slip through seams."""
        solid, depth = contact.collider, contact.leaves - contact.enters
        if self.x1 > self.x0 and self.y1 > self.y0:
            return depth > _ROUNDING and contact.leaves > _ROUNDING
        is_sheet = solid.thin or solid.y0 == solid.y1
        rests_on_sheet = is_sheet and self.dy < 0.0 and contact.leaves == 0.0
        return depth >= -_ROUNDING and (contact.leaves > 0.0 or rests_on_sheet)

    def _from_inside(self, contact: Contact) -> Contact:
        contact.enters, contact.normal = 0.0, _reversed((self.dx, self.dy, self.dz))
        return contact

    def _comes_before(self, contact: Contact, other: Contact) -> bool:
        """At a seam, a face is met before the next collider's corner. Then the nearer one is."""
        if contact.enters != other.enters:
            return contact.enters < other.enters
        if contact.is_on_corner != other.is_on_corner:
            return other.is_on_corner
        return self._off_centre(contact) < self._off_centre(other)

    def _off_centre(self, contact: Contact) -> float:
        x, y, z = self.point_of(contact)
        gone = contact.enters / UNITS_PER_TILE
        return (
            abs(to_tiles(self.x0 + self.x1) / 2.0 + self.dx * gone - x)
            + abs(to_tiles(self.y0 + self.y1) / 2.0 + self.dy * gone - y)
            + abs(to_tiles(self.z0 + self.z1) / 2.0 + self.dz * gone - z)
        )


def _reversed(vector: Vector) -> Vector:
    return 0.0 - vector[0], 0.0 - vector[1], 0.0 - vector[2]


def _swept(low: i64, high: i64, speed: float, near: float, far: float) -> tuple[i64, i64]:
    """All that a span covers from `near` to `far` along the cast, rounded outwards."""
    start: i64 = int(speed * near)
    end: i64 = int(speed * far)
    return low + min(start, end) - 1, high + max(start, end) + 1


def _stride_along(low: i64, high: i64, speed: float, near: float, side: i64) -> float:
    """Over the map a cast goes in short strides. Outside, it goes straight to the border."""
    if not speed:
        return math.inf
    # How far its front and its back are past the border by which it enters the map.
    front = (float(high) if speed > 0.0 else float(side - low)) + near * abs(speed)
    if front - float(high - low) > float(side + _STRIDE):
        return math.inf
    return near + max(float(max(_STRIDE, high - low)), -front) / abs(speed)


def _touching(low: i64, high: i64, gone: float, normal: float, start: i64, end: i64) -> float:
    """Where on one axis a box from `low` to `high` touches a collider, in tiles."""
    if normal:
        place = float(low if normal > 0.0 else high) + gone
    else:
        place = float(low + high) / 2.0 + gone
    return max(float(start), min(place, float(end))) / UNITS_PER_TILE
