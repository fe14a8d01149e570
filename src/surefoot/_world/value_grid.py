"""Read a side view from a game's own data: rows of values, or a mapping of cells."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from enum import Enum
from itertools import chain
from numbers import Real
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._world.limits import MAX_SIDE, check_size
from surefoot._world.text_map import EMPTY, GRID_ROLES, LEGEND, TextMap, map_of, unclaimed_notes

_BLANK = ""
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_RANGE = re.compile(r"(-?[0-9]{1,18})(?:-|\.\.)(-?[0-9]{1,18})")
_CELL_KEY = re.compile(r"[(\[ ]*(-?[0-9]{1,9})(?:\.0)?[ ,;:_x|]+(-?[0-9]{1,9})(?:\.0)?[)\] ]*")
# Where a cell is a dict, the first of these keys says what it is.
_KIND_KEYS = ("type", "kind", "tile", "name", "id")
_MOST_VALUES = 50_000
# With both 0 and -1 in a grid, this many times more zeros puts it in doubt which is empty.
_DOUBT = 4
# Keys that are all multiples of this or more are pixels.
_SMALLEST_TILE = 8


def read_value_grid(grid: object, roles: Mapping[str, Any] | None) -> TextMap:
    """Each value is spelt as text, so that 1, 1.0 and "1" are one, and is given a character."""
    is_sparse = isinstance(grid, Mapping | Set)
    rows = _rows_of_cells(grid) if isinstance(grid, Mapping | Set) else _rows(grid)
    is_drawn = not is_sparse and all(isinstance(row, str) for row in rows)
    counts: Counter[str] = Counter()
    for row in rows:
        counts.update(row)
    if not counts:
        raise InvalidValueError("the grid is empty. Give at least one cell.")
    if len(counts) > _MOST_VALUES:
        raise InvalidValueError(f"the grid is past the limit of {_MOST_VALUES:,} different values")
    chosen = _guessed(counts, is_sparse) if roles is None else _selected(roles, counts, is_drawn)
    if (starts := sum(counts[value] for value in chosen.get("start", ()))) > 1:
        raise InvalidValueError(f"{starts:,} cells of the grid are the start. Keep one.")
    characters = {value: chr(0x100 + index) for index, value in enumerate(counts)}
    drawn = map_of(
        ["".join(map(characters.__getitem__, row)) for row in rows],
        {role: "".join(map(characters.__getitem__, each)) for role, each in chosen.items()},
    )
    names = {character: value for value, character in characters.items()}
    boxes = tuple(replace(box, name=names.get(box.name, box.name)) for box in drawn.boxes)
    blanks = (_BLANK, *EMPTY, "-1" if counts["-1"] else "0")
    notes = unclaimed_notes("values", counts, chain(*chosen.values()), blanks)
    return replace(drawn, boxes=boxes, notes=notes)


def _rows(grid: Any) -> Sequence[Sequence[str]]:
    if getattr(grid, "ndim", 0) >= 2:  # A NumPy array.
        check_size(grid.shape[1], grid.shape[0])
    rows = [
        row.rstrip("\r\n") if isinstance(row, str) else _row(index, row)
        for index, row in enumerate(values.sequence("the grid", grid, "rows"))
    ]
    check_size(max(map(len, rows), default=0), len(rows))
    return [row if isinstance(row, str) else list(map(_spelt, row)) for row in rows]


def _row(index: int, row: Any) -> tuple[Any, ...]:
    row = row.tolist() if hasattr(row, "tolist") else row
    is_bytes = isinstance(row, bytes)
    return tuple(row) if is_bytes else values.sequence(f"row {index} of the grid", row, "cells")


def _rows_of_cells(grid: Mapping[Any, Any] | Set[Any]) -> list[list[str]]:
    """The level begins at cell (0, 0), or further up or left if any cell is there."""
    given = grid if isinstance(grid, Mapping) else dict.fromkeys(grid, 1)
    cells = {_cell(key): _spelt(value) for key, value in given.items()}
    if not cells:
        return []
    xs, ys = zip(*cells, strict=True)
    if len(cells) > 3 and (step := math.gcd(*xs, *ys)) >= _SMALLEST_TILE:
        raise InvalidValueError(
            f"every key is a multiple of {step}, so they look like pixels. Give columns and rows, "
            f"such as (x // {step}, y // {step})."
        )
    left, top = min(0, *xs), min(0, *ys)
    width, height = max(xs) - left + 1, max(ys) - top + 1
    check_size(width, height)
    rows = [[_BLANK] * width for _ in range(height)]
    for (x, y), value in cells.items():
        rows[y - top][x - left] = value
    return rows


def _cell(key: object) -> tuple[int, int]:
    if isinstance(key, str) and (found := _CELL_KEY.fullmatch(key)):
        return int(found[1]), int(found[2])
    if isinstance(key, tuple) and len(key) == 2:
        name = f"each number of the key {brief(key)}"
        x, y = (values.whole_number(name, each, -MAX_SIDE, MAX_SIDE) for each in key)
        return x, y
    raise InvalidValueError(f'each key of the grid must be (x, y) or "x;y", not {brief(key)}')


def _spelt(value: Any) -> str:
    if type(value) is int and abs(value) < 2**64:
        return str(value)
    if isinstance(value, str):
        return value.strip() or value[:1]
    if isinstance(value, Mapping):
        for key in (key for key in _KIND_KEYS if key in value):
            return _spelt(value[key])
        raise InvalidValueError(f"a cell that is a dict needs a key 'type', unlike {brief(value)}")
    if isinstance(value, Enum):
        return _spelt(value.value)
    value = value.tolist() if hasattr(value, "tolist") else value
    if value is None or value != value:  # NaN is pandas' blank.
        return _BLANK
    if isinstance(value, Real):
        return repr(values.number("a cell", value)).removesuffix(".0")
    return repr(tuple(value)) if isinstance(value, list | tuple) else str(value)


def _guessed(counts: Counter[str], is_sparse: bool) -> dict[str, list[str]]:
    """Characters go by the legend. Of numbers, -1 is empty if it occurs, and otherwise 0."""
    present = [value for value in counts if value not in (_BLANK, *EMPTY)]
    if set(present) <= set(LEGEND.values()):
        return {role: [each] for role, each in LEGEND.items() if each in counts}
    if set(present) <= set(GRID_ROLES):
        return {role: [role] for role in present}
    zeros, empty = counts["0"], "-1" if counts["-1"] else "0"
    is_clear = (len(present) == 1 and not zeros) or all(map(_INTEGER.fullmatch, present))
    if counts["-1"]:
        is_clear &= len(present) < 3 or zeros <= _DOUBT * counts["-1"]
    elif zeros:  # Where cells can be left out, 0 may be the first tile.
        is_clear &= not (is_sparse and counts[_BLANK]) and counts[_BLANK] <= zeros
    else:
        is_clear &= len(present) < len(counts) or len(present) == 1 or is_sparse
    if not is_clear:
        example = next(
            (each for each, _ in counts.most_common()[1:] if each in present), present[0]
        )
        raise InvalidValueError(
            f"nothing says what is solid. The grid has {_listed(counts)}. "
            f'Give roles, such as roles={{"solid": [{example!r}]}}.'
        )
    return {"solid": [value for value in present if value != empty]}


def _selected(
    roles: Mapping[str, Any], counts: Counter[str], is_drawn: bool
) -> dict[str, list[str]]:
    values.instance("roles", roles, Mapping, 'Write roles={"solid": [1, 2]}.')
    chosen = {}
    for role, given in roles.items():
        if role not in GRID_ROLES:
            raise InvalidValueError(unknown_name("role", role, GRID_ROLES))
        is_several = isinstance(given, Iterable) and not isinstance(given, str)
        selectors = [each for each in (given if is_several else [given]) if _spelt(each)]
        matches = (value for each in selectors for value in _matches(each, counts, is_drawn))
        chosen[role] = list(dict.fromkeys(matches))
        # One set of roles serves a game's every level, so it is enough that one value is here.
        if selectors and not chosen[role]:
            raise InvalidValueError(
                f"{role} is given as {brief(given)}, which matches nothing. "
                f"The grid has {_listed(counts)}."
            )
    return chosen


def _matches(selector: object, counts: Counter[str], is_drawn: bool) -> list[str]:
    """A value, or text that holds several: "1,2", "5-24" or "XS?"."""
    text = _spelt(selector)
    if text in counts or not isinstance(selector, str):
        return [text] if text in counts else []
    numbers = [value for value in counts if _INTEGER.fullmatch(value)]
    has_letters = bool(counts.keys() - {*numbers, _BLANK, *EMPTY})
    is_characters = all(len(value) < 2 for value in counts) and (is_drawn or has_letters)
    if is_characters and ("-" in counts or not _RANGE.fullmatch(text)):
        return [character for character in selector if character in counts]
    found = []
    for part in map(str.strip, text.split(",")):
        if span := _RANGE.fullmatch(part):
            found += [each for each in numbers if int(span[1]) <= int(each) <= int(span[2])]
        elif part and part in counts:
            found.append(part)
    return found


def _listed(counts: Counter[str]) -> str:
    return ", ".join(brief(value) for value, _ in counts.most_common(30) if value != _BLANK)
