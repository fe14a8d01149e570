"""Read a side view drawn in characters."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._world import tiles
from surefoot._world.limits import check_size
from surefoot._world.shapes import Box

Roles = Mapping[str, str | int | Iterable[str | int]]
"""For each role, what has it: one selector or several."""

LEGEND = {
    "solid": "#",
    "one_way": "-",
    "slope_up": "/",
    "slope_down": "\\",
    "ladder": "H",
    "hazard": "^",
    "bumper": "B",
    "start": "P",
    "goal": "G",
}
EMPTY = ". "
GRID_ROLES = (*LEGEND, "moving_platform", "zone")
_MOST_LISTED = 12


@dataclass(frozen=True)
class TextMap:
    size: tuple[int, int]
    cells: bytes
    start: tuple[float, float] | None
    boxes: tuple[Box, ...]
    notes: tuple[str, ...] = ()


def read_text_map(text: str, roles: Roles | None) -> TextMap:
    """The cells of `text`, bottom row first. Errors count lines and columns from 1."""
    rows, first_line = split_rows(text)
    check_size(max(map(len, rows)), len(rows))
    present = set().union(*rows)
    if roles is None:
        _refuse_unknown(rows, first_line, present - set(EMPTY) - set(LEGEND.values()))
    legend = LEGEND if roles is None else _legend_from(roles, present)
    refuse_second_start(rows, first_line, legend.get("start", ""))
    notes = (
        unclaimed_notes("characters", Counter("".join(rows)), "".join(legend.values()), EMPTY)
        if roles is not None
        else ()
    )
    return replace(map_of(rows, legend), notes=notes)


def unclaimed_notes(
    noun: str, counts: Counter[str], claimed: Iterable[str], blanks: Iterable[str]
) -> tuple[str, ...]:
    """A note on the values that have no role, but for the empty space.

    That is `blanks`, or if the grid has none of them, the commonest of the rest.
    """
    with_role, empty = set(claimed), set(blanks)
    left = [each for each, _ in counts.most_common() if each not in with_role]
    left = left[1:] if empty.isdisjoint(left) else [each for each in left if each not in empty]
    listed = ", ".join(f"{brief(each)} ({counts[each]:,})" for each in left[:_MOST_LISTED])
    listed += f" and {len(left) - _MOST_LISTED:,} more" if left[_MOST_LISTED:] else ""
    return (f"these {noun} have no role, so they are empty: {listed}",) if left else ()


def map_of(rows: list[str], legend: Mapping[str, str]) -> TextMap:
    """What `rows` draw, top row first. `legend` has the characters of each role."""
    size, present = (max(map(len, rows)), len(rows)), set().union(*rows)
    bits = dict.fromkeys(map(ord, present), 0)
    for role, bit in tiles.BITS.items():
        for character in present.intersection(legend.get(role, "")):
            bits[ord(character)] |= bit
    cells = b"".join(
        row.translate(bits).encode("latin-1").ljust(size[0], b"\0") for row in reversed(rows)
    )
    kinds = [(legend.get("moving_platform", ""), "solid", "moving_platform")]
    kinds += [(character, "zone", character) for character in dict.fromkeys(legend.get("zone", ""))]
    boxes = tuple(
        Box(run.start(), len(rows) - 1 - index, len(run[0]), 1, role=role, name=name)
        for characters, role, name in kinds
        for index, run in find_runs(rows, characters)
    )
    starts = find_runs(rows, legend.get("start", ""))
    start = next(((run.start() + 0.5, len(rows) - 1.0 - index) for index, run in starts), None)
    return TextMap(size, cells, start, boxes)


def split_rows(text: str) -> tuple[list[str], int]:
    """The rows without the blank lines around them, and the line number of the first."""
    values.instance("the map", text, str)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("\n"):  # A triple-quoted string, indented with the code around it.
        from textwrap import dedent  # Slow to import, and most maps do not need it.

        text = dedent(text)
    blank_above = len(text) - len(text.lstrip("\n"))
    rows = [row.rstrip("\t") for row in text[blank_above:].split("\n")]
    while rows and not rows[-1].strip():
        rows.pop()
    if not rows:
        raise InvalidValueError("the map is empty. Draw at least one row, such as 'P..G'.")
    return rows, blank_above + 1


def find_runs(rows: list[str], characters: Iterable[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Each unbroken run of `characters`, with the index of its row."""
    wanted = re.escape("".join(characters))
    if wanted:
        pattern = re.compile(f"[{wanted}]+")
        for index, row in enumerate(rows):
            for run in pattern.finditer(row):
                yield index, run


def _refuse_unknown(rows: list[str], first_line: int, unknown: set[str]) -> None:
    for index, run in find_runs(rows, unknown):
        legend = ", ".join(f"{character} {role}" for role, character in LEGEND.items())
        raise InvalidValueError(
            f"line {first_line + index}, column {run.start() + 1}: unknown character "
            f"{run[0][0]!r}. The legend is {legend}, and . or space for empty. For other "
            f'characters give roles, such as roles={{"solid": "X"}} or --solid X.'
        )


def _legend_from(roles: Roles, present: set[str]) -> dict[str, str]:
    values.instance("roles", roles, Mapping, 'Write roles={"solid": "X"}.')
    legend = {}
    for role, chosen in roles.items():
        if role not in GRID_ROLES:
            raise InvalidValueError(unknown_name("role", role, GRID_ROLES))
        parts = [chosen] if isinstance(chosen, str | int) else chosen
        characters = values.sequence(f"roles[{role!r}]", parts, "characters")
        legend[role] = "".join(map(values.as_text, characters))
        # One legend serves a game's every level, so it is enough that one character is here.
        if legend[role] and present.isdisjoint(legend[role]):
            raise InvalidValueError(
                f"{role} is given as {brief(legend[role])}, which matches nothing. "
                f"The map has {brief(''.join(sorted(present)))}."
            )
    return legend


def refuse_second_start(rows: list[str], first_line: int, characters: str) -> None:
    places = ((row, x) for row, run in find_runs(rows, characters) for x in range(*run.span()))
    for row, column in islice(places, 1, 2):
        raise InvalidValueError(
            f"line {first_line + row}, column {column + 1}: a second start. Keep one."
        )
