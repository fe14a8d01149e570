"""The search's surfaces and patches as a report gives them: in tiles."""

from surefoot._search.surfaces.patch import Patch, point
from surefoot._search.surfaces.surface import Surface
from surefoot._world.units import to_tiles
from surefoot.check._report import Area, Vector


def areas_of(surfaces: list[Surface]) -> tuple[Area, ...]:
    return tuple(sorted(_area(patch) for surface in surfaces for patch in surface.patches))


def middle_of(surface: Surface) -> Vector:
    bounds = surface.bounds
    centre = point((bounds.x0 + bounds.x1) // 2, bounds.y0, (bounds.z0 + bounds.z1) // 2)
    return position_on(surface, centre)


def position_on(surface: Surface, near: Patch) -> Vector:
    """Where its author put it, or else its nearest point to `near`."""
    return surface.anchor or position_of(_point_nearest(surface.patch_nearest(near), near))


def position_of(at: Patch) -> Vector:
    return _area(at)[:3]


def _point_nearest(patch: Patch, other: Patch) -> Patch:
    """The point of `patch` that is nearest to `other`."""
    return point(
        max(patch.x0, min(other.x0, patch.x1)),
        max(patch.y0, min(other.y0, patch.y1)),
        max(patch.z0, min(other.z0, patch.z1)),
    )


def _area(patch: Patch) -> Area:
    bounds = patch.x0, patch.y0, patch.z0, patch.x1, patch.y1, patch.z1
    x0, y0, z0, x1, y1, z1 = map(to_tiles, bounds)
    return x0, y0, z0, x1, y1, z1
