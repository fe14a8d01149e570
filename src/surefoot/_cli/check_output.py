"""The checker's results as text, as JSON, and as files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from surefoot import Replay
from surefoot._cli.check_jobs import Job, Result
from surefoot._cli.info import say_guesses
from surefoot._cli.output import say
from surefoot._formats.places import editor_position
from surefoot.check import Fix, Jump, Report, _wording
from surefoot.check._feel_reach import Limit, Reach
from surefoot.check._fixes.edits import cell_position


class ReplayToSave(NamedTuple):
    """`what` follows the path in the message. It is empty for a route."""

    path: Path
    replay: Replay
    what: str = ""


def show_report(name: str, report: Report, passed: bool, in_full: bool) -> None:
    say_guesses(report.level, with_notes=False)
    verdict = "PASS" if passed else "FAIL"
    say(f"{verdict} {name}: {report.summary}", style="bold green" if passed else "bold red")
    for line in _wording.story(report):
        say(f"  {line}")
    rows = _wording.rows(report, in_full)
    for row, line in zip(rows, _wording.aligned(rows), strict=True):
        say(line, style="red" if row.is_fault else None)
    if advice := _wording.advice(report):
        say(f"  {advice}", style="dim")
    for note in report.notes:
        say(f"  Note: {note}.", style="yellow")


def show_fixes(report: Report, fixes: Sequence[Fix]) -> None:
    for number, fix in enumerate(fixes, 1):
        say(f"  Fix {number}: {fix.description}.", style="green")
    if not fixes:
        say(f"  {_wording.why_no_fix(report)}", style="yellow")


def show_reach(reach: Reach, tick_rate: int) -> None:
    for name, limits in (("Highest ledge", reach.ledges), ("Widest gap", reach.gaps)):
        parts = [
            f"{each.tiles:g} tile{'s' * (each.tiles != 1)} "
            f"(window {_wording.window_in_words(each.window_ticks, tick_rate)})"
            for each in limits
        ]
        say(f"{name}: {'; '.join(parts) or 'none'}")
    if reach.is_partial:
        say("This feel is past what is measured, and may reach further.")


def reach_facts(reach: Reach, tick_rate: int) -> dict[str, Any]:
    def facts(limit: Limit) -> dict[str, float]:
        return {**limit._asdict(), "window_ms": round(limit.window_ticks * 1000 / tick_rate, 1)}

    return {"ledges": list(map(facts, reach.ledges)), "gaps": list(map(facts, reach.gaps))}


def result_facts(result: Result, passed: bool) -> dict[str, Any]:
    job, report = result.job, result.report
    facts: dict[str, Any] = {"file": str(job.path), "level": job.options.level, "ok": passed}
    if report is None:
        verdict = "error" if result.error else "skipped"
        facts["notes"] = [result.skipped] if result.skipped else []
        return facts | {"passable": False, "verdict": verdict, "error": result.error or None}
    facts |= _report_facts(report)
    if result.fixes is not None:
        facts["fixes"] = [_fix_facts(fix, report) for fix in result.fixes]
    return facts


def output_paths(path: Path, jobs: Sequence[Job]) -> Iterator[Path]:
    """`path` for one level. For several, each level's name is added to it."""
    taken: set[str] = set()
    for number, job in enumerate(jobs, 1):
        name = f"{job.path.stem}-{job.options.level}" if job.is_one_of_many else job.path.stem
        name = re.sub(r"[^\w.-]+", "_", name)[:100]
        name = f"{name}-{number}" if name.casefold() in taken else name
        taken.add(name.casefold())
        yield path if len(jobs) == 1 else path.parent / f"{path.stem}-{name}{path.suffix}"


def replays_to_save(out: Path, results: Sequence[Result]) -> Iterator[ReplayToSave]:
    """Each level's route, and beside it the way into each trap, numbered as they are listed."""
    routes = list(output_paths(out, [result.job for result in results]))
    taken = {str(path).casefold() for path in routes}
    for result, path in zip(results, routes, strict=True):
        if (report := result.report) is None:
            continue
        if report.passable:
            yield ReplayToSave(path, report.replay())
        elif report.blocker is not None and report.blocker.inputs:
            yield ReplayToSave(path, report.replay(report.blocker), ", the way to the blocker")
        for number, trap in enumerate(report.traps, 1):
            beside = path.with_stem(f"{path.stem}-trap-{number}")
            while str(beside).casefold() in taken:  # Another level's replay may have that name.
                beside = beside.with_stem(f"{beside.stem}_")
            if trap.path:
                where = editor_position(report.level, *trap.position).label
                what = f", the way into the trap at {where}"
                yield ReplayToSave(beside, report.replay(trap), what)


def _fix_facts(fix: Fix, before: Report) -> dict[str, Any]:
    cells = [
        {"cell": cell, "editor": cell_position(before.level, cell)._asdict(), "becomes": new}
        for cell, new in zip(fix.cells, fix.becomes, strict=True)
    ]
    setting = None
    if name := fix.setting:
        setting = {"name": name, "from": getattr(before.feel, name), "to": getattr(fix.feel, name)}
    return {"description": fix.description, "cells": cells, "setting": setting}


def _report_facts(report: Report) -> dict[str, Any]:
    def place(position: Sequence[float]) -> dict[str, Any]:
        editor = editor_position(report.level, *position)._asdict()
        return {"position": [round(each, 3) for each in position], "editor": editor}

    def move_facts(move: Jump) -> dict[str, Any]:
        timings = [
            {
                "input": timing.input,
                "tick": timing.tick,
                **place(timing.position),
                "window_ticks": timing.window_ticks,
                "window_ms": timing.window_ms,
            }
            for timing in move.timings
        ]
        return {
            "kind": move.kind,
            "tick": move.tick,
            "takeoff": place(move.takeoff),
            "landing": place(move.landing),
            "window_ticks": move.window_ticks,
            "window_ms": move.window_ms,
            "tightest": move.tightest.input if move.tightest else None,
            "timings": timings,
        }

    unreached = [
        {
            "kind": miss.kind,
            "name": miss.name,
            **place(miss.position),
            "nearest": place(miss.nearest),
            "short_by": miss.short_by,
        }
        for miss in report.unreached
    ]
    blocker = None
    if report.blocker is not None:
        beyond = set(map(id, report.blocker.unreached))
        blocker = {
            "description": report.blocker.description,
            **place(report.blocker.position),
            "order": report.blocker.order,
            "unreached": [n for n, each in enumerate(report.unreached) if id(each) in beyond],
        }
    return {
        "blocker": blocker,
        "passable": report.passable,
        "verdict": report.verdict,
        "exhausted": report.exhausted,
        "quick": report.quick,
        "resolution": report.resolution,
        "tick_rate": report.tick_rate,
        "ticks_searched": report.ticks_searched,
        "route_ticks": len(report.inputs),
        "jumps": list(map(move_facts, report.jumps)),
        "runs": list(map(move_facts, report.runs)),
        "order": report.order,
        "needed": report.needed,
        "moves": report.moves,
        "traps": [{**place(trap.position), "order": trap.order} for trap in report.traps],
        "unreached": unreached,
        "notes": report.notes,
    }
