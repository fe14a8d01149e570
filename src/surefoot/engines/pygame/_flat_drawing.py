"""Draw a side view's tiles and shapes in flat colours."""

from collections.abc import Iterable, Mapping
from typing import Any

import pygame

from surefoot.engines._role_colours import ROLE_COLOURS
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._visible_shapes import VisibleShape

_DEFAULT_COLOURS: dict[str, Any] = {**ROLE_COLOURS, "zone": None}


def colour_of(role: str, name: str, colours: Mapping[str, Any]) -> Any:
    if name and name in colours:
        return colours[name]
    return colours[role] if role in colours else _DEFAULT_COLOURS.get(name, _DEFAULT_COLOURS[role])


def draw_flat(
    surface: pygame.Surface,
    shapes: Iterable[VisibleShape],
    pixels: Pixels,
    camera: tuple[int, int],
    colours: Mapping[str, Any],
) -> None:
    """`colours` replace the defaults, by role or name. What has the colour None is not drawn."""
    left, top = camera
    for shape in shapes:
        colour = colour_of(shape.role, shape.name, colours)
        if colour is None:
            continue
        if shape.corners is None:
            rect = shape.rect.move(-left, -top)
            if shape.role == "one_way":  # Only its top stops anything.
                rect.height = max(1, round(pixels.tile_height / 4))
            pygame.draw.rect(surface, colour, rect)
            continue
        points = [(x - left, y - top) for x, y in (pixels.point(*each) for each in shape.corners)]
        if shape.filled:
            pygame.draw.polygon(surface, colour, points)
        else:
            pygame.draw.lines(surface, colour, False, points, 2)
