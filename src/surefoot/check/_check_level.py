"""`check_level`: from the arguments to the report."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.notes import verdict_notes
from surefoot._formats.places import Where, with_goal, with_start
from surefoot._motion.feel import Feel, checked_feel
from surefoot._motion.move import Move, checked_moves
from surefoot._search.context import SearchContext
from surefoot._search.variety import Variety, zone_feels
from surefoot._simulation.probe import REACHED_GOAL
from surefoot._simulation.simulation import MAX_TICK_RATE
from surefoot._world.level import Level
from surefoot.check._blocker.blocker import with_blocker
from surefoot.check._doubts import doubts_of, objects_crossed, without_goals_at_start
from surefoot.check._game.game_findings import game_findings
from surefoot.check._game.game_world import GameWorld
from surefoot.check._game.rule_book import RuleBook
from surefoot.check._goals_and_objects import has_goal, markers_of
from surefoot.check._level_findings import level_findings
from surefoot.check._progress import CheckProgress
from surefoot.check._report import Report, Vector, Verdict
from surefoot.check._route import ReplayedRoute, Replayer

_MOST_CELLS = 4_194_304
_MOST_COLUMNS = 65_536
# The default budget, in simulated ticks.
_LEAST_BUDGET = 50_000_000
_BUDGET_A_CELL = 2_000
_MOST_BUDGET = 500_000_000
_LEAST_BUDGET_FOR_A_WAY = 100_000
_GC_THRESHOLDS = 100_000, 3, 3


def check_level(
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
    quick: bool = False,
    progress: Callable[[CheckProgress], object] | None = None,
) -> Report:
    r"""Search for the most forgiving way through a level, with the real tick.

    `start` and `goal` take the place of the level's own: a point in tiles, an object's name, or
    for the goal "left", "right", "top" or "bottom". The report is not `ok` if an input's window
    is under `min_window` seconds. `auto_jump_only` leaves the jump and dash buttons alone. `budget`
    is how many ticks may be simulated; by default it grows with the level.

    It follows the level's rules, and tries the game's own `moves`, which are given as to `spawn`.

    A `quick` check stops at the first route that replays, and looks for no windows, traps or
    unreached places. `progress` is called now and then with how far the search has got.

    >>> report = check_level(Level.from_text("P..........G\n####....####"))
    >>> report.passable, report.jumps[0].window_ticks
    (True, 15)
    """
    values.instance("level", level, Level, "Make one with load_level or Level.from_text.")
    level_notes = verdict_notes(level, checked_feel(feel))
    feel = _auto_jumping(checked_feel(feel)) if auto_jump_only else checked_feel(feel)
    min_window = values.number("min_window, in seconds,", min_window, 0, 5)
    tick_rate = values.whole_number("tick_rate", tick_rate, 1, MAX_TICK_RATE)
    budget = _checked_budget(budget, level)
    if quick and min_window:
        raise InvalidValueError("a quick check measures no windows. Leave out quick or min_window.")
    if not (progress is None or callable(progress)):
        raise InvalidValueError(f"progress must be a function or None, not {brief(progress)}")
    level, notes = without_goals_at_start(_placed(level, start, goal), feel, tick_rate)

    own_moves = checked_moves(moves)
    book = RuleBook(level, feel, has_moves=bool(own_moves))
    replayer = Replayer(level, feel, tick_rate, own_moves, book.milestones)
    with _fewer_collections():
        if book.matters:
            world = GameWorld(book, feel, own_moves, tick_rate, min_window, budget)
            found = game_findings(world, replayer, quick, progress)
        else:
            context = SearchContext(
                book.level,
                feel,
                tick_rate,
                moves=own_moves,
                min_window=min_window,
                markers=markers_of(level),
                destination_event=REACHED_GOAL,
                variety=Variety(feels=zone_feels(level, feel)),
            )
            found = level_findings(context, budget, replayer, quick, progress)

    route = found.route or ReplayedRoute()
    exhausted = not (found.is_spent or (quick and found.route))
    notes += found.notes + objects_crossed(route, replayer) + doubts_of(found, replayer)
    report = Report(
        verdict="passable" if found.route else _why_no_route(found.context, exhausted),
        inputs=tuple(route.inputs),
        path=tuple(route.path),
        jumps=tuple(route.jumps),
        runs=tuple(route.runs),
        traps=tuple(found.traps),
        unreached=tuple(found.unreached),
        exhausted=exhausted,
        ticks_searched=found.ticks,
        resolution=_resolution(found.context),
        level=level,
        feel=feel,
        tick_rate=tick_rate,
        quick=bool(quick),
        min_window=min_window,
        notes=(*level_notes, *notes),
        order=route.order,
        needed=tuple(found.needed),
        moves=tuple(type(move).__name__ for move in own_moves),
        _explored=found.explored,
    )
    if report.verdict != "no_route" or quick:
        return report
    return with_blocker(report, partial(_way_to, report, own_moves))


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """A search keeps most of what it makes, so looking through that for garbage is time lost."""
    before = gc.get_threshold()
    is_frequent = 0 < before[0] < _GC_THRESHOLDS[0]
    if is_frequent:
        gc.set_threshold(*_GC_THRESHOLDS)
    try:
        yield
    finally:
        if is_frequent:
            gc.set_threshold(*before)


def _way_to(report: Report, moves: tuple[Move, ...], place: Vector) -> Report:
    """A quick check with its goal at a place that has been reached."""
    level, feel, rate = report.level, report.feel, report.tick_rate
    goal = place if level.is_height_map else place[:2]
    budget = max(report.ticks_searched, _LEAST_BUDGET_FOR_A_WAY)
    return check_level(
        level, feel, goal=goal, moves=moves, tick_rate=rate, budget=budget, quick=True
    )


def _auto_jumping(feel: Feel) -> Feel:
    """A feel with no auto-jump of its own gets both kinds."""
    if not (feel.auto_jump_ledges or feel.auto_jump_edges):
        feel = feel.replace(auto_jump_ledges=True, auto_jump_edges=True)
    return feel.replace(manual_jump=False, dash_charges=0)


def _checked_budget(budget: int | None, level: Level) -> int:
    cells = level.size[0] * level.size[1]
    most = _MOST_COLUMNS if level.is_height_map else _MOST_CELLS
    if cells > most:
        raise InvalidValueError(
            f"the level is {level.size[0]:,} x {level.size[1]:,} tiles, past the checker's limit "
            f"of {most:,} cells. Check it in parts."
        )
    if budget is None:
        return min(_LEAST_BUDGET + _BUDGET_A_CELL * cells, _MOST_BUDGET)
    return values.whole_number("budget", budget, 1, 10**15)


def _placed(level: Level, start: Where | None, goal: Where | None) -> Level:
    level = level if start is None else with_start(level, start)
    level = level if goal is None else with_goal(level, goal)
    if level.start is None:
        raise InvalidValueError(
            "the level has no start. Give one with --start, or start= in Python: a point, "
            "or an object's name."
        )
    return level


def _why_no_route(context: SearchContext, exhausted: bool) -> Verdict:
    if not has_goal(context):
        return "no_goal"
    return "no_route" if exhausted else "budget_spent"


def _resolution(context: SearchContext) -> str:
    lanes = "8 ways on lanes half a tile apart, " if context.has_depth else ""
    air = "1 tile" if context.has_depth else "0.5 x 1 tiles"
    waits = ", waits in steps from 0.2 s" if context.probed_level.has_movers else ""
    return (
        f"{lanes}presses 2 ticks apart, steering on a grid of {air}{waits}, near misses to the tick"
    )
