"""Objects and tiles on a map that has a layer of heights."""

import pickle

import pytest
from formats.builders import (
    bounds,
    columns,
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
)

from surefoot import Feel, FileError, Level, LevelObject, Replay, Route, load_level, save_level
from surefoot._formats.places import with_goal

FLAT = ["000000"] * 6
CLIFF = ["222222"] * 2 + FLAT[2:]
GORGE = ["22..22", "220022", "220022"]


@pytest.fixture
def above(load):
    """Loads heights, as digits, with objects. `layer` has tiles 6 to 9, which `tiles` describe."""

    def opened(rows, *things, layer=None, tiles=(), roles=None):
        heights = [{"id": y, "properties": properties(height=str(y))} for y in range(5)]
        cells = [[0 if top == "." else int(top) + 1 for top in row] for row in rows]
        layers = [tile_layer("Heights", cells), *[layer] * bool(layer), object_layer("a", *things)]
        return load(tiled(*layers, tiles=[*heights, *tiles]), roles, heights=True)

    return opened


def covers(level, x, z):
    return any(b[0] <= x <= b[3] and b[2] <= z <= b[5] for b in bounds(level))


@pytest.mark.parametrize("role", ["solid", "one_way", "ladder", "hazard", "bumper", "goal", "zone"])
def test_every_role_stands_on_the_ground_or_at_its_elevation(above, role):
    level = above(
        CLIFF, sized(role, 1, 0, 3, 2, height="2.5"), sized(role, 1, 4, 1, 1, elevation=3)
    )
    assert bounds(level, role) == [(1, 2, 0, 4, 4.5, 2), (1, 3, 4, 2, 4, 5)]


@pytest.mark.parametrize(
    ("rows", "rises"),
    [
        (["020", "000", "000"], "-z"),
        (["000", "000", "020"], "+z"),
        (["000", "200", "000"], "-x"),
        (["333", "002", "333"], "+x"),
    ],
)
def test_stairs_climb_to_the_higher_ground_beside_them(above, rows, rises):
    level = above(rows, sized("stairs", 1, 1, 1, 1))
    assert [(s.bounds, s.rises, s.steps) for s in level.shapes] == [((1, 0, 1, 2, 2, 2), rises, 8)]
    assert not notes(level)


@pytest.mark.parametrize(
    ("kind", "values", "expected"),
    [
        ("ramp", {}, (2, "-z", 0)),
        ("ramp", {"rises": "+x", "height": 1.5}, (1.5, "+x", 0)),
        ("Stairs", {"rises": "West", "height": "1", "steps": "3"}, (1, "-x", 3)),
        ("stairs", {"rises": "north", "steps": 10.0}, (2, "-z", 10)),
        ("stairs", {"height": 1}, (1, "-z", 4)),
    ],
)
def test_what_stairs_say_of_themselves(above, kind, values, expected):
    (ramp,) = above(CLIFF, sized(kind, 2, 2, 2, 3, **values)).shapes
    assert (ramp.height, ramp.rises, ramp.steps) == expected


def test_stairs_lead_to_a_bridge_and_carry_the_start(above):
    things = sized("stairs", 0, 0, 2, 1), sized("bridge", 2, 0, 4, 1, elevation=1)
    level = above(FLAT, *things, sized("start", 1.25, 0.5))
    assert (level.shapes[0].rises, level.shapes[0].height, level.start[1]) == ("+x", 1, 0.75)


@pytest.mark.parametrize("place", [(2, 0, 2, 1), (2, 1, 2, 1), (1, 1, 4, 1), (2, 0, 2, 3)])
def test_a_bridge_is_level_with_its_banks(above, place):
    level = above(GORGE, sized("bridge", *place))
    assert (level.shapes[0].y, level.shapes[0].height, notes(level)) == (1.75, 0.25, "")


def test_an_object_is_under_a_bridge_unless_there_is_no_ground(above):
    level = above(GORGE, sized("bridge", 2, 0, 2, 2), sized("cat", 3, 0.5), sized("dog", 3, 1.5))
    assert [thing.y for thing in level.objects] == [2, 2, 0]


def test_lifts(above):
    things = sized("lift", 0, 0, 2, 2, rise=-2, speed=30, pause=1), sized("elevator", 3, 2, 1, 1)
    level = above(CLIFF, *things)
    assert bounds(level) == [(0, 1.75, 0, 2, 2, 2), (3, -0.25, 2, 4, 0, 3)]
    assert [s.route for s in level.shapes] == [Route([(0, -2, 0)], 3, pause=1), Route([(0, 2, 0)])]
    assert "no rise" in notes(level)


def test_a_platform_follows_its_path_over_a_hole(above):
    path = {"id": 7, "x": 20, "y": 10, "polyline": points((0, 0), (20, 0), (20, 10))}
    ferry = sized("moving_platform", 1, 0, 2, 2, speed=10)
    ferry["properties"] += [{"name": "path", "type": "object", "value": 7}]
    (box,) = above(["1....1"] * 3, ferry, path).shapes
    assert (box.bounds, box.route) == ((1, 0.75, 0, 3, 1, 2), Route([(2, 0, 0), (2, 0, 1)], 1))
    (box,) = above(["1....1"] * 3, path | {"type": "moving_platform"}).shapes
    assert box.bounds == (1, 0.75, 0, 3, 1, 2)


def test_a_ladder_reaches_the_top_of_its_cliff_and_a_bumper_has_its_throw(above):
    level = above(CLIFF, sized("ladder", 1, 2, 1, 0.5), sized("bumper", 4, 4, throw_height=3))
    assert bounds(level) == [(1, 0, 2, 2, 2, 2.5), (3.5, 0, 3.5, 4.5, 1, 4.5)]
    assert level.shapes[1].throw_height == 3


def test_a_wall_leaves_no_way_under_it(above):
    assert bounds(above(CLIFF, sized("wall", 1, 0, 0.2, 3, height=2))) == [(1, 0, 0, 1.2, 4, 3)]


def test_a_polygon_is_covered_if_it_is_in_the_way_and_else_filled(above):
    triangle = {"x": 0, "y": 0, "polygon": points((0, 0), (40, 0), (0, 40))}
    lava, goal = (above(FLAT, triangle | {"type": kind}) for kind in ("lava", "goal"))
    for x in (0.3, 1.1, 2.6, 3.4):
        assert covers(lava, x, 3.99 - x)
        assert not covers(lava, x, 4.3 - x)
        assert covers(goal, x, 3.7 - x)
        assert not covers(goal, x, 4.01 - x)
    assert "slanted" in notes(lava)


def test_square_corners_are_exact(above):
    corner = points((0, 0), (30, 0), (30, 10), (10, 10), (10, 30), (0, 30))
    level = above(
        FLAT, {"type": "lava", "polygon": corner}, sized("goal", 5, 3, 2, 1) | {"rotation": 90}
    )
    assert sorted(bounds(level)) == [(0, 0, 0, 3, 1, 1), (0, 0, 1, 1, 1, 3), (4, 0, 3, 5, 1, 5)]
    assert not notes(level)


def test_a_fence_follows_the_ground_and_refuses_auto_jump(above):
    line = {
        "type": "fence",
        "x": 10,
        "y": 10,
        "polyline": points((0, 0), (40, 0), (40, 40), (0, 40)),
    }
    level = above(CLIFF, line, sized("fence", 0, 3, 1, 1, auto_jump=True))
    assert [(s.y, s.auto_jump) for s in level.shapes] == [
        (2, False),
        (0, False),
        (0, False),
        (0, True),
    ]


@pytest.mark.parametrize(
    ("thing", "note"),
    [
        (sized("stairs", 1, 1, 2, 2) | {"rotation": 30}, "left out: stairs"),
        (sized("stairs", 1, 4, 1, 1), "no higher ground"),
        (sized("wall", 1, 4, 1, 1), "1 tile tall"),
        (sized("wall", 1, 4), "points"),
        (sized("lava", 1, 1, 1, 4), "under higher ground"),
        (sized("bridge", 1, 2, 1, 3), "two ends"),
        (sized("lift", 1, 4, 1, 1), "stand still"),
        (sized("goal", 1, 9, 1, 1), "left out: goal"),
    ],
)
def test_what_is_dropped_or_guessed_is_noted(above, thing, note):
    assert note in notes(above(CLIFF, thing))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"rises": "nort"}, "north"),
        ({"height": "tall"}, "height must be"),
        ({"steps": -1}, "steps"),
    ],
)
def test_a_bad_property_names_its_object(above, values, cause):
    with pytest.raises(FileError, match=f"layer 'a', the object at 10, 20: .*{cause}"):
        above(CLIFF, sized("stairs", 1, 2, 1, 1, **values))


def test_objects_keep_their_depth_and_points(above, tmp_path):
    patrol = {"name": "patrol", "x": 5, "y": 5, "polyline": points((0, 0), (0, 40))}
    level = above(CLIFF, sized("pond", 0, 3, 6, 2), patrol, sized("fence", 0, 5, 2, 1))
    assert (level.objects[0].width, level.objects[0].depth, level.objects[0].z) == (6, 2, 4)
    assert level.objects[1].points == ((0.5, 2, 0.5), (0.5, 0, 4.5))
    assert bounds(with_goal(level, "pond"), "goal") == [(0, 0, 3, 6, 1, 5)]
    save_level(level, tmp_path / "a.toml")
    Replay(level, Feel(), [{}]).save(tmp_path / "a.replay")
    assert load_level(tmp_path / "a.toml") == Replay.load(tmp_path / "a.replay").level == level
    assert (tmp_path / "a.toml").read_text().count("auto_jump") == 1
    assert pickle.loads(pickle.dumps(level)) == level


def test_a_goal_on_an_object_of_unknown_depth_is_no_square():
    level = Level.from_heights([[0] * 8] * 8).replace(
        objects=[LevelObject("a", 4, 0, 0.5, width=8)]
    )
    assert bounds(with_goal(level, "a")) == [(0, 0, 0, 8, 1, 1)]


def test_tile_objects_stand_at_their_foot(above):
    tree = shaped_tile(5, rectangle(2, 8, 6, 2))
    things = rectangle(10, 30, 10, 30, gid=6), rectangle(30, 22, 10, 20, gid=7)
    level = above(CLIFF, *things, tiles=[tree])
    assert [(o.y, round(o.z, 6), o.height) for o in level.objects] == [(0, 2.5, 3), (0, 2.1, 2)]
    assert bounds(level) == [pytest.approx((1.2, 0, 2.4, 1.8, 3, 3))]


def test_tiles_with_roles(above):
    kinds = [
        {"id": 5 + i, "type": kind} for i, kind in enumerate(("spikes", "stairs", "fence", "start"))
    ]
    layer = tile_layer("Things", ["000009", "660000", "660770", "000770", "000000", "888000"])
    level = above(CLIFF, layer=layer, tiles=kinds)
    assert bounds(level, "hazard") == [(0, 2, 1, 2, 3, 2), (0, 0, 2, 2, 1, 3)]
    assert bounds(level, "solid") == [(3, 0, 2, 5, 2, 4), (0, 0, 5, 3, 1, 6)]
    assert level.start == (5.5, 2, 0.5)


def test_a_hazard_on_a_layer_of_decoration_is_noted(above):
    level = above(["00"], layer=tile_layer("Details", ["60"]), tiles=[{"id": 5, "type": "spikes"}])
    assert (level.shapes, "nothing touches them: spikes (1)" in notes(level)) == ((), True)


def test_tiles_that_only_show_an_object_add_nothing(above):
    layer = tile_layer("Things", ["006600", "000000", "000000"])
    level = above(
        GORGE, sized("bridge", 2, 2, 2, 1), layer=layer, tiles=[{"id": 5, "type": "bridge"}]
    )
    assert bounds(level) == [(2, 1.75, 2, 4, 2, 3)]


def test_lava_does_not_reach_through_a_low_bridge(above):
    layer = tile_layer("Lava", ["006000"] * 6)
    level = above(FLAT, sized("bridge", 1, 2, 3, 2), layer=layer)
    assert bounds(level, "hazard") == [(2, 0, 0, 3, 1, 2), (2, 0, 4, 3, 1, 6)]


def test_floors_and_cliffs_are_pictures_and_walls_on_the_flat_are_solid(above):
    assert not above(CLIFF, layer=tile_layer("Ground", ["666666"] * 6)).shapes
    assert not above(CLIFF, layer=tile_layer("Walls", ["666666"] * 2 + FLAT[2:])).shapes
    wall = tile_layer("Walls", [*FLAT[:4], "666000", "000000"], properties=properties(height=3))
    assert bounds(above(CLIFF, layer=wall)) == [(0, 0, 4, 3, 3, 5)]


def test_roles_can_be_given(above):
    roles = {"solid": ["Heights", "crate"], "hazard": "pond"}
    level = above(FLAT, sized("crate", 0, 0, 1, 1), sized("pond", 2, 2, 1, 1), roles=roles)
    assert [shape.role for shape in level.shapes] == ["solid", "hazard"]


def test_ldtk_values_and_entities(load):
    def named(uid, *names):
        values = [{"value": i, "identifier": name} for i, name in enumerate(names, 1)]
        return {"uid": uid, "intGridValues": values}

    heights = int_grid_layer("Heights", ["2220", "0000", "0300"]) | {"layerDefUid": 1}
    marks = int_grid_layer("Marks", ["0000", "2001", "0003"]) | {"layerDefUid": 2}
    stop = ("Point", {"cx": 2, "cy": 2})
    things = entity_layer(
        entity("Elevator", 48, 0, rise=2, speed=16, height=16),
        entity("MovingPlatform", 16, 32, to=stop),
    )
    definitions = {"layers": [named(1, "", "", "hole"), named(2, "lava", "stairs", "pit")]}
    level = load(ldtk(things, marks, heights, size=(64, 48)) | {"defs": definitions}, heights=True)
    assert columns(level) == ["2220", "0000", "0.0."]
    assert bounds(level)[:2] == [(0, 0, 1, 1, 2, 2), (3, 0, 1, 4, 1, 2)]
    assert [s.route for s in level.shapes[2:]] == [Route([(0, 2, 0)], 1), Route([(1, 0, 0)])]


def test_auto_jump_is_read_in_a_side_view_too(load):
    refuses = properties(auto_jump=False)
    things = object_layer("Solid", rectangle(properties=refuses), rectangle(20, type="fence"))
    tiles = [{"id": 1, "properties": refuses}]
    level = load(tiled(tile_layer("Collision", ["0000", "1221"]), things, tiles=tiles))
    assert [(s.x, s.width, s.auto_jump) for s in level.shapes] == [
        (1, 2, False),
        (0, 1, False),
        (2, 1, True),
    ]


@pytest.mark.parametrize(("roles", "is_noted"), [(None, True), ({"hazard": "water"}, False)])
def test_water_with_no_role_gets_a_note(above, load, roles, is_noted):
    tiles = [{"id": 5, "type": "water"}]
    levels = [
        above(["00"], layer=tile_layer("Art", ["06"]), tiles=tiles, roles=roles),
        above(["00"], sized("water", 1, 0, 1, 1), roles=roles),
        load(tiled(tile_layer("Level 0", ["16"]), tiles=tiles), roles, heights="layers"),
    ]
    assert ["walks over them" in notes(level) for level in levels] == [is_noted] * 3


@pytest.mark.parametrize(
    "drawn",
    [
        object_layer("a", sized("Pit", 0.75, 0, 2.5, 1)),
        object_layer("Holes", sized("", 1, 0, 2, 1), sized("coin", 4, 0, 1, 1)),
        tile_layer("Pits", ["066000", "000000"]),
        tile_layer("Marks", ["077000", "000000"]),
    ],
)
def test_a_hole_is_cut_however_it_is_drawn(above, drawn):
    level = above(FLAT[:2], layer=drawn, tiles=[{"id": 6, "properties": properties(hole=True)}])
    assert (columns(level), len(level.objects)) == (
        ["0..000", "000000"],
        len(drawn.get("objects", ())),
    )
    assert "was taken away" in notes(level)
    assert "left out" not in notes(level)


def test_what_is_called_a_hole_and_cuts_none(above):
    pit, crack = sized("pit", 1, 0, 2, 1), sized("hole", 4, 0, 0.25, 1)
    level = above(
        FLAT, pit, crack, layer=tile_layer("Void", ["666666"] * 6), roles={"hazard": "pit"}
    )
    assert (columns(level), bounds(level, "hazard")) == (FLAT, [(1, 0, 0, 3, 1, 1)])
    assert "take none away: hole (1)" in notes(level)


def test_an_elevation_under_the_ground_is_noted(above):
    level = above(CLIFF, sized("spikes", 1, 0, 1, 1, elevation=0), sized("goal", 1, 4, elevation=0))
    assert notes(level).endswith("so they are inside it: spikes (1)")


def test_a_layer_lends_its_lifts_their_speed(above):
    lifts = object_layer("Lifts", sized("", 1, 2, 1, 1), properties=properties(rise=2, speed=30))
    assert above(CLIFF, layer=lifts).shapes[0].route == Route([(0, 2, 0)], speed=3)


def test_a_tile_with_no_height_is_named(above):
    with pytest.raises(FileError, match=r"layer 'Heights'.* no property called height: 8\."):
        above(["07"])


def test_int_grid_names_that_say_something_else(load):
    values = [{"identifier": name} for name in ("Level_0", "Level_2", "Deep_pit")]
    project = ldtk(int_grid_layer("Heights", ["123"]) | {"layerDefUid": 1})
    level = load(
        project | {"defs": {"layers": [{"uid": 1, "intGridValues": values}]}}, heights=True
    )
    assert "in its name: Level_0 is 1\n" in notes(level)
    assert "would stop it: 3 Deep_pit (1)" in notes(level)
