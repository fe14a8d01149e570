# compiled by mypyc
"""A short route search, from exact states to a few targets."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from surefoot._search.context import SearchContext
from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.jobs import LinkJob
from surefoot._search.links.link import CandidateLink
from surefoot._search.pruning.targets import Targets
from surefoot._search.rollout.inputs import NEUTRAL, main_headings, speed_along
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.rollout.trajectory import MotionSample
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.patch import Patch
from surefoot._search.surfaces.surface import DEATH, DESTINATION, Surface, SurfaceKind
from surefoot._search.work_queue import SearchStage
from surefoot.check._arrivals import Arrival
from surefoot.check._route_queue import RouteQueue
from surefoot.check._route_search import RouteSearch
from surefoot.check._run_ups import is_short

_MOST_LANDINGS = 12
_SHARE = 0.3  # A route has many legs.


class Errand(NamedTuple):
    """It is over at the first arrival on any of `ends`, or when `last_stage` is done.

    With `seeks_death` it makes the cheap moves even where no target is near. With a `deadline`,
    it goes on from no arrival after that tick. One that `stays_near` does not go on from other
    firm ground, where it hardly matters how a character arrived.
    """

    starts: Sequence[tuple[Surface, SearchNode]]
    targets: Sequence[Surface]
    ends: Container[int]
    last_stage: SearchStage
    seeks_death: bool = False
    window: int = 0  # Windows count up to this, if it is not 0.
    passes_goal: bool = False
    deadline: int | None = None
    stays_near: bool = False
    aim: Patch | None = None  # Work that is nearer to it goes first.


def overruns(context: SearchContext, node: SearchNode) -> bool:
    """Whether it has landed on a floor too fast to stop there, by letting go or by turning back."""
    rollout, state = context.rollout, node.state
    if not (state.grounded and (state.vx or state.vz)):
        return False
    floor = context.place_of(state)
    back = min(main_headings(context.has_depth), key=lambda w: speed_along(w, state.vx, state.vz))
    for controls in (NEUTRAL, back):
        rollout.load(state)
        for _ in range(context.durations.longest_run):
            rollout.step(controls)
            if rollout.surface_now(False) != floor:
                break
            if speed_along(back, rollout.probe.vx, rollout.probe.vz) >= 0.0:
                return False
    return True


class ErrandSearch(RouteSearch):
    """It never goes on from an ending: the game is in another state there."""

    def __init__(self, context: SearchContext, budget: int, errand: Errand) -> None:
        self._errand = errand
        self._finish: Arrival | None = None
        self._overrun: set[int] = set()  # Floors still sought, as no landing yet could stop there.
        super().__init__(context, budget, quick=not errand.window)

    @property
    def finish(self) -> Arrival | None:
        return self._finish

    @property
    def is_done(self) -> bool:
        return self._finish is not None or not self._queue

    def run(self) -> None:
        self._work()

    def _begin(self) -> None:
        context, errand = self.context, self._errand
        self._meter.needs_windows = bool(errand.window)
        self._queue = RouteQueue(context, None, bool(errand.window), errand.aim, _SHARE)
        targets = Targets(context.has_depth, errand.targets)
        self._pass = SearchPass(context, targets, tries_everywhere=errand.seeks_death)
        for surface, node in errand.starts:
            self._settle(Arrival(surface, node, errand.window or context.durations.max_window, 0))

    def _follow(self, source: Arrival, candidate: CandidateLink) -> None:
        link, errand, surface_map = candidate.link, self._errand, self.context.surface_map
        target = self.context.surfaces[link.target]
        if link.crosses_destination and not errand.passes_goal:
            return
        if link.target == DESTINATION and errand.passes_goal and not source.is_past_goal:
            self._run_on_through_goal(source, candidate)
        is_ending = target.kind is SurfaceKind.ENDING
        if not is_ending or link.target in errand.ends or errand.deadline is not None:
            if not (is_ending and link.target in self.arrivals):
                self._queue_step(source, candidate)
        fired, landing = surface_map.split(link.target)
        # A leg may need another landing after the same trigger, so it keeps its targets.
        if is_ending and landing != DEATH and not errand.ends:
            for each in [surface_map.trigger_markers[n] for n in fired] or [link.target]:
                if (
                    errand.last_stage is not SearchStage.REFINE
                    or landing == link.source
                    or not fired
                ):
                    self._pass.targets.discard(self.context.surfaces[each])

    def _settle(self, arrival: Arrival) -> None:
        errand, surface = self._errand, arrival.surface
        self.arrivals.setdefault(surface.id, []).append(arrival)
        if arrival.previous is not None and surface.id in errand.ends:
            self._finish = arrival
        elif surface.kind is not SurfaceKind.ENDING:
            if self._needs_better_landing(arrival):
                self._overrun.add(surface.id)
            else:
                self._overrun.discard(surface.id)
                self._pass.targets.discard(surface)
            is_late = errand.deadline is not None and arrival.node.tick >= errand.deadline
            if not (is_late or self._is_left_alone(surface)):
                self._states_held += 1
                self._begin_exploring(arrival)

    def _is_new_landing(self, source: Arrival, target: int, landing: MotionSample) -> bool:
        if target in self._overrun:
            return True
        is_left_alone = self._is_left_alone(self.context.surfaces[target])
        return not is_left_alone and super()._is_new_landing(source, target, landing)

    def _needs_better_landing(self, arrival: Arrival) -> bool:
        errand, floor = self._errand, arrival.surface.id
        is_last_resort = errand.stays_near and errand.last_stage is SearchStage.REFINE
        if not (is_last_resort and self._pass.targets.all.has(floor)):
            return False
        return len(self.arrivals[floor]) < _MOST_LANDINGS and overruns(self.context, arrival.node)

    def _is_left_alone(self, surface: Surface) -> bool:
        errand, bounds = self._errand, surface.bounds
        if not errand.stays_near or surface is errand.starts[0][0]:
            return False
        # A last resort also tries carrying speed across a floor that is too short to gain it on.
        needs_speed = errand.last_stage is SearchStage.REFINE and (
            is_short(surface) or self._is_swept(bounds)
        )
        return not (surface.kind is SurfaceKind.BUMPER or surface.moves or needs_speed)

    def _is_swept(self, floor: Patch) -> bool:
        """Under a crusher there may be no room to gain speed, however long the floor is."""
        return any(not each.bounds.gap_to(floor) for each in self.context.surface_map.sweeps)

    def _is_wanted(self, generator: LinkGenerator, job: LinkJob) -> bool:
        return job.stage <= self._errand.last_stage
