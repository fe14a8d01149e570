import json
import sys

import pytest
from formats.builders import FIXTURES, notes, tile_layer, tiled, write

from surefoot import Feel, Level
from surefoot._cli.level_options import LevelOptions
from surefoot._cli.main import main


@pytest.fixture
def info(monkeypatch, capsys):
    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["surefoot", "info", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        output = capsys.readouterr()
        assert stop.value.code == code, output.err
        return output.err if code else output.out

    return run


def test_the_report(info):
    text = " ".join(info(FIXTURES / "cave.tmx").split())
    for part in (
        "8 x 5 tiles",
        "Things/Platforms",
        "guessed:",
        "Start: 24, 64 px",
        "Goal: 120, 48",
    ):
        assert part in text


def test_the_report_as_json(info):
    facts = json.loads(info(FIXTURES / "tower.ldtk", "--json", "--hazard", "water"))
    assert (facts["size"], facts["levels"]) == ([4, 3], ["Hall", "Roof"])
    assert facts["start"]["tiles"] == [0.5, 1]
    assert {"name": "Collisions", "kind": "intgrid", "count": 6} in facts["layers"]
    roles = {each["role"]: (each["count"], each["guessed"]) for each in facts["roles"]}
    assert roles == {
        "solid": (3, True),
        "ladder": (2, True),
        "start": (1, True),
        "hazard": (1, False),
    }


def test_a_start_or_goal_alone_keeps_the_legend(info):
    facts = json.loads(info(FIXTURES / "drawing.txt", "--json", "--start", "2,1", "--goal", "^"))
    assert facts["start"]["tiles"] == [1.5, 3]
    assert [goal["editor"]["label"] for goal in facts["goals"]] == ["line 3, column 5"]
    assert "solid" in [each["role"] for each in facts["roles"]]


def test_a_number_given_as_the_goal_is_not_guessed_solid(info):
    roles = json.loads(info(FIXTURES / "grid.csv", "--json", "--goal", "13"))["roles"]
    assert {each["role"]: each["what"] for each in roles} == {
        "goal": "value 13",
        "solid": "value 1, 2",
    }


def test_names_stay_text(info, tmp_path):
    name = "[red]:smile:\x1b[2J"
    text = info(write(tmp_path / "a.json", tiled(tile_layer(name, ["1"]))), "--solid", name)
    assert "[red]:smile:\\x1b[2J" in text


def test_bad_input_exits_with_2(info):
    assert "matches nothing" in info(FIXTURES / "cave.tmx", "--ladder", "Rope", code=2)


def test_options_give_the_feel_and_the_files_to_watch(tmp_path):
    settings = write(tmp_path / "mine.toml", '[feel]\npreset = "floaty"')
    opened = LevelOptions(settings=settings).open(FIXTURES / "cave.tmx")
    assert (opened.feel, opened.feel_file) == (Feel.preset("floaty"), settings)
    assert [each.name for each in opened.files] == ["cave.tmx", "cave.tsx", "coin.tx", "mine.toml"]
    opened = LevelOptions(feel="precise", settings=settings).open(FIXTURES / "cave.tmx")
    assert (opened.feel, opened.feel_file) == (Feel.preset("precise"), None)


@pytest.mark.parametrize("arguments", [["cave.tmx"], ["typed.toml"], ["hills.csv", "--heights"]])
def test_a_picture_is_written(info, tmp_path, arguments):
    image = pytest.importorskip("PIL.Image")
    info(FIXTURES / arguments[0], *arguments[1:], "--picture", tmp_path / "out.png")
    with image.open(tmp_path / "out.png") as picture:
        assert len(picture.getcolors(10_000)) > 4


def test_a_picture_shows_each_role_in_its_place_at_a_bounded_size():
    pytest.importorskip("PIL")
    from surefoot._playground.picture import COLOURS, LevelPicture

    picture = LevelPicture(Level.from_text("H.\n#^"))
    for role, place in {"ladder": (0.5, 1.5), "solid": (0.5, 0.5), "hazard": (1.5, 0.5)}.items():
        assert picture.image.getpixel(picture.to_pixels(*place)) == COLOURS[role]
    assert LevelPicture(Level.from_text("#" * 100_000)).image.size == (4096, 1)


def test_the_option_for_a_height_map_is_suggested(info, tmp_path):
    tiles = [{"id": 0, "properties": [{"name": "height", "value": 1}]}]
    heights = write(tmp_path / "a.tmj", tiled(tile_layer("Heights", ["11"]), tiles=tiles))
    assert "add --heights" in " ".join(info(heights, code=2).split())
    assert "add --height-layers" in " ".join(info(FIXTURES / "terraces.tmj").split())
    assert "--heights" in info(write(tmp_path / "a.csv", "0,2,2\n1,2,2\n1,0,0\n0,0,0"))
    assert "--height" not in info(FIXTURES / "cave.tmx") + info(FIXTURES / "grid.csv")
    assert "height map" in info(FIXTURES / "terraces.tmj", "--height-layers")
    assert "Give one" in " ".join(info(heights, "--heights", "--height-layers", code=2).split())


@pytest.mark.parametrize(
    ("feel", "is_noted"), [(None, True), ("default", True), ("top_down", False)]
)
def test_a_height_map_with_a_side_views_feel_is_noted(feel, is_noted):
    opened = LevelOptions(feel=feel, heights=True).open(FIXTURES / "hills.csv")
    assert ("height_map or top_down" in notes(opened.level_to_play)) == is_noted
