"""A running level's picture, kept in step with its edits. The side and top views build on it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any

import pygame

from surefoot import Box, LevelObject, Shape, Simulation
from surefoot._base.persistent_map import ABSENT, PersistentMap
from surefoot.engines.pygame._chunks import Chunks
from surefoot.engines.pygame._images import clear_surface
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._tile_art import Piece, TileArt

Cell = tuple[int, int]

# Where an edited cell looks for art to borrow: offsets from it, nearest first.
NEARBY = sorted(product(range(-8, 9), repeat=2), key=lambda at: abs(at[0]) + abs(at[1]))
_OVERHANG = 4  # In tiles: how far a moving shape's picture may reach beyond it.


class Scenery(ABC):
    """What stays still is painted once, in chunks.

    A shape of the level's is *loose* once it can move or has been removed. Its art is then left out
    of the chunks, and is drawn on each frame wherever the shape is.
    """

    def __init__(self, simulation: Simulation, pixels: Pixels) -> None:
        self._simulation, self._pixels = simulation, pixels
        self._level, self._world = simulation.level, simulation.world
        self.art = TileArt(self._level)
        self._colours: dict[str, Any] = {}
        self._still = Chunks(self._painted)
        self._edits = PersistentMap()
        self._edited: set[Cell] = set()
        # By shape id, the art of each loose shape.
        self._loose: dict[int, list[Piece]] = {}
        # The id that each removed shape had, to know it again if it is put back.
        self._removed: dict[Shape, int] = {}
        # For each piece that is not in the chunks, by key: how many reasons there are.
        self._left_out: Counter[object] = Counter()
        # The objects that are not drawn, each with who hides it: the game, or a rule.
        self._hidden: dict[LevelObject, set[object]] = {}
        # For each piece, by key: how many hidden objects it shows.
        self._hidden_keys: Counter[object] = Counter()
        self._has_started = False

    def catch_up(self) -> None:
        """Repaint what has been edited since the last call."""
        edits = self._simulation._level_state.saved_edits()
        changed = list(self._edits.keys_that_differ(edits))
        self._edits = edits
        numbers = {key[1] for key in changed if key[0] in ("shape", "glide")}
        if not self._has_started:
            self._has_started = True
            numbers.update(range(len(self._level.shapes)))
        for number in sorted(numbers):
            self._shape_changed(number)
        for key in changed:
            if key[0] == "tile":
                (self._edited.discard if edits.get(key) is ABSENT else self._edited.add)(key[1:])
                self._cell_changed(key[1:])
            elif key[0] == "object":
                self.hide(self._level.objects[key[1]], edits.get(key) is not ABSENT, key)

    def hide(self, thing: LevelObject, is_hidden: bool, reason: object = "game") -> None:
        """Stop drawing an object's picture, or draw it again if no other reason is left."""
        before = self._hidden.pop(thing, set())
        if after := before | {reason} if is_hidden else before - {reason}:
            self._hidden[thing] = after
        if bool(before) != bool(after):
            pieces = self._pieces_of_object(thing)
            for piece in pieces:
                self._hidden_keys[piece.key] += 1 if is_hidden else -1
            self._leave_out(pieces, is_hidden)

    def shows(self, thing: LevelObject | None, shapes: Sequence[int]) -> bool:
        """Whether the art has a picture of an object, or of any of these shapes of the level's."""
        return bool(thing and self._pieces_of_object(thing)) or any(
            map(self._pieces_of_shape, shapes)
        )

    def _with_overhang(self, view: pygame.Rect) -> pygame.Rect:
        """Where to look for the moving shapes whose pictures may reach into `view`."""
        pixels = self._pixels
        return view.inflate(2 * _OVERHANG * pixels.tile_width, 2 * _OVERHANG * pixels.tile_height)

    def _draw_still(
        self, surface: pygame.Surface, view: pygame.Rect, colours: Mapping[str, Any]
    ) -> None:
        self.catch_up()
        if colours != self._colours:
            self._recolour(colours)
        for left, top, image in self._still.under(view):
            surface.blit(image, (left - view.x, top - view.y))
        self._still.prepare(view)

    def _recolour(self, colours: Mapping[str, Any]) -> None:
        self._colours = dict(colours)
        self._still.forget()

    def _painted(self, rect: pygame.Rect) -> pygame.Surface:
        image = clear_surface(rect.size)
        self._paint(image, rect)
        if pygame.mask.from_surface(image, 254).count() < rect.w * rect.h:
            return image
        opaque = pygame.Surface(rect.size, 0, 32)  # No alpha, which is quicker to draw.
        opaque.blit(image, (0, 0))
        return opaque

    def _shape_changed(self, number: int) -> None:
        if number >= len(self._level.shapes):
            return
        is_gone = number not in self._world.shapes
        if is_gone:
            self._removed[self._level.shapes[number]] = number
        if number in self._loose and not (is_gone or self._moves(number)):
            self._leave_out(self._loose.pop(number), False)
        elif number not in self._loose and (is_gone or self._moves(number)):
            self._loose[number] = self._pieces_of_shape(number)
            self._leave_out(self._loose[number], True)

    def _moves(self, number: int) -> bool:
        shape = self._world.shapes[number]
        has_route = isinstance(shape, Box) and shape.route is not None
        return has_route or self._edits.get(("glide", number)) is not ABSENT

    def _original(self, number: int) -> int | None:
        """A shape's index in the level, which it keeps when it is removed and added again."""
        is_own = number < len(self._level.shapes)
        return number if is_own else self._removed.get(self._world.shapes[number])

    @cached_property
    def _unpictured(self) -> set[int]:
        """The shapes that rules remove or add, and that have no art. They are drawn plainly."""
        index = self._simulation._level_state.things
        keys = set(index.absent_at_first())
        for trigger in index.triggers():
            keys.update(trigger.removes, trigger.toggles)
        return {
            number
            for _, _, owner, numbers in map(index.things.__getitem__, keys)
            for number in numbers
            if self._level.shapes[number].role != "zone" and not self.shows(owner, [number])
        }

    def _is_coloured(self, shape: Shape) -> bool:
        return shape.role in self._colours or shape.name in self._colours

    def _leave_out(self, pieces: Iterable[Piece], is_left_out: bool) -> None:
        for piece in pieces:
            self._left_out[piece.key] += 1 if is_left_out else -1
            if not self._left_out[piece.key]:
                del self._left_out[piece.key]
            self._repaint(self._pixels.rect(*piece.extent))

    def _repaint(self, rect: pygame.Rect) -> None:
        self._still.forget(rect)

    @abstractmethod
    def _paint(self, image: pygame.Surface, rect: pygame.Rect) -> None:
        """Paint what stays still in `rect`."""

    @abstractmethod
    def _cell_changed(self, cell: Cell) -> None: ...

    @abstractmethod
    def _pieces_of_shape(self, number: int) -> list[Piece]: ...

    @abstractmethod
    def _pieces_of_object(self, thing: LevelObject) -> list[Piece]: ...
