"""What could be misread is read rightly, and what is dropped, rescaled or doubted gets a note."""

import json
import pickle
import re

import pytest
from formats.builders import (
    drawn,
    entity,
    entity_layer,
    int_grid_layer,
    ldtk,
    notes,
    object_layer,
    points,
    properties,
    rectangle,
    shaped_tile,
    sized,
    tile_layer,
    tiled,
    tmx_of,
    tower,
    write,
)

from surefoot import Box, FileError, Level, LevelObject, Route, load_level
from surefoot._formats.notes import objects_without_role
from surefoot._formats.source import source_of

HALF_SOLID = rectangle(0, 5, 10, 5, type="solid")
HALF_HAZARD = rectangle(0, 0, 10, 5, type="hazard")
SPIKE_BED = {Box(1, 0, 1, 0.5), Box(1, 0.5, 1, 0.5, role="hazard")}


@pytest.mark.parametrize("default", [16, 64, 8])
@pytest.mark.parametrize(
    "other", [("Rooms", ["11"], 64), ("Kill zones", ["01"], 64), ("Wind", ["1"], 4)]
)
def test_one_tile_is_a_cell_of_the_grid_with_the_solids(load, other, default):
    walls = int_grid_layer("Collisions", ["0" * 8] * 3 + ["11000011"])
    level = load(ldtk(int_grid_layer(*other), walls, default=default))
    assert (level.size, level.tile_size, drawn(level)[3]) == ((8, 4), (16, 16), "##....##")
    assert f"one tile is 16 pixels, though some layers have a grid of {other[2]}" in notes(level)


def test_tiles_that_are_not_square_are_noted(load):
    assert "10 x 5 pixels" in notes(load(tiled(tile_layer("Solid", ["1"]), tileheight=5)))


@pytest.mark.parametrize("layer", ["Ground", "Platforms", "Collision", "Tile Layer 1"])
@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize(
    "tile",
    [
        shaped_tile(1, HALF_SOLID, HALF_HAZARD),
        shaped_tile(1, rectangle(0, 5, 10, 5), rectangle(0, 0, 10, 5, name="spikes")),
        shaped_tile(1, HALF_SOLID, rectangle(0, 0, 10, 5, properties=properties(deadly=True))),
        shaped_tile(1, HALF_SOLID, rectangle(0, 0, 10, 5)) | {"type": "Spikes"},
    ],
    ids=["classes", "name", "property", "tile's class"],
)
def test_each_shape_of_a_tile_has_its_own_role(load, layer, tile, given):
    document = tiled(tile_layer(layer, ["12"]), tiles=[shaped_tile(0, rectangle()), tile])
    level = load(document, {"solid": layer} if given else None)
    assert (drawn(level), set(level.shapes)) == (["#."], SPIKE_BED)


def test_the_shapes_of_a_tile_object_have_their_own_roles(load):
    bed = object_layer("Things", rectangle(10, 10, gid=2))
    tiles = [shaped_tile(1, HALF_SOLID, HALF_HAZARD)]
    level = load(tiled(tile_layer("Ground", ["10"]), bed, tiles=tiles))
    assert (drawn(level), set(level.shapes)) == (["#."], SPIKE_BED)


def test_a_shape_can_be_selected(load):
    tile = shaped_tile(1, rectangle(0, 5, 10, 5), rectangle(0, 0, 10, 5, name="ouch"))
    level = load(tiled(tile_layer("a", ["12"]), tiles=[tile]), {"solid": [1, 2], "hazard": "ouch"})
    assert set(level.shapes) == SPIKE_BED


def test_the_hero_s_hit_boxes_are_no_terrain(load):
    tiles = [shaped_tile(1, HALF_SOLID, HALF_HAZARD) | {"type": "Player"}]
    hero = object_layer("Things", rectangle(10, 10, gid=2))
    level = load(tiled(tile_layer("Ground", ["10"]), hero, tiles=tiles))
    assert (level.start, level.shapes, notes(level)) == ((1.5, 0), (), "")


def endless(*layers, **more):
    chunk = {"x": 0, "y": 0, "width": 4, "height": 1, "data": [1] * 4}
    ground = {"type": "tilelayer", "name": "Ground", "chunks": [chunk], **more}
    return tiled(ground, *layers, infinite=True)


def test_an_infinite_map_holds_its_objects_but_not_its_kill_zone(load):
    things = rectangle(-20, -10, name="start"), rectangle(70, -20, name="coin")
    pit = rectangle(-900, 50, 2000, name="kill zone")
    ledge = object_layer("Platforms", rectangle(-20, 0, 20, 10))
    level = load(endless(object_layer("Things", *things, pit), ledge))
    assert (level.size, level.start, drawn(level)[2]) == ((10, 3), (0.5, 1), "..####....")


def test_an_infinite_map_holds_a_shifted_layer(load):
    assert drawn(load(endless(offsetx=20))) == ["..####"]


def test_an_object_too_far_off_for_an_infinite_map_is_noted(load):
    level = load(endless(object_layer("Things", rectangle(9e6, 9e6))))
    assert (level.size, "too far off" in notes(level)) == ((4, 1), True)


@pytest.mark.parametrize(
    ("layer", "names", "solid", "note"),
    [
        ("Obstacles", "wall player health zombie", "wall", "no role.*health.*zombie"),
        ("Walls", "wall pillar crate bat", "wall pillar crate", "no role.*bat"),
        ("Collision", "wall player bat", "wall", "no role.*bat"),
        ("Collision", "wall statue", "wall statue", "because of their layer: statue"),
        ("Walls", "north south", "north south", "^$"),
    ],
)
def test_named_objects_among_walls(load, layer, names, solid, note):
    places = list(enumerate(names.split()))
    in_tiled = object_layer(layer, *(rectangle(10 * x, name=name) for x, name in places))
    in_ldtk = entity_layer(*(entity(name, 16 * x, 0) for x, name in places), name=layer)
    for level in (load(tiled(in_tiled)), load(ldtk(in_ldtk))):
        assert [shape.name for shape in level.shapes] == solid.split()
        others = {thing.name for thing in level.objects if not thing.shapes}
        assert others == {*names.split()} - {*solid.split()}
        assert re.search(note, notes(level))


@pytest.mark.parametrize(
    ("content", "roles", "note"),
    [
        ("P.^D\n####", {"solid": "#"}, "'P' (1), '^' (1), 'D' (1)"),
        ("--?-\nXXX-", {"solid": "X"}, "empty: '?' (1)"),
        (".mm.\n####", {"solid": "#", "moving_platform": "m"}, "stand still"),
        ("0,0,7\n1,1,1", {"solid": 1}, "them: 7 (1)"),
        ("0,1,2,3\n0,0,0,0\n1,1,1,1", None, "could number the columns"),
        (tiled(tile_layer("Solid", ["10"]), tile_layer("Doors", ["01"])), None, "layer 'Doors'"),
        (ldtk(int_grid_layer("Walls", ["10"]), int_grid_layer("Goo", ["01"])), None, "'Goo'"),
        (",5,\n5,5,", None, "blank columns after column 2"),
        ("0,0\n,\n1,1", None, "skipped, first on line 2"),
        (ldtk(int_grid_layer("Walls", ["12"])), {"solid": 1}, "2 (1) in layer 'Walls'"),
        (
            tiled(
                tile_layer("Solid", ["100"]), tile_layer("Lava", ["010"]), tile_layer("a", ["001"])
            ),
            {"hazard": "a"},
            "in layer 'Lava'",
        ),
        (tiled(object_layer("Solid", rectangle(), {"name": "peg"})), None, "points"),
        (tiled(object_layer("Solid", rectangle(), rectangle(200, name="exit"))), None, "beyond"),
    ],
    ids=range(13),
)
def test_what_is_left_out_is_noted(load, content, roles, note):
    assert note in notes(load(content, roles))


def test_a_clean_level_has_no_notes(load):
    things = object_layer("Things", rectangle(name="hero"), rectangle(name="coin"))
    for content in ("P.G\n###", "0,0\n1,1", tiled(tile_layer("Ground", ["1"]), things), tower()):
        assert not notes(load(content))


def test_a_height_map_notes_what_it_cannot_hold(load):
    tiles = [{"id": 0, "properties": properties(height=1)}]
    things = rectangle(name="lava"), rectangle(30, name="chest"), rectangle(0, 0, 30, name="goal")
    document = tiled(tile_layer("a", ["1110"]), object_layer("b", *things), tiles=tiles)
    level = load(document, heights=True)
    assert "chest (1)" in notes(level)
    assert [shape.bounds for shape in level.shapes] == [(0, 1, 0, 1, 2, 1), (0, 1, 0, 3, 2, 1)]


def test_objects_without_a_role_can_be_asked_for(load):
    names = "hero", "Door", "coin", "exit", "lava"
    things = object_layer("Things", *(rectangle(name=name) for name in names))
    level = load(tiled(tile_layer("Ground", ["1"]), things))
    assert [thing.name for thing in objects_without_role(level)] == ["Door"]
    assert "Door (1), coin (1)" in source_of(level).asides[0]
    in_code = Level((2, 2), objects=[LevelObject(name, 0, 0) for name in ("gate", "gem")])
    assert [thing.name for thing in objects_without_role(in_code)] == ["gate"]


@pytest.mark.parametrize(
    "text",
    [
        'ROOM = [\n    "    ",\n    "P X ",\n    "XXXX",\n]\n',
        "# The first room\nroom: list[str] = ['....',  # sky\n  'P.X.',\n\n  'XXXX']",
        'map = ("....", "P.X.", "XXXX")',
        '["....", "P.X.", "XXXX"]',
        'const room = [\n"....",\n"P.X.", // here\n"XXXX"];',
        'ROOM = """\n....\nP.X.\nXXXX\n"""',
        json.dumps([list(row) for row in ("    ", "P X ", "XXXX")], indent=1),
    ],
    ids=range(7),
)
def test_rows_pasted_from_a_program(load, text):
    level = load(text, {"solid": "X", "start": "P"})
    assert (drawn(level), level.start, notes(level)) == (["....", "..#.", "####"], (0.5, 1), "")


@pytest.mark.parametrize(
    "text",
    [
        "world = [[0, 0, 2],\n [1, 0, 1]]",
        "world = [\n (0, 0, 2),  # row 1\n (1, 0, 1),\n]",
        "world = [[0, 0, 2], [1, 0, 1]]",
        "static int world[2][3] = {\n {0, 0, 2},\n {1, 0, 1}\n};",
        '[["0", "0", "12"], ["1", "0", "1"]]',
        ",0,1,2\n0,0,0,2\n1,1,0,1",
    ],
)
def test_numbers_pasted_from_a_program(load, text):
    assert drawn(load(text)) == ["..#", "#.#"]


@pytest.mark.parametrize(
    ("text", "heights"),
    [
        ("3,2,\n1,1,1\n2,2,2", ((3, 2, None), (1, 1, 1), (2, 2, 2))),
        ("3,2\n1,1,1\n2,2,2", ((1, 1, 1), (2, 2, 2))),
        ("0,1\n,\n0,1\n,", ((0, 1), (None, None), (0, 1))),
    ],
)
def test_holes_in_a_height_map_are_kept(load, text, heights):
    level = load(text, heights=True)
    assert (level.heights, "line" in notes(level)) == (heights, True)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (".P.G\n1^11", ["...G", "#^##"]),
        ("-P--\n----\nXX-X", ["....", "....", "##.#"]),
        (".P.E\nWWWW", ["....", "####"]),
        (".P.^.G\nXX--XX", ["...^.G", "##--##"]),
        ("0P0G\n1111", ["...G", "####"]),
    ],
)
def test_advice_works_when_it_is_followed(load, text, wanted):
    with pytest.raises(FileError) as caught:
        load(text)
    level = load(text, json.loads(re.search(r"roles=(\{.*\})", str(caught.value))[1]))
    assert (drawn(level), level.start[0]) == (wanted, 1.5)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("pico-8 cartridge // x\nversion 41\n__lua__\nsize = 1\n__map__\n0101", "PICO-8"),
        ('[gd_scene format=3]\n[node name="A"]\nsize = 1', "Godot"),
        ({"ogmoVersion": "3.4.0", "layers": []}, "Ogmo"),
        ('<level width="32" height="16"></level>', "Ogmo"),
        ('{"resourceType": "GMRoom", "layers": [],}', "GameMaker"),
        ({"tilemap": {"0;1": {"type": "grass"}}, "tile_size": 16}, "JSON"),
        ("import pygame\nsize = (3, 4)\n", "Python"),
        ('easy = ["..", "##"]\nhard = ["..", "#."]', "Python"),
        ("{(0, 1): 1, (1, 1): 1}", "Python"),
        ("A = [[0, 0], [1, 1]]\nB = [[0, 1], [1, 1]]", "Python"),
        ("[[[0, 0], [1, 1]], [[0, 1], [1, 1]]]", "several grids"),
        ('ROOMS = [["P.G", "###"], ["P.G", "#.#"]]', "several grids"),
        (b"\x93NUMPY\x01\x00", "NumPy"),
        *((pickle.dumps([[0, 1]], protocol), "pickle") for protocol in range(6)),
    ],
    ids=range(19),
)
def test_other_formats_are_named_with_the_way_on(load, content, name):
    with pytest.raises(FileError, match=rf"(?s)level\.dat: this is [^.]*{name}.*Level\.from_grid"):
        load(content)


@pytest.mark.parametrize("text", ['size = (8, 6)\nrows = ["P.", "##"]', 'W=3\nlevel={"a":"a.csv"}'])
def test_a_python_file_of_settings_is_named(tmp_path, text):
    with pytest.raises(FileError, match="Python source"):
        load_level(write(tmp_path / "settings.py", text))


@pytest.mark.parametrize("name", ["room.py", "room.txt"])
def test_a_list_called_map_is_no_level_file(tmp_path, name):
    level = load_level(write(tmp_path / name, "map = [\n [0, 0, 1],\n [1, 1, 1],\n]"))
    assert drawn(level) == ["..#", "###"]


def test_a_level_may_quote_a_program(load):
    script = '<properties><property name="a">\nimport os\n</property></properties>'
    assert drawn(load(tmx_of(script))) == ["####"]


@pytest.mark.parametrize(
    ("roles", "is_noted"), [(None, True), ({"solid": "Ground"}, True), ({"hazard": "zap"}, False)]
)
def test_a_collision_shape_of_unknown_name_gets_a_note(load, roles, is_noted):
    tile = shaped_tile(0, HALF_SOLID, rectangle(0, 0, 10, 5, type="zap"))
    level = load(tiled(tile_layer("Ground", ["11"]), tiles=[tile]), roles)
    assert ("solid only because their tile is: zap" in notes(level)) == is_noted


@pytest.mark.parametrize("layer", ["Things", "Items", "Enemies", "Decoration"])
def test_a_door_needs_a_role_whatever_its_layer_or_owner(load, layer):
    names = ["BossGate", "back door", "Door", "door key", "coin"]
    things = object_layer(layer, *(rectangle(name=name) for name in names))
    level = load(tiled(tile_layer("Ground", ["00", "11"]), things))
    assert [each.name for each in objects_without_role(level)] == names[:3]


@pytest.mark.parametrize(
    ("name", "roles"),
    [("moving_platform", ["solid"]), ("jumpPad", ["bumper"]), ("jump_pad_enabled", [])],
)
def test_a_true_property_may_name_its_role_in_two_words(load, name, roles):
    thing = rectangle(properties=properties(**{name: True}))
    level = load(tiled(tile_layer("Ground", ["00", "11"]), object_layer("Things", thing)))
    assert [shape.role for shape in level.shapes] == roles


@pytest.mark.parametrize(
    ("layer", "tile", "is_noted"),
    [
        ("Stuff", {"type": "laser"}, True),
        ("Fire", {}, True),
        ("Walls", {"type": "poison_ivy"}, True),
        ("Walls", {"properties": properties(damage=5)}, True),
        ("Walls", {"properties": properties(damage=0)}, False),
        ("Background", {"type": "fire"}, False),
        ("Hazards", {"type": "fire"}, False),
    ],
)
def test_tiles_that_sound_dangerous_and_do_no_harm(load, layer, tile, is_noted):
    layers = tile_layer("Ground", ["00", "11"]), tile_layer(layer, ["02", "00"])
    level = load(tiled(*layers, tiles=[{"id": 1, **tile}]))
    assert ("sound dangerous" in notes(level)) == is_noted


def test_terrain_with_parallax_is_noted(load):
    far = {"type": "group", "name": "Far", "parallaxx": 0.5}
    far["layers"] = [tile_layer("Walls", ["10"]), tile_layer("Clouds", ["11"])]
    assert notes(load(tiled(tile_layer("Ground", ["01"]), far))).endswith("role: Far/Walls (1)")
    project = ldtk(int_grid_layer("Walls", ["1"]) | {"layerDefUid": 1})
    project["defs"] = {"layers": [{"uid": 1, "parallaxFactorY": 0.2}]}
    assert "parallax" in notes(load(project))


def test_surface_properties_in_a_side_view_are_read_or_noted(load):
    things = (
        sized("spring", 0, 0, 1, 1, throw_height="2"),
        sized("solid", 1, 0, 1, 1, grip=-1, conveyor=3),
    )
    layers = tile_layer("Ground", ["000", "122"]), object_layer("a", *things)
    level = load(tiled(*layers, tiles=[{"id": 1, "properties": properties(grip=0.1)}]))
    assert [(s.x, s.width, s.grip, s.throw_height) for s in level.shapes] == [
        (1, 2, 0.1, 5),
        (0, 1, 1, 2),
        (1, 1, 1, 5),
    ]
    assert "ignored, as grip" in notes(level)
    assert "conveyor" in notes(level)


def test_a_lift_in_a_side_view_goes_up_by_its_rise(load):
    lift = object_layer("a", sized("elevator", 0, 0, 2, 1, rise=3, speed=20, pause=1))
    level = load(tiled(tile_layer("Ground", ["00", "11"]), lift))
    assert (level.shapes[0].width, level.shapes[0].route) == (2, Route([(0, 3)], speed=2))
    assert notes(level) == "these have a pause, which is read only on a height map: elevator (1)"


def test_a_layer_of_paths_is_not_doubted(load):
    path = {"id": 7, "x": 10, "y": 5, "polyline": points((0, 0), (30, 0))}
    ferry = sized("moving platform", 0, 0, 2, 1, speed=20)
    ferry["properties"].append({"name": "path", "type": "object", "value": 7})
    layers = object_layer("a", ferry), object_layer("b", path)
    assert not notes(load(tiled(tile_layer("Ground", ["00000", "11111"]), *layers)))
