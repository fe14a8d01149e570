"""`suggest_fixes`: from the arguments to the list of fixes."""

from collections.abc import Callable, Iterable

from surefoot import Feel, Level, Move
from surefoot._formats.places import Where
from surefoot.check._check_level import check_level
from surefoot.check._fixes.fix import Fix
from surefoot.check._progress import CheckProgress
from surefoot.check._report import Report


def suggest_fixes(
    level: Level,
    feel: Feel | None = None,
    *,
    start: Where | None = None,
    goal: Where | None = None,
    moves: Iterable[Move] = (),
    min_window: float = 0.0,
    auto_jump_only: bool = False,
    tick_rate: int = 60,
    budget: int | None = None,
    progress: Callable[[CheckProgress], object] | None = None,
    other_levels: Iterable[Level] = (),
) -> list[Fix]:
    """Up to three different fixes, smallest first. None if the level is ok, or none is found.

    The options are those of `check_level`. A change of feel is offered only if each of
    `other_levels` passes with it.
    """
    moves, other_levels = tuple(moves), tuple(other_levels)

    def check(level: Level, feel: Feel | None, **places: Where | None) -> Report:
        return check_level(
            level,
            feel,
            start=places.get("start"),
            goal=places.get("goal"),
            moves=moves,
            min_window=min_window,
            auto_jump_only=auto_jump_only,
            tick_rate=tick_rate,
            budget=budget,
            progress=progress,
        )

    before = check(level, feel, start=start, goal=goal)
    old = before.feel.jump_height
    for more in () if before.ok else (0.25, 0.5, 1.0, 2.0):
        higher = before.feel.replace(jump_height=round(old + more, 2))
        after = check(before.level, higher)
        if after.ok and all(check(other, higher).ok for other in other_levels):
            words = f"change jump_height from {old:g} to {higher.jump_height:g}"
            return [Fix(words, after.level, higher, after, setting="jump_height")]
    return []
