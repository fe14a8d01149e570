"""Words on the screen."""

from collections.abc import Iterable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pygame

from surefoot._playground.layout import UiScale
from surefoot._playground.view.colours import CREAM, NIGHT, Colour

_LONGEST = 600
_SMALLEST_FONT = 10


@lru_cache(32)
def _font(size: int, bold: bool) -> pygame.Font:
    """pygame_gui's own, found without importing it, or else pygame's."""
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # Fonts do not outlive pygame.quit().
    spec = find_spec("pygame_gui")
    name = "NotoSans-Bold.ttf" if bold else "NotoSans-Regular.ttf"
    path = Path(spec.origin).parent / "data" / name if spec and spec.origin else None
    return pygame.Font(path if path and path.is_file() else None, size)


@lru_cache(256)
def words(
    text: str, size: int, colour: Colour = CREAM, *, bold: bool = True, width: int = 0
) -> pygame.Surface:
    """`text` as a picture, wrapped at `width` pixels if that is given."""
    shown = "".join(c if c.isprintable() or c == "\n" else "?" for c in text[:_LONGEST])
    font = _font(size, bold)
    fits = "\n" not in shown and font.size(shown)[0] <= width
    image = font.render(shown or " ", True, colour, wraplength=0 if fits else max(0, width))
    return image.subsurface(0, 0, max(1, image.get_bounding_rect().right), image.height)


def fitted_words(text: str, size: int, colour: Colour, room: tuple[int, int]) -> pygame.Surface:
    """Wrapped to the room's width. If too tall, it is made smaller, and at last shorter."""
    while True:
        image = words(text, size, colour, width=max(room[0], 4 * size))
        if image.height <= room[1] or len(text) < 16:
            return image
        if size > _SMALLEST_FONT:
            size = max(_SMALLEST_FONT, size * 7 // 8)
        else:
            text = text[: min(len(text), _LONGEST) * 3 // 4] + "..."


def plate(
    surface: pygame.Surface, rect: pygame.Rect, colour: Colour, radius: int, opacity: int = 225
) -> None:
    """A rounded background."""
    image = pygame.Surface(rect.size, pygame.SRCALPHA)
    pygame.draw.rect(image, (*colour, opacity), image.get_rect(), border_radius=radius)
    surface.blit(image, rect)


def label_rect(text: pygame.Surface, px: UiScale) -> pygame.Rect:
    padding = min(text.height // 2, px(10))
    return text.get_rect().inflate(2 * padding, padding // 3 * 2)


def label(
    surface: pygame.Surface,
    text: pygame.Surface,
    px: UiScale,
    background: Colour = NIGHT,
    **place: Any,
) -> pygame.Rect:
    """Words on a plate, placed by an attribute of its rect: `midtop=(x, y)`."""
    rect = label_rect(text, px).move_to(**place)
    plate(surface, rect, background, px(8))
    surface.blit(text, text.get_rect(center=rect.center))
    return rect


def captions(
    surface: pygame.Surface,
    texts: Iterable[tuple[pygame.Surface, tuple[int, int]]],
    px: UiScale,
    most_rows: int = 9,
) -> None:
    """Labels under those of their pixels that are on the surface, kept whole and apart.

    One that others would push `most_rows` down is left out.
    """
    placed: list[pygame.Rect] = []
    whole = surface.get_rect()
    for text, pixel in texts:
        rect = label_rect(text, px).move_to(midtop=pixel).move(0, px(10)).clamp(whole)
        lowest = rect.top + most_rows * rect.height
        while (index := rect.collidelist(placed)) >= 0:
            rect.top = placed[index].bottom + 1
        if whole.collidepoint(pixel) and whole.contains(rect) and rect.top < lowest:
            placed.append(label(surface, text, px, topleft=rect.topleft))
