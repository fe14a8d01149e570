"""`surefoot info`: what Surefoot makes of a level file."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from surefoot._cli.level_options import LevelOptions, with_level_options
from surefoot._cli.output import console, needs_play_extra, printable, say, say_json, writing
from surefoot._cli.paths import one_matching, with_home
from surefoot._formats.load import level_names
from surefoot._formats.notes import start_advice, verdict_notes
from surefoot._formats.places import editor_position
from surefoot._formats.rule_notes import RuleReview
from surefoot._formats.source import Reason, source_of
from surefoot._formats.toml.writing import assignments, tidy
from surefoot._formats.wording import some, tally
from surefoot._world import tiles
from surefoot._world.level import Level
from surefoot._world.rooms import Room
from surefoot._world.rules import Rule, as_written
from surefoot._world.shapes import Box

app = typer.Typer()

_MOST_GOALS = 1000
_IS_GOAL = bytes(bool(bits & tiles.GOAL) for bits in range(256))


@app.command()
@with_level_options
def info(
    path: Annotated[
        Path,
        typer.Argument(metavar="LEVEL", help="A level file of any format.", callback=one_matching),
    ],
    options: LevelOptions,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead.")] = False,
    picture: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help="Draw the collision.", callback=with_home)
    ] = None,
) -> None:
    """Show a level's size, its layers, each role and why, its rules, its start and its goal."""
    level = options.open(path).level
    facts = _facts(path, level)
    if picture is not None:
        with needs_play_extra("--picture"):
            from surefoot._playground.picture import LevelPicture
        LevelPicture(level).save(picture)
    if as_json:
        say_json(facts)
    else:
        _show(facts, start_advice(level))
        if picture is not None:
            say(f"Wrote {picture}")


def say_guesses(level: Level, *, with_notes: bool = True) -> None:
    """Tell the user, on standard error, what was guessed about a level's file."""
    source = source_of(level)
    guessed: dict[str, list[str]] = {}
    for reason in source.reasons:
        if reason.guessed:
            guessed.setdefault(reason.role, []).append(reason.what)
    for role, things in guessed.items():
        say(f"Guessed {role}: {some(things, '; ')}", errors=True, style="dim")
    for note in source.notes if with_notes else ():
        say(f"Note: {note}.", errors=True, style="dim")


def _facts(path: Path, level: Level) -> dict[str, Any]:
    source = source_of(level)
    goals = (_place(level, feet) for feet in _goals(level))
    review = RuleReview(level) if level.rules else None
    return {
        "file": str(path),
        "format": source.format,
        "name": level.name,
        "levels": level_names(path) if source.format == "ldtk" else [],
        "world": "height_map" if level.is_height_map else "side_view",
        "size": level.size,
        "tile_size": level.tile_size,
        "layers": [dataclasses.asdict(layer) for layer in source.layers],
        "roles": [dataclasses.asdict(reason) for reason in _reasons(level)],
        "start": None if level.start is None else _place(level, level.start),
        "goals": [goal for goal, _ in zip(goals, range(_MOST_GOALS), strict=False)],
        "objects": dict(Counter(thing.kind or thing.name for thing in level.objects)),
        "rules": [_rule(rule, review) for rule in level.rules if review],
        "rooms": [_room(room, level) for room in level.rooms],
        "notes": (*verdict_notes(level), *source.asides, *(review.asides() if review else ())),
    }


def _rule(rule: Rule, review: RuleReview) -> dict[str, Any]:
    matched = Counter(thing.name for thing in review.matches(rule))
    return {"on": rule.on, "rule": as_written(rule), "count": matched.total(), "matched": matched}


def _room(room: Room, level: Level) -> dict[str, Any]:
    x0, y0, z0, x1, y1, z1 = room.bounds
    low, high = (z0, z1) if level.is_height_map else (y0, y1)
    return {"name": room.name, "at": (x0, low), "size": (x1 - x0, high - low)}


def _reasons(level: Level) -> list[Reason]:
    source = source_of(level)
    if source.format != "surefoot":
        return list(source.reasons)
    counts: Counter[tuple[str, str]] = Counter()
    for bits, count in sorted(Counter(level._cells).items()):
        counts.update({(role, "tiles"): count for role in sorted(tiles.roles_of(bits))})
    for shape in level.shapes:
        moves = isinstance(shape, Box) and shape.route and shape.role in ("solid", "one_way")
        counts["moving_platform" if moves else shape.role, "shapes"] += 1
    return [Reason(role, what, count, "the level file") for (role, what), count in counts.items()]


def _goals(level: Level) -> Iterator[tuple[float, ...]]:
    for shape in level.shapes:
        if shape.role == "goal":
            x, y, z, right, _, front = shape.bounds
            yield ((x + right) / 2, y, (z + front) / 2)[: 3 if level.is_height_map else 2]
    marks, index = level._cells.translate(_IS_GOAL), -1
    while (index := marks.find(1, index + 1)) >= 0:
        row, column = divmod(index, level.size[0])
        yield column + 0.5, float(row)


def _place(level: Level, feet: Sequence[float]) -> dict[str, Any]:
    return {"tiles": feet, "editor": editor_position(level, *feet)._asdict()}


def _show(facts: dict[str, Any], advice: str) -> None:
    pixels = " of {:g} x {:g} pixels".format(*facts["tile_size"]) if facts["tile_size"] else ""
    name = f", level {facts['name']}" if facts["name"] else ""
    say(f"{facts['file']}{name}", style="bold")
    world, (width, height) = facts["world"].replace("_", " "), facts["size"]
    say(f"{facts['format']}, {world}, {width} x {height} tiles{pixels}")
    if any(layer["kind"] != "grid" for layer in facts["layers"]):
        layers = ((each["name"], each["kind"], each["count"]) for each in facts["layers"])
        _show_table(("Layer", "Kind", "Count"), layers)
    if facts["roles"]:
        roles = (
            (each["role"], each["what"], each["count"], "guessed: " * each["guessed"] + each["why"])
            for each in facts["roles"]
        )
        _show_table(("Role", "What", "Count", "Why"), roles)
    if facts["rules"]:
        _show_table(("Rule on", "Keys", "Matches"), map(_rule_row, facts["rules"]))
    if facts["rooms"]:
        _show_table(("Room", "At", "Size"), map(_room_row, facts["rooms"]))
    start, goals = facts["start"], [_spell(goal) for goal in facts["goals"]]
    say(f"\nStart: {_spell(start) if start else f'none. {advice}'}")
    say(f"Goal: {some(goals, '; ') or 'none. Give one with --goal'}")
    if facts["objects"]:
        say(f"Objects: {tally(facts['objects'])}")
    if len(facts["levels"]) > 1:
        say(f"Levels: {', '.join(facts['levels'])}")
    for note in facts["notes"]:
        say(f"Note: {note}.")


def _rule_row(facts: dict[str, Any]) -> tuple[str, str, str]:
    keys = {key: tidy(value) for key, value in facts["rule"].items() if key != "on"}
    return facts["on"], ", ".join(assignments(keys)), tally(facts["matched"]) or "nothing"


def _room_row(facts: dict[str, Any]) -> tuple[str, str, str]:
    return facts["name"], "{:g}, {:g}".format(*facts["at"]), "{:g} x {:g}".format(*facts["size"])


def _show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(
            heading, justify="right" if heading == "Count" else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    say("")
    with writing():
        console().print(table)


def _spell(place: dict[str, Any]) -> str:
    in_tiles = ", ".join(f"{round(number, 2):.10g}" for number in place["tiles"])
    editor = place["editor"]
    return f"({in_tiles})" if editor["unit"] == "tiles" else f"{editor['label']} = ({in_tiles})"
