# compiled by mypyc
"""An upright box among the colliders, and how far it can go along an axis."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.broadphase import NOWHERE, Candidates
from surefoot._collision.collider import Collider
from surefoot._collision.level_state import LevelState
from surefoot._world.tiles import HAZARD
from surefoot._world.units import FAR, X, Z

if TYPE_CHECKING:
    from mypy_extensions import i64

# Which one-way platforms a box passes down through.
PASS_NONE: Final = 0
PASS_SINKING: Final = 1  # Those that could come back under it: sloped, or on their way down.
PASS_ALL: Final = 2


class CollisionBox:
    """`x`, `y` and `z` are the centre of its base.

    The casts move nothing: they give the free distance, and leave what ended it in `contact`.
    They ignore a collider that the box already overlaps, so that it can always get out.
    """

    # Without slots, a body of this many fields is a third slower uncompiled.
    __slots__ = (
        "candidates", "contact", "fitted_half", "fitted_height", "half", "has_depth", "height",
        "ignored", "level_state", "max_gradient", "passing", "step_height", "x", "y", "z",
    )  # fmt: skip

    def __init__(self, level_state: LevelState) -> None:
        self.level_state = level_state
        self.candidates = NOWHERE
        self.contact: Collider | None = None
        self.ignored: Collider | None = None
        self.has_depth = level_state.has_depth
        self.x: i64 = 0
        self.y: i64 = 0
        self.z: i64 = 0
        self.half: i64 = 1
        self.height: i64 = 1
        # After growing where there was no room: the size that last fitted here. Otherwise 0.
        self.fitted_half: i64 = 0
        self.fitted_height: i64 = 0
        self.step_height: i64 = 0
        self.max_gradient = 0.0
        self.passing: i64 = PASS_NONE

    def cover(self, x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64) -> Candidates:
        """The colliders that may meet a box. The last answer nearly always serves again."""
        v0, v1 = (z0, z1) if self.has_depth else (y0, y1)
        candidates = self.candidates
        if x0 < candidates.x0 or x1 > candidates.x1 or v0 < candidates.v0 or v1 > candidates.v1:
            candidates = self.candidates = self.level_state.candidates_in(x0, y0, z0, x1, y1, z1)
        elif candidates.has_movers:
            candidates.seek(self.level_state.tick)
        return candidates

    def surroundings(self, margin: i64) -> Candidates:
        x, y, z, reach = self.x, self.y, self.z, self.half + margin
        top = y + self.height + margin
        return self.cover(x - reach, y - margin, z - reach, x + reach, top, z + reach)

    def shift(self, direction: i64, distance: i64) -> None:
        if direction == X:
            self.x += distance
        elif direction == -X:
            self.x -= distance
        elif direction == Z:
            self.z += distance
        else:
            self.z -= distance

    def cast_sideways(self, direction: i64, distance: i64) -> i64:
        """How far it can go horizontally. Of several contacts, the highest is kept."""
        x, feet, z, half = self.x, self.y, self.z, self.half
        head = feet + self.height
        x0, x1, z0, z1 = x - half, x + half, z - half, z + half
        if direction == X:
            x1 += distance
        elif direction == -X:
            x0 -= distance
        elif direction == Z:
            z1 += distance
        else:
            z0 -= distance
        contact: Collider | None = None
        for collider in self.cover(x0, feet, z0, x1, head, z1).solids:
            if feet >= collider.y1 or head <= collider.y0 or x1 <= collider.x0 or x0 >= collider.x1:
                continue
            if z1 <= collider.z0 or z0 >= collider.z1 or collider is self.ignored:
                continue
            gap = self._gap_to(collider, direction)
            if gap < 0 or gap > distance:
                continue
            if gap < distance or (
                contact is not None and self._is_higher(collider, contact, direction, gap)
            ):
                distance, contact = gap, collider
        self.contact = contact
        return distance

    def cast_down(self, distance: i64) -> i64:
        """How far it can fall. A floor at exactly `distance` is a contact."""
        x, feet, z, half = self.x, self.y, self.z, self.half
        x0, x1, z0, z1 = x - half, x + half, z - half, z + half
        floor = feet - distance
        contact: Collider | None = None
        for collider in self.cover(x0, floor, z0, x1, feet + self.height, z1).solids:
            if collider.y1 < floor or x1 <= collider.x0 or x0 >= collider.x1:
                continue
            if z1 <= collider.z0 or z0 >= collider.z1:
                continue
            top = collider.top_under(x, z, half) if collider.rises else collider.y1
            if top > feet or top < floor or (self.passing and self._passes(collider)):
                continue
            if contact is None or top > floor or self._is_better_floor(collider, contact):
                floor, contact = top, collider
        self.contact = contact
        return feet - floor

    def cast_up(self, distance: i64) -> i64:
        """How far it can rise."""
        x, z, half = self.x, self.z, self.half
        x0, x1, z0, z1 = x - half, x + half, z - half, z + half
        head = self.y + self.height
        ceiling = head + distance
        contact: Collider | None = None
        for collider in self.cover(x0, self.y, z0, x1, ceiling, z1).solids:
            if (
                collider.y1 < head
                or collider.y0 > ceiling
                or x1 <= collider.x0
                or x0 >= collider.x1
            ):
                continue
            if (
                z1 <= collider.z0
                or z0 >= collider.z1
                or collider.one_way
                or collider is self.ignored
            ):
                continue
            bottom = collider.bottom_over(x, z, half)
            if bottom < head or bottom > ceiling:
                continue
            if bottom < ceiling or (contact is not None and self._is_nearer(collider, contact)):
                ceiling, contact = bottom, collider
        self.contact = contact
        return ceiling - head

    def meets_zone(self, roles: i64, dx: i64, dy: i64, dz: i64) -> bool:
        """Whether it would touch a zone of one of these roles, on a move along one axis."""
        x0, x1 = self.x - self.half + min(dx, 0), self.x + self.half + max(dx, 0)
        y0, y1 = self.y + min(dy, 0), self.y + self.height + max(dy, 0)
        z0, z1 = self.z - self.half + min(dz, 0), self.z + self.half + max(dz, 0)
        for zone in self.cover(x0, y0, z0, x1, y1, z1).zones:
            if zone.role & roles and zone.overlaps(x0, y0, z0, x1, y1, z1):
                return True
        return False

    def enters_hazard(self, dx: i64, dy: i64, dz: i64) -> bool:
        """Whether a move would take it from safety into a hazard. No assist makes such a move."""
        return self.meets_zone(HAZARD, dx, dy, dz) and not self.meets_zone(HAZARD, 0, 0, 0)

    def enters_hazard_sideways(self, direction: i64, distance: i64) -> bool:
        signed = distance if direction > 0 else -distance
        is_along_x = direction == X or direction == -X
        return self.enters_hazard(signed if is_along_x else 0, 0, 0 if is_along_x else signed)

    def is_on_steep_face(self, floor: Collider) -> bool:
        """Whether it rests on a slope that is too steep. The crest of any slope is level."""
        return (
            floor.gradient > self.max_gradient
            and floor.uphill(self.x, self.z) + self.half <= floor.run
        )

    def top_ahead(self, collider: Collider, direction: i64, distance: i64) -> i64:
        """The top of `collider` under the box, were it `distance` further on."""
        self.shift(direction, distance)
        top = collider.top_under(self.x, self.z, self.half)
        self.shift(-direction, distance)
        return top

    def _gap_to(self, collider: Collider, direction: i64) -> i64:
        """The distance to a collider whose bounds lie in its way. Negative: it never meets it."""
        if direction == X:
            gap = collider.x0 - self.x
        elif direction == -X:
            gap = self.x - collider.x1
        else:
            gap = collider.z0 - self.z if direction == Z else self.z - collider.z1
        gap -= self.half
        if not collider.rises:
            return -FAR if collider.one_way else gap

        rise = collider.y1 - collider.y0
        head = self.y + self.height
        if collider.rises == direction and self.y >= collider.y0:  # The feet meet the face.
            if self.passing and self._passes(collider):
                return -FAR
            return gap + (self.y - collider.y0) * collider.run // rise
        if collider.one_way:
            return -FAR
        if (
            collider.rises == -direction and collider.thin and head < collider.y1
        ):  # The head meets its back.
            return gap + (collider.y1 - head) * collider.run // rise
        if collider.rises == direction or collider.rises == -direction:
            return gap
        x, z, half = self.x, self.z, self.half  # It meets the slope's side, or passes over it.
        return gap if self.y < collider.top_under(x, z, half) else -FAR

    def _passes(self, collider: Collider) -> bool:
        return collider.one_way and (
            self.passing == PASS_ALL or collider.rises != 0 or collider.dy < 0
        )

    # Ties are broken by what a mirror leaves the same, never by left and right.

    def _is_higher(self, collider: Collider, other: Collider, direction: i64, gap: i64) -> bool:
        top = self.top_ahead(collider, direction, gap + 1)
        other_top = self.top_ahead(other, direction, gap + 1)
        return top > other_top if top != other_top else self._is_nearer(collider, other)

    def _is_better_floor(self, collider: Collider, other: Collider) -> bool:
        steep, other_steep = self.is_on_steep_face(collider), self.is_on_steep_face(other)
        return other_steep if steep != other_steep else self._is_nearer(collider, other)

    def _is_nearer(self, collider: Collider, other: Collider) -> bool:
        distance = collider.distance_from(self.x, self.z)
        other_distance = other.distance_from(self.x, self.z)
        if distance != other_distance:
            return distance < other_distance
        if collider.gradient != other.gradient:
            return collider.gradient > other.gradient
        return collider.role < other.role  # Solid, then one-way, then a ladder's or a bumper's top.
