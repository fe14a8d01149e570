# compiled by mypyc
"""Decide which runs to make on a surface: where to turn, wait, crouch, line up and back up."""

from collections.abc import Iterator

from surefoot._search.links.jobs import Finding, LinkJob, MakeRun, Retime, TurnAlong, TurnAt, WaitAt
from surefoot._search.links.line_up import LineUp, runs_towards
from surefoot._search.links.move_planner import MovePlanner
from surefoot._search.links.origin import Origin
from surefoot._search.links.runs import Run, RunEnd, Runner, RunPlan
from surefoot._search.pruning.platform_phases import TIMELESS
from surefoot._search.rollout.inputs import (
    HALF_TURN,
    NEUTRAL,
    heading_of,
    main_headings,
    repeated,
    tilt_x,
    tilt_z,
    turned,
)
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.rollout.trajectory import MotionSample, Trajectory
from surefoot._search.surfaces.narrow_gaps import narrow_gaps
from surefoot._search.surfaces.patch import Patch, point, region
from surefoot._search.surfaces.surface import DEATH, DESTINATION, SurfaceKind
from surefoot._search.work_queue import SearchStage
from surefoot._simulation.probe import DOWN, UP, Probe
from surefoot._world.units import UNIT, to_units

# What a turn costs, so that routes run straight, and not along the very brink of a floor.
_TURN_SECONDS = 0.5
_TURN_ON_BRINK_SECONDS = 4.0
# A height map's floor of more patches than this is first crossed on lanes, a few tiles apart.
_WIDE_FLOOR = 32
_CLOSE = 4 * UNIT
_PAST = UNIT  # A run that was stopped this far short of another is no near miss.
# How far beside and below a surface a narrow gap is looked for.
_TO_GAP = 4 * UNIT
_DOWN_TO_GAP = 12 * UNIT
_AFTER_ALL_LANES = 1 << 24  # A cost.


class RunPlanner:
    def __init__(self, origin: Origin, moves: MovePlanner, stops_at_destination: bool) -> None:
        self._origin, self._moves, self._surface = origin, moves, origin.surface
        self._context = context = origin.search_pass.context
        climbs = [UP, DOWN] if origin.surface.goes_up_and_down else []
        if origin.surface.kind is SurfaceKind.WATER:  # A swimmer that does not dive drifts up.
            climbs += [way | DOWN for way in main_headings(context.has_depth)]
        self._ways = main_headings(context.has_depth) + climbs
        feel = context.tuning.feel
        self._run_up = UNIT + to_units(min(feel.run_speed**2 / (2 * feel.acceleration), 1e3))
        is_floor = origin.surface.kind is SurfaceKind.FLOOR and not origin.surface.moves
        self._is_wide = context.has_depth and is_floor and len(origin.surface.patches) > _WIDE_FLOOR
        self._visited = visited = origin.search_pass.visited_on(origin.surface, origin.node)
        visited.mark_landing(MotionSample(origin.node.state))
        self._runner = Runner(
            context.rollout, context.phases, origin.surface, visited, stops_at_destination
        )
        self.lanes: list[Run] = []  # The runs that were the first along their way.
        self._retimed: set[tuple[object, ...]] = set()

    def first_jobs(self) -> Iterator[LinkJob]:
        origin, state = self._origin, self._origin.node.state
        for controls in [*self._ways, NEUTRAL] if origin.is_thrown else self._ways:
            plan = RunPlan(origin.node, controls, origin.cost, SearchStage.PLAIN)
            plan.takes_off_at_start = origin.is_thrown
            yield _job_for(plan)
        if self._context.phases.phase(state.x, state.y, state.z, state.tick) != TIMELESS:
            yield WaitAt(SearchStage.WAIT, origin.cost, origin.node)

    def run(self, plan: RunPlan) -> Iterator[Finding]:
        run, trajectory = self._runner.run(plan)
        if run.broke_ground and run.takeoffs and heading_of(run.controls):
            self.lanes.append(run)
        if (
            plan.is_delayed
            and run.is_cut_short
            and (run.target == DEATH or run.end is RunEnd.BLOCKED)
        ):
            yield from self._plan_retiming(run, trajectory.states[run.length])
        if run.end is RunEnd.LEFT:
            yield run.exit_link(self._surface.id, trajectory)
        if run.takeoffs and (heading_of(run.controls) or self._origin.is_thrown):
            yield from self._moves.branch_off(run, trajectory)
        yield from self._branches(run, trajectory)
        yield from self._sequels(run, trajectory)

    def turn(self, job: TurnAt) -> Iterator[Finding]:
        is_remote = self._is_wide and self._is_remote(_feet(job.node.state))
        # Between lanes and far from targets, runs along the axes get everywhere.
        for controls in self._ways[::2] if is_remote and job.is_between_lanes else self._ways:
            plan = RunPlan(job.node, controls, job.cost, job.stage)
            plan.is_remote = is_remote and not plan.is_delayed
            plan.may_turn_back = not self._is_wide or (job.is_between_lanes and not is_remote)
            plan.takes_off_at_start = plan.is_delayed
            if controls == job.node.controls or (plan.is_delayed and not self._delay_matters(plan)):
                continue
            if self._runner.claim(plan):
                yield from self.run(plan)

    def turn_along(self, job: TurnAlong) -> Iterator[LinkJob]:
        """Turns far from targets are put off, and made only if one may still be out there."""
        origin, run = self._origin, job.run
        is_last_resort = job.stage is SearchStage.DODGE
        if is_last_resort and not origin.search_pass.targets.are_near(
            self._surface, origin.reach.possible
        ):
            return
        takes_all = is_last_resort or origin.search_pass.tries_everywhere
        remote = job.offsets
        if takes_all or not self._is_remote(run.span()):
            trajectory = self._context.rollout.record(run.start, run.inputs(job.offsets[-1]))
            remote = []
            for offset in job.offsets:
                if not takes_all and self._is_remote(_feet(trajectory.states[offset])):
                    remote.append(offset)
                else:
                    turn = self._turn_at(run, offset, trajectory)
                    turn.is_between_lanes = True
                    yield turn
        if remote:
            yield TurnAlong(SearchStage.DODGE, run.cost, run, remote)

    def wait(self, job: WaitAt) -> Iterator[Finding]:
        """With no platform to wait for, the wait is put off, in case there is a need to dodge."""
        plan = RunPlan(job.node, NEUTRAL, job.cost, job.stage)
        if self._delay_matters(plan):
            yield from self.run(plan)
        elif job.stage is SearchStage.WAIT:
            yield WaitAt(SearchStage.DODGE, job.cost, job.node)

    def retime(self, run: Run) -> Iterator[LinkJob]:
        """Waits are a phase apart, and the time to get under a crusher may fall between two."""
        rollout, phase, wait = self._context.rollout, self._context.durations.phase, run.start
        assert wait.parent is not None
        if self._is_passed(rollout.node_after(wait, run.inputs(run.length)).state, run, _PAST):
            return
        for waited in range(max(0, len(wait.inputs) - phase + 1), len(wait.inputs) + phase):
            inputs = repeated(NEUTRAL, waited)
            if ticks := self._ticks_to_new_ground(wait.parent, waited, run):
                node = rollout.node_after(wait.parent, inputs + run.inputs(ticks))
                yield _job_for(run.continued_from(node))

    def thread_gaps(self) -> Iterator[Finding]:
        """Lanes are half a tile apart, and a gap that only just fits may lie between two."""
        context, origin, at = self._context, self._origin, self._surface.bounds
        if not self.lanes:
            return
        above = to_units(origin.reach.charged.rise)
        area = region(
            *(at.x0 - _TO_GAP, at.y0 - (0 if context.has_depth else _DOWN_TO_GAP), at.z0 - _TO_GAP),
            *(at.x1 + _TO_GAP, at.y1 + above, at.z1 + _TO_GAP),
        )
        for gap in narrow_gaps(origin.node.state, area, context.has_depth):
            if self._surface.patch_nearest(gap.room).gap_across(gap.room) > _TO_GAP:
                continue
            for run in runs_towards(gap, self.lanes):
                in_line = None
                for attempt in LineUp(context.rollout, self._surface.id, gap, run).attempts():
                    if isinstance(attempt, SearchNode):
                        in_line = attempt
                    else:
                        yield attempt
                if in_line:
                    yield from self._runs_from(in_line, run.cost + in_line.tick - run.start.tick)

    def _runs_from(self, node: SearchNode, cost: int) -> Iterator[LinkJob]:
        for controls in self._ways:
            if not (tilt_x(controls) and tilt_z(controls)):
                plan = RunPlan(node, controls, cost, SearchStage.PLAIN)
                plan.takes_off_at_start, plan.may_turn_back = True, False
                yield _job_for(plan)

    def _plan_retiming(self, run: Run, end: Probe) -> Iterator[LinkJob]:
        """Once for each place to set off from and place to be stopped at."""
        cells = [self._visited.cell(at.x, at.y, at.z, at.tick) for at in (run.start.state, end)]
        has_waited = bool(run.start.inputs) and not any(run.start.inputs)
        if has_waited and heading_of(run.controls) and (*cells, run.controls) not in self._retimed:
            self._retimed.add((*cells, run.controls))
            yield Retime(SearchStage.AIR_SEARCH, 0, run)

    def _ticks_to_new_ground(self, start: SearchNode, wait: int, run: Run) -> int:
        """How long it can run after that wait, before it is somewhere new. 0 if it never is."""
        rollout = self._context.rollout
        rollout.load(start.state)
        for tick in range(-wait, run.length + self._context.durations.max_window):
            rollout.step(NEUTRAL if tick < 0 else run.controls)
            if (surface := rollout.contact(True)) != self._surface.id:
                return 0 if surface == DEATH else max(0, tick)
            if tick > 0 and not self._is_passed(rollout.probe, run):
                return tick
        return 0

    def _is_passed(self, at: Probe, run: Run, ahead: int = 0) -> bool:
        """Whether any run has gone that way through the place `ahead` of a state."""
        x, z = (round(ahead * tilt(run.controls)) for tilt in (tilt_x, tilt_z))
        cell = self._visited.cell(at.x + x, at.y, at.z + z, at.tick)
        return self._visited.has_passed(cell, run.controls, TIMELESS)

    def _is_remote(self, at: Patch) -> bool:
        """Whether a part of a wide floor is more than a run-up from any use for a jump."""
        search_pass, reach, margin = self._origin.search_pass, self._origin.reach, self._run_up
        around = region(
            at.x0 - margin, at.y0, at.z0 - margin, at.x1 + margin, at.y1, at.z1 + margin
        )
        return (
            search_pass.targets.all.first_near(around, reach.possible) is None
            and self._context.phases.movers.first_near(around, reach.charged) is None
        )

    def _is_lane_turn(self, state: Probe) -> bool:
        """Lanes may all pass a small destination by, so close to it every turn counts as one."""
        destination = self._context.surfaces[DESTINATION].bounds
        return self._visited.claim_lanes(state.x, state.z) or (
            destination.distance_to(state.x, state.y, state.z) < _CLOSE
            and self._origin.search_pass.targets.all.has(DESTINATION)
        )

    def _turn_at(self, run: Run, offset: int, trajectory: Trajectory) -> TurnAt:
        node = run.node_at(offset, trajectory)
        return TurnAt(SearchStage.PLAIN, run.cost + offset + self._turn_cost(node), node)

    def _branches(self, run: Run, trajectory: Trajectory) -> Iterator[LinkJob]:
        """The runs that begin part of the way along this one."""
        is_wait = run.plan.is_delayed and run.controls == NEUTRAL
        between_lanes = []
        for offset in run.turns:
            state = trajectory.states[offset]
            if is_wait:
                yield TurnAt(run.plan.stage, run.cost + offset, run.node_at(offset, trajectory))
            elif not self._is_wide or self._is_lane_turn(state):
                yield self._turn_at(run, offset, trajectory)
            else:
                between_lanes.append(offset)
        if between_lanes:
            yield TurnAlong(SearchStage.PLAIN, run.cost + _AFTER_ALL_LANES, run, between_lanes)
        for offset in run.waits:
            yield WaitAt(SearchStage.WAIT, run.cost + offset, run.node_at(offset, trajectory))
        if self._surface.kind is SurfaceKind.FLOOR and self._context.tuning.can_crouch:
            yield from self._changes_of_stance(run, trajectory)

    def _sequels(self, run: Run, trajectory: Trajectory) -> Iterator[LinkJob]:
        """The runs that begin at its end: straight on, crouched under a wall, or back."""
        if run.end is RunEnd.UNFINISHED and not self._has_waited_enough(run):
            yield _job_for(run.continued_from(run.node_at(run.length, trajectory)))
        elif run.end is RunEnd.BLOCKED and self._context.tuning.can_crouch and run.broke_ground:
            if crouched := self._runner.crouch_past(run, trajectory):
                yield _job_for(run.continued_from(crouched))
        if self._surface.kind is SurfaceKind.FLOOR and run.should_turn_back():
            if node := self._runner.turning_point(run, self._origin.node):
                cost = run.cost + node.tick - run.start.tick
                back = RunPlan(node, turned(run.controls, HALF_TURN), cost, SearchStage.PLAIN)
                back.may_turn_back = False
                yield _job_for(back)

    def _changes_of_stance(self, run: Run, trajectory: Trajectory) -> Iterator[LinkJob]:
        """Retry a fatal run crouched. From a crouched run, branch a standing one every 0.2 s."""
        if not heading_of(run.controls):
            return
        durations = self._context.durations
        offsets: list[int] = []
        stage = SearchStage.PLAIN
        if run.controls & DOWN:
            offsets = run.takeoffs[:: durations.phase][1:]
        elif run.target == DEATH:
            on_ground = [at for at in range(run.length + 1) if trajectory.states[at].grounded]
            offsets = [max(0, at - durations.steering_window) for at in on_ground[-1:]]
            if not trajectory.states[
                run.length
            ].grounded:  # Going over an edge slowly seldom helps.
                stage = SearchStage.DODGE
        for offset in offsets:
            if trajectory.states[offset].grounded:
                node = run.node_at(offset, trajectory)
                plan = RunPlan(node, run.controls ^ DOWN, run.cost + offset, SearchStage.PLAIN)
                if self._runner.claim(plan):
                    yield MakeRun(stage, plan.cost, plan)

    def _turn_cost(self, node: SearchNode) -> int:
        seconds = _TURN_ON_BRINK_SECONDS if node.state.is_on_brink() else _TURN_SECONDS
        return round(seconds * self._context.tuning.rate)

    def _has_waited_enough(self, run: Run) -> bool:
        """A wait to dodge lasts one round of the slowest mover, not until all of them line up."""
        if run.plan.stage is not SearchStage.DODGE or run.controls != NEUTRAL or not run.points:
            return False
        return run.plan.age + run.length > self._context.phases.longest_period_near(run.points[-1])

    def _delay_matters(self, plan: RunPlan) -> bool:
        """Whether a run rides a platform, heads for one that is a target, or may meet a mover."""
        if self._surface.moves:
            return True
        search_pass, reach = self._origin.search_pass, self._origin.reach
        at = _feet(plan.start.state)
        if plan.stage is SearchStage.WAIT and not search_pass.tries_everywhere:
            return search_pass.targets.moving.is_ahead(at, reach.charged, plan.controls)
        return self._context.phases.movers.is_ahead(at, reach.plain, plan.controls)


def _feet(state: Probe) -> Patch:
    return point(state.x, state.y, state.z)


def _job_for(plan: RunPlan) -> MakeRun:
    return MakeRun(plan.stage, plan.cost, plan)
