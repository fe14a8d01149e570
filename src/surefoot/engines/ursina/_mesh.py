"""A plain mesh of a level's columns and shapes, shaded by its colours so that it needs no light."""

from collections.abc import Sequence
from itertools import product

from ursina import Color, Mesh, Vec3  # type: ignore[import-untyped]

from surefoot import Shape, World
from surefoot._world.outlines import UprightPrism, prisms_of
from surefoot.engines._role_colours import ROLE_COLOURS, Colour

Columns = dict[tuple[int, int], float]

_GRASS: Colour = (107, 168, 107)
_SIDE_SHADES = (0.62, 0.5, 0.42, 0.5)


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
        column = UprightPrism(x, lowest - 1, z, x + 1, z + 1, (top,) * 4)
        faces.add_prism(column, _GRASS, light, open_sides)
    return faces.mesh()


def shape_mesh(shape: Shape, is_flipped: bool) -> Mesh:
    """With the shape's lowest corner at the origin. Flipped, it reaches from there to -z."""
    faces = _Faces(origin=shape.bounds[:3])
    mirror = 2 * shape.bounds[2]
    for prism in prisms_of(shape):
        if is_flipped:
            prism = prism._replace(
                z0=mirror - prism.z1, z1=mirror - prism.z0, tops=prism.tops[::-1]
            )
        faces.add_prism(prism, ROLE_COLOURS[shape.role], 1.0, [True] * 4)
    return faces.mesh()


class _Faces:
    def __init__(self, origin: Sequence[float] = (0, 0, 0)) -> None:
        self._origin = origin
        self._vertices: list[Vec3] = []
        self._colors: list[Color] = []

    def add_prism(
        self, prism: UprightPrism, rgb: Colour, light: float, sides: Sequence[bool]
    ) -> None:
        x0, y0, z0 = self._origin
        top = [
            Vec3(x - x0, y - y0, z - z0)
            for (x, z), y in zip(prism.corners, prism.tops, strict=True)
        ]
        base = [Vec3(corner.x, prism.y0 - y0, corner.z) for corner in top]
        self._add_quad(top, rgb, light)
        self._add_quad(base[::-1], rgb, light * min(_SIDE_SHADES))
        for a, b in ((0, 1), (1, 2), (2, 3), (3, 0)):
            if sides[a]:
                self._add_quad([base[a], base[b], top[b], top[a]], rgb, light * _SIDE_SHADES[a])

    def mesh(self) -> Mesh:
        return Mesh(vertices=self._vertices, colors=self._colors)

    def _add_quad(self, corners: list[Vec3], rgb: Colour, light: float) -> None:
        color = Color(*(min(1.0, part / 255 * light) for part in rgb), 1)
        for triangle in ((0, 1, 2), (0, 2, 3)):
            points = [corners[index] for index in triangle]
            if len(set(map(tuple, points))) == 3:  # A ramp's low edge has no height.
                self._vertices += points
                self._colors += [color] * 3
