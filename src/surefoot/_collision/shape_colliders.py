# compiled by mypyc
"""Cut shapes into colliders."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from surefoot._collision.collider import LEVEL_EDGE, Collider
from surefoot._collision.tile_colliders import cut_box
from surefoot._world import tiles
from surefoot._world.outlines import Bounds, stair_steps
from surefoot._world.shapes import Box, Polygon, Polyline, Ramp, Shape
from surefoot._world.tiles import ONE_WAY, SOLID, TRIGGER, ZONE
from surefoot._world.units import FAR, UNIT, X, Z, bounds_in_units, to_units

_DIRECTIONS: Final = {"+x": X, "-x": -X, "+z": Z, "-z": -Z}


def level_edges(size: tuple[int, int], has_depth: bool) -> list[Collider]:
    """The walls at a level's sides: west, east, and on a height map north and south."""
    walls = [(-FAR, -FAR, -FAR, 0, FAR, FAR), (size[0] * UNIT, -FAR, -FAR, FAR, FAR, FAR)]
    if has_depth:
        walls += [(-FAR, -FAR, -FAR, FAR, FAR, 0), (-FAR, -FAR, size[1] * UNIT, FAR, FAR, FAR)]
    return [Collider(SOLID, LEVEL_EDGE, *bounds) for bounds in walls]


def cut_shape(shape: Shape, owner: int, has_depth: bool, tick_rate: int) -> list[Collider]:
    role = tiles.BITS.get(shape.role, ZONE)
    bounds = _in_world(bounds_in_units(shape.bounds), has_depth)
    if isinstance(shape, (Polygon, Polyline)):
        colliders = list(_cut_outline(shape, role, owner, bounds))
    elif isinstance(shape, Ramp) and shape.steps:
        steps = [_in_world(step, has_depth) for step in stair_steps(shape)]
        colliders = [part for step in steps for part in _cut_box(role, owner, step)]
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
        collider.auto_jump = shape.auto_jump
    return colliders


def sensor_around(shape: Shape, owner: int, has_depth: bool) -> Collider:
    """The sensor for a shape's rules. A solid's is a little larger, so that contact overlaps it."""
    x0, y0, z0, x1, y1, z1 = _in_world(bounds_in_units(shape.bounds), has_depth)
    rim = 1 if shape.role in ("solid", "one_way", "bumper") else 0
    top = y1 + (1 if shape.role == "ladder" else rim)  # A ladder's top can be stood on.
    sensor = Collider(TRIGGER, owner, x0 - rim, y0 - rim, z0 - rim, x1 + rim, top, z1 + rim)
    sensor.name = shape.name
    return sensor


def _in_world(bounds: Bounds, has_depth: bool) -> Bounds:
    x0, y0, z0, x1, y1, z1 = bounds
    return (x0, y0, z0, x1, y1, z1) if has_depth else (x0, y0, -FAR, x1, y1, FAR)


def _cut_box(role: int, owner: int, bounds: Bounds) -> list[Collider]:
    return cut_box(Collider(role, owner, *bounds), True)


def _cut_outline(
    shape: Polygon | Polyline, role: int, owner: int, bounds: Bounds
) -> Iterator[Collider]:
    """Edges alone stop a cast, so a concave polygon needs no cutting into convex ones."""
    # Python's own ints, as the products below do not fit 64 bits.
    corners: list[tuple[int, int]] = [(int(to_units(x)), int(to_units(y))) for x, y in shape.points]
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
