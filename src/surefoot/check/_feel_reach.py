"""What a feel can clear: its highest ledge and its widest gap, measured on levels made to size."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from surefoot import Feel
from surefoot._search.context import SearchContext
from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.origin import Origin
from surefoot._search.links.templates import MOST_AIR_JUMPS, MOST_DASHES
from surefoot._search.pruning.reach_bounds import ReachBounds, bound_from_floor
from surefoot._search.pruning.targets import Targets
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.surface import SurfaceKind
from surefoot._simulation.probe import Tuning
from surefoot._world.level import Level
from surefoot._world.shapes import Box
from surefoot.check._arrivals import timed_move

_STEPS_A_TILE = 20  # Limits are found to one such step.
# In tiles.
_LONGEST_RUN_UP = 200.0
_HIGHEST_LEDGE = 10_000.0
_WIDEST_GAP = 128.0


class Limit(NamedTuple):
    """A ledge or a gap of `tiles`, and the window of the move that clears it."""

    tiles: float
    window_ticks: int


class Reach(NamedTuple):
    """Each list has the utmost first, then the next whole numbers of tiles. Walls are not used.

    It `is_partial` if the feel has more air jumps, dashes or range than can be measured.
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
    bound = ReachBounds(bound_from_floor(Tuning(feel, tick_rate), 0.0, False)).charged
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
    """Bisect for the utmost size that has a window, and measure `wholes` sizes under it."""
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
        """The window of the move that clears a gap or a ledge, or 0 if none does."""
        floors = [Box(0, 0, self._edge, 1), Box(self._edge + gap, 0, self._beyond, 1 + height)]
        size = math.ceil(self._edge + gap + self._beyond), 1
        level = Level(size, shapes=floors, start=(self._feel.width / 2, 1))
        context = SearchContext(level, self._feel, self._tick_rate)
        near, *far = [each for each in context.surfaces if each.kind is SurfaceKind.FLOOR]
        if not far:  # The two are one floor, which can be walked.
            return context.durations.max_window
        search_pass = SearchPass(context, Targets(context.has_depth))
        generator = LinkGenerator(Origin(search_pass, near, context.start, 0))
        generator.make_all_runs()
        best = generator.nearest_miss(far[0])
        if best is None or not best.is_hit:
            return 0
        widest = context.durations.max_window
        return timed_move(context, best.candidate.link, context.start, widest).widen(widest)
