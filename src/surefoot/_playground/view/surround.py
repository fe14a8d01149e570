"""What lies outside a side view: its two walls, and the dark under it."""

from surefoot import Level
from surefoot._playground.view import colours
from surefoot._playground.view.pen import Pen

_COURSE, _BRICK, _MORTAR = 0.5, 1.0, 0.04


def draw_surround(pen: Pen, level: Level, floor: float) -> None:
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
