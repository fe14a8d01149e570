"""What every drawing of a report shares: short captions, and where they go."""

from surefoot.check._fixes.fix import Fix
from surefoot.check._report import Jump, Report, Vector
from surefoot.check._wording import tight_input

COUNTED_MS = 500  # The checker stops measuring a window at this length.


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
