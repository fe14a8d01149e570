"""What every part of one search shares."""

from typing import NamedTuple

from surefoot._motion.feel import Feel
from surefoot._motion.feel_per_tick import Tuning
from surefoot._simulation import placement
from surefoot._simulation.actor import Actor
from surefoot._world.level import Level
from surefoot._world.units import to_units
from surefoot.check._atlas import has_footing
from surefoot.check._clock import Clock
from surefoot.check._gestures import Gestures
from surefoot.check._pace import Pace
from surefoot.check._pilot import Moment, Pilot, Trail
from surefoot.check._places import AIR, BUMPER, Patch, Place, new_place
from surefoot.check._ranges import Range, range_from_floor, range_in_air
from surefoot.check._survey import Survey, route_of

# How far out of range a place may be, and still have its nearest miss looked for.
_NEARLY = 1.0
_TURN_SECONDS = 0.5
_BRINK_SECONDS = 4.0


class Ranges(NamedTuple):
    """Of one jump; of one with air jumps and dashes; and of anything at all, with a margin."""

    plain: Range
    charged: Range
    utmost: Range


class Course:
    """A level, surveyed for one feel. `start` is the state that `Simulation.spawn` gives."""

    def __init__(self, level: Level, feel: Feel, tick_rate: int, min_window: float) -> None:
        self.level = level
        self.tuning = tuning = Tuning(feel, tick_rate)
        self.has_depth = level.is_height_map
        self.pace = Pace(tuning, min_window)
        survey = Survey(level, tuning)
        self.atlas = survey.atlas
        self.places = survey.atlas.places
        self._conveyors = survey.conveyors
        reach = self._widened(range_from_floor(tuning, 0.0, False)).charged
        self.clock = Clock(survey.movers, survey.periods, reach, self.pace, self.has_depth)
        self.gestures = Gestures(tuning, self.atlas, self.pace, self.has_depth)
        self.trail = Trail()

        body = Actor(survey.level_state, tuning, ())
        body.tune(tuning)
        assert level.start is not None
        x, y, z = map(to_units, (*level.start, 0.0)[:3])
        placement.restart(body, x, y, z)
        self.start = Moment(body.twin(), 0, None, [])
        self.pilot = Pilot(body, self.atlas, self.pace)
        self.first_place = self._place_of(body)

    def ranges(self, place: Place, arrival: Moment) -> Ranges:
        if place.kind in (BUMPER, AIR):
            return self._widened(range_in_air(arrival.actor))
        belts = (speed for patch, speed in self._conveyors if not patch.gap_to(place.bounds))
        speed = max(belts, default=0.0)
        if place.mover >= 0 and (route := route_of(self.level.shapes[place.mover])):
            speed += route.speed
        return self._widened(range_from_floor(self.tuning, speed, place.mover >= 0))

    def turn_cost(self, corner: Moment) -> int:
        """In ticks, so that routes run straight, and not along the very brink of a floor."""
        body = self.pilot.body
        self.pilot.resume(corner)
        body.half = 1
        body.cast_down(self.tuning.half_width + body.step_height)
        is_on_brink = body.grounded and body.contact is None
        return round(self.tuning.rate * (_BRINK_SECONDS if is_on_brink else _TURN_SECONDS))

    def _widened(self, plain: Range) -> Ranges:
        charged = plain.with_charges(self.tuning.air_jumps, self.tuning.feel.dash_charges)
        return Ranges(plain, charged, charged.with_walls(_NEARLY))

    def _place_of(self, body: Actor) -> Place:
        if has_footing(body):
            return self.places[self.atlas.place_of(body)]
        place = new_place(self.places, AIR, "the start")
        place.add(Patch(place.index, body.x, body.y, body.z, body.x, body.y, body.z))
        return place
