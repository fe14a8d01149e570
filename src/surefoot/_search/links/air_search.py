# compiled by mypyc
"""Search the air itself, for the moves that no template makes: wall-jump chains, odd corners.

It goes breadth first, so flights with the fewest changes of input come first. Each branches only
where no flight has been before in about the same state.
"""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Final

from surefoot._search.links.link import CandidateLink, Link
from surefoot._search.links.own_presses import own_presses
from surefoot._search.links.runs import Run
from surefoot._search.pruning.aids import Aids
from surefoot._search.pruning.reach_bounds import ENDLESS, bound_in_air
from surefoot._search.pruning.target_index import TargetIndex
from surefoot._search.pruning.visited_air import StateKey, VisitedAir, release_matters
from surefoot._search.rollout.inputs import (
    BUTTONS,
    EIGHTH_TURN,
    HALF_TURN,
    NEUTRAL,
    heading_of,
    is_press,
    main_headings,
    repeated,
    turned,
)
from surefoot._search.rollout.nodes import Script
from surefoot._search.rollout.rollout import AIRBORNE, Rollout
from surefoot._search.rollout.trajectory import MotionSample, Trajectory
from surefoot._search.surfaces.patch import Patch, point
from surefoot._simulation.probe import ACTION, DASH, DOWN, JUMP, UP, Probe
from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

# A flight is dropped this far above every surface. With endless air jumps nothing else ends it.
_HIGHEST: Final = 16 * UNIT
_BRANCH_EVERY: Final = 3  # Ticks.
# A flight is dropped after more visited states in a row than this: it follows an earlier one.
_MOST_REPEATS: Final = 2
# With more branches waiting, the search goes depth first, which bounds its memory.
_WIDEST_FRONTIER: Final = 10_000
_FLIGHTS_A_STATE: Final = 4  # Those that have branched are kept, in this much less memory.
# This many flights to one surface become candidates. After that, only the 5th, 9th, 17th ...
_FIRST_HITS: Final = 4
# Where a flight meets a bumper decides where it is thrown, so hits this far apart count apart.
_BUMPER_SPOT: Final = UNIT // 2


class Flight:
    """`length` ticks of `controls`, after the flight `parent` or else along `run`."""

    def __init__(
        self, run: Run, takeoff: MotionSample, parent: Flight | None, controls: i64, length: i64
    ) -> None:
        self.run = run
        self.takeoff = takeoff
        self.parent = parent
        self.controls = controls
        self.length = length

    def then(self, controls: i64, length: i64) -> Flight:
        return Flight(self.run, self.takeoff, self, controls, length)

    def script(self) -> Script:
        backwards: list[int] = []
        flight = self
        while flight.parent is not None:
            backwards += repeated(flight.controls, flight.length)
            flight = flight.parent
        return self.run.script(flight.length, backwards[::-1])


class AirSearch:
    """The flights from the runs on the surface `source`."""

    def __init__(
        self, rollout: Rollout, source: i64, targets: TargetIndex, visited: VisitedAir, aids: Aids
    ) -> None:
        self._rollout = rollout
        self._probe = rollout.probe
        self._tuning = rollout.tuning
        self._map = rollout.surface_map
        self._source = source
        self._targets = targets
        self._visited = visited
        self._aids = aids
        self._headings = main_headings(self._map.has_depth)
        # Each branch is a flight, the state that it led to, and the controls to try from there.
        self._frontier: deque[tuple[Flight, Probe, list[int]]] = deque()
        self._branched: list[tuple[Flight, Patch]] = []
        self._hits: dict[tuple[i64, i64, i64], int] = {}

    @property
    def is_done(self) -> bool:
        return not self._frontier

    @property
    def states_held(self) -> int:
        return len(self._frontier) + len(self._branched) // _FLIGHTS_A_STATE

    def clear(self) -> None:
        for _, state, _ in self._frontier:
            self._rollout.give_back(state)
        self._frontier.clear()
        self._branched.clear()

    def seed(self, run: Run, trajectory: Trajectory, takeoffs: list[int]) -> None:
        """Branch at each take-off, in every way that there is to leave the ground."""
        stride = self._rollout.durations.stride
        for offset in takeoffs:
            state = trajectory.states[offset]
            tuning = state.tuning_in_force
            options: list[int] = []
            if tuning.manual_jump and (
                state.grounded or state.climbing or state.swimming or state.has_coyote_time
            ):
                options.append(run.controls | JUMP)
                if tuning.can_crouch:
                    options.append((run.controls ^ DOWN) | JUMP)
            if not state.grounded:
                options.append(run.controls)
                if tuning.auto_jump_edges:  # One that would end badly is made only if steered away.
                    options += [NEUTRAL, turned(run.controls, HALF_TURN)]
            elif tuning.auto_jump_ledges and offset < run.length:
                if not trajectory.states[min(offset + stride, run.length)].grounded:
                    options.append(run.controls)
            if tuning.feel.dash_charges and self._visited.claim_dash(state, True):
                options += self._dashes(state, run.controls)
            if state.grounded and self._map.has_one_ways:
                options.append(DOWN | JUMP if tuning.drop_needs_jump else DOWN)
            if state.has_own_moves and self._visited.claim_own_takeoff(state, run.controls):
                options += own_presses(self._rollout, state, run.controls)
            flight = Flight(run, MotionSample(state), None, run.controls, offset)
            self._add_branch(flight, state, options)

    def advance(self, branches: i64) -> list[CandidateLink]:
        """Try the options of that many branches."""
        frontier = self._frontier
        candidates: list[CandidateLink] = []
        while frontier and branches:
            branches -= 1
            is_too_wide = len(frontier) > _WIDEST_FRONTIER
            flight, state, options = frontier.pop() if is_too_wide else frontier.popleft()
            for controls in options:
                self._rollout.load(state)
                candidate = self._fly(flight, controls)
                if candidate is not None:
                    candidates.append(candidate)
            if flight.parent is not None:
                self._branched.append((flight, point(state.x, state.y, state.z)))
            self._rollout.give_back(state)
        return candidates

    def nearest_to(self, aim: Patch) -> Flight | None:
        """The flight that branched closest to `aim`, going on as it was."""
        best: Flight | None = None
        least = 1e300
        for flight, at in self._branched:
            if aim.gap_to(at) < least:
                best, least = flight, aim.gap_to(at)
        return None if best is None else best.then(best.controls, 1)

    def _fly(self, origin: Flight, controls: i64) -> CandidateLink | None:
        """Hold `controls` until it lands or is pruned, and add branches on the way."""
        rollout, probe = self._rollout, self._probe
        is_takeoff = origin.parent is None
        # A press in the air is tried only once in each state, so its flight is always followed.
        may_merge = is_takeoff or not is_press(probe.buttons, controls)
        longest_idle = rollout.durations.longest_run
        branched: i64 = 0
        repeats: i64 = 0
        length: i64 = 0
        last: StateKey = -1
        was_airborne = not probe.has_footing
        # One that finds nothing new for long is hovering, or hanging.
        while length < rollout.durations.longest_flight and length - branched < longest_idle:
            rollout.step(controls)
            length += 1
            end = rollout.contact(True)
            if end != AIRBORNE:
                is_leaving = probe.is_posing or (is_takeoff and length <= rollout.durations.stride)
                # A game's own move sees a landing a tick later, and may then launch it again.
                is_leaving = is_leaving or (was_airborne and probe.has_own_moves)
                if end != self._source or not is_leaving:
                    return self._hit(origin.then(controls, length), end)
            elif length % _BRANCH_EVERY == 0 and not probe.is_committed:
                key = self._visited.steering_key(probe)
                options = self._options(controls, key)
                if options:
                    if not self._may_reach_target():
                        break
                    self._add_branch(origin.then(controls, length), probe, options)
                    repeats, branched = 0, length
                elif may_merge and key != last and not probe.is_steering_locked:
                    repeats += 1
                    if repeats > _MOST_REPEATS:
                        break
                last = key
            was_airborne = end == AIRBORNE
        return None

    def _may_reach_target(self) -> bool:
        probe = self._probe
        if probe.y > max(self._map.summit, self._aids.summit) + _HIGHEST:
            return False
        reach = bound_in_air(probe.tuning_in_force, probe)
        reach = reach.with_charges(probe.air_jumps_left, probe.dashes_left).with_walls(0.0)
        if probe.has_own_moves:
            reach = reach.extended(ENDLESS, ENDLESS)
        at = point(probe.x, probe.y, probe.z)
        return self._targets.is_ahead(at, reach, NEUTRAL) or self._aids.any_in_reach(at, reach)

    def _hit(self, flight: Flight, target: i64) -> CandidateLink | None:
        probe = self._probe
        key: tuple[i64, i64, i64] = target, 0, 0
        if probe.bounced:
            key = target, probe.x // _BUMPER_SPOT, probe.z // _BUMPER_SPOT
        hits = self._hits.get(key, 0)
        self._hits[key] = hits + 1
        if hits >= _FIRST_HITS and hits & (hits - 1):
            return None
        script = flight.script()
        link = Link(self._source, target, script, flight.takeoff, MotionSample(probe))
        cost = flight.run.cost + len(script.inputs)
        return CandidateLink(link, cost, is_long=True, is_rough=True)

    def _add_branch(self, flight: Flight, state: Probe, options: list[int]) -> None:
        if options:
            self._frontier.append((flight, self._rollout.borrow_copy(state), options))

    def _options(self, controls: i64, key: StateKey) -> list[int]:
        """The changes of input that have not been tried in a state like the probe's."""
        probe = self._probe
        may_steer = not probe.is_steering_locked and self._visited.claim_steering(key)
        options = self._steerings(controls) if may_steer else []
        if self._tuning.manual_jump and not controls & JUMP and self._claim_jump():
            options += [heading | JUMP for heading in self._press_headings(controls)]
        if probe.dashes_left and not controls & DASH and self._visited.claim_dash(probe, False):
            options += self._dashes(probe, controls)
        if self._map.has_action_rules and probe.touches_rule and not controls & ACTION:
            if self._visited.claim_action(probe):
                options.append(controls | ACTION)
        if may_steer and probe.has_own_moves:
            options += self._own_options(controls)
        return options

    def _own_options(self, controls: i64) -> list[int]:
        """Press what the game's moves answer to, or let go of it."""
        state = self._rollout.borrow_copy(self._probe)
        options = own_presses(self._rollout, state, controls)
        self._rollout.give_back(state)
        if controls & (ACTION | DASH | UP):
            options.append(controls & ~(ACTION | DASH | UP))
        return options

    def _claim_jump(self) -> bool:
        probe = self._probe
        if probe.tuning_in_force.wall_jump and probe.wall:
            return self._visited.claim_wall_jump(probe)
        return probe.can_jump_in_air and self._visited.claim_air_jump(probe)

    def _steerings(self, controls: i64) -> list[int]:
        """Turn, let go of a button, crouch, or reach for a ladder."""
        probe = self._probe
        let_go: i64 = DASH if self._tuning.can_crouch else DASH | DOWN
        heading, buttons = heading_of(controls), controls & BUTTONS & ~let_go
        ways = self._headings
        if self._map.has_depth and heading:
            ways = [turned(heading, eighths * EIGHTH_TURN) for eighths in (-2, -1, 1, 2)]
        options: list[int] = [way | buttons for way in ways if way != heading]
        if heading:
            options.append(NEUTRAL | buttons)
        if controls & JUMP and release_matters(probe):
            options.append(controls & ~JUMP)
        if controls & DOWN or (controls & DASH and probe.dashes_left):
            options.append(controls & ~(DASH | DOWN))
        if self._tuning.can_crouch and not controls & (DOWN | DASH):
            options.append(controls | DOWN)
        if self._map.has_ladders and not controls & UP:
            options.append(controls | UP)
        return options

    def _press_headings(self, controls: i64) -> list[int]:
        heading = heading_of(controls)
        return [heading, turned(heading, HALF_TURN)] if heading else self._headings

    def _dashes(self, state: Probe, controls: i64) -> list[int]:
        directions = state.tuning_in_force.feel.dash_directions
        ways = self._headings if self._map.has_depth else self._press_headings(controls)
        aims = list(ways)
        if directions > 2:
            aims += [UP] if state.grounded else [UP, DOWN]
        if directions > 4:
            aims += [way | UP for way in ways]
        return [aim | DASH for aim in aims]
