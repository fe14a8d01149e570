"""Make edits to a copy of a level, and put them in words."""

import math

from surefoot import Level
from surefoot._formats.places import EditorPosition, editor_position
from surefoot._search.surfaces.footprints import Cell
from surefoot._world import tiles
from surefoot.check._sketch.sketch import Edits


def edited(level: Level, edits: Edits) -> Level:
    if level.heights is not None:
        heights: list[list[object]] = [list(row) for row in level.heights]
        for (x, z), top in edits.items():
            heights[z][x] = top
        return level.replace(heights=heights)
    width, height = level.size
    cells = bytearray(level._cells or bytes(width * height))
    for (x, y), role in edits.items():
        cells[y * width + x] = tiles.SOLID if role == "solid" else 0
    return level.replace(_cells=bytes(cells))


def real_changes(level: Level, edits: Edits) -> Edits:
    """In order, and without any that a later edit has undone."""
    after = edited(level, edits)
    return {c: edits[c] for c in sorted(edits) if _content(after, c) != _content(level, c)}


def verb_for(level: Level, cell: Cell, edits: Edits) -> str:
    new = edits[cell]
    if level.heights is None:
        return "add" if new == "solid" else "remove"
    old = level.heights[cell[1]][cell[0]]
    assert isinstance(new, float)
    return "fill" if old is None else "raise" if new > old else "lower"


def are_alike(level: Level, edits: Edits, other: Edits, within: float) -> bool:
    """Whether `other` does the same as each of `edits`, no further from it than `within`."""
    return all(
        any(
            math.dist(cell, each) <= within
            and verb_for(level, cell, edits) == verb_for(level, each, other)
            for each in other
        )
        for cell in edits
    )


def in_words(level: Level, edits: Edits) -> str:
    return "; ".join(_phrase(level, cell, edits) for cell in edits)


def cell_position(level: Level, cell: Cell) -> EditorPosition:
    """In the coordinates of the level's own editor."""
    x, v = cell
    if level.heights is None:
        place = editor_position(level, x + 0.5, v + 0.5)
    else:
        place = editor_position(level, x + 0.5, level.heights[v][x] or 0.0, v + 0.5)
    axis = "z" if level.is_height_map else "y"
    return EditorPosition(x, v, "tiles", f"x {x}, {axis} {v}") if place.unit == "tiles" else place


def _phrase(level: Level, cell: Cell, edits: Edits) -> str:
    verb, where = verb_for(level, cell, edits), cell_position(level, cell).label
    if level.heights is None:
        what = "the hazard" if "hazard" in level.roles_at(*cell) else "the tile"
        return f"{verb} {'a tile' if verb == 'add' else what} at {where}"
    if verb == "fill":
        return f"fill the hole at {where} to a height of {edits[cell]:g}"
    return f"{verb} the column at {where} from {_content(level, cell):g} to {edits[cell]:g}"


def _content(level: Level, cell: Cell) -> object:
    return level.roles_at(*cell) if level.heights is None else level.heights[cell[1]][cell[0]]
