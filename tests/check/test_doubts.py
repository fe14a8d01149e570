"""What could make a PASS false is left out of the verdict, or named beside it."""

from pathlib import Path

import pytest

from surefoot import Box, Feel, Level, LevelObject, load_level
from surefoot.check import check_level

TWO_DOORS = "D................D\n" * 3 + "###............###"


@pytest.mark.parametrize("as_tiles", [True, False])
@pytest.mark.parametrize(("floor", "verdict"), [(".", "no_route"), ("#", "passable")])
def test_a_goal_that_the_start_touches_does_not_count(as_tiles, floor, verdict):
    text = TWO_DOORS.replace("###" + "." * 12, "###" + floor * 12)
    doors = [Box(x, y, 1, 1, role="goal") for x in (0, 17) for y in (1, 2, 3)]
    roles = {"solid": "#", "goal": "D"} if as_tiles else {"solid": "#"}
    text = text if as_tiles else text.replace("D", ".")
    level = Level.from_text(text, roles, shapes=[] if as_tiles else doors, start=(0.5, 1))
    report = check_level(level)
    assert report.verdict == verdict
    assert report.notes == ("the start (x 0.5, y 1) touches a goal, which does not count",)
    assert f"Note: {report.notes[0]}." in str(report)
    assert not report.passable or report.path[-1][0] > 16


def test_a_level_whose_only_goal_is_at_the_start_has_none():
    level = Level.from_heights([[0, 0]], shapes=[Box(0, 0, 1, 1, role="goal")], start=(0.5, 0, 0.5))
    assert check_level(level).verdict == "no_goal"


def test_a_goal_beside_the_start_counts():
    report = check_level(Level.from_text("PG\n##"))
    assert (report.ok, report.notes) == (True, ())


def test_it_names_what_the_route_crosses_that_has_no_role():
    things = [
        LevelObject("", 3.5, 1, width=1, height=2, kind="Door"),
        LevelObject("coin", 2.5, 1),
        LevelObject("Lever", 3.5, 20),
    ]
    report = check_level(Level.from_text("P....G\n######").replace(objects=things))
    (note,) = report.notes
    assert report.passable
    assert note.startswith("the route crosses 'Door' (x 3.5, y 1), which has no role")


@pytest.mark.parametrize(("feel", "count"), [(None, 1), (Feel.preset("height_map"), 0)])
def test_a_height_map_with_the_default_feel_gets_a_note(feel, count):
    level = Level.from_heights([[0, 0]], shapes=[Box(1, 0, 1, 1, role="goal")], start=(0.5, 0, 0.5))
    assert str(check_level(level, feel)).count("made for side views") == count


@pytest.mark.parametrize(
    ("grid", "roles", "listed"),
    [
        ("P.D.G\nXXXXX", {"solid": "X", "start": "P", "goal": "G"}, ["'D' (1)"]),
        ([[9, 0, 7, 7, 8], [1] * 5], {"solid": 1, "start": 9, "goal": 8}, ["'7' (2)"]),
        ([[9, -1, 0, 8], [1] * 4], {"solid": 1, "start": 9, "goal": 8}, ["'0' (1)"]),
        ([[9, 5, 5, 8], [1] * 4], {"solid": 1, "start": 9, "goal": 8}, []),
        (["P..G", "####"], None, []),
    ],
)
def test_it_names_the_values_of_a_grid_that_have_no_role(grid, roles, listed):
    report = check_level(Level.from_grid(grid, roles))
    assert [note.partition("so they are empty: ")[2] for note in report.notes] == listed


def test_a_shape_added_to_an_editors_level_can_be_the_goal():
    level = load_level(Path(__file__).parents[1] / "formats/fixtures/cave.tmx")
    x, y = level.start
    level = level.replace(shapes=[*level.shapes, Box(x + 1, y, 1, 1, role="zone", name="Here")])
    report = check_level(level, goal="here", quick=True)
    assert report.passable
    assert abs(report.path[-1][0] - (x + 1.5)) < 1
