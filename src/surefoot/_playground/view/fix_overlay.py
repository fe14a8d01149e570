"""A fix, drawn over the level that it would mend."""

from typing import TYPE_CHECKING

from surefoot._playground.layout import UiScale
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.overlay import draw_box
from surefoot._playground.view.pen import Pen, corners_of
from surefoot._playground.view.renderer import Renderer
from surefoot._playground.view.text import captions, words

if TYPE_CHECKING:
    from surefoot.check import Fix

_ARM = 0.22


def draw_fix(pen: Pen, renderer: Renderer, fix: "Fix", place: Vector, px: UiScale) -> None:
    """A cell that gains is light with a plus, and one that loses is dark with a minus."""
    project, heights = renderer.camera.project, renderer.game.level.heights
    for (x, v), content in zip(fix.cells, fix.becomes, strict=True):
        if heights is None:
            gains, box = content != "empty", (x, v + 0.0, 0, x + 1, v + 1.0, 0)
            face = [project(a, b, 0) for a, b in corners_of((x, v, x + 1, v + 1))]
        else:
            old, new = heights[v][x], None if isinstance(content, str) else content
            tops = [top for top in (old, new) if top is not None]
            gains = old is None or (new is not None and new > old)
            box = x, min(tops), v, x + 1, max(tops), v + 1
            face = [project(a, tops[-1], b) for a, b in corners_of((x, v, x + 1, v + 1))]
        pen.tint(face, colours.TEAL if gains else colours.INK, 200)
        draw_box(pen, renderer, box, colours.TEAL, 0.08)
        across, up = (sum(each) / 4 for each in zip(*face, strict=True))
        for dx, dy in [(_ARM, 0), (0, _ARM)] if gains else [(_ARM, 0)]:
            arm = [(across - dx, up - dy), (across + dx, up + dy)]
            pen.line(arm, colours.INK if gains else colours.TEAL, 0.1)
    if not fix.cells:
        text = words(fix.description, px(12), colours.TEAL)
        captions(pen.surface, [(text, pen.pixel(project(*place)))], px)
