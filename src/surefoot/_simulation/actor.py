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


class Actor(KinematicBody):
    __slots__ = ("has_moves", "lookahead_copy", "motors", "moves", "own_moves")

    def __init__(self, level_state: LevelState, tuning: Tuning, own_moves: tuple[Any, ...]) -> None:
        super().__init__(level_state, tuning)
        self.own_moves = list(own_moves)
        self.moves: list[Any] = []
        self.motors: list[Motor] = []
        self.has_moves = False
        self.lookahead_copy: Actor | None = None

    def tune(self, tuning: Tuning) -> None:
        """Take a feel. The moves that it keeps also keep their memory."""
        self.tuning = tuning
        self.half = tuning.half_width
        self.crouching = self.crouching and tuning.can_crouch
        self.height = tuning.crouch_height if self.crouching else tuning.height
        self.step_height = tuning.step_height
        self.max_gradient = tuning.max_gradient
        self.wall_sliding = self.wall_sliding and tuning.uses_walls
        self.edge_guard = self.edge_retry = 0
        self.lookahead_copy = None

        moves = bundled_moves(tuning.feel) + self.own_moves
        motors = dict(zip(map(id, self.moves), self.motors, strict=True))
        self.motors = [
            motors.pop(id(move)) if id(move) in motors else Motor(self, first_memory(move))
            for move in moves
        ]
        self.moves = moves
        if motors:
            self.pose = ""
        self.has_moves = bool(self.moves)

    def twin(self) -> Actor:
        """A new actor in the same state, which keeps no log."""
        twin = Actor(self.level_state, self.tuning, tuple(self.own_moves))
        twin.tune(self.tuning)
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
        """Take the whole state of an actor with the same feel and moves."""
        self.copy_from(other)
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
