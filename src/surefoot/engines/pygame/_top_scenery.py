"""Draw a height map from above, with figures among its cliffs and bridges."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import pygame

from surefoot import LevelObject, Ramp, Shape, Simulation
from surefoot._formats.art import scene_of
from surefoot.engines._extents import Extent, ExtentIndex, middle_of
from surefoot.engines.pygame import _plain_blocks
from surefoot.engines.pygame._blocks import (
    SOLID_ROLES,
    Block,
    BlockMap,
    Sight,
    Vector,
    offset_of,
    pixel_offset,
    seen_extent,
)
from surefoot.engines.pygame._figures import LEVEL_WITH, Figure, shadow, shadow_image, upright
from surefoot.engines.pygame._flat_drawing import colour_of
from surefoot.engines.pygame._images import MOST_PIXELS, clear_surface
from surefoot.engines.pygame._occlusion import Appearance, Occluder, cover, without
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._scenery import Cell, Scenery
from surefoot.engines.pygame._tile_art import Piece
from surefoot.engines.pygame._top_art import ColumnPatcher, standees_of, tiles_of

_SEE_THROUGH = 170  # The alpha of a plain shape that bodies can enter.


class TopScenery(Scenery):
    """The art is drawn as the editor shows it, and each figure is cut to what is not hidden."""

    def __init__(self, simulation: Simulation, pixels: Pixels) -> None:
        super().__init__(simulation, pixels)
        self._blocks = BlockMap(simulation, pixels, self._edited)
        self._patcher = ColumnPatcher(self._level, self._blocks, pixels, self._paint_art)
        standees = list(standees_of(self._level, self.art))
        self._standees = ExtentIndex((each.piece.extent, each) for each in standees)
        self._standee_of = {number: each for each in standees for number in each.shapes}
        self._standing = {id(each.thing) for each in standees}
        self._left_out.update(each.piece.key for each in standees)
        self._occluder = Occluder(
            self._world, self._blocks, self.art, pixels, self._appearance_of, self._left_out
        )
        # By shape id: the pixels that a still one covers, and the picture of a loose one.
        self._painted_rects: dict[int, pygame.Rect] = {}
        self._pictures: dict[int, tuple[pygame.Surface, pygame.Rect] | None] = {}

    @cached_property
    def rect(self) -> pygame.Rect:
        """The editor's map, or with no art all that the level began with."""
        level = self._level
        if self.art.shows_ground:
            width, rows = scene_of(level).size
            return self._pixels.rect(0, -rows, width, 0)
        lines = ([top for top in line if top is not None] for line in level.heights or ())
        spans = [(z - max(tops), z + 1 - min(tops)) for z, tops in enumerate(lines) if tops]
        first, last = min([0, *(a for a, _ in spans)]), max([level.size[1], *(b for _, b in spans)])
        return self._pixels.rect(0, -last, level.size[0], -first)

    def sight(self, column: float, row: float) -> Sight | None:
        self.catch_up()
        return self._blocks.sight(column, row)

    def shows(self, thing: LevelObject | None, shapes: Sequence[int]) -> bool:
        is_standee = id(thing) in self._standing or any(n in self._standee_of for n in shapes)
        return is_standee or super().shows(thing, shapes)

    def draw(
        self,
        surface: pygame.Surface,
        corner: tuple[int, int],
        figures: Iterable[Figure] = (),
        silhouette: Any = None,
        colours: Mapping[str, Any] | None = None,
    ) -> None:
        """`corner` is the top left pixel. What is hidden shows in the `silhouette` colour."""
        view = surface.get_rect(topleft=corner)
        self._draw_still(surface, view, colours or {})
        figures = [*self._standees_in(view), *self._loose_shapes_in(view), *figures]
        figures = sorted(
            (each for each in figures if view.colliderect(each.rect)),
            key=lambda each: (round(each.y, 4), each.z),
        )
        rects, silhouettes = [each.rect for each in figures], []
        for index, figure in enumerate(figures):
            part = figure.rect.clip(view)
            image = figure.image_in(part)
            hidden, place = self._occluder.hidden(figure, part), part.move(-view.x, -view.y)
            others = [n for n in part.collidelistall(rects) if figure.is_behind(figures[n])]
            cover(hidden, part, (figures[n] for n in others if n < index))
            surface.blit(without(image, hidden), place)
            if silhouette is not None and figure.has_silhouette:
                scenery = (figures[n] for n in others if not figures[n].has_silhouette)
                cover(hidden, part, scenery)
                shape = pygame.mask.from_surface(image).overlap_mask(hidden, (0, 0))
                outline = shape.to_surface(setcolor=silhouette, unsetcolor=(0, 0, 0, 0))
                silhouettes.append((outline, place))
        surface.blits(silhouettes)

    # What stays still.

    def _paint(self, image: pygame.Surface, rect: pygame.Rect) -> None:
        if self.art.shows_ground:
            self._paint_art(image, rect)
            self._patcher.patch(image, rect, {x for x, _ in self._edited})
        else:
            self._paint_plain_ground(image, rect)
        still = [
            number
            for number in self._blocks.shapes_in(rect)
            if self._appearance_of(number) is not Appearance.FIGURE
        ]
        for number in sorted(still, key=lambda each: self._world.shapes[each].bounds[1:3]):
            shape = self._world.shapes[number]
            part = self._pixels.rect(*seen_extent(shape)).clip(rect)
            if part and (plain := self._plain_image(number, part)):
                hidden = self._occluder.hidden(_figure_of(shape, number, plain, part), part)
                image.blit(without(plain, hidden), part.move(-rect.x, -rect.y))
            elif self._edited and self.art.shows_ground:  # A patch may have covered a bridge.
                own = (each for each in tiles_of(shape, self.art) if each.key not in self._left_out)
                self.art.stamp(image, own, self._pixels, rect.topleft)

    def _paint_art(self, image: pygame.Surface, rect: pygame.Rect) -> None:
        self.art.draw(image, self._pixels, rect.topleft, self._left_out)

    def _paint_plain_ground(self, image: pygame.Surface, rect: pygame.Rect) -> None:
        """Plain columns, over the backdrops and under whatever other art there is."""
        under: list[Piece] = []
        over: list[Piece] = []
        for piece in self._painted_in(self._pixels.extent(rect)):
            x, up = middle_of(piece.extent)
            if piece.layer not in self.art.on_footprints:
                (under if piece.is_backdrop else over).append(piece)
            elif self._ground_at(x, -up) is None:
                under.append(piece)
        self.art.stamp(image, under, self._pixels, rect.topleft)
        _plain_blocks.paint_columns(image, rect, self._blocks, self._pixels, self._paint_top)
        self.art.stamp(image, over, self._pixels, rect.topleft)

    def _paint_top(self, image: pygame.Surface, rect: pygame.Rect, column: Block) -> None:
        """Put the tiles that lie on a column's footprint onto its top."""
        part = column.top(self._pixels).clip(rect)
        if part and self.art.on_footprints:
            pieces = self._painted_in((column.x0, -column.z1, column.x1, -column.z0))
            raised = replace(self._pixels, bottom=self._pixels.point(0, column.north)[1])
            own = (piece for piece in pieces if piece.layer in self.art.on_footprints)
            self.art.stamp(image.subsurface(part.move(-rect.x, -rect.y)), own, raised, part.topleft)

    def _painted_in(self, extent: Extent) -> list[Piece]:
        return [piece for piece in self.art.pieces_in(extent) if piece.key not in self._left_out]

    def _plain_colour(self, number: int) -> Any:
        """The colour to draw a shape in as a block. None if the art shows it, or it is unseen."""
        shape = self._world.shapes[number]
        is_in_art = self.art.shows_ground and self._original(number) is not None
        if is_in_art and not (self._is_coloured(shape) or number in self._unpictured):
            return None
        return colour_of(shape.role, shape.name, self._colours)

    def _plain_image(
        self, number: int, rect: pygame.Rect, colour: Any = None
    ) -> pygame.Surface | None:
        colour = self._plain_colour(number) if colour is None else colour
        if colour is None or rect.w * rect.h > MOST_PIXELS or not self._blocks.cut(number)[0]:
            return None
        image = clear_surface(rect.size)
        _plain_blocks.paint_shape(image, rect, self._blocks.cut(number)[0], colour, self._pixels)
        if self._world.shapes[number].role not in SOLID_ROLES:
            image.fill((255, 255, 255, _SEE_THROUGH), special_flags=pygame.BLEND_RGBA_MULT)
        return image

    # The level's own figures.

    def _appearance_of(self, number: int) -> Appearance:
        original = self._original(number)
        if self._is_loose(number) or original in self._standee_of:
            return Appearance.FIGURE
        if self._plain_colour(number) is not None:
            return Appearance.PLAIN
        return (
            Appearance.TILES
            if self.art.shows_ground and original is not None
            else Appearance.UNSEEN
        )

    def _is_loose(self, number: int) -> bool:
        """Whether it moves, or was put back with art that is no longer in the chunks."""
        original = self._original(number)
        has_art = original in self._standee_of or (
            original in self._loose and self._loose[original]
        )
        return self._moves(number) or bool(has_art and original != number)

    def _standees_in(self, view: pygame.Rect) -> Iterator[Figure]:
        for piece, thing, shapes in self._standees.within(self._pixels.extent(view)):
            is_loose = any(number in self._loose for number in shapes)
            placed = self.art.image_of(piece, self._pixels)
            if placed and not is_loose and thing not in self._hidden:
                if shapes:
                    yield _figure_of(self._level.shapes[shapes[0]], shapes[0], *placed)
                else:
                    feet = thing.x, thing.y, thing.z
                    yield upright(*placed, feet, (thing.depth, piece.sprite.height))

    def _loose_shapes_in(self, view: pygame.Rect) -> Iterator[Figure]:
        pixels = self._pixels
        for number in self._blocks.shapes_in(self._with_overhang(view)):
            if not self._is_loose(number):
                continue
            if number not in self._pictures:
                self._pictures[number] = self._picture_of(number)
            if placed := self._pictures[number]:
                shape, offset = self._world.shapes[number], offset_of(self._simulation, number)
                rect = placed[1].move(pixel_offset(offset, pixels))
                yield _figure_of(shape, number, placed[0], rect, offset)
                yield from self._shadow_of(shape, offset)

    def _picture_of(self, number: int) -> tuple[pygame.Surface, pygame.Rect] | None:
        shape, original, pixels = self._world.shapes[number], self._original(number), self._pixels
        if original is not None and (standee := self._standee_of.get(original)):
            is_hidden = standee.thing in self._hidden
            return None if is_hidden else self.art.image_of(standee.piece, pixels)
        rect = pixels.rect(*seen_extent(shape))
        if image := self._plain_image(number, rect):
            return image, rect
        if original is None or not self.art.shows_ground or self._is_coloured(shape):
            return None
        if pieces := self._loose[original]:
            rect = rect.unionall([pixels.rect(*piece.extent) for piece in pieces])
            image = clear_surface(rect.size)
            self.art.stamp(image, pieces, pixels, rect.topleft)
        elif image := self._plain_image(number, rect, colour_of(shape.role, shape.name, {})):
            x0, _, z0, x1, y1, z1 = shape.bounds
            is_flush = self._ground_at((x0 + x1) / 2, (z0 + z1) / 2) == round(y1, 6)
            if is_flush and shape.role in SOLID_ROLES:  # Its top is a copy of the ground.
                top = pixels.rect(x0, y1 - z1, x1, y1 - z0)
                self._paint_art(image.subsurface((0, 0), top.size), top)
        return (image, rect) if image else None

    def _shadow_of(self, shape: Shape, offset: Vector) -> Iterator[Figure]:
        """A moving shape's shadow. With none, a rising lift would seem to be going north."""
        x0, y0, z0, x1, y1, z1 = (edge + offset[i % 3] for i, edge in enumerate(shape.bounds))
        floor = self._ground_at((x0 + x1) / 2, (z0 + z1) / 2)
        if floor is not None and y1 > floor + LEVEL_WITH and any(offset):
            rect = self._pixels.rect(x0, floor - z1, x1, floor - z0)
            if shape.role in SOLID_ROLES and rect.w * rect.h <= MOST_PIXELS:
                figure = shadow(shadow_image(rect.size, False), rect, floor, z1)
                yield figure._replace(y=min(figure.y, y0 - LEVEL_WITH), top=floor, back=z0)

    def _ground_at(self, x: float, z: float) -> float | None:
        return self._blocks.height_at(math.floor(x), math.floor(z))

    # Edits.

    def hide(self, thing: LevelObject, is_hidden: bool, reason: object = "game") -> None:
        super().hide(thing, is_hidden, reason)
        self._pictures.clear()

    def _cell_changed(self, cell: Cell) -> None:
        self._still.forget(self._blocks.column_changed(*cell))

    def _shape_changed(self, number: int) -> None:
        super()._shape_changed(number)
        self._blocks.shape_changed(number)
        shape = self._world.shapes.get(number)
        if not (shape and self._moves(number)):  # One that the game moves changes on each frame.
            self._pictures.pop(number, None)
        if number in self._painted_rects:
            self._still.forget(self._painted_rects.pop(number))
        if shape and self._appearance_of(number) is not Appearance.FIGURE:
            self._painted_rects[number] = self._pixels.rect(*seen_extent(shape))
            self._still.forget(self._painted_rects[number])

    def _recolour(self, colours: Mapping[str, Any]) -> None:
        super()._recolour(colours)
        self._pictures.clear()

    def _repaint(self, rect: pygame.Rect) -> None:
        super()._repaint(rect)
        self._occluder.forget(rect)

    def _pieces_of_shape(self, number: int) -> list[Piece]:
        return [] if number in self._standee_of else tiles_of(self._level.shapes[number], self.art)

    def _pieces_of_object(self, thing: LevelObject) -> list[Piece]:
        """The tiles that an object was painted as. A tile object has none: it is a `Standee`."""
        areas = [(thing.x, thing.y - thing.z) * 2]
        for x0, y0, z0, x1, _, z1 in (shape.bounds for shape in thing.shapes):
            areas.append((x0, y0 - z1, x1, y0 - z0))
        return list({p.key: p for at in areas for p in self.art.tiles_in(at, thing.layer)}.values())


def _figure_of(
    shape: Shape,
    number: int,
    image: pygame.Surface,
    rect: pygame.Rect,
    offset: Vector = (0.0, 0.0, 0.0),
) -> Figure:
    _, y0, z0, _, y1, z1 = (edge + offset[i % 3] for i, edge in enumerate(shape.bounds))
    # A body on stairs, or inside a goal, is drawn in front of it.
    is_entered = isinstance(shape, Ramp) or shape.role not in SOLID_ROLES
    return Figure(image, rect, y0, y1, z0 if is_entered else z1, z0, z1, number)
