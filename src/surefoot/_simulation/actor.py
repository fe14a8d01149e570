# compiled by mypyc
"""A body together with its moves."""

from __future__ import annotations

from typing import Any

from surefoot._collision.level_state import LevelState
from surefoot._motion.body import KinematicBody
from surefoot._motion.bundled_moves import bundled_moves
from surefoot._motion.dash import Dash
from surefoot._motion.feel_per_tick import Tuning
from surefoot._motion.motor import Motor
from surefoot._motion.move import first_memory
from surefoot._motion.swim import SWIMMING_POSES


class Actor(KinematicBody):
    """`tuning` and `moves` are what is in force: its own, as zones and rules have changed them."""

    __slots__ = ("has_moves", "lookahead_copy", "motors", "moves", "own_moves", "own_tuning")

    def __init__(self, level_state: LevelState, tuning: Tuning, own_moves: tuple[Any, ...]) -> None:
        super().__init__(level_state, tuning)
        self.own_tuning = tuning
        self.own_moves = own_moves
        self.moves: list[Any] = []  # Copies share it, so it is replaced and never changed.
        self.motors: list[Motor] = []
        self.has_moves = False
        self.lookahead_copy: Actor | None = None

    def tune(self) -> None:
        """Take on the feel and the moves that are in force."""
        self.work_out_abilities()
        tuning = self.tuning
        self.half = tuning.half_width
        self.crouching = self.crouching and tuning.can_crouch
        self.height = tuning.crouch_height if self.crouching else tuning.height
        self.step_height = tuning.step_height
        self.max_gradient = tuning.max_gradient
        self.wall_sliding = self.wall_sliding and tuning.uses_walls
        self.edge_guard = self.edge_retry = 0

    def work_out_abilities(self) -> None:
        """Set `tuning` and `moves`. The moves that it keeps also keep their memory."""
        self.tuning = self.boosted_tuning().changed(self.zone_feel)
        moves = bundled_moves(self.tuning.feel) + self.unlocked_moves()
        if list(map(id, moves)) == list(map(id, self.moves)):
            return
        motors = dict(zip(map(id, self.moves), self.motors, strict=True))
        self.motors = [
            motors.pop(id(move)) if id(move) in motors else Motor(self, first_memory(move))
            for move in moves
        ]
        self.moves, self.has_moves = moves, bool(moves)
        if motors:
            self.pose = ""

    def boosted_tuning(self) -> Tuning:
        tuning = self.own_tuning
        for boost in self.boosts:
            tuning = tuning.changed(boost[1])
        return tuning

    def unlocked_moves(self) -> list[Any]:
        if not self.locked:
            return list(self.own_moves)
        locked = set(self.locked).difference(*[boost[2] for boost in self.boosts])
        return [move for move in self.own_moves if type(move).__name__ not in locked]

    def twin(self) -> Actor:
        """A new actor in the same state, which keeps no log."""
        twin = Actor(self.level_state, self.tuning, ())
        twin.become(self)
        return twin

    def copy_to_look_ahead(self) -> Actor:
        """In the same state. It is one object each time, so it serves until the next call."""
        copy = self.lookahead_copy
        if copy is None:
            copy = self.lookahead_copy = self.twin()
        else:
            copy.become(self)
        return copy

    def become(self, other: Actor) -> None:
        """Take the whole state of another actor, with its feel and moves."""
        self.copy_from(other)
        self.own_tuning, self.own_moves = other.own_tuning, other.own_moves
        if self.moves is not other.moves:
            self.moves, self.has_moves = other.moves, other.has_moves
            self.motors = [Motor(self, {}) for _ in other.moves]
        if self.has_moves:
            for index, motor in enumerate(self.motors):
                motor.memory.clear()
                motor.memory.update(other.motors[index].memory)

    def dashes_left(self) -> int:
        dash = self.moves[0] if self.moves else None
        return dash.charges_left(self.motors[0]) if isinstance(dash, Dash) else 0

    def refill(self) -> None:
        """Give back every air jump and dash."""
        self.timers.air_jumps_used = 0
        if self.moves and isinstance(self.moves[0], Dash):
            self.moves[0].refill(self.motors[0])

    def forget_moves(self) -> None:
        for index, motor in enumerate(self.motors):
            motor.memory.clear()
            motor.memory.update(first_memory(self.moves[index]))

    def assign(
        self,
        names: tuple[str, ...],
        values: tuple[Any, ...],
        timer_names: tuple[str, ...],
        timer_values: tuple[Any, ...],
    ) -> None:
        """Set fields by name, and forget what happened on the way to the old state."""
        for name, value in zip(names, values):  # noqa: B905 (with `strict`, mypyc's loop is slow)
            setattr(self, name, value)
        for name, value in zip(timer_names, timer_values):  # noqa: B905
            setattr(self.timers, name, value)
        self.met.clear()
        self.log = []


def is_swimming(body: Actor) -> bool:
    return body.has_moves and body.pose in SWIMMING_POSES and body.tuning.feel.swim_speed > 0.0
