"""Give every room a place of its own in one level.

Rooms that fit together as the editor has them make a group. The groups stand in a row, with wall
between them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from surefoot._formats.rooms.editor_room import EditorRoom
from surefoot._formats.scene import Pixel, RoomBorder

Group = list[EditorRoom]

_GAP = 8  # In tiles, between groups.
# A plane is split into its islands if it spans this many tiles, and rooms fill so little of it.
_SPARSE_TILES, _SPARSE_SHARE = 1_000_000, 0.1


@dataclass(frozen=True)
class RoomLayout:
    """`shifts` has the level's pixel at each room's (0, 0). `size` is in pixels too."""

    groups: list[Group]
    shifts: dict[EditorRoom, Pixel]
    size: Pixel
    borders: tuple[RoomBorder, ...]


def lay_out(rooms: Sequence[EditorRoom], tile: float) -> RoomLayout:
    planes: dict[object, Group] = {}
    for room in rooms:
        planes.setdefault(room.plane, []).append(room)
    groups: list[Group] = []
    borders: list[RoomBorder] = []
    for plane in planes.values():
        if (axis := plane[0].along) is not None:
            groups += ([room] for room in plane)
            borders += (RoomBorder(a.name, b.name, axis, False) for a, b in pairwise(plane))
            continue
        for sheet in (sheets := _without_overlaps(plane)):
            groups += _islands(sheet) if _is_sparse(sheet, tile) else [sheet]
        borders += _borders_between(sheets)
    return _in_a_row(groups, tuple(borders), tile)


def _in_a_row(groups: list[Group], borders: tuple[RoomBorder, ...], tile: float) -> RoomLayout:
    """Set the groups side by side, bottoms level. Each moves by whole cells of every layer."""
    layers = (layer for group in groups for room in group for layer in room.scene.layers)
    step = math.lcm(*{round(side) for layer in layers for side in layer.cell_size})
    step = step if step <= _GAP * tile else math.ceil(tile)
    # A doorway in a border reaches beyond its room.
    margin = math.ceil(tile / step) * step if borders else 0
    spans = [(_span(group, 0), _span(group, 1)) for group in groups]
    height = max(bottom - top for _, (top, bottom) in spans)
    shifts: dict[EditorRoom, Pixel] = {}
    x, right = margin, 0.0
    for group, ((left, last), (top, bottom)) in zip(groups, spans, strict=True):
        y = margin + (height - (bottom - top)) // step * step
        shifts |= {room: (x + room.at[0] - left, y + room.at[1] - top) for room in group}
        right = x + last - left
        x = math.ceil((right + _GAP * tile) / step) * step
    return RoomLayout(groups, shifts, (right + margin, height + 2 * margin), borders)


def _without_overlaps(rooms: Group) -> list[Group]:
    """Each room goes in the first group that has space for it."""
    overlaps: dict[EditorRoom, list[EditorRoom]] = {room: [] for room in rooms}
    for a, b in _touching(rooms):
        if _shared(a, b, 0) > 0 and _shared(a, b, 1) > 0:
            overlaps[a].append(b)
            overlaps[b].append(a)
    numbers: dict[EditorRoom, int] = {}
    groups: dict[int, Group] = {}
    for room in rooms:
        taken = {numbers.get(other) for other in overlaps[room]}
        numbers[room] = next(number for number in range(len(rooms)) if number not in taken)
        groups.setdefault(numbers[room], []).append(room)
    return list(groups.values())


def _is_sparse(rooms: Group, tile: float) -> bool:
    (left, right), (top, bottom) = _span(rooms, 0), _span(rooms, 1)
    whole, filled = (right - left) * (bottom - top), sum(r.area[2] * r.area[3] for r in rooms)
    return whole > _SPARSE_TILES * tile * tile and filled < _SPARSE_SHARE * whole


def _islands(rooms: Group) -> list[Group]:
    """The sets of rooms that touch each other."""
    islands = {room: [room] for room in rooms}
    for a, b in _touching(rooms):
        if islands[a] is not islands[b]:
            small, large = sorted((islands[a], islands[b]), key=len)
            large += small
            islands |= dict.fromkeys(small, large)
    return list({id(island): island for island in islands.values()}.values())


def _borders_between(groups: list[Group]) -> Iterator[RoomBorder]:
    """The borders of rooms that touch or slightly overlap in the editor, but were set apart."""
    numbers = {room: number for number, group in enumerate(groups) for room in group}
    for a, b in _touching(list(numbers)):
        shared = _shared(a, b, 0), _shared(a, b, 1)
        axis = 0 if shared[0] < shared[1] else 1
        is_slight = 2 * shared[axis] < min(a.area[axis + 2], b.area[axis + 2])
        if numbers[a] != numbers[b] and is_slight and shared[1 - axis] > 0:
            first, second = sorted((a, b), key=lambda room: room.spans[axis])
            yield RoomBorder(first.name, second.name, axis, True)


def _touching(rooms: Group) -> Iterator[tuple[EditorRoom, EditorRoom]]:
    """The pairs that touch or overlap."""
    spans = sorted(((*room.spans[0], *room.spans[1], room) for room in rooms), key=lambda s: s[0])
    for index, (_, right, top, bottom, room) in enumerate(spans):
        for left, _, other_top, other_bottom, other in spans[index + 1 :]:
            if left > right:
                break
            if other_top <= bottom and top <= other_bottom:
                yield room, other


def _shared(a: EditorRoom, b: EditorRoom, axis: int) -> float:
    ours, theirs = a.spans[axis], b.spans[axis]
    return min(ours[1], theirs[1]) - max(ours[0], theirs[0])


def _span(rooms: Group, axis: int) -> tuple[float, float]:
    firsts, lasts = zip(*(room.spans[axis] for room in rooms), strict=True)
    return min(firsts), max(lasts)
