"""What lies outside a level: its walls, and the dark beyond them."""

from surefoot import Level
from surefoot._playground.view import colours
from surefoot._playground.view.pen import Pen
from surefoot._playground.view.projection import from_the_side, level_extent
from surefoot.engines._extents import Extent, grown

_COURSE, _BRICK, _MORTAR = 0.5, 1.0, 0.04


def side_limits(level: Level) -> Extent:
    """A side view, and enough of its walls to show where it ends."""
    left, low, right, high = level_extent(level, from_the_side)
    return left - _BRICK / 2, low, right + _BRICK / 2, high


def draw_frame(pen: Pen, level: Level, picture: Extent) -> None:
    """Under and around a height map's own art."""
    pen.surface.fill(colours.OUTSIDE)
    if level.side_walls:
        pen.box(grown(picture, _BRICK / 3), colours.WALL, outline=_MORTAR)
    pen.box(picture, colours.NIGHT)


def draw_surround(pen: Pen, level: Level, floor: float) -> None:
    """Beside a side view, and below its `floor`."""
    left, low, right, high = pen.area
    if low < floor:
        pen.box((left, low, right, floor), colours.OUTSIDE)
    if not level.side_walls:
        return
    width = level.size[0]
    for start, end, face in ((left, 0, -_BRICK), (width, right, width)):
        if end > start:
            pen.box((start, low, end, high), colours.OUTSIDE)
            _bricks(pen, face, floor)


def _bricks(pen: Pen, left: float, floor: float) -> None:
    """A wall one brick thick, as high as the screen shows."""
    right, top = left + _BRICK, pen.area[3]
    joints = colours.darker(colours.WALL, 0.5)
    pen.box((left, floor, right, top + 1), colours.WALL)
    for y in pen.rows(floor, top, _COURSE):
        x = left + _BRICK * (0.3 if round((y - floor) / _COURSE) % 2 else 0.7)
        pen.box((left, y, right, y + _MORTAR), joints)
        pen.box((x, y, x + _MORTAR, y + _COURSE), joints)
