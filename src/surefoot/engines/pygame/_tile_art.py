"""A level's own art: find the pieces in a part of the level, and draw them."""

import math
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pygame

from surefoot import Level
from surefoot._formats.art import (
    Sprite,
    art_layers,
    drawn_items,
    editor_pixel,
    extent_in_editor,
    scene_of,
    sprite_of,
)
from surefoot._formats.scene import Chunk, Item, Layer, Picture, Tile
from surefoot._formats.top_down.height_layer import height_layers
from surefoot._formats.wording import some
from surefoot.engines._extents import Extent, ExtentIndex, grown, middle_of
from surefoot.engines.pygame._images import Images
from surefoot.engines.pygame._pixels import Pixels

_SAMPLES = 200
_SAMPLED_ROOMS = 4
_NEAR = 0.05  # In tiles.
_BACKDROP_TILES = 64  # A sprite that covers more is a background, and shows no ground.


class Piece(NamedTuple):
    """A sprite, and the `tile` or `item` that it shows. `key` is its place in the drawing order."""

    key: tuple[int, float, float]
    sprite: Sprite
    layer: Layer
    tile: Tile | None = None
    item: Item | None = None

    @property
    def layer_order(self) -> int:
        return self.key[0]

    @property
    def is_backdrop(self) -> bool:
        return self.sprite.width * self.sprite.height > _BACKDROP_TILES

    @property
    def is_tile(self) -> bool:
        return self.layer.kind != "objects" and not self.is_backdrop

    @property
    def extent(self) -> Extent:
        sprite = self.sprite
        extent = sprite.x, sprite.y, sprite.x + sprite.width, sprite.y + sprite.height
        return grown(extent, max(sprite.width, sprite.height) / 2) if sprite.rotation else extent


class TileArt:
    """False if the level has no art. Images that cannot be read are left out: see `note`.

    Cells are read from the editor's layers as they come into view, so a large map opens quickly.
    """

    def __init__(self, level: Level) -> None:
        self._level, self._images = level, Images()
        self._unreadable: set[Path] = set()
        self.layers = art_layers(level)
        layers = list(enumerate(self.layers))
        # LDtk's auto-tiles on the layer of heights lie on the columns' footprints, not their tops.
        has_heights = self.layers and level.is_height_map and not scene_of(level).is_painted
        heights = height_layers(scene_of(level)) if has_heights else []
        labels = [each.label for each in heights if each not in self.layers]
        self.on_footprints = [each for each in self.layers if each.label in labels]
        self._grids = [
            _Grid(level, order, layer, tiles)
            for order, layer in layers
            if (tiles := {key: each for key, each in layer.tiles.items() if self._shows(each)})
        ]
        items = [
            Piece((order, math.inf, index), sprite_of(level, layer, item.picture), layer, item=item)
            for order, layer in layers
            for index, item in enumerate(drawn_items(layer))
            if item.picture and self._shows(item)
        ]
        self._items = ExtentIndex((piece.extent, piece) for piece in items)
        self.objects = [piece for piece in items if piece.layer.kind == "objects"]
        self.by_id = {each.item.id: each for each in self.objects if each.item and each.item.id}
        # The place in `layers` of a height map's ground. Backdrops lie under it.
        tiled = {grid.order for grid in self._grids}
        tiled |= {piece.layer_order for piece in items if piece.is_tile}
        storeys = {order for order in tiled if self.layers[order].storey is not None}
        self.ground_order = min(storeys or tiled, default=0)

    def __bool__(self) -> bool:
        return bool(self._grids or self._items)

    @property
    def note(self) -> str:
        """Which images are left out, for the user. Empty if none is."""
        names = some(sorted(map(str, self._unreadable)))
        return names and f"Art is left out, as these images are missing or unreadable: {names}"

    def pieces_in(self, extent: Extent) -> list[Piece]:
        """The pieces that may reach into `extent`, from the back."""
        pieces = self._items.within(extent)
        for grid in self._grids:
            pieces += grid.pieces_in(extent)
        return sorted(pieces, key=lambda piece: piece.key)

    def tiles_in(self, extent: Extent, layer: str) -> Iterator[Piece]:
        """The tiles of one layer whose cells have their middles in `extent`, or which hold it."""
        x0, y0, x1, y1 = extent
        for piece in self.pieces_in(extent):
            left, low, right, high = piece.extent
            x, y = middle_of(piece.extent)
            holds = left <= x0 and low <= y0 and x1 <= right and y1 <= high
            if (
                piece.tile
                and piece.layer.path == layer
                and (holds or (x0 < x < x1 and y0 < y < y1))
            ):
                yield piece

    def draw(
        self,
        surface: pygame.Surface,
        pixels: Pixels,
        corner: tuple[int, int] = (0, 0),
        leave_out: Container[object] = (),
    ) -> None:
        """Draw all but the pieces whose keys are in `leave_out`. `corner` is the top left pixel."""
        pieces = self.pieces_in(pixels.extent(surface.get_rect(topleft=corner)))
        self.stamp(surface, (each for each in pieces if each.key not in leave_out), pixels, corner)

    def stamp(
        self,
        surface: pygame.Surface,
        pieces: Iterable[Piece],
        pixels: Pixels,
        corner: tuple[int, int] = (0, 0),
    ) -> None:
        for piece in pieces:
            if placed := self.image_of(piece, pixels):
                surface.blit(placed[0], placed[1].move(-corner[0], -corner[1]))
            elif not piece.sprite.rotation:
                rect = pixels.rect(*piece.extent).move(-corner[0], -corner[1])
                self._images.draw_part(surface, piece.sprite, rect)

    def image_of(self, piece: Piece, pixels: Pixels) -> tuple[pygame.Surface, pygame.Rect] | None:
        """A piece's image, which is shared, and where it goes."""
        x, y, width, height = piece.sprite[2:6]
        rect = pixels.rect(x, y, x + width, y + height)
        image = self._images.of(piece.sprite, rect.size)
        return (image, image.get_rect(center=rect.center)) if image else None

    @cached_property
    def of_shapes(self) -> dict[int, Piece]:
        """In a side view: the topmost object that each shape was cut from, by the shape's id."""
        found = {}
        objects = ExtentIndex((piece.extent, piece) for piece in self.objects)
        for number, shape in enumerate(self._level.shapes if objects else ()):
            extent = extent_in_editor(shape)
            for piece in objects.within(extent):
                if self._was_cut_from(piece, extent):
                    found[number] = piece
        return found

    @cached_property
    def shows_ground(self) -> bool:
        """Whether most of the ground has art, and so needs no plain colours."""
        level = self._level
        places = list(_tops_of(level) if level.is_height_map else _solids_of(level))

        def is_ground(piece: Piece) -> bool:
            if level.is_height_map:
                return piece.is_tile and piece.layer not in self.on_footprints
            return not piece.is_backdrop

        covered = sum(any(map(is_ground, self.pieces_in(place))) for place in places)
        return bool(self) and 2 * covered >= len(places)

    def _shows(self, thing: Tile | Item) -> bool:
        picture = thing.picture
        if picture and self._images.read(picture.image, picture.colour_key) is None:
            self._unreadable.add(picture.image)
        return picture is not None and picture.image not in self._unreadable

    def _was_cut_from(self, piece: Piece, extent: Extent) -> bool:
        """Whether a shape matches an object's frame or outline. It may be up to a tile lower."""
        assert piece.item
        for outline in (piece.item.frame, *piece.item.outlines):
            x, y, width, height = scene_of(self._level).rectangle_in_tiles(outline.bounds)
            gap = abs(x - extent[0]) + abs(x + width - extent[2]) + abs(y - extent[1])
            if gap < _NEAR and -_NEAR < y + height - extent[3] < 1 - _NEAR:
                return True
        return False


class _Grid:
    """The cells of one layer that have pictures."""

    def __init__(self, level: Level, order: int, layer: Layer, tiles: dict[int, Tile]) -> None:
        self._level, self.order, self._layer, self._tiles = level, order, layer, tiles
        self._pictures: dict[int, Picture] = {
            value: tile.picture for value, tile in tiles.items() if tile.picture
        }
        # How far pictures reach from their cells' top left, in the editor's pixels.
        places = [picture.place for picture in self._pictures.values()]
        self._near = [min(place[axis] for place in places) for axis in (0, 1)]
        self._far = [max(place[axis] + place[axis + 2] for place in places) for axis in (0, 1)]
        self._chunks = ExtentIndex((_cells_of(chunk), chunk) for chunk in layer.chunks)

    def pieces_in(self, extent: Extent) -> Iterator[Piece]:
        level, layer = self._level, self._layer
        first = editor_pixel(level, extent[0], extent[3])
        last = editor_pixel(level, extent[2], extent[1])
        (x0, x1), (y0, y1) = (self._span(axis, first[axis], last[axis]) for axis in (0, 1))
        for chunk in self._chunks.within((x0, y0, x1, y1)):
            left, top, right, bottom = _cells_of(chunk)
            for row in range(max(y0, top), min(y1, bottom)):
                for column in range(max(x0, left), min(x1, right)):
                    value = chunk.cells[(row - top) * chunk.width + column - left]
                    if picture := self._pictures.get(value):
                        dx = layer.offset[0] + column * layer.cell_size[0]
                        dy = layer.offset[1] + row * layer.cell_size[1]
                        sprite = sprite_of(level, layer, picture, dx, dy)
                        yield Piece((self.order, row, column), sprite, layer, self._tiles[value])

    def _span(self, axis: int, first: float, last: float) -> tuple[int, int]:
        """The first cell whose picture may lie between two pixels, and the one after the last."""
        offset, size = self._layer.offset[axis], self._layer.cell_size[axis]
        return (
            math.floor((first - offset - self._far[axis]) / size) + 1,
            math.ceil((last - offset - self._near[axis]) / size),
        )


def _sampled_cells(level: Level) -> Iterator[tuple[int, int]]:
    """Cells spread over the level, or over a few of its rooms: no art lies between rooms."""
    v = 2 if level.is_height_map else 1
    rooms = level.rooms[:: 1 + len(level.rooms) // _SAMPLED_ROOMS]
    areas = [[int(room.bounds[i]) for i in (0, v, 3, v + 3)] for room in rooms]
    for left, low, right, high in areas or [[0, 0, *level.size]]:
        columns = range(max(left, 0), min(right, level.size[0]), max(1, (right - left) // 20))
        rows = range(max(low, 0), min(high, level.size[1]), max(1, (high - low) // _SAMPLES))
        yield from product(columns, rows)


def _solids_of(level: Level) -> Iterator[Extent]:
    for x, y in _sampled_cells(level):
        if "solid" in level.roles_at(x, y):
            yield (x + 0.5, y + 0.5) * 2
    solids = [shape.bounds for shape in level.shapes if shape.role == "solid"]
    # Leave out the wall that closes the top of a world of rooms.
    solids = [bounds for bounds in solids if bounds[1] < level.size[1]]
    yield from ((x0, y0, x1, y1) for x0, y0, _, x1, y1, _ in solids[:_SAMPLES])


def _tops_of(level: Level) -> Iterator[Extent]:
    for x, z in _sampled_cells(level):
        if level.heights and (top := level.heights[z][x]) is not None:
            yield (x + 0.5, top - z - 0.5) * 2


def _cells_of(chunk: Chunk) -> tuple[int, int, int, int]:
    rows = len(chunk.cells) // (chunk.width or 1)
    return chunk.column, chunk.row, chunk.column + chunk.width, chunk.row + rows
