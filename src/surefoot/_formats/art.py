"""A level's tile art, as plain data for whoever draws it. No image is opened here."""

from pathlib import Path
from typing import NamedTuple

from surefoot._formats.scene import Colour, Item, Layer, Picture, Scene
from surefoot._formats.source import source_of
from surefoot._formats.top_down.height_layer import height_layers, is_named_for_heights
from surefoot._world.level import Level
from surefoot._world.shapes import Box, Shape


class Sprite(NamedTuple):
    """Part of an image, placed in the level.

    Cut `source` (left, top, width, height in pixels; None is the whole image). Swap its x and y
    if `transposed`, then flip it. Stretch it over `width` by `height` tiles from its bottom-left
    corner (`x`, `y`), and turn it `rotation` degrees clockwise about its centre. Pixels of the
    colour `colour_key` are transparent.

    On a height map the place (x, y, z) is drawn at (x, y - z), so the map lies below y = 0.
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


def art_layers(level: Level) -> list[Layer]:
    """The layers that are drawn, from the back. One that only holds heights is not."""
    scene = source_of(level).scene
    if scene is None:
        return []
    is_data = level.is_height_map and not scene.is_painted
    heights = height_layers(scene) if is_data else []
    heights = list(filter(is_named_for_heights, heights)) or heights
    return [layer for layer in scene.layers if layer.opacity > 0 and layer not in heights]


def drawn_items(layer: Layer) -> list[Item]:
    """A layer's objects, from the back."""
    return sorted(layer.items, key=lambda item: item.position[1] if layer.sorts_items else 0)


def sprite_of(level: Level, layer: Layer, picture: Picture, dx: float = 0, dy: float = 0) -> Sprite:
    """A layer's picture, moved by some of the editor's pixels."""
    left, top, width, height = picture.place
    scene = scene_of(level)
    x, y, width, height = scene.rectangle_in_tiles((left + dx, top + dy, width, height))
    return Sprite(
        picture.image,
        picture.source,
        x,
        y - scene.size[1] if level.is_height_map else y,
        width,
        height,
        picture.flip_x,
        picture.flip_y,
        picture.transposed,
        picture.rotation,
        layer.opacity,
        picture.colour_key,
    )


def editor_pixel(level: Level, x: float, y: float) -> tuple[float, float]:
    """Where a sprite's x and y are in the editor."""
    scene = scene_of(level)
    return scene.to_pixels(x, y + scene.size[1] if level.is_height_map else y)


def scene_of(level: Level) -> Scene:
    """Of a level that has art."""
    scene = source_of(level).scene
    assert scene is not None
    return scene


def extent_in_editor(shape: Shape) -> tuple[float, float, float, float]:
    """Where a side view's editor shows a shape: its left, bottom, right and top.

    A platform that goes between two boundaries is made at one of them, with a phase that puts it
    back where it was drawn.
    """
    x0, y0, _, x1, y1, _ = shape.bounds
    route = shape.route if isinstance(shape, Box) else None
    dx, dy = (2 * route.phase * each for each in route.offsets[0][:2]) if route else (0, 0)
    return x0 + dx, y0 + dy, x1 + dx, y1 + dy
