# compiled by mypyc
"""The order in which the route search works: the widest window first, and then towards the goal."""

from collections import Counter

from surefoot._search.context import SearchContext
from surefoot._search.links.jobs import LinkJob, MakeRun, TryTemplates, TurnAlong, TurnAt
from surefoot._search.pruning.prospects import Prospects
from surefoot._search.surfaces.patch import Patch, point
from surefoot._search.surfaces.surface import DESTINATION, NOWHERE, Surface
from surefoot._search.work_queue import Priority, SearchStage, WorkQueue
from surefoot._world.units import UNIT
from surefoot.check._arrivals import Arrival
from surefoot.check._route_tasks import Claim, Explore, RouteTask, Settle

# The queue's tiers. While windows count, a task's tier is minus its window, so wider goes first.
_ANY_WINDOW = 0
_ASIDE = 1  # It cannot bring the goal nearer.
_PAST_GOAL = 2

# Further from the goal than this, a tick of the way left counts as several ticks of the way come.
_NEAR_GOAL = 12 * UNIT
_GREED = 4
_QUICK_GREED = 5
# A cost. With no goal to head for, straight runs from each landing reach most surfaces for less.
_AFTER_STRAIGHT_RUNS = 1 << 22

# The seconds of play that each dear stage may simulate to widen a window: one that is comfortable,
# and one that is not. In a side view they grow with the kinds of move that the feel has.
_ALLOWANCES = {
    # The first two hold only on a height map, whose floors are dear to cover, and for each floor.
    SearchStage.PLAIN: (100, 100),
    SearchStage.COARSE: (100, 100),
    SearchStage.FINE: (400, 400),
    SearchStage.REVISIT: (150, 200),
    SearchStage.DODGE: (0, 6000),
    SearchStage.AIR_SEARCH: (0, 80),
    SearchStage.REFINE: (0, 80),
}

_Account = tuple[SearchStage, int, int]
"""A stage, the tier that it falls to once its allowance is spent, and a floor or else NOWHERE."""


class RouteQueue(WorkQueue[RouteTask]):
    """It puts off what is of no use yet, and drops nothing. Given the `surfaces` that are still
    to be reached, it heads for the goal. Otherwise it heads for `aim`, if there is one. A search
    for a part of a route gets a `share` of the allowances.
    """

    def __init__(
        self,
        context: SearchContext,
        surfaces: list[Surface] | None,
        counts_windows: bool,
        aim: Patch | None = None,
        share: float = 1.0,
    ) -> None:
        super().__init__()
        self._context = context
        self._counts_windows = counts_windows
        self.wide_enough = context.durations.max_window  # Wider windows count as this.
        self.is_covering = False  # It no longer heads for the goal, and any way will do.
        self._prospects = None if surfaces is None else Prospects(context, surfaces)
        self._aim = aim if surfaces is None else context.surfaces[DESTINATION].bounds
        self._first_arrivals: dict[int, Arrival] = {}
        self._floors_at_aim: set[int] = set()  # It can be walked to there, so they get no limit.
        tuning = context.tuning
        moves = 1 + bool(tuning.air_jumps) + bool(tuning.feel.dash_charges) + tuning.wall_jump
        self._ticks_a_second = share * tuning.rate * (1 if context.has_depth else moves**2)
        self._widening: Counter[_Account] = Counter()  # Ticks spent.
        # Surfaces whose runs or flights have fallen to a tier. The last resorts are made only once,
        # and start from those, so they fall too.
        self._put_off: set[tuple[int, int]] = set()
        self._charged: tuple[_Account, int] | None = None

    def priority(self, window: int, is_past_goal: bool, stage: SearchStage, cost: int) -> Priority:
        if is_past_goal:
            return _PAST_GOAL, stage, cost
        if self._counts_windows:
            return -min(window, self.wide_enough), stage, cost
        return _ASIDE if self._prospects is None else _ANY_WINDOW, stage, cost

    def priority_of(self, job: LinkJob, source: Arrival) -> Priority:
        cost = job.cost
        if job.stage is SearchStage.PLAIN and isinstance(job, TurnAt) and self.is_covering:
            cost += _AFTER_STRAIGHT_RUNS
        elif job.stage is SearchStage.PLAIN and isinstance(job, MakeRun | TurnAt):
            state = (job.node if isinstance(job, TurnAt) else job.plan.start).state
            cost += self.way_left(point(state.x, state.y, state.z))
        elif isinstance(job, TryTemplates) and job.stage <= SearchStage.FINE:
            cost += self.way_left(job.run.points[-1]) // 2
        return self.priority(source.window, source.is_past_goal, job.stage, cost)

    def way_left(self, at: Patch) -> int:
        """An estimate of the cost from a place to the goal, for as long as that is sought."""
        if self._aim is None:
            return 0
        tuning, greed = self._context.tuning, _GREED if self._counts_windows else _QUICK_GREED
        distance = self._aim.gap_across(at)
        distance += (greed - 1) * max(0, distance - _NEAR_GOAL)
        return int(distance / UNIT / max(tuning.run_speed, 0.1) * tuning.rate)

    def note_arrival(self, arrival: Arrival) -> None:
        self._first_arrivals.setdefault(arrival.surface.id, arrival)
        if self._aim and not arrival.surface.patch_nearest(self._aim).gap_to(self._aim):
            self._floors_at_aim.add(arrival.surface.id)
        if self._prospects is not None:
            self._prospects.remove(arrival.surface)

    def has_prospect_near(self, arrival: Arrival) -> bool:
        reach = self._context.reach_from(arrival.surface, arrival.node).utmost
        prospects = self._prospects
        return prospects is not None and prospects.targets.are_near(arrival.surface, reach)

    def takes_any_way_to(self, surface: int) -> bool:
        """Whether one link to it is enough, as no route to the goal leads over it."""
        prospects = self._prospects
        return self.is_covering or (prospects is not None and prospects.is_ruled_out(surface))

    def settle_for(self, window: int) -> None:
        self.wide_enough = window
        self.merge_tiers_up_to(-window)

    def stop_heading_for_goal(self) -> None:
        self._prospects, self._aim, self._counts_windows = None, None, False
        self.is_covering = True
        self.merge_tiers_up_to(_ASIDE, SearchStage.PLAIN)  # No link waits for a wider one now.

    def next_task(self) -> RouteTask | None:
        """The ticks spent until the next call are put down to this task."""
        ticks = self._context.rollout.ticks_spent
        if self._charged is not None:
            account, since = self._charged
            self._widening[account] += ticks - since
            self._charged = None
        while task := self.pop():
            tier, stage, cost = self.last_priority
            if tier >= _ASIDE:
                return task
            later = _ASIDE if self._is_aside(task) else self._tier_allowed(tier, stage, task)
            if later == tier:
                return task
            self.push((later, stage, cost), task)
        return None

    def _tier_allowed(self, tier: int, stage: SearchStage, task: RouteTask) -> int:
        """A stage that has spent its allowance waits until there is no way as wide as is asked."""
        durations = self._context.durations
        is_comfortable = -tier > durations.comfortable_window
        lower = -(durations.comfortable_window if is_comfortable else durations.least_window)
        if stage not in _ALLOWANCES or tier >= lower or isinstance(task, Settle):
            return tier
        floor = task.arrival.surface.id if isinstance(task, Explore) else NOWHERE
        if (floor, lower) in self._put_off and stage >= SearchStage.AIR_SEARCH:
            return lower
        account = stage, lower, NOWHERE
        if stage < SearchStage.FINE:
            is_covering = self._context.has_depth and _covers_floor(task)
            if not is_covering or floor in self._floors_at_aim:
                return tier
            account = stage, lower, floor
        allowance = _ALLOWANCES[stage][not is_comfortable] * self._ticks_a_second
        if self._widening[account] >= allowance:
            if floor != NOWHERE and stage in (SearchStage.PLAIN, SearchStage.AIR_SEARCH):
                self._put_off.add((floor, lower))
            return lower
        self._charged = account, self._context.rollout.ticks_spent
        return tier

    def _is_aside(self, task: RouteTask) -> bool:
        """Whether a task can wait until there is a route, when it needs no window."""
        if self._prospects is None or isinstance(task, Claim | Settle):
            return False
        if isinstance(task, Explore):
            return not task.generator.may_reach(task.job, self._prospects.targets)
        first = self._first_arrivals.get(task.step.target)
        if first is None:
            return self._prospects.is_ruled_out(task.step.target)
        return not self.has_prospect_near(first)


def _covers_floor(task: RouteTask) -> bool:
    return isinstance(task, Explore) and isinstance(task.job, TurnAt | TurnAlong | TryTemplates)
