"""The checker's report, drawn over the level."""

from collections.abc import Iterator
from typing import NamedTuple

from surefoot._playground.check_picture import window_colour
from surefoot._playground.layout import UiScale
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.overlay import draw_box
from surefoot._playground.view.pen import Pen, Point
from surefoot._playground.view.renderer import Renderer
from surefoot._playground.view.text import captions, words
from surefoot.check import Report
from surefoot.check._captions import near_misses, to_draw, window_caption
from surefoot.engines._extents import Extent, ExtentIndex, around

_STRIDE = 2  # Ticks in one stroke of the route.
_LONGEST_NOTE = 60
# Lines in tiles, from the place that they mark.
_CROSS = [(-0.3, -0.3), (0.3, 0.3), (0.0, 0.0), (-0.3, 0.3), (0.3, -0.3)]
_DIAMOND = [(-0.15, 0.0), (0.0, 0.15), (0.15, 0.0), (0.0, -0.15), (-0.15, 0.0)]


class ReportNote(NamedTuple):
    """With no `sign`, a dot marks the place."""

    feet: Vector
    text: str
    colour: Colour
    sign: list[tuple[float, float]] | None = None


class ReportOverlay:
    """Filed by place, so that a long report costs no more to draw than a short one."""

    def __init__(self, report: Report, renderer: Renderer) -> None:
        self.report, self._renderer = report, renderer
        way, traps, unreached = to_draw(report)
        path = [renderer.camera.project(*feet) for feet in way]
        tints: list[Colour] = [colours.WHITE] * len(path)
        for move in (*report.runs, *report.jumps):
            tint = window_colour(move.window_ms)
            tints[move.tick : move.landing_tick] = [tint] * (move.landing_tick - move.tick)
        boxes = [(area, colours.RED) for trap in traps for area in trap.areas]
        boxes += [(area, colours.VIOLET) for each in unreached for area in each.areas]

        self._strokes: ExtentIndex[tuple[list[tuple[float, float]], Colour]] = ExtentIndex(
            (around(*path[tick], 2), (path[tick : tick + _STRIDE + 1], tints[tick]))
            for tick in range(0, len(path), _STRIDE)
        )
        self._notes = ExtentIndex(
            (around(*renderer.camera.project(*note.feet), 3), (rank, note))
            for rank, note in enumerate(_notes(report))
        )
        self._boxes = ExtentIndex((self._on_screen(box[0]), box) for box in boxes)

    def draw(self, pen: Pen, px: UiScale) -> None:
        for bounds, colour in self._boxes.within(pen.area):
            draw_box(pen, self._renderer, bounds, colour, 0.12)
        strokes = self._strokes.within(pen.area)
        for points, _ in strokes:
            pen.line(points, colours.INK, 0.15)
        for points, colour in strokes:
            pen.line(points, colour, 0.08)
        labels = []
        for _, (feet, text, colour, sign) in sorted(self._notes.within(pen.area)):
            x, y = place = self._renderer.camera.project(*feet)
            if sign:
                pen.inked_line([(x + dx, y + dy) for dx, dy in sign], colour, 0.12, 0.04)
            else:
                pen.dot(place, 0.12, colour, 0.04)
            image = words(text[:_LONGEST_NOTE], px(12), colours.lighter(colour))
            labels.append((image, pen.pixel(place)))
        captions(pen.surface, labels, px, most_rows=2)

    def _on_screen(self, bounds: Point) -> Extent:
        x0, y0, z0, x1, y1, z1 = bounds
        return *self._renderer.camera.project(x0, y0, z1), *self._renderer.camera.project(
            x1, y1, z0
        )


def _notes(report: Report) -> Iterator[ReportNote]:
    """The most important first, as one that finds no room is left out."""
    _, traps, unreached = to_draw(report)
    if blocker := report.blocker:
        yield ReportNote(blocker.position, blocker.description, colours.RED, _CROSS)
    yield from (ReportNote(trap.position, "trap", colours.RED) for trap in traps)
    for move in sorted((*report.jumps, *report.runs), key=lambda move: move.window_ticks):
        yield ReportNote(*window_caption(move), window_colour(move.window_ms))
    for each in unreached:
        if each.kind != "surface":
            yield ReportNote(each.position, f"unreached: {each.name or each.kind}", colours.VIOLET)
    for each in near_misses(unreached):
        text = f"nearest miss: {each.short_by:.2f} short"
        yield ReportNote(each.nearest, text, colours.ICE, _DIAMOND)
