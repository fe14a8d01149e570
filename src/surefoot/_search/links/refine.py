# compiled by mypyc
"""Take the nearest miss of a target, and nudge its inputs closer. This finds moves at the limit."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._search.links.air_search import Flight
from surefoot._search.links.link import CandidateLink, Link
from surefoot._search.links.runs import Run
from surefoot._search.links.takeoff_sampler import spaced
from surefoot._search.links.templates import InputTemplate
from surefoot._search.rollout.inputs import Inputs, shifted, tilt_x, tilt_z, turned
from surefoot._search.rollout.nodes import Script, SearchNode
from surefoot._search.rollout.rollout import Outcome, Rollout
from surefoot._search.surfaces.patch import Patch, point
from surefoot._search.surfaces.surface import Surface
from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

_WORTH_NUDGING: Final = 1.25 * UNIT  # Nudges never close a wider miss.
_IN_REACH: Final = 8.0 * UNIT  # From further off, only a few take-offs are tried.
_LEAST_GAIN: Final = UNIT / 500.0
_MOST_ROUNDS: Final = 8  # For each size of nudge.
# Runs are ranked by the distance to the target from this far ahead of them, so that those which
# head at it win, plus this share of the distance from the run itself.
_LOOK_AHEAD: Final = 2.0 * UNIT
_OWN_SHARE: Final = 0.25


class NearestMiss:
    """The closest that a move came to the surface `target`: `distance` from `aim`, at `position`.

    If the move reached the target, `candidate` is a link to it. Otherwise it leads elsewhere.
    """

    def __init__(self, target: i64, aim: Patch, candidate: CandidateLink, outcome: Outcome) -> None:
        self.target = target
        self.aim = aim
        self.candidate = candidate
        self.is_hit = outcome.end == target
        self.distance = 0.0 if self.is_hit else outcome.distance
        self.position = outcome.nearest


def best_placed(runs: list[Run], target: Surface, count: int) -> list[tuple[Run, Patch]]:
    """The runs that head most nearly at `target`, each with the patch of it that it heads at."""
    ranked: list[tuple[float, int, Patch]] = []
    for index, run in enumerate(runs):
        x, z = tilt_x(run.controls), tilt_z(run.controls)
        scale = _LOOK_AHEAD / math.sqrt(x * x + z * z) if x or z else 0.0
        best: Patch | None = None
        least = math.inf
        for at in run.points:
            ahead = point(at.x0 + int(x * scale), at.y0, at.z0 + int(z * scale))
            if target.bounds.gap_to(ahead) < least:
                patch = target.patch_nearest(ahead)
                distance = patch.gap_to(ahead) + _OWN_SHARE * patch.gap_to(at)
                if distance < least:
                    best, least = patch, distance
        if best is not None:
            ranked.append((least, index, best))
    ranked.sort()
    return [(runs[index], patch) for _, index, patch in ranked[:count]]


class Refiner:
    """Offer it moves from the surface `source` towards `target`, and then `refine` the best."""

    def __init__(self, rollout: Rollout, source: i64, target: i64) -> None:
        self._rollout = rollout
        self._source = source
        self._target = target
        self._best: NearestMiss | None = None

    def offer_run(self, run: Run, templates: list[InputTemplate], aim: Patch) -> None:
        """Try the run itself, and each template from around its nearest point to `aim`."""
        rollout = self._rollout
        states = rollout.record(run.start, run.inputs(run.length)).states
        nearest, least = 0, math.inf
        for offset in run.takeoffs:
            distance = aim.distance_to(states[offset].x, states[offset].y, states[offset].z)
            if distance < least:
                nearest, least = offset, distance
        span = rollout.durations.max_window if least <= _IN_REACH else rollout.durations.stride
        near = [offset for offset in run.takeoffs if abs(offset - nearest) <= span]
        for template in [InputTemplate([run.controls], run.length + 1), *templates]:
            inputs = template.inputs
            for offset in spaced(near, template.stride, run):
                outcome = rollout.play(states[offset], inputs, 0, self._source, self._target, aim)
                self._keep_if_best(run.script(offset, inputs), run.cost + offset, aim, outcome)

    def offer_flight(self, flight: Flight, aim: Patch) -> None:
        script = flight.script()
        if self._offer(script, flight.run.cost + len(script.inputs), aim):
            assert self._best is not None
            self._best.candidate.is_long = self._best.candidate.is_rough = True

    def refine(self, limit: SearchNode) -> NearestMiss | None:
        """Nudge the best move, and its approach since `limit`, for as long as it comes closer."""
        best = self._best
        if best is None or best.distance > _WORTH_NUDGING:
            return best
        link = best.candidate.link
        link.script = link.script.with_approach(self._rollout.durations.run_up, limit)
        best.candidate = CandidateLink(link, best.candidate.cost)
        for step in (4, 2, 1):
            for _ in range(_MOST_ROUNDS):
                if self._current().distance == 0.0 or not self._nudge_all(step):
                    break
        return self._best

    def _current(self) -> NearestMiss:
        assert self._best is not None
        return self._best

    def _nudge_all(self, step: i64) -> bool:
        """Nudge each change of input in turn. True if any of them came closer."""
        has_gained = False
        nth = 0
        while True:
            script = self._current().candidate.link.script
            changes = _changes(script)
            if nth >= len(changes):
                return has_gained
            has_gained = self._nudge(script, changes[nth], step) or has_gained
            nth += 1

    def _nudge(self, script: Script, index: i64, step: i64) -> bool:
        """Make one change of input earlier or later, or on a height map turn it a little."""
        inputs = script.inputs
        for change in (step, -step):
            if index and index + change > 0:
                begins = script.begins + change if index <= script.begins else script.begins
                later = shifted(inputs, index, change, inputs[index - 1])
                if self._try(later, min(begins, len(later) - 1)):
                    return True
            if self._rollout.surface_map.has_depth:
                aimed = inputs[:index] + [turned(controls, change) for controls in inputs[index:]]
                if self._try(aimed, script.begins):
                    return True
        # Backing up further for a run-up helps only if the press comes later too.
        if 0 < index < script.begins:
            longer = shifted(inputs, script.begins, step, inputs[script.begins - 1])
            longer = shifted(longer, index, step, inputs[index - 1])
            return self._try(longer, script.begins + 2 * step)
        return False

    def _try(self, inputs: Inputs, begins: i64) -> bool:
        best = self._current()
        script = Script(best.candidate.link.script.start, inputs, begins)
        return self._offer(script, best.candidate.cost, best.aim)

    def _offer(self, script: Script, cost: i64, aim: Patch) -> bool:
        outcome = self._rollout.play_script(script, self._source, self._target, aim)
        return self._keep_if_best(script, cost, aim, outcome)

    def _keep_if_best(self, script: Script, cost: i64, aim: Patch, outcome: Outcome) -> bool:
        best = self._best
        if best is not None and best.is_hit:
            return False
        to_beat = math.inf if best is None else best.distance - _LEAST_GAIN
        if outcome.end != self._target and outcome.distance >= to_beat:
            return False
        touches = outcome.ticks_to_destination > 0 or outcome.approach_touched_destination
        link = Link(self._source, outcome.end, script, outcome.takeoff, outcome.landing, touches)
        self._best = NearestMiss(self._target, aim, CandidateLink(link, cost), outcome)
        return True


def _changes(script: Script) -> list[int]:
    """Where the input changes: at the last turn of the approach, and all through the move."""
    inputs = script.inputs
    changes = [index for index in range(1, len(inputs)) if inputs[index] != inputs[index - 1]]
    approach = [index for index in changes if index < script.begins][-1:] or [0]
    return approach + [index for index in changes if index >= script.begins]
