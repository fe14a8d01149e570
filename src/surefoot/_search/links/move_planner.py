# compiled by mypyc
"""Decide which moves to try from a run, and from which of its take-offs."""

from collections.abc import Iterator

from surefoot._search.links.air_search import AirSearch
from surefoot._search.links.jobs import ClimbWalls, Finding, TryTemplates
from surefoot._search.links.link import CandidateLink
from surefoot._search.links.origin import Origin
from surefoot._search.links.runs import Run
from surefoot._search.links.takeoff_sampler import TakeoffSampler, spaced, useful_takeoffs
from surefoot._search.links.templates import TemplateSet
from surefoot._search.links.wall_jumps import wall_jump_links
from surefoot._search.pruning.reach_bounds import ReachBound
from surefoot._search.pruning.target_index import TargetIndex
from surefoot._search.rollout.inputs import NEUTRAL, heading_of
from surefoot._search.rollout.trajectory import Trajectory
from surefoot._search.surfaces.surface import SurfaceKind
from surefoot._search.work_queue import SearchStage
from surefoot._simulation.probe import ACTION

# After a wait, the coarse templates are tried in only one phase of this many.
_COARSE_PHASES = 3


class MovePlanner:
    """`runs` are those kept for the air search and for refining: the ones near a target."""

    def __init__(self, origin: Origin) -> None:
        self._origin, self._reach = origin, origin.reach
        self._context = origin.search_pass.context
        self._targets = origin.search_pass.targets
        self._tries_everywhere = origin.search_pass.tries_everywhere
        self.keeps_every_run = self._tries_everywhere
        self.runs: list[Run] = []

    def branch_off(self, run: Run, trajectory: Trajectory) -> Iterator[Finding]:
        """Try the plain moves from a new run, and plan the rest."""
        targets, tuning = self._targets.all, self._context.tuning
        is_near = targets.first_near(run.span(), self._reach.utmost) is not None
        if not (is_near or self.keeps_every_run or run.is_cut_short):
            return
        if run.plan.is_delayed and not run.broke_ground:
            yield from self._branch_off_repeat(run, trajectory)
            return
        self.runs.append(run)
        rank = self._rank(run)
        yield TryTemplates(SearchStage.COARSE, rank, run, TemplateSet.COARSE, targets)
        # Water has a run from every cell, and a swimmer no speed to leap with.
        if self._origin.surface.kind is not SurfaceKind.WATER or self._context.own_moves:
            yield TryTemplates(SearchStage.FINE, rank, run, TemplateSet.FINE, targets)
        if tuning.wall_jump and tuning.manual_jump:
            yield ClimbWalls(SearchStage.FINE, 0, run)
        yield from self._sample(run, trajectory, TemplateSet.PLAIN, targets)

    def try_templates(self, job: TryTemplates) -> list[CandidateLink]:
        run = job.run
        if self._tries_every_takeoff(job.templates) or self.heads_for(
            run, job.templates, job.targets
        ):
            return self._sample(run, self._replay(run), job.templates, job.targets)
        return []

    def heads_for(self, run: Run, which: TemplateSet, targets: TargetIndex) -> bool:
        """Whether a template from the run may reach one of `targets`, or pass what stopped it."""
        way = NEUTRAL if self._context.tuning.auto_jump_edges else run.controls
        reach = self._charged_reach(which)
        return run.is_cut_short or targets.is_ahead_of_any(run.points, reach, way)

    def climb_walls(self, run: Run) -> list[CandidateLink]:
        if not (heading_of(run.controls) and self._is_in_utmost_reach(run)):
            return []
        trajectory = self._replay(run)
        takeoffs = self._utmost_takeoffs(run, trajectory)
        rollout, source = self._context.rollout, self._origin.surface.id
        return wall_jump_links(rollout, source, run, trajectory, takeoffs)

    def seed(self, air_search: AirSearch) -> None:
        for run in filter(self._is_in_utmost_reach, self.runs):
            trajectory = self._replay(run)
            air_search.seed(run, trajectory, self._utmost_takeoffs(run, trajectory))

    def _branch_off_repeat(self, run: Run, trajectory: Trajectory) -> Iterator[Finding]:
        """A run that differs from an earlier one only in its timing gets few moves."""
        is_rider, stage = self._origin.surface.moves, run.plan.stage
        # From firm ground, a wait for a platform brings only moving targets nearer.
        is_any_target = is_rider or stage is SearchStage.DODGE
        targets = self._targets.all if is_any_target else self._targets.moving
        phase = run.start.tick // self._context.durations.phase
        if stage is SearchStage.WAIT and phase % _COARSE_PHASES == 0:
            yield TryTemplates(SearchStage.DODGE, run.cost, run, TemplateSet.COARSE, targets)
        elif self._passes_mover(run):  # A crusher may leave room only for a hop.
            last_resort = SearchStage.AIR_SEARCH
            yield TryTemplates(last_resort, run.cost, run, TemplateSet.COARSE, self._targets.all)
        if is_rider:
            self.runs.append(run)
        yield from self._sample(run, trajectory, TemplateSet.PLAIN, targets)

    def _passes_mover(self, run: Run) -> bool:
        phases = self._context.phases
        return any(phases.is_in_way_of_mover(at.x0, at.y0, at.z0) for at in run.points)

    def _rank(self, run: Run) -> int:
        """Lowest for a run that ends near a target, far along the route.

        A quarter of a tile nearer the target counts as much as one phase further along.
        """
        gap = self._targets.all.gap_ahead(run.points[-1], self._reach.charged, run.controls)
        phase, arrival_cost = self._context.durations.phase, self._origin.cost
        if self._context.has_depth:  # Of the many runs on one floor, prefer the most direct.
            return gap - arrival_cost // phase + (run.cost - arrival_cost) // (2 * phase)
        return gap - run.cost // phase

    def _sample(
        self, run: Run, trajectory: Trajectory, which: TemplateSet, targets: TargetIndex
    ) -> list[CandidateLink]:
        context, origin = self._context, self._origin
        sampler = TakeoffSampler(
            context.rollout, origin.search_pass.known_links, origin.surface.id, run, trajectory
        )
        tries_all = self._tries_every_takeoff(which)
        takeoffs: dict[tuple[ReachBound, int], list[int]] = {}
        candidates: list[CandidateLink] = []
        library = context.templates_for(trajectory.states[run.takeoffs[-1]].tuning_in_force)
        charged = self._charged_reach(which)
        for template in library.of(which, run.controls, origin.is_thrown):
            reach = charged if template.is_charged else self._reach.plain
            # An auto-jump off an edge can be steered all the way back, so look in every direction.
            turns_back = template.is_drop and context.tuning.auto_jump_edges
            key = reach, NEUTRAL if turns_back else run.controls
            if key not in takeoffs:
                takeoffs[key] = (
                    run.takeoffs if tries_all else self._takeoffs(run, trajectory, targets, *key)
                )
            offsets = takeoffs[key]
            if not template.inputs[0] & ACTION:
                offsets = self._clear_of_deep_water(offsets, trajectory)
            candidates += sampler.sample(template, offsets)
        return candidates

    def _charged_reach(self, which: TemplateSet) -> ReachBound:
        """The fine templates do not trust what the game's moves say of their reach."""
        is_doubted = which is TemplateSet.FINE and self._context.own_moves
        return self._reach.utmost if is_doubted else self._reach.charged

    def _clear_of_deep_water(self, offsets: list[int], trajectory: Trajectory) -> list[int]:
        """Down there a jump is only a stroke, and runs go everywhere that it does."""
        if self._origin.surface.kind is not SurfaceKind.WATER:
            return offsets
        waters, states = self._context.surface_map.waters, trajectory.states
        return [
            at for at in offsets if not waters.is_deep(states[at].x, states[at].y, states[at].z)
        ]

    def _tries_every_takeoff(self, which: TemplateSet) -> bool:
        return self._tries_everywhere and which is not TemplateSet.FINE

    def _is_in_utmost_reach(self, run: Run) -> bool:
        return self._targets.all.is_ahead_of_any(run.points, self._reach.utmost, NEUTRAL)

    def _utmost_takeoffs(self, run: Run, trajectory: Trajectory) -> list[int]:
        """A sample of those from which any move at all might reach a target."""
        takeoffs = self._takeoffs(run, trajectory, self._targets.all, self._reach.utmost, NEUTRAL)
        takeoffs = self._clear_of_deep_water(takeoffs, trajectory)
        return spaced(takeoffs, self._context.durations.stride, run)

    def _takeoffs(
        self, run: Run, trajectory: Trajectory, targets: TargetIndex, reach: ReachBound, way: int
    ) -> list[int]:
        always_last = self._context.durations.max_window if run.is_cut_short else 0
        return useful_takeoffs(run, trajectory, targets, reach, way, always_last)

    def _replay(self, run: Run) -> Trajectory:
        """Playing a run again is cheaper than keeping all of its states."""
        return self._context.rollout.record(run.start, run.inputs(run.length))
