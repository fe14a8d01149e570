# compiled by mypyc
"""A character's state: flat numbers and flags on top of its box."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.box_cast import CollisionBox
from surefoot._collision.collider import TILE, Collider
from surefoot._collision.free_space import FreeSpace
from surefoot._collision.level_state import LevelState
from surefoot._collision.room_map import NO_ROOM
from surefoot._motion.event_log import LEFT_GROUND, LoggedEvent
from surefoot._motion.feel_per_tick import Settings, Tuning
from surefoot._motion.jump_timers import NO_JUMP, JumpTimers
from surefoot._world.things import ItemCounts
from surefoot._world.units import FAR

if TYPE_CHECKING:
    from mypy_extensions import i64

# Buttons.
JUMP: Final = 1
DASH: Final = 2
UP: Final = 4
DOWN: Final = 8
ACTION: Final = 16

# What a move, a ladder or a stun can suspend for a tick.
STEERING: Final = 1
GRAVITY: Final = 2
JUMPING: Final = 4

# In `blocked`, a wall sets the bit of its axis, X or Z. An edge sets that bit times this.
BY_EDGE: Final = 4
NO_EDGE: Final = -FAR

Boost = tuple[int, Settings, tuple[str, ...], ItemCounts]
"""What a rule has given for a time: the tick when it ends, settings, moves' names, and items."""


class KinematicBody(CollisionBox):
    """Every number, flag, string and tuple here is state: snapshots find them by themselves."""

    __slots__ = (
        "acted", "aim_speed", "aim_x", "aim_z", "auto_jump", "blocked", "boosts", "can_cut",
        "can_jump", "ceiling", "checkpoint", "climbing", "contacts", "crouching", "crushed",
        "declined", "disturbed", "drift_x", "drift_z", "dropping", "edge_guard", "edge_retry",
        "edge_y", "facing", "fallen", "free_space", "gravity_scale", "ground", "grounded",
        "happened", "happened_before", "heading_x", "heading_z", "held", "input_x", "input_z",
        "items", "jumping", "last_x", "last_y", "last_z", "lift_speed", "locked", "log", "met",
        "min_peak", "number", "pace", "pose", "pressed", "push_ticks", "retry_ticks", "room",
        "sensors", "spent_wall", "spent_wall_at", "steering_lock", "stuck", "stuck_reported",
        "stun", "suspended", "timers", "touching", "triggers", "tuning", "vx", "vy", "vz", "wall",
        "wall_at", "wall_grace", "wall_sliding", "will_land", "wind_x", "wind_y", "wind_z",
        "zone_answer", "zone_feel", "zone_names", "zones",
    )  # fmt: skip

    def __init__(self, level_state: LevelState, tuning: Tuning) -> None:
        super().__init__(level_state)
        self.tuning = tuning
        self.timers = JumpTimers()
        self.free_space = FreeSpace()
        # None on a copy that looks ahead, which reads only `happened`.
        self.log: list[LoggedEvent] | None = None
        self.met: dict[Collider, None] = {}  # The zones along this tick's path, in order.
        self.happened: i64 = 0  # The kinds of event in this tick, as bits, and in the one before.
        self.happened_before: i64 = 0

        self.input_x = 0.0
        self.input_z = 0.0
        self.held: i64 = 0
        self.pressed: i64 = 0  # Since the last tick, even if released again.
        self.can_jump = True
        self.gravity_scale = 1.0

        self.last_x: i64 = 0
        self.last_y: i64 = 0
        self.last_z: i64 = 0
        self.vx = 0.0
        self.vy = 0.0
        self.vz = 0.0
        # Speed kept from a platform. It is apart from vx, so that air braking leaves it alone.
        self.drift_x = 0.0
        self.drift_z = 0.0
        self.lift_speed = 0.0  # Of the floor that it has just walked off.
        self.pace = 1.0  # Under 1 while an auto-jump holds back, to land on a narrow ledge.
        self.facing: i64 = 1
        self.heading_x = 1.0
        self.heading_z = 0.0

        self.grounded = False
        self.ground: i64 = TILE  # The owner of the floor.
        self.blocked: i64 = 0  # What stopped it in the last tick.
        self.wall: i64 = 0  # The direction of the last wall that it could jump off.
        self.wall_grace = 0.0
        # With `wall_jump_once`: where that wall is, and the same for the one that it jumped off.
        self.wall_at: i64 = 0
        self.spent_wall: i64 = 0
        self.spent_wall_at: i64 = 0
        self.touching: i64 = 0  # The roles of the zones that it met in the last tick.
        self.zones: tuple[int, ...] = ()
        self.zone_names: tuple[str, ...] = ()
        self.zone_answer: i64 = 0  # Ticks left for the game to answer the last "entered_zone".
        self.triggers: tuple[tuple[int, str], ...] = ()  # Each hazard's and goal's role and name.

        self.jumping = False
        self.can_cut = False
        self.min_peak: i64 = 0
        self.crouching = False
        self.climbing = False
        self.wall_sliding = False
        self.crushed = False
        self.stuck = False
        self.stuck_reported = False
        self.disturbed = False  # The level was edited beside it since the last tick.
        self.fallen = False
        self.pose = ""
        self.suspended: i64 = 0
        self.steering_lock: i64 = 0
        self.stun: i64 = 0
        self.dropping: i64 = 0

        self.edge_y: i64 = NO_EDGE  # The height of the edge that it has just walked off.
        self.push_ticks: i64 = 0
        self.retry_ticks: i64 = 0
        self.auto_jump: i64 = NO_JUMP
        self.declined: i64 = 0
        self.will_land = False
        # Where an aimed auto-jump is to come down. With no speed there is none.
        self.aim_x: i64 = 0
        self.aim_z: i64 = 0
        self.aim_speed = 0.0
        # While an edge holds it back: how near its middle there must be floor. Otherwise 0.
        self.edge_guard: i64 = 0
        self.edge_retry: i64 = 0

        # From the zones that it is in.
        self.wind_x = 0.0
        self.wind_y = 0.0
        self.wind_z = 0.0
        self.zone_feel: Settings = ()
        self.room: i64 = NO_ROOM

        # What rules ask of the last tick: the sensors that it met, a press, and what its head hit.
        self.sensors: list[Collider] = []
        self.acted = False
        self.ceiling: i64 = TILE
        # Each rule that it is meeting: the thing's key, the rule's index, and whether it has fired.
        self.contacts: tuple[tuple[int, int, bool], ...] = ()
        self.number: i64 = 0  # Its number in the simulation, which rules' timers refer to.
        self.items: ItemCounts = ()
        self.locked: tuple[str, ...] = ()  # The class names of the moves that a rule has to unlock.
        self.boosts: tuple[Boost, ...] = ()
        self.checkpoint: tuple[float, ...] = ()

    def copy_from(self, other: KinematicBody) -> None:
        """Become `other`, at native speed. A test holds this to the fields above."""
        self.tuning = other.tuning
        self.candidates = other.candidates
        self.x, self.y, self.z = other.x, other.y, other.z
        self.half, self.height, self.passing = other.half, other.height, other.passing
        self.step_height, self.max_gradient = other.step_height, other.max_gradient
        self.timers.buffer, self.timers.coyote = other.timers.buffer, other.timers.coyote
        self.timers.air_jumps_used = other.timers.air_jumps_used
        self.happened, self.happened_before = other.happened, other.happened_before
        self.input_x, self.input_z = other.input_x, other.input_z
        self.held, self.pressed = other.held, other.pressed
        self.can_jump, self.gravity_scale = other.can_jump, other.gravity_scale
        self.last_x, self.last_y, self.last_z = other.last_x, other.last_y, other.last_z
        self.vx, self.vy, self.vz = other.vx, other.vy, other.vz
        self.drift_x, self.drift_z, self.facing = other.drift_x, other.drift_z, other.facing
        self.heading_x, self.heading_z = other.heading_x, other.heading_z
        self.grounded, self.ground = other.grounded, other.ground
        self.blocked, self.lift_speed, self.pace = other.blocked, other.lift_speed, other.pace
        self.zone_names, self.triggers = other.zone_names, other.triggers
        self.wall, self.wall_grace = other.wall, other.wall_grace
        self.touching, self.zones = other.touching, other.zones
        self.jumping, self.can_cut, self.min_peak = other.jumping, other.can_cut, other.min_peak
        self.crouching, self.climbing = other.crouching, other.climbing
        self.wall_sliding, self.crushed = other.wall_sliding, other.crushed
        self.stuck, self.stuck_reported = other.stuck, other.stuck_reported
        self.fallen, self.pose, self.suspended = other.fallen, other.pose, other.suspended
        self.steering_lock, self.stun = other.steering_lock, other.stun
        self.dropping, self.edge_y = other.dropping, other.edge_y
        self.push_ticks, self.retry_ticks = other.push_ticks, other.retry_ticks
        self.auto_jump, self.declined = other.auto_jump, other.declined
        self.will_land, self.disturbed = other.will_land, other.disturbed
        self.aim_x, self.aim_z, self.aim_speed = other.aim_x, other.aim_z, other.aim_speed
        self.spent_wall, self.spent_wall_at = other.spent_wall, other.spent_wall_at
        self.edge_guard, self.edge_retry = other.edge_guard, other.edge_retry
        self.wall_at, self.zone_answer = other.wall_at, other.zone_answer
        self.fitted_half, self.fitted_height = other.fitted_half, other.fitted_height
        self.wind_x, self.wind_y, self.wind_z = other.wind_x, other.wind_y, other.wind_z
        self.zone_feel, self.contacts = other.zone_feel, other.contacts
        self.acted, self.ceiling = other.acted, other.ceiling
        self.copy_belongings(other)

    def copy_belongings(self, other: KinematicBody) -> None:
        """What it keeps when it respawns."""
        self.items, self.locked, self.boosts = other.items, other.locked, other.boosts
        self.checkpoint, self.number, self.room = other.checkpoint, other.number, other.room

    def log_event(self, kind: i64, collider: Collider | None, speed: float) -> LoggedEvent | None:
        """Report an event. The record, where one is kept, takes further details."""
        self.happened |= kind
        log = self.log
        if log is None:
            return None
        logged = LoggedEvent(kind, self.level_state.tick, self.x, self.y, self.z)
        logged.collider = collider
        logged.speed = speed
        log.append(logged)
        return logged

    def room_now(self) -> i64:
        """The room that holds its middle."""
        rooms = self.level_state.rooms
        v = self.z if self.has_depth else self.y + self.height // 2
        return NO_ROOM if rooms is None else rooms.room_at(self.x, v, self.room)

    def stand_on(self, floor: Collider) -> None:
        self.grounded = True
        self.ground = floor.owner

    def leave_ground(self) -> None:
        if self.grounded:
            self.grounded = False
            self.ground = TILE
            self.log_event(LEFT_GROUND, None, 0.0)

    def face(self, x: float, z: float) -> None:
        self.heading_x, self.heading_z = x, z
        if x:
            self.facing = 1 if x > 0.0 else -1

    def refill(self) -> None:
        """Give back every air jump. A body that has moves gives back their charges too."""
        self.timers.air_jumps_used = 0

    def end_jump(self) -> None:
        """From here on, letting go of the button changes nothing."""
        self.jumping = False
        self.can_cut = False
        self.min_peak = 0
        self.pace = 1.0
        self.drop_aim()

    def drop_aim(self) -> None:
        self.aim_x, self.aim_z, self.aim_speed = 0, 0, 0.0

    def launch(self, vy: float) -> None:
        """Take a vertical speed that is not a jump's."""
        if vy != self.vy:
            self.vy = vy
            self.end_jump()
            self.climbing = False
            if vy > 0.0:
                self.timers.coyote = 0.0
                self.edge_y = NO_EDGE
