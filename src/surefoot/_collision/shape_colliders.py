"""Cut shapes into colliders."""

from collections.abc import Iterator
from itertools import pairwise

from surefoot._collision.collider import LEVEL_EDGE, Collider
from surefoot._collision.tile_colliders import cut_box
from surefoot._world import tiles
from surefoot._world.shapes import Box, Polygon, Polyline, Ramp, Shape
from surefoot._world.tiles import ONE_WAY, SOLID, ZONE
from surefoot._world.units import FAR, UNIT, X, Z, to_units

Bounds = tuple[int, int, int, int, int, int]

_DIRECTIONS = {"+x": X, "-x": -X, "+z": Z, "-z": -Z}


def level_edges(size: tuple[int, int], has_depth: bool) -> list[Collider]:
    """The walls at a level's sides: west, east, and on a height map north and south."""
    walls = [(-FAR, -FAR, -FAR, 0, FAR, FAR), (size[0] * UNIT, -FAR, -FAR, FAR, FAR, FAR)]
    if has_depth:
        walls += [(-FAR, -FAR, -FAR, FAR, FAR, 0), (-FAR, -FAR, size[1] * UNIT, FAR, FAR, FAR)]
    return [Collider(SOLID, LEVEL_EDGE, *bounds) for bounds in walls]


def cut_shape(shape: Shape, owner: int, has_depth: bool, tick_rate: int) -> list[Collider]:
    role = tiles.BITS.get(shape.role, ZONE)
    x0, y0, z0, x1, y1, z1 = map(to_units, shape.bounds)
    bounds = (x0, y0, z0, x1, y1, z1) if has_depth else (x0, y0, -FAR, x1, y1, FAR)
    if isinstance(shape, Polygon | Polyline):
        colliders = list(_cut_outline(shape, role, owner, bounds))
    elif isinstance(shape, Ramp) and shape.steps:
        colliders = [
            part for step in _stairs(shape, bounds) for part in _cut_box(role, owner, step)
        ]
    elif isinstance(shape, Ramp):
        colliders = [Collider(role, owner, *bounds).sloped(_DIRECTIONS[shape.rises], False)]
    else:
        assert isinstance(shape, Box)
        colliders = _cut_box(role, owner, bounds)

    assert isinstance(shape.conveyor, tuple)
    for collider in colliders:
        collider.name = shape.name
        collider.grip = shape.grip
        collider.belt_x = to_units(shape.conveyor[0] / tick_rate)
        collider.belt_z = to_units(shape.conveyor[1] / tick_rate) if has_depth else 0
        collider.throw_height = shape.throw_height
    return colliders


def _cut_box(role: int, owner: int, bounds: Bounds) -> list[Collider]:
    return cut_box(Collider(role, owner, *bounds), True)


def _stairs(ramp: Ramp, bounds: Bounds) -> Iterator[Bounds]:
    axis = 0 if ramp.rises.endswith("x") else 2
    low, high = bounds[axis], bounds[axis + 3]
    for step in range(ramp.steps):
        near, far = ((high - low) * index // ramp.steps for index in (step, step + 1))
        span = (low + near, low + far) if ramp.rises[0] == "+" else (high - far, high - near)
        cut = list(bounds)
        cut[axis], cut[axis + 3] = span
        cut[4] = bounds[1] + (bounds[4] - bounds[1]) * (step + 1) // ramp.steps
        yield cut[0], cut[1], cut[2], cut[3], cut[4], cut[5]


def _cut_outline(
    shape: Polygon | Polyline, role: int, owner: int, bounds: Bounds
) -> Iterator[Collider]:
    """Edges alone stop a sweep, so a concave polygon needs no cutting into convex ones."""
    corners = [(to_units(x), to_units(y)) for x, y in shape.points]
    closed = isinstance(shape, Polygon)
    edges = list(pairwise(corners + corners[:1] if closed else corners))
    winding = sum(ax * by - bx * ay for (ax, ay), (bx, by) in edges) if closed else 0
    for (ax, ay), (bx, by) in edges:
        faces_up = ax != bx and (bx - ax) * winding <= 0
        if (ax, ay) == (bx, by) or (role == ONE_WAY and not faces_up):
            continue
        edge = Collider(role, owner, min(ax, bx), min(ay, by), -FAR, max(ax, bx), max(ay, by), FAR)
        yield edge.sloped(X if (bx > ax) == (by > ay) else -X, True)
    if closed and role != ONE_WAY:
        inside = Collider(role, owner, *bounds)
        inside.corners = corners
        yield inside
