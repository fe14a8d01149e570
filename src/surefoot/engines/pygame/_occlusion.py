"""Which pixels of a figure the level hides.

Those inside the outline of a block that is in front of it. Where tiles show the block, only the
pixels that they paint count, so that a body shows through the gaps in a bridge.
"""

import math
from collections.abc import Callable, Container, Iterable
from enum import Enum, auto
from functools import partial

import pygame
from pygame.mask import Mask

from surefoot import Ramp, World
from surefoot.engines.pygame._blocks import COLUMN, Block, BlockMap, seen_extent
from surefoot.engines.pygame._chunks import Chunks
from surefoot.engines.pygame._figures import LEVEL_WITH, Figure
from surefoot.engines.pygame._images import clear_surface, with_alpha
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._tile_art import Piece, TileArt

_STEP = 0.55  # In tiles: a shadow falls on floors this much higher or lower too, as on stairs.


class Appearance(Enum):
    """How a shape is drawn."""

    PLAIN = auto()  # As blocks of one colour.
    TILES = auto()  # As part of the tile layers.
    FIGURE = auto()  # As an image of its own, in order with the bodies.
    UNSEEN = auto()


class Occluder:
    """`appearance_of` takes a shape's id. `left_out` has the keys of the pieces not painted."""

    def __init__(
        self,
        world: World,
        blocks: BlockMap,
        art: TileArt,
        pixels: Pixels,
        appearance_of: Callable[[int], Appearance],
        left_out: Container[object],
    ) -> None:
        self._world, self._blocks, self._art, self._pixels = world, blocks, art, pixels
        self._appearance_of, self._left_out = appearance_of, left_out
        self._storeys = {layer.storey for layer in art.layers if layer.storey is not None}
        self._art_above: dict[float, Chunks[Mask]] = {}

    def forget(self, rect: pygame.Rect) -> None:
        """The art has changed there."""
        for masks in self._art_above.values():
            masks.forget(rect)

    def hidden(self, figure: Figure, part: pygame.Rect) -> Mask:
        """The pixels of `part`, a part of the figure's rect, that must not be drawn."""
        hidden, behind_art = Mask(part.size), Mask(part.size)
        blocks = list(self._blocks.solids_in(part))
        for block in blocks:
            for rect in figure.covered_by(block, self._pixels):
                appearance = self._appearance_of_block(block, figure.y)
                if appearance in (Appearance.PLAIN, Appearance.TILES):
                    _fill(hidden if appearance is Appearance.PLAIN else behind_art, part, rect)
        if behind_art.count():
            for left, top, art in self._above(figure.y).under(part):
                hidden.draw(behind_art.overlap_mask(art, (left - part.x, top - part.y)), (0, 0))
        if figure.is_shadow:
            hidden.draw(self._off_floor(blocks, figure.top, part), (0, 0))
        return hidden

    def _off_floor(self, blocks: list[Block], y: float, part: pygame.Rect) -> Mask:
        """The pixels of `part` that show no top near the height `y`."""
        mask = Mask(part.size)
        for block in blocks:
            if min(block.north, block.south) - _STEP < y < block.peak + _STEP:
                _fill(mask, part, block.top(self._pixels))
        mask.invert()
        return mask

    def _appearance_of_block(self, block: Block, y: float) -> Appearance:
        """PLAIN if it hides with its whole outline, and TILES if with the art within that."""
        if block.owner < 0:
            return (
                Appearance.TILES
                if block.owner == COLUMN and self._art.shows_ground
                else Appearance.PLAIN
            )
        shape, appearance = self._world.shapes[block.owner], self._appearance_of(block.owner)
        is_ramp = isinstance(shape, Ramp)
        if (
            appearance is Appearance.FIGURE and is_ramp
        ):  # Its whole image would hide those who climb it.
            return Appearance.PLAIN
        if appearance is Appearance.TILES and (is_ramp or block.bottom > y + LEVEL_WITH):
            # Stairs or a bridge that no higher art shows are painted on the ground's own layer.
            middle = pygame.Rect(self._pixels.rect(*seen_extent(shape)).center, (0, 0)).inflate(
                6, 6
            )
            probe = Mask(middle.size, fill=True)
            masks = self._above(y).under(middle)
            if not any(art.overlap(probe, (middle.x - x, middle.y - row)) for x, row, art in masks):
                return Appearance.PLAIN
        return appearance

    def _above(self, y: float) -> Chunks[Mask]:
        """The pixels of all art that may be higher than `y`."""
        storey = max((each for each in self._storeys if each <= y + LEVEL_WITH), default=-math.inf)
        if storey not in self._art_above:
            self._art_above[storey] = Chunks(partial(self._make_mask, storey))
        return self._art_above[storey]

    def _make_mask(self, storey: float, rect: pygame.Rect) -> Mask:
        image = clear_surface(rect.size)
        pieces = self._art.pieces_in(self._pixels.extent(rect))
        above = (each for each in pieces if self._is_above(each, storey))
        self._art.stamp(image, above, self._pixels, rect.topleft)
        return pygame.mask.from_surface(image)

    def _is_above(self, piece: Piece, storey: float) -> bool:
        if piece.key in self._left_out:
            return False
        if piece.layer.storey is None:  # A backdrop lies under the ground's layer.
            return piece.layer_order >= self._art.ground_order
        return piece.layer.storey > storey or bool(piece.tile and piece.tile.is_face)


def cover(mask: Mask, part: pygame.Rect, figures: Iterable[Figure]) -> None:
    """Add the figures' own pixels to a mask of `part`."""
    for figure in figures:
        shared = figure.rect.clip(part)
        offset = shared.x - part.x, shared.y - part.y
        mask.draw(pygame.mask.from_surface(figure.image_in(shared)), offset)


def without(image: pygame.Surface, hidden: Mask) -> pygame.Surface:
    if not hidden.count():
        return image
    return hidden.to_surface(with_alpha(image), setcolor=(0, 0, 0, 0), unsetcolor=None)


def _fill(mask: Mask, part: pygame.Rect, rect: pygame.Rect) -> None:
    if rect := rect.clip(part):
        mask.draw(Mask(rect.size, fill=True), (rect.x - part.x, rect.y - part.y))
