"""Try a change with the real tick, within one budget: on one crossing, or on the whole level."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from surefoot import Feel, Level, Move
from surefoot._formats.places import with_goal
from surefoot._search.context import SearchContext
from surefoot._search.surfaces.patch import Patch, point, region
from surefoot._search.surfaces.surface import DESTINATION, Surface, SurfaceKind
from surefoot._search.variety import Variety, zone_feels
from surefoot._search.work_queue import SearchStage
from surefoot._simulation.probe import REACHED_GOAL
from surefoot._world.units import UNIT, to_units
from surefoot.check._check_level import check_level
from surefoot.check._game.errands import Errand, ErrandSearch
from surefoot.check._goals_and_objects import markers_of
from surefoot.check._progress import CheckProgress
from surefoot.check._report import Report, Vector

_SECONDS_A_CROSSING = 500  # Of play, that the search of one crossing may simulate.
_TICKS_A_SCAN = 5_000  # What a trial is charged besides, so that the budget bounds their number.
_AROUND = 5 * UNIT  # How far aside a way across may go.
_ON_FLOOR = UNIT * 3 // 4
_NOTHING_YET = CheckProgress(0, 0, 0)


@dataclass
class Trials:
    """`budget` and `spent` are in simulated ticks."""

    moves: tuple[Move, ...]
    min_window: float
    tick_rate: int
    budget: int
    progress: Callable[[CheckProgress], object] | None
    spent: int = 0
    _shown: CheckProgress = _NOTHING_YET

    @property
    def is_spent(self) -> bool:
        return self.spent >= self.budget

    def check(self, level: Level, feel: Feel) -> Report:
        report = check_level(
            level,
            feel,
            moves=self.moves,
            min_window=self.min_window,
            tick_rate=self.tick_rate,
            budget=max(1, self.budget - self.spent),
            progress=self._show if self.progress else None,
        )
        self.spent += report.ticks_searched + _TICKS_A_SCAN
        return report

    def crosses(
        self, level: Level, feel: Feel, takeoff: Vector, landing: Vector, *, is_timed: bool
    ) -> bool:
        """Whether a short search gets from one to the other. If it `is_timed`, windows count."""
        level, min_window = level.replace(start=takeoff), self.min_window * is_timed
        aim = point(*map(to_units, landing))
        context = self._scan(level, feel, min_window)
        end = _floor_at(aim, context.surfaces)
        if end is None:
            level = with_goal(level, landing if level.is_height_map else landing[:2])
            context = self._scan(level, feel, min_window, seeks_goal=True)
            end = context.surfaces[DESTINATION]
        self.spent += _TICKS_A_SCAN
        if end is context.start_surface:
            return True
        span = region(
            *(
                f(to_units(a), to_units(b))
                for f in (min, max)
                for a, b in zip(takeoff, landing, strict=True)
            )
        )
        stops = [each for each in context.surfaces if _is_footing(each) or each is end]
        window = context.durations.least_window if min_window else 0
        errand = Errand(
            [(context.start_surface, context.start)],
            [each for each in stops if each.patch_nearest(span).gap_to(span) <= _AROUND],
            [end.id],
            SearchStage.REFINE,
            window=window,
            aim=aim,
        )
        search = ErrandSearch(context, _SECONDS_A_CROSSING * self.tick_rate, errand)
        search.run()
        self.spent += context.rollout.ticks_spent
        self._show(self._shown._replace(ticks=0))
        return search.finish is not None and search.finish.window >= window

    def _scan(
        self, level: Level, feel: Feel, min_window: float, seeks_goal: bool = False
    ) -> SearchContext:
        return SearchContext(
            level,
            feel,
            self.tick_rate,
            moves=self.moves,
            min_window=min_window,
            markers=markers_of(level) if seeks_goal else (),
            destination_event=REACHED_GOAL if seeks_goal else 0,
            variety=Variety(feels=zone_feels(level, feel)),
        )

    def _show(self, progress: CheckProgress) -> None:
        """The surfaces are those of the latest check, and the ticks those of all the trials."""
        self._shown = progress._replace(ticks=max(self.spent + progress.ticks, self._shown.ticks))
        if self.progress is not None:
            self.progress(self._shown)


def without_rules(level: Level, absent: Collection[int]) -> Level:
    """For the search of a crossing: the level as it is at one moment of the game."""
    shapes = [shape for index, shape in enumerate(level.shapes) if index not in absent]
    return level.replace(shapes=shapes, objects=(), rules=())


def _is_footing(surface: Surface) -> bool:
    kinds = SurfaceKind.FLOOR, SurfaceKind.LADDER, SurfaceKind.BUMPER
    return surface.kind in kinds and bool(surface.patches)


def _floor_at(place: Patch, surfaces: list[Surface]) -> Surface | None:
    near = [s for s in surfaces if _is_footing(s) and s.bounds.gap_to(place) <= _ON_FLOOR]
    gaps = {each.patch_nearest(place).gap_to(place): each for each in near}
    return gaps[min(gaps)] if gaps and min(gaps) <= _ON_FLOOR else None
