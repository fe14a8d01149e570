"""The playground's own scenery, painted once in squares at the present zoom."""

from collections.abc import Callable

import pygame

from surefoot._playground.game import Game
from surefoot._playground.view.pen import Pen, painted
from surefoot.engines.pygame._chunks import Chunks

_AHEAD = 256  # Pixels around the view.
_SPILL = 1.5  # Tiles beside a shape that its outline and its shadow reach.
_ENDLESS = 2**29


class ChunkCache:
    def __init__(self, paint: Callable[[Pen], None], game: Game, supersampling: int) -> None:
        self._paint, self._supersampling = paint, supersampling
        self._scale, self._chunks_made = 1.0, 0
        self._chunks = Chunks(self._make)
        self._shapes = set(game.sim.world.shapes)

    def take_up_changes(self, game: Game) -> bool:
        """Rules only take the level's shapes away and put them back. True if any came or went."""
        before, self._shapes = self._shapes, set(game.sim.world.shapes)
        for key in before ^ self._shapes:
            left, _, _, right, _, _ = game.level.shapes[key].bounds
            x, width = (left - _SPILL) * self._scale, (right - left + 2 * _SPILL) * self._scale
            self._chunks.forget(pygame.Rect(x, -_ENDLESS, width, 2 * _ENDLESS))
        return before != self._shapes

    def draw(self, pen: Pen) -> None:
        if pen.scale != self._scale:
            self._scale = pen.scale
            self._chunks.forget()
        view, before = pen.surface.get_rect(topleft=pen.corner), self._chunks_made
        # Paint one off-screen chunk each frame, so that a new row of them never stalls one.
        for _ in self._chunks.under(view.inflate(2 * _AHEAD, 2 * _AHEAD)):
            if self._chunks_made > before:
                break
        for _, _, (image, rect) in self._chunks.under(view):
            pen.surface.blit(image, rect.move(pen.origin))

    def _make(self, rect: pygame.Rect) -> tuple[pygame.Surface, pygame.Rect]:
        """Cropped to what was painted."""
        self._chunks_made += 1
        origin = -rect.x, -rect.y
        image = painted(rect.size, self._scale, origin, self._paint, self._supersampling)
        used = image.get_bounding_rect()
        return image.subsurface(used).copy(), used.move(rect.topleft)
