"""Turn a layer's cells into a level's whole tiles, and into shapes where they do not fit those."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from surefoot._formats.limits import Budgets
from surefoot._formats.merge_cells import stacked
from surefoot._formats.scene import Layer, Outline, Pixel, Scene
from surefoot._world import tiles

_WHOLE = frozenset({(0, 0), (1, 0), (1, 1), (0, 1)})
_CORNERS = {
    "slope_up": ((0, 1), (1, 1), (1, 0)),
    "slope_down": ((0, 0), (0, 1), (1, 1)),
}

CellRoles = list[tuple[str, tuple[Outline, ...]]]
"""Each role of one kind of cell, with the collision shapes that have it, if any."""


@dataclass
class _CellShape:
    """One kind of cell: whole-tile bits, strips that join their neighbours, and other outlines."""

    bits: int = 0
    strips: list[tuple[str, float, float]] = field(default_factory=list)
    outlines: list[tuple[str, Outline]] = field(default_factory=list)


def place_cells(
    scene: Scene,
    layer: Layer,
    roles: Mapping[int, CellRoles],
    cells: bytearray | None,
    budgets: Budgets,
) -> Iterator[tuple[str, Outline]]:
    """Add whole tiles to `cells`, if given, and yield the rest as roles and outlines."""
    shift = None if cells is None else _shift_on_grid(scene, layer)
    forms = {
        value: _form(names, layer.cell_size, on_grid=shift is not None)
        for value, names in roles.items()
    }
    for value, form in forms.items():
        budgets.shapes.spend(layer.counts[value] * len(form.outlines))
        budgets.vertices.spend(layer.counts[value] * sum(len(o.points) for _, o in form.outlines))
    if cells is not None and shift is not None:
        _stamp(scene, layer, forms, shift, cells)
    if any(form.strips for form in forms.values()):
        yield from _joined_strips(layer, forms, budgets)
    if any(form.outlines for form in forms.values()):
        for left, top, value in layer.cells():
            for role, outline in forms[value].outlines if value in forms else ():
                points = tuple((left + x, top + y) for x, y in outline.points)
                yield role, Outline(points, outline.closed)


def _shift_on_grid(scene: Scene, layer: Layer) -> tuple[int, int] | None:
    """From the layer's columns and rows to the level's, if every cell lands on a tile of it."""
    column, row = ((layer.offset[i] - scene.origin[i]) / scene.tile_size[i] for i in (0, 1))
    if layer.cell_size != scene.tile_size or not (column.is_integer() and row.is_integer()):
        return None
    for chunk in layer.chunks:
        first = chunk.column + int(column)
        for y, values in chunk.rows():
            if 0 <= y + row < scene.size[1]:
                values = [*values[: max(-first, 0)], *values[max(scene.size[0] - first, 0) :]]
            if not layer.tiles.keys().isdisjoint(values):
                return None
    return int(column), int(row)


def _form(roles: CellRoles, size: Pixel, on_grid: bool) -> _CellShape:
    form = _CellShape()
    whole = Outline.around((0, 0, *size))
    for role, shapes in roles:
        outlines = shapes if shapes and role != "ladder" else (whole,)
        if role in _CORNERS:
            corners = tuple((x * size[0], y * size[1]) for x, y in _CORNERS[role])
            role, outlines = "solid", (Outline(corners),)
        for outline in outlines:
            _add(form, role, outline, size, on_grid)
    return form


def _add(form: _CellShape, role: str, outline: Outline, size: Pixel, on_grid: bool) -> None:
    snapped = outline.in_shares(size)
    corners = frozenset(snapped.points) if snapped.closed else frozenset()
    left, top, width, height = snapped.bounds
    is_strip = (snapped.is_box or corners == _WHOLE or height == 0) and (left, width) == (0, 1)
    slope = next((name for name, each in _CORNERS.items() if corners == frozenset(each)), None)
    fills_tile = is_strip and top == 0 and (height == 1 or role == "one_way")
    if on_grid and fills_tile and role in tiles.BITS:
        form.bits |= tiles.BITS[role]
    elif on_grid and slope and role == "solid":
        form.bits |= tiles.BITS[slope]
    elif is_strip:
        form.strips.append((role, top, height))
    else:
        form.outlines.append((role, snapped.mapped(lambda x, y: (x * size[0], y * size[1]))))


def _stamp(
    scene: Scene,
    layer: Layer,
    forms: dict[int, _CellShape],
    shift: tuple[int, int],
    cells: bytearray,
) -> None:
    bits = defaultdict(int, {value: form.bits for value, form in forms.items()})
    width, height = scene.size
    for chunk in layer.chunks:
        first = chunk.column + shift[0]
        for row, values in chunk.rows():
            inside = values[max(-first, 0) : max(width - first, 0)]
            if inside and 0 <= row + shift[1] < height:
                start = (height - 1 - row - shift[1]) * width + max(first, 0)
                span = slice(start, start + len(inside))
                # One big integer does the OR of a whole row at the speed of C.
                added = int.from_bytes(bytes(map(bits.__getitem__, inside)))
                cells[span] = (int.from_bytes(cells[span]) | added).to_bytes(len(inside))


def _joined_strips(
    layer: Layer, forms: dict[int, _CellShape], budgets: Budgets
) -> Iterator[tuple[str, Outline]]:
    (left, top), (across, down) = layer.offset, layer.cell_size
    joined = []  # All are counted before any outline is made, to refuse too many cheaply.
    for column, row, width, rows, (role, inset, height) in stacked(_runs(layer, forms)):
        # One-way tiles have a surface each, and thin strips have gaps between them.
        is_block = height == 1 and role != "one_way"
        budgets.shapes.spend(1 if is_block else rows)
        for first, tall in [(row, rows)] if is_block else ((row + i, height) for i in range(rows)):
            joined.append((role, column, first + inset, width, tall))
    for role, x, y, width, height in joined:
        place = left + x * across, top + y * down, width * across, height * down
        yield role, Outline.around(place)


def _runs(
    layer: Layer, forms: dict[int, _CellShape]
) -> Iterator[tuple[int, int, int, tuple[str, float, float]]]:
    strips = {value: tuple(form.strips) for value, form in forms.items()}
    for chunk in layer.chunks:
        for row, values in chunk.rows():
            column = chunk.column
            for kinds, run in groupby(values, strips.get):
                width = len(list(run))
                for strip in kinds or ():
                    yield column, row, width, strip
                column += width
