"""A plain mesh of a level's columns and shapes, shaded by its colours so that it needs no light."""

from collections.abc import Iterator, Sequence
from itertools import product

from ursina import Color, Mesh, Vec3  # type: ignore[import-untyped]

from surefoot import Ramp, Shape, World

Columns = dict[tuple[int, int], float]
Rgb = tuple[float, float, float]
# The lowest x, y and z, the highest x and z, and the heights of the top's four corners.
Prism = tuple[float, float, float, float, float, Sequence[float]]

COLORS: dict[str, Rgb] = {
    "solid": (0.55, 0.62, 0.74),
    "one_way": (0.77, 0.61, 0.39),
    "ladder": (0.52, 0.39, 0.27),
    "hazard": (0.88, 0.32, 0.32),
    "bumper": (0.84, 0.49, 0.84),
    "goal": (0.98, 0.82, 0.30),
}
_GRASS: Rgb = (0.42, 0.66, 0.42)
_SIDE_SHADES = (0.62, 0.5, 0.42, 0.5)
# Anticlockwise from above, from the lowest x and z.
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def columns_of(world: World, width: int, depth: int) -> Columns:
    tops = {cell: world.height_at(*cell) for cell in product(range(width), range(depth))}
    return {cell: top for cell, top in tops.items() if top is not None}


def columns_mesh(columns: Columns) -> Mesh:
    lowest, highest = min(columns.values(), default=0), max(columns.values(), default=0)
    faces = _Faces()
    for (x, z), top in columns.items():
        # Higher is lighter, and a faint chequer shows distance.
        light = 0.85 + 0.35 * (top - lowest) / (highest - lowest or 1) + 0.05 * ((x + z) % 2)
        around = ((x, z - 1), (x + 1, z), (x, z + 1), (x - 1, z))
        open_sides = [columns.get(cell, lowest - 1) < top for cell in around]
        faces.add_prism((x, lowest - 1, z, x + 1, z + 1, [top] * 4), _GRASS, light, open_sides)
    return faces.mesh()


def shape_mesh(shape: Shape) -> Mesh:
    """With the shape's lowest corner at the origin."""
    faces = _Faces()
    for prism in _prisms(shape):
        faces.add_prism(prism, COLORS[shape.role], 1.0, [True] * 4)
    return faces.mesh()


def _prisms(shape: Shape) -> Iterator[Prism]:
    x0, y0, z0, x1, y1, z1 = shape.bounds
    width, height, depth = x1 - x0, y1 - y0, z1 - z0
    if not isinstance(shape, Ramp):
        yield 0, 0, 0, width, depth, [height] * 4
        return
    axis, forward = int(shape.rises[1] == "z"), shape.rises[0] == "+"
    if not shape.steps:
        yield 0, 0, 0, width, depth, [height * (corner[axis] == forward) for corner in _CORNERS]
    for step in range(shape.steps):
        place = step if forward else shape.steps - 1 - step
        near, far = place / shape.steps, (place + 1) / shape.steps
        tops = [height * (step + 1) / shape.steps] * 4
        if axis:
            yield 0, 0, near * depth, width, far * depth, tops
        else:
            yield near * width, 0, 0, far * width, depth, tops


class _Faces:
    def __init__(self) -> None:
        self._vertices: list[Vec3] = []
        self._colors: list[Color] = []

    def add_prism(self, prism: Prism, rgb: Rgb, light: float, sides: Sequence[bool]) -> None:
        x0, y0, z0, x1, z1, heights = prism
        top = [
            Vec3(x1 if i else x0, height, z1 if j else z0)
            for (i, j), height in zip(_CORNERS, heights, strict=True)
        ]
        base = [Vec3(corner.x, y0, corner.z) for corner in top]
        self._add_quad(top, rgb, light)
        self._add_quad(base[::-1], rgb, light * min(_SIDE_SHADES))
        for a, b in ((0, 1), (1, 2), (2, 3), (3, 0)):
            if sides[a]:
                self._add_quad([base[a], base[b], top[b], top[a]], rgb, light * _SIDE_SHADES[a])

    def mesh(self) -> Mesh:
        return Mesh(vertices=self._vertices, colors=self._colors)

    def _add_quad(self, corners: list[Vec3], rgb: Rgb, light: float) -> None:
        color = Color(*(min(1.0, part * light) for part in rgb), 1)
        for triangle in ((0, 1, 2), (0, 2, 3)):
            points = [corners[index] for index in triangle]
            if len(set(map(tuple, points))) == 3:  # A ramp's low edge has no height.
                self._vertices += points
                self._colors += [color] * 3
