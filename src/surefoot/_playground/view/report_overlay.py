"""The checker's report, drawn over the level."""

from surefoot._playground.check_picture import window_colour
from surefoot._playground.extents import around
from surefoot._playground.layout import UiScale
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour
from surefoot._playground.view.overlay import draw_box
from surefoot._playground.view.pen import Pen, Point
from surefoot._playground.view.renderer import Renderer
from surefoot._playground.view.text import captions, words
from surefoot.check import Jump, Report
from surefoot.check._wording import tight_input
from surefoot.engines._extents import Extent, ExtentIndex

_COUNTED_MS = 500  # The checker stops measuring a jump's window at this length.
_STRIDE = 2  # Ticks in one stroke of the route.


class ReportOverlay:
    """Filed by place, so that a long report costs no more to draw than a short one."""

    def __init__(self, report: Report, renderer: Renderer) -> None:
        self.report, self._scene = report, renderer
        path = [renderer.camera.project(*feet) for feet in report.path]
        tints: list[Colour] = [colours.WHITE] * len(path)
        notes: list[tuple[Vector, str, Colour]] = []
        for move in (*report.runs, *report.jumps):
            tint = window_colour(move.window_ms)
            tints[move.tick : move.landing_tick] = [tint] * (move.landing_tick - move.tick)
            notes.append((*_caption(move), tint))
        notes += [(trap.position, "trap", colours.RED) for trap in report.traps]
        notes += [
            (each.position, f"not reached: {each.name or each.kind}"[:40], colours.VIOLET)
            for each in report.unreached
            if each.kind != "surface"
        ]
        boxes = [(area, colours.RED) for trap in report.traps for area in trap.areas]
        boxes += [(area, colours.VIOLET) for each in report.unreached for area in each.areas]

        self._strokes: ExtentIndex[tuple[list[tuple[float, float]], Colour]] = ExtentIndex(
            (around(*path[tick], 2), (path[tick : tick + _STRIDE + 1], tints[tick]))
            for tick in range(0, len(path), _STRIDE)
        )
        self._notes = ExtentIndex(
            (around(*renderer.camera.project(*note[0]), 3), note) for note in notes
        )
        self._boxes = ExtentIndex((self._on_screen(box[0]), box) for box in boxes)

    def draw(self, pen: Pen, px: UiScale) -> None:
        for bounds, colour in self._boxes.within(pen.area):
            draw_box(pen, self._scene, bounds, colour, 0.12)
        strokes = self._strokes.within(pen.area)
        for points, _ in strokes:
            pen.line(points, colours.INK, 0.15)
        for points, colour in strokes:
            pen.line(points, colour, 0.08)
        notes = []
        for feet, text, colour in self._notes.within(pen.area):
            place = self._scene.camera.project(*feet)
            pen.dot(place, 0.12, colour, 0.04)
            notes.append((words(text, px(12), colours.lighter(colour)), pen.pixel(place)))
        captions(pen.surface, notes, px)

    def _on_screen(self, bounds: Point) -> Extent:
        x0, y0, z0, x1, y1, z1 = bounds
        return *self._scene.camera.project(x0, y0, z1), *self._scene.camera.project(x1, y1, z0)


def _caption(move: Jump) -> tuple[Vector, str]:
    """A move's window, at its take-off or at the input that makes it tight."""
    if move.tightest is None:
        return move.takeoff, "auto-jump"
    window = f"{move.window_ms:.0f}{'+' if move.window_ms >= _COUNTED_MS else ''} ms"
    if move.window_ms < _COUNTED_MS and (name := tight_input(move)):
        return move.tightest.position, f"{name}: {window}"
    return move.takeoff, window if move.kind == "ground" else f"{move.kind}: {window}"
