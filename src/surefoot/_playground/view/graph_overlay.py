"""The navigation graph, drawn over the level."""

import math
from collections.abc import Iterable

from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.pen import Pen, Point
from surefoot._playground.view.projection import Projection
from surefoot.engines._extents import ExtentIndex
from surefoot.nav import NavGraph, NavLink

_COLOURS = {
    "walk": colours.WHITE,
    "swim": colours.ICE,
    "jump": colours.GOLD,
    "air_jump": colours.ORANGE,
    "dash": colours.RED,
    "wall_jump": colours.VIOLET,
    "bounce": colours.PINK,
    "drop": colours.BLUE,
}
_ARCS = ("jump", "air_jump", "dash", "wall_jump", "bounce")
_FRAMES_KEPT = 30  # The graph changes on every frame while it grows.
_STROKES = 8


class GraphOverlay:
    def __init__(self, project: Projection) -> None:
        self._project = project
        self._age = 0
        self._links: tuple[NavLink, ...] = ()
        self._lines: ExtentIndex[tuple[list[Point], Colour]] = ExtentIndex(())

    def draw(self, pen: Pen, graph: NavGraph) -> None:
        if self._age % _FRAMES_KEPT == 0 and (links := graph.links) != self._links:
            self._links, self._lines = links, self._index_of(filter(_is_drawn, links))
        self._age += 1
        for points, colour in self._lines.within(pen.area):
            pen.line(points, colour, 0.03)
            pen.dot(points[-1], 0.06, colour)

    def _index_of(self, links: Iterable[NavLink]) -> ExtentIndex[tuple[list[Point], Colour]]:
        lines = []
        for link in links:
            points = self._points_of(link)
            across, up = zip(*points, strict=True)
            extent = min(across), min(up), max(across), max(up)
            lines.append((extent, (points, _COLOURS.get(link.kind, colours.TEAL))))
        return ExtentIndex(lines)

    def _points_of(self, link: NavLink) -> list[Point]:
        """An arc is only a sketch of the flight."""
        if link.kind not in _ARCS:
            return [self._project(*link.start), self._project(*link.end)]
        start = link.takeoff_span[0] if link.takeoff_span else link.start
        lift = 0.4 * abs(link.end[1] - start[1]) + 0.2 * math.dist(start, link.end)
        points: list[Point] = []
        for share in (index / _STROKES for index in range(_STROKES + 1)):
            x, y, z = (a + (b - a) * share for a, b in zip(start, link.end, strict=True))
            points.append(self._project(x, y + 4 * share * (1 - share) * lift, z))
        return points


def _is_drawn(link: NavLink) -> bool:
    """Of the walks and swims, only one way of each, and no diagonals."""
    (x, _, z), (to_x, _, to_z) = link.start, link.end
    is_plain = link.start < link.end and (x == to_x or z == to_z)
    return is_plain or link.kind not in ("walk", "swim")
