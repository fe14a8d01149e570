"""A level as its editor sees it: layers of tiles and objects, in pixels, y down, without roles.

The Tiled, LDtk and CSV readers all produce this, so that roles and geometry are written once.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from surefoot._base.frozen_map import NOTHING

Pixel = tuple[float, float]
Colour = tuple[int, int, int]
Rectangle = tuple[float, float, float, float]
"""Left, top, width and height."""

# Shapes are drawn by hand. One within this share of a whole tile or slope is taken for it,
# or the ground would have a small step at every seam.
_TOLERANCE = 0.025
# By the last word: "StoneWall" and "cliff_2" are faces, and "cliff top" and "surface" are not.
_FACE = re.compile(r"(\b|_|(?<=[a-z])(?=[A-Z]))(?i:(cliff|wall)(face)?|face)(?i:s?)[\s\d_-]*$")


@dataclass(frozen=True)
class Label:
    """What a layer, tile or object is called. `kind` is Tiled's class or LDtk's entity type.

    `references` pairs a property's name with the id of each object that it refers to. The id is
    empty where the property is meant for a reference, and holds none.
    """

    name: str = ""
    kind: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    references: tuple[tuple[str, str], ...] = ()

    @property
    def referred_ids(self) -> dict[str, list[str]]:
        """For each property that refers to objects, their ids."""
        ids: dict[str, list[str]] = {}
        for name, key in self.references:
            if key:
                ids.setdefault(name, []).append(key)
        return ids

    def get(self, name: str) -> Any:
        """The property of this name in any letter case, or None."""
        found = (value for key, value in self.properties.items() if key.casefold() == name)
        return [None, *found][-1]

    def number(self, name: str) -> float | None:
        """The property of this name, if it is a number or spells one."""
        with suppress(TypeError, ValueError, OverflowError):
            number = float(self.get(name))
            return number if math.isfinite(number) else None
        return None


@dataclass(frozen=True)
class Outline:
    """A polygon, an open line, or a single point. A tile's collision shape may have a `label`."""

    points: tuple[Pixel, ...]
    closed: bool = True
    label: Label | None = None

    @classmethod
    def around(cls, rectangle: Rectangle) -> Self:
        left, top, width, height = rectangle
        right, bottom = left + width, top + height
        return cls(((left, top), (right, top), (right, bottom), (left, bottom)))

    def mapped(self, move: Callable[[float, float], Pixel]) -> Self:
        return type(self)(tuple(move(x, y) for x, y in self.points), self.closed, self.label)

    def in_shares(self, cell_size: Pixel) -> Self:
        """A tile's collision shape, in shares of its cell. Points near an edge are put on it."""
        return self.mapped(lambda x, y: (_snap(x / cell_size[0]), _snap(y / cell_size[1])))

    def fitted_in(self, cell: Rectangle) -> Self:
        """A tile's collision shape, placed in one of its cells."""
        left, top, width, height = cell
        return self.in_shares((width, height)).mapped(
            lambda x, y: (left + x * width, top + y * height)
        )

    @property
    def is_box(self) -> bool:
        """Whether it is a rectangle with level sides."""
        if not self.closed or len(self.points) != 4:
            return False
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = self.points
        return (ay, bx, cy, dx) == (by, cx, dy, ax) or (ax, by, cx, dy) == (bx, cy, dx, ay)

    @property
    def bounds(self) -> Rectangle:
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _snap(share: float) -> float:
    return next((edge for edge in (0.0, 1.0) if abs(share - edge) <= _TOLERANCE), share)


def bounds_of(outlines: Iterable[Outline]) -> Rectangle:
    return Outline(tuple(point for outline in outlines for point in outline.points)).bounds


@dataclass(frozen=True)
class Picture:
    """Part of an image (all of it without `source`), flipped, and stretched over `place`."""

    image: Path
    source: tuple[int, int, int, int] | None
    place: Rectangle
    flip_x: bool = False
    flip_y: bool = False
    transposed: bool = False
    # Degrees clockwise, about the centre of `place`.
    rotation: float = 0.0
    # Pixels of this colour are not drawn.
    colour_key: Colour | None = None


@dataclass(frozen=True)
class Tile:
    """One kind of cell. Its `outlines` and `picture` are measured from the cell's top left."""

    number: int | None = None
    label: Label = field(default_factory=Label)
    outlines: tuple[Outline, ...] = ()
    picture: Picture | None = None

    @property
    def is_face(self) -> bool:
        """Whether, on a storey, it is the picture of a wall and not of a top."""
        names = self.label.kind, self.label.name, *self.label.tags
        marks = (name for name, value in self.label.properties.items() if value is True)
        return any(_FACE.search(name[-40:]) for name in names) or any(map(_FACE.match, marks))


@dataclass(frozen=True)
class Chunk:
    """A rectangle of cells, row by row from the top. Each is a key of its layer's `tiles`."""

    column: int
    row: int
    width: int
    cells: Sequence[int]

    def rows(self) -> Iterator[tuple[int, Sequence[int]]]:
        for index, first in enumerate(range(0, len(self.cells), self.width or 1)):
            yield self.row + index, self.cells[first : first + self.width]


@dataclass(frozen=True)
class Item:
    """An object. `frame` is its own outline; `outlines` are its tile's collision shapes.

    `id` is Tiled's id or LDtk's iid, and `position` is the x and y that the editor shows.
    `waypoints` pairs each of LDtk's Point fields with a point of it, measured from the object.
    """

    label: Label
    frame: Outline
    outlines: tuple[Outline, ...] = ()
    picture: Picture | None = None
    is_tile: bool = False
    # Whether it was drawn point by point, as a polygon or a polyline.
    is_drawn: bool = False
    id: str = ""
    position: Pixel = (0.0, 0.0)
    waypoints: tuple[tuple[str, Pixel], ...] = ()
    # Whether it is one of LDtk's entities, which are never mere terrain.
    is_entity: bool = False
    # In a world of rooms, the name of its own.
    room: str = ""


def qualified_id(room: str, key: str) -> str:
    """A Tiled object's id, made unique in a world of maps."""
    return f"{room}:{key}" if room and key else key


@dataclass(frozen=True, eq=False)
class Layer:
    """Cells or objects. A cell whose value is not in `tiles` is empty.

    `kind` is tiles, intgrid, grid (a CSV file), objects, or art (which can have no role).
    """

    label: Label
    kind: str
    groups: tuple[Label, ...] = ()
    opacity: float = 1.0
    offset: Pixel = (0.0, 0.0)
    cell_size: Pixel = (1.0, 1.0)
    chunks: tuple[Chunk, ...] = ()
    tiles: Mapping[int, Tile] = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    # On a height map, the height of the tops that it shows. One at `row` is at z = row + storey.
    storey: float | None = None
    # Whether it scrolls at a speed of its own.
    has_parallax: bool = False
    # Whether its objects are drawn from the top of the map down, and not in their order.
    sorts_items: bool = False

    @property
    def path(self) -> str:
        return "/".join(label.name for label in (*self.groups, self.label))

    @cached_property
    def counts(self) -> Counter[int]:
        """How many cells hold each of the tiles."""
        counts: Counter[int] = Counter()
        for chunk in self.chunks:
            counts.update(chunk.cells)
        return Counter({value: count for value, count in counts.items() if value in self.tiles})

    def cells(self) -> Iterator[tuple[float, float, int]]:
        """The left, top and value of each cell that is not empty."""
        (left, top), (width, height) = self.offset, self.cell_size
        for chunk in self.chunks:
            for row, cells in chunk.rows():
                for column, value in enumerate(cells, chunk.column):
                    if value in self.tiles:
                        yield left + column * width, top + row * height, value


@dataclass(frozen=True)
class RoomArea:
    """A room of a joined scene. Its own pixel (0, 0) is the scene's `shift`.

    That pixel is `at` in the editor's view of the world, where the layout gives rooms a place.
    """

    name: str
    area: Rectangle
    shift: Pixel
    at: Pixel | None
    properties: Mapping[str, Any]

    def moved(self, axis: int) -> float:
        """How far it is from where the editor's world has it."""
        return self.shift[axis] - (self.at[axis] if self.at else 0)

    def distance_to(self, x: float, y: float) -> float:
        left, top, width, height = self.area
        return max(left - x, x - left - width, top - y, y - top - height, 0)


@dataclass(frozen=True)
class RoomBorder:
    """Two rooms that are neighbours in the editor, and were set apart.

    Along `axis` 0 the second is right of the first, and along 1 below it. In a linear layout only
    their order is known, and neither `is_placed`.
    """

    first: str
    second: str
    axis: int
    is_placed: bool


@dataclass(frozen=True)
class Scene:
    """`layers` are in drawing order. `origin` is the editor's pixel at the level's top left."""

    size: tuple[int, int]
    tile_size: Pixel
    layers: tuple[Layer, ...]
    origin: Pixel = (0.0, 0.0)
    name: str = ""
    # Things that the file defines, whether or not this level uses them.
    defined: tuple[Label, ...] = ()
    files: tuple[Path, ...] = ()
    # As in `Source`.
    notes: tuple[str, ...] = ()
    asides: tuple[str, ...] = ()
    # The level's exact size, where each layer has a grid of its own, as in LDtk.
    pixel_size: Pixel | None = None
    # Whether it has no size of its own, and is as large as what is in it.
    is_infinite: bool = False
    # Whether a height map's objects are where they appear, at row z - y, and not at row z.
    is_painted: bool = False
    # The map's own properties, or the level's fields.
    properties: Mapping[str, Any] = NOTHING
    # Where it joins the rooms of a world. `start_room` is one that the user chose to start in.
    rooms: tuple[RoomArea, ...] = ()
    borders: tuple[RoomBorder, ...] = ()
    start_room: str = ""

    def room_of(self, item: Item) -> RoomArea | None:
        return next((room for room in self.rooms if room.name == item.room), None)

    def nearest_room(self, x: float, y: float) -> RoomArea:
        return min(self.rooms, key=lambda room: room.distance_to(x, y))

    def spell(self, x: float, y: float) -> str:
        """A pixel as the editor shows it, for a message."""
        if not self.rooms:
            return f"{x:g}, {y:g}"
        room = self.nearest_room(x + 0.001, y + 0.001)
        return f"{x - room.shift[0]:g}, {y - room.shift[1]:g} in {room.name}"

    def items(self) -> Iterator[Item]:
        return (item for layer in self.layers if layer.kind == "objects" for item in layer.items)

    def share_filled(self, layer: Layer) -> float:
        """How much of the level the layer's cells cover."""
        cell, tile = (width * height for width, height in (layer.cell_size, self.tile_size))
        of_rooms = sum(room.area[2] * room.area[3] for room in self.rooms)
        return layer.counts.total() * cell / (of_rooms or self.size[0] * self.size[1] * tile)

    def to_cells(self, x: float, y: float) -> tuple[float, float]:
        """The column and the row, which runs down."""
        return (x - self.origin[0]) / self.tile_size[0], (y - self.origin[1]) / self.tile_size[1]

    def to_tiles(self, x: float, y: float) -> tuple[float, float]:
        column, row = self.to_cells(x, y)
        return column, self.size[1] - row

    def to_pixels(self, x: float, y: float) -> Pixel:
        return (
            self.origin[0] + x * self.tile_size[0],
            self.origin[1] + (self.size[1] - y) * self.tile_size[1],
        )

    def rectangle_in_tiles(self, rectangle: Rectangle) -> tuple[float, float, float, float]:
        """The lowest x and y, then the width and height."""
        left, top, width, height = rectangle
        x, y = self.to_tiles(left, top + height)
        return x, y, width / self.tile_size[0], height / self.tile_size[1]
