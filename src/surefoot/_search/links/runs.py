# compiled by mypyc
"""Cross one surface with the controls held. Every other move takes off from one of these runs."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, Final

from surefoot._search.links.link import CandidateLink, Link
from surefoot._search.pruning.platform_phases import TIMELESS, PlatformPhases
from surefoot._search.pruning.visited_ground import VisitedGround
from surefoot._search.rollout.inputs import (
    HALF_TURN,
    NEUTRAL,
    Inputs,
    heading_of,
    repeated,
    speed_along,
    turned,
)
from surefoot._search.rollout.nodes import Script, SearchNode, rewound
from surefoot._search.rollout.rollout import AIRBORNE, Rollout
from surefoot._search.rollout.trajectory import MotionSample, Trajectory
from surefoot._search.surfaces.patch import Patch, point
from surefoot._search.surfaces.surface import DEATH, DESTINATION, NOWHERE, Surface
from surefoot._search.work_queue import SearchStage
from surefoot._simulation.probe import DOWN

if TYPE_CHECKING:
    from mypy_extensions import i64

_TURNING_MARGIN: Final = 2  # Ticks to spare, when turning back at an edge.


class RunEnd(Enum):
    UNFINISHED = auto()  # It lasted as long as one run may. Another goes on from its end.
    BLOCKED = auto()
    MERGED = auto()  # It only repeats an earlier run.
    LEFT = auto()  # For another surface, or died.


class RunPlan:
    """Controls to hold from `start`. `cost` is of the way there, in ticks."""

    def __init__(self, start: SearchNode, controls: i64, cost: i64, stage: SearchStage) -> None:
        self.start = start
        self.controls = controls
        self.cost = cost
        self.stage = stage
        # It is a wait, or follows one. Then it is new wherever it passes in a new phase.
        self.is_delayed = stage is not SearchStage.PLAIN
        self.may_turn_back = True
        self.takes_off_at_start = False
        self.is_remote = False  # It starts far from any target, and only has to cover ground.
        # Carried over, if it goes on from an unfinished run. See `Run`.
        self.age: i64 = 0
        self.stale_ticks: i64 = 0
        self.broke_ground = False


class Run:
    """A plan that has been played. Offsets count ticks from its start."""

    def __init__(self, plan: RunPlan) -> None:
        self.plan = plan
        self.start = plan.start
        self.controls = plan.controls
        self.cost = plan.cost
        self.length: i64 = 0
        self.end = RunEnd.UNFINISHED
        self.target: i64 = NOWHERE  # Where it LEFT for.
        # More of its own surface may lie beyond what stopped it, so it is worth a jump over that.
        self.is_cut_short = False
        self.stale_ticks = plan.stale_ticks  # Since it was last anywhere new.
        self.broke_ground = plan.broke_ground  # It was the first through some cell, its way.
        self.takeoffs: list[int] = []  # The offsets at which a move can begin.
        self.points: list[Patch] = []  # A sample of their positions.
        self.turns: list[int] = []  # The offsets at which other runs should branch off.
        self.waits: list[int] = []  # And those at which to stand and wait.

    def inputs(self, ticks: i64) -> Inputs:
        return repeated(self.controls, ticks)

    def script(self, offset: i64, move: Inputs) -> Script:
        return Script(self.start, self.inputs(offset) + move, offset)

    def node_at(self, offset: i64, trajectory: Trajectory) -> SearchNode:
        return SearchNode(trajectory.states[offset].copy(), self.start, self.inputs(offset))

    def continued_from(self, start: SearchNode) -> RunPlan:
        cost = self.cost + start.tick - self.start.tick
        plan = RunPlan(start, self.controls, cost, self.plan.stage)
        plan.may_turn_back, plan.takes_off_at_start = self.plan.may_turn_back, True
        plan.age = self.plan.age + self.length
        plan.stale_ticks, plan.broke_ground = self.stale_ticks, self.broke_ground
        return plan

    def span(self) -> Patch:
        """A box around its take-offs, of which it must have some."""
        span = point(self.points[0].x0, self.points[0].y0, self.points[0].z0)
        for at in self.points:
            span.grow_to_hold(at)
        return span

    def should_turn_back(self) -> bool:
        """The first run to the end of a surface turns round there, for the longest run-up."""
        has_ended = self.end is RunEnd.BLOCKED or self.end is RunEnd.LEFT
        is_first = self.plan.may_turn_back and self.broke_ground
        return has_ended and is_first and heading_of(self.controls) != NEUTRAL

    def exit_link(self, source: i64, trajectory: Trajectory) -> CandidateLink:
        """For a run that LEFT. Its move begins at its last take-off."""
        begins = self.takeoffs[-1] if self.takeoffs else 0
        script = Script(self.start, self.inputs(self.length), begins)
        takeoff, landing = trajectory.states[begins], trajectory.states[self.length]
        link = Link(source, self.target, script, MotionSample(takeoff), MotionSample(landing))
        return CandidateLink(link, self.cost + self.length)


class Runner:
    """Makes the runs on one surface."""

    def __init__(
        self,
        rollout: Rollout,
        phases: PlatformPhases,
        surface: Surface,
        visited: VisitedGround,
        stops_at_destination: bool,
    ) -> None:
        self._rollout = rollout
        self._probe = rollout.probe
        self._durations = rollout.durations
        self._phases = phases
        self._surface = surface
        self._visited = visited
        self._stops_at_destination = stops_at_destination

    def run(self, plan: RunPlan) -> tuple[Run, Trajectory]:
        probe, longest = self._probe, self._durations.longest_run
        run, trajectory = Run(plan), self._rollout.record(plan.start, [])
        if plan.takes_off_at_start:
            self._add_takeoff(run)
        last: tuple[i64, i64, i64, i64] = (0, 0, 0, TIMELESS - 1)
        is_new = False
        while run.end is RunEnd.UNFINISHED and (run.length < longest or not probe.has_footing):
            was_grounded = probe.grounded
            self._rollout.step(run.controls)
            trajectory.add(probe)
            run.length += 1
            run.stale_ticks += 1
            surface = self._surface_now(run, self._stops_at_destination)
            if surface != self._surface.id:
                run.end, run.target = RunEnd.LEFT, surface
                break
            if probe.has_coyote_time or probe.has_footing or was_grounded:
                self._add_takeoff(run)
            if probe.has_footing:
                x, y, z = self._visited.cell(probe.x, probe.y, probe.z, probe.tick)
                phase = self._phases.phase(probe.x, probe.y, probe.z, probe.tick)
                if (x, y, z, phase) != last or probe.bounced:
                    last, is_new = (x, y, z, phase), self._enter(run, (x, y, z), phase)
                # A new cell stays new while it is crossed, which is slow on ice, but not for ever.
                if is_new and run.length < longest:
                    run.stale_ticks = 0
                run.end = self._reason_to_stop(run, trajectory, phase)
        self._sum_up(run, trajectory)
        return run, trajectory

    def claim(self, plan: RunPlan) -> bool:
        """True if no run has gone this way from where `plan` starts. From now on, one has."""
        state = plan.start.state
        cell = self._visited.cell(state.x, state.y, state.z, state.tick)
        phase: i64 = TIMELESS
        if plan.is_delayed:
            phase = self._phases.phase(state.x, state.y, state.z, state.tick)
        if self._visited.has_passed(cell, plan.controls, phase):
            return False
        return self._visited.mark_pass(cell, plan.controls, phase, 0.0)

    def turning_point(self, run: Run, limit: SearchNode) -> SearchNode | None:
        """Nearly the last point of a run at which it can turn back without leaving the surface."""
        if not run.takeoffs:
            return None
        # On ice the point may lie in the run that this one continues.
        since = run.start.tick - self._durations.longest_run
        start, inputs = rewound(run.start, run.inputs(run.takeoffs[-1]), since, limit)
        trajectory = self._rollout.record(start, inputs)
        high: i64 = len(inputs)
        low = high
        while low and inputs[low - 1] == run.controls:
            low -= 1
        earliest = low
        if not self._can_turn(run, trajectory, high):
            while high - low > 1:
                middle = (low + high) // 2
                if self._can_turn(run, trajectory, middle):
                    low = middle
                else:
                    high = middle
            high = low - _TURNING_MARGIN
        if high <= earliest:
            return None
        return SearchNode(trajectory.states[high].copy(), start, inputs[:high])

    def crouch_past(self, run: Run, trajectory: Trajectory) -> SearchNode | None:
        """Where a blocked run gets to by crouching, if that is any further."""
        probe = self._probe
        self._rollout.load(trajectory.states[run.length])
        x, z = probe.x, probe.z
        inputs = run.inputs(run.length)
        for _ in range(2 * self._durations.steering_window):
            inputs.append(run.controls | DOWN)
            self._rollout.step(run.controls | DOWN)
            # It may get on to another floor, where a crawlspace is one of its own.
            if probe.died or probe.fired or not probe.grounded:
                return None
        has_moved = probe.x != x or probe.z != z
        return SearchNode(probe.copy(), run.start, inputs) if has_moved else None

    def _can_turn(self, run: Run, trajectory: Trajectory, offset: i64) -> bool:
        probe, back = self._probe, turned(run.controls, HALF_TURN)
        self._rollout.load(trajectory.states[offset])
        for _ in range(self._durations.longest_run):
            self._rollout.step(back)
            if not probe.has_footing or self._surface_now(run, True) != self._surface.id:
                return False
            if speed_along(back, probe.vx, probe.vz) > 0.0:
                return True
        return False

    def _surface_now(self, run: Run, stops_at_destination: bool) -> i64:
        """In the air, a run still counts as on its own surface."""
        surface = self._rollout.contact(stops_at_destination)
        if surface == DEATH or surface == DESTINATION:
            return surface
        is_on_it = surface == AIRBORNE or surface == self._surface.id
        if is_on_it or (
            run.controls == NEUTRAL and self._rollout.is_between_rides(self._surface.id)
        ):
            return self._surface.id if run.length < self._durations.longest_flight else NOWHERE
        return surface

    def _reason_to_stop(self, run: Run, trajectory: Trajectory, phase: i64) -> RunEnd:
        durations, probe = self._durations, self._probe
        # A run goes on for a whole window past the last new cell, as the earlier run there may
        # have begun too late to show all of a move's window.
        most_stale = durations.stride if run.plan.is_remote else durations.max_window
        if run.plan.is_delayed and run.controls == NEUTRAL and phase != TIMELESS:
            most_stale += self._visited.period  # A rider may need one more round to meet another.
        elif run.length > durations.patience and not probe.bounced:
            before = trajectory.states[run.length - durations.patience - 1]
            if probe.x == before.x and probe.y == before.y and probe.z == before.z:
                return RunEnd.BLOCKED
        return RunEnd.MERGED if run.stale_ticks > most_stale else RunEnd.UNFINISHED

    def _add_takeoff(self, run: Run) -> None:
        probe = self._probe
        if not probe.grounded or len(run.takeoffs) % self._durations.stride == 0:
            run.points.append(point(probe.x, probe.y, probe.z))
        run.takeoffs.append(run.length)

    def _enter(self, run: Run, cell: tuple[i64, i64, i64], phase: i64) -> bool:
        """The run has entered a cell or a phase. True if none did so before, this fast."""
        probe, visited, controls = self._probe, self._visited, run.controls
        is_waiting = controls == NEUTRAL
        visited.mark_presence(cell, probe.tick, run.plan.age + run.length if is_waiting else 0)
        if phase != TIMELESS and not is_waiting and visited.claim_waiting_spot(cell):
            run.waits.append(run.length)

        speed = speed_along(controls, probe.vx, probe.vz)
        if speed < 0.0:
            return True  # It is still skidding the other way.
        run.broke_ground = run.broke_ground or not visited.has_passed(cell, controls, TIMELESS)
        is_new = visited.mark_pass(cell, controls, TIMELESS, speed)
        if run.plan.is_delayed:
            is_new = visited.mark_pass(cell, controls, phase, speed) or is_new
        if visited.claim_turn(cell) or (is_new and is_waiting):
            run.turns.append(run.length)
        return is_new

    def _sum_up(self, run: Run, trajectory: Trajectory) -> None:
        probe, window = self._probe, self._durations.max_window
        if run.target == DEATH or run.end is RunEnd.BLOCKED:
            run.is_cut_short = self._phases.is_in_way_of_mover(probe.x, probe.y, probe.z)
        else:
            has_fired = bool(self._rollout.surface_map.split(run.target)[0])
            run.is_cut_short = run.target == DESTINATION or has_fired
        # A shorter run may only have the speed that it landed with.
        if run.length > window + window // 2 and run.takeoffs:
            state = trajectory.states[max(0, run.takeoffs[-1] - window)]
            self._visited.mark_run_up(speed_along(run.controls, state.vx, state.vz))
