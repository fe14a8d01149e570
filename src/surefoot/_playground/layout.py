"""How a window of any size is shared by the game, the key bar and the panel."""

from dataclasses import dataclass

import pygame

DESIGN_SIZE = (1280, 720)
_SMALLEST_SCALE = 0.85  # Below this, small text is not legible.
_PANEL_WIDTH, _KEY_BAR_HEIGHT = 400, 36
_MOST_PANEL_SHARE = 0.47


@dataclass(frozen=True)
class UiScale:
    """Call it with a length or a font size at `DESIGN_SIZE`, to get pixels in this window."""

    factor: float

    def __call__(self, length: float) -> int:
        return round(length * self.factor)


@dataclass(frozen=True)
class Layout:
    px: UiScale
    game: pygame.Rect
    key_bar: pygame.Rect
    panel: pygame.Rect


def layout_of(size: tuple[int, int], with_panel: bool) -> Layout:
    width, height = size
    px = UiScale(max(_SMALLEST_SCALE, min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])))
    panel_width = min(px(_PANEL_WIDTH), int(width * _MOST_PANEL_SHARE)) if with_panel else 0
    game = pygame.Rect(0, 0, width - panel_width, max(1, height - px(_KEY_BAR_HEIGHT)))
    key_bar = pygame.Rect(0, game.bottom, game.width, height - game.bottom)
    return Layout(px, game, key_bar, pygame.Rect(game.right, 0, panel_width, height))
