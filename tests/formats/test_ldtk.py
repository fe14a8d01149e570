import pytest
from formats.builders import FIXTURES, drawn, sprites_of, tower, write

from surefoot import Box, FileError, LevelObject, level_names, load_level

HALL = ["..H.", "..H.", "###."]


def int_grid(project):
    return project["levels"][0]["layerInstances"][1]


def test_int_grid_values_entities_and_pivots():
    level = load_level(FIXTURES / "tower.ldtk")
    assert (level.name, level.tile_size, level.start) == ("Hall", (8, 8), (0.5, 1))
    assert drawn(level) == HALL
    assert level.objects[1] == LevelObject(
        "Chest",
        3.5,
        1,
        width=1,
        height=1,
        kind="Chest",
        layer="Entities",
        properties={"loot": ["Épée"], "key": None},
    )


@pytest.mark.parametrize("choice", ["Roof", "roof", 1, "1"])
def test_a_level_is_chosen_by_name_or_index(choice):
    assert load_level(FIXTURES / "tower.ldtk", level=choice).name == "Roof"


def test_an_unknown_level_lists_the_known_ones():
    with pytest.raises(FileError, match=r"unknown level 'Rof'.*Hall, Roof"):
        load_level(FIXTURES / "tower.ldtk", level="Rof")
    with pytest.raises(FileError, match="holds one level"):
        load_level(FIXTURES / "cave.tmx", level="Roof")
    assert level_names(FIXTURES / "cave.tmj") == []


def test_worlds_that_share_a_name(tmp_path):
    project = tower()
    hall, roof = project.pop("levels")
    project["worlds"] = [
        {"identifier": "Day", "levels": [hall, roof]},
        {"identifier": "Night", "levels": [roof | {"identifier": "Hall"}]},
    ]
    path = write(tmp_path / "worlds.ldtk", project)
    assert level_names(path) == ["Day/Hall", "Roof", "Night/Hall"]
    assert drawn(load_level(path, level="Night/Hall"))[-1] == "####"


def test_separate_level_files(tmp_path):
    project = tower()
    hall = project["levels"][0]
    project["levels"][0] = hall | {"layerInstances": None, "externalRelPath": "tower/Hall.ldtkl"}
    path = write(tmp_path / "tower.ldtk", project)
    with pytest.raises(FileError, match=r"Hall\.ldtkl: no such file"):
        load_level(path)
    separate = write(tmp_path / "tower" / "Hall.ldtkl", hall)
    assert drawn(load_level(path)) == drawn(load_level(separate)) == HALL


def test_in_version_0_9_a_value_is_its_place_in_the_list(load):
    project = tower() | {"jsonVersion": "0.9.3"}
    names = ("stone", "ladder", "water")
    project["defs"]["layers"][0]["intGridValues"] = [{"identifier": name} for name in names]
    assert drawn(load(project)) == HALL
    with pytest.raises(FileError, match=r"0\.9 and later"):
        load(project | {"jsonVersion": "0.8.1"})


def test_a_finer_grid_with_an_offset_becomes_boxes(load):
    project = tower()
    fine = {
        "__identifier": "Fine",
        "__gridSize": 4,
        "__pxTotalOffsetY": 2,
        "__cWid": 2,
        "__cHei": 1,
    }
    project["levels"][0]["layerInstances"].append(int_grid(project) | fine | {"intGridCsv": [1, 1]})
    assert load(project, {"solid": "Fine/1"}).shapes == (Box(0, 2.25, 1, 0.5),)


@pytest.mark.parametrize("solid", [1, "1", "stone", "Collisions/1", "Collisions", [1, 7], "1,7"])
def test_ways_to_select_a_value(solid):
    assert drawn(load_level(FIXTURES / "tower.ldtk", {"solid": solid})) == HALL


def test_what_the_project_defines_may_be_absent_from_a_level():
    roles = {"solid": "stone", "hazard": "water", "bumper": "Chest"}
    assert drawn(load_level(FIXTURES / "tower.ldtk", roles, level="Roof"))[-1] == "####"


def test_several_unnamed_values_are_not_guessed(load):
    project = tower()
    for value in project["defs"]["layers"][0]["intGridValues"]:
        value["identifier"] = None
    with pytest.raises(FileError, match="--solid Collisions/1"):
        load(project)


def test_a_layer_of_platforms_with_one_unnamed_value(load):
    project = tower()
    ledges = {"__identifier": "Platforms", "layerDefUid": 9, "intGridCsv": [1] + [0] * 11}
    project["levels"][0]["layerInstances"].append(int_grid(project) | ledges)
    assert drawn(load(project)) == ["-.H.", *HALL[1:]]


def test_cells_must_match_the_size(load):
    project = tower()
    int_grid(project)["intGridCsv"].pop()
    with pytest.raises(FileError, match=r"level 'Hall', layer 'Collisions'.* 12 cells"):
        load(project)


def test_the_tiles_of_an_int_grid_are_art(load, tmp_path):
    (tmp_path / "cave.png").touch()
    (sprite,) = sprites_of(load(tower()))
    assert sprite[1:8] == ((8, 0, 8, 8), 0, 0, 1, 1, True, False)
