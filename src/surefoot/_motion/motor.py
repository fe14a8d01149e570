# compiled by mypyc
"""How moves are added: the `Motor` that a move reads and drives."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, NoReturn, final

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._base.values import MAX_COORDINATE, MAX_SPEED
from surefoot._collision import raycast
from surefoot._collision.collider import Collider
from surefoot._collision.hit import Hit
from surefoot._motion import move_sensors
from surefoot._motion.body import (
    ACTION,
    DASH,
    DOWN,
    GRAVITY,
    JUMP,
    JUMPING,
    STEERING,
    UP,
    KinematicBody,
)
from surefoot._motion.displacement import displace
from surefoot._motion.event_log import BOUNCED, BY_NAME, FROM_MOVE
from surefoot._motion.feel import Feel
from surefoot._motion.feel_per_tick import ticks_in
from surefoot._motion.jump_timers import BANK
from surefoot._motion.jumping import inherit_rise, jump_for_move, may_jump
from surefoot._motion.overlap import Overlap
from surefoot._world.shapes import Box
from surefoot._world.units import bounds_in_units, to_tiles, to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

Vector = tuple[float, float, float]

_BUTTONS: Final = {"jump": JUMP, "dash": DASH, "up": UP, "down": DOWN, "action": ACTION}


@final
class Motor:
    """What a `Move` sees of its character during one tick, and how it acts on it.

    `memory` is the move's own state for this character. Keep nothing anywhere else: snapshots
    save it, and auto-jump looks ahead by running the move on a copy of it.
    """

    # Arguments are `object` so that the compiled class takes ints and NumPy values too.
    __slots__ = ("_body", "_memory")

    def __init__(self, body: KinematicBody, memory: dict[str, float]) -> None:
        self._body = body
        self._memory = memory

    def __init_subclass__(cls) -> None:
        raise TypeError("Motor cannot be subclassed")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Motor lasts one tick, and cannot be copied or pickled")

    @property
    def memory(self) -> dict[str, float]:
        """The move's own numbers and flags for this character, which it may change."""
        return self._memory

    @property
    def feel(self) -> Feel:
        """The settings in force, with what rules and zones have changed."""
        return self._body.tuning.feel

    @property
    def dt(self) -> float:
        """The length of a tick, in seconds."""
        return self._body.tuning.dt

    @property
    def position(self) -> tuple[float, float, float]:
        """The middle of its feet: (x, y, z)."""
        return to_tiles(self._body.x), to_tiles(self._body.y), to_tiles(self._body.z)

    @property
    def size(self) -> tuple[float, float]:
        """The body's width and height now: lower while it crouches."""
        return to_tiles(2 * self._body.half), to_tiles(self._body.height)

    @property
    def velocity(self) -> tuple[float, float, float]:
        """(x, y, z) in tiles/s. On a platform it is relative to the platform."""
        body = self._body
        return body.vx + body.drift_x, body.vy, body.vz + body.drift_z

    @property
    def steering(self) -> tuple[float, float]:
        """The held direction (x, z), at most 1 long."""
        return self._body.input_x, self._body.input_z

    @property
    def heading(self) -> tuple[float, float]:
        """The way that it last steered (x, z), 1 long."""
        return heading_of(self._body)

    @property
    def facing(self) -> int:
        """1 for right, -1 for left."""
        return self._body.facing

    @property
    def grounded(self) -> bool:
        """Whether it is standing on something."""
        return self._body.grounded

    @property
    def climbing(self) -> bool:
        """Whether it is on a ladder."""
        return self._body.climbing

    @property
    def busy(self) -> bool:
        """Whether an earlier move, such as the dash, has suspended gravity for this tick."""
        return bool(self._body.suspended & GRAVITY)

    @property
    def jump_waiting(self) -> bool:
        """Whether a press of jump is in the buffer, or a swimmer's auto-jump, and not vetoed."""
        body = self._body
        return (body.timers.buffer > 0.0 or body.auto_jump == BANK) and may_jump(body)

    @property
    def zones(self) -> frozenset[str]:
        """The names of the zones that it met in the last tick."""
        return frozenset(self._body.zone_names)

    @property
    def has_footing(self) -> bool:
        """On the ground, on a ladder or just off a bumper: the time to refill charges."""
        body = self._body
        return body.grounded or body.climbing or bool(body.happened_before & BOUNCED)

    @property
    def stunned(self) -> bool:
        """Whether a `knock_back` still holds off its controls."""
        return self._body.stun > 0

    def held(self, button: object) -> bool:
        """Whether "jump", "dash", "up", "down" or "action" is down."""
        return bool(self._body.held & _look_up("button", button, _BUTTONS))

    def pressed(self, button: object) -> bool:
        """Whether a button went down since the last tick."""
        return bool(self._body.pressed & _look_up("button", button, _BUTTONS))

    def happened(self, kind: object) -> bool:
        """Whether the last tick gave one of Surefoot's own events, such as "landed"."""
        return bool(self._body.happened_before & _look_up("event", kind, BY_NAME))

    def ticks(self, seconds: object) -> int:
        """The fewest whole ticks that last `seconds`."""
        return ticks_in(_checked("seconds", seconds, 0.0), self._body.tuning.rate)

    def wall(self, reach: object = 0.15) -> Hit | None:
        """The nearest wall within `reach`, of those that a wall jump could use."""
        return move_sensors.wall_within(self._body, _length("reach", reach, 0.0, 100.0))

    def floor(self, reach: object = 0.0) -> Hit | None:
        """What is under its whole box, at most `reach` down. By default, what it stands on."""
        return move_sensors.floor_within(self._body, _length("reach", reach, 0.0, MAX_COORDINATE))

    def overlaps(self, offset: object = None) -> list[Overlap]:
        """The zones, hazards and ladders that it is in, or would be in `offset` from here."""
        dx, dy, dz = self._offset(offset)
        return move_sensors.overlaps_at(self._body, dx, dy, dz)

    def raycast(
        self, origin: object, direction: object, max_distance: object = math.inf
    ) -> Hit | None:
        """As `World.raycast`."""
        return raycast.cast_ray(self._body.level_state, origin, direction, max_distance)

    def cast_box(self, box: object, motion: object) -> Hit | None:
        """As `World.cast_box`, for a `Box`."""
        if not isinstance(box, Box):
            raise InvalidValueError(f"box must be a Box, not {brief(box)}")
        bounds = bounds_in_units(box.bounds)
        return raycast.cast_box(self._body.level_state, bounds, motion, raycast.NO_SHAPE)

    def cast_body(self, motion: object, offset: object = None) -> Hit | None:
        """Cast its own box, from here or from `offset` away. The hit is in (x, y, z)."""
        dx, dy, dz = self._offset(offset)
        way = values.in_space(values.point("motion", motion))
        return move_sensors.cast_body(self._body, way, dx, dy, dz)

    def velocity_of(self, shape: object) -> Vector:
        """Of a `Hit.shape` in this tick. Zero for a tile's None, and for a shape that has gone."""
        collider, rate = self._collider_of(shape), self._body.tuning.rate
        if collider is None:
            return 0.0, 0.0, 0.0
        x, y, z = to_tiles(collider.dx), to_tiles(collider.dy), to_tiles(collider.dz)
        return x * rate, y * rate, z * rate

    def move_by(self, *, x: object = 0.0, y: object = 0.0, z: object = 0.0) -> Vector:
        """Move at once, and return how far it went. The velocity stays as it is.

        It slides along solids and never passes one, and meets the hazards and zones on its way.
        """
        body = self._body
        dx = _length("x", x, -MAX_SPEED, MAX_SPEED)
        dy = _length("y", y, -MAX_SPEED, MAX_SPEED)
        dz = _length("z", z, -MAX_SPEED, MAX_SPEED)
        from_x, from_y, from_z = body.x, body.y, body.z
        displace(body, dx, dy, dz if body.has_depth else 0)
        return to_tiles(body.x - from_x), to_tiles(body.y - from_y), to_tiles(body.z - from_z)

    def jump(self, off: object = None) -> bool:
        """Jump now as from the ground, spending any waiting press. False if jumping is vetoed.

        `off` is a `Hit.shape`, whose speed it takes along.
        """
        body, platform = self._body, self._collider_of(off)
        if not may_jump(body):
            return False
        floor = body.ground  # The tick adds the speed of a floor by itself.
        jump_for_move(body)
        if platform is not None and platform.owner != floor:
            scale = body.tuning.rate * body.tuning.platform_momentum
            body.drift_x = to_tiles(platform.dx) * scale
            body.drift_z = to_tiles(platform.dz) * scale
            inherit_rise(body, to_tiles(platform.dy) * scale)
        return True

    def spend_jump(self) -> None:
        """Take a waiting press of jump for the move's own use, so that it makes no jump."""
        self._body.timers.buffer = 0.0

    def refill(self) -> None:
        """Give back every air jump and dash, as a landing does."""
        self._body.refill()

    def face(self, x: object, z: object = 0.0) -> None:
        """Turn to a direction, until it next steers."""
        across, deep = _checked("x", x, -MAX_SPEED), _checked("z", z, -MAX_SPEED)
        deep = deep if self._body.has_depth else 0.0
        longer = max(abs(across), abs(deep))
        if not longer:
            raise InvalidValueError("face needs a direction on the level, and was given none")
        self._body.face(across / longer, deep / longer)

    def set_velocity(self, *, x: object = None, y: object = None, z: object = None) -> None:
        """Set the parts that are given. Setting `y` ends a jump, and lets go of a ladder."""
        body = self._body
        vx = body.vx if x is None else _checked("x", x, -MAX_SPEED)
        vy = body.vy if y is None else _checked("y", y, -MAX_SPEED)
        vz = body.vz if z is None else _checked("z", z, -MAX_SPEED)
        if x is not None:
            body.vx, body.drift_x = vx, 0.0
        if z is not None and body.has_depth:
            body.vz, body.drift_z = vz, 0.0
        if y is not None:
            body.climbing = False
            body.end_jump()
            body.launch(vy)

    def suspend(
        self, *, steering: object = False, gravity: object = False, jumping: object = False
    ) -> None:
        """Switch off some of the usual rules for this tick."""
        if steering is True or (steering is not False and values.flag("steering", steering)):
            self._body.suspended |= STEERING
        if gravity is True or (gravity is not False and values.flag("gravity", gravity)):
            self._body.suspended |= GRAVITY
        if jumping is True or (jumping is not False and values.flag("jumping", jumping)):
            self._body.suspended |= JUMPING

    def show_pose(self, name: object) -> None:
        """Be the character's `pose` for this tick."""
        self._body.pose = values.text("name", name)

    def emit(self, kind: object) -> None:
        """Add an event of this kind to the character's `events`."""
        label = values.text("kind", kind)
        self._body.happened |= BY_NAME.get(label, 0)
        logged = self._body.log_event(FROM_MOVE, None, 0.0)
        if logged is not None:
            logged.label = label

    def _offset(self, offset: object) -> tuple[i64, i64, i64]:
        if offset is None:
            return 0, 0, 0
        x, y, z = values.in_space(values.point("offset", offset))
        return to_units(x), to_units(y), to_units(z if self._body.has_depth else 0.0)

    def _collider_of(self, shape: object) -> Collider | None:
        """A negative id is no shape, so that a move's memory can hold a tile's None as -1."""
        if shape is None:
            return None
        return self._body.level_state.surface_of(values.whole_number("shape", shape, -1, 2**53))


def heading_of(body: KinematicBody) -> tuple[float, float]:
    x, z = body.heading_x, body.heading_z
    length = math.sqrt(x * x + z * z)
    return x / length, z / length


def _checked(name: str, value: object, low: float) -> float:
    if isinstance(value, float) and low <= value <= MAX_SPEED:
        return float(value)
    return values.number(name, value, low, MAX_SPEED)


def _length(name: str, value: object, low: float, high: float) -> i64:
    return to_units(values.number(name, value, low, high))


def _look_up(what: str, name: object, bits: dict[str, int]) -> int:
    found = bits.get(name, 0) if isinstance(name, str) else 0
    if not found:
        raise InvalidValueError(unknown_name(what, name, bits))
    return found
