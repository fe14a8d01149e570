"""What rules and zones name works as designers draw it, in each format."""

import pytest
from formats.builders import (
    bounds,
    drawn,
    entity,
    entity_layer,
    int_grid_layer,
    ldtk,
    notes,
    object_layer,
    properties,
    rectangle,
    shaped_tile,
    sized,
    tile_layer,
    tiled,
    write,
)

from surefoot import Box, Feel, FileError, Rule, Simulation, load_level, save_level
from surefoot._formats.notes import objects_without_role
from surefoot._formats.source import source_of
from surefoot._world.things import ThingIndex

CRUMBLE = Rule("PLANK", when="stand", removes="self")
OPEN = Rule("door", removes="self")
TILES = [{"id": n, "type": kind} for n, kind in enumerate(["plank", "coin", "door", "door"], 1)]
LEGEND = """
[legend]
{k} = {{ object = "key", properties = {{ colour = "red" }} }}
{D} = {{ object = "door", role = "solid", properties = {{ colour = "red" }} }}
{p} = {{ name = "plank", role = "one_way", merge = false }}
{w} = {{ name = "water", role = "zone", feel = {{ run_speed = 2 }} }}
{X} = "hazard"
"""
ROOM = ["...DD..D", "Pk.D...D", "#ppwwX##"]


def things(level, name):
    """The bounds of the shapes of each thing of that name."""
    index = ThingIndex(level)
    return [[level.shapes[n].bounds for n in index.things[key].shapes] for key in index.find(name)]


def cell(x, y, width=1, height=1):
    return Box(x, y, width, height).bounds


def with_values(project, *names):
    values = [{"value": n, "identifier": name} for n, name in enumerate(names, 1)]
    return project | {"defs": {"layers": [{"uid": 0, "intGridValues": values}]}}


def test_each_painted_cell_is_a_thing_with_its_role_but_a_door_is_one(load, tmp_path):
    painted = tiled(
        tile_layer("Terrain", ["00004", "00005", "12211"]),
        tile_layer("Extras", ["33000", "00000", "00000"]),
        tiles=TILES,
    )
    level = load(painted, {"one_way": "plank"}, rules=[CRUMBLE, OPEN, Rule("Coin", gives="coin")])
    assert drawn(level) == [".....", ".....", "#..##"]
    assert things(level, "plank") == [[cell(1, 0)], [cell(2, 0)]]
    assert {shape.role for shape in level.shapes if shape.name == "plank"} == {"one_way"}
    assert things(level, "door") == [[cell(4, 1, 1, 2)]]
    assert [(o.x, o.y, o.layer) for o in level.objects if o.kind == "coin"] == [
        (0.5, 2, "Extras"),
        (1.5, 2, "Extras"),
    ]
    assert notes(level) == ""
    save_level(level, tmp_path / "a.toml")
    assert load_level(tmp_path / "a.toml") == level
    assert drawn(load(painted)) == ["....#", "....#", "#####"]


def test_a_cell_keeps_its_collision_shape(load):
    thin = shaped_tile(1, rectangle(0.1, 0, 9.8, 5)) | {"type": "plank"}
    level = load(tiled(tile_layer("Terrain", ["122"]), tiles=[thin]), rules=[CRUMBLE])
    assert things(level, "plank") == [[cell(1, 0.5, 1, 0.5)], [cell(2, 0.5, 1, 0.5)]]


@pytest.mark.parametrize("name", ["plank", "2"])
def test_an_int_grid_value_by_name_or_number(load, name):
    project = with_values(
        ldtk(int_grid_layer("Collisions", ["1221"]), size=(64, 16)), "wall", "Plank"
    )
    level = load(project, rules=[Rule(name, removes="self")])
    assert (drawn(level), things(level, name)) == (["#..#"], [[cell(1, 0)], [cell(2, 0)]])


def test_a_layer_lends_its_name_to_tiles_and_unnamed_objects(load):
    gates = object_layer("Gates", rectangle(0, 0), rectangle(20, 0, name="lever"))
    document = tiled(tile_layer("Ground", ["111"]), tile_layer("Stars", ["220"]), gates)
    level = load(document, rules=[Rule("stars", gives="star"), Rule("lever", removes="gates")])
    assert (things(level, "stars"), things(level, "gates")) == ([[], []], [[cell(0, 0)]])


def test_a_door_with_no_role_is_made_solid_and_its_key_is_not(load):
    entities = entity_layer(
        entity("Lever", 0, 0, opens={"entityIid": "g"}),
        entity("IronGate", 32, 0, 16, 32, iid="g"),
        entity("DoorKey", 64, 0),
        entity("Door", 96, 0),
    )
    rules = [Rule("lever", toggles="@opens"), Rule("doorkey", removes="self")]
    level = load(ldtk(entities, int_grid_layer("Collisions", ["1"])), rules=rules)
    assert level.shapes == level.objects[1].shapes == (Box(2, 2, 1, 2, name="IronGate"),)
    assert "a rule removes" in source_of(level).reasons[-1].why
    assert [each.name for each in objects_without_role(level)] == ["Door"]
    assert "Gate" not in str(source_of(level).asides) + notes(level)


def test_cells_of_a_height_map(load):
    bridge = [{"id": 1, "type": "bridge"}, {"id": 2, "type": "coin"}, {"id": 3, "type": "door"}]
    heights = [{"id": 4 + n, "properties": properties(height=2 * n)} for n in (0, 1)]
    document = tiled(
        tile_layer("Heights", ["65556", "66666"]),
        tile_layer("Things", ["02220", "33044"]),
        tiles=bridge + heights,
    )
    rules = [Rule("bridge", when="stand", removes="self"), Rule("coin", gives="coin"), OPEN]
    level = load(document, heights=True, rules=rules)
    assert things(level, "bridge") == [[(x, 1.75, 0, x + 1, 2, 1)] for x in (1, 2, 3)]
    assert [(o.x, o.y, o.z) for o in level.objects if o.name == "coin"] == [
        (0.5, 2, 1.5),
        (1.5, 2, 1.5),
    ]
    assert things(level, "door") == [[(3, 2, 1, 5, 3, 2)]]
    assert (
        notes(level)
        == "these have no height, so they are 1 tile tall, which a jump may clear: door (1)"
    )


@pytest.mark.parametrize(
    ("kind", "values", "is_crossed", "is_noted"),
    [
        ("door", {}, False, True),
        ("door", {"height": 1}, False, False),
        ("door", {"auto_jump": True}, True, True),
        ("crate", {}, True, False),
    ],
)
def test_auto_jump_does_not_hop_a_locked_door(load, kind, values, is_crossed, is_noted):
    picture = sized(kind, 2, 1, 1, 1, **values) | {"gid": 2}
    document = tiled(tile_layer("Level 0", ["111111"]), object_layer("Things", picture))
    level = load(document, heights="layers", rules=[Rule(kind, spends="key", removes="self")])
    sim = Simulation(level)
    hero = sim.spawn(Feel.preset("top_down"), at=(0.5, 0, 0.5))
    hero.control(x=1)
    for _ in range(90):
        sim.step()
    assert (hero.x > 3, "a jump may clear" in notes(level)) == (is_crossed, is_noted)


def test_water_with_no_role_says_how_to_swim_in_it(load, tmp_path):
    document = tiled(tile_layer("Ground", ["00", "11"]), tile_layer("Water", ["22", "00"]))
    assert "[zones.NAME]" in str(source_of(load(document)).asides)
    write(tmp_path / "surefoot.toml", "[zones.water]\nfeel = { swim_speed = 4 }")
    level = load(document)
    assert [shape.feel for shape in level.shapes] == [{"swim_speed": 4}]
    assert "[zones.NAME]" not in str(source_of(level).asides)


def test_a_plank_that_is_the_ground_of_a_height_map_gets_a_note(load):
    level = load(
        tiled(tile_layer("Level 0", ["121"]), tiles=TILES), heights="layers", rules=[CRUMBLE]
    )
    assert "the ground itself, which no rule can change" in notes(level)
    assert level.shapes == ()


@pytest.mark.parametrize("kind", ["toml", "txt", "csv"])
def test_a_legend_places_things(tmp_path, kind):
    numbers = dict(zip(".#PkDpwX", ["0", "1", "0", "2", "3", "4", "15", "6"], strict=True))
    legend = LEGEND.format(**(numbers if kind == "csv" else {key: key for key in numbers}))
    text = "\n".join(",".join(map(numbers.get, row)) if kind == "csv" else row for row in ROOM)
    if kind == "toml":
        text = f"map = '''\n{text}\n'''{legend}"
    else:
        write(tmp_path / "surefoot.toml", legend)
    level = load_level(write(tmp_path / f"a.{kind}", text))
    assert drawn(level) == ["........", "........", "#....^##"]
    assert things(level, "key") == [[]]
    assert sorted(map(sorted, things(level, "door"))) == [
        [cell(3, 1), cell(3, 2, 2)],
        [cell(7, 1, 1, 2)],
    ]
    assert {each.properties["colour"] for each in level.objects} == {"red"}
    assert things(level, "plank") == [[cell(1, 0)], [cell(2, 0)]]
    assert Box(3, 0, 2, 1, role="zone", name="water", feel={"run_speed": 2}) in level.shapes
    assert notes(level) == ""
    save_level(level, tmp_path / "b.toml")
    assert load_level(tmp_path / "b.toml") == level


def test_a_projects_rules_serve_its_levels_but_not_level_files(tmp_path):
    write(tmp_path / "surefoot.toml", "[[rules]]\non = 'door'\nremoves = 'self'")
    for name, content in {
        "a.txt": "P\n#",
        "a.csv": "0,0\n1,1",
        "a.tmj": tiled(tile_layer("Ground", ["1"])),
    }.items():
        level = load_level(write(tmp_path / name, content), rules=[CRUMBLE])
        assert level.rules == (OPEN, CRUMBLE)
        assert notes(level) == "the rule on 'PLANK' matches nothing"
    assert load_level(write(tmp_path / "a.toml", "map = '#'")).rules == ()


def test_zones_take_wind_and_feel_from_properties(load):
    zones = object_layer(
        "Things",
        sized("fan", 0, 0, 1, 1, WindY="4.5", wind_x=None),
        sized("Water", 1, 0, 1, 1, max_fall_speed=2, wallJump="true", height=9),
        sized("zone", 2, 0, 1, 1, run_speed=-1, max_fal_speed=1, fall_gravity=0.5),
        sized("bat", 3, 0, 1, 1, run_speed=3),
    )
    level = load(tiled(tile_layer("Ground", ["1111"]), zones))
    assert [(each.role, each.wind, each.feel) for each in level.shapes] == [
        ("zone", (0, 4.5, 0), {}),
        ("zone", (0, 0), {"max_fall_speed": 2, "wall_jump": True}),
        ("zone", (0, 0), {"fall_gravity": 0.5}),
    ]
    assert "ignored, as run_speed must be" in notes(level)
    assert "'max_fal_speed' was ignored, though it is like max_fall_speed" in notes(level)


@pytest.mark.parametrize("heights", [False, "layers"])
def test_tiles_of_different_winds_are_different_zones(load, heights):
    tiles = [{"id": n, "type": "air", "properties": properties(wind_x=n)} for n in (1, 2)]
    document = tiled(tile_layer("Ground", ["111"]), tile_layer("Air 0 a", ["223"]), tiles=tiles)
    document["layers"][0]["properties"] = properties(height=0)
    level = load(document, heights=heights)
    assert sorted((each.width, each.wind[0]) for each in level.shapes) == [(1, 2), (2, 1)]


def test_a_project_gives_wind_and_feel_to_zones_by_name(load, tmp_path):
    zone = "wind = [3, 0]\nfeel = { run_speed = 2, max_fall_speed = 1 }"
    write(tmp_path / "surefoot.toml", f"[zones.WATER]\n{zone}\n[zones.w]\n{zone}")
    pond = entity_layer(entity("Water", 0, 0, run_speed=5))
    project = ldtk(pond, int_grid_layer("Collisions", ["1221"]), size=(64, 16))
    level = load(with_values(project, "wall", "water"))
    assert (drawn(level), bounds(level)) == (["#..#"], [cell(1, 0, 2), cell(0, 0)])
    assert [(each.wind, each.feel["run_speed"]) for each in level.shapes] == [
        ((3, 0), 2),
        ((3, 0), 5),
    ]
    assert load("w\n#", {"zone": "w", "solid": "#"}).shapes[0].wind == (3, 0)
    write(tmp_path / "surefoot.toml", f"[zones.watr]\n{zone}\n[zones.lava]\n{zone}")
    said = notes(load(with_values(project, "wall", "water")))
    assert ("'watr' matches nothing, but is like 'water'" in said, "lava" in said) == (True, False)
    write(tmp_path / "surefoot.toml", "[zones.water]\n\nfeel = { run_sped = 2 }")
    with pytest.raises(FileError, match=r"surefoot.toml, line 3: .*'run_speed'"):
        load("#")
