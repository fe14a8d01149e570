# compiled by mypyc
"""Play scripts on a copy of the character, with the real tick."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from surefoot._motion.body import DASH, JUMP
from surefoot._motion.controls import set_controls
from surefoot._motion.event_log import ENTERED_ZONE, FATAL, REACHED_GOAL
from surefoot._simulation.actor import Actor
from surefoot._simulation.lookahead import step
from surefoot.check._atlas import Atlas, has_footing
from surefoot.check._controls import BUTTONS, NEUTRAL, Script, tilt_x, tilt_z
from surefoot.check._pace import Pace
from surefoot.check._places import DEATH, FINISH, NOWHERE, Patch

if TYPE_CHECKING:
    from mypy_extensions import i64


class Footfall:
    """Where, when and how fast a play ended."""

    def __init__(self, body: Actor, tick: i64) -> None:
        self.x = body.x
        self.y = body.y
        self.z = body.z
        self.vx = body.vx
        self.vz = body.vz
        self.tick = tick


class Moment:
    """An exact state, and the controls that lead to it from an earlier one.

    The search goes on only from moments, so whatever it finds replays from the start.
    """

    def __init__(self, actor: Actor, tick: i64, parent: Moment | None, script: Script) -> None:
        self.actor = actor
        self.tick = tick
        self.parent = parent
        self.script = script
        self.controls: i64 = NEUTRAL  # The last that were held.
        if script:
            self.controls = script[-1]
        elif parent is not None:
            self.controls = parent.controls

    def footfall(self) -> Footfall:
        return Footfall(self.actor, self.tick)


def rewound(moment: Moment, script: Script, tick: i64, limit: Moment) -> tuple[Moment, Script]:
    """The same play, told from a moment no later than `tick`, or else from `limit`."""
    parts = [script]
    while moment.tick > tick and moment is not limit and moment.parent is not None:
        parts.append(moment.script)
        moment = moment.parent
    return moment, [controls for part in reversed(parts) for controls in part]


class Trail:
    """The states along a play, in actors that are used again. `states[i]` is before tick i."""

    def __init__(self) -> None:
        self.states: list[Actor] = []
        self.start: i64 = 0
        self.length: i64 = 0

    def begin(self, moment: Moment) -> None:
        self.start, self.length = moment.tick, 0
        self.add(moment.actor)

    def add(self, body: Actor) -> None:
        if self.length < len(self.states):
            self.states[self.length].become(body)
        else:
            self.states.append(body.twin())
        self.length += 1


class Pilot:
    def __init__(self, body: Actor, atlas: Atlas, pace: Pace) -> None:
        self.body = body
        self.level_state = body.level_state
        self.atlas = atlas
        self.pace = pace
        self.ticks: i64 = 0  # All that it has ever run.
        self.touched: set[int] = set()  # The ids of the zones that it has been in.
        self._controls: i64 = -1

        self.approached_goal = False  # Whether the last `approach` touched one.
        # Of the last `play`.
        self.played: i64 = 0
        self.finished_at: i64 = 0  # After how many ticks it touched a goal. 0: it did not.
        self.has_flown = False
        # With an `aim`, a play notes how near to it the feet came, and where.
        self.aim: Patch | None = None
        self.nearest = math.inf
        self.nearest_at: tuple[i64, i64, i64] = (0, 0, 0)

    def load(self, state: Actor, tick: i64) -> None:
        self.body.become(state)
        self.level_state.tick = tick
        self._controls = -1

    def resume(self, moment: Moment) -> None:
        self.load(moment.actor, moment.tick)

    def recall(self, trail: Trail, index: i64) -> None:
        self.load(trail.states[index], trail.start + index)

    def moment(self, parent: Moment, script: Script) -> Moment:
        """Keep the present state, which `script` led to."""
        return Moment(self.body.twin(), self.level_state.tick, parent, script)

    def footfall(self) -> Footfall:
        return Footfall(self.body, self.level_state.tick)

    def step(self, controls: i64) -> None:
        body = self.body
        if controls != self._controls:
            self._controls = controls
            set_controls(body, tilt_x(controls), tilt_z(controls), controls & BUTTONS)
        self.level_state.tick += 1
        self.ticks += 1
        step(body)
        if body.happened & ENTERED_ZONE and not body.happened & FATAL:
            self.touched.update(body.zones)

    def record(self, moment: Moment, script: Script, trail: Trail) -> None:
        self.resume(moment)
        trail.begin(moment)
        for controls in script:
            self.step(controls)
            trail.add(self.body)

    def approach(self, script: Script, length: i64) -> bool:
        """Play the first ticks of a script. False: it died on the way."""
        self.approached_goal = False
        for index in range(length):
            self.step(script[index])
            if self.body.happened & REACHED_GOAL:
                self.approached_goal = True
            if self.body.happened & FATAL:
                return False
        return True

    def play(self, script: Script, first: i64, home: i64, until_finish: bool) -> i64:
        """Play one move from the place `home`, starting at `script[first]`. Returns where it ends.

        It ends on any other place, or back on `home` after a press or after the script.
        """
        body, aim = self.body, self.aim
        index, length = first, len(script)
        self.finished_at, self.has_flown, self.nearest = 0, False, math.inf
        controls: i64 = NEUTRAL
        has_pressed = is_aloft = False
        while index < length + self.pace.longest_flight:
            if index < length:
                controls = script[index]
                has_pressed = has_pressed or bool(controls & ~body.held & (JUMP | DASH))
            self.step(controls)
            index += 1
            self.played = index - first
            if body.happened & FATAL:
                return DEATH
            if aim is not None:
                self._measure(aim)
            if body.happened & REACHED_GOAL and not self.finished_at:
                self.finished_at = self.played
                if until_finish:
                    return FINISH
            if not has_footing(body):
                is_aloft = self.has_flown = True
                continue
            place = self.atlas.place_of(body)
            has_landed = has_pressed and is_aloft and not body.timers.buffer
            if place != home or has_landed or index >= length + self.pace.patience:
                return place
            is_aloft = False
        return NOWHERE

    def _measure(self, aim: Patch) -> None:
        body = self.body
        distance = aim.distance_to(body.x, body.y, body.z)
        if distance < self.nearest:
            self.nearest, self.nearest_at = distance, (body.x, body.y, body.z)
