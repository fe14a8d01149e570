"""Input templates: the moves tried from each take-off. Each has few inputs, as a person's does.

Times in them are counted in rises to the apex, so that they suit any feel: 0.4 is a short hop,
1 is the top of a full jump, and at about 2 it is level with its take-off again.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from surefoot._search.durations import Durations
from surefoot._search.move_hints import MoveHints
from surefoot._search.rollout.inputs import EIGHTH_TURN, HALF_TURN, NEUTRAL, Inputs, turned
from surefoot._search.surfaces.surface_map import SurfaceMap
from surefoot._simulation.probe import ACTION, DASH, DOWN, JUMP, UP, Tuning

Timeline = list[tuple[float, int]]
"""Each entry gives a time, and the controls from then on."""

_TAP = 0.1
_FINE_STRIDE = 2
# In one template. The air search finds longer chains.
MOST_AIR_JUMPS = 8
MOST_DASHES = 4


class TemplateSet(Enum):
    PLAIN = auto()  # The full jump ahead, and getting on to a ladder or through a platform.
    COARSE = auto()  # Hops, simple steering, drops, air jumps and dashes.
    FINE = auto()  # The same with more timings, and turns in the air.
    FURTHEST = auto()  # The longest and the highest moves.


class InputTemplate(NamedTuple):
    """It is tried on every `stride`-th tick of a run, or if it `is_drop`, just over each edge."""

    inputs: Inputs
    stride: int
    is_drop: bool = False
    is_charged: bool = False  # It spends air jumps or dashes, or is for the game's own moves.


class TemplateLibrary:
    """Makes the templates that suit a feel and a level, when they are first asked for."""

    def __init__(
        self,
        tuning: Tuning,
        surface_map: SurfaceMap,
        durations: Durations,
        own_moves: Sequence[MoveHints],
    ) -> None:
        self._own_moves = own_moves
        self._tuning, self._map, self._has_depth = tuning, surface_map, surface_map.has_depth
        self._stride = durations.stride
        # Hops and steering are tried for their wide windows, which a fast runner's stride splits.
        self._wide_stride = max(durations.stride, durations.steering_window)
        self._apex = tuning.feel.time_to_apex * tuning.rate
        self._down = DOWN | JUMP if tuning.drop_needs_jump else DOWN
        self._made: dict[tuple[TemplateSet, int, bool], list[InputTemplate]] = {}

    def of(self, which: TemplateSet, heading: int, is_thrown: bool) -> list[InputTemplate]:
        """`is_thrown`: for a character that a bumper has thrown, or that starts in the air."""
        key = which, heading, is_thrown
        if key not in self._made:
            found = {
                TemplateSet.PLAIN: self._plain,
                TemplateSet.COARSE: self._coarse,
                TemplateSet.FINE: self._fine,
                TemplateSet.FURTHEST: self._furthest,
            }[which](heading)
            found = chain(
                found, self._for_rules(which, heading), self._for_own_moves(which, heading)
            )
            if is_thrown:
                found = (_without_first_press(each) for each in found if not each.is_drop)
            elif not self._tuning.manual_jump:
                found = (each for each in found if not _needs_jump(each.inputs))
            self._made[key] = list({tuple(each.inputs): each for each in found}.values())
        return self._made[key]

    def _plain(self, ahead: int) -> Iterator[InputTemplate]:
        timelines: list[Timeline] = [[(0, ahead | JUMP)]]
        if self._map.has_ladders:
            timelines.append([(0, UP)])
        if self._map.has_one_ways or self._map.has_ladders:
            timelines.append([(0, self._down)])
        yield from self._all(timelines, self._stride)

    def _coarse(self, ahead: int) -> Iterator[InputTemplate]:
        back = turned(ahead, HALF_TURN)
        timelines: list[Timeline] = [
            [(0, JUMP)],
            [(0, ahead | JUMP), (1, JUMP)],
            *(self._hop(ahead, hold) for hold in self._holds(_TAP, 0.4)),
        ]
        if not self._has_depth:
            timelines += [[(0, JUMP), (0.6, ahead | JUMP)], [(0, ahead | JUMP), (0.4, back | JUMP)]]
        if self._map.has_ladders:
            timelines += [[(0, ahead | JUMP | UP)], [(0, JUMP | UP)]]
        if self._map.has_one_ways:
            timelines.append([(0, ahead | self._down)])
        yield from self._all(timelines, self._wide_stride)
        yield from self._drops([[(0, NEUTRAL)], [(0, back)]])
        yield from self._charged(ahead)

    def _furthest(self, ahead: int) -> Iterator[InputTemplate]:
        yield from self._all([[(0, ahead | JUMP)]], self._stride)
        yield from self._charged(ahead)

    def _charged(self, ahead: int) -> Iterator[InputTemplate]:
        feel = self._tuning.feel
        jumps = [self._air_jumps(ahead, spacing) for spacing in (1.2, 1.8) if feel.air_jumps]
        timelines = list(jumps)
        if feel.dash_charges:
            # A dash of four ways can go up too, and one of eight diagonally.
            aims = [ahead, *[UP, ahead | UP][: feel.dash_directions // 4]]
            timelines += [self._dashes(0, aim, ahead) for aim in aims[::2]]
            for jump in [[(0.0, ahead | JUMP)], *jumps]:
                end = jump[-1][0]
                timelines += [[*jump, *self._dashes(end + 1, aim, ahead)] for aim in aims]
                timelines += [[*jump, *self._dashes(end + 1.6, aim, ahead)] for aim in aims[::2]]
        yield from self._all(timelines, self._stride, is_charged=True)

    def _fine(self, ahead: int) -> Iterator[InputTemplate]:
        back, jump = turned(ahead, HALF_TURN), ahead | JUMP
        holds = self._holds(_TAP, 0.4) if self._has_depth else self._holds(_TAP, 0.25, 0.4, 0.6)
        yield from self._all(
            [[(0, jump)], *(self._hop(ahead, hold) for hold in holds)], _FINE_STRIDE
        )

        turns = [(ahead, 0.3, NEUTRAL), (ahead, 0.6, NEUTRAL), (ahead, 1.4, NEUTRAL)]
        if self._has_depth:
            turns += [(ahead, 0.6, turned(ahead, 2 * side * EIGHTH_TURN)) for side in (1, -1)]
        else:
            turns += [(ahead, when, back) for when in (0.2, 0.7, 1.1, 1.5)]
            turns += [(NEUTRAL, 0.3, ahead), (NEUTRAL, 1, ahead), (back, 0.4, ahead)]
        timelines = [[(0, first | JUMP), (when, then | JUMP)] for first, when, then in turns]
        for hold in self._holds(_TAP, 0.4):
            timelines += [self._hop(NEUTRAL, hold), [*self._hop(ahead, hold), (0.7, NEUTRAL)]]
        if self._tuning.can_crouch:
            timelines += [[(0, ahead | DOWN), (0.3, jump | DOWN)], [(0, jump | DOWN)]]
            timelines += [self._hop(ahead | DOWN, hold) for hold in holds]
        yield from self._all(timelines, self._wide_stride)

        if self._tuning.air_jumps:
            timelines = [self._air_jumps(ahead, spacing) for spacing in (0.7, 1.5, 2.2)]
            timelines += [self._air_jumps(ahead, 1.2, first) for first in (NEUTRAL, back)]
            yield from self._all(timelines, self._stride, is_charged=True)

        if self._map.has_ladders:
            for template in self._charged(ahead):
                yield template._replace(inputs=[*template.inputs, template.inputs[-1] | UP])
        if self._tuning.auto_jump_ledges and not self._tuning.manual_jump:
            # With no jump button, the only way to move the take-off is to pause or back off.
            steps = [(way, when) for way in (NEUTRAL, back) for when in (0.2, 0.4, 0.7)]
            pauses = [[(0, way), (when, ahead), (when + 1.5, ahead)] for way, when in steps]
            yield from self._all(pauses, _FINE_STRIDE)

        drops = [[(0, ahead), (when, then)] for when in (0.3, 0.7) for then in (NEUTRAL, back)]
        drops += [[(0, NEUTRAL), (when, then)] for when in (0.5, 1) for then in (ahead, back)]
        if self._map.has_ladders:
            drops += [[(0, way | UP)] for way in (ahead, back)]
        yield from self._drops(drops)

    def _for_rules(self, which: TemplateSet, ahead: int) -> Iterator[InputTemplate]:
        """Press action: where it is, or in a jump."""
        if self._map.has_action_rules and which is TemplateSet.PLAIN:
            yield from self._all([[(0, ACTION)]], self._stride)
        elif self._map.has_action_rules and which is TemplateSet.COARSE:
            jumps = [(way | JUMP, when) for way in (ahead, NEUTRAL) for when in (0.3, 0.9, 1.5)]
            timelines = [[(0, jump), (when, jump | ACTION)] for jump, when in jumps]
            yield from self._all(timelines, self._wide_stride)

    def _for_own_moves(self, which: TemplateSet, ahead: int) -> Iterator[InputTemplate]:
        """Their hinted inputs, and the usual ways to use a button. The air search finds more."""
        if not self._own_moves or which is TemplateSet.PLAIN:
            return
        for steps in (steps for hints in self._own_moves for steps in hints.inputs):
            inputs: Inputs = []
            for step in steps:
                inputs += [step.controls(ahead)] * max(1, round(step.seconds * self._tuning.rate))
            yield InputTemplate(inputs, self._wide_stride, is_charged=True)

        jump = ahead | JUMP
        timelines: list[Timeline] = [[(0, jump)], [(0, jump), (0.9, ahead), (1.1, jump)]]
        timelines += [*_uses_in_air(ACTION, ahead, (1,)), *_uses_on_ground(ACTION, ahead, ())]
        timelines += _charged_jumps(DOWN, ahead, 1.5)
        if which is TemplateSet.FINE:
            for button in [ACTION, UP, DOWN, *[DASH] * self._tuning.manual_jump]:
                timelines += _uses_in_air(button, ahead, (0.5, 1, 1.7))
                timelines += _uses_on_ground(button, ahead, (0.4, 4))
        yield from self._all(timelines, self._wide_stride, is_charged=True)

    def _holds(self, *holds: float) -> tuple[float, ...]:
        """These lengths of hop, if the feel has short hops at all."""
        return holds if self._tuning.has_short_hop else ()

    def _hop(self, steering: int, hold: float) -> Timeline:
        return [(0, steering | JUMP), (hold, steering)]

    def _air_jumps(self, ahead: int, spacing: float, first: int | None = None) -> Timeline:
        """Presses `spacing` apart. Each is let go by the apex, so that the next can come early."""
        steering = ahead if first is None else first
        timeline: Timeline = [(0, steering | JUMP)]
        for index in range(min(self._tuning.feel.air_jumps, MOST_AIR_JUMPS)):
            began = index * spacing
            timeline += [
                (began + min(0.95, spacing / 1.3), steering),
                (began + spacing, ahead | JUMP),
            ]
            steering = ahead
        return timeline

    def _dashes(self, when: float, aim: int, ahead: int) -> Timeline:
        feel, rate = self._tuning.feel, self._tuning.rate
        lasts = (feel.dash_time * rate + 1) / self._apex
        waits = (feel.dash_cooldown + 0.1) * rate / self._apex
        timeline: Timeline = []
        for index in range(min(feel.dash_charges, MOST_DASHES)):
            began = when + index * (lasts + waits)
            timeline += [(began, aim | DASH), (began + lasts, ahead)]
        return timeline

    def _all(
        self, timelines: list[Timeline], stride: int, is_charged: bool = False
    ) -> Iterator[InputTemplate]:
        return (
            InputTemplate(self._inputs(each), stride, is_charged=is_charged) for each in timelines
        )

    def _drops(self, timelines: list[Timeline]) -> Iterator[InputTemplate]:
        return (InputTemplate(self._inputs(timeline), self._stride, True) for timeline in timelines)

    def _inputs(self, timeline: Timeline) -> Inputs:
        inputs: Inputs = []
        for when, controls in timeline:
            inputs += inputs[-1:] * (round(when * self._apex) - len(inputs))
            inputs.append(controls)
        return inputs


def _uses_in_air(button: int, ahead: int, times: tuple[float, ...]) -> Iterator[Timeline]:
    """Jump, and then hold it or tap it. At the top of a jump straight up, too."""
    jump = ahead | JUMP
    for when in times:
        yield [(0, jump), (when, jump | button)]
        yield [(0, jump), (when, jump | button), (when + _TAP, jump)]
    yield [(0, JUMP), (1, JUMP | button), (2, jump | button)]


def _uses_on_ground(button: int, ahead: int, charges: tuple[float, ...]) -> Iterator[Timeline]:
    """Tap it, hold it, run up to a jump with it, and charge it for each of these times."""
    yield [(0, ahead | button), (_TAP, ahead), (1, ahead)]
    yield [(0, ahead | button), (3, ahead | button)]
    yield [(0, ahead | button), (1, ahead | button | JUMP)]
    for time in charges:
        yield [(0, button), (time, ahead), (time + 1, ahead)]
        yield from _charged_jumps(button, ahead, time)


def _charged_jumps(button: int, ahead: int, time: float) -> Iterator[Timeline]:
    """Stand and hold it, and then jump, with it or as it is let go."""
    yield [(0, button), (time, button | JUMP), (time + _TAP, ahead | JUMP)]
    yield [(0, button), (time, ahead | JUMP)]


def _without_first_press(template: InputTemplate) -> InputTemplate:
    """For a character that is in the air already."""
    inputs = list(template.inputs)
    for index, controls in enumerate(inputs):
        if not controls & JUMP:
            break
        inputs[index] = controls & ~JUMP
    while len(inputs) > 1 and inputs[-1] == inputs[-2]:
        inputs.pop()
    return template._replace(inputs=inputs)


def _needs_jump(inputs: Inputs) -> bool:
    """Whether it needs the jump button for anything but dropping through a platform."""
    return any(controls & JUMP and not controls & DOWN for controls in inputs)
