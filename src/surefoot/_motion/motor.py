# compiled by mypyc
"""How moves are added: the `Motor` that a move reads and drives."""

from __future__ import annotations

import math
from typing import Final, NoReturn, final

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, unknown_name
from surefoot._base.values import MAX_SPEED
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
from surefoot._motion.event_log import BOUNCED, BY_NAME, FROM_MOVE
from surefoot._motion.feel import Feel
from surefoot._motion.feel_per_tick import ticks_in
from surefoot._world.units import to_tiles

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
        return self._memory

    @property
    def feel(self) -> Feel:
        return self._body.tuning.feel

    @property
    def dt(self) -> float:
        """The length of a tick, in seconds."""
        return self._body.tuning.dt

    @property
    def position(self) -> tuple[float, float, float]:
        return to_tiles(self._body.x), to_tiles(self._body.y), to_tiles(self._body.z)

    @property
    def velocity(self) -> tuple[float, float, float]:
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
    def grounded(self) -> bool:
        return self._body.grounded

    @property
    def has_footing(self) -> bool:
        """On the ground, on a ladder or just off a bumper: the time to refill charges."""
        body = self._body
        return body.grounded or body.climbing or bool(body.happened_before & BOUNCED)

    @property
    def stunned(self) -> bool:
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


def heading_of(body: KinematicBody) -> tuple[float, float]:
    x, z = body.heading_x, body.heading_z
    length = math.sqrt(x * x + z * z)
    return x / length, z / length


def _checked(name: str, value: object, low: float) -> float:
    if isinstance(value, float) and low <= value <= MAX_SPEED:
        return float(value)
    return values.number(name, value, low, MAX_SPEED)


def _look_up(what: str, name: object, bits: dict[str, int]) -> int:
    found = bits.get(name, 0) if isinstance(name, str) else 0
    if not found:
        raise InvalidValueError(unknown_name(what, name, bits))
    return found
