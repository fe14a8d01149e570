"""Draw a side view in its own art."""

import math
from collections.abc import Mapping
from typing import Any

import pygame

from surefoot import LevelObject, Simulation
from surefoot._formats.art import extent_in_editor, scene_of
from surefoot._world.level import box_of
from surefoot.engines._extents import grown, middle_of
from surefoot.engines.pygame._flat_drawing import draw_flat
from surefoot.engines.pygame._pixels import Pixels, area_of
from surefoot.engines.pygame._rect_sync import Placer
from surefoot.engines.pygame._scenery import NEARBY, Cell, Scenery
from surefoot.engines.pygame._tile_art import Piece
from surefoot.engines.pygame._visible_shapes import VisibleShape, shapes_in_view, tiles_in_view


class SideScenery(Scenery):
    """What has no art is drawn in flat colours: an added shape, or a lift with no picture."""

    def __init__(self, simulation: Simulation, pixels: Pixels) -> None:
        super().__init__(simulation, pixels)
        self._replaced: dict[Cell, list[Piece]] = {}

    def draw(
        self,
        surface: pygame.Surface,
        corner: tuple[int, int],
        placer: Placer,
        colours: Mapping[str, Any],
    ) -> None:
        view, pixels = surface.get_rect(topleft=corner), self._pixels
        self._draw_still(surface, view, colours)
        flat = []
        if colours or not self.art.shows_ground:
            tiles = tiles_in_view(self._simulation, pixels, area_of(view))
            flat += [each for each in tiles if each.role in colours or not self.art.shows_ground]
        near = self._with_overhang(view)
        for number, shape in shapes_in_view(self._simulation, pixels, placer, area_of(near)):
            if not self._draw_shape(surface, corner, number, shape):
                flat.append(shape)
        draw_flat(surface, flat, pixels, corner, colours)

    def _draw_shape(
        self, surface: pygame.Surface, corner: tuple[int, int], number: int, shape: VisibleShape
    ) -> bool:
        """Draw a loose shape's art. Returns False for any shape that needs a flat colour."""
        original = self._original(number)
        if original is None or original in self._unpictured:
            return False
        is_coloured = self._is_coloured(self._level.shapes[original])
        if original not in self._loose:
            return not is_coloured and (self.art.shows_ground or original in self.art.of_shapes)
        home = self._pixels.rect(*extent_in_editor(self._level.shapes[original]))
        pieces = self._loose[original]
        moved = corner[0] + home.x - shape.rect.x, corner[1] + home.y - shape.rect.y
        shown = (piece for piece in pieces if not self._hidden_keys[piece.key])
        self.art.stamp(surface, shown, self._pixels, moved)
        has_art = bool(pieces) or (self.art.shows_ground and not self._moves(number))
        return has_art and not is_coloured

    def _paint(self, image: pygame.Surface, rect: pygame.Rect) -> None:
        self.art.draw(image, self._pixels, rect.topleft, self._left_out)
        if self._edited and self.art.shows_ground:
            for tile in tiles_in_view(self._simulation, self._pixels, area_of(rect)):
                x, y = map(math.floor, self._pixels.tiles(*tile.rect.center))
                if (x, y) in self._edited and not self._paint_like_neighbour(image, rect, x, y):
                    draw_flat(image, [tile], self._pixels, rect.topleft, self._colours)

    def _paint_like_neighbour(
        self, image: pygame.Surface, rect: pygame.Rect, x: int, y: int
    ) -> bool:
        """Give an edited tile the art of the nearest that has its new roles, if there is one."""
        roles, pixels = self._world.roles_at(x, y), self._pixels
        for dx, dy in NEARBY:
            if self._level.roles_at(x + dx, y + dy) == roles:
                if pieces := self._terrain_at((x + dx, y + dy)):
                    moved = round(dx * pixels.tile_width), round(-dy * pixels.tile_height)
                    self.art.stamp(image, pieces, pixels, rect.move(moved).topleft)
                    return True
        return False

    def _cell_changed(self, cell: Cell) -> None:
        self._leave_out(self._replaced.pop(cell, ()), False)
        if cell in self._edited:
            self._replaced[cell] = self._terrain_at(cell)
            self._leave_out(self._replaced[cell], True)
        self._repaint(self._pixels.rect(*cell, cell[0] + 1, cell[1] + 1))

    def _terrain_at(self, cell: Cell) -> list[Piece]:
        """The tiles that show a cell's roles. One that also fills empty cells is background."""
        x, y = cell
        if not self._level.roles_at(x, y):
            return []
        reach = NEARBY[-1][0]
        background = {
            _kind(piece)
            for piece in self.art.pieces_in((x - reach, y - reach, x + reach, y + reach))
            if not self._level.roles_at(*middle_of(piece.extent))
        }
        pieces = [
            piece
            for piece in self.art.pieces_in((x + 0.5, y + 0.5) * 2)
            if piece.layer.kind != "objects" and math.dist(middle_of(piece.extent), cell) < 1.2
        ]
        return [piece for piece in pieces if _kind(piece) not in background] or pieces[-1:]

    def _pieces_of_shape(self, number: int) -> list[Piece]:
        """Its object's picture, or else the tiles under it that are unlike those around it."""
        if number in self.art.of_shapes:
            return [self.art.of_shapes[number]]
        shape = self._level.shapes[number]
        x0, y0, x1, y1 = extent_in_editor(shape)
        own, others = [], set()
        for piece in self.art.pieces_in(grown((x0, y0, x1, y1), 1)) if shape.role != "zone" else ():
            left, low, right, high = grown(piece.extent, -0.05)
            x, y = middle_of(piece.extent)
            is_cut_from = piece.tile and piece.tile.outlines and left < x1 and x0 < right
            if (x0 < x < x1 and y0 < y < y1) or (is_cut_from and low < y1 and y0 < high):
                own.append(piece)
            elif not (piece.tile and piece.tile.outlines):
                others.add(_kind(piece))
        return [piece for piece in own if piece.is_tile and _kind(piece) not in others]

    def _pieces_of_object(self, thing: LevelObject) -> list[Piece]:
        """Its own picture, or the tiles that it was painted as."""
        if thing.id:
            return [piece for piece in [self.art.by_id.get(thing.id)] if piece]
        middle = thing.x, thing.y + thing.height / 2
        areas = map(extent_in_editor, thing.shapes or [box_of(thing)])
        if tiles := {p.key: p for area in areas for p in self.art.tiles_in(area, thing.layer)}:
            return list(tiles.values())

        def distance(piece: Piece) -> float:
            if piece.item is None:
                return math.dist(middle_of(piece.extent), middle)
            x, y, width, height = scene_of(self._level).rectangle_in_tiles(piece.item.frame.bounds)
            return math.dist((x + width / 2, y + height / 2), middle)

        pieces = [each for each in self.art.pieces_in(middle * 2) if each.layer.path == thing.layer]
        return [each for each in sorted(pieces, key=distance)[:1] if distance(each) < 0.5]


def _kind(piece: Piece) -> object:
    """Equal for the pieces of one layer that are the same tile, however they are flipped."""
    return piece.layer, piece.sprite.image, piece.sprite.source
