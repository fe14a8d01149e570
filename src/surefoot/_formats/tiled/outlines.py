"""The outline of a Tiled object, and the turns and flips that place it."""

import math
from collections.abc import Callable

from surefoot._formats.json_node import Node
from surefoot._formats.limits import Budgets
from surefoot._formats.scene import Outline, Pixel
from surefoot._world.shapes import MAX_VERTICES

_ARC_STEPS = 4


def outline_of(node: Node, budgets: Budgets) -> Outline:
    """The object's outline, measured from its own position, before it is rotated."""
    for key in ("polygon", "polyline"):
        if key in node:
            count = len(node.items(key))
            if count > MAX_VERTICES:
                raise node.error(f"{count:,} vertices is past the limit of {MAX_VERTICES:,}")
            budgets.vertices.spend(count)
            points = tuple((point.number("x"), point.number("y")) for point in node.children(key))
            return Outline(points or ((0.0, 0.0),), closed=key == "polygon" and count > 2)
    width, height = node.number("width", 0), node.number("height", 0)
    if node.flag("point") or "text" in node or width == height == 0:
        return Outline(((0.0, 0.0),), closed=False)
    if node.flag("ellipse"):
        return _rounded(width, height, width / 2, height / 2)
    if node.flag("capsule"):
        radius = min(width, height) / 2
        return _rounded(width, height, radius, radius)
    return Outline.around((0, 0, width, height))


def placing(node: Node, offset: Pixel) -> Callable[[float, float], Pixel]:
    """From the object's own coordinates to those around it: turn clockwise, then move."""
    left, top = node.number("x", 0) + offset[0], node.number("y", 0) + offset[1]
    angle = math.radians(node.number("rotation", 0))
    # Rounding makes right angles exact, and the result the same on every machine.
    cos, sin = round(math.cos(angle), 12), round(math.sin(angle), 12)
    return lambda x, y: (left + x * cos - y * sin, top + x * sin + y * cos)


def _rounded(width: float, height: float, across: float, down: float) -> Outline:
    """A rectangle whose corners are quarters of an ellipse with these radii."""
    right, bottom = width - across, height - down
    centres = (right, bottom), (across, bottom), (across, down), (right, down)
    points = []
    for quarter, (x, y) in enumerate(centres):
        for step in range(_ARC_STEPS + 1):
            angle = (quarter + step / _ARC_STEPS) * math.pi / 2
            point = x + across * math.cos(angle), y + down * math.sin(angle)
            points.append((round(point[0], 6), round(point[1], 6)))
    return Outline(tuple(dict.fromkeys(points)))
