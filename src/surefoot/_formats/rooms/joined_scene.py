"""Make one scene of all the rooms, so that roles are given and geometry is built just once."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from surefoot._base.errors import InvalidValueError, unknown_name
from surefoot._formats import limits
from surefoot._formats.rooms.editor_room import MAX_ROOMS, EditorRoom
from surefoot._formats.rooms.layout import RoomLayout, lay_out
from surefoot._formats.scene import Chunk, Item, Layer, Pixel, RoomArea, Scene, Tile
from surefoot._formats.wording import some
from surefoot._world.limits import check_size


def joined_scene(listed: Iterable[EditorRoom], choice: str | int | None) -> Scene:
    """`choice` is the room to start in, or the one world of several to take."""
    rooms = list(islice(listed, MAX_ROOMS + 1))
    if len(rooms) > MAX_ROOMS:
        limits.refuse("rooms", MAX_ROOMS)
    if not rooms:
        raise InvalidValueError("the project has no levels")
    rooms, first = _chosen(rooms, choice)
    ((tile_size, _),) = Counter(room.scene.tile_size for room in rooms).most_common(1)
    layout = lay_out(rooms, max(tile_size))
    columns, rows = (math.ceil(layout.size[axis] / tile_size[axis]) for axis in (0, 1))
    has_own_grids = rooms[0].scene.pixel_size is not None
    if not has_own_grids:
        check_size(columns, rows)
    notes = [*_by_room(rooms), *_size_notes(rooms, tile_size) * (not has_own_grids)]
    asides = dict.fromkeys(aside for room in rooms for aside in room.scene.asides)
    return Scene(
        (columns, rows),
        tile_size,
        _joined_layers(sorted(rooms, key=lambda room: room is not first), layout),
        defined=tuple({repr(x): x for room in rooms for x in room.scene.defined}.values()),
        files=tuple(dict.fromkeys(file for room in rooms for file in room.scene.files)),
        notes=tuple(notes),
        asides=(*asides, *_layout_asides(layout)),
        pixel_size=layout.size if has_own_grids else None,
        rooms=tuple(_area_of(room, layout.shifts[room]) for room in rooms),
        borders=layout.borders,
        start_room=first.name if first else "",
    )


def _chosen(
    rooms: list[EditorRoom], choice: str | int | None
) -> tuple[list[EditorRoom], EditorRoom | None]:
    if choice is None:
        return rooms, None
    for fold in (str, str.casefold) if isinstance(choice, str) else ():
        wanted = fold(str(choice))
        for room in rooms:
            if wanted in (fold(room.name), fold(f"{room.world}/{room.name}")):
                return rooms, room
        if world := [room for room in rooms if room.world and fold(room.world) == wanted]:
            return world, None
    if str(choice) in map(str, range(len(rooms))):
        return rooms, rooms[int(choice)]
    names = dict.fromkeys(name for room in rooms for name in (room.world, room.name) if name)
    raise InvalidValueError(unknown_name("room", choice, names))


def _area_of(room: EditorRoom, shift: Pixel) -> RoomArea:
    left, top, width, height = room.area
    area = left + shift[0], top + shift[1], width, height
    at = room.at if room.along is None else None
    return RoomArea(room.name, area, shift, at, room.scene.properties)


def _by_room(rooms: Sequence[EditorRoom]) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for room in rooms:
        for note in room.scene.notes:
            names.setdefault(note, []).append(room.name)
    return (f"in {some(where)}, {note}" for note, where in names.items())


def _size_notes(rooms: Sequence[EditorRoom], tile_size: Pixel) -> list[str]:
    others = some(room.name for room in rooms if room.scene.tile_size != tile_size)
    note = "one tile is {:g} x {:g} pixels, though these rooms have another grid".format(*tile_size)
    return [f"{note}: {others}"] if others else []


def _layout_asides(layout: RoomLayout) -> Iterator[str]:
    if apart := some(room.name for group in layout.groups[1:] for room in group):
        yield (
            "these rooms overlap others, are far off or have no place, so they are set apart, "
            f"and only teleports lead there: {apart}"
        )


class _LayerJoiner:
    """Collects the like layers of many rooms. Equal tiles get one value, whatever they had."""

    def __init__(self, blank: Layer) -> None:
        self.blank = blank
        self._chunks: list[Chunk] = []
        self._items: list[Item] = []
        self._tiles: dict[int, Tile] = {}
        self._values: dict[str, int] = {}

    def add(self, layer: Layer, room: str, shift: Pixel) -> None:
        values = defaultdict(int, {old: self._value_of(tile) for old, tile in layer.tiles.items()})
        across, down = (int(shift[axis] // layer.cell_size[axis]) for axis in (0, 1))
        for chunk in layer.chunks:
            cells = array("I", map(values.__getitem__, chunk.cells))
            self._chunks.append(Chunk(chunk.column + across, chunk.row + down, chunk.width, cells))
        self._items += (_moved(item, room, *shift) for item in layer.items)

    def layer(self) -> Layer:
        chunks, items = tuple(self._chunks), tuple(self._items)
        return replace(self.blank, chunks=chunks, tiles=self._tiles, items=items)

    def _value_of(self, tile: Tile) -> int:
        value = self._values.setdefault(repr(tile), len(self._values) + 1)
        self._tiles.setdefault(value, tile)
        return value


def _joined_layers(rooms: Sequence[EditorRoom], layout: RoomLayout) -> tuple[Layer, ...]:
    """Each room's layers keep their order, so like layers are joined only where that allows."""
    joiners: list[_LayerJoiner] = []
    keys: list[str] = []
    for room in rooms:
        shift, first = layout.shifts[room], 0
        for layer in room.scene.layers:
            blank = _blank(layer, shift)
            if (key := repr(blank)) in keys[first:]:
                first = keys.index(key, first)
            else:
                keys.insert(first, key)
                joiners.insert(first, _LayerJoiner(blank))
            joiners[first].add(layer, room.name, shift)
            first += 1
    return tuple(joiner.layer() for joiner in joiners)


def _blank(layer: Layer, shift: Pixel) -> Layer:
    """The layer with nothing on it. Its offset takes what is left of `shift` after whole cells."""
    if layer.kind == "objects":  # Objects have pixels of their own.
        return replace(layer, offset=(0, 0), cell_size=(1, 1), items=())
    x, y = (float(layer.offset[axis] + shift[axis] % layer.cell_size[axis]) for axis in (0, 1))
    return replace(layer, offset=(x, y), chunks=(), tiles={}, items=())


def _moved(item: Item, room: str, dx: float, dy: float) -> Item:
    def move(x: float, y: float) -> Pixel:
        return x + dx, y + dy

    picture = item.picture
    return replace(
        item,
        frame=item.frame.mapped(move),
        outlines=tuple(outline.mapped(move) for outline in item.outlines),
        picture=picture and replace(picture, place=(*move(*picture.place[:2]), *picture.place[2:])),
        position=move(*item.position),
        room=room,
    )
