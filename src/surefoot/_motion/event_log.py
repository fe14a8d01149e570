# compiled by mypyc
"""What can happen in a tick, as the tick notes it. Public events are made from these on demand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import TILE, Collider

if TYPE_CHECKING:
    from mypy_extensions import i64

JUMPED: Final = 1 << 0
LANDED: Final = 1 << 1
LEFT_GROUND: Final = 1 << 2
HIT_CEILING: Final = 1 << 3
HIT_WALL: Final = 1 << 4
BOUNCED: Final = 1 << 5
GRABBED_LADDER: Final = 1 << 6
DROPPED_THROUGH: Final = 1 << 7
HIT_HAZARD: Final = 1 << 8
REACHED_GOAL: Final = 1 << 9
ENTERED_ZONE: Final = 1 << 10
LEFT_ZONE: Final = 1 << 11
FELL_OUT: Final = 1 << 12
CRUSHED: Final = 1 << 13
STUCK: Final = 1 << 14
MISSED_JUMP: Final = 1 << 15
FROM_MOVE: Final = 1 << 16
DASHED: Final = 1 << 17
STOPPED_AT_EDGE: Final = 1 << 18

# Of the bundled moves.
GRABBED_LEDGE: Final = 1 << 26
CLIMBED_LEDGE: Final = 1 << 27
STARTED_SWIMMING: Final = 1 << 28
STROKED: Final = 1 << 29
TRIGGERED: Final = 1 << 30
REFUSED: Final = 1 << 31
GOT_ITEM: Final = 1 << 32
SPENT_ITEM: Final = 1 << 33
REMOVED: Final = 1 << 34
ADDED: Final = 1 << 35
TELEPORTED: Final = 1 << 36
CHECKPOINT: Final = 1 << 37
ENTERED_ROOM: Final = 1 << 38

FATAL: Final = HIT_HAZARD | FELL_OUT | CRUSHED | STUCK

BY_NAME: Final[dict[str, int]] = {
    "jumped": JUMPED,
    "landed": LANDED,
    "left_ground": LEFT_GROUND,
    "hit_ceiling": HIT_CEILING,
    "hit_wall": HIT_WALL,
    "bounced": BOUNCED,
    "grabbed_ladder": GRABBED_LADDER,
    "dropped_through": DROPPED_THROUGH,
    "hit_hazard": HIT_HAZARD,
    "reached_goal": REACHED_GOAL,
    "entered_zone": ENTERED_ZONE,
    "left_zone": LEFT_ZONE,
    "fell_out": FELL_OUT,
    "crushed": CRUSHED,
    "stuck": STUCK,
    "missed_jump": MISSED_JUMP,
    "grabbed_ledge": GRABBED_LEDGE,
    "climbed_ledge": CLIMBED_LEDGE,
    "started_swimming": STARTED_SWIMMING,
    "stroked": STROKED,
    "dashed": DASHED,
    "stopped_at_edge": STOPPED_AT_EDGE,
    "triggered": TRIGGERED,
    "refused": REFUSED,
    "got_item": GOT_ITEM,
    "spent_item": SPENT_ITEM,
    "removed": REMOVED,
    "added": ADDED,
    "teleported": TELEPORTED,
    "checkpoint": CHECKPOINT,
    "entered_room": ENTERED_ROOM,
}
FATAL_KINDS: Final = frozenset([name for name, bit in BY_NAME.items() if bit & FATAL])


class LoggedEvent:
    def __init__(self, kind: i64, tick: i64, x: i64, y: i64, z: i64) -> None:
        self.kind = kind
        self.tick = tick
        self.x = x
        self.y = y
        self.z = z
        self.collider: Collider | None = None
        self.speed = 0.0
        # The way that the body was going when a wall or an edge stopped it.
        self.direction: i64 = 0
        self.jump: i64 = 0
        self.ticks_early: i64 = 0
        self.ticks_late: i64 = 0
        # The kind that a move gave its own event.
        self.label = ""
        # Of a rule's event: the thing's key, the rule's index, and the name of the thing or item.
        self.thing: i64 = TILE
        self.rule: i64 = -1
        self.name = ""
