import base64
import gzip
import pickle
import shutil
import struct
import sys
import zlib

import pytest
from formats.builders import (
    FIXTURES,
    FLIP_X,
    FLIP_Y,
    TRANSPOSED,
    drawn,
    object_layer,
    points,
    properties,
    rectangle,
    shaped_tile,
    sprites_of,
    tile_layer,
    tiled,
    write,
)

from surefoot import Box, FileError, LevelObject, Polygon, Polyline, Route, Simulation, load_level

CELLS = [0, 1, 0, 1, 1, FLIP_X | 1]
PACKED = struct.pack("<6I", *CELLS)
RISING = {"x": 0, "y": 10, "polygon": points((0, 0), (10, -10), (10, 0))}


def tmx(body, size='width="3" height="2"', head=""):
    return f'{head}<map orientation="orthogonal" {size} tilewidth="10" tileheight="10">{body}</map>'


def packed_layer(data, compression=""):
    text = base64.encodebytes(data).decode()
    data = f'<data encoding="base64" compression="{compression}">\n {text}</data>'
    return tmx(f'<layer name="Walls" width="3" height="2">{data}</layer>')


def solids(*objects, **more):
    return tiled(object_layer("Collision", *objects), **more)


def test_a_map_with_one_of_everything():
    level = load_level(FIXTURES / "cave.tmx")
    assert drawn(level) == ["........", "..--....", ".....H..", "..../H##", "########"]
    assert (level.size, level.tile_size, level.start) == ((8, 5), (16, 16), (1.5, 1))
    assert level.shapes == (
        Box(3, 1, 1, 0.25),
        Box(7, 2, 1, 1, role="goal", name="Café exit"),
        Polygon([(2, 1), (2.5, 1.25), (3, 1)], role="hazard", name="spikes"),
        Box(0, 4.25, 2, 0.25, role="one_way", name="Moving platform", route=Route([(4, 0)], 1.5)),
    )
    assert level.objects[1] == LevelObject(
        "gold",
        3.5,
        4,
        width=1,
        height=1,
        kind="coin",
        layer="Things/Objects",
        properties={"value": 1, "shiny": True},
        id="2",
    )


def test_json_reads_like_xml_and_pickles():
    level = load_level(FIXTURES / "cave.tmj")
    assert pickle.loads(pickle.dumps(level)) == load_level(FIXTURES / "cave.tmx")


@pytest.mark.parametrize(
    "document",
    [
        packed_layer(PACKED),
        packed_layer(zlib.compress(PACKED), "zlib"),
        packed_layer(gzip.compress(PACKED, mtime=0), "gzip"),
        tmx(f'<layer name="Walls"><data encoding="csv">{str(CELLS)[1:-1]}</data></layer>'),
        tmx(
            '<layer name="Walls"><data>\n<tile/>'
            + "".join(f'<tile gid="{gid}"/>\n' for gid in CELLS[1:])
            + "</data></layer>"
        ),
    ],
    ids=["base64", "zlib", "gzip", "csv", "xml"],
)
def test_every_encoding(load, document):
    assert drawn(load(document)) == [".#.", "###"]


def test_zstd_is_read_or_its_package_is_named(load, monkeypatch):
    document = packed_layer(pytest.importorskip("zstandard").compress(PACKED), "zstd")
    assert drawn(load(document)) == [".#.", "###"]
    for name in ("zstandard", "compression.zstd"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(FileError, match="pip install zstandard"):
        load(document)


def test_an_infinite_map_is_as_large_as_its_tiles(load):
    chunks = [
        {"x": -4, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 0, 0, 0]},
    ]
    walls = {"type": "tilelayer", "name": "Walls", "chunks": chunks}
    spawn = object_layer("", {"name": "spawn", "x": 5, "y": 0, "point": True})
    level = load(tiled(walls, spawn, infinite=True))
    assert (drawn(level), level.start) == (["#...", "...#"], (3.5, 1))


def test_an_infinite_map_of_objects_is_as_large_as_they_are(load):
    level = load(solids(rectangle(-20, -10, 50, 10), infinite=True))
    assert (level.size, level.shapes) == ((5, 1), (Box(0, 0, 5, 1),))


@pytest.mark.parametrize(
    ("offset", "box"), [(5, Box(0.5, 0, 2, 2)), (20, Box(2, 0, 2, 2)), (-10, Box(-1, 0, 2, 2))]
)
def test_tiles_moved_off_the_grid_become_one_box(load, offset, box):
    group = {"type": "group", "offsetx": offset, "layers": [tile_layer("Solid", ["110", "110"])]}
    level = load(tiled(group, size=(3, 2)))
    assert (drawn(level), level.shapes) == (["...", "..."], (box,))


@pytest.mark.parametrize(
    ("flips", "tile", "corners"),
    [
        (0, "/", None),
        (FLIP_X, "\\", None),
        (TRANSPOSED, "/", None),
        (TRANSPOSED | FLIP_X, "\\", None),
        (FLIP_Y, ".", {(0, 1), (1, 0), (1, 1)}),
        (FLIP_X | FLIP_Y, ".", {(0, 0), (0, 1), (1, 1)}),
    ],
)
def test_a_tile_s_shape_follows_its_flips(load, flips, tile, corners):
    level = load(tiled(tile_layer("Solid", [[flips | 1]]), tiles=[shaped_tile(0, RISING)]))
    assert drawn(level) == [tile]
    assert [set(shape.points) for shape in level.shapes] == ([corners] if corners else [])


def test_a_quarter_turn_clockwise_puts_a_floor_on_the_left(load):
    floor = shaped_tile(0, rectangle(0, 5, 10, 5))
    level = load(tiled(tile_layer("Solid", [[TRANSPOSED | FLIP_X | 1]]), tiles=[floor]))
    assert level.shapes == (Box(0, 0, 0.5, 1),)


def test_nearly_whole_shapes_leave_no_seams_and_half_tiles_join(load):
    tiles = [shaped_tile(0, rectangle(0.1, 0.2, 9.8, 9.9)), shaped_tile(1, rectangle(height=5))]
    level = load(tiled(tile_layer("Solid", ["1222", "0222"]), tiles=tiles))
    assert drawn(level) == ["#...", "...."]
    assert level.shapes == (Box(1, 1.5, 3, 0.5), Box(1, 0.5, 3, 0.5))


def test_a_large_tile_grows_up_from_its_cell(load):
    tall = shaped_tile(0, rectangle(0, 0, 20, 30)) | {"imagewidth": 20, "imageheight": 30}
    level = load(tiled(tile_layer("Solid", ["000", "000", "100"]), tiles=[tall]))
    assert level.shapes == (Box(0, 0, 2, 3),)


@pytest.mark.parametrize(
    ("alignment", "corner"),
    [("unspecified", (4, 5)), ("topleft", (4, 1)), ("center", (3, 3)), ("bottomright", (2, 5))],
)
def test_tile_objects_follow_their_alignment(load, alignment, corner):
    level = load(solids(rectangle(40, 50, 20, 40, gid=1), tileset={"objectalignment": alignment}))
    assert level.shapes == (Box(*corner, 2, 4),)


def test_a_tile_object_stretches_its_tile_s_shapes(load):
    floor = shaped_tile(0, rectangle(0, 5, 10, 5))
    level = load(solids(rectangle(0, 100, 40, 20, gid=1), tiles=[floor]))
    assert level.shapes == (Box(0, 0, 4, 1),)


def test_objects_turn_clockwise_about_their_position(load):
    line = {"x": 0, "y": 0, "rotation": 90, "polyline": points((0, 0), (30, 0))}
    box, slanted = rectangle(50, 50, 30, 10, rotation=90), rectangle(50, 50, 20, 10, rotation=30)
    shapes = load(solids(line, box, slanted)).shapes
    assert shapes[:2] == (Polyline([(0, 10), (0, 7)]), Box(4, 2, 1, 3))
    assert shapes[2].points[1] == pytest.approx((5 + 3**0.5, 4))


def test_an_ellipse_is_round(load):
    world = Simulation(load(solids(rectangle(0, 0, 100, 100, ellipse=True)))).world
    assert world.solid_at(5, 9.8)
    assert not world.solid_at(1, 9)


def test_json_from_before_tiled_1_2(load):
    old = {"tiles": {"1": {"type": "ladder"}}, "tileproperties": {"0": {"collides": "true"}}}
    assert drawn(load(tiled(tile_layer("L", ["123"]), tileset=old))) == ["#H."]


def test_an_instance_overrides_its_template(load, tmp_path):
    crate = rectangle(width=20, name="crate", properties=properties(a=1, b=2))
    write(tmp_path / "sub" / "crate.tj", {"type": "template", "object": crate})
    instance = {"template": "sub\\crate.tj", "y": 10, "height": 30, "properties": properties(b=3)}
    level = load(solids(instance))
    assert level.shapes == (Box(0, 6, 2, 3, name="crate"),)
    assert level.objects[0].properties == {"a": 1, "b": 3}


@pytest.mark.parametrize(("change", "after"), [(1, 5), (-1, 3)])
def test_an_arcade_platform_starts_where_it_was_placed(load, change, after):
    moves = properties(change_x=change, boundary_left=20, boundary_right=80)
    platform = rectangle(40, 60, 20, 10, gid=1, properties=moves)
    level = load(tiled(object_layer("Moving Platforms", platform), tile_layer("Solid", ["1"])))
    assert level.shapes[0].route.offsets == ((4 * change, 0),)
    sim = Simulation(level)
    player = sim.spawn(at=(5, 5))
    for _ in range(10):
        sim.step()
    assert player.x - 1 == pytest.approx(after, abs=0.11)


def test_a_line_is_a_path_and_a_plain_box_stands_still(load):
    path = {"x": 10, "y": 50, "polyline": points((0, 0), (30, 0), (30, -20))}
    lifts = object_layer("Moving platforms", path, rectangle(0, 0, 20, 10))
    moving, still = load(tiled(lifts, tile_layer("Solid", ["1"]))).shapes
    assert moving.route == Route([(3, 0), (3, 2)])
    assert still == Box(0, 9, 2, 1, name="moving_platform")


def test_art_is_listed_only_where_its_image_is_present(tmp_path):
    folder = shutil.copytree(FIXTURES, tmp_path / "Höhle é")
    level = load_level(folder / "cave.tmx")
    assert list(sprites_of(level)) == []
    (folder / "cave.png").touch()
    sprites = list(sprites_of(level))
    assert len(sprites) == 17
    assert sprites[0][:6] == (folder / "cave.png", (0, 16, 16, 16), 5, 2, 1, 1)
    assert sprites[-1][1:6] == ((16, 16, 16, 16), 3, 4, 1, 1)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (tiled(orientation="isometric"), "only orthogonal"),
        (tiled(orientation="hexagonal"), "'hexagonal'"),
        (tiled(tilesets=[{"firstgid": 1, "source": "gone.tsx"}]), "gone.tsx: no such file"),
        (solids({"template": "gone.tx"}), "gone.tx: no such file"),
        (tiled(tile_layer("Solid", ["11"], height=2)), "'Solid'.* 4 cells, but it holds 2"),
        (tiled(tile_layer("Solid", [[-1]])), "whole number"),
        (tiled(tilewidth=0), "tilewidth must be"),
        (solids(rectangle(x="left")), "x must be a number, not 'left'"),
        (packed_layer(PACKED[:-4]), "6 cells, but it holds 5"),
        (packed_layer(zlib.compress(PACKED)[:-5], "zlib"), "cut short"),
        (packed_layer(PACKED, "gzip"), "damaged"),
        (packed_layer(PACKED, "lzma"), "unknown compression"),
        (packed_layer(PACKED)[:-20], "not valid XML.*cut short"),
        ('{"width": 3, "layers": [', "not valid JSON.*cut short"),
        ('{"colour": "red"}', "neither a Tiled map nor"),
        ((FIXTURES / "cave.tsx").read_text(), "tileset, not a map"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_map_names_the_file_and_the_cause(load, document, cause):
    with pytest.raises(FileError, match=f"level.dat.*{cause}"):
        load(document)


def nested(depth):
    return {"type": "group", "layers": [nested(depth - 1)] if depth else []}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: tmx("", 'width="100000" height="100000"'), "past the limit"),
        (
            lambda: tiled(tile_layer("Solid", ["1"], width=10**6, height=10**6), size=(1, 1)),
            "limit",
        ),
        (lambda: packed_layer(zlib.compress(bytes(5_000_000)), "zlib"), "holds more"),
        (lambda: tmx("&a;", head='<!DOCTYPE map [<!ENTITY a "b">]>'), "entity"),
        (lambda: tmx("<group>" * 5000 + "</group>" * 5000), "nesting"),
        (lambda: tiled(nested(150)), "nesting"),
        (lambda: '{"layers":' + "[" * 200_000, "nesting"),
        (lambda: solids(*[{}] * 200_001), "200,000 objects"),
        (lambda: solids({"polygon": points(*[(0, 0)] * 10_001)}), "10,001 vertices"),
        (lambda: tiled(tilesets=[{"source": "level.dat"}]), "cycle"),
    ],
)
def test_a_map_past_a_limit_is_refused(load, make, cause):
    with pytest.raises(FileError, match=cause):
        load(make())


def test_cycles_of_templates_and_tilesets_are_refused(load, tmp_path):
    write(tmp_path / "a.tx", '<template><object template="a.tx"/></template>')
    write(tmp_path / "a.tsx", '<tileset source="a.tsx"/>')
    for document in (solids({"template": "a.tx"}), tiled(tilesets=[{"source": "a.tsx"}])):
        with pytest.raises(FileError, match="cycles"):
            load(document)


def test_the_doctype_of_old_maps_is_harmless(load):
    old = '<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">' + packed_layer(PACKED)
    assert load(old).size == (3, 2)


@pytest.mark.parametrize(("order", "xs"), [("topdown", [1, 0]), ("index", [0, 1])])
def test_tile_objects_are_drawn_in_their_layers_order(load, tmp_path, order, xs):
    write(tmp_path / "a.png", b"")
    things = rectangle(0, 20, gid=1), rectangle(10, 15, gid=1)
    layers = object_layer("Walls", *things, draworder=order)
    level = load(tiled(layers, tileset={"image": "a.png", "columns": 3}))
    assert [sprite.x for sprite in sprites_of(level)] == xs
