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
    rig = _Rig(feel, tick_rate)
    ledges, gaps = rig.ledges(wholes=1), rig.gaps(0.0, wholes=2)
    is_off_scale = any(
        limit.tiles >= most
        for limits, most in ((ledges, _HIGHEST_LEDGE), (gaps, _WIDEST_GAP))
        for limit in limits
    )
    return Reach(ledges, gaps, has_more or is_off_scale)


@lru_cache(maxsize=64)
def highest_ledge(feel: Feel, tick_rate: int) -> float:
    return next((each.tiles for each in _Rig(feel, tick_rate).ledges(wholes=0)), 0.0)


@lru_cache(maxsize=64)
def widest_gap(feel: Feel, tick_rate: int, climb: float = 0.0) -> float:
    """To a floor that is `climb` tiles higher, or with a negative one, lower."""
    return next((each.tiles for each in _Rig(feel, tick_rate).gaps(climb, wholes=0)), 0.0)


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

    def __init__(self, feel: Feel, tick_rate: int) -> None:
        feel = feel.replace(
            wall_jump=False,
            air_jumps=min(feel.air_jumps, MOST_AIR_JUMPS),
            dash_charges=min(feel.dash_charges, MOST_DASHES),
        )
        self._feel, self._tick_rate = feel, tick_rate
        self._bound = ReachBounds(bound_from_floor(Tuning(feel, tick_rate), 0.0, False)).charged
        to_top_speed = feel.run_speed**2 / (2 * max(feel.acceleration, 1e-3))
        run_up = min(to_top_speed + 0.6 * feel.run_speed + feel.auto_jump_reach, _LONGEST_RUN_UP)
        self._edge = math.ceil(run_up + 2 * feel.width)

    def ledges(self, wholes: int) -> list[Limit]:
        highest = min(self._bound.rise + 0.25, _HIGHEST_LEDGE)
        return _limits(lambda height: self.window(0.0, height), highest, wholes)

    def gaps(self, climb: float, wholes: int) -> list[Limit]:
        widest = min(self._bound.across(climb) + self._feel.width, _WIDEST_GAP)
        return _limits(lambda width: self.window(width, climb), widest, wholes)

    def window(self, gap: float, height: float) -> int:
        """The window of the move that clears a gap or a ledge, or 0 if none does."""
        beyond = self._bound.across(min(height, 0.0)) + 2 * self._feel.width
        top = 1 - min(height, 0.0)
        floors = [Box(0, 0, self._edge, top), Box(self._edge + gap, 0, beyond, top + height)]
        size = math.ceil(self._edge + gap + beyond), 1
        level = Level(size, shapes=floors, start=(self._feel.width / 2, top))
        context = SearchContext(level, self._feel, self._tick_rate)
        near = context.start_surface
        far = [s for s in context.surfaces if s.kind is SurfaceKind.FLOOR and s is not near]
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
