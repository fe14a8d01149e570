"""The moves that the search tries from each take-off: few inputs each, as a person makes them."""

from collections.abc import Iterator
from typing import NamedTuple

from surefoot._motion.body import DASH, DOWN, JUMP, UP
from surefoot._motion.feel_per_tick import Tuning
from surefoot.check._atlas import Atlas
from surefoot.check._controls import (
    EIGHTH_TURN,
    HALF_TURN,
    NEUTRAL,
    Script,
    turned,
)
from surefoot.check._pace import Pace

# Sets of gestures.
PLAIN, COARSE, FINE, FURTHEST = range(4)

# A timeline: each entry gives a time, in rises to the apex, and the controls from then on.
Timeline = list[tuple[float, int]]
_TAP = 0.1
# In one gesture. The flood of the air finds longer chains.
MOST_AIR_JUMPS = 8
MOST_DASHES = 4


class Gesture(NamedTuple):
    """It is tried on every `stride`-th tick of a run; `is_drop`: only once over the edge."""

    script: Script
    stride: int
    is_drop: bool = False
    is_charged: bool = False  # It spends air jumps or dashes.


class Gestures:
    def __init__(self, tuning: Tuning, atlas: Atlas, pace: Pace, has_depth: bool) -> None:
        self._tuning, self._atlas, self._has_depth = tuning, atlas, has_depth
        self._stride = pace.stride
        self._apex = tuning.feel.time_to_apex * tuning.rate
        self._down = DOWN | JUMP if tuning.drop_needs_jump else DOWN
        self._made: dict[tuple[int, int, bool], list[Gesture]] = {}

    def of(self, which: int, heading: int, is_thrown: bool) -> list[Gesture]:
        """`is_thrown`: for a body that a bumper has thrown, or that starts in the air."""
        key = which, heading, is_thrown
        if key not in self._made:
            found = (self._plain, self._coarse, self._fine, self._furthest)[which](heading)
            if is_thrown:
                found = (_without_first_press(each) for each in found if not each.is_drop)
            elif not self._tuning.manual_jump:
                found = (each for each in found if not _needs_jump(each.script))
            self._made[key] = list({tuple(each.script): each for each in found}.values())
        return self._made[key]

    def _plain(self, ahead: int) -> Iterator[Gesture]:
        timelines: list[Timeline] = [[(0, ahead | JUMP)]]
        if self._atlas.has_ladders:
            timelines.append([(0, UP)])
        if self._atlas.has_one_ways or self._atlas.has_ladders:
            timelines.append([(0, self._down)])
        yield from self._all(timelines, self._stride)

    def _coarse(self, ahead: int) -> Iterator[Gesture]:
        back = turned(ahead, HALF_TURN)
        timelines: list[Timeline] = [
            [(0, JUMP)],
            [(0, ahead | JUMP), (1, JUMP)],
            *(self._hop(ahead, hold) for hold in self._holds(_TAP, 0.4)),
        ]
        if not self._has_depth:
            timelines += [[(0, JUMP), (0.6, ahead | JUMP)], [(0, ahead | JUMP), (0.4, back | JUMP)]]
        if self._atlas.has_ladders:
            timelines += [[(0, ahead | JUMP | UP)], [(0, JUMP | UP)]]
        if self._atlas.has_one_ways:
            timelines.append([(0, ahead | self._down)])
        yield from self._all(timelines, self._stride)
        yield from self._drops([[(0, NEUTRAL)], [(0, back)]])
        yield from self._charged(ahead)

    def _furthest(self, ahead: int) -> Iterator[Gesture]:
        """The longest and the highest moves."""
        yield from self._all([[(0, ahead | JUMP)]], self._stride)
        yield from self._charged(ahead)

    def _charged(self, ahead: int) -> Iterator[Gesture]:
        feel = self._tuning.feel
        jumps = [self._air_jumps(ahead, spacing) for spacing in (1.2, 1.8) if feel.air_jumps]
        timelines = list(jumps)
        if feel.dash_charges:
            timelines.append(self._dashes(0, ahead, ahead))
            aims = [ahead, *[UP, ahead | UP][: feel.dash_directions // 4]]
            for jump in [[(0.0, ahead | JUMP)], *jumps]:
                end = jump[-1][0]
                timelines += [[*jump, *self._dashes(end + 1, aim, ahead)] for aim in aims]
                timelines += [[*jump, *self._dashes(end + 1.6, aim, ahead)] for aim in aims[::2]]
        yield from self._all(timelines, self._stride, is_charged=True)

    def _fine(self, ahead: int) -> Iterator[Gesture]:
        back, jump = turned(ahead, HALF_TURN), ahead | JUMP
        holds = self._holds(_TAP, 0.4) if self._has_depth else self._holds(_TAP, 0.25, 0.4, 0.6)
        yield from self._all([[(0, jump)], *(self._hop(ahead, hold) for hold in holds)], 2)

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
            timelines.append([(0, ahead | DOWN), (0.3, jump | DOWN)])
        yield from self._all(timelines, self._stride)

        if self._tuning.air_jumps:
            timelines = [self._air_jumps(ahead, spacing) for spacing in (0.7, 1.5, 2.2)]
            timelines += [self._air_jumps(ahead, 1.2, first) for first in (NEUTRAL, back)]
            yield from self._all(timelines, self._stride, is_charged=True)

        if self._atlas.has_ladders:
            for gesture in self._charged(ahead):
                yield gesture._replace(script=[*gesture.script, gesture.script[-1] | UP])
        if self._tuning.auto_jump_ledges and not self._tuning.manual_jump:
            # The only say in where it takes off is how it comes up to the ledge.
            steps = [(way, when) for way in (NEUTRAL, back) for when in (0.2, 0.4, 0.7)]
            pauses = [[(0, way), (when, ahead), (when + 1.5, ahead)] for way, when in steps]
            yield from self._all(pauses, 2)

        drops = [[(0, ahead), (when, then)] for when in (0.3, 0.7) for then in (NEUTRAL, back)]
        drops += [[(0, NEUTRAL), (when, then)] for when in (0.5, 1) for then in (ahead, back)]
        if self._atlas.has_ladders:
            drops += [[(0, way | UP)] for way in (ahead, back)]
        yield from self._drops(drops)

    def _holds(self, *holds: float) -> tuple[float, ...]:
        return holds if self._tuning.has_short_hop else ()

    def _hop(self, steering: int, hold: float) -> Timeline:
        return [(0, steering | JUMP), (hold, steering)]

    def _air_jumps(self, ahead: int, spacing: float, first: int | None = None) -> Timeline:
        """The button is let go early, where that costs little, so that the next press has room."""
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
    ) -> Iterator[Gesture]:
        return (Gesture(self._script(each), stride, is_charged=is_charged) for each in timelines)

    def _drops(self, timelines: list[Timeline]) -> Iterator[Gesture]:
        return (Gesture(self._script(timeline), self._stride, True) for timeline in timelines)

    def _script(self, timeline: Timeline) -> Script:
        script: Script = []
        for when, controls in timeline:
            script += script[-1:] * (round(when * self._apex) - len(script))
            script.append(controls)
        return script


def _without_first_press(gesture: Gesture) -> Gesture:
    script = list(gesture.script)
    for index, controls in enumerate(script):
        if not controls & JUMP:
            break
        script[index] = controls & ~JUMP
    while len(script) > 1 and script[-1] == script[-2]:
        script.pop()
    return gesture._replace(script=script)


def _needs_jump(script: Script) -> bool:
    """Whether it needs the jump button for anything but dropping through a platform."""
    return any(controls & JUMP and not controls & DOWN for controls in script)
