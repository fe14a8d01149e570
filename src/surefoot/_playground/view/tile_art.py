"""Draw a level's own tile art."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import pygame

from surefoot import Box, Level
from surefoot._formats.art import Sprite, sprites_of
from surefoot._playground.areas import Area, AreaIndex, around, grown
from surefoot._playground.view.pen import Pen, Point

_MOST_PIXELS = 20_000_000  # For one sprite on screen. A larger one is left out.
_SAMPLES = 200
_NEAR = 0.05
_BACKDROP_TILES = 64  # A sprite that covers more is a background, and shows no ground.


class TileArt:
    """Images that cannot be read are left out."""

    def __init__(self, level: Level) -> None:
        self._image = cache(_read_image)
        self._look = lru_cache(1_024)(self._make_look)
        sprites = (each for each in sprites_of(level) if self._image(each.image, each.colour_key))
        self._sprites = AreaIndex((_area(sprite), sprite) for sprite in sprites)
        self._riders = dict(self._find_riders(level))
        self._riding = set(self._riders.values())
        self.shows_ground = bool(self._sprites) and self._covers_ground(level)

    def __bool__(self) -> bool:
        return bool(self._sprites)

    def paint(self, pen: Pen) -> None:
        """All but the sprites of moving platforms."""
        for sprite in self._sprites.within(pen.area):
            if sprite not in self._riding:
                self._stamp(pen, sprite)

    def paint_platform(self, pen: Pen, box: Box, corner: Point) -> bool:
        """Paint a moving platform where it is now. False if it has no sprite."""
        if sprite := self._riders.get(box):
            x, y = sprite.x + corner[0] - box.x, sprite.y + corner[1] - box.y
            self._stamp(pen, sprite._replace(x=x, y=y))
        return sprite is not None

    def _find_riders(self, level: Level) -> Iterator[tuple[Box, Sprite]]:
        """The topmost sprite that each moving platform was cut from."""
        for box in level.shapes:
            if isinstance(box, Box) and box.route:
                for sprite in self._sprites.within(around(box.x, box.y, _NEAR)):
                    same_span = abs(sprite.x - box.x) + abs(sprite.width - box.width) < _NEAR
                    spare_top = sprite.y + sprite.height - box.y - box.height
                    if same_span and -_NEAR < spare_top < 1 - _NEAR:
                        yield box, sprite

    def _stamp(self, pen: Pen, sprite: Sprite) -> None:
        left, bottom = pen.pixel((sprite.x, sprite.y))
        right, top = pen.pixel((sprite.x + sprite.width, sprite.y + sprite.height))
        rect = pygame.Rect(left, top, right - left, bottom - top)
        if 0 < rect.width * rect.height <= _MOST_PIXELS:
            if look := self._look(sprite._replace(x=0, y=0), rect.size):
                pen.surface.blit(look, look.get_rect(center=rect.center))

    def _make_look(self, sprite: Sprite, size: tuple[int, int]) -> pygame.Surface | None:
        image = self._image(sprite.image, sprite.colour_key)
        assert image
        source = image.get_rect().clip(sprite.source or image.get_rect())
        if not source:
            return None
        look = image.subsurface(source)
        if sprite.transposed:
            look = pygame.transform.flip(pygame.transform.rotate(look, -90), True, False)
        look = pygame.transform.flip(look, sprite.flip_x, sprite.flip_y)
        shrinks = size[0] < look.width
        look = (pygame.transform.smoothscale if shrinks else pygame.transform.scale)(look, size)
        look = pygame.transform.rotate(look, -sprite.rotation) if sprite.rotation else look
        look.set_alpha(round(255 * min(1.0, sprite.opacity)))
        return look

    def _covers_ground(self, level: Level) -> bool:
        """Whether most of the solids have art, so that the playground need not draw its own."""
        width, height = level.size
        columns = range(0, width, max(1, width // 20))
        rows = range(0, height, max(1, height // _SAMPLES))
        places = [
            around(x + 0.5, y + 0.5, 0)
            for x in columns
            for y in rows
            if "solid" in level.roles_at(x, y)
        ]
        solids = [shape.bounds for shape in level.shapes if shape.role == "solid"]
        places += [(x0, y0, x1, y1) for x0, y0, _, x1, y1, _ in solids[:_SAMPLES]]
        covered = [
            any(each.width * each.height <= _BACKDROP_TILES for each in self._sprites.within(place))
            for place in places
        ]
        return 2 * sum(covered) >= len(covered)


def _area(sprite: Sprite) -> Area:
    area = sprite.x, sprite.y, sprite.x + sprite.width, sprite.y + sprite.height
    return grown(area, max(sprite.width, sprite.height) / 2) if sprite.rotation else area


def _read_image(path: Path, colour_key: tuple[int, int, int] | None) -> pygame.Surface | None:
    try:
        image = pygame.image.load(path)
    except (pygame.error, OSError):
        return None
    with_alpha = pygame.Surface(image.get_size(), pygame.SRCALPHA)  # Converting needs a window.
    with_alpha.blit(image, (0, 0))
    if colour_key:
        with pygame.PixelArray(with_alpha) as pixels:
            pixels.replace((*colour_key, 255), (0, 0, 0, 0))
    return with_alpha
