# compiled by mypyc
"""Try an input template from successive take-offs of a run.

Take-offs in a row that end on one surface make one candidate link, and their number bounds its
window at no further cost.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.links.link import UNBOUNDED, CandidateLink, Link
from surefoot._search.links.runs import Run, RunEnd
from surefoot._search.links.templates import InputTemplate
from surefoot._search.pruning.known_links import KnownLinks
from surefoot._search.pruning.reach_bounds import ReachBound
from surefoot._search.pruning.target_index import TargetIndex
from surefoot._search.rollout.rollout import Outcome, Rollout
from surefoot._search.rollout.trajectory import Trajectory
from surefoot._search.surfaces.patch import point
from surefoot._search.surfaces.surface import DESTINATION, NOWHERE
from surefoot._simulation.probe import DASH, JUMP

if TYPE_CHECKING:
    from mypy_extensions import i64

_LOOK_EVERY: Final = 4  # Targets are looked up from only one take-off in this many.


class _Streak:
    """Take-offs in a row that end on one surface."""

    def __init__(self, target: i64) -> None:
        self.target = target
        self.offsets: list[int] = []
        self.outcomes: list[Outcome] = []


class TakeoffSampler:
    def __init__(
        self, rollout: Rollout, known: KnownLinks, source: i64, run: Run, trajectory: Trajectory
    ) -> None:
        self._known = known
        self._rollout = rollout
        self._source = source
        self._run = run
        self._trajectory = trajectory

    def sample(self, template: InputTemplate, takeoffs: list[int]) -> list[CandidateLink]:
        inputs, stride = template.inputs, template.stride
        # A move can both touch the destination and land somewhere, so each has its own streaks.
        landings, touches = _Streak(NOWHERE), _Streak(NOWHERE)
        ended: list[_Streak] = []
        if template.is_drop:
            offsets = _edges(takeoffs, self._trajectory)
        else:
            offsets = spaced(takeoffs, stride, self._run)
        if not offsets:
            return []
        for offset in offsets:
            state = self._trajectory.states[offset]
            if inputs[0] & state.buttons & (JUMP | DASH):
                continue  # The button is still down, so this would be no press.
            outcome = self._rollout.play(state, inputs, 0, self._source)
            has_touched = outcome.ticks_to_destination > 0
            end = NOWHERE if has_touched and outcome.end == self._source else outcome.end
            landings = _extended(landings, end, offset, outcome, stride, ended)
            if has_touched or touches.offsets:
                end = DESTINATION if has_touched else NOWHERE
                touches = _extended(touches, end, offset, outcome, stride, ended)
        ended += [landings, touches]
        candidates: list[CandidateLink] = []
        for streak in ended:
            candidate = self._candidate(streak, template) if streak.offsets else None
            if candidate is not None:
                candidates.append(candidate)
        return candidates

    def _candidate(self, streak: _Streak, template: InputTemplate) -> CandidateLink | None:
        run, offsets = self._run, streak.offsets
        # The middle take-off is the safest. But a jump that lands on its own surface is of use
        # only if it clears whatever stopped the run, so there the last is taken.
        pick = len(offsets) - 1 if streak.target == self._source else len(offsets) // 2
        offset, outcome = offsets[pick], streak.outcomes[pick]
        touches = all(each.ticks_to_destination > 0 for each in streak.outcomes)
        bound = self._window_bound(offsets, template)
        if not (touches or self._known.claim(self._source, streak.target, outcome.landing, bound)):
            return None
        script = run.script(offset, template.inputs)
        link = Link(self._source, streak.target, script, outcome.takeoff, outcome.landing, touches)
        ticks = outcome.ticks_to_destination if streak.target == DESTINATION else outcome.ticks
        return CandidateLink(link, run.cost + offset + ticks, bound)

    def _window_bound(self, offsets: list[int], template: InputTemplate) -> i64:
        """A press's window ends before the failed take-offs on either side of its streak."""
        run = self._run
        is_last = offsets[-1] == run.takeoffs[-1]
        may_begin_earlier = run.plan.takes_off_at_start and offsets[0] < template.stride
        may_end_later = is_last and run.end is not RunEnd.LEFT
        if may_begin_earlier or may_end_later or not template.inputs[0] & (JUMP | DASH):
            return UNBOUNDED
        untried_after = 0 if is_last else template.stride - 1
        return offsets[-1] - offsets[0] + template.stride + untried_after


def _extended(
    streak: _Streak, target: i64, offset: int, outcome: Outcome, stride: int, ended: list[_Streak]
) -> _Streak:
    """`streak` with one more take-off. If that breaks it, it goes to `ended` and another begins."""
    if target != streak.target or (streak.offsets and offset - streak.offsets[-1] > stride):
        ended.append(streak)
        streak = _Streak(target)
    if target != NOWHERE:
        streak.offsets.append(offset)
        streak.outcomes.append(outcome)
    return streak


def spaced(takeoffs: list[int], stride: i64, run: Run) -> list[int]:
    """One every `stride`, counted back from the last, which goes furthest. And a standing start."""
    chosen: list[int] = []
    for offset in reversed(takeoffs):
        is_standing = offset == 0 and not run.plan.age
        if not chosen or chosen[-1] - offset >= stride or is_standing:
            chosen.append(offset)
    chosen.reverse()
    return chosen


def _edges(takeoffs: list[int], trajectory: Trajectory) -> list[int]:
    """The take-offs at which the run has just lost its footing."""
    states = trajectory.states
    return [
        at for at in takeoffs if at and states[at - 1].has_footing and not states[at].has_footing
    ]


def useful_takeoffs(
    run: Run,
    trajectory: Trajectory,
    targets: TargetIndex,
    reach: ReachBound,
    controls: i64,
    always_last: i64,
) -> list[int]:
    """The take-offs from which a target may be in reach, and the last `always_last` of them."""
    useful: list[int] = []
    is_useful = False
    for index, offset in enumerate(reversed(run.takeoffs)):
        if index % _LOOK_EVERY == 0:
            state = trajectory.states[offset]
            was_useful = is_useful
            is_useful = index < always_last or targets.is_ahead(
                point(state.x, state.y, state.z), reach, controls
            )
            if is_useful and not was_useful and index:
                # Those skipped since the last lookup may be useful too.
                count = len(run.takeoffs) - index
                useful += run.takeoffs[count : count + _LOOK_EVERY - 1][::-1]
        if is_useful:
            useful.append(offset)
    useful.reverse()
    return useful
