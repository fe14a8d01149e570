"""The shape of a move that users add."""

from collections.abc import Mapping
from typing import Protocol, runtime_checkable

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._motion.motor import Motor


@runtime_checkable
class Move(Protocol):
    """A move of your own: give it to `Simulation.spawn(moves=[...])`. The dash is one too.

    `tick` runs once a tick, before steering, gravity and the jump. An attribute `memory`, if
    there is one, maps names to the numbers or flags that each character starts with.

    >>> class Glide(Move):
    ...     def tick(self, motor):
    ...         if motor.held("jump") and motor.velocity[1] < -2:
    ...             motor.set_velocity(y=-2)
    ...             motor.show_pose("glide")
    """

    def tick(self, motor: Motor) -> None:
        """Read and drive one character for one tick."""


def checked_moves(moves: object) -> tuple[Move, ...]:
    listed = values.sequence("moves", moves, "moves")
    for move in listed:
        if isinstance(move, type) or not callable(getattr(move, "tick", None)):
            raise InvalidValueError(
                f"a move must be an object with a tick(motor) method, not {brief(move)}"
            )
        first_memory(move)
    return listed


def first_memory(move: Move) -> dict[str, float]:
    return checked_memory(move, getattr(move, "memory", {}))


def checked_memory(move: Move, memory: Mapping[str, float]) -> dict[str, float]:
    """A copy of `memory`, which must be flat for a snapshot to hold it."""
    owner = type(move).__name__
    values.instance(f"{owner}.memory", memory, Mapping)
    for name, value in memory.items():
        values.number(f"{owner}'s memory[{name!r}]", value)
    return {values.text(f"each name in {owner}'s memory", name): memory[name] for name in memory}
