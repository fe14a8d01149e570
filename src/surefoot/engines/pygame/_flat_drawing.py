"""Draw a side view's tiles and shapes in flat colours."""

from collections.abc import Iterable, Mapping
from typing import Any

import pygame

from surefoot import InvalidValueError
from surefoot._base import values
from surefoot._base.errors import brief
from surefoot.engines._role_colours import ROLE_COLOURS
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._visible_shapes import VisibleShape

_DEFAULT_COLOURS: dict[str, Any] = {**ROLE_COLOURS, "zone": None}


def checked_colours(colours: Any) -> Mapping[str, Any]:
    """The argument `colors` of `draw`."""
    if colours:
        values.instance("colors", colours, Mapping, 'Write it as {"solid": "sienna"}.')
        for name, colour in colours.items():
            if not isinstance(colour, int):  # `Surface.map_rgb` gives ints that `Color` refuses.
                checked_colour(f"colors[{name!r}]", colour)
    return colours or {}


def checked_colour(name: str, colour: Any) -> pygame.Color | None:
    try:
        return None if colour is None else pygame.Color(colour)
    except (TypeError, ValueError):
        raise InvalidValueError(
            f'{name} must be a colour, such as "gold" or (255, 215, 0), not {brief(colour)}'
        ) from None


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
