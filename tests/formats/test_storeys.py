"""Maps as artists paint them, with a layer for each storey."""

import pytest
from formats.builders import (
    FIXTURES,
    bounds,
    columns,
    entity,
    entity_layer,
    int_grid_layer,
    ldtk,
    notes,
    object_layer,
    properties,
    sized,
    tile_layer,
    tiled,
    write,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot import Feel, FileError, InvalidValueError, load_level
from surefoot._formats.places import editor_position
from surefoot._formats.source import source_of
from surefoot.check import check_level

KINDS = ("grass", "cliff", "lava", "bridge", "stairs", "ladder", "hole")
TILES = [{"id": index, "type": kind} for index, kind in enumerate(KINDS)]
# A terrace 2 high at z = 3 and 4, with the ground behind it unpainted.
GROUND = ["1111", "1001", "1001", "1001", "1001", "1111", "1111"]
TERRACE = ["0000", "0110", "0110", "0220", "0220", "0000", "0000"]
HEIGHTS = ["0000", "0000", "0000", "0220", "0220", "0000", "0000"]


@pytest.fixture
def paint(load):
    def painted(*layers, roles=None, **more):
        return load(tiled(*layers, tiles=TILES, **more), roles, heights="layers")

    return painted


def terrace(*things):
    return tile_layer("Level 0", GROUND), tile_layer("Level 2", TERRACE), object_layer("a", *things)


def test_tops_faces_and_hidden_ground(paint):
    level = paint(*terrace())
    assert (columns(level), notes(level)) == (HEIGHTS, "")
    assert [layer.storey for layer in source_of(level).scene.layers] == [0, 2, None]


def test_the_highest_claim_wins_in_any_order_of_layers(paint):
    layers = tile_layer("Level 2", TERRACE, visible=False), tile_layer("Level 0", ["1111"] * 7)
    assert columns(paint(*layers)) == HEIGHTS


@pytest.mark.parametrize(
    ("name", "values", "storey"),
    [
        ("floor_2", {}, 2),
        ("floor-2", {}, 2),
        ("L2", {}, 2),
        ("Level -1", {}, -1),
        ("floor_-1", {}, -1),
        ("Level_minus_1", {}, -1),
        ("Level 1.25", {}, 1.25),
        ("Top", {"height": "2"}, 2),
        ("Level 7", {"Elevation": 1}, 1),
    ],
)
def test_a_storey_by_name_or_property(paint, name, values, storey):
    level = paint(tile_layer(name, "00100000", properties=properties(**values)))
    assert level.heights[round(2 + storey)] == (storey,)


def test_layers_with_no_height_are_only_pictures(paint):
    level = paint(
        *terrace(), tile_layer("Details", ["1111"] * 7), tile_layer("Tile Layer 3", GROUND)
    )
    assert columns(level) == HEIGHTS
    assert "no storeys: 'Tile Layer 3'" in notes(level)


def test_ground_that_lacks_its_number_is_noted(paint):
    level = paint(tile_layer("Grass", GROUND), tile_layer("Level 2", TERRACE))
    assert "what only they paint is a hole: 'Grass'" in notes(level)


def test_a_layer_called_ground_is_storey_0_where_there_is_none(paint):
    level = paint(tile_layer("Ground", GROUND), tile_layer("Level 2", TERRACE))
    assert (columns(level), "taken for storey 0" in notes(level)) == (HEIGHTS, True)


def test_storeys_in_groups_and_with_offsets(paint):
    def group(name, *layers, **more):
        return {"type": "group", "name": name, "layers": list(layers), **more}

    vines = tile_layer("Details", ["0000"] * 4 + ["0110"] + ["0000"] * 2)
    lowered = tile_layer("Tile Layer 1", TERRACE[-2:] + TERRACE[:-2], offsety=-10)
    layers = tile_layer("Level 0", GROUND), group("Level 2", lowered, vines, offsety=-10), vines
    level = paint(group("World 1", *layers, offsetx=7, offsety=3), size=(4, 7))
    assert (columns(level), notes(level)) == (HEIGHTS, "")


def test_an_infinite_map(paint):
    def far(name, rows):
        chunk = tile_layer(name, rows) | {"x": -32, "y": -16}
        return {"type": "tilelayer", "name": name, "chunks": [chunk]}

    things = object_layer("a", sized("start", -30.5, -14.5))
    level = paint(far("Level 0", GROUND), far("Level 2", TERRACE), things, infinite=True)
    assert (columns(level), level.start) == (HEIGHTS, (1.5, 2, 3.5))


def test_unpainted_ground_in_plain_sight_is_a_hole(paint):
    level = paint(tile_layer("Level 0", "1010001"), tile_layer("Level 1", "0000120"))
    assert "".join(columns(level)) == "0.0..10"


def test_a_face_that_a_lower_cliff_hides_is_no_fault(paint):
    layers = ("Level 0", "11100111"), ("Level 1", "00012000"), ("Level 3", "12220000")
    level = paint(*(tile_layer(*each) for each in layers))
    assert ("".join(columns(level)), notes(level)) == ("00031000", "")


def test_a_sunken_storey(paint):
    level = paint(tile_layer("Level 0", "1200111"), tile_layer("Level -1", "0011000"))
    assert [row[0] for row in level.heights] == [0, -1, -1, -1, 0, 0, 0]


def test_half_a_storey(paint):
    exact = paint(tile_layer("Level 0", "1111"), tile_layer("Level 0.5", "0010", offsety=-5))
    assert (exact.heights, notes(exact)) == (((0,), (0,), (0.5,), (0,)), "")
    rough = paint(tile_layer("Level 0", "1111"), tile_layer("Level 0.5", "0010"))
    assert (rough.heights, "nearest" in notes(rough)) == (exact.heights, True)


def test_a_cliff_that_the_top_of_the_map_cuts_off_has_no_way_behind_it(paint):
    level = paint(
        tile_layer("Level 0", ["001", "011", "011", "111"]),
        tile_layer("Level 2", ["120", "200", "200", "000"]),
    )
    assert (columns(level), "north edge" in notes(level)) == (["220", "200", "200", "000"], True)


def test_raised_tops_in_the_last_rows_deepen_the_level(paint):
    layers = tile_layer("Level 0", ["11", "10"]), tile_layer("Level 1", ["00", "01"])
    level = paint(*layers, object_layer("a", sized("start", 1.5, 1.5)))
    assert (columns(level), level.start) == (["00", "00", ".1"], (1.5, 1, 2.5))
    assert "3 tiles deep" in notes(level)
    assert editor_position(level, *level.start).label == "15, 15 px"


@settings(max_examples=60)
@given(st.lists(st.sampled_from([None, -1, 0, 0, 1, 3]), min_size=1, max_size=8))
def test_any_heights_come_back_from_their_picture(tmp_path, middle):
    line = [0, 0, 0, *middle, 0, 0]
    layers = [
        tile_layer(
            f"Level {y}",
            [[int(top == y)] for top in ([None] * 9 + line + [None] * 9)[9 + y :]][: len(line)],
        )
        for y in (-1, 0, 1, 3)
    ]
    level = load_level(write(tmp_path / "a.tmj", tiled(*layers)), heights="layers")
    for z, (top,) in enumerate(level.heights):
        assert top == line[z] or (line[z] is None and top == level.heights[z - 1][0])


def test_objects_stand_on_the_top_that_is_drawn_under_them(paint):
    things = (
        sized("start", 1.5, 1.5),
        sized("goal", 2, 2, 1, 1),
        sized("cat", 1.5, 1.5, elevation=0),
    )
    level = paint(*terrace(*things, sized("torch", 1.5, 3.5)))
    assert (level.start, bounds(level)) == ((1.5, 2, 3.5), [(2, 2, 4, 3, 3, 5)])
    assert [(o.y, o.z) for o in level.objects[2:]] == [(0, 1.5), (0, 5.5)]
    assert "stand at its foot: torch (1)" in notes(level)


def test_points_are_given_and_reported_as_they_appear(paint):
    level = paint(*terrace(), roles={"start": "15,15"})
    assert level.start == (1.5, 2, 3.5)
    assert editor_position(level, *level.start).label == "15, 15 px"
    with pytest.raises(FileError, match="no top is drawn"):
        paint(*terrace(), roles={"start": "15,35"})


@pytest.mark.parametrize("rows", [(5, 2), (3, 4)], ids=["footprint", "whole picture"])
def test_stairs_drawn_over_a_face_begin_at_its_foot(paint, rows):
    (stairs,) = paint(*terrace(sized("stairs", 1, rows[0], 2, rows[1]))).shapes
    assert (stairs.bounds, stairs.rises) == ((1, 0, 5, 3, 2, 7), "-z")


def test_stairs_and_ladders_painted_as_tiles(paint):
    ground = tile_layer("Level 0", [*GROUND[:5], "1511", "1111"])
    level = paint(ground, tile_layer("Level 2", [*TERRACE[:3], "0260", "0260", "0000", "0000"]))
    assert columns(level) == HEIGHTS
    assert bounds(level, "stairs") == [(1, 0, 5, 2, 2, 6)]
    assert bounds(level, "ladder") == [(2, 0, 5, 3, 2, 6)]


def test_a_bridge_and_what_is_on_it_and_under_it(paint):
    layers = (
        tile_layer("Level 0", ["1111"] * 5),
        tile_layer("Level 2", ["0000", "1001", "2002", "2002", "0000"]),
    )
    things = sized("bridge", 1, 1, 2, 1), sized("start", 2, 1.5), sized("lava", 1, 0, 2, 3)
    level = paint(*layers, object_layer("a", *things))
    assert bounds(level) == [(1, 1.75, 3, 3, 2, 4), (1, 0, 0, 3, 1, 3)]
    assert (level.start, notes(level)) == ((2, 2, 3.5), "")


def test_bridge_tiles_are_a_slab_at_their_storey(paint):
    level = paint(
        tile_layer("Level 0", ["1111"] * 4), tile_layer("Level 2", ["0000", "1441", "0000", "0000"])
    )
    assert (columns(level)[3], bounds(level)) == ("2002", [(1, 1.75, 3, 3, 2, 4)])


def test_lava_goes_on_where_a_cliff_hides_it(paint):
    level = paint(tile_layer("Level 0", ["1311", *GROUND[1:]]), tile_layer("Level 2", TERRACE))
    assert bounds(level, "hazard") == [(1, 0, 0, 2, 1, 3)]


def test_a_hole_tile_is_no_top(paint):
    assert columns(paint(tile_layer("Level 0", ["171"]))) == ["0.0"]


def test_storeys_in_ldtk(load):
    upper = int_grid_layer("Level_2", TERRACE) | {"layerDefUid": 1}
    things = entity_layer(entity("Player", 16, 16), entity("Stairs", 16, 80, 32, 32, rises="North"))
    project = ldtk(things, upper, int_grid_layer("Level_0", GROUND), size=(64, 112))
    values = [{"value": 1, "identifier": "solid"}, {"value": 2, "identifier": "wall"}]
    level = load(
        project | {"defs": {"layers": [{"uid": 1, "intGridValues": values}]}}, heights="layers"
    )
    assert (columns(level), level.start, notes(level)) == (HEIGHTS, (1.5, 2, 3.5), "")
    assert bounds(level) == [(1, 0, 5, 3, 2, 7)]


def test_the_settings_file_can_ask_for_layers(tmp_path):
    write(tmp_path / "surefoot.toml", 'heights = "layers"')
    assert columns(load_level(write(tmp_path / "a.tmj", tiled(*terrace(), tiles=TILES)))) == HEIGHTS
    assert not load_level(write(tmp_path / "b.tmj", tiled(tile_layer("Ground", ["1"])))).heights


def test_what_cannot_be_read_as_storeys(load, paint):
    with pytest.raises(FileError, match=r"no tile layer is a storey.*'Grass'"):
        paint(tile_layer("Grass", ["1"]))
    with pytest.raises(FileError, match="layer 'Grass': height must be a number"):
        paint(tile_layer("Grass", ["1"], properties=properties(height="tall")))
    with pytest.raises(FileError, match="use --heights"):
        load("0,1\n1,1", heights="layers")
    with pytest.raises(InvalidValueError, match='or "layers"'):
        load("0,1\n1,1", heights="storeys")
    with pytest.raises(FileError, match="add --height-layers"):
        load(tiled(*terrace(), tiles=TILES), heights=True)


def test_the_terraces_can_be_climbed():
    level = load_level(FIXTURES / "terraces.tmj", heights="layers")
    assert bounds(level, "goal") == [(6, 4, 5, 7, 5, 6)]
    assert check_level(level, Feel.preset("height_map").replace(dash_charges=0)).passable


def test_the_public_island_is_the_same_both_ways(shared_data):
    folder = shared_data.parent / "cases" / "top-down"
    if not folder.is_dir():
        pytest.skip("no top-down maps beside the checkout")
    island = load_level(folder / "island.tmx", heights=True)
    assert island == load_level(folder / "painted.tmx", heights="layers")
    assert island.heights == load_level(folder / "island.csv", heights=True).heights
    assert [each.name for each in island.shapes] == [
        "goal",
        "stairs",
        "bridge",
        "bumper",
        "elevator",
    ]
    assert bounds(load_level(folder / "wide_goal.tmx", heights=True)) == [(0, 0, 0, 30, 1, 1)]


@pytest.mark.parametrize(
    ("tile", "is_face"),
    [
        ({"type": "StoneWall"}, True),
        ({"type": "rock_face_2"}, True),
        ({"properties": properties(cliff=True)}, True),
        ({"type": "cliff_left"}, False),
        ({"type": "surface"}, False),
        ({}, False),
    ],
)
def test_a_face_is_known_or_else_doubted(load, tile, is_face):
    level = load(tiled(*terrace(), tiles=[{"id": 1, **tile}]), heights="layers")
    assert (columns(level) == HEIGHTS) == is_face
    assert ("taken for tops" in notes(level)) != is_face


@pytest.mark.parametrize(
    ("name", "ground", "kind", "note"),
    [
        ("Level 1", "111", "wall", "walks through them"),
        ("Upper", "111", "cliff", "walks through them"),
        ("Walls 0", "101", "wall", "so they are holes"),
        ("Details 1", "111", "vine", "keep decoration off the storeys"),
    ],
)
def test_a_wall_or_a_decoration_that_is_not_what_it_looks(load, name, ground, kind, note):
    layers = tile_layer("Level 0", ground), tile_layer(name, "020")
    assert note in notes(load(tiled(*layers, tiles=[{"id": 1, "type": kind}]), heights="layers"))


@pytest.mark.parametrize(("name", "value"), [("height", 3), ("grip", 0.1)])
def test_a_property_that_no_column_takes_is_noted(load, name, value):
    tiles = [{"id": 0, "properties": properties(**{name: value})}]
    level = load(tiled(tile_layer("Level 0", ["1"]), tiles=tiles), heights="layers")
    assert (columns(level), f"{name} was ignored" in notes(level)) == (["0"], True)
