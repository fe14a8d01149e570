# compiled by mypyc
"""Find the nearest miss of a place, and work on it. This finds the moves at the very limit."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._world.units import UNIT
from surefoot.check._controls import Script, shifted, tilt_x, tilt_z, turned
from surefoot.check._fan import Lead, sampled
from surefoot.check._gestures import Gesture
from surefoot.check._pilot import Moment, Pilot, Trail, rewound
from surefoot.check._places import FINISH, NOWHERE, Patch, Place, point
from surefoot.check._runs import Leg

if TYPE_CHECKING:
    from mypy_extensions import i64

_WORTH_WORKING_ON: Final = 1.25 * UNIT
_IN_REACH: Final = 8.0 * UNIT
_LEAST_GAIN: Final = UNIT / 500.0
_MOST_ROUNDS: Final = 8
_LOOK_AHEAD: Final = 2.0 * UNIT


def best_placed(legs: list[Leg], target: Place, count: int) -> list[tuple[Leg, Patch]]:
    """The legs that head most nearly at `target`, each with the patch of it that it heads at."""
    ranked: list[tuple[float, int, Patch]] = []
    for index, leg in enumerate(legs):
        x, z = tilt_x(leg.controls), tilt_z(leg.controls)
        scale = _LOOK_AHEAD / math.sqrt(x * x + z * z) if x or z else 0.0
        best: Patch | None = None
        least = math.inf
        for at in leg.points:
            ahead = point(at.x0 + int(x * scale), at.y0, at.z0 + int(z * scale))
            if target.bounds.gap_to(ahead) < least:
                patch = target.patch_nearest(ahead)
                distance = patch.gap_to(ahead) + 0.25 * patch.gap_to(at)
                if distance < least:
                    best, least = patch, distance
        if best is not None:
            ranked.append((least, index, best))
    ranked.sort()
    return [(legs[index], patch) for _, index, patch in ranked[:count]]


class Stretch:
    """The closest that plays from `home` have come to `target`."""

    def __init__(self, pilot: Pilot, trail: Trail, home: i64, target: i64) -> None:
        self._pilot = pilot
        self._trail = trail
        self._home = home
        self._target = target
        self.distance = math.inf
        self.nearest_at: tuple[i64, i64, i64] = (0, 0, 0)
        self.has_hit = False
        self.best: Lead | None = None
        self._aim = point(0, 0, 0)

    def offer_from(self, leg: Leg, gestures: list[Gesture], aim: Patch) -> None:
        """Try the run itself, and each gesture from around its nearest point to `aim`."""
        pilot, trail = self._pilot, self._trail
        pilot.record(leg.start, leg.script(leg.length), trail)
        nearest, least = 0, math.inf
        for offset in leg.takeoffs:
            body = trail.states[offset]
            if aim.distance_to(body.x, body.y, body.z) < least:
                nearest, least = offset, aim.distance_to(body.x, body.y, body.z)
        span = pilot.pace.cap if least <= _IN_REACH else pilot.pace.stride
        near = [offset for offset in leg.takeoffs if abs(offset - nearest) <= span]
        for gesture in [Gesture([leg.controls], leg.length + 1), *gestures]:
            for offset in sampled(gesture, near, leg, trail):
                pilot.recall(trail, offset)
                script = leg.script(offset) + gesture.script
                self._play(Lead(leg.start, script, offset, NOWHERE, leg.cost + offset), aim)

    def offer(self, lead: Lead, aim: Patch) -> bool:
        """True: it is the best yet."""
        self._pilot.resume(lead.start)
        if not (self._pilot.approach(lead.script, lead.begins) and self._play(lead, aim)):
            return False
        lead.passes_goal = lead.passes_goal or (
            self._pilot.approached_goal and lead.target != FINISH
        )
        return True

    def _play(self, lead: Lead, aim: Patch) -> bool:
        pilot = self._pilot
        pilot.aim = aim
        end = pilot.play(lead.script, lead.begins, self._home, self._target == FINISH)
        pilot.aim = None
        distance = -1.0 if end == self._target else pilot.nearest
        if self.has_hit or not distance < self.distance - _LEAST_GAIN:
            return False
        self.distance, self.nearest_at = max(0.0, distance), pilot.nearest_at
        self.has_hit, self.best, self._aim = end == self._target, lead, aim
        lead.target, lead.passes_goal = end, pilot.finished_at > 0 and end != FINISH
        lead.footfall = pilot.footfall()
        return True

    def improve(self, limit: Moment) -> None:
        """Nudge the best play's inputs for as long as it comes closer."""
        lead = self.best
        if lead is None or self.distance > _WORTH_WORKING_ON:
            return
        since = lead.start.tick + lead.begins - self._pilot.pace.run_up
        start, script = rewound(lead.start, lead.script, since, limit)
        begins = lead.begins + len(script) - len(lead.script)
        self.best = Lead(start, script, begins, lead.target, lead.cost)
        self.best.passes_goal, self.best.footfall = lead.passes_goal, lead.footfall
        for step in (4, 2, 1):
            for _ in range(_MOST_ROUNDS):
                if self.has_hit or self.distance == 0.0 or not self._nudge_all(step):
                    break

    def _nudge_all(self, step: i64) -> bool:
        has_gained = False
        nth = 0
        while self.best is not None and nth < len(self._changes(self.best)):
            index = self._changes(self.best)[nth]
            has_gained = self._nudge(self.best, index, step) or has_gained
            nth += 1
        return has_gained

    def _changes(self, lead: Lead) -> list[int]:
        """The last turn of the approach, and all after it."""
        script = lead.script
        changes = [index for index in range(1, len(script)) if script[index] != script[index - 1]]
        approach = [index for index in changes if index < lead.begins][-1:] or [0]
        return approach + [index for index in changes if index >= lead.begins]

    def _nudge(self, lead: Lead, index: i64, step: i64) -> bool:
        script = lead.script
        for change in (step, -step):
            if index and index + change > 0:
                begins = lead.begins + change if index <= lead.begins else lead.begins
                later = shifted(script, index, change, script[index - 1])
                if self._try(lead, later, min(begins, len(later) - 1)):
                    return True
            if self._pilot.level_state.has_depth:
                aimed = script[:index] + [turned(controls, change) for controls in script[index:]]
                if self._try(lead, aimed, lead.begins):
                    return True
        # A longer run-up needs a later press too.
        if 0 < index < lead.begins:
            longer = shifted(script, lead.begins, step, script[lead.begins - 1])
            longer = shifted(longer, index, step, script[index - 1])
            return self._try(lead, longer, lead.begins + 2 * step)
        return False

    def _try(self, lead: Lead, script: Script, begins: i64) -> bool:
        return self.offer(Lead(lead.start, script, begins, NOWHERE, lead.cost), self._aim)
