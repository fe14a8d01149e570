import enum

import numpy
import pytest
from formats.builders import drawn

from surefoot import Box, InvalidValueError, Level

ROWS = [[0, 0, 2], [1, 0, 13]]
CELLS = {(2, 0): 2, (0, 1): 1, (2, 1): 13}
Kind = enum.Enum("Kind", {"AIR": 0, "ROCK": 1})


@pytest.mark.parametrize(
    "grid",
    [
        ROWS,
        [[-1, -1, 0], [1, -1, 13]],
        [[None, None, 2], [1, None, 13]],
        [["0", "0", " 2"], ["1", "0", "13"]],
        [[0, 0, 2], (1, 0, 13.0)],
        ["002\n", "101\n"],
        ["  #", "#.#"],
        "..#\n#.#",
        [[Kind.AIR, Kind.AIR, Kind.ROCK], [Kind.ROCK, Kind.AIR, Kind.ROCK]],
        numpy.array(ROWS, dtype="uint8"),
        numpy.array(ROWS) > 0,
        numpy.array([[numpy.nan, numpy.nan, 2], [1, numpy.nan, 13]]),
        CELLS,
        set(CELLS),
        {(x, y): value for y, row in enumerate(ROWS) for x, value in enumerate(row)},
        {f"{x};{y}": {"type": "grass", "variant": value} for (x, y), value in CELLS.items()},
        {f"{x},{y}": value for (x, y), value in CELLS.items()},
        {str((x - 5, y - 1)): value for (x, y), value in CELLS.items()},
    ],
    ids=range(18),
)
def test_grids_as_games_keep_them(grid):
    assert [row[:3] for row in drawn(Level.from_grid(grid))] == ["..#", "#.#"]


@pytest.mark.parametrize("solid", [[1, 13], "1,13", range(1, 14, 12), {"1", 13.0, 77}, "1-1,10-20"])
def test_roles_select_whole_values(solid):
    level = Level.from_grid([[9, 3, 2], [1, 0, 13]], {"solid": solid, "start": 9, "zone": 2})
    assert (drawn(level), level.start) == (["...", "#.#"], (0.5, 1))
    assert level.shapes == (Box(2, 1, 1, 1, role="zone", name="2"),)


@pytest.mark.parametrize(
    ("rows", "roles"),
    [
        (["P.w?", "XS-"], {"solid": "XS?", "start": "P", "zone": "w", "one_way": "-"}),
        (["9000", "1231"], {"solid": "12", "hazard": 3, "start": 9}),
        (["P.HG", "#/-^"], None),
    ],
)
def test_strings_are_read_as_from_text_reads_them(rows, roles):
    assert Level.from_grid(rows, roles) == Level.from_text("\n".join(rows), roles)


def test_words_as_values_with_shapes_and_a_start():
    cells = {"1;0": {"type": "decor"}, "1;2": {"type": "stone"}, "2;2": "grass"}
    goal = Box(2, 1, 1, 1, role="goal")
    level = Level.from_grid(cells, {"solid": ["stone", "grass"]}, shapes=[goal], start=(1.5, 1))
    assert (drawn(level), level.shapes, level.start) == (["...", "...", ".##"], (goal,), (1.5, 1))


@pytest.mark.parametrize(
    ("grid", "roles", "cause"),
    [
        ([], None, "empty"),
        ({}, None, "empty"),
        ([0, 1, 1], None, "row 0 of the grid must be a list"),
        (7, None, "list of rows"),
        ([[5, 5, 7]], None, "nothing says what is solid.*'7'"),
        ([[0] * 9 + [-1, 1]], None, "nothing says"),
        ({(0, 0): 0, (3, 3): 1}, None, "nothing says"),
        ({(0, 0): "grass", (3, 3): "decor"}, None, "nothing says"),
        ([[1, 2]], {"solid": 12}, "matches nothing"),
        ([[1, 2]], {"soild": 1}, "Did you mean 'solid'"),
        ([[9, 9]], {"start": 9}, "2 cells of the grid are the start"),
        ({"tilemap": {}}, None, "x;y.*'tilemap'"),
        ({(0.5, 1): 1}, None, "whole number"),
        ({(0, 0): {"variant": 1}}, None, "needs a key 'type'"),
        ({(32 * x, 64): 1 for x in range(5)}, None, "look like pixels"),
        ({(999_999, 999_999): 1}, None, "past the limit"),
        (numpy.broadcast_to(0, (10**5, 10**5)), None, "past the limit"),
    ],
    ids=range(17),
)
def test_a_grid_in_doubt_is_refused(grid, roles, cause):
    with pytest.raises(InvalidValueError, match=cause):
        Level.from_grid(grid, roles)
