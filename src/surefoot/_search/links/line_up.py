"""Steer into line with a narrow gap, tick by tick, as a player does by sight."""

from collections.abc import Iterator

from surefoot._search.links.link import CandidateLink, Link
from surefoot._search.links.runs import Run
from surefoot._search.rollout.inputs import (
    EAST,
    EIGHTH_TURN,
    HALF_TURN,
    NEUTRAL,
    Inputs,
    heading_of,
    repeated,
    tilt_x,
    tilt_z,
    turned,
)
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.rollout.rollout import AIRBORNE, Rollout
from surefoot._search.rollout.trajectory import MotionSample
from surefoot._search.surfaces.narrow_gaps import ALONG_X, ALONG_Y, ALONG_Z, Gap
from surefoot._simulation.probe import JUMP, Probe
from surefoot._world.units import UNIT

_SOUTH = turned(EAST, 2 * EIGHTH_TURN)
_RUNS_A_GAP = 4


def runs_towards(gap: Gap, runs: list[Run]) -> list[Run]:
    """The nearest of those that go across the gap's mouth, or for a slot in a wall, at it."""
    aside = tilt_x if gap.axis == ALONG_Z else tilt_z
    across = [run for run in runs if not aside(run.controls)]
    return sorted(across, key=lambda run: min(map(gap.room.gap_to, run.points)))[:_RUNS_A_GAP]


class LineUp:
    """For one gap, from one run on the surface `source`."""

    def __init__(self, rollout: Rollout, source: int, gap: Gap, run: Run) -> None:
        self._rollout, self._source, self._gap, self._run = rollout, source, gap, run

    def attempts(self) -> Iterator[CandidateLink | SearchNode]:
        """Moves that end on another surface, and states that stand in line on this one."""
        run, durations = self._run, self._rollout.durations
        states = self._rollout.record(run.start, run.inputs(run.length)).states
        room = self._gap.room
        nearest = min(
            run.takeoffs, key=lambda at: room.distance_to(states[at].x, states[at].y, states[at].z)
        )
        offsets = [at for at in run.takeoffs if 0 <= nearest - at <= durations.max_window]
        jumps = self._rollout.tuning.manual_jump
        if self._gap.axis == ALONG_Y:
            for offset in offsets[:: -durations.steering_window] if jumps else ():
                yield from self._hops(offset, states[offset])
            return
        for offset in offsets[0], offsets[len(offsets) // 2], nearest:
            for buttons in (NEUTRAL, JUMP) if jumps else (NEUTRAL,):
                yield from self._steer(offset, states[offset], buttons)

    def _steer(
        self, offset: int, state: Probe, buttons: int
    ) -> Iterator[CandidateLink | SearchNode]:
        rollout, probe, run = self._rollout, self._rollout.probe, self._run
        rollout.load(state)
        inputs: Inputs = []
        while len(inputs) < rollout.durations.longest_run:
            heading = self._heading()
            if inputs and probe.grounded and not (heading or probe.vx or probe.vz):
                if not buttons:
                    yield SearchNode(probe.copy(), run.start, run.inputs(offset) + inputs)
                return
            inputs.append(heading | buttons)
            rollout.step(heading | buttons)
            if (end := rollout.contact(True)) not in (AIRBORNE, self._source):
                yield self._candidate(offset, state, inputs, end)
                return

    def _heading(self) -> int:
        """Push towards the middle until letting go would stop the body there."""
        probe, gap, tuning = self._rollout.probe, self._gap, self._rollout.tuning
        feel = tuning.feel
        at, speed = (probe.x, probe.vx) if gap.axis == ALONG_X else (probe.z, probe.vz)
        push = feel.acceleration if probe.grounded else feel.air_acceleration
        braking = max(1.0, feel.braking if probe.grounded else feel.air_braking)
        short = (gap.middle - at) / UNIT - speed * abs(speed) / (2 * braking)
        one_push = (abs(speed) + push * tuning.dt / 2) * tuning.dt * (1 + push / braking)
        if abs(short) <= max(gap.slack / UNIT, one_push) / 2:
            return NEUTRAL
        forwards = EAST if gap.axis == ALONG_X else _SOUTH
        return forwards if short > 0 else turned(forwards, HALF_TURN)

    def _hops(self, offset: int, state: Probe) -> Iterator[CandidateLink]:
        """No input holds a height, so try every length of hop. Each passes the slot differently."""
        rollout, ahead = self._rollout, heading_of(self._run.controls)
        for hold in range(1, round(rollout.tuning.feel.time_to_apex * rollout.tuning.rate) + 1):
            inputs = [*repeated(ahead | JUMP, hold), ahead]
            end = rollout.play(state, inputs, 0, self._source).end
            if end != self._source:
                yield self._candidate(offset, state, inputs, end)

    def _candidate(self, offset: int, state: Probe, inputs: Inputs, end: int) -> CandidateLink:
        run, landing = self._run, MotionSample(self._rollout.probe)
        link = Link(self._source, end, run.script(offset, inputs), MotionSample(state), landing)
        return CandidateLink(link, run.cost + offset + link.ticks, is_long=True, is_rough=True)
