"""A report in words: worst first, in the coordinates of the level's own editor."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from surefoot import Simulation
from surefoot._formats.places import editor_position
from surefoot.check._report import Jump, Report, Trap, Unreached, Vector

_ROWS_A_KIND = 5
_MOVES = {
    "air": "air jump",
    "wall": "wall jump",
    "ledge": "auto-jump",
    "edge": "auto-jump",
    "dash": "dash",
    "drop": "drop",
    "run": "run",
}
_BAD_STARTS = {
    "stuck": "is inside something solid",
    "crushed": "is inside something solid",
    "hit_hazard": "touches a hazard",
    "fell_out": "is below the level",
}


class Row(NamedTuple):
    """`is_fault`: it is a reason why the report is not ok."""

    what: str
    where: str
    detail: str
    is_fault: bool = False


def summary(report: Report) -> str:
    facts = [_verdict(report)]
    if blocker := report.blocker:
        facts.insert(0, f"{blocker.description} ({_at(report, blocker.position)})")
    if report.quick:
        facts.append("a quick check, with no search for windows, traps or unreached places")
    elif report.passable and not report.exhausted:
        facts.append("the budget was spent before traps were ruled out")
    if report.too_tight:
        facts.append(f"{_moves(report.too_tight)} under {report.min_window * 1e3:.0f} ms")
    if report.traps:
        facts.append(_count(len(report.traps), "trap"))
    if report.unreached:
        facts.append(f"{len(report.unreached):,} unreached")
    return "; ".join(facts)


def advice(report: Report) -> str:
    """What was searched, and what to do about it. Empty if there is nothing to say."""
    if not report.passable and (fault := fault_of_start(report)):
        return fault
    searched = f"{report.ticks_searched:,} ticks: {report.resolution}"
    if not report.exhausted and not (report.quick and report.passable):
        return f"Stopped after {searched}. A larger budget may find more."
    if report.verdict == "no_goal":
        return (
            "Give a goal (--goal, or goal=): a point, an object's name, or an edge such as right."
        )
    return "" if report.passable else f"Searched {searched}."


def why_no_fix(report: Report) -> str:
    if report.verdict == "no_goal" or not report.exhausted or fault_of_start(report):
        return "No fix was looked for, as the level could not be checked to the end."
    if not (report.passable or report._explored.sought):
        return "No fix was found. This one is not for tiles or feel to mend."
    return "No fix was found among the changes that were tried, within the budget."


def rows(report: Report, in_full: bool = False) -> list[Row]:
    """A few of each kind, but every move that is too tight."""
    most = None if in_full else _ROWS_A_KIND
    goals = [each for each in report.unreached if each.kind == "goal" and not report.passable]
    others = report.unreached[len(goals) :]
    folded = () if in_full or report.blocker is None else report.blocker.unreached
    if folded:
        beyond = set(map(id, folded))
        goals, others = [], tuple(each for each in others if id(each) not in beyond)
    jumps = sorted((*report.jumps, *report.runs), key=lambda move: move.window_ticks)
    tight, easy = jumps[: len(report.too_tight)], jumps[len(report.too_tight) :]
    groups = [
        ("", [_beyond(report, folded)] if folded else []),
        ("unreached goals", [_miss(report, each)._replace(is_fault=True) for each in goals]),
        ("traps", [_trap(report, trap) for trap in report.traps]),
        ("", [_jump(report, jump)._replace(is_fault=True) for jump in tight]),
        (
            f"{'moves' if report.runs else 'jumps'}, none tighter",
            [_jump(report, jump) for jump in easy],
        ),
        ("unreached objects", [_miss(report, each) for each in others if each.kind != "surface"]),
        ("unreached surfaces", [_miss(report, each) for each in others if each.kind == "surface"]),
    ]
    return [
        row for name, group in groups for row in _shortened(group, name, most if name else None)
    ]


def story(report: Report) -> list[str]:
    """A line for the order of events, and one for what is needed. None without rules."""
    lines = [f"Order: {', '.join(report.order)}."] if report.order else []
    if report.order and report.exhausted:
        lines.append(f"Needed: {', '.join(report.needed) or 'no item or power-up'}.")
    return lines


def as_text(report: Report) -> str:
    notes = (f"Note: {note}." for note in report.notes)
    return "\n".join(
        filter(
            None, [summary(report), *story(report), *aligned(rows(report)), advice(report), *notes]
        )
    )


def aligned(table: list[Row]) -> Iterator[str]:
    what = max((len(row.what) for row in table), default=0)
    where = max((len(row.where) for row in table), default=0)
    return (f"  {row.what:{what}}  {row.where:{where}}  {row.detail}" for row in table)


def window_in_words(ticks: int, tick_rate: int, min_window: float = 0.0) -> str:
    is_capped = ticks >= max(0.5, min_window) * tick_rate - 1e-6
    more = " or more" if is_capped else ""
    return f"{_count(ticks, 'tick')}, {ticks * 1000 / tick_rate:.0f} ms{more}"


def tight_input(move: Jump) -> str:
    """The name of a move's tightest input. Empty for a press of jump, which goes without saying."""
    return move.tightest.input if move.tightest and move.tightest.input != "press jump" else ""


def fault_of_start(report: Report) -> str:
    """Why the character is lost on the very first tick, if it is."""
    sim = Simulation(report.level, report.tick_rate)
    player = sim.spawn(report.feel)
    where = _at(report, player.position)
    sim.step()
    for event in player.events:
        if fault := _BAD_STARTS.get(event.kind):
            body = f"{report.feel.width:g} x {report.feel.height:g} tiles"
            return f"At the start ({where}) a body of {body} {fault}. Move the start."
    return ""


def _verdict(report: Report) -> str:
    if report.verdict == "no_goal":
        return "no goal to look for"
    if not report.passable:
        return f"no route found ({'search exhausted' if report.exhausted else 'budget spent'})"
    words = f"passable in {len(report.inputs) / report.tick_rate:.1f} s"
    if report.quick:
        return words
    if report.tightest is None:
        return f"{words} with no jump"
    words += f" with {_moves((*report.jumps, *report.runs))}"
    if not report.tightest.timings:
        return f"{words}, and no input to time"
    return f"{words}, tightest {_window(report, report.tightest)}"


def _moves(moves: Sequence[Jump]) -> str:
    runs = sum(move.kind == "run" for move in moves)
    counts = (len(moves) - runs, "jump"), (runs, "timed run")
    return " and ".join(_count(number, noun) for number, noun in counts if number)


def _window(report: Report, move: Jump) -> str:
    if not move.timings:
        return "no press to time"
    window = window_in_words(move.window_ticks, report.tick_rate, report.min_window)
    name = "" if window.endswith("or more") else tight_input(move)
    return f"window {window} ({name})" if name else f"window {window}"


def _shortened(group: list[Row], name: str, most: int | None) -> list[Row]:
    if most is None or len(group) <= most + 1:
        return group
    return [*group[:most], Row("...", "", f"{len(group) - most:,} more {name}")]


def _jump(report: Report, jump: Jump) -> Row:
    detail = f"{_window(report, jump)}; to {_at(report, jump.landing)}"
    return Row(_MOVES.get(jump.kind, "jump"), _at(report, jump.takeoff), detail)


def _beyond(report: Report, folded: Sequence[Unreached]) -> Row:
    """One row for all that the blocker keeps a player from. The goal comes first."""
    objects = Counter(_short_name(each) for each in folded if each.kind == "object")
    names = [name if count == 1 else f"{name} ({count:,})" for name, count in objects.items()]
    if len(names) > _ROWS_A_KIND:
        names = [_count(objects.total(), "object")]
    if surfaces := sum(each.kind == "surface" for each in folded):
        names.append(_count(surfaces, "surface"))
    row = _miss(report, folded[0])
    more = f"; also cut off: {', '.join(names)}" if names else ""
    return row._replace(detail=row.detail + more, is_fault=True)


def _short_name(miss: Unreached) -> str:
    return miss.name if len(miss.name) <= 24 else miss.name[:21] + "..."


def _trap(report: Report, trap: Trap) -> Row:
    way = "to the goal" if report.passable else "back to the start"
    detail = f"no way found {way}" + (", even by dying" if report.level.rules else ", or to die")
    after = f"after {', '.join(trap.order)}: " if trap.order else ""
    return Row("trap", _at(report, trap.position), after + detail, True)


def _miss(report: Report, miss: Unreached) -> Row:
    name = _short_name(miss)
    what = name or miss.kind
    if miss.kind == "goal" and "goal" not in what.casefold():
        what = f"goal {name}"
    detail = f"{miss.short_by:.2f} tiles short, at {_at(report, miss.nearest)}"
    return Row(f"unreached {what}", _at(report, miss.position), detail)


def _at(report: Report, position: Vector) -> str:
    return editor_position(report.level, *position).label


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
