# compiled by mypyc
"""Collect the zones along a body's path. The end of the tick acts on them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._collision.collider import Collider
from surefoot._collision.slab_test import segment_enters
from surefoot._motion.body import KinematicBody
from surefoot._world.tiles import LADDER

if TYPE_CHECKING:
    from mypy_extensions import i64

    Feet = tuple[i64, i64, i64]


def sense_zones(body: KinematicBody, from_x: i64, from_y: i64, from_z: i64) -> None:
    """Collect the zones that stand still, along a straight line that the body has just gone."""
    x, y, z, half = body.x, body.y, body.z, body.half
    x0, x1 = (from_x - half, x + half) if from_x < x else (x - half, from_x + half)
    z0, z1 = (from_z - half, z + half) if from_z < z else (z - half, from_z + half)
    y0, y1 = (from_y, y + body.height) if from_y < y else (y, from_y + body.height)
    candidates = body.cover(x0, y0, z0, x1, y1, z1)
    if not candidates.has_zones:
        return
    is_diagonal = (x != from_x and (y != from_y or z != from_z)) or (y != from_y and z != from_z)
    for zone in candidates.zones:
        if zone.role != LADDER and zone.path is None and zone.overlaps(x0, y0, z0, x1, y1, z1):
            if not is_diagonal or passes_through(body, zone, (from_x, from_y, from_z), (x, y, z)):
                body.met[zone] = None


def passes_through(body: KinematicBody, zone: Collider, start: Feet, end: Feet) -> bool:
    """Whether the body's box meets the zone's bounds on a straight line."""
    x, y, z = start
    x0, x1 = zone.x0 - body.half - x, zone.x1 + body.half - x
    y0, y1 = zone.y0 - body.height - y, zone.y1 - y
    z0, z1 = zone.z0 - body.half - z, zone.z1 + body.half - z
    return segment_enters(end[0] - x, end[1] - y, end[2] - z, x0, y0, z0, x1, y1, z1)
