"""A report's findings as plain data, worst first, and the ways that lead to them."""

from collections.abc import Sequence

from surefoot import Move
from surefoot._formats.places import editor_position
from surefoot._html.map_data import Data, rounded
from surefoot._html.way_data import way_data
from surefoot.check import Fix, Jump, Report, Trap, Unreached, _wording
from surefoot.check._captions import place_of_fix, tick_before, to_draw, window_caption
from surefoot.check._report import Vector

_MOST_WAYS_IN = 30  # Each is as long as a route, and is played once more.


def findings_and_ways(
    report: Report, fixes: Sequence[Fix], moves: Sequence[Move]
) -> tuple[list[Data], list[Data]]:
    """A finding's `way` is a place in the ways. One that `isFolded` is drawn only when chosen."""
    blocker, findings = report.blocker, []
    if blocker:
        ways = [way_data("The way to the blocker", report, blocker, moves)]
        row = _wording.Row(blocker.description, _where(report, blocker.position), "")
        findings.append(_finding("blocker", row, blocker.position, tick=len(blocker.inputs)))
    else:
        ways = [_route("The route" if report.passable else "No route", report, moves)]
    for number, fix in enumerate(fixes, 1):
        findings.append(_fix(report, fix) | {"way": len(ways), "label": f"fix {number}"})
        ways.append(_route(f"The route with fix {number}", fix.report, moves))
    for number, trap in enumerate(report.traps, 1):
        findings.append(_trap(report, trap) | {"isFolded": blocker is not None})
        if trap.inputs and number <= _MOST_WAYS_IN:
            findings[-1] |= {"way": len(ways), "tick": len(trap.inputs)}
            ways.append(way_data("The way into the trap", report, trap, moves))
    tightest_first = sorted((*report.jumps, *report.runs), key=lambda move: move.window_ticks)
    too_tight = set(report.too_tight)
    findings += [_move(report, move, move in too_tight) for move in tightest_first]
    beyond = set(blocker.unreached if blocker else ())
    drawn = set(to_draw(report)[2])
    findings += [
        _unreached(report, each, each in beyond) | {"isFolded": each not in drawn}
        for each in report.unreached
    ]
    return findings, ways


def _route(title: str, report: Report, moves: Sequence[Move]) -> Data:
    timed = [
        {
            "tick": move.tick,
            "end": move.landing_tick,
            "ms": move.window_ms,
            "label": window_caption(move)[1],
        }
        for move in (*report.jumps, *report.runs)
    ]
    return way_data(title, report, report, moves) | {"moves": timed}


def _finding(kind: str, row: _wording.Row, at: Sequence[float], **more: object) -> Data:
    words = {"title": row.what, "where": row.where, "detail": row.detail}
    return {"kind": kind, **words, "at": rounded(at), "way": 0, **more}


def _fix(report: Report, fix: Fix) -> Data:
    """A change of feel is shown at the fault that it mends."""
    heights = report.level.heights
    cells = [
        {"cell": (x, v), "becomes": content, "was": heights[v][x] if heights else None}
        for (x, v), content in zip(fix.cells, fix.becomes, strict=True)
    ]
    row = _wording.Row(fix.description, "", f"With it: {fix.report.summary}")
    at = place_of_fix(report, fix)
    return _finding("fix", row, at, cells=cells, tick=tick_before(fix, at))


def _trap(report: Report, trap: Trap) -> Data:
    row = _wording._trap(report, trap)
    return _finding("trap", row, trap.position, areas=list(map(rounded, trap.areas)))


def _move(report: Report, move: Jump, is_too_tight: bool) -> Data:
    timings = [
        {
            "input": each.input,
            "tick": each.tick,
            "ms": each.window_ms,
            "words": _wording.window_in_words(
                each.window_ticks, report.tick_rate, report.min_window
            ),
        }
        for each in move.timings
    ]
    kind, row = "tight" if is_too_tight else "move", _wording._jump(report, move)
    return _finding(kind, row, move.takeoff, tick=move.tick, timings=timings)


def _unreached(report: Report, miss: Unreached, is_beyond: bool) -> Data:
    return _finding(
        "beyond" if is_beyond else "unreached",
        _wording._miss(report, miss),
        miss.position,
        areas=list(map(rounded, miss.areas)) if miss.kind == "surface" else [],
        nearest=rounded(miss.nearest),
        shortBy=miss.short_by,
        isSurface=miss.kind == "surface",
    )


def _where(report: Report, position: Vector) -> str:
    return editor_position(report.level, *position).label
