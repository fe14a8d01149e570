# compiled by mypyc
"""The search's only way into the core: copies of a character, to run and to question.

Positions are of the feet, in grid units. Speeds are in tiles a second.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, Final, final

from surefoot._base import values
from surefoot._base.persistent_map import PersistentMap
from surefoot._collision import tile_colliders
from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import Collider
from surefoot._collision.depenetration import overlapping
from surefoot._collision.level_state import LevelState
from surefoot._collision.move_and_slide import can_stand_on, follow_ground, walk
from surefoot._collision.platform_path import PlatformPath, path_along
from surefoot._motion.body import ACTION, DASH, DOWN, JUMP, UP
from surefoot._motion.controls import set_controls
from surefoot._motion.event_log import BOUNCED, ENTERED_ZONE, FATAL, REACHED_GOAL
from surefoot._motion.feel_per_tick import Settings, Tuning, ticks_in
from surefoot._motion.swim import is_water
from surefoot._simulation import lookahead, placement
from surefoot._simulation.actor import Actor, is_swimming
from surefoot._simulation.rule_contacts import is_inside
from surefoot._simulation.stepper import Stepper
from surefoot._simulation.zone_effects import wind_of, zones_with_effects
from surefoot._world.level import Level
from surefoot._world.shapes import Box
from surefoot._world.things import ItemCounts, Trigger
from surefoot._world.tiles import BUMPER, HAZARD, ONE_WAY, SOLID, TRIGGER
from surefoot._world.units import FAR, UNIT, X, Z, magnitude, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

__all__ = [
    "ACTION",
    "DASH",
    "DOWN",
    "JUMP",
    "REACHED_GOAL",
    "UP",
    "FloorProbe",
    "Probe",
    "ProbedLevel",
    "Settings",
    "Tuning",
    "is_water",
    "ticks_in",
]

_UNWATCHED: Final[frozenset[int]] = frozenset()
_COMMITTED_POSES: Final = ("dash", "hang", "pull_up")
_STRIDE: Final = UNIT // 8  # Short enough to fall into the holes that a runner falls into.


@final
class ProbedLevel:
    """A private copy of a level, for probes of one feel. Shapes are known by their index.

    `sensors` are extra zones, numbered after the level's shapes. They change no movement.
    """

    def __init__(
        self, level: Level, tuning: Tuning, sensors: Sequence[Box], moves: tuple[Any, ...]
    ) -> None:
        self._level = level
        self._tuning = tuning
        self._moves = moves
        self.has_depth: bool = level.is_height_map
        self._rate = rate = round(tuning.rate)
        self._state = LevelState(level.replace(shapes=[*level.shapes, *sensors]), rate)
        # A sensor low down must not lower the line at which a character falls out.
        self._state.bottom = self._state.level_bottom = LevelState(level, rate).bottom
        self._stepper = Stepper(self._state)
        self._first_edits = self._state.saved_edits()
        self._edits_with: dict[frozenset[int], PersistentMap] = {}
        self._trigger_numbers: dict[tuple[int, int], int] = {}
        self._paths: dict[int, PlatformPath] = {
            index: path_along(shape.route, rate, level.is_height_map)
            for index, shape in enumerate(level.shapes)
            if isinstance(shape, Box) and shape.route
        }

    @property
    def has_movers(self) -> bool:
        return bool(self._paths)

    def period_of(self, shape: i64) -> i64:
        """The ticks in one round of a shape's route, or 0 if it does not move."""
        return self._paths[shape].period if shape in self._paths else 0

    def offset_of(self, shape: i64, tick: i64) -> tuple[i64, i64, i64]:
        """How far a moving shape is from where the level puts it."""
        return self._paths[shape].offset_at(tick)

    def spawn(self) -> Probe:
        """A character at the level's start, in the state that `Simulation.spawn` gives."""
        body = Actor(self._state, self._tuning, self._moves)
        body.locked = self._state.things.locked_at_first
        probe = Probe(self, body, 0, self._first_edits)
        probe.respawn()
        return probe

    def number_triggers(self, triggers: Sequence[Trigger]) -> None:
        """Probes know these by their index here."""
        self._trigger_numbers = {(t.thing.key, t.number): i for i, t in enumerate(triggers)}

    def floor_probe(self, tuning: Tuning, changeable: Collection[int]) -> FloorProbe:
        """It passes through the shapes that come and go, but can stand on them."""
        level, state = self._level, self._state
        if self._paths or level.rules:
            still = [
                replace(shape, role="one_way") if index in changeable else shape
                for index, shape in enumerate(level.shapes)
                if index not in self._paths
                and (index not in changeable or shape.role in ("solid", "one_way"))
            ]
            state = LevelState(level.replace(shapes=still, rules=()), self._rate)
        return FloorProbe(level, state, tuning)

    def _edits_for(self, changed: frozenset[int]) -> PersistentMap:
        if changed not in self._edits_with:
            state = self._state
            state.restore(self._first_edits)
            for key in sorted(changed):
                state.set_present(key, not state.is_present(key), None)
            self._edits_with[changed] = state.saved_edits()
        return self._edits_with[changed]


@final
class Probe:
    """A character with its own clock and its own changes to the level, moved by the real tick.

    `fired` has the triggers that it has set off, of those that it was last told to `watch`.
    """

    __slots__ = ("_body", "_edits", "_level", "_watched", "fired", "tick")

    def __init__(self, level: ProbedLevel, body: Actor, tick: i64, edits: PersistentMap) -> None:
        self._level = level
        self._body = body
        self.tick = tick
        self._edits = edits
        self._watched: frozenset[int] = _UNWATCHED
        self.fired: tuple[int, ...] = ()

    def copy(self) -> Probe:
        copy = Probe(self._level, self._body.twin(), self.tick, self._edits)
        copy._watched, copy.fired = self._watched, self.fired
        return copy

    def become(self, other: Probe) -> None:
        """Take another's whole state. This is much cheaper than `copy`."""
        self._body.become(other._body)
        self.tick = other.tick
        if self._body.level_state.has_rules:
            self._edits, self._watched, self.fired = other._edits, other._watched, other.fired

    def control(self, x: float, z: float, buttons: i64) -> None:
        set_controls(self._body, x, z, buttons)

    def step(self) -> None:
        body = self._body
        if body.level_state.has_rules:
            self._step_with_rules()
        else:
            self.tick += 1
            body.level_state.tick = self.tick
            lookahead.step(body)

    def _step_with_rules(self) -> None:
        body, stepper = self._at_own_tick(), self._level._stepper
        stepper.actors, stepper.may_have_disturbed = [body], body.disturbed
        for trigger in stepper.tick() or ():
            number = self._level._trigger_numbers.get((trigger.thing.key, trigger.number), -1)
            if number in self._watched:
                self.fired += (number,)
        self.tick += 1
        self._edits = body.level_state.saved_edits()

    # The state of the game.

    def watch(self, triggers: frozenset[int]) -> None:
        self._watched, self.fired = triggers, ()

    def holding(
        self,
        items: ItemCounts,
        settings: Settings,
        unlocked: frozenset[str],
        changed: frozenset[int],
    ) -> Probe:
        """A copy in another state of the game. Only a plank that it is on goes on crumbling."""
        probe, level = self.copy(), self._level
        state, met = self._body.level_state, {contact[0] for contact in self._body.contacts}
        running = self._at_own_tick().level_state.timers if met else ()
        timers = [timer for timer in running if timer[2] in met and state.is_present(timer[2])]
        probe._edits = level._edits_for(changed)
        body = probe._at_own_tick()
        if timers:
            state.set_timers(timers)
            probe._edits = state.saved_edits()
        body.items, body.own_tuning = items, level._tuning.changed(settings)
        body.locked = tuple([name for name in state.things.locked_at_first if name not in unlocked])
        placement.retune(body)
        return probe

    def hurry(self, ticks: int) -> None:
        """Bring the end of each rule's time that much nearer."""
        body = self._at_own_tick()
        state = body.level_state
        state.set_timers([(due - ticks, a, b, c, d) for due, a, b, c, d in state.timers])
        body.boosts = tuple([(due - ticks, e, f, g) for due, e, f, g in body.boosts])
        self._edits = state.saved_edits()

    def respawn(self, checkpoint: int | None = None) -> None:
        """At a thing, or else where the game would put it."""
        body, start = self._at_own_tick(), self._level._level.start
        assert start is not None
        x, y, z = map(to_units, values.in_space(body.checkpoint or tuple(start)))
        if checkpoint is not None:
            x, y, z = body.level_state.footing_of(checkpoint, (x, y, z))
        placement.restart(body, x, y, z)

    def sees(self, thing: int) -> bool:
        """Whether a thing is there."""
        return self._at_own_tick().level_state.is_present(thing)

    @property
    def has_timers(self) -> bool:
        body = self._at_own_tick()
        return bool(body.boosts or body.level_state.timers)

    @property
    def is_on_clock(self) -> bool:
        """Whether a timer is still to run out. One that has may be waiting for it to move."""
        body = self._at_own_tick()
        timers = body.level_state.timers
        return bool(body.boosts) or (len(timers) > 0 and timers[-1][0] > self.tick)

    @property
    def tuning(self) -> Tuning:
        """As rules have changed it. Zones are left out."""
        return self._body.boosted_tuning()

    @property
    def tuning_in_force(self) -> Tuning:
        """With the settings of the zones that it is in."""
        return self._body.tuning

    @property
    def has_own_moves(self) -> bool:
        return len(self._body.own_moves) > 0 and len(self._body.unlocked_moves()) > 0

    def own_memory(self) -> list[float]:
        """All that the game's moves remember."""
        motors = self._body.motors
        own = motors[len(motors) - len(self._body.unlocked_moves()) :]
        return [float(value) for motor in own for value in motor.memory.values()]

    @property
    def own_moves(self) -> list[Any]:
        """The game's moves that it can use."""
        return self._body.unlocked_moves()

    @property
    def abilities(self) -> Hashable:
        return self.tuning.feel, tuple(map(id, self.own_moves))

    @property
    def is_stuck(self) -> bool:
        return self._body.stuck

    # Where it is, and how it moves.

    @property
    def x(self) -> i64:
        return self._body.x

    @property
    def y(self) -> i64:
        return self._body.y

    @property
    def z(self) -> i64:
        return self._body.z

    @property
    def vx(self) -> float:
        return self._body.vx

    @property
    def vy(self) -> float:
        return self._body.vy

    @property
    def vz(self) -> float:
        return self._body.vz

    @property
    def drift(self) -> tuple[float, float]:
        """The speed along x and z that it keeps from a platform, on top of its own."""
        return self._body.drift_x, self._body.drift_z

    # What holds it up.

    @property
    def grounded(self) -> bool:
        return self._body.grounded

    @property
    def climbing(self) -> bool:
        return self._body.climbing

    @property
    def swimming(self) -> bool:
        return is_swimming(self._body)

    @property
    def has_footing(self) -> bool:
        """Whether it stands, climbs, swims, or has just bounced."""
        body = self._body
        return body.grounded or body.climbing or bool(body.happened & BOUNCED) or self.swimming

    @property
    def floor_shape(self) -> i64:
        """The shape that it stands on. Negative if there is none."""
        return self._body.ground

    # What it can do next.

    @property
    def buttons(self) -> i64:
        return self._body.held

    @property
    def has_coyote_time(self) -> bool:
        return self._body.timers.coyote != 0.0

    @property
    def has_buffered_jump(self) -> bool:
        return self._body.timers.buffer != 0.0

    @property
    def can_cut_jump(self) -> bool:
        return self._body.can_cut and self._body.vy > 0.0

    @property
    def air_jumps_used(self) -> i64:
        return self._body.timers.air_jumps_used

    @property
    def air_jumps_left(self) -> i64:
        return max(0, self._body.tuning.air_jumps - self._body.timers.air_jumps_used)

    @property
    def can_jump_in_air(self) -> bool:
        """By coyote time, an air jump or a wall jump."""
        is_by_wall = self._body.tuning.wall_jump and self.wall != 0
        return self.has_coyote_time or self.air_jumps_left > 0 or is_by_wall

    @property
    def dashes_left(self) -> i64:
        return self._body.dashes_left()

    @property
    def wall(self) -> i64:
        """The direction of a wall that it has touched recently enough to jump off, or 0."""
        return self._body.wall if self._body.wall_grace else 0

    @property
    def is_steering_locked(self) -> bool:
        return self._body.steering_lock != 0

    @property
    def is_posing(self) -> bool:
        """Whether a move, such as the dash, is in charge of it."""
        return bool(self._body.pose)

    @property
    def is_committed(self) -> bool:
        """Whether it dashes or climbs a ledge, and has nothing to choose until that is over."""
        return self._body.has_moves and self._body.pose in _COMMITTED_POSES

    # What happened in the last tick.

    def had_event(self, events: i64) -> bool:
        return bool(self._body.happened & events)

    @property
    def died(self) -> bool:
        return bool(self._body.happened & FATAL)

    @property
    def bounced(self) -> bool:
        return bool(self._body.happened & BOUNCED)

    @property
    def entered_zone(self) -> bool:
        return bool(self._body.happened & ENTERED_ZONE)

    @property
    def zones(self) -> tuple[int, ...]:
        """The zone shapes and sensors that it touches."""
        return self._body.zones

    @property
    def touches_rule(self) -> bool:
        """Whether it touches a thing that has a rule."""
        return bool(self._body.touching & TRIGGER)

    # What is around it.

    def nearest_zone(self, role: i64) -> tuple[i64, i64, i64] | None:
        """The ladder or bumper that it has just met: (its shape, or -1 for a tile, column, row)."""
        body = self._at_own_tick()
        x, y, z = body.x, body.y, body.z
        moved = magnitude(x - body.last_x) + magnitude(y - body.last_y) + magnitude(z - body.last_z)
        nearest: Collider | None = None
        least: i64 = FAR
        for zone in body.surroundings(moved + 1).zones:
            if zone.role == role:
                above_or_below = max(0, max(zone.y0 - y - body.height, y - zone.y1))
                distance = zone.distance_from(x, z) + above_or_below
                if distance < least:
                    nearest, least = zone, distance
        if nearest is None:
            return None
        column = max(nearest.x0 + UNIT // 2, min(x, nearest.x1 - UNIT // 2)) // UNIT
        return nearest.owner, column, (nearest.y0 + UNIT // 2) // UNIT

    def obstacles_in(
        self, x0: i64, y0: i64, z0: i64, x1: i64, y1: i64, z1: i64
    ) -> list[tuple[tuple[int, int, int, int, int, int], bool]]:
        """The bounds of each still solid or hazard that may be in a box, and if it is a hazard."""
        return [
            ((each.x0, each.y0, each.z0, each.x1, each.y1, each.z1), bool(each.role & HAZARD))
            for each in self._at_own_tick().cover(x0, y0, z0, x1, y1, z1).colliders
            if each.role & (SOLID | HAZARD) and each.path is None and not each.rises
        ]

    def is_above(self, shape: i64) -> bool:
        body = self._at_own_tick()
        floor = body.level_state.surface_of(shape)
        if floor is None:
            return False
        return floor.y1 <= body.y and floor.shares_footprint(body.x, body.z, body.half)

    def is_on_brink(self) -> bool:
        """Whether it stands with its middle over a drop."""
        body = self._at_own_tick()
        half, body.half = body.half, 1
        body.cast_down(half + body.step_height)
        body.half = half
        return body.grounded and body.contact is None

    def _at_own_tick(self) -> Actor:
        state = self._body.level_state
        state.tick = self.tick
        if state.has_rules:
            state.restore(self._edits)
        return self._body


@final
class FloorProbe:
    """The character's box, crouched if it can crouch, walked over all that does not move."""

    def __init__(self, level: Level, state: LevelState, tuning: Tuning) -> None:
        self._level = level
        self._dt = tuning.dt
        self._other = CollisionBox(state)
        self._box = box = CollisionBox(state)
        box.half = tuning.half_width
        box.height = tuning.crouch_height if tuning.can_crouch else tuning.height
        box.step_height, box.max_gradient = tuning.step_height, tuning.max_gradient

    @property
    def position(self) -> tuple[i64, i64, i64]:
        return self._box.x, self._box.y, self._box.z

    def place(self, x: i64, y: i64, z: i64) -> None:
        self._box.x, self._box.y, self._box.z = x, y, z

    def can_stand(self) -> bool:
        box = self._box
        box.cast_down(0)
        floor = box.contact
        if floor is None or not can_stand_on(box, floor):
            return False
        return not self._is_unsafe() and not overlapping(box)

    def fits(self, x: i64, y: i64, z: i64, half: i64, height: i64) -> bool:
        """Whether a body of another size has room at a place."""
        other = self._other
        other.x, other.y, other.z, other.half, other.height = x, y, z, half, height
        return not overlapping(other)

    def belt(self) -> tuple[i64, i64]:
        """How far the wind and a conveyor under it carry it in a tick, along x and z."""
        along_x, _, along_z = self.wind()
        self._box.cast_down(0)
        floor = self._box.contact
        if floor is None:
            return along_x, along_z
        return along_x + floor.belt_x, along_z + floor.belt_z

    def wind(self) -> tuple[i64, i64, i64]:
        """How far the wind carries it in a tick."""
        box, state = self._box, self._box.level_state
        if not state.has_zone_effects:
            return 0, 0, 0
        zones = [each for each in box.surroundings(0).zones if is_inside(box, each)]
        x, y, z = wind_of(zones_with_effects(state, zones), box.has_depth)
        return to_units(x * self._dt), to_units(y * self._dt), to_units(z * self._dt)

    def walk(self, axis: i64, distance: i64) -> bool:
        """False if a wall, a drop, a hazard or a bumper stops it. It is left where it stopped."""
        box = self._box
        direction = axis if distance > 0 else -axis
        start_x, start_z, left = box.x, box.z, magnitude(distance)
        box.cast_down(0)
        while left:
            floor, x, z, stride = box.contact, box.x, box.z, min(left, _STRIDE)
            is_blocked = walk(box, direction, stride, True) is not None
            if is_blocked or not follow_ground(box, x, z, stride) or self._is_unsafe():
                if floor is None:
                    box.x, box.z = start_x, start_z
                elif axis == X:
                    box.x = max(floor.x0 - box.half, min(box.x, floor.x1 + box.half))
                elif axis == Z:
                    box.z = max(floor.z0 - box.half, min(box.z, floor.z1 + box.half))
                return False
            left -= stride
        return True

    def points_on_tops(self, spacing: i64) -> Iterator[list[tuple[i64, i64, i64]]]:
        """For each top that might be stood on, where the box rests on it, `spacing` apart."""
        for collider, x0, x1 in _tops(self._level, self._box.level_state):
            yield self._points_on(collider, x0, x1, spacing)

    def _points_on(self, top: Collider, x0: i64, x1: i64, step: i64) -> list[tuple[i64, i64, i64]]:
        half = self._box.half
        first_row: i64 = 0
        last_row: i64 = 0
        if self._box.has_depth:
            first_row, last_row = (top.z0 - half) // step, (top.z1 + half) // step
        points: list[tuple[i64, i64, i64]] = []
        for row in range(first_row, last_row + 1):
            for column in range((x0 - half) // step, (x1 + half) // step + 1):
                x, z = column * step, row * step
                if top.shares_footprint(x, z, half):
                    points.append((x, top.top_under(x, z, half), z))
        return points

    def _is_unsafe(self) -> bool:
        return self._box.meets_zone(HAZARD | BUMPER, 0, 0, 0)


def _tops(level: Level, state: LevelState) -> Iterator[tuple[Collider, int, int]]:
    """Each collider that might be stood on, with the span of x where no solid tile covers it."""
    for row, tops in enumerate(level.heights or ()):
        for collider in tile_colliders.cut_columns([list(tops)], 0, row):
            yield collider, collider.x0, collider.x1
    width = level.size[0]
    for row in range(level.size[1] if level._cells else 0):
        cells = level._cells[row * width : (row + 1) * width]
        above = level._cells[(row + 1) * width : (row + 2) * width].ljust(width, b"\0")
        for collider in filter(_is_floor, tile_colliders.cut_tiles([cells, above], 0, row)):
            column = int(collider.x0 // UNIT)
            covers = [bits & SOLID for bits in above[column : int(collider.x1 // UNIT)]]
            for is_covered, span in groupby(covers):
                first, column = column, column + len(list(span))
                if not is_covered:
                    yield collider, first * UNIT, column * UNIT
    for colliders in state.colliders.values():
        for collider in filter(_is_floor, colliders):
            # What lies far outside the level is found only if it is landed on.
            yield collider, max(collider.x0, -UNIT), min(collider.x1, (width + 1) * UNIT)


def _is_floor(collider: Collider) -> bool:
    blocks = bool(collider.role & (SOLID | ONE_WAY))
    return blocks and collider.corners is None and collider.x1 > collider.x0
