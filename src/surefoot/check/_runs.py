# compiled by mypyc
"""Cross one place with the controls held, in every way that is new. Moves branch off these runs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._motion.body import DOWN
from surefoot._motion.event_log import BOUNCED, FATAL, REACHED_GOAL
from surefoot.check._atlas import has_footing
from surefoot.check._clock import TIMELESS, Clock
from surefoot.check._controls import (
    HALF_TURN,
    NEUTRAL,
    Script,
    heading_of,
    speed_along,
    turned,
)
from surefoot.check._coverage import Coverage
from surefoot.check._pilot import Moment, Pilot, Trail, rewound
from surefoot.check._places import DEATH, FINISH, NOWHERE, Patch, Place, point

if TYPE_CHECKING:
    from mypy_extensions import i64

# How a leg can end, other than on a place.
GOES_ON: Final = -1
BLOCKED: Final = -2
MERGED: Final = -3  # With a run that was there before.

_TURNING_MARGIN: Final = 2


class Leg:
    """A few seconds of one run. Offsets count ticks from `start`."""

    def __init__(self, start: Moment, controls: i64, cost: i64) -> None:
        self.start = start
        self.controls = controls
        self.cost = cost
        self.may_turn_back = True
        self.starts_standing = False  # A move may begin at offset 0.
        self.age: i64 = 0  # The ticks that the run lasted before this leg.
        self.is_late = False  # It is a wait, or follows one: the time at which it passes counts.
        self.stage: i64 = 0
        self.stale: i64 = 0  # The ticks since it was last anywhere new.
        self.broke_ground = False  # It went this way through a cell that no run had.

        self.length: i64 = 0
        self.end: i64 = GOES_ON
        self.was_stopped_by_mover = False
        self.takeoffs: list[int] = []
        self.points: list[Patch] = []  # Some of the take-offs' positions.
        self.corners: list[int] = []  # Where other runs should begin.
        self.waits: list[int] = []

    def script(self, offset: i64) -> Script:
        held: Script = [self.controls]
        return held * offset

    def sequel(self, start: Moment) -> Leg:
        leg = Leg(start, self.controls, self.cost + start.tick - self.start.tick)
        leg.may_turn_back, leg.broke_ground = self.may_turn_back, self.broke_ground
        leg.stale, leg.age, leg.starts_standing = self.stale, self.age + self.length, True
        leg.is_late, leg.stage = self.is_late, self.stage
        return leg

    def span(self) -> Patch:
        """Around its take-offs, of which it must have some."""
        span = point(self.points[0].x0, self.points[0].y0, self.points[0].z0)
        for at in self.points:
            span.take_in(at)
        return span

    def can_turn_back(self) -> bool:
        has_ended = self.end != GOES_ON and self.end != MERGED
        is_first = self.may_turn_back and self.broke_ground
        return has_ended and is_first and heading_of(self.controls) != NEUTRAL

    def is_cut_short(self) -> bool:
        """Whether more of its own place may lie beyond something that it has to jump."""
        return self.end == FINISH or self.was_stopped_by_mover


class Runner:
    """Makes the runs of one place."""

    def __init__(self, pilot: Pilot, clock: Clock, place: Place, coverage: Coverage) -> None:
        self._pilot = pilot
        self._clock = clock
        self._place = place
        self._coverage = coverage

    def walk(self, leg: Leg, trail: Trail, stops_at_goal: bool) -> None:
        """Run `leg`, and fill it in. `trail` gets its states."""
        pilot, body = self._pilot, self._pilot.body
        pilot.resume(leg.start)
        trail.begin(leg.start)
        if leg.starts_standing:
            self._note_takeoff(leg)
        last: tuple[i64, i64, i64, i64] = (0, 0, 0, TIMELESS - 1)
        is_fresh = False
        while leg.end == GOES_ON and (leg.length < pilot.pace.leg or not has_footing(body)):
            pilot.step(leg.controls)
            trail.add(body)
            leg.length += 1
            leg.stale += 1
            leg.end = self._ending(leg, stops_at_goal)
            if leg.end != GOES_ON:
                break
            if body.timers.coyote or has_footing(body) or trail.states[leg.length - 1].grounded:
                self._note_takeoff(leg)
            if has_footing(body):
                tick = pilot.level_state.tick
                x, y, z = self._coverage.cell(body.x, body.y, body.z, tick)
                phase = self._clock.phase(body.x, body.y, body.z, tick)
                if (x, y, z, phase) != last or body.happened & BOUNCED:
                    last, is_fresh = (x, y, z, phase), self._cover(leg, (x, y, z), phase)
                # It may take long to get out of a cell on ice, but not for ever.
                if is_fresh and leg.length < pilot.pace.leg:
                    leg.stale = 0
                leg.end = self._reason_to_stop(leg, trail, phase)
        if leg.end == DEATH or leg.end == BLOCKED:
            leg.was_stopped_by_mover = self._clock.is_touching_mover(body.x, body.y, body.z)
        if leg.length > pilot.pace.cap + pilot.pace.cap // 2 and leg.takeoffs:
            state = trail.states[max(0, leg.takeoffs[-1] - pilot.pace.cap)]
            self._coverage.note_run_up(speed_along(leg.controls, state.vx, state.vz))

    def is_untried(self, leg: Leg) -> bool:
        """Whether no run has gone this way from where `leg` begins. From now on, one has."""
        body, tick = leg.start.actor, leg.start.tick
        cell = self._coverage.cell(body.x, body.y, body.z, tick)
        phase = self._clock.phase(body.x, body.y, body.z, tick) if leg.is_late else TIMELESS
        if self._coverage.has_passed(cell, leg.controls, phase):
            return False
        return self._coverage.outruns(cell, leg.controls, phase, 0.0)

    def turning_point(self, leg: Leg, limit: Moment, trail: Trail) -> Moment | None:
        """Nearly the last moment of a run at which turning back is safe: the longest run-up."""
        pilot = self._pilot
        if not leg.takeoffs:
            return None
        script = leg.script(leg.takeoffs[-1])
        base, script = rewound(leg.start, script, leg.start.tick - pilot.pace.leg, limit)
        pilot.record(base, script, trail)
        high: i64 = len(script)
        low = high
        while low and script[low - 1] == leg.controls:
            low -= 1
        earliest = low
        if not self._can_turn(leg, trail, high):
            while high - low > 1:
                middle = (low + high) // 2
                if self._can_turn(leg, trail, middle):
                    low = middle
                else:
                    high = middle
            high = low - _TURNING_MARGIN
        if high <= earliest:
            return None
        pilot.recall(trail, high)
        return pilot.moment(base, script[:high])

    def crouched(self, leg: Leg, trail: Trail) -> Moment | None:
        """Where a blocked run gets to by ducking, if that is any further."""
        pilot, body = self._pilot, self._pilot.body
        pilot.recall(trail, leg.length)
        x, z = body.x, body.z
        script = leg.script(leg.length)
        for _ in range(2 * pilot.pace.steady):
            script.append(leg.controls | DOWN)
            pilot.step(leg.controls | DOWN)
            if self._ending(leg, False) != GOES_ON or not body.grounded:
                return None
        return pilot.moment(leg.start, script) if body.x != x or body.z != z else None

    def _can_turn(self, leg: Leg, trail: Trail, index: i64) -> bool:
        pilot, body, back = self._pilot, self._pilot.body, turned(leg.controls, HALF_TURN)
        pilot.recall(trail, index)
        for _ in range(pilot.pace.leg):
            pilot.step(back)
            if not has_footing(body) or self._ending(leg, True) != GOES_ON:
                return False
            if speed_along(back, body.vx, body.vz) > 0.0:
                return True
        return False

    def _ending(self, leg: Leg, stops_at_goal: bool) -> i64:
        body = self._pilot.body
        if body.happened & FATAL:
            return DEATH
        if stops_at_goal and body.happened & REACHED_GOAL:
            return FINISH
        if has_footing(body):
            place = self._pilot.atlas.place_of(body)
            if place != self._place.index and not self._is_between_rides(leg):
                return place
        return GOES_ON if leg.length < self._pilot.pace.longest_flight else NOWHERE

    def _is_between_rides(self, leg: Leg) -> bool:
        """A lift that sinks into the floor leaves its rider there, and will be back."""
        body = self._pilot.body
        lift = self._pilot.level_state.surface_of(self._place.mover)
        if lift is None or leg.controls != NEUTRAL or not body.grounded:
            return False
        return lift.y1 <= body.y and lift.shares_footprint(body.x, body.z, body.half)

    def _reason_to_stop(self, leg: Leg, trail: Trail, phase: i64) -> i64:
        pace, body = self._pilot.pace, self._pilot.body
        if leg.is_late and leg.controls == NEUTRAL and phase != TIMELESS:
            # A rider may have to go round once more, to meet another platform.
            return MERGED if leg.stale > self._coverage.period + pace.cap else GOES_ON
        if leg.length > pace.patience and not body.happened & BOUNCED:
            before = trail.states[leg.length - pace.patience - 1]
            if body.x == before.x and body.y == before.y and body.z == before.z:
                return BLOCKED
        # It overlaps the earlier run by a whole window, which that one may have been too short for.
        return MERGED if leg.stale > pace.cap else GOES_ON

    def _note_takeoff(self, leg: Leg) -> None:
        body = self._pilot.body
        if not body.grounded or len(leg.takeoffs) % self._pilot.pace.stride == 0:
            leg.points.append(point(body.x, body.y, body.z))
        leg.takeoffs.append(leg.length)

    def _cover(self, leg: Leg, cell: tuple[i64, i64, i64], phase: i64) -> bool:
        """The leg has entered a cell or a phase. True: no run did so before, this fast."""
        body, coverage, controls = self._pilot.body, self._coverage, leg.controls
        is_waiting = controls == NEUTRAL
        waited = leg.age + leg.length if is_waiting else 0
        coverage.note_presence(cell, self._pilot.level_state.tick, waited)
        if phase != TIMELESS and not is_waiting and coverage.claims_waiting_spot(cell):
            leg.waits.append(leg.length)

        speed = speed_along(controls, body.vx, body.vz)
        if speed < 0.0:
            return True  # It is still skidding the other way.
        leg.broke_ground = leg.broke_ground or not coverage.has_passed(cell, controls, TIMELESS)
        is_fresh = coverage.outruns(cell, controls, TIMELESS, speed)
        if leg.is_late:
            is_fresh = coverage.outruns(cell, controls, phase, speed) or is_fresh
        if coverage.claims_corner(cell) or (is_fresh and is_waiting):
            leg.corners.append(leg.length)
        return is_fresh
