"""What every drawing of a report shares: what it shows, short captions, and where they go."""

import math
from collections.abc import Sequence

from surefoot.check._fixes.fix import Fix
from surefoot.check._report import Jump, Report, Trap, Unreached, Vector
from surefoot.check._wording import tight_input

COUNTED_MS = 500  # The checker stops measuring a window at this length.
_MOST_MISSES = 12
_FURTHEST_MISS = 6.0


def to_draw(report: Report) -> tuple[Sequence[Vector], Sequence[Trap], Sequence[Unreached]]:
    """A path, traps and what is unreached. What only follows from a blocker would hide it.

    So would the surfaces that a search had no budget left for.
    """
    if report.verdict == "budget_spent":
        return (), report.traps, [each for each in report.unreached if each.kind != "surface"]
    if report.blocker is None:
        return report.path, report.traps, report.unreached
    beyond = set(report.blocker.unreached)
    return report.blocker.path, (), [each for each in report.unreached if each not in beyond]


def near_misses(unreached: Sequence[Unreached]) -> list[Unreached]:
    """Those whose nearest miss is worth showing, goals first."""
    near = (each for each in unreached if each.kind == "goal" or each.short_by <= _FURTHEST_MISS)
    return sorted(near, key=lambda each: (each.kind != "goal", each.short_by))[:_MOST_MISSES]


def window_caption(move: Jump) -> tuple[Vector, str]:
    """A move's window, at its take-off or at the input that makes it tight."""
    if move.tightest is None:
        return move.takeoff, "auto-jump"
    window = f"{move.window_ms:.0f}{'+' if move.window_ms >= COUNTED_MS else ''} ms"
    if move.window_ms < COUNTED_MS and (name := tight_input(move)):
        return move.tightest.position, f"{name}: {window}"
    return move.takeoff, window if move.kind == "ground" else f"{move.kind}: {window}"


def place_of_fix(report: Report, fix: Fix) -> Vector:
    """The middle of its first cell. A change of feel is at the report's worst fault."""
    if not fix.cells:
        faults = [each.position for each in (report.blocker, *report.traps) if each]
        faults += [move.takeoff for move in report.too_tight]
        return faults[0] if faults else fix.report.path[0]
    (x, v), content = fix.cells[0], fix.becomes[0]
    if heights := report.level.heights:
        top = content if isinstance(content, int | float) else heights[v][x]
        return x + 0.5, top or 0.0, v + 0.5
    return x + 0.5, v + 0.5, 0.0


def tick_before(fix: Fix, place: Vector) -> int:
    """A second before its route comes nearest to a place."""
    path = fix.report.path
    nearest = min(range(len(path)), key=lambda tick: math.dist(path[tick], place))
    return max(0, nearest - fix.report.tick_rate)
