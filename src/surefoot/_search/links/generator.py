# compiled by mypyc
"""Generate the links out of one arrival on a surface, in small jobs, the cheapest kind first."""

from collections.abc import Iterable, Iterator

from surefoot._search.links import jobs
from surefoot._search.links.air_search import AirSearch
from surefoot._search.links.jobs import Finding, JobResult, LinkJob
from surefoot._search.links.link import CandidateLink
from surefoot._search.links.move_planner import MovePlanner
from surefoot._search.links.origin import Origin
from surefoot._search.links.refine import NearestMiss, Refiner, best_placed
from surefoot._search.links.run_planner import RunPlanner
from surefoot._search.links.templates import TemplateSet
from surefoot._search.pruning.targets import Targets
from surefoot._search.rollout.inputs import NEUTRAL
from surefoot._search.surfaces.surface import Surface
from surefoot._search.work_queue import SearchStage, WorkQueue

_BRANCHES_A_JOB = 100
# How many of the best-placed runs are refined.
_RUNS_TO_REFINE = 3
_RUNS_TO_REFINE_WITH_DEPTH = 4


class LinkGenerator:
    """It keeps no queue. Put `first_jobs` in yours, and then the jobs that each result brings.

    Without `stops_at_destination`, its runs go on through the destination.
    """

    def __init__(self, origin: Origin, *, stops_at_destination: bool = True) -> None:
        self._origin, self._pass = origin, origin.search_pass
        self._context = origin.search_pass.context
        self._targets = origin.search_pass.targets.all
        self._moves = MovePlanner(origin)
        self._runs = RunPlanner(origin, self._moves, stops_at_destination)
        self._air_search = AirSearch(
            self._context.rollout,
            origin.surface.id,
            self._targets,
            self._pass.visited_air,
            self._context.aids,
        )

    def first_jobs(self) -> list[LinkJob]:
        return [
            *self._runs.first_jobs(),
            jobs.ThreadGaps(SearchStage.AIR_SEARCH, -1),
            jobs.PlanAirSearch(SearchStage.AIR_SEARCH, 0),
            jobs.PlanRefining(SearchStage.REFINE, self._origin.cost),
        ]

    def has_target_in_reach(self) -> bool:
        return self._pass.targets.are_near(self._origin.surface, self._origin.reach.utmost)

    def is_of_use(self) -> bool:
        return self._pass.tries_everywhere or self.has_target_in_reach()

    def may_reach(self, job: LinkJob, targets: Targets) -> bool:
        """Whether a job may be of use for `targets`, which are some of the pass's."""
        if not targets.are_near(self._origin.surface, self._origin.reach.utmost):
            return False
        if isinstance(job, jobs.TryTemplates):
            return self._moves.heads_for(job.run, job.templates, targets.all)
        return not isinstance(job, jobs.RefineTowards) or targets.all.has(job.target)

    def is_needed_to_cover(self, job: LinkJob) -> bool:
        """Whether a job is worth doing when any way to a target will do, however tight.

        The air search gets to the same places as the fine templates, and as the coarse ones do
        from a repeated run, for less.
        """
        if isinstance(job, jobs.TryTemplates):
            is_coarse = job.templates is TemplateSet.COARSE and job.stage <= SearchStage.DODGE
            if not (is_coarse and (job.run.broke_ground or job.run.plan.is_delayed)):
                return False
        if isinstance(job, jobs.RefineTowards):
            return any(
                job.target in self._targets.surfaces_near(source, self._origin.reach.possible)
                for source in self._origin.surface.patches
            )
        return self._pass.targets.are_near(self._origin.surface, self._origin.reach.possible)

    @property
    def states_held(self) -> int:
        return len(self._moves.runs) + self._air_search.states_held

    def clear(self) -> None:
        """Let go of what it holds. It does no more jobs."""
        self._moves.runs.clear()
        self._runs.lanes.clear()
        self._air_search.clear()

    def do(self, job: LinkJob) -> JobResult:
        self._context.on_job()
        result = JobResult([], [], [])
        for finding in self._findings(job):
            if isinstance(finding, CandidateLink):
                result.candidates.append(finding)
            elif isinstance(finding, NearestMiss):
                result.misses.append(finding)
                result.candidates.append(finding.candidate)
            else:
                result.jobs.append(finding)
        return result

    def work_alone(self, last_stage: SearchStage = SearchStage.REFINE) -> Iterator[JobResult]:
        """Do its jobs in order, one for each result, for as long as they can be of use."""
        queue: WorkQueue[LinkJob] = WorkQueue()
        new_jobs = self.first_jobs()
        while True:
            for new in new_jobs:
                queue.push((0, new.stage, new.cost), new)
            if (job := queue.pop()) is None or job.stage > last_stage:
                return
            is_unconditional = self._moves.keeps_every_run and job.stage <= SearchStage.WAIT
            if not (is_unconditional or self.has_target_in_reach()):
                return
            result = self.do(job)
            yield result
            new_jobs = result.jobs

    def make_all_runs(self) -> None:
        """Cross the whole surface, even with no targets, to give `nearest_miss` its runs."""
        self._moves.keeps_every_run = True
        for _ in self.work_alone(SearchStage.PLAIN):
            pass

    def nearest_miss(self, target: Surface) -> NearestMiss | None:
        """Come as close to `target` as the runs and flights made so far allow."""
        context, origin = self._context, self._origin
        refiner = Refiner(context.rollout, origin.surface.id, target.id)
        count = _RUNS_TO_REFINE_WITH_DEPTH if context.has_depth else _RUNS_TO_REFINE
        runs = best_placed(self._moves.runs, target, count)
        for run, aim in runs:
            templates = context.templates.of(TemplateSet.FURTHEST, run.controls, origin.is_thrown)
            refiner.offer_run(run, templates, aim)
        if runs:
            _, aim = runs[0]
            if flight := self._air_search.nearest_to(aim):
                refiner.offer_flight(flight, aim)
        return refiner.refine(origin.node)

    def _findings(self, job: LinkJob) -> Iterable[Finding]:
        match job:
            case jobs.MakeRun():
                return self._runs.run(job.plan)
            case jobs.TurnAt():
                return self._runs.turn(job)
            case jobs.TurnAlong():
                return self._runs.turn_along(job)
            case jobs.WaitAt():
                return self._runs.wait(job)
            case jobs.Retime():
                return self._runs.retime(job.run)
            case jobs.ThreadGaps():
                return self._runs.thread_gaps()
            case jobs.TryTemplates():
                return self._moves.try_templates(job)
            case jobs.ClimbWalls():
                return self._moves.climb_walls(job.run)
            case jobs.PlanAirSearch():
                return self._plan_air_search()
            case jobs.SearchAir():
                return self._search_air(job)
            case jobs.PlanRefining():
                return self._plan_refining(job)
            case jobs.RefineTowards():
                return self._refine_towards(job.target)
        raise TypeError(job)

    def _plan_air_search(self) -> Iterator[LinkJob]:
        """Surfaces nearer to a target go first. Each job adds 1 to the cost, so all get a turn."""
        gap = self._targets.gap_ahead(
            self._origin.surface.bounds, self._origin.reach.utmost, NEUTRAL
        )
        yield jobs.SearchAir(SearchStage.AIR_SEARCH, 1 + gap, is_first=True)

    def _search_air(self, job: jobs.SearchAir) -> Iterator[Finding]:
        if job.is_first:
            self._moves.seed(self._air_search)
        yield from self._air_search.advance(_BRANCHES_A_JOB)
        if not self._air_search.is_done:
            yield jobs.SearchAir(job.stage, job.cost + 1, is_first=False)

    def _plan_refining(self, job: LinkJob) -> Iterator[LinkJob]:
        near = {
            target
            for source in self._origin.surface.patches
            for target in self._targets.surfaces_near(source, self._origin.reach.utmost)
        }
        return (jobs.RefineTowards(job.stage, job.cost, target) for target in sorted(near))

    def _refine_towards(self, target: int) -> Iterator[NearestMiss]:
        if self._targets.has(target) and (
            miss := self.nearest_miss(self._context.surfaces[target])
        ):
            yield miss
