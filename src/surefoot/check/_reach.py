"""What a feel can clear: its highest ledge and its widest gap, measured on levels made to size."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from surefoot._motion.feel import Feel
from surefoot._motion.feel_per_tick import Tuning
from surefoot._world.level import Level
from surefoot._world.shapes import Box
from surefoot.check._course import Course
from surefoot.check._exploration import Exploration
from surefoot.check._gestures import MOST_AIR_JUMPS, MOST_DASHES
from surefoot.check._places import FLOOR
from surefoot.check._quest import Quest, Targets
from surefoot.check._ranges import range_from_floor
from surefoot.check._windows import manoeuvre_of

_STEPS_A_TILE = 20
_LONGEST_RUN_UP = 200.0
_HIGHEST_LEDGE = 10_000.0
_WIDEST_GAP = 128.0


class Limit(NamedTuple):
    """A ledge or a gap of `tiles`, and the window of the move that clears it."""

    tiles: float
    window_ticks: int


class Reach(NamedTuple):
    """Of each, the utmost first, and then the next whole numbers of tiles. Wall jumps aside.

    `is_partial`: the feel has more than is measured, and may reach further.
    """

    ledges: list[Limit]
    gaps: list[Limit]
    is_partial: bool


@lru_cache(maxsize=16)
def reach_of(feel: Feel, tick_rate: int = 60) -> Reach:
    has_more = feel.air_jumps > MOST_AIR_JUMPS or feel.dash_charges > MOST_DASHES
    feel = feel.replace(
        wall_jump=False,
        air_jumps=min(feel.air_jumps, MOST_AIR_JUMPS),
        dash_charges=min(feel.dash_charges, MOST_DASHES),
    )
    plain = range_from_floor(Tuning(feel, tick_rate), 0.0, False)
    bound = plain.with_charges(feel.air_jumps, feel.dash_charges)
    rig = _Rig(feel, tick_rate, bound.across(0.0))
    highest = min(bound.rise + 0.25, _HIGHEST_LEDGE)
    widest = min(bound.across(0.0) + feel.width, _WIDEST_GAP)
    ledges = _limits(lambda height: rig.window(0.0, height), highest, wholes=1)
    gaps = _limits(lambda width: rig.window(width, 0.0), widest, wholes=2)
    is_off_scale = any(
        limit.tiles >= most
        for limits, most in ((ledges, _HIGHEST_LEDGE), (gaps, _WIDEST_GAP))
        for limit in limits
    )
    return Reach(ledges, gaps, has_more or is_off_scale)


def _limits(window_at: Callable[[float], int], bound: float, wholes: int) -> list[Limit]:
    low, high, window = 0, math.ceil(bound * _STEPS_A_TILE) + 1, 0
    while high - low > 1:
        middle = (low + high) // 2
        if found := window_at(middle / _STEPS_A_TILE):
            low, window = middle, found
        else:
            high = middle
    utmost = Limit(low / _STEPS_A_TILE, window)
    below = range(math.ceil(utmost.tiles) - 1, 0, -1)[:wholes]
    limits = [utmost, *(Limit(float(tiles), window_at(tiles)) for tiles in below)]
    return [limit for limit in limits if limit.window_ticks]


class _Rig:
    """A run-up, and a floor beyond a gap or up a ledge that is too long to overshoot."""

    def __init__(self, feel: Feel, tick_rate: int, furthest: float) -> None:
        self._feel, self._tick_rate = feel, tick_rate
        to_top_speed = feel.run_speed**2 / (2 * max(feel.acceleration, 1e-3))
        run_up = min(to_top_speed + 0.6 * feel.run_speed + feel.auto_jump_reach, _LONGEST_RUN_UP)
        self._edge = math.ceil(run_up + 2 * feel.width)
        self._beyond = furthest + 2 * feel.width

    def window(self, gap: float, height: float) -> int:
        """0: it cannot be cleared."""
        floors = [Box(0, 0, self._edge, 1), Box(self._edge + gap, 0, self._beyond, 1 + height)]
        size = math.ceil(self._edge + gap + self._beyond), 1
        level = Level(size, shapes=floors, start=(self._feel.width / 2, 1))
        course = Course(level, self._feel, self._tick_rate, 0.0)
        home, *others = [place for place in course.places if place.kind == FLOOR]
        if not others:  # It is walked.
            return course.pace.cap
        exploration = Exploration(Quest(course, Targets(course), {}), home, course.start, 0, False)
        exploration.make_runs()
        for lead in exploration.stretch_for(others[0]):
            if lead.target == others[0].index:
                move = manoeuvre_of(lead, course.pilot, course.trail, home.index, course.start)
                return move.polish(course.pace.cap)
        return 0
