# compiled by mypyc
"""Search the air itself, for the moves that no gesture makes: wall-jump chains, odd corners.

Flights with the fewest changes of input come first, and each branches only where no flight has
been before in about the same state.
"""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Final

from surefoot._motion.body import DASH, DOWN, JUMP, UP, KinematicBody
from surefoot._motion.event_log import BOUNCED, FATAL, REACHED_GOAL
from surefoot._simulation.actor import Actor
from surefoot._world.units import UNIT
from surefoot.check._atlas import has_footing
from surefoot.check._controls import (
    BUTTONS,
    EIGHTH_TURN,
    HALF_TURN,
    NEUTRAL,
    Script,
    heading_of,
    is_press,
    main_headings,
    turned,
)
from surefoot.check._fan import Lead
from surefoot.check._pilot import Pilot, Trail
from surefoot.check._places import DEATH, FINISH, NOWHERE, Patch, point
from surefoot.check._ranges import dashes_left, range_in_air
from surefoot.check._runs import Leg
from surefoot.check._wanted import Wanted

if TYPE_CHECKING:
    from mypy_extensions import i64

Key = tuple[int, int, int, int]

# What can be done in the air. Each has its own idea of which states are alike.
_STEER: Final = 0
_AIR_JUMP: Final = 1
_WALL_JUMP: Final = 2
_DASH: Final = 3

_HIGHEST: Final = 16 * UNIT  # Above everything. With endless air jumps, nothing else ends it.
_LOOK_EVERY: Final = 3
_MOST_REPEATS: Final = 2
_WIDEST_FRONTIER: Final = 10_000
_FIRST_HITS: Final = 4
_BOUNCE: Final = UNIT // 2


class Branch:
    """A state that `length` ticks of `controls` led to, and the controls to try from it."""

    def __init__(self, leg: Leg, parent: Branch | None, controls: i64, length: i64) -> None:
        self.leg = leg
        self.parent = parent
        self.controls = controls
        self.length = length
        self.tick: i64 = length + (leg.start.tick if parent is None else parent.tick)
        self.state: Actor | None = None
        self.options: list[int] = []
        self.at = point(0, 0, 0)

    def lead(self, controls: i64, length: i64, target: i64) -> Lead:
        """The whole play to here, and on for `length` ticks of `controls`."""
        backwards: Script = [controls for _ in range(length)]
        branch = self
        while branch.parent is not None:
            backwards += [branch.controls for _ in range(branch.length)]
            branch = branch.parent
        script = self.leg.script(branch.length) + backwards[::-1]
        lead = Lead(self.leg.start, script, branch.length, target, self.leg.cost + len(script))
        lead.is_rough = lead.is_dear = True
        return lead


class Flood:
    """`seen` is shared between the floods of one search."""

    def __init__(self, pilot: Pilot, wanted: Wanted, home: i64, seen: set[Key]) -> None:
        self._pilot = pilot
        self._wanted = wanted
        self._home = home
        self._seen = seen
        self._frontier: deque[Branch] = deque()
        self._spare_states: list[Actor] = []
        self._expanded: list[Branch] = []
        self._hits: dict[tuple[i64, i64, i64], int] = {}
        self._leads: list[Lead] = []
        self._headings = main_headings(pilot.level_state.has_depth)
        self._cell: i64 = UNIT if pilot.level_state.has_depth else UNIT // 2

    @property
    def is_done(self) -> bool:
        return not self._frontier

    def seed(self, leg: Leg, trail: Trail, takeoffs: list[int]) -> None:
        pilot, body = self._pilot, self._pilot.body
        for offset in takeoffs:
            pilot.recall(trail, offset)
            options: list[int] = []
            if body.tuning.manual_jump and (body.grounded or body.climbing or body.timers.coyote):
                options.append(leg.controls | JUMP)
            if not body.grounded:
                options.append(leg.controls)
            elif body.tuning.auto_jump_ledges and offset < leg.length:
                if not trail.states[min(offset + pilot.pace.stride, leg.length)].grounded:
                    options.append(leg.controls)
            if body.tuning.feel.dash_charges and self._is_first(body, _DASH, UNIT, UNIT, 0):
                options += self._dashes(body, leg.controls)
            if body.grounded and pilot.atlas.has_one_ways:
                options.append(DOWN | JUMP if body.tuning.drop_needs_jump else DOWN)
            self._keep(Branch(leg, None, leg.controls, offset), options)

    def advance(self, branches: i64) -> list[Lead]:
        """Try the options of some branches. Returns what they led to."""
        frontier = self._frontier
        while frontier and branches:
            branches -= 1
            # Going deep first is second best, but bounds the memory.
            branch = frontier.pop() if len(frontier) > _WIDEST_FRONTIER else frontier.popleft()
            state, branch.state = branch.state, None
            assert state is not None
            for controls in branch.options:
                self._pilot.load(state, branch.tick)
                self._fly(branch, controls)
            self._spare_states.append(state)
            self._expanded.append(branch)
        leads, self._leads = self._leads, []
        return leads

    def nearest_to(self, aim: Patch) -> Lead | None:
        """The flight that branched closest to `aim`."""
        best: Branch | None = None
        least = 1e300
        for branch in self._expanded:
            if branch.parent is not None and aim.gap_to(branch.at) < least:
                best, least = branch, aim.gap_to(branch.at)
        return None if best is None else best.lead(best.controls, 1, NOWHERE)

    def _fly(self, origin: Branch, controls: i64) -> None:
        pilot, body = self._pilot, self._pilot.body
        # A flight that has just spent a press is too rare to give up for looking like another.
        may_merge = not is_press(body.held, controls) or origin.parent is None
        repeats: i64 = 0
        length: i64 = 0
        last: Key | None = None
        while length < pilot.pace.longest_flight:
            pilot.step(controls)
            length += 1
            if body.happened & (FATAL | REACHED_GOAL):
                self._hit(origin, controls, length, DEATH if body.happened & FATAL else FINISH)
                return
            if has_footing(body):
                place = pilot.atlas.place_of(body)
                is_starting = origin.parent is None and length <= pilot.pace.stride
                if place != self._home or not (body.pose or is_starting):
                    self._hit(origin, controls, length, place)
                    return
            elif length % _LOOK_EVERY == 0 and not body.pose:
                key = self._key(body, _STEER, self._cell, UNIT, self._motion(body))
                options = self._options(body, controls, key)
                if options:
                    if not self._has_hope(body):
                        return
                    self._keep(Branch(origin.leg, origin, controls, length), options)
                    repeats = 0
                elif may_merge and key != last and not body.steering_lock:
                    repeats += 1
                    if repeats > _MOST_REPEATS:
                        return
                last = key

    def _has_hope(self, body: Actor) -> bool:
        if body.y > self._pilot.atlas.summit + _HIGHEST:
            return False
        air_jumps = body.tuning.air_jumps - body.timers.air_jumps_used
        reach = range_in_air(body).with_charges(air_jumps, dashes_left(body)).with_walls(0.0)
        return self._wanted.is_ahead(point(body.x, body.y, body.z), reach, NEUTRAL)

    def _hit(self, origin: Branch, controls: i64, length: i64, target: i64) -> None:
        body = self._pilot.body
        # Where it meets a bumper decides where it can be thrown to.
        key = (
            (target, body.x // _BOUNCE, body.z // _BOUNCE)
            if body.happened & BOUNCED
            else (target, 0, 0)
        )
        hits = self._hits.get(key, 0)
        self._hits[key] = hits + 1
        # The first few, and then ever fewer: later ones come by other ways.
        if hits < _FIRST_HITS or hits & (hits - 1) == 0:
            self._leads.append(origin.lead(controls, length, target))
            self._leads[-1].footfall = self._pilot.footfall()

    def _keep(self, branch: Branch, options: list[int]) -> None:
        body = self._pilot.body
        if self._spare_states:
            branch.state = self._spare_states.pop()
            branch.state.become(body)
        else:
            branch.state = body.twin()
        branch.options, branch.at = options, point(body.x, body.y, body.z)
        self._frontier.append(branch)

    def _options(self, body: Actor, controls: i64, key: Key) -> list[int]:
        tuning = body.tuning
        options: list[int] = []
        if key not in self._seen and not body.steering_lock:
            self._seen.add(key)
            options += self._steerings(body, controls)
        if tuning.manual_jump and not controls & JUMP and self._is_new_press(body):
            options += [heading | JUMP for heading in self._ways(body, controls)]
        if dashes_left(body) and not controls & DASH:
            if self._is_first(body, _DASH, UNIT, _layer(body), 0):
                options += self._dashes(body, controls)
        return options

    def _is_new_press(self, body: Actor) -> bool:
        if body.tuning.wall_jump and body.wall_grace:
            return self._is_first(body, _WALL_JUMP, UNIT // 2, UNIT // 4, body.wall + 2)
        if body.timers.coyote or body.timers.air_jumps_used < body.tuning.air_jumps:
            return self._is_first(
                body, _AIR_JUMP, self._cell, _layer(body) // 2, self._speeds(body)
            )
        return False

    def _steerings(self, body: Actor, controls: i64) -> list[int]:
        heading, buttons = heading_of(controls), controls & BUTTONS & ~(DASH | DOWN)
        ways = self._headings
        if body.has_depth and heading:
            ways = [turned(heading, eighths * EIGHTH_TURN) for eighths in (-2, -1, 1, 2)]
        options = [way | buttons for way in [*ways, NEUTRAL] if way != heading]
        if controls & JUMP and _release_matters(body):
            options.append(controls & ~JUMP)
        if controls & DOWN or (controls & DASH and dashes_left(body)):
            options.append(controls & ~(DASH | DOWN))
        if self._pilot.atlas.has_ladders and not controls & UP:
            options.append(controls | UP)
        return options

    def _ways(self, body: KinematicBody, controls: i64) -> list[int]:
        """The headings to press with."""
        heading = heading_of(controls)
        return [heading, turned(heading, HALF_TURN)] if heading else self._headings

    def _dashes(self, body: KinematicBody, controls: i64) -> list[int]:
        directions = body.tuning.feel.dash_directions
        ways = self._headings if body.has_depth else self._ways(body, controls)
        aims = list(ways)
        if directions > 2:
            aims += [UP] if body.grounded else [UP, DOWN]
        if directions > 4:
            aims += [way | UP for way in ways]
        return [aim | DASH for aim in aims]

    def _is_first(self, body: Actor, action: i64, across: i64, up: i64, detail: i64) -> bool:
        key = self._key(body, action, across, up, detail)
        if key in self._seen:
            return False
        self._seen.add(key)
        return True

    def _key(self, body: Actor, action: i64, across: i64, up: i64, detail: i64) -> Key:
        charges = min(body.timers.air_jumps_used, 15) * 16 + min(dashes_left(body), 15)
        state = ((detail * 256 + charges) * 4 + action) * 16 + UNIT // up
        return body.x // across, body.y // up, body.z // across, state

    def _motion(self, body: Actor) -> i64:
        rising = max(-2, min(int(body.vy * 3.0 / body.tuning.launch_speed), 3))
        is_held = bool(body.held & JUMP) and _release_matters(body)
        extras = (
            (1 if is_held else 0) + (2 if body.held & UP else 0) + (4 if body.held & DASH else 0)
        )
        return (self._speeds(body) * 8 + rising + 2) * 8 + extras

    def _speeds(self, body: KinematicBody) -> i64:
        grade = max(body.tuning.run_speed, 0.1) * (0.6 if body.has_depth else 0.45)
        along_x = max(-3, min(int((body.vx + body.drift_x) / grade), 3))
        along_z = max(-3, min(int((body.vz + body.drift_z) / grade), 3))
        return (along_x + 3) * 7 + along_z + 3


def _layer(body: KinematicBody) -> i64:
    """How far apart heights must be to count. Near the apex, every bit of height does."""
    is_at_apex = abs(body.vy) < 0.15 * body.tuning.launch_speed
    return UNIT // 4 if is_at_apex and not body.has_depth else UNIT


def _release_matters(body: KinematicBody) -> bool:
    tuning = body.tuning
    can_press_again = tuning.wall_jump or body.timers.air_jumps_used < tuning.air_jumps
    return can_press_again or (body.can_cut and body.vy > 0.0)
