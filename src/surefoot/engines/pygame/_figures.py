"""Images that stand somewhere on a height map, and which parts of them are hidden.

From above, what is further south or higher is nearer. So a figure is hidden by all that lies south
of its front, and by all that hangs over its top.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from surefoot import Character
from surefoot.engines.pygame._blocks import Block, Vector
from surefoot.engines.pygame._images import MOST_PIXELS, clear_surface
from surefoot.engines.pygame._pixels import Pixels

LEVEL_WITH = 0.02  # In tiles: heights this close are the same.
_SHADOW = (16, 12, 36, 90)


class Figure(NamedTuple):
    """An image at `rect`, of something that reaches from `y` up to `top`.

    Figures are ordered by `z`. Blocks hide what lies north of `front`, and only those south of
    `back` can hang over it. `owner` is the shape that it shows, whose blocks do not hide it.
    """

    image: pygame.Surface
    rect: pygame.Rect
    y: float
    top: float
    z: float
    back: float
    front: float
    owner: int | None = None
    is_shadow: bool = False
    has_silhouette: bool = False

    def image_in(self, part: pygame.Rect) -> pygame.Surface:
        return self.image.subsurface(part.move(-self.rect.x, -self.rect.y))

    def is_behind(self, other: "Figure") -> bool:
        is_over = other.y > self.top - LEVEL_WITH and other.front > self.back
        is_nearer = other.z > self.z or is_over
        return is_nearer and other.top > self.y + LEVEL_WITH and not other.is_shadow

    def covered_by(self, block: Block, pixels: Pixels) -> Iterator[pygame.Rect]:
        """The rects in which a block is in front of the figure, or over it.

        A block that is no higher than its feet hides nothing, as an image may reach below them.
        """
        if block.peak <= self.y + LEVEL_WITH or block.owner == self.owner:
            return
        if block.z1 > self.front + LEVEL_WITH:
            z = max(block.z0, self.front)
            first_row = min(z - block.top_at(z), block.z1 - block.south)
            yield block.rect(pixels, first_row, block.z1 - block.bottom)
        is_flat = block.north == block.south
        if is_flat and block.z1 > self.back + LEVEL_WITH and block.peak > self.top + LEVEL_WITH:
            yield block.rect(pixels, block.first_row, block.z1 - max(block.bottom, self.top))


def upright(
    image: pygame.Surface, rect: pygame.Rect, feet: Vector, size: tuple[float, float]
) -> Figure:
    """Of a character or a thing, whose `size` is its depth and its height in tiles."""
    _, y, z = feet
    return Figure(image, rect, y, y + size[1], z, z, z + size[0] / 2)


def character_figure(character: Character, image: pygame.Surface, rect: pygame.Rect) -> Figure:
    figure = upright(image, rect, character.draw_position, character.size)
    return figure._replace(has_silhouette=True)


def drop_shadow(character: Character, feet: tuple[int, int], pixels: Pixels) -> Iterator[Figure]:
    """The shadow of a character whose feet are drawn at the pixel `feet`. Over a pit, nothing."""
    (_, y, z), half = character.draw_position, character.size[0] / 2
    size = 2 * math.ceil(half * pixels.tile_width), 2 * math.ceil(half * pixels.tile_height / 2)
    if (floor := character.floor_y) is not None and size[0] * size[1] <= MOST_PIXELS:
        floor = y if character.grounded else min(floor, y)
        image = shadow_image(size, True)
        middle = feet[0], feet[1] + round((y - floor) * pixels.tile_height)
        yield shadow(image, image.get_rect(center=middle), floor, z + half)


def shadow(image: pygame.Surface, rect: pygame.Rect, floor: float, front: float) -> Figure:
    """It sorts just under whatever stands on the same floor."""
    return Figure(image, rect, floor - LEVEL_WITH / 4, floor, front, front, front, is_shadow=True)


@lru_cache(256)
def shadow_image(size: tuple[int, int], is_round: bool) -> pygame.Surface:
    image = clear_surface(size)
    (pygame.draw.ellipse if is_round else pygame.draw.rect)(image, _SHADOW, image.get_rect())
    return image


@lru_cache(256)
def stand_in(size: tuple[int, int]) -> pygame.Surface:
    """For a body that has no image."""
    image, radius = clear_surface(size), size[0] // 3
    pygame.draw.rect(image, "#ff8a3d", image.get_rect(), border_radius=radius)
    pygame.draw.rect(image, "#4a2320", image.get_rect(), max(1, size[0] // 14), radius)
    return image
