# compiled by mypyc
"""Play inputs on a probe, and say where they end."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from surefoot._search.durations import Durations
from surefoot._search.rollout.inputs import BUTTONS, NEUTRAL, Inputs, is_press, tilt_x, tilt_z
from surefoot._search.rollout.nodes import Script, SearchNode
from surefoot._search.rollout.trajectory import MotionSample, Trajectory
from surefoot._search.surfaces.patch import Patch
from surefoot._search.surfaces.surface import DEATH, DESTINATION, NOWHERE
from surefoot._search.surfaces.surface_map import SurfaceMap
from surefoot._simulation.probe import Probe, Tuning
from surefoot._world.units import UNIT, magnitude

if TYPE_CHECKING:
    from mypy_extensions import i64

AIRBORNE: Final = -1  # In place of a surface's id.
_NO_CONTROLS: Final = -1
_HOVERING: Final = UNIT // 2
_SKY: Final = 16 * UNIT  # Above the highest surface.


class Outcome:
    """How a move ended: on the surface `end`, after `ticks`."""

    def __init__(self, takeoff: MotionSample) -> None:
        self.end: i64 = NOWHERE
        self.ticks: i64 = 0
        self.takeoff = takeoff
        self.landing = takeoff
        self.has_flown = False
        self.ticks_to_destination: i64 = 0  # 0 if it was not touched.
        self.approach_touched_destination = False
        # If the move had an aim: how near to it the feet came, and where.
        self.distance = math.inf
        self.nearest: tuple[i64, i64, i64] = (0, 0, 0)


class Rollout:
    """Drives the search's one working probe, and counts the ticks that this costs."""

    def __init__(
        self,
        probe: Probe,
        tuning: Tuning,
        surface_map: SurfaceMap,
        durations: Durations,
        destination_event: i64,
    ) -> None:
        self.probe = probe
        self.tuning = tuning
        self.surface_map = surface_map
        self.durations = durations
        self.ticks_spent: i64 = 0
        self.avoided: frozenset[int] = frozenset()  # To set one of these triggers off ends NOWHERE.
        self._destination_event = destination_event
        self._controls: i64 = _NO_CONTROLS
        self._trajectory = Trajectory()
        self._zones_entered: set[int] = set()
        self._spare_states: list[Probe] = []

    def borrow_copy(self, state: Probe) -> Probe:
        """A copy, to `give_back` when it is done with. New probes are dear."""
        if not self._spare_states:
            return state.copy()
        copy = self._spare_states.pop()
        copy.become(state)
        return copy

    def give_back(self, state: Probe) -> None:
        self._spare_states.append(state)

    def load(self, state: Probe) -> None:
        self.probe.become(state)
        self._controls = _NO_CONTROLS

    def step(self, controls: i64) -> None:
        probe = self.probe
        if controls != self._controls:
            self._controls = controls
            probe.control(tilt_x(controls), tilt_z(controls), controls & BUTTONS)
        probe.step()
        self.ticks_spent += 1
        if probe.entered_zone and not probe.died:
            self._zones_entered.update(probe.zones)

    def contact(self, stops_at_destination: bool) -> i64:
        """The surface that the last tick ended on, or AIRBORNE. After a rule, an ending."""
        end = self.surface_now(stops_at_destination)
        fired = self.probe.fired
        if not fired:
            return end
        if self.avoided and not self.avoided.isdisjoint(fired):
            return NOWHERE
        if end != AIRBORNE:
            return self.surface_map.joined(fired, end)
        return end

    def surface_now(self, stops_at_destination: bool) -> i64:
        probe = self.probe
        if probe.died:
            return DEATH
        if stops_at_destination and probe.had_event(self._destination_event):
            return DESTINATION
        if probe.has_footing:
            return self.surface_map.surface_under(probe)
        return AIRBORNE

    def is_between_rides(self, source: i64) -> bool:
        """A lift that sinks into the floor leaves its rider standing there, and will be back."""
        surface, probe = self.surface_map.surfaces[source], self.probe
        is_standing = surface.moves and probe.grounded and not (probe.died or probe.fired)
        return is_standing and probe.is_above(surface.moving_shape)

    def take_touched_markers(self) -> list[int]:
        """The ids of the markers touched alive, by any rollout, since this was last called."""
        by_sensor = self.surface_map.by_sensor
        touched = [by_sensor[zone] for zone in self._zones_entered if zone in by_sensor]
        self._zones_entered.clear()
        return touched

    def record(self, start: SearchNode, inputs: Inputs) -> Trajectory:
        """Play `inputs`, and keep every state. The next call overwrites the trajectory."""
        trajectory = self._trajectory
        self.load(start.state)
        trajectory.clear()
        trajectory.add(self.probe)
        for controls in inputs:
            self.step(controls)
            trajectory.add(self.probe)
        return trajectory

    def node_after(self, start: SearchNode, inputs: Inputs) -> SearchNode:
        self.load(start.state)
        for controls in inputs:
            self.step(controls)
        return SearchNode(self.probe.copy(), start, inputs)

    def play_script(
        self, script: Script, source: i64, stop_at: i64, aim: Patch | None = None
    ) -> Outcome:
        """Play a script's approach, and then its move. If the approach dies, it ends NOWHERE."""
        probe = self.probe
        self.load(script.start.state)
        has_died = has_touched = False
        for index in range(script.begins):
            self.step(script.inputs[index])
            has_died = probe.died
            if has_died:
                break
            has_touched = has_touched or probe.had_event(self._destination_event)
        if has_died:
            outcome = Outcome(MotionSample(probe))
        else:
            outcome = self.play(probe, script.inputs, script.begins, source, stop_at, aim)
        outcome.approach_touched_destination = has_touched
        return outcome

    def play(
        self,
        state: Probe,
        inputs: Inputs,
        first: i64,
        source: i64,
        stop_at: i64 = NOWHERE,
        aim: Patch | None = None,
    ) -> Outcome:
        """Play one move from a state on the surface `source`, beginning with `inputs[first]`.

        It ends on any other surface, or back on `source` once a jump or the inputs are over.
        It goes on through the destination, unless that is `stop_at`.
        """
        probe, durations = self.probe, self.durations
        if state is not probe:
            self.load(state)
        outcome = Outcome(MotionSample(probe))
        index, length = first, len(inputs)
        controls: i64 = NEUTRAL
        has_pressed = is_airborne = has_lingered = False
        looked, next_look = outcome.takeoff, length + durations.longest_run
        while index < length + durations.longest_flight:
            if index < length:
                controls = inputs[index]
                has_pressed = has_pressed or is_press(probe.buttons, controls)
            self.step(controls)
            index += 1
            end = self.contact(stop_at == DESTINATION)
            if not probe.died:
                if aim is not None:
                    _note_distance(outcome, aim, probe)
                if probe.had_event(self._destination_event) and not outcome.ticks_to_destination:
                    outcome.ticks_to_destination = index - first
            if end == AIRBORNE:
                is_airborne = outcome.has_flown = True
                has_lingered = False
                if index >= next_look:
                    if looked is not outcome.takeoff and self._never_lands(looked):
                        break
                    looked, next_look = MotionSample(probe), index + durations.longest_run
                continue
            if is_airborne and end == source and probe.has_own_moves and not has_lingered:
                # A game's own move sees a landing a tick later, and may then launch it again.
                has_lingered = True
                if index < length + durations.longest_run:
                    continue
            has_landed = has_pressed and is_airborne and not probe.has_buffered_jump
            has_landed = has_landed or (is_airborne and probe.bounced and index >= length)
            has_left = end != source and (end == stop_at or not self.is_between_rides(source))
            if has_left or has_landed or index >= length + durations.patience:
                outcome.end = end
                break
            is_airborne = False
        outcome.ticks, outcome.landing = index - first, MotionSample(probe)
        return outcome

    def _never_lands(self, before: MotionSample) -> bool:
        """Whether a flight has only hovered or hung since some seconds `before`, or flown off."""
        probe = self.probe
        if before.y > self.surface_map.summit + _SKY and probe.y > before.y and probe.vy > 0.0:
            return True
        across = magnitude(probe.x - before.x) + magnitude(probe.z - before.z)
        return across + magnitude(probe.y - before.y) < _HOVERING


def _note_distance(outcome: Outcome, aim: Patch, probe: Probe) -> None:
    distance = aim.distance_to(probe.x, probe.y, probe.z)
    if distance < outcome.distance:
        outcome.distance, outcome.nearest = distance, (probe.x, probe.y, probe.z)
