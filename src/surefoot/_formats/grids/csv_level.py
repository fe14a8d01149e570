"""A grid of numbers as a level: a side view of numbered tiles, or a height map."""

import re
from array import array
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from surefoot._base.errors import InvalidValueError
from surefoot._formats.building.side_view import build_level
from surefoot._formats.grids.number_grid import NumberGrid, looks_like_numbers, read_numbers
from surefoot._formats.limits import Budgets
from surefoot._formats.request import Request, how_to_give
from surefoot._formats.roles.assign import assign
from surefoot._formats.roles.assignment import GIVEN, Assignment
from surefoot._formats.roles.things import Thing, inventory
from surefoot._formats.scene import Chunk, Label, Layer, Scene, Tile
from surefoot._formats.source import LayerSummary, source_of, with_source
from surefoot._formats.toml.legend import Meaning, legend_reasons, placed_by
from surefoot._world.level import Level

_BLANK = 1 << 40
# Tiled's CSV export keeps a tile's flips in the top bits of its number.
_ID_BITS = (1 << 28) - 1
_AS_HEIGHTS = "If the numbers are heights, add --heights (in Python, heights=True)."
# With both 0 and -1 in a grid, this many times more zeros puts it in doubt which is empty.
_DOUBT = 4
# Larger numbers are more likely tiles than heights.
_TALLEST = 12


def read_height_map(text: str, request: Request) -> Level:
    if given := sorted((request.roles or {}).keys() - request.project_wide):
        raise InvalidValueError(
            f"{given[0]} cannot be selected in a height map, whose numbers are all heights. "
            "Give the start and the goal as points, such as 2,3."
        )
    if not looks_like_numbers(text):  # Without separators, each digit is a column.
        text = re.sub(r"(?m)^[0-9.]+[ \t]*$", lambda row: " ".join(row[0].strip()), text)
    grid = read_numbers(text, as_heights=True)
    filled = sum(len(row) - row.count(None) for row in grid.rows)
    return with_source(
        Level.from_heights(grid.rows),
        format="csv",
        layers=(LayerSummary("", "grid", filled),),
        notes=grid.notes,
        row_lines=grid.lines,
    )


def read_side_view(text: str, request: Request, project_legend: Mapping[str, Meaning]) -> Level:
    grid = read_numbers(text)
    scene = _scene(grid)
    assigned = assign(scene, request, guessing=False)
    legend = _take_legend(assigned, project_legend)
    empty = _empty_value(scene.layers[0])
    if request.roles is None or request.adds:
        _guess(scene, assigned, empty)
    counts = scene.layers[0].counts
    space = max(counts, key=counts.__getitem__, default=None) if empty is None else empty
    assigned.things = [t for t in assigned.things if t.value != space or t in assigned.roles]
    level = build_level(scene, assigned, "csv")
    if legend:
        level = _with_legend(level, scene.layers[0], legend)
    filled = counts.total() - (0 if empty is None else counts[empty])
    advice = [_AS_HEIGHTS[:1].lower() + _AS_HEIGHTS[1:-1]] if _looks_like_heights(grid) else []
    return with_source(
        level,
        layers=(LayerSummary("", "grid", filled),),
        row_lines=grid.lines,
        asides=(*source_of(level).asides, *advice),
    )


def _take_legend(assigned: Assignment, legend: Mapping[str, Meaning]) -> dict[Thing, Meaning]:
    """Give whole tiles their roles, and take out the values that place shapes or objects."""
    placing: dict[Thing, Meaning] = {}
    for thing in assigned.things:
        meaning = None if thing in assigned.roles else legend.get(str(thing.number))
        if isinstance(meaning, tuple):
            assigned.roles[thing] = {role: GIVEN for role in meaning if role != "empty"}
            assigned.start = assigned.start or (thing if "start" in meaning else None)
        elif meaning:
            placing[thing] = meaning
            assigned.ruled.pop(thing, None)
    assigned.things = [thing for thing in assigned.things if thing not in placing]
    return placing


def _with_legend(level: Level, layer: Layer, legend: dict[Thing, Meaning]) -> Level:
    """The grid is spelt in characters, as that is what a legend places things by."""
    letters = {thing.number: chr(0x100 + index) for index, thing in enumerate(legend)}
    spelt = {thing.value: letters[thing.number] for thing in legend}
    rows = ["".join(spelt.get(each, " ") for each in row) for _, row in layer.chunks[0].rows()]
    shapes, objects = placed_by(
        {letters[t.number]: each for t, each in legend.items()}, rows, Budgets()
    )
    counts: Counter[str] = Counter()
    for thing in legend:
        counts[str(thing.number)] += thing.count
    reasons = legend_reasons({str(t.number): each for t, each in legend.items()}, "value", counts)
    level = level.replace(shapes=[*level.shapes, *shapes], objects=[*level.objects, *objects])
    return with_source(level, reasons=(*source_of(level).reasons, *reasons))


def _looks_like_heights(grid: NumberGrid) -> bool:
    """Whether it holds plateaus of several small numbers, and has no floor as a side view would."""
    tops = {number for number in set().union(*grid.rows) if number}
    if any(grid.rows[-1]) or len(tops) < 2 or not all(0 < top <= _TALLEST for top in tops):
        return False
    cells = (pair for rows in pairwise(grid.rows) for pair in zip(*rows, strict=True) if pair[0])
    continues = [number == south for number, south in cells]
    return 2 * sum(continues) >= len(continues)


def _scene(grid: NumberGrid) -> Scene:
    numbers = {number for number in set().union(*grid.rows) if number is not None}
    Budgets().tile_kinds.spend(len(numbers))
    fractions = {number for number in numbers if not number.is_integer()}
    for line, row in zip(grid.lines, grid.rows, strict=True) if fractions else ():
        for column, number in enumerate(row, 1):
            if number in fractions:
                raise InvalidValueError(
                    f"line {line}, column {column}: {number} is not a tile number. {_AS_HEIGHTS}"
                )
    values: dict[float | None, int] = {number: int(number) for number in sorted(numbers)}
    tiles = {v: Tile(v & _ID_BITS if abs(v) > _ID_BITS else v) for v in values.values()}
    values[None] = _BLANK
    cells = array("q")
    for row in grid.rows:
        cells.extend(map(values.__getitem__, row))
    width = len(grid.rows[0])
    layer = Layer(Label(), "grid", chunks=(Chunk(0, 0, width, cells),), tiles=tiles)
    return Scene((width, len(grid.rows)), (1.0, 1.0), (layer,), notes=grid.notes)


def _empty_value(layer: Layer) -> int | None:
    """-1 where it occurs, as in Tiled's export, where 0 is a tile. None if it is in doubt."""
    counts = layer.counts
    if counts[-1]:
        return None if len(counts) > 2 and counts[0] > _DOUBT * counts[-1] else -1
    if counts[0]:
        return 0
    return _BLANK if counts.total() < len(layer.chunks[0].cells) or len(counts) == 1 else None


def _guess(scene: Scene, assigned: Assignment, empty: int | None) -> None:
    if empty is None:
        commonest = max(assigned.things, key=lambda thing: thing.count)
        others = [str(t.number) for t in assigned.things if t is not commonest and t.number != -1]
        raise InvalidValueError(
            f"nothing says which number is empty. {inventory(scene, assigned.things)}\n"
            f"Say which are solid, such as: {how_to_give({'solid': ','.join(others[:40])})}\n"
            f"{_AS_HEIGHTS}"
        )
    why = f"{'a blank cell' if empty == _BLANK else empty} is taken for empty, and the rest is not"
    for thing in assigned.things:
        if thing.value != empty:
            assigned.roles.setdefault(thing, {"solid": why})
