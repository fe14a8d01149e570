"""Read a level's images, and cut, flip and scale its sprites from them."""

import math
from functools import cache, lru_cache
from pathlib import Path

import pygame
from pygame import transform

from surefoot._formats.art import Sprite
from surefoot._formats.scene import Colour

MOST_PIXELS = 20_000_000  # The largest image that is made whole.


class Images:
    """Each file is read once, and the sprites last used are kept."""

    def __init__(self) -> None:
        self.read = cache(_read)
        self._cut = lru_cache(2_048)(self._cut_afresh)

    def of(self, sprite: Sprite, size: tuple[int, int]) -> pygame.Surface | None:
        """The sprite stretched to `size`, and then turned. None if there is nothing to draw."""
        if not 0 < size[0] * size[1] <= MOST_PIXELS:
            return None
        return self._cut(sprite._replace(x=0, y=0), size)

    def draw_part(self, surface: pygame.Surface, sprite: Sprite, rect: pygame.Rect) -> None:
        """For a sprite too large to stretch whole over `rect`: stretch only what shows of it."""
        image, part = self._cut(sprite._replace(x=0, y=0), None), rect.clip(surface.get_rect())
        if image is None or not part:
            return
        across, down = rect.w / image.get_width(), rect.h / image.get_height()
        left, top = int((part.x - rect.x) / across), int((part.y - rect.y) / down)
        size = math.ceil(part.w / across) + 1, math.ceil(part.h / down) + 1
        source = image.get_rect().clip((left, top), size)
        x, y = round(left * across), round(top * down)
        size = round(source.right * across) - x, round(source.bottom * down) - y
        if size[0] * size[1] <= MOST_PIXELS:
            surface.blit(transform.scale(image.subsurface(source), size), rect.move(x, y))

    def _cut_afresh(self, sprite: Sprite, size: tuple[int, int] | None) -> pygame.Surface | None:
        sheet = self.read(sprite.image, sprite.colour_key)
        if sheet is None:
            return None
        source = pygame.Rect(sprite.source or sheet.get_rect())
        if not 0 < source.w * source.h <= max(MOST_PIXELS, sheet.get_width() * sheet.get_height()):
            return None
        image = clear_surface(source.size)  # A tile may reach past the edge of its sheet.
        image.blit(sheet, (-source.x, -source.y))
        if sprite.transposed:
            image = transform.flip(transform.rotate(image, -90), True, False)
        image = transform.flip(image, sprite.flip_x, sprite.flip_y)
        if size:
            shrinks = size[0] < image.get_width()  # Enlarged pixel art must stay crisp.
            image = (transform.smoothscale if shrinks else transform.scale)(image, size)
        image = transform.rotate(image, -sprite.rotation) if sprite.rotation else image
        if sprite.opacity < 1:
            alpha = round(255 * sprite.opacity)
            image.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
        return image


def clear_surface(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA, 32)


def with_alpha(image: pygame.Surface) -> pygame.Surface:
    """A copy with an alpha for each pixel. Unlike `convert_alpha`, it needs no window."""
    copy = clear_surface(image.get_size())
    copy.blit(image, (0, 0))
    return copy


def _read(path: Path, colour_key: Colour | None) -> pygame.Surface | None:
    try:
        image = with_alpha(pygame.image.load(path))
    except (pygame.error, OSError):
        return None
    if colour_key:
        with pygame.PixelArray(image) as pixels:
            pixels.replace((*colour_key, 255), (0, 0, 0, 0))
    return image
