"""`suggest_fixes`: from the arguments to the list of fixes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from surefoot import Feel, Level, Move
from surefoot._base import values
from surefoot._formats.places import Where
from surefoot.check._check_level import check_level
from surefoot.check._fixes.fairness import Fairness
from surefoot.check._fixes.faults import Faults
from surefoot.check._fixes.feel_fixes import FeelFixSearch, size_of
from surefoot.check._fixes.fix import Fix
from surefoot.check._fixes.tile_fixes import TileFixSearch
from surefoot.check._fixes.trials import Trials
from surefoot.check._progress import CheckProgress
from surefoot.check._report import Report

_MOST_FIXES = 3
# The default budget: so many ticks, and so many times what the level's own check took.
_LEAST_BUDGET = 20_000_000
_BUDGET_IN_CHECKS = 30
# Once there is a fix, no other is begun after this share of the default budget.
_SHARE_FOR_MORE = 0.15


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
    """Up to three different fixes, smallest first. With each, the level has been checked as ok.

    The list is empty if the level is ok already, or if no fix was found. The options are those of
    `check_level`, but `budget` is for the whole search. A change of feel is offered only if each of
    `other_levels`, with its own start and goal, passes with it.
    """
    own_moves = values.sequence("moves", moves, "moves")
    others = values.sequence("other_levels", other_levels, "levels")
    for each in others:
        values.instance("each of other_levels", each, Level)
    report = check_level(
        level,
        feel,
        start=start,
        goal=goal,
        moves=own_moves,
        min_window=min_window,
        auto_jump_only=auto_jump_only,
        tick_rate=tick_rate,
        budget=budget,
        progress=progress,
    )
    return fixes_for(report, own_moves, budget, progress, others)


def fixes_for(
    report: Report,
    moves: tuple[Move, ...],
    budget: int | None,
    progress: Callable[[CheckProgress], object] | None,
    other_levels: Sequence[Level],
) -> list[Fix]:
    """For a level that has been checked."""
    if report.ok or report.quick or report.verdict == "no_goal" or not report.exhausted:
        return []
    spent = report.ticks_searched
    usual = _LEAST_BUDGET + _BUDGET_IN_CHECKS * spent
    trials = Trials(moves, report.min_window, report.tick_rate, budget or usual, progress, spent)

    def suits_others(feel: Feel) -> bool:
        """Each is checked on a budget of its own, so that no number of them starves the search."""
        most = trials.spent + trials.budget
        return all(replace(trials, budget=most).check(each, feel).ok for each in other_levels)

    faults, fairness = Faults(report, trials), Fairness(report)
    tiles = TileFixSearch(report, trials, fairness).fixes(faults)
    settings = FeelFixSearch(report, trials, fairness, suits_others).fixes(faults)
    found: list[Fix] = []
    # For variety: two of tiles and one of a setting, if there are such.
    for source in (tiles, tiles, settings, tiles, settings, settings):
        if len(found) < _MOST_FIXES and not (found and trials.spent > _SHARE_FOR_MORE * usual):
            found += islice(source, 1)
    return sorted(found, key=lambda fix: _size(fix, report.feel))


def _size(fix: Fix, before: Feel) -> float:
    if name := fix.setting:
        return size_of(name, getattr(before, name), getattr(fix.feel, name))
    return len(fix.cells)
