"""The public face of a character.

It is never compiled, so that it can be subclassed, given attributes and pickled in either build.
"""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from surefoot._base import values
from surefoot._base.copying import attributes_of, give_attributes
from surefoot._base.errors import InvalidValueError, brief
from surefoot._base.values import MAX_COORDINATE, MAX_SPEED, Point
from surefoot._base.write_through import CountsView, ListView
from surefoot._base.yielding_property import yielding_property
from surefoot._collision.room_map import NO_ROOM
from surefoot._motion.controls import take_controls
from surefoot._motion.feel import Feel, checked_feel
from surefoot._motion.feel_per_tick import ticks_in
from surefoot._motion.motor import heading_of
from surefoot._motion.move import Move, checked_moves
from surefoot._simulation import placement
from surefoot._simulation.actor import Actor
from surefoot._simulation.auto_jump import DECLINED
from surefoot._simulation.events import Event, event_from
from surefoot._world.level import checked_position
from surefoot._world.rooms import Room
from surefoot._world.rules import MAX_COUNT
from surefoot._world.units import UNIT, X, Z, to_units

if TYPE_CHECKING:
    from surefoot._simulation.simulation import Simulation

Vector = tuple[float, float, float]


class Character:
    """A body in a simulation, made by `Simulation.spawn`. Its position is its feet's centre."""

    _simulation: "Simulation"
    _actor: Actor
    _number: int
    _spawn_point: Vector

    def control(
        self,
        x: float = 0,
        z: float = 0,
        jump: object = False,
        dash: object = False,
        up: object = False,
        down: object = False,
        action: object = False,
    ) -> None:
        """Hold these controls until the next call. What is omitted is released.

        `x` and `z` go from -1 to 1. `action` is a spare button for your own moves. A press counts
        even if it is released again before the next tick.
        """
        take_controls(self._actor, x, z, jump, dash, up, down, action)

    @property
    def events(self) -> list[Event]:
        """What happened in the last `step` or `advance`, in order."""
        actor = self._actor
        return [event_from(logged, actor) for logged in actor.log or ()]

    @property
    def x(self) -> float:
        """Setting `x`, `y` or `z` moves it there at once, and out of any solid."""
        return self._actor.x / UNIT

    @x.setter
    def x(self, x: float) -> None:
        self._place(_coordinate("x", x), self._actor.y, self._actor.z)

    @property
    def y(self) -> float:
        """The height of its feet. It can be set, as `x` can."""
        return self._actor.y / UNIT

    @y.setter
    def y(self, y: float) -> None:
        self._place(self._actor.x, _coordinate("y", y), self._actor.z)

    @property
    def z(self) -> float:
        """Its place from north to south on a height map, and 0 in a side view. See `x`."""
        return self._actor.z / UNIT

    @z.setter
    def z(self, z: float) -> None:
        self._place(self._actor.x, self._actor.y, _coordinate("z", z))

    @property
    def position(self) -> Vector:
        """The middle of its feet at the last tick: (x, y, z)."""
        return self.x, self.y, self.z

    @property
    def draw_position(self) -> Vector:
        """The position between ticks, which is smooth at any frame rate."""
        actor, behind = self._actor, 1.0 - self._simulation.world._blend
        return (
            (float(actor.x) + float(actor.last_x - actor.x) * behind) / UNIT,
            (float(actor.y) + float(actor.last_y - actor.y) * behind) / UNIT,
            (float(actor.z) + float(actor.last_z - actor.z) * behind) / UNIT,
        )

    @property
    def size(self) -> tuple[float, float]:
        """The body's width and height now: lower while it crouches."""
        return 2 * self._actor.half / UNIT, self._actor.height / UNIT

    @property
    def vx(self) -> float:
        """Velocity in tiles/s, which can be set. On a platform it is relative to the platform."""
        return self._actor.vx + self._actor.drift_x

    @vx.setter
    def vx(self, vx: float) -> None:
        self._actor.vx, self._actor.drift_x = _speed("vx", vx), 0.0

    @property
    def vy(self) -> float:
        """Upward velocity in tiles/s, which can be set."""
        return self._actor.vy

    @vy.setter
    def vy(self, vy: float) -> None:
        self._actor.launch(_speed("vy", vy))

    @property
    def vz(self) -> float:
        """As `vx`, along z. It stays 0 in a side view."""
        return self._actor.vz + self._actor.drift_z

    @vz.setter
    def vz(self, vz: float) -> None:
        speed = _speed("vz", vz)
        self._actor.vz, self._actor.drift_z = speed if self._actor.has_depth else 0.0, 0.0

    @property
    def grounded(self) -> bool:
        """Whether it is standing on something."""
        return self._actor.grounded

    @property
    def standing_on(self) -> int | None:
        """The id of the shape under its feet. None on a tile or in the air."""
        # A rule may have removed it at the end of the tick.
        return self._actor.ground if self._actor.ground in self._actor.level_state.shapes else None

    @yielding_property
    def floor_y(self) -> float | None:
        """The top of what is under its whole box, as for a drop shadow. None over a pit."""
        top = placement.floor_under(self._actor)
        return None if top == placement.NO_FLOOR else top / UNIT

    @property
    def touching_wall(self) -> bool:
        """Whether a wall stopped it on the last tick."""
        return bool(self._actor.blocked & (X | Z))

    @property
    def stuck(self) -> bool:
        """Whether it is inside a solid: buried too deep to push out, or being crushed."""
        return self._actor.stuck or self._actor.crushed

    @property
    def zones(self) -> frozenset[str]:
        """The names of the zones that it is in."""
        return frozenset(self._actor.zone_names)

    @property
    def pose(self) -> str:
        """For animation: idle, run, rise, fall, crouch, climb, wall_slide, or a move's.

        The bundled moves show dash, hang, pull_up, swim and float.
        """
        actor = self._actor
        if actor.pose:
            return actor.pose
        if actor.climbing or actor.wall_sliding:
            return "climb" if actor.climbing else "wall_slide"
        if actor.crouching:
            return "crouch"
        if actor.grounded:
            return "run" if actor.vx or actor.vz else "idle"
        return "rise" if actor.vy > 0 else "fall"

    @property
    def facing(self) -> int:
        """1 for right, -1 for left. Setting it turns the character until it next steers."""
        return self._actor.facing

    @facing.setter
    def facing(self, way: float) -> None:
        if not values.number("facing", way):
            raise InvalidValueError("facing must be 1 for right or -1 for left, not 0")
        self._actor.face(math.copysign(1.0, way), 0.0)

    @property
    def heading(self) -> tuple[float, float]:
        """The way that it faces on a height map: (x, z), 1 long. Set it to any length."""
        return heading_of(self._actor)

    @heading.setter
    def heading(self, way: Point) -> None:
        given = values.point("heading", way, 1e100)
        x, z = given[0], given[-1] if self._actor.has_depth else 0.0
        if not (longer := max(abs(x), abs(z))):
            raise InvalidValueError(f"heading must point somewhere on the level, not {brief(way)}")
        self._actor.face(x / longer, z / longer)

    @property
    def air_jumps_left(self) -> int:
        """How many more times it can jump before it lands."""
        used = 0 if self._actor.grounded else self._actor.timers.air_jumps_used
        return max(0, self._actor.tuning.feel.air_jumps - used)

    @property
    def auto_jump_declined(self) -> str | None:
        """Why auto-jump is not jumping at what is ahead, or None.

        One of vetoed, waiting, brushing, too_high, no_headroom, no_landing and refused.
        """
        return DECLINED[self._actor.declined]

    @property
    def can_jump(self) -> bool:
        """Set it to False to veto every jump. A buffered press keeps ageing."""
        return self._actor.can_jump

    @can_jump.setter
    def can_jump(self, allowed: object) -> None:
        self._actor.can_jump = values.flag("can_jump", allowed)

    @property
    def gravity_scale(self) -> float:
        """Multiplies gravity, and so divides the height of a jump. 0 turns it off."""
        return self._actor.gravity_scale

    @gravity_scale.setter
    def gravity_scale(self, scale: float) -> None:
        self._actor.gravity_scale = values.number("gravity_scale", scale, 0, 100)

    @property
    def feel(self) -> Feel:
        """Can be changed at any time. It shows what rules have changed, but not zones.

        A setting that is given the very value of a timed power-up still ends with that power-up.
        """
        return self._actor.boosted_tuning().feel

    @feel.setter
    def feel(self, feel: Feel) -> None:
        actor, feel = self._actor, checked_feel(feel)
        # `player.feel = player.feel.replace(...)` must not make a timed boost permanent.
        lent = {name: value for boost in actor.boosts for name, value in boost[1]}
        kept = [name for name, value in lent.items() if getattr(feel, name) == value]
        if kept:
            feel = feel.replace(**{name: getattr(actor.own_tuning.feel, name) for name in kept})
        self._set_own_feel(feel)

    @yielding_property
    def items(self) -> dict[str, int]:
        """How many it holds of each item, for rules. It can be changed: `items["key"] += 1`."""
        return CountsView(lambda: self._actor.items, self._set_items)

    @items.setter
    def _assign_items(self, items: object) -> bool:
        is_meant = hasattr(self, "_actor") and self._actor.level_state.has_rules
        if is_meant and isinstance(items, Mapping):
            self._set_items(items)
            return True
        return False

    @yielding_property
    def moves(self) -> list[Move]:
        """Its own moves, but for those that a rule has yet to unlock. It can be changed."""
        return ListView(lambda: self._actor.unlocked_moves(), self._set_moves)

    @moves.setter
    def _assign_moves(self, moves: object) -> bool:
        if not (hasattr(self, "_actor") and isinstance(moves, list | tuple)):
            return False
        is_meant = all(hasattr(move, "tick") for move in moves) and bool(
            moves or self._actor.own_moves
        )
        if is_meant:
            self._set_moves(moves)
        return is_meant

    @yielding_property
    def room(self) -> Room | None:
        """The one of `level.rooms` that holds its middle, or None."""
        number = self._actor.room_now()
        return None if number == NO_ROOM else self._simulation.level.rooms[number]

    @property
    def spawn_point(self) -> Vector:
        """Where `respawn` goes. Set it at a checkpoint."""
        checkpoint = self._actor.checkpoint
        return values.in_space(checkpoint) if checkpoint else self._spawn_point

    @spawn_point.setter
    def spawn_point(self, at: Point) -> None:
        self._spawn_point = self._checked("spawn_point", at)
        self._actor.checkpoint = ()

    def teleport(self, to: Point) -> None:
        """Move there at once, keeping the velocity."""
        self._place(*map(to_units, self._checked("to", to)))

    def respawn(self) -> None:
        """Start again from `spawn_point`: at rest, standing, with every charge."""
        placement.restart(self._actor, *map(to_units, self._actor.checkpoint or self._spawn_point))

    def refill(self) -> None:
        """Give back every air jump and dash, as a landing does."""
        self._actor.refill()

    def drop_presses(self) -> None:
        """Forget the presses that have not acted yet, such as the one that closed a menu.

        Call it after `control`. A button that is still held then needs a new press.
        """
        self._actor.pressed, self._actor.timers.buffer = 0, 0.0

    def knock_back(self, velocity: Point, stun: float = 0.2) -> None:
        """Throw it at a velocity. For `stun` seconds it cannot steer, jump or dash."""
        vx, vy, vz = values.in_space(values.point("velocity", velocity, MAX_SPEED))
        ticks = ticks_in(values.number("stun", stun, 0, 3_600), self._actor.tuning.rate)
        self.vx, self.vy, self.vz = vx, vy, vz
        self._actor.end_jump()
        self._actor.climbing = False
        self._actor.stun = max(1, ticks) + 1  # It counts down before the tick that it holds.

    def _set_own_feel(self, feel: Feel) -> None:
        """The feel that boosts and zones are laid over."""
        self._actor.own_tuning = self._simulation._tuning(feel)
        placement.retune(self._actor)

    def _set_items(self, items: Mapping[Any, Any]) -> None:
        counts = {
            values.text("an item's name", item): values.whole_number(
                f"the count of {brief(item)}", count, 0, MAX_COUNT
            )
            for item, count in items.items()
        }
        self._actor.items = tuple(sorted(each for each in counts.items() if each[1]))

    def _set_moves(self, moves: object) -> None:
        """Set the moves in use, unlocking them. Other locked moves are kept for their rules."""
        actor, given = self._actor, checked_moves(moves)
        in_use = set(map(id, actor.unlocked_moves()))
        new = {type(move).__name__ for move in given if id(move) not in in_use}
        waiting = [
            m for m in actor.own_moves if id(m) not in in_use and type(m).__name__ not in new
        ]
        actor.own_moves = (*given, *waiting)
        actor.locked = tuple(name for name in actor.locked if name not in new)
        actor.work_out_abilities()

    def _place(self, x: int, y: int, z: int) -> None:
        placement.place(self._actor, x, y, z)

    def _checked(self, name: str, at: Point) -> Vector:
        return values.in_space(checked_position(name, at, self._simulation.level))

    def __copy__(self) -> Self:
        raise TypeError("a character cannot be copied apart from its simulation: use deepcopy")

    def __getstate__(self) -> dict[str, Any]:
        """The simulation saves the actor, and gives the copy of this character a new one."""
        return attributes_of(self, leave_out=["_actor"])

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        give_attributes(self, attributes)

    def __repr__(self) -> str:
        if not hasattr(self, "_actor"):
            return f"<{type(self).__name__}, not spawned>"
        return f"<{type(self).__name__} at ({self.x:g}, {self.y:g}, {self.z:g}), {self.pose}>"


def _coordinate(name: str, value: float) -> int:
    return to_units(values.number(name, value, -MAX_COORDINATE, MAX_COORDINATE))


def _speed(name: str, value: float) -> float:
    return values.number(name, value, -MAX_SPEED, MAX_SPEED)
