"""A simulation's state as plain values."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from surefoot._base.persistent_map import PersistentMap
from surefoot._collision.level_state import LevelState
from surefoot._motion.feel import SETTINGS, Feel
from surefoot._motion.feel_per_tick import Tuning
from surefoot._motion.move import Move, checked_memory
from surefoot._simulation import old_snapshots
from surefoot._simulation.actor import Actor
from surefoot._world.level import Level


def _plain_fields(holder: object) -> tuple[str, ...]:
    names = (name for name in dir(holder) if not name.startswith("_"))
    plain = (n for n in names if isinstance(getattr(holder, n), int | float | str | tuple))
    return tuple(name for name in plain if name != "own_moves")


# Found by looking, so that a new field cannot be left out of snapshots.
_SAMPLE = Actor(LevelState(Level((1, 1)), 60), Tuning(Feel(), 60), ())
BODY_FIELDS = _plain_fields(_SAMPLE)
TIMER_FIELDS = _plain_fields(_SAMPLE.timers)
_read_body, _read_timers = attrgetter(*BODY_FIELDS), attrgetter(*TIMER_FIELDS)
_read_feel = attrgetter(*SETTINGS)


class SavedCharacter(NamedTuple):
    number: int
    feel: Feel
    spawn_point: tuple[float, float, float]
    body: tuple[Any, ...]
    timers: tuple[Any, ...]
    memories: list[dict[str, float]]


@dataclass(frozen=True)
class Snapshot:
    """A moment of a simulation, for `Simulation.restore`. Its size does not grow with the level's.

    It can be compared, copied and pickled, and later releases open the pickle.
    """

    tick: int
    _level: tuple[int, int] = field(repr=False)
    _characters: list[SavedCharacter] = field(repr=False, hash=False)
    _edits: PersistentMap = field(repr=False, hash=False)
    _spawned: int = field(repr=False)
    _clock: tuple[float, float] = field(repr=False)
    _moves: list[tuple[Move, ...]] = field(repr=False, compare=False)
    # The simulation that took it, then the characters that `restore` reuses. A copy has none.
    _owners: Sequence[Any] = field(repr=False, compare=False)
    _navigation: Any = field(default=None, repr=False, hash=False)  # What navigators have planned.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {
            "_owners": (),
            "format": old_snapshots.FORMAT,
            "body_fields": BODY_FIELDS,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        new_body = dict(zip(BODY_FIELDS, _read_body(_SAMPLE), strict=True))
        vars(self).update(old_snapshots.migrated(state, new_body))


def save_actor(
    number: int, spawn_point: tuple[float, float, float], actor: Actor
) -> SavedCharacter:
    memories = []
    if actor.has_moves:
        pairs = zip(actor.moves, actor.motors, strict=True)
        memories = [checked_memory(move, motor.memory) for move, motor in pairs]
    body, timers = _read_body(actor), _read_timers(actor.timers)
    return SavedCharacter(number, actor.own_tuning.feel, spawn_point, body, timers, memories)


def load_actor(actor: Actor, saved: SavedCharacter) -> None:
    """`actor` already has the saved feel and moves for its own."""
    actor.assign(BODY_FIELDS, saved.body, TIMER_FIELDS, saved.timers)
    pose = actor.pose
    actor.work_out_abilities()
    actor.pose = pose
    for motor, memory in zip(actor.motors, saved.memories, strict=True):
        motor.memory.clear()
        motor.memory.update(memory)


def checksum_of(snapshot: Snapshot) -> int:
    """Leaves out the time between ticks, which differs with the frame rate."""
    state: list[object] = [snapshot.tick, sorted(snapshot._edits.items())]
    for saved in snapshot._characters:
        memory = [value for each in saved.memories for _, value in sorted(each.items())]
        state.append(_read_feel(saved.feel))
        for value in (*saved.spawn_point, *saved.body, *saved.timers, *memory):
            state.append(value if isinstance(value, str | tuple) else float(value) + 0.0)
    return zlib.crc32(repr(state).encode())
