"""A checker's report, drawn over its level."""

import math
from collections.abc import Sequence
from itertools import pairwise

from surefoot._playground.picture import COLOURS, LevelPicture
from surefoot.check import Jump, Report, Unreached
from surefoot.check._captions import COUNTED_MS, near_misses, to_draw
from surefoot.check._wording import tight_input
from surefoot.engines._role_colours import Colour

# The least window of each grade, in milliseconds.
_GRADES: tuple[tuple[float, str, Colour], ...] = (
    (200, "window 200 ms or more", (110, 230, 130)),
    (100, "window 100-200 ms", (250, 200, 70)),
    (0, "window under 100 ms", (255, 70, 70)),
)
_LONGEST_STEP = 3  # In tiles: further than any tick of movement.
_ROUTE: Colour = (235, 238, 245)
_TRAP: Colour = (255, 96, 40)
_UNREACHED: Colour = (186, 120, 255)
_MISS: Colour = (127, 214, 255)
_BLOCKER: Colour = (255, 112, 112)
_OUTLINE: Colour = (14, 16, 22)
_LONGEST_LABEL = 100
_LABELLED_SCALE = 8
_TEXT_HEIGHT = 14

_Caption = tuple[Sequence[float], str, Colour]


def window_colour(milliseconds: float) -> Colour:
    return _grade(milliseconds)[1]


def picture_of(report: Report) -> LevelPicture:
    """The route with its moves coloured by window, or the way to the blocker, and the faults."""
    picture, (path, traps, unreached) = LevelPicture(report.level), to_draw(report)
    for trap in traps:
        _shade(picture, trap.areas, _TRAP, "trap", picture.scale * 0.9)
    for miss in unreached:
        _draw_unreached(picture, miss)
    labels: list[_Caption] = []
    for miss in near_misses(unreached):
        _draw_miss(picture, miss)
        labels.append((miss.nearest, f"{miss.short_by:.2f} short", _MISS))
    if len(path) > 1:
        picture.add_to_legend("way to the blocker" if report.blocker else "route", _ROUTE)
        _path(picture, path, _ROUTE, 2 if report.blocker else 1)
    # The tightest last, so that nothing hides them.
    for move in sorted((*report.jumps, *report.runs), key=lambda move: -move.window_ticks):
        _draw_move(picture, report, move)
        if move.tightest and move.window_ms < COUNTED_MS:
            colour = window_colour(move.window_ms)
            at = max(report.path[move.tick : move.landing_tick + 1], key=lambda at: at[1])
            if name := tight_input(move):
                at = move.tightest.position
                _ring(picture, at, 5, colour, filled=False)
            labels.insert(0, (at, f"{move.window_ms:.0f} ms {name}".strip(), colour))
    if report.traps and report.level.start is not None:
        picture.mark(report.level.start, COLOURS["start"])
    labels = labels if picture.scale >= _LABELLED_SCALE else []
    if blocker := report.blocker:
        _draw_blocker(picture, blocker.position)
        labels.insert(0, (blocker.position, blocker.description, _BLOCKER))
    _write(picture, labels)
    return picture


def _grade(milliseconds: float) -> tuple[str, Colour]:
    return next((name, colour) for least, name, colour in _GRADES if milliseconds >= least)


def _draw_move(picture: LevelPicture, report: Report, move: Jump) -> None:
    name, colour = _grade(move.window_ms)
    picture.add_to_legend(name, colour)
    _path(picture, report.path[move.tick : move.landing_tick + 1], colour, 3)
    _ring(picture, move.takeoff, 3, colour, filled=True)


def _draw_unreached(picture: LevelPicture, miss: Unreached) -> None:
    if miss.kind == "surface" and not miss.name:
        _shade(picture, miss.areas, _UNREACHED, "unreached", picture.scale * 0.25)
    else:
        picture.add_to_legend("unreached", _UNREACHED)
        x, y, z = miss.position
        _ring(picture, (x, y + 0.5, z), max(3, picture.scale * 0.5), _UNREACHED, filled=False)


def _draw_miss(picture: LevelPicture, miss: Unreached) -> None:
    picture.add_to_legend("nearest miss (diamond)", _MISS)
    (x, y), (far_x, far_y) = picture.to_pixels(*miss.nearest), picture.to_pixels(*miss.position)
    dots = max(1, round(math.hypot(far_x - x, far_y - y) / 5))
    for dot in range(dots):
        left, top = x + (far_x - x) * dot / dots, y + (far_y - y) * dot / dots
        picture.draw.rectangle((left, top, left + 1, top + 1), _MISS)
    picture.draw.polygon([(x - 5, y), (x, y - 5), (x + 5, y), (x, y + 5)], _MISS, _OUTLINE)


def _draw_blocker(picture: LevelPicture, at: Sequence[float]) -> None:
    picture.add_to_legend("blocker (cross)", _BLOCKER)
    x, y = picture.to_pixels(*at)
    picture.draw.ellipse((x - 10, y - 10, x + 10, y + 10), _BLOCKER, _OUTLINE, 2)
    for slant in (-4, 4):
        picture.draw.line((x - 4, y - slant, x + 4, y + slant), _OUTLINE, 3)


def _shade(
    picture: LevelPicture, areas: Sequence[Sequence[float]], colour: Colour, name: str, up: float
) -> None:
    """From the side an area of floor is a line, so it is drawn `up` pixels thick."""
    picture.add_to_legend(name, colour)
    for x0, y0, z0, x1, y1, z1 in areas:
        left, top = picture.to_pixels(x0, y1, z0)
        right, bottom = picture.to_pixels(x1, y0, z1)
        top -= 0 if picture.level.is_height_map else max(2, up)
        box = round(left), round(top), max(round(left), round(right) - 1), round(bottom) - 1
        picture.draw.rectangle((*box[:3], max(box[1], box[3])), (*colour, 150))


def _line(
    picture: LevelPicture, points: Sequence[Sequence[float]], colour: Colour, width: int
) -> None:
    picture.draw.line([picture.to_pixels(*at) for at in points], colour, width, joint="curve")


def _path(
    picture: LevelPicture, path: Sequence[Sequence[float]], colour: Colour, width: int
) -> None:
    """No line is drawn across a teleport or a respawn."""
    leaps = (i for i in range(1, len(path)) if math.dist(path[i - 1], path[i]) > _LONGEST_STEP)
    for first, end in pairwise([0, *leaps, len(path)]):
        _line(picture, path[first:end], colour, width)


def _ring(
    picture: LevelPicture, at: Sequence[float], radius: float, colour: Colour, filled: bool
) -> None:
    x, y = picture.to_pixels(*at)
    box = x - radius, y - radius, x + radius, y + radius
    picture.draw.ellipse(box, colour if filled else None, colour, 2)


def _write(picture: LevelPicture, labels: list[_Caption]) -> None:
    """Each above its position, or else below. One with room in neither place is left out."""
    written: list[tuple[float, float, float]] = []
    for at, words, colour in labels:
        # Pillow's own font has little beyond ASCII, and a line break would make two lines.
        text = "".join(c if " " <= c <= "~" else "?" for c in words[:_LONGEST_LABEL])
        x, middle = picture.to_pixels(*at)
        width = picture.font.getlength(text)
        x = max(2, min(x - width / 2, picture.image.width - width - 2))
        for wanted in (middle - 12 - _TEXT_HEIGHT, middle + 12):
            y = max(0, min(wanted, picture.image.height - _TEXT_HEIGHT))
            if not any(
                abs(y - top) < _TEXT_HEIGHT and x < b and a < x + width for a, b, top in written
            ):
                written.append((x - 4, x + width + 4, y))
                picture.draw.rectangle(
                    (x - 2, y, x + width + 1, y + _TEXT_HEIGHT - 2), (*_OUTLINE, 200)
                )
                picture.draw.text((x, y), text, colour, picture.font)
                break
