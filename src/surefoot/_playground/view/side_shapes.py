"""Paint the shapes of a side view, each in its material."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise, product

from surefoot import Box, Polyline, Ramp, Shape
from surefoot._playground.view import colours
from surefoot._playground.view.colours import INK, Colour, darker, lighter
from surefoot._playground.view.materials import COLOURS, OPACITIES, moves
from surefoot._playground.view.pen import Pen, Point, corners_of
from surefoot._world.outlines import side_outline
from surefoot.engines._extents import Extent, middle_of

_LINE = 0.05


def paint_shape(pen: Pen, shape: Shape, material: str) -> None:
    """A shape that stays where it is."""
    if isinstance(shape, Box):
        paint_box(pen, shape, material, (shape.x, shape.y), 0.0)
    elif isinstance(shape, Polyline):
        pen.inked_line(shape.points, COLOURS[material], 0.12, _LINE)
    elif material in OPACITIES:
        pen.tint(side_outline(shape), COLOURS[material], OPACITIES[material])
    elif isinstance(shape, Ramp) and material == "earth":
        foot, peak, _ = side_outline(shape)
        earth_slope(pen, foot, peak)
    else:
        points = side_outline(shape)
        pen.polygon(points, COLOURS[material])
        _highlight_tops(pen, points, lighter(COLOURS[material], 0.4))
        pen.line([*points, points[0]], darker(COLOURS[material], 0.7), _LINE)


def paint_box(pen: Pen, box: Box, material: str, corner: Point, seconds: float) -> None:
    x, y = corner[:2]
    area = x, y, x + box.width, y + box.height
    if material == "belt":
        assert not isinstance(box.conveyor, int | float)
        _belt(pen, area, box.conveyor[0], seconds)
    elif material == "hazard" and moves(box):
        saw(pen, area, seconds)
    elif material == "crumbling":
        _crumbling(pen, (x, max(y, area[3] - 0.4), *area[2:]) if box.role == "one_way" else area)
    elif material in TILE_PAINTERS:
        TILE_PAINTERS[material](pen, area)
    elif material in OPACITIES:
        pen.tint(corners_of(area), COLOURS[material], OPACITIES[material])
        if material == "water":
            ripples(pen, area)
        else:
            pen.line([*corners_of(area), area[:2]], COLOURS[material], _LINE)
    else:
        _block(pen, area, material)
        if material == "locked":
            keyhole(pen, middle_of(area))


def earth_slope(pen: Pen, foot: Point, peak: Point) -> None:
    pen.polygon([foot, peak, (peak[0], foot[1])], colours.EARTH)
    grass(pen, *sorted([(foot[0], foot[1]), (peak[0], peak[1])]))


def grass(pen: Pen, left: Point, right: Point) -> None:
    """Turf under a surface, with a scalloped fringe."""
    (x0, y0), (x1, y1) = left, right
    if x1 <= x0:
        return
    step = (x1 - x0) / max(1, round((x1 - x0) * 3))
    for drop, colour in ((0.33, colours.EARTH_DARK), (0.24, colours.GRASS)):
        for x in pen.columns(x0, x1, step):
            y = y0 + (y1 - y0) * (x + step / 2 - x0) / (x1 - x0)
            pen.dot((x + step / 2, y - drop), step / 2, colour)
    for depth, colour in ((0.26, colours.GRASS), (0.09, colours.GRASS_LIGHT)):
        pen.polygon([left, right, (x1, y1 - depth), (x0, y0 - depth)], colour)


def ripples(pen: Pen, area: Extent) -> None:
    """One in each whole tile."""
    left, low, right, high = area
    for x, y in product(pen.columns(left, right - 0.7), pen.rows(low, high - 0.7)):
        wave = [(x + 0.2 + step * 0.12, y + 0.55 + step % 2 * 0.06) for step in range(5)]
        pen.line(wave, lighter(colours.WATER, 0.75), 0.04)


def keyhole(pen: Pen, centre: Point) -> None:
    x, y = centre
    pen.box((x - 0.27, y - 0.4, x + 0.27, y + 0.4), colours.CREAM, 0.12, _LINE)
    pen.dot((x, y + 0.1), 0.12, INK)
    pen.polygon([(x, y + 0.15), (x - 0.1, y - 0.24), (x + 0.1, y - 0.24)], INK)


def hanging_spikes(pen: Pen, area: Extent) -> None:
    _spikes(pen, (area[0], area[3], area[2], area[1]))


def saw(pen: Pen, area: Extent, seconds: float) -> None:
    left, low, right, high = area
    x, y, rx, ry = (left + right) / 2, (low + high) / 2, (right - left) / 2, (high - low) / 2
    teeth = [(index * math.tau / 20 + seconds * 5, 0.8 + index % 2 * 0.35) for index in range(20)]
    points = [(x + rx * size * math.cos(a), y + ry * size * math.sin(a)) for a, size in teeth]
    pen.inked_polygon(points, colours.RED, _LINE)
    pen.dot((x, y), min(rx, ry, 1) * 0.3, colours.CREAM, _LINE)


def _highlight_tops(pen: Pen, points: Sequence[Point], colour: Colour) -> None:
    edges = list(pairwise([*points, points[0]]))
    winding = sum((b[0] - a[0]) * (b[1] + a[1]) for a, b in edges)
    for a, b in edges:
        if (b[0] - a[0]) * winding > 0 and abs(b[1] - a[1]) <= 1.5 * abs(b[0] - a[0]):
            pen.polygon([a, b, (b[0], b[1] - 0.16), (a[0], a[1] - 0.16)], colour)


def _block(pen: Pen, area: Extent, material: str) -> None:
    left, low, right, high = area
    colour = COLOURS[material]
    pen.box(area, colour, 0.08, _LINE)
    if min(right - left, high - low) < 0.3:
        return
    pen.box((left + 0.07, high - 0.17, right - 0.07, high - _LINE), lighter(colour, 0.45))
    for x in pen.columns(left, right - 0.5):
        if material == "lift":
            pen.dot((x + 0.5, (low + high) / 2 - 0.04), 0.06, darker(colour, 0.5))
        for y in pen.rows(low, high - 0.9):
            for stroke in _MARKS.get(material, ()) if x + 0.9 < right else ():
                tint = colours.WHITE if material == "ice" else darker(colour, 0.25)
                pen.line([(x + dx, y + dy) for dx, dy in stroke], tint, 0.06)


_MARKS = {
    "stone": [[(0.2, 0.25), (0.5, 0.25)], [(0.5, 0.6), (0.8, 0.6)]],
    "ice": [[(0.2, 0.3), (0.5, 0.6)], [(0.5, 0.3), (0.65, 0.45)]],
    "breakable": [[(0.18, 0.18), (0.82, 0.75)], [(0.18, 0.75), (0.82, 0.18)]],
    "door": [[(0.3, 0.15), (0.3, 0.8)], [(0.7, 0.15), (0.7, 0.8)]],
}
_MARKS["locked"] = _MARKS["door"]


def _belt(pen: Pen, area: Extent, speed: float, seconds: float) -> None:
    left, low, right, high = area
    pen.box(area, COLOURS["belt"], 0.25, _LINE)
    y, half = high - min(0.5, (high - low) / 2), min(0.2, (high - low) / 4)
    point = math.copysign(0.12, speed)
    for x in pen.columns(left + seconds * speed % 0.8, right - 0.25, 0.8):
        if x > left + 0.25:
            arrow = [(x - point, y + half), (x + point, y), (x - point, y - half)]
            pen.line(arrow, colours.GOLD, 0.09)


def _crumbling(pen: Pen, area: Extent) -> None:
    left, low, right, high = area
    pen.box(area, COLOURS["crumbling"], 0.06, _LINE)
    depth = min(high - low, 1) - _LINE
    for x in pen.columns(left + 0.3, right - 0.15, 0.6):
        crack = [(x + step % 2 * 0.12, high - _LINE - depth * step / 3) for step in range(4)]
        pen.line(crack, darker(COLOURS["crumbling"], 0.65), 0.04)


def _plank(pen: Pen, area: Extent) -> None:
    left, low, right, high = area
    low = max(low, high - 0.3)
    for x in pen.columns(left, right):
        end = min(x + 1, right)
        pen.box((x, low, end, high), colours.WOOD_DARK, 0.06)
        pen.box((x + 0.03, (2 * low + high) / 3, end - 0.03, high), colours.WOOD, 0.05)


def ladder(pen: Pen, area: Extent) -> None:
    left, low, right, high = area
    inset = min(0.15, (right - left) / 4)
    for y in pen.rows(low + 0.12, high, 1 / 3):
        pen.box((left + inset, y, right - inset, y + 0.1), colours.WOOD)
    for x in (left + inset, right - inset):
        pen.box((x - 0.055, low, x + 0.055, high), colours.WOOD_DARK)


def _spikes(pen: Pen, area: Extent) -> None:
    left, base, right, tip = area
    step = max(0.01, (right - left) / max(1, round((right - left) * 2)))
    if tip - base > 1:
        pen.box((left, base, right, tip - 0.7), darker(colours.RED))
        base = tip - 0.7
    for x in pen.columns(left, right, step):
        peak = x + step / 2, base + (tip - base) * 0.95
        pen.polygon([(x, base), peak, (x + step, base)], colours.RED)
        pen.polygon([(peak[0], base), peak, (x + step, base)], darker(colours.RED))
        pen.line([(x, base), peak, (x + step, base)], INK, 0.04)


def mushroom(pen: Pen, area: Extent) -> None:
    left, low, right, high = area
    middle, width = (left + right) / 2, right - left
    neck = max(high - 0.5, low + (high - low) * 0.35)
    pen.box(
        (middle - width * 0.18, low, middle + width * 0.18, neck + 0.1), colours.CREAM, 0, _LINE
    )
    turns = [math.pi * index / 12 for index in range(13)]
    cap = [(middle + width * 0.55 * math.cos(a), neck + (high - neck) * math.sin(a)) for a in turns]
    pen.inked_polygon(cap, colours.PINK, _LINE)
    for across, up in ((-0.28, 0.3), (0.02, 0.62), (0.3, 0.32)):
        pen.oval((middle + across * width, neck + up * (high - neck)), 0.09, 0.06, colours.CREAM)


TILE_PAINTERS: dict[str, Callable[[Pen, Extent], None]] = {
    "ladder": ladder,
    "one_way": _plank,
    "hazard": _spikes,
    "bumper": mushroom,
}
