"""What goes into the page."""

import subprocess
import sys

import pytest
from check.test_command import surefoot  # noqa: F401 (a fixture)
from page.shown_levels import HOSTILE, RED, data_of, locked, painted, pit, png, wall

from surefoot._html.page import page_of

# ruff: noqa: F811 (the fixture is imported)


def test_a_folder_is_listed_worst_first(surefoot, tmp_path):
    (tmp_path / "broken.tmx").write_text("<map")
    surefoot("check", ".", "--jobs", "1", "--html", "out.html", code=2)
    levels = data_of((tmp_path / "out.html").read_text("utf-8"))["levels"]
    assert [(each["name"], each["status"]) for each in levels] == [
        ("broken.tmx", "error"),
        ("wall.txt", "fail"),
        ("pit.txt", "fail"),
        ("gap.txt", "pass"),
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--html", "gap.txt"], ".html"),
        (["--html", "absent/out.html"], "folder"),
        (["--html", "out.html", "--replay", "out.html"], "its own"),
    ],
)
def test_a_bad_name_is_refused(surefoot, arguments, words):
    assert words in surefoot("check", "gap.txt", *arguments, code=2)


def test_it_needs_no_extra():
    code = "import sys, surefoot._cli.check_html; assert not {'PIL', 'pygame'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_things_go_as_the_route_passes():
    (way,) = data_of(page_of([locked()]))["levels"][0]["ways"]
    key, door, goal = way["milestones"]
    assert [each["name"] for each in (key, door, goal)] == ["key", "door", "goal"]
    assert way["toggles"] == {"0": [key["tick"]], "1": [door["tick"]]}
    assert way["items"] == [[key["tick"], "key"], [door["tick"], ""]]
    assert way["path"][-1] == pytest.approx(locked().report.path[-1], abs=1e-3)


def test_a_trap_and_a_fix_have_their_own_ways():
    no_route, trapped = data_of(page_of([pit(), wall()]))["levels"]
    trap = trapped["findings"][0]
    assert trapped["ways"][trap["way"]]["path"][trap["tick"]][1] == 1
    (fix,) = (each for each in no_route["findings"] if each["kind"] == "fix")
    assert fix["at"] == [3.5, 3.5, 0]
    assert no_route["ways"][fix["way"]]["path"][-1][1] > 3


def test_a_name_cannot_end_the_data():
    page = page_of([locked(HOSTILE)])
    assert "<img" not in page
    assert data_of(page)["levels"][0]["name"] == HOSTILE


@pytest.mark.parametrize(("image", "words"), [(None, "cannot be read"), (b"secret", "not a PNG")])
def test_art_that_is_left_out_is_named(tmp_path, image, words):
    data = data_of(page_of([painted(tmp_path, image)]))
    assert data["images"] == []
    assert any("tiles.png" in note and words in note for note in data["levels"][0]["notes"])


def test_an_image_goes_in_once(tmp_path):
    level = painted(tmp_path, png([RED]))
    assert len(data_of(page_of([level, level]))["images"]) == 1
