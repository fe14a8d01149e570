"""A level's tile art, as plain data for whoever draws it. No image is opened here."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from surefoot._formats.scene import Colour, Layer, Picture
from surefoot._formats.source import source_of
from surefoot._world.level import Level


class Sprite(NamedTuple):
    """Part of an image, placed in the level.

    Cut `source` (left, top, width, height in pixels; None is the whole image). Swap its x and y
    if `transposed`, then flip it. Stretch it over `width` by `height` tiles from its bottom-left
    corner (`x`, `y`), and turn it `rotation` degrees clockwise about its centre. Pixels of the
    colour `colour_key` are transparent.
    """

    image: Path
    source: tuple[int, int, int, int] | None
    x: float
    y: float
    width: float
    height: float
    flip_x: bool = False
    flip_y: bool = False
    transposed: bool = False
    rotation: float = 0.0
    opacity: float = 1.0
    colour_key: Colour | None = None


def sprites_of(level: Level) -> Iterator[Sprite]:
    """The sprites of the visible layers whose images are present, in drawing order."""
    scene = source_of(level).scene
    if scene is None or level.is_height_map:
        return
    is_present = cache(os.path.isfile)
    for layer in scene.layers:
        for dx, dy, picture in _pictures(layer) if layer.opacity > 0 else ():
            if is_present(picture.image):
                left, top, width, height = picture.place
                yield Sprite(
                    picture.image,
                    picture.source,
                    *scene.rectangle_in_tiles((left + dx, top + dy, width, height)),
                    picture.flip_x,
                    picture.flip_y,
                    picture.transposed,
                    picture.rotation,
                    layer.opacity,
                    picture.colour_key,
                )


def _pictures(layer: Layer) -> Iterator[tuple[float, float, Picture]]:
    for left, top, value in layer.cells():
        if picture := layer.tiles[value].picture:
            yield left, top, picture
    for item in layer.items:
        if item.picture:
            yield 0.0, 0.0, item.picture
