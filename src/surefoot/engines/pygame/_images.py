"""Read a level's images, and cut, flip and scale its sprites from them."""

from functools import cache, lru_cache
from pathlib import Path

import pygame

from surefoot._formats.art import Sprite
from surefoot._formats.scene import Colour

MOST_PIXELS = 20_000_000  # For one sprite on screen. A larger one is left out.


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

    def _cut_afresh(self, sprite: Sprite, size: tuple[int, int]) -> pygame.Surface | None:
        sheet = self.read(sprite.image, sprite.colour_key)
        source = sheet and sheet.get_rect().clip(sprite.source or sheet.get_rect())
        if not (sheet and source):
            return None
        image = sheet.subsurface(source)
        if sprite.transposed:
            image = pygame.transform.flip(pygame.transform.rotate(image, -90), True, False)
        image = pygame.transform.flip(image, sprite.flip_x, sprite.flip_y)
        shrinks = size[0] < image.get_width()  # Enlarged pixel art must stay crisp.
        image = (pygame.transform.smoothscale if shrinks else pygame.transform.scale)(image, size)
        image = pygame.transform.rotate(image, -sprite.rotation) if sprite.rotation else image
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
