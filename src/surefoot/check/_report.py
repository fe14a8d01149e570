"""What the checker found. Positions are of the feet: (x, y, z) in tiles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from surefoot import Feel, JumpKind
from surefoot._formats.replay_file import Replay
from surefoot._world.level import Level

Vector = tuple[float, float, float]
Area = tuple[float, float, float, float, float, float]
"""The lowest x, y and z of a box of positions, then the highest."""

MoveKind = JumpKind | Literal["dash", "drop"]
Verdict = Literal["passable", "no_route", "budget_spent", "no_goal"]


@dataclass(frozen=True)
class Jump:
    """One move of the route that takes timing. It lasts from `tick` to `landing_tick`.

    `window_ticks` is on how many ticks in a row its press works, counted up to half a second.
    `kind` is as `Event.jump`, or "dash", or "drop" for a fall that needs exact steering. Of
    several presses it names a wall jump before an air jump, and that before a dash.
    """

    takeoff: Vector
    landing: Vector
    window_ticks: int
    window_ms: float
    kind: MoveKind
    tick: int
    landing_tick: int


@dataclass(frozen=True)
class Trap:
    """Somewhere that can be reached, with no way found from it to the goal or to a death."""

    position: Vector
    areas: tuple[Area, ...]


@dataclass(frozen=True)
class Unreached:
    """A goal, object or surface. The feet came as close as `nearest`, `short_by` tiles away."""

    kind: Literal["goal", "object", "surface"]
    name: str
    position: Vector
    nearest: Vector
    short_by: float
    areas: tuple[Area, ...]


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check_level`. Printing it gives a table, worst first.

    `inputs` has one mapping a tick, for `player.control(**inputs[i])` and then `sim.step()`, and
    `path` has where the feet are before the first and after each. The search was `exhausted` if
    it ran out of things to try at its `resolution`, rather than out of budget. `notes` say what
    was dropped, doubted or ignored in a way that bears on the verdict.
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

    @property
    def passable(self) -> bool:
        """True only with a route that has been replayed to the goal."""
        return self.verdict == "passable"

    @property
    def tightest(self) -> Jump | None:
        return min(self.jumps, key=lambda jump: jump.window_ticks, default=None)

    @property
    def too_tight(self) -> tuple[Jump, ...]:
        """The jumps whose window is under `min_window`."""
        least = self.min_window * self.tick_rate - 1e-6
        return tuple(jump for jump in self.jumps if jump.window_ticks < least)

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

    def replay(self) -> Replay:
        """The route, to save or to play."""
        return Replay(self.level, self.feel, self.inputs, self.tick_rate)

    def __str__(self) -> str:
        from surefoot.check._wording import as_text

        return as_text(self)

    def __repr__(self) -> str:
        return f"<Report: {self.summary}>"
