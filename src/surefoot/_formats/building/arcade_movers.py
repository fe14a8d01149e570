"""Arcade's moving sprites: pixels a frame, between edges measured from the map's bottom left.

The pixels are the game's, which are the map's times the scaling at which the game loads it.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from surefoot._formats.scene import Item, Scene, bounds_of

_FRAME_RATE = 60
_KEYS = (
    ("change_x", "boundary_left", "boundary_right"),
    ("change_y", "boundary_bottom", "boundary_top"),
)
# The commonest first.
_SCALINGS = (0.5, 2, 4, 3, 0.25, 1, 1.5, 2.5, 5, 6, 8, 0.75, 0.4, 0.3, 0.2, 0.125, 0.1, 10, 16)
# How far, in tiles, a sprite may be past its boundary, or a boundary past the map.
_SLACK = 0.5


class Shuttle(NamedTuple):
    """A way out and back, in tiles and seconds. It begins `shift` from where the object is."""

    shift: tuple[float, float]
    offset: tuple[float, float]
    speed: float
    phase: float


class _Axis(NamedTuple):
    """An object along x or y, in tiles and seconds. A boundary that is not given is None."""

    place: float
    extent: float
    speed: float
    low: float | None
    high: float | None


def has_arcade_speed(item: Item) -> bool:
    return bool(item.label.number("change_x") or item.label.number("change_y"))


def shuttle_of(scene: Scene, item: Item, scaling: float) -> Shuttle | None:
    """None if its boundaries leave it nowhere to go."""
    axes = _axes(scene, item, scaling)
    behind, ahead = [], []
    for place, extent, speed, low, high in axes:
        if speed and (low, high) != (None, None):
            ends = place if low is None else low, place if high is None else high - extent
            seconds = sorted((end - place) / speed for end in ends)
            behind.append(seconds[0])
            ahead.append(seconds[1])
    if not ahead or min(ahead) <= max(behind):
        return None
    since, span = max(behind), min(ahead) - max(behind)
    vx, vy = (axis.speed for axis in axes)
    phase = min(max(-since / span, 0), 1) / 2
    return Shuttle((vx * since, vy * since), (vx * span, vy * span), math.hypot(vx, vy), phase)


def scaling_notes(scene: Scene, scaling: float) -> Iterator[str]:
    """Say so if the boundaries make no sense at `scaling`, and name one at which they do."""
    items = list(filter(has_arcade_speed, scene.items()))

    def moving_axes(scale: float) -> Iterator[tuple[_Axis, int]]:
        for item in items:
            pairs = zip(_axes(scene, item, scale), scene.size, strict=True)
            yield from ((axis, side) for axis, side in pairs if axis.speed)

    def fits(scale: float) -> bool:
        return all(_fits(axis, side) for axis, side in moving_axes(scale))

    def edges_off_grid(scale: float) -> int:
        edges = (edge for axis, _ in moving_axes(scale) for edge in (axis.low, axis.high))
        return sum(not edge.is_integer() for edge in edges if edge)

    if fits(scaling):
        return
    problem = f"at scaling {scaling:g}, arcade's boundaries miss their objects or lie off the map"
    if likely := min(filter(fits, _SCALINGS), key=edges_off_grid, default=None):
        yield (
            f"{problem}. The game probably loads it at {likely:g}: give --scaling {likely:g} "
            f"(in Python, scaling={likely:g})"
        )
    else:
        yield f"{problem}. Give the game's own with --scaling (in Python, scaling=)"


def _fits(axis: _Axis, side: int) -> bool:
    low = axis.place if axis.low is None else axis.low
    high = axis.place + axis.extent if axis.high is None else axis.high
    is_between = low - _SLACK <= axis.place and axis.place + axis.extent <= high + _SLACK
    return is_between and low >= -_SLACK - axis.extent and high <= side + axis.extent + _SLACK


def _axes(scene: Scene, item: Item, scaling: float) -> list[_Axis]:
    x, y, width, height = scene.rectangle_in_tiles(bounds_of(item.outlines or [item.frame]))
    room = scene.room_of(item)
    corner = scene.rectangle_in_tiles(room.area)[:2] if room else (0, 0)
    axes = []
    for place, extent, keys, tile, zero in zip(
        (x, y), (width, height), _KEYS, scene.tile_size, corner, strict=True
    ):
        change, *edges = map(item.label.number, keys)
        low, high = (None if edge is None else zero + edge / (tile * scaling) for edge in edges)
        axes.append(_Axis(place, extent, (change or 0) * _FRAME_RATE / (tile * scaling), low, high))
    return axes
