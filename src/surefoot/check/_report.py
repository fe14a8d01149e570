"""What the checker found. Positions are of the feet: (x, y, z) in tiles."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from surefoot import Feel, JumpKind
from surefoot._formats.replay_file import Replay
from surefoot._world.level import Level

Vector = tuple[float, float, float]
Area = tuple[float, float, float, float, float, float]
"""The lowest x, y and z of a box of positions, then the highest."""

MoveKind = JumpKind | Literal["dash", "drop", "run"]
Verdict = Literal["passable", "no_route", "budget_spent", "no_goal"]


@dataclass(frozen=True)
class Timing:
    """One input of the route, made on `tick` at `position`. It works on `window_ticks` in a row.

    `input` is "press" or "release" and a button, as in "release jump"; "steer" in the air; on the
    ground "turn", "stop", "set off" after a wait, or "run past" something that moves with no
    wait; and on a height map "aim".
    """

    input: str
    tick: int
    position: Vector
    window_ticks: int
    window_ms: float


@dataclass(frozen=True)
class Jump:
    """One move of the route. It lasts from `tick` to `landing_tick`.

    `window_ticks` is the smallest window of its `timings`, counted up to half a second. An
    auto-jump may have none. `kind` is as `Event.jump`, or "dash", "drop" for a fall that takes
    timing, or "run" for timing on the ground. Of several presses, it names a wall jump before an
    air jump, and that before a dash. Each wall jump begins a move of its own, which has the inputs
    that lead up to it.
    """

    takeoff: Vector
    landing: Vector
    window_ticks: int
    window_ms: float
    kind: MoveKind
    tick: int
    landing_tick: int
    timings: tuple[Timing, ...] = ()

    @property
    def tightest(self) -> Timing | None:
        """The input with the smallest window. Of several, the first press."""
        return min(
            self.timings,
            key=lambda timing: (timing.window_ticks, not timing.input.startswith("press")),
            default=None,
        )


@dataclass(frozen=True)
class Trap:
    """Somewhere that can be reached, with no way found from it to the goal: a softlock.

    A death is a way out only if the goal can be reached after respawning. `inputs`, `path` and
    `order` are the way in, as a report's are the route. `Report.replay(trap)` plays it.
    """

    position: Vector
    areas: tuple[Area, ...]
    inputs: tuple[Mapping[str, Any], ...] = field(default=(), compare=False, repr=False)
    path: tuple[Vector, ...] = field(default=(), compare=False, repr=False)
    order: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unreached:
    """A goal, object or surface. The feet came as close as `nearest`, `short_by` tiles away."""

    kind: Literal["goal", "object", "surface"]
    name: str
    position: Vector
    nearest: Vector
    short_by: float
    areas: tuple[Area, ...]


@dataclass(frozen=True)
class Blocker:
    """The one thing that stops the way to the goal, at `position`, in a designer's words.

    `inputs`, `path` and `order` are the way as far as it, as a report's are the route.
    `Report.replay(blocker)` plays it. `unreached` are those of the report's that lie beyond it.
    """

    description: str
    position: Vector
    inputs: tuple[Mapping[str, Any], ...] = field(default=(), compare=False, repr=False)
    path: tuple[Vector, ...] = field(default=(), compare=False, repr=False)
    order: tuple[str, ...] = ()
    unreached: tuple[Unreached, ...] = field(default=(), repr=False)


class Explored(NamedTuple):
    """Where the search got to, and the most that a player had there. Fixes are planned from it.

    `sought` is what the blocker keeps a player from, if a change of terrain could help. Things are
    given by their keys.
    """

    reached: tuple[Area, ...] = ()
    settings: tuple[tuple[str, Any], ...] = ()  # As power-ups changed them.
    items: tuple[tuple[str, int], ...] = ()
    changed: frozenset[int] = frozenset()  # The things that rules removed or added.
    touched: frozenset[int] = frozenset()  # The things whose rules were set off.
    sought: tuple[Area, ...] = ()


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check_level`. Printing it gives a table, worst first.

    `inputs` has one mapping a tick, for `player.control(**inputs[i])` and then `sim.step()`, and
    `path` has where the feet are before the first and after each. The search was `exhausted` if
    it ran out of things to try at its `resolution`, rather than out of budget. `notes` say what
    was dropped, doubted or ignored in a way that bears on the verdict. `runs` are the moves that
    take timing without leaving the ground.

    With rules, `order` names what the route sets off, in turn, and `needed` the items and
    power-ups without which no route was found. After a "death" in `order`, call `respawn()`.
    `moves` are the class names of the game's own moves that it was given.

    With the verdict "no_route", `inputs` and `path` are empty, and `blocker` says why.
    """

    verdict: Verdict
    inputs: tuple[Mapping[str, Any], ...]
    path: tuple[Vector, ...]
    jumps: tuple[Jump, ...]
    traps: tuple[Trap, ...]
    unreached: tuple[Unreached, ...]
    exhausted: bool
    ticks_searched: int
    resolution: str
    level: Level
    feel: Feel
    tick_rate: int
    min_window: float
    notes: tuple[str, ...] = ()
    quick: bool = False  # Then windows, traps and unreached places were not looked for.
    runs: tuple[Jump, ...] = ()
    order: tuple[str, ...] = ()
    needed: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    blocker: Blocker | None = None
    _explored: Explored = field(default=Explored(), compare=False)

    @property
    def passable(self) -> bool:
        """True only with a route that has been replayed to the goal."""
        return self.verdict == "passable"

    @property
    def tightest(self) -> Jump | None:
        """The jump or run with the smallest window. Of several, one that has an input."""
        moves = *self.jumps, *self.runs
        return min(moves, key=lambda move: (move.window_ticks, not move.timings), default=None)

    @property
    def too_tight(self) -> tuple[Jump, ...]:
        """The jumps and runs whose window is under `min_window`."""
        least = self.min_window * self.tick_rate - 1e-6
        return tuple(move for move in (*self.jumps, *self.runs) if move.window_ticks < least)

    @property
    def ok(self) -> bool:
        """Passable, searched to the end, with no trap and no window under `min_window`.

        A `quick` report is ok if it is passable.
        """
        is_whole = self.exhausted or self.quick
        return self.passable and is_whole and not self.traps and not self.too_tight

    @property
    def summary(self) -> str:
        """The verdict, in one line."""
        from surefoot.check._wording import summary

        return summary(self)

    def replay(self, trap: Trap | Blocker | None = None) -> Replay:
        """The route, or the way to one of `traps` or to the `blocker`, to save or to play."""
        inputs = self.inputs if trap is None else trap.inputs
        return Replay(self.level, self.feel, inputs, self.tick_rate, moves=self.moves)

    def __str__(self) -> str:
        from surefoot.check._wording import as_text

        return as_text(self)

    def __repr__(self) -> str:
        return f"<Report: {self.summary}>"
