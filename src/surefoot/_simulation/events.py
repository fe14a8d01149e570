"""What happened to a character, for sound, particles and game rules."""

from dataclasses import dataclass

from surefoot._motion import event_log
from surefoot._motion.event_log import LoggedEvent
from surefoot._motion.jump_timers import JUMP_KINDS, JumpKind
from surefoot._simulation.actor import Actor
from surefoot._world.level import LevelObject
from surefoot._world.rules import Rule
from surefoot._world.units import X, to_tiles

_KINDS = {bit: name for name, bit in event_log.BY_NAME.items()}


@dataclass(frozen=True)
class Event:
    """Something that happened on one tick, with the feet at `position`.

    `speed` is how hard it landed or hit, or how fast it jumped or bounced. What it met is the
    `tile` (x, y), on a height map (x, z); or the shape whose id is `shape` and whose name is
    `name`. For "jumped", `jump` is the kind, `ticks_early` how long the press waited in the
    buffer, and `ticks_late` how far into coyote time it came.

    A rule's event has the `rule`, and the `object` or `shape` that it is on. For "got_item" and
    "spent_item", `name` is the item's. "removed" and "added" tell of the thing that went or came,
    and `position` is its base.
    """

    kind: str
    tick: int
    position: tuple[float, float, float]
    speed: float = 0.0
    normal: tuple[float, float, float] | None = None
    tile: tuple[int, int] | None = None
    shape: int | None = None
    name: str = ""
    jump: JumpKind | None = None
    ticks_early: int = 0
    ticks_late: int = 0
    rule: Rule | None = None
    object: LevelObject | None = None


def event_from(logged: LoggedEvent, actor: Actor) -> Event:
    x, y, z, collider = logged.x, logged.y, logged.z, logged.collider
    state = actor.level_state
    key = collider.owner if collider else logged.thing
    thing = state.things.things.get(state.things.key_of_shape.get(key, key))
    shape = key if key >= 0 else thing.shapes[0] if thing and thing.shapes else None
    return Event(
        kind=_KINDS.get(logged.kind, logged.label),
        tick=logged.tick,
        position=(to_tiles(x), to_tiles(y), to_tiles(z)),
        speed=logged.speed,
        normal=_normal(logged),
        tile=collider.tile_nearest(x, y + actor.height // 2, z, actor.has_depth)
        if collider
        else None,
        shape=shape,
        name=collider.name if collider else logged.name,
        jump=JUMP_KINDS[logged.jump],
        ticks_early=logged.ticks_early,
        ticks_late=logged.ticks_late,
        rule=state.level.rules[logged.rule] if logged.rule >= 0 else None,
        object=thing.object if thing else None,
    )


def _normal(logged: LoggedEvent) -> tuple[float, float, float] | None:
    collider = logged.collider
    if logged.direction:  # Of a wall or an edge: back the way that it came.
        back = -1.0 if logged.direction > 0 else 1.0
        return (back, 0.0, 0.0) if abs(logged.direction) == X else (0.0, 0.0, back)
    if collider is None:
        return None
    if logged.kind == event_log.LANDED:
        return collider.top_normal()
    if logged.kind == event_log.HIT_CEILING:
        x, y, z = collider.top_normal() if collider.thin else (0.0, 1.0, 0.0)
        return 0.0 - x, -y, 0.0 - z
    return None
