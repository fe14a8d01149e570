# compiled by mypyc
"""Reach every surface by the route whose tightest window is widest.

This is Dijkstra's algorithm on the widest path, with lazy edges. Link generators give candidates,
and one is measured only when it is the most promising way to a surface that has not been reached.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from surefoot._search.context import SearchContext
from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.graph import LinkGraph
from surefoot._search.links.jobs import LinkJob
from surefoot._search.links.link import CandidateLink
from surefoot._search.links.origin import Origin
from surefoot._search.links.refine import NearestMiss
from surefoot._search.pruning.open_space import OpenSpace
from surefoot._search.pruning.targets import Targets
from surefoot._search.rollout.inputs import changes_in
from surefoot._search.rollout.trajectory import MotionSample
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.floors import SPACING
from surefoot._search.surfaces.surface import DEATH, DESTINATION, NOWHERE, Surface, SurfaceKind
from surefoot._search.work_queue import SearchStage, Turn
from surefoot.check._arrivals import Arrival, ArrivalMeter, GoalContact, Step
from surefoot.check._goals_and_objects import has_goal, is_goal
from surefoot.check._route_queue import RouteQueue
from surefoot.check._route_tasks import Claim, Explore, Measure, Revisit, Settle
from surefoot.check._run_ups import is_short, jumps_from_landings

MOST_STATES = 150_000
"""How many states a search may hold, waiting in its queue or kept to go on from."""

_TIMING_SECONDS = 1500  # Of play, simulated in measuring, to find windows wider than comfortable.
_SECONDS_A_FAILURE = 30
_SPEED_GRADES = 4  # Up to the run speed. Landings on half a tile, in one grade, are alike.


@dataclass
class _BestWay:
    """The best way to one surface that has been measured."""

    window: int = 0
    cost: int = 0
    failures: int = 0

    def rules_out(self, hope: int, cost: int, least: int) -> bool:
        """After N candidates fail to widen the window, skip those within N/2 ticks of it.

        But never one that may be the first to have the `least` window that is accepted.
        """
        if self.window < least <= hope:
            return False
        return (self.window + self.failures // 2, -self.cost) >= (hope, -cost)

    def compare(self, arrival: Arrival) -> None:
        self.failures = 0 if arrival.window > self.window else self.failures + 1
        if (arrival.window, -arrival.cost) > (self.window, -self.cost):
            self.window, self.cost = arrival.window, arrival.cost


class RouteSearch:
    """It stops once the rollouts have cost `budget` ticks. Surfaces are known by their ids.

    A `quick` search measures no windows, and ends with its first route.
    """

    def __init__(self, context: SearchContext, budget: int, *, quick: bool = False) -> None:
        self.context = context
        self.graph = LinkGraph()
        self.arrivals: dict[int, list[Arrival]] = {}  # The best on each surface comes first.
        self.touched: set[int] = set()  # Goals and objects.
        self.misses: dict[int, NearestMiss] = {}
        self.is_full = False  # It came to hold more than `MOST_STATES`.
        self._states_held = 0  # By its arrivals and their generators.
        self._ticks_timing = 0
        self._budget = budget
        self._is_quick = quick
        self._meter = ArrivalMeter(context, needs_windows=has_goal(context) and not quick)
        self._best_ways: defaultdict[int, _BestWay] = defaultdict(_BestWay)
        self._timed_landings: set[tuple[int, ...]] = set()
        self._runs_through_goal: set[tuple[int, int]] = set()  # By surface and controls.
        self._begin()

    def _begin(self) -> None:
        context = self.context
        self._pass = self._pass_for(())
        self._open_space = OpenSpace(context.level, context.scan_tuning)
        self._ceiling = context.start.state.y  # The highest that the feet may get, so far.
        # These become targets when the open space gets to them. The lowest come first.
        self._walled_off = sorted(filter(_can_end_move, context.surfaces), key=_lowest_point)
        self.surface_count = len(self._walled_off) - has_goal(context)
        self._queue = RouteQueue(
            context, self._walled_off if has_goal(context) else None, self._meter.needs_windows
        )
        first = Arrival(context.start_surface, context.start, context.durations.max_window, 0)
        if not self._queue.has_prospect_near(first):  # There is no goal, or it is plainly too far.
            self._stop_heading_for_goal()
        self._settle(first)

    @property
    def is_spent(self) -> bool:
        return self.is_full or self.context.rollout.ticks_spent > self._budget

    @property
    def is_done(self) -> bool:
        if self._is_quick and (DESTINATION in self.arrivals or not has_goal(self.context)):
            return True
        return not self._queue

    @property
    def finish(self) -> Arrival | None:
        """The end of the best route to a goal."""
        return self.arrivals[DESTINATION][0] if DESTINATION in self.arrivals else None

    def run(self) -> None:
        """Reach all the surfaces first, as that touches most objects on the way."""
        self._work()
        if not self._queue.is_covering:
            self._look_for_run_ups()
        if self._is_worth_starting_again():
            self._start_again(needs_windows=self._is_quick)
        if not self._is_quick:
            self._stop_heading_for_goal()
            self._look_for_untouched()
            self._work()

    def add_candidates(self, source: Arrival, candidates: Iterable[CandidateLink]) -> None:
        for candidate in candidates:
            if candidate.link.target != NOWHERE:
                self.graph.add(candidate.link)
                self._follow(source, candidate)

    def _follow(self, source: Arrival, candidate: CandidateLink) -> None:
        target = candidate.link.target
        if target == DESTINATION and not source.is_past_goal:
            self._run_on_through_goal(source, candidate)
        if target != DEATH and not (target == DESTINATION and self.finish):
            self._queue_step(source, candidate)

    def add_miss(self, miss: NearestMiss) -> None:
        if miss.target not in self.misses or miss.distance < self.misses[miss.target].distance:
            self.misses[miss.target] = miss

    # The queue.

    def _work(self) -> None:
        while not (self.is_spent or self.is_done) and (task := self._queue.next_task()):
            if isinstance(task, Explore):
                self._explore(*task)
            elif isinstance(task, Measure):
                self._measure(task.step, task.cost)
            elif isinstance(task, Revisit):
                self._revisit(task.step)
            elif isinstance(task, Claim):
                self._claim(task.arrival)
            elif not task.only_if_new or self._is_new_arrival(task.arrival):
                self._settle(task.arrival)
            for marker in self.context.rollout.take_touched_markers():
                self.touched.add(marker)
                self._pass.targets.discard(self.context.surfaces[marker])
            self.is_full = len(self._queue) + self._states_held > MOST_STATES

    def _look_for_run_ups(self) -> None:
        """The way on from a short floor may need one particular landing, and its speed."""
        firsts = [arrivals[0] for arrivals in self.arrivals.values()]
        short = (each for each in firsts if is_short(each.surface))
        ends = [each.surface for each in short if self._queue.has_prospect_near(each)]
        for source, candidate in jumps_from_landings(self._pass, self._meter, firsts, ends):
            if self.is_spent:
                return
            if candidate.link.target not in self.arrivals:
                self.add_candidates(source, [candidate])
        self._work()

    def _is_worth_starting_again(self) -> bool:
        """Measuring windows centres each move, and so changes the states that are searched.

        So a quick search may miss a route that a full one finds, and near a mover, the reverse.
        """
        if self._queue.is_covering or self.is_spent:
            return False
        return self._is_quick or self.context.probed_level.has_movers

    def _start_again(self, needs_windows: bool) -> None:
        self._meter.needs_windows, self._states_held = needs_windows, 0
        self.arrivals.clear()
        self._best_ways.clear()
        self._begin()
        self._work()

    def _stage_for(self, window: int) -> SearchStage:
        is_tight = self._meter.needs_windows and window < self._queue.wide_enough
        return SearchStage.TIGHT if is_tight else SearchStage.PLAIN

    def _stop_heading_for_goal(self) -> None:
        self._meter.needs_windows = False
        self._queue.stop_heading_for_goal()

    # From an arrival to candidate links.

    def _pass_for(self, targets: Iterable[Surface]) -> SearchPass:
        return SearchPass(self.context, Targets(self.context.has_depth, targets))

    def _open_up_from(self, arrival: Arrival) -> None:
        """Make targets of the surfaces that are no longer walled off, now that it has got here."""
        state = arrival.node.state
        ceiling = self.context.ceiling_from(arrival.surface, arrival.node)
        is_higher, self._ceiling = ceiling > self._ceiling, max(ceiling, self._ceiling)
        if self._open_space.spread(state.x, state.y, state.z, ceiling) or is_higher:
            count = bisect_right(self._walled_off, self._ceiling, key=_lowest_point)
            left = []
            for each in self._walled_off[:count]:
                if not self._open_space.touches(each):
                    left.append(each)
                elif each.id not in self.arrivals:
                    self._pass.targets.add(each)
            self._walled_off[:count] = left

    def _look_for_untouched(self) -> None:
        """Search again from every arrival, for the objects and further goals that were missed."""
        markers = (self.context.surfaces[each] for each in self.context.surface_map.markers)
        untouched = [
            marker
            for marker in markers
            if marker.id not in self.touched
            and (self.finish or not is_goal(self.context, marker))
            and self._open_space.touches(marker)
        ]
        if untouched and not self.is_spent:
            self._pass = self._pass_for(untouched)
            for surface, arrivals in self.arrivals.items():
                for arrival in arrivals if surface != DESTINATION else ():
                    self._begin_exploring(arrival)

    def _begin_exploring(self, arrival: Arrival) -> None:
        origin = Origin(self._pass, arrival.surface, arrival.node, arrival.cost)
        generator = LinkGenerator(origin, stops_at_destination=not arrival.is_past_goal)
        self._queue_jobs(arrival, generator, Turn(), generator.first_jobs())

    def _explore(
        self, arrival: Arrival, generator: LinkGenerator, turn: Turn, job: LinkJob
    ) -> None:
        if not generator.is_of_use():
            self._retire(generator, turn)
            return
        if not self._is_wanted(generator, job):
            return
        held = generator.states_held
        result = generator.do(job)
        self._states_held += generator.states_held - held
        for miss in result.misses:
            self.add_miss(miss)
        self.add_candidates(arrival, result.candidates)
        self._queue_jobs(arrival, generator, turn, result.jobs)

    def _is_wanted(self, generator: LinkGenerator, job: LinkJob) -> bool:
        return not self.finish or generator.is_needed_to_cover(job)

    def _queue_jobs(
        self, arrival: Arrival, generator: LinkGenerator, turn: Turn, jobs: list[LinkJob]
    ) -> None:
        if not generator.is_of_use():
            self._retire(generator, turn)
            return
        priority_of = self._queue.priority_of
        tasks = [
            (priority_of(job, arrival), Explore(arrival, generator, turn, job)) for job in jobs
        ]
        self._queue.end_turn(turn, tasks)

    def _retire(self, generator: LinkGenerator, turn: Turn) -> None:
        """This is for good: a target that is added later was walled off from the generator."""
        turn.is_cancelled = True
        self._states_held -= generator.states_held
        generator.clear()

    def _run_on_through_goal(self, source: Arrival, candidate: CandidateLink) -> None:
        """A run that ended at a goal is also taken through it, so what is behind is reached."""
        script = candidate.link.script
        key = source.surface.id, script.inputs[0]
        if not changes_in(script.inputs) and key not in self._runs_through_goal:
            self._runs_through_goal.add(key)
            node = self.context.rollout.node_after(script.start, script.inputs[: script.begins])
            arrival = Arrival(source.surface, node, 0, candidate.cost, GoalContact.CROSSED)
            priority = self._queue.priority(0, True, SearchStage.PLAIN, candidate.cost)
            self._queue.push(priority, Settle(arrival, only_if_new=False))

    # From a candidate link to an arrival.

    def _queue_step(self, source: Arrival, candidate: CandidateLink) -> None:
        link, bound = candidate.link, candidate.window_bound
        is_first = link.target not in self.arrivals
        if not (is_first or self._is_new_landing(source, link.target, link.landing)):
            return
        hope = min(source.window, bound, self._queue.wide_enough)
        if candidate.is_long:  # These are measured only until one is good enough.
            hope = min(hope, self.context.durations.comfortable_window)
        step = Step(source, candidate, hope)
        cost = candidate.cost + self._meter.penalty(bound, changes_in(link.script.inputs))
        if is_first:
            surface = self.context.surfaces[link.target]
            if not step.is_past_goal and self._queue.takes_any_way_to(link.target):
                self._pass.targets.discard(surface)
            total = cost + self._queue.way_left(surface.bounds)
            priority = self._queue.priority(hope, step.is_past_goal, self._stage_for(bound), total)
            self._queue.push(priority, Measure(step, cost))
        else:
            self._queue_revisit(step, step.is_past_goal, cost)

    def _queue_revisit(self, step: Step, is_past_goal: bool, cost: int) -> None:
        cost += self._queue.way_left(self.context.surfaces[step.target].bounds)
        priority = self._queue.priority(step.hope, is_past_goal, SearchStage.REVISIT, cost)
        self._queue.push(priority, Revisit(step))

    def _measure(self, step: Step, cost: int) -> None:
        best_way, durations = self._best_ways[step.target], self.context.durations
        is_enough = durations.max_window > self._queue.wide_enough <= best_way.window
        is_beaten = is_enough or best_way.rules_out(step.hope, cost, durations.least_window)
        if (is_beaten and not step.is_past_goal) or step.target in self.arrivals:
            self._queue_revisit(step, step.is_past_goal, cost)
            return
        before = self._ticks_timing
        to_beat = best_way.window - (cost < best_way.cost)  # The cheaper way wins a tie.
        arrival, window = self._time(step._replace(to_beat=to_beat))
        if not arrival.is_past_goal:
            best_way.compare(arrival)
            if best_way.window >= durations.least_window and self._is_timing_dear:
                # A long approach costs as much to measure as many short ones, and counts as many.
                seconds = (self._ticks_timing - before) / self.context.tuning.rate
                best_way.failures += int(seconds / _SECONDS_A_FAILURE)
        self._queue_arrival(self._stage_for(window), Claim(arrival))

    @property
    def _is_timing_dear(self) -> bool:
        return self._ticks_timing > _TIMING_SECONDS * self.context.tuning.rate

    def _time(self, step: Step) -> tuple[Arrival, int]:
        """Once measuring has cost enough, a comfortable window is as good as any."""
        context, queue = self.context, self._queue
        before = context.rollout.ticks_spent
        is_aside = step.target not in self.arrivals and queue.takes_any_way_to(step.target)
        step = step._replace(hope=min(step.hope, queue.wide_enough))
        measured = self._meter.measure(step, is_timed=not is_aside)
        self._ticks_timing += context.rollout.ticks_spent - before
        if self._is_timing_dear and queue.wide_enough > context.durations.comfortable_window:
            queue.settle_for(context.durations.comfortable_window)
        return measured

    def _revisit(self, step: Step) -> None:
        landing = step.candidate.link.landing
        if step.target not in self.arrivals:  # Wait behind the better way, until that is settled.
            later = step._replace(hope=min(step.hope, self._best_ways[step.target].window))
            self._queue_revisit(later, step.source.is_past_goal, step.candidate.cost)
        elif self._is_new_landing(step.source, step.target, landing):
            key = self._landing_key(step)
            if key in self._timed_landings:
                return
            arrival, _ = self._time(step)
            if key and arrival.window >= self.context.durations.least_window:
                self._timed_landings.add(key)
            # Centring the press may move the landing on to visited ground. Then leave it be.
            visited = self._pass.visited_on(arrival.surface, arrival.node)
            is_still_new = visited.is_new_ground(MotionSample(arrival.node.state))
            if not is_still_new and visited.is_new_ground(landing):
                arrival, _ = self._meter.measure(step, centres=False)
            self._claim(arrival)

    def _landing_key(self, step: Step) -> tuple[int, ...]:
        """Of second ways with one key, only one is timed. It is empty where each must be."""
        if not self._meter.needs_windows or self.context.probed_level.has_movers:
            return ()
        at = step.candidate.link.landing
        grade = max(self.context.tuning.run_speed, 0.1) / _SPEED_GRADES
        cell = at.x // SPACING, at.y // SPACING, at.z // SPACING
        return step.target, *cell, round(at.vx / grade), round(at.vz / grade)

    def _claim(self, arrival: Arrival) -> None:
        if arrival.surface.id in self.arrivals:
            self._queue_arrival(SearchStage.REVISIT, Settle(arrival, only_if_new=True))
        else:
            self._settle(arrival)

    def _queue_arrival(self, stage: SearchStage, task: Claim | Settle) -> None:
        arrival = task.arrival
        total = arrival.cost + self._queue.way_left(arrival.surface.bounds)
        priority = self._queue.priority(arrival.window, arrival.is_past_goal, stage, total)
        self._queue.push(priority, task)

    def _settle(self, arrival: Arrival) -> None:
        self.arrivals.setdefault(arrival.surface.id, []).append(arrival)
        self._pass.targets.discard(arrival.surface)
        if arrival.surface.id == DESTINATION:
            self._stop_heading_for_goal()
        else:
            self._states_held += 1
            self._queue.note_arrival(arrival)
            self._open_up_from(arrival)
            self._begin_exploring(arrival)

    def _is_new_arrival(self, arrival: Arrival) -> bool:
        assert arrival.previous is not None
        landing = MotionSample(arrival.node.state)
        return self._is_new_landing(arrival.previous, arrival.surface.id, landing)

    def _is_new_landing(self, source: Arrival, target: int, landing: MotionSample) -> bool:
        """A second way on to a surface near a target is of use for new ground, or more speed."""
        if self.context.surfaces[target].kind is SurfaceKind.ENDING:
            return False
        first = self.arrivals[target][0]
        surface = first.surface
        visited = self._pass.visited_on(surface, first.node)
        if not visited.adds_anything(landing, source.surface is surface):
            return False
        reach = self.context.reach_from(surface, first.node)
        return self._pass.targets.are_near(surface, reach.possible if self.finish else reach.utmost)


def _can_end_move(surface: Surface) -> bool:
    return bool(surface.patches) and surface.kind not in (SurfaceKind.MARKER, SurfaceKind.AIR)


def _lowest_point(surface: Surface) -> int:
    return surface.bounds.y0
