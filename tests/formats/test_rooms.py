"""`load_rooms`: where rooms end up, what lies between them, and playing across their borders."""

import json
import pickle
from pathlib import Path

import pytest
from formats.builders import (
    columns,
    entity,
    entity_layer,
    int_grid_layer,
    notes,
    object_layer,
    points,
    properties,
    rectangle,
    tile_layer,
    tiled,
    write,
)
from typer.testing import CliRunner

from surefoot import Feel, FileError, Simulation, load_level, load_rooms, save_level
from surefoot._cli.level_options import LevelOptions
from surefoot._cli.main import app
from surefoot._cli.play import stages_of
from surefoot._formats.places import editor_position
from surefoot.check import check_level

HALL = ["0000", "0000", "0000", "1111"]
HOLED = ["0000", "0000", "0000", "1101"]


def room(name, rows, x=0, y=0, *entities, depth=0, layer="Collisions"):
    """An LDtk level of 16-pixel cells, at a pixel of its world."""
    return {
        "identifier": name,
        "worldX": x,
        "worldY": y,
        "worldDepth": depth,
        "pxWid": 16 * len(rows[0]),
        "pxHei": 16 * len(rows),
        "layerInstances": [entity_layer(*entities), int_grid_layer(layer, rows)],
    }


def hero(column=0, row=2):
    return entity("Player", 16 * column, 16 * row)


@pytest.fixture
def project(tmp_path):
    def saved(*levels, layout="Free", **more):
        content = {"jsonVersion": "1.5.3", "worldLayout": layout, "levels": list(levels), **more}
        return write(tmp_path / "game.ldtk", content)

    return saved


@pytest.fixture
def world(tmp_path):
    """Each map is given as its document, x and y."""

    def saved(**maps):
        for name, (document, *_) in maps.items():
            write(tmp_path / f"{name}.tmj", document)
        listed = [{"fileName": f"{name}.tmj", "x": x, "y": y} for name, (_, x, y) in maps.items()]
        return write(tmp_path / "game.world", {"type": "world", "maps": listed})

    return saved


def ground(rows=HALL, *objects, **more):
    return tiled(tile_layer("Ground", rows), object_layer("Things", *objects), **more)


START = rectangle(0, 20, type="player", id=99)


def plots(level):
    v = 2 if level.is_height_map else 1
    return {r.name: (r.bounds[0], r.bounds[v], r.bounds[3], r.bounds[v + 3]) for r in level.rooms}


def play(player, ticks, until=None, **controls):
    """The kinds of the events on the way."""
    kinds = []
    player.control(**controls)
    for _ in range(ticks):
        player._simulation.step()
        kinds += [event.kind for event in player.events]
        if until and player.room and player.room.name == until:
            break
    return kinds


def spawned(level, feel=None, at=None):
    return Simulation(level).spawn(feel or Feel(), at)


def in_room(player):
    """Its place from the lowest corner of its room."""
    return tuple(at - low for at, low in zip(player.position, player.room.bounds, strict=False))


# Places


def test_rooms_keep_their_places_even_negative_ones(project):
    west = room("West", HALL, -64, -16, hero()) | {
        "fieldInstances": [{"__identifier": "music", "__value": "drips"}]
    }
    level = load_rooms(project(west, room("East", ["000"] * 4 + ["111"], 0, -32)))
    assert level.size == (7, 5)
    assert plots(level) == {"West": (0, 0, 4, 4), "East": (4, 0, 7, 5)}
    assert level.rooms[0].properties == {"music": "drips"}
    assert level.start == (0.5, 1)
    player = spawned(level)
    play(player, 90, x=1)
    assert player.x > 6
    assert player.y == 1


def test_outside_is_wall_at_the_sides_and_above(project):
    level = load_rooms(project(room("A", HALL, 0, 0, hero()), room("B", HALL, 128, 0)))
    player = spawned(level, Feel(jump_height=9))
    play(player, 60, x=1)
    assert player.x + player.size[0] / 2 == pytest.approx(4)
    player.control(jump=True)
    heads = [(player._simulation.step(), player.y + player.size[1])[1] for _ in range(40)]
    assert max(heads) == pytest.approx(4)


@pytest.mark.parametrize(
    ("other", "outcome"),
    [
        ((64, 64), "fell_out"),
        ((0, 64), "landed"),
        ((0, 256), "hit_hazard"),
        ((0, 80), "hit_hazard"),
    ],
    ids=["beside", "below", "far below", "just apart"],
)
def test_an_open_floor_is_a_pit_unless_a_room_is_below(project, other, outcome):
    level = load_rooms(project(room("Top", HOLED), room("Other", HALL, *other)))
    top = plots(level)["Top"][1]
    kinds = play(spawned(level, at=(2.5, top + 1)), 120)
    assert next(k for k in kinds if k in ("fell_out", "landed", "hit_hazard")) == outcome
    assert level.roles_at(0, top - 1) == (set() if other == (0, 64) else {"solid"})


def test_a_pit_does_not_open_into_the_room_beside_it(project):
    level = load_rooms(project(room("Top", ["0000", "1110"], 0, 32), room("Low", HALL, 64, 64)))
    player = spawned(level, at=(6, 1))
    assert "fell_out" not in play(player, 90, x=-1)
    assert player.x > 4


def test_rooms_off_the_grid_are_exact(project):
    level = load_rooms(project(room("A", HALL, 0, 0, hero()), room("B", HALL, 64, 4)))
    player = spawned(level)
    play(player, 10)
    floor = player.y
    play(player, 90, x=1)
    assert player.x > 7
    assert floor - player.y == pytest.approx(0.25)
    ceiling = player._simulation.world.raycast(player.position[:2], (0, 1))
    assert ceiling.distance == pytest.approx(3)


def test_far_rooms_are_brought_near_and_stay_apart(project):
    far = 16_000_000
    rooms = room("A", HALL), room("Far", HALL, far, far), room("Next", HALL, far + 64, far)
    found = plots(load_rooms(project(*rooms)))
    assert found["A"][2] < found["Far"][0] < 20
    assert found["Far"][2] == found["Next"][0]


def test_depths_are_set_apart_and_keep_their_own_neighbours(project):
    rooms = room("A", HALL), room("B", HALL, depth=1), room("C", HALL, 64, depth=1)
    level = load_rooms(project(*rooms))
    assert plots(level) == {"A": (0, 0, 4, 4), "B": (12, 0, 16, 4), "C": (16, 0, 20, 4)}
    assert not level.rules


def test_several_worlds_and_separate_level_files(project, tmp_path):
    write(tmp_path / "game/Cave.ldtkl", room("Cave", HALL, 0, 0, hero(2)))
    outer = {"identifier": "Cave", "externalRelPath": "game/Cave.ldtkl", "layerInstances": None}
    worlds = [
        {"identifier": "Over", "worldLayout": "Free", "levels": [room("Cave", HALL, 0, 0, hero())]},
        {"identifier": "Under", "worldLayout": "GridVania", "levels": [outer]},
    ]
    path = project(layout=None, worlds=worlds)
    assert list(plots(load_rooms(path))) == ["Over/Cave", "Under/Cave"]
    assert list(plots(load_rooms(path, level="under"))) == ["Under/Cave"]
    assert tmp_path / "game/Cave.ldtkl" in LevelOptions(rooms=True).open(path).files


def test_a_joined_level_is_saved_and_pickled_whole(project, tmp_path):
    level = load_rooms(
        project(room("A", HOLED, 0, 0, hero()), room("B", HALL), layout="LinearHorizontal")
    )
    save_level(level, tmp_path / "saved.toml")
    assert load_level(tmp_path / "saved.toml") == level == pickle.loads(pickle.dumps(level))


# Starts, roles and messages


def test_one_start_is_chosen_and_can_be_moved(project):
    rooms = room("A", HALL, 0, 0, hero()), room("B", HALL, 64, 0, hero(1)), room("C", HALL, 128)
    path = project(*rooms)
    assert load_rooms(path).start == (0.5, 1)
    assert "2 places could be the start" in notes(load_rooms(path))
    assert load_rooms(path, level="B").start == (5.5, 1)
    assert load_rooms(path, {"start": "C:8,48"}).start == (8.5, 1)
    assert load_rooms(path, {"start": "136,48"}).start == (8.5, 1)
    assert load_rooms(path, {"start": "8,48"}, level="C").start == (8.5, 1)
    for options, message in [
        ({"level": "C"}, "start is not in the room 'C'"),
        ({"level": "Attic"}, "room 'Attic'"),
        ({"roles": {"start": "C:80,48"}}, "from C:0,0 to C:64,64"),
        ({"roles": {"start": "999,48"}}, "outside every room"),
    ]:
        with pytest.raises(FileError, match=message):
            load_rooms(path, **options)


@pytest.mark.parametrize("heights", [False, True])
def test_with_no_start_play_begins_in_the_first_room(project, heights):
    layer = "Heights" if heights else "Walls"
    rooms = room("A", HALL, 64, 16, layer=layer), room("B", HOLED, 0, 32, layer=layer)
    level = load_rooms(project(*rooms), heights=heights)
    assert spawned(level).room.name == "A"


def test_the_tops_of_a_height_maps_walls_are_not_missed(project):
    rooms = room("A", ["00"], 0, 0, hero(0, 0)), room("B", ["0"], 0, 16)
    assert not check_level(load_rooms(project(*rooms), heights=True), Feel()).unreached


def test_positions_are_the_rooms_own(project):
    level = load_rooms(project(room("A", HALL, -64), room("B", HALL, 0, -64, depth=2)))
    x, y, *_ = plots(level)["B"]
    assert editor_position(level, x + 1.5, y + 1) == (24, 48, "pixels", "24, 48 px in B")


def test_roles_are_guessed_once_for_the_world(world):
    """By itself, a room with only platforms would have solid ones."""
    ledge = tile_layer("Platforms", ["0000", "0110", "0000", "0000"])
    level = load_rooms(world(a=(ground(), 0, 0), b=(tiled(ledge), 40, 0)))
    assert level.roles_at(5, 2) == {"one_way"}


def test_load_level_points_to_load_rooms(world):
    with pytest.raises(FileError, match="load_rooms"):
        load_level(world(a=(ground(), 0, 0)))


# Tiled


def test_the_same_tile_id_keeps_each_maps_meaning(world):
    spikes = ground(tiles=[{"id": 0, "type": "spikes"}], properties=properties(dark=True))
    level = load_rooms(world(a=(ground(), 0, 0), b=(spikes, 40, 0)))
    assert (level.roles_at(0, 0), level.roles_at(4, 0)) == ({"solid"}, {"hazard"})
    assert level.rooms[1].properties == {"dark": True}


def test_ids_and_references_stay_within_their_map(world):
    target = [{"name": "target", "type": "object", "value": 2}]
    things = rectangle(id=1, name="lever", properties=target), rectangle(20, id=2, name="bell")
    level = load_rooms(world(a=(ground(HALL, *things), 0, 0), b=(ground(HALL, *things), 40, 0)))
    by_id = {each.id: each for each in level.objects}
    levers = [each for each in level.objects if each.name == "lever"]
    assert len(by_id) == 4
    assert [by_id[each.references["target"][0]].x - each.x for each in levers] == [2, 2]


def test_platforms_move_as_in_their_own_map(world, tmp_path):
    def with_platforms(length):
        return ground(
            HALL,
            {"id": 1, "name": "rail", "x": 5, "y": 5, "polyline": points((0, 0), (length, 0))},
            rectangle(id=2, type="lift", properties=properties(path="rail")),
            rectangle(
                10, 10, id=3, type="lift",
                properties=properties(change_x=1, boundary_left=0, boundary_right=40),
            ),
        )  # fmt: skip

    level = load_rooms(world(a=(with_platforms(10), 0, 0), b=(with_platforms(30), 40, 0)))
    moving = [(shape.x, shape.route.offsets[0][0]) for shape in level.shapes if shape.route]
    assert moving == [(0, 1), (0, 3), (4, 3), (4, 3)]


def test_patterns_place_the_maps_beside_the_world(tmp_path):
    for name in ("m_-1_0.tmj", "m_0_0.tmj", "m_0_1.tmj", "m_5_5.tmj.bak"):
        write(tmp_path / name, ground())
    pattern = {
        "regexp": r"m_(-?\d+)_(\d+)\.tmj",
        "multiplierX": 40,
        "multiplierY": 40,
        "offsetX": 7,
    }
    level = load_rooms(write(tmp_path / "a.world", {"patterns": [pattern]}))
    assert plots(level) == {"m_-1_0": (0, 4, 4, 8), "m_0_0": (4, 4, 8, 8), "m_0_1": (4, 0, 8, 4)}


def test_an_infinite_map_is_as_large_as_what_is_in_it(world):
    chunk = {"x": -4, "y": 3, "width": 4, "height": 1, "data": [1] * 4}
    layer = {"type": "tilelayer", "name": "Ground", "chunks": [chunk]}
    endless = tiled(layer, object_layer("Things", START | {"x": -40}), infinite=True)
    level = load_rooms(world(a=(endless, 0, 0), b=(ground(), 0, 0)))
    assert plots(level) == {"a": (0, 0, 4, 2), "b": (4, 0, 8, 4)}
    assert editor_position(level, *level.start).label == "-35, 30 px in a"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"type": "world"}, "has no maps"),
        ({"maps": [{"x": 0}]}, "map 1: fileName is missing"),
        ({"maps": [{"fileName": "gone.tmx"}]}, "gone.tmx: no such file"),
        ({"maps": [{"fileName": "a.world"}]}, "one of its maps cannot be used"),
        ({"maps": [{"fileName": "m.tmj", "x": "left"}]}, "x must be a number"),
        ({"maps": [{"fileName": "m.tmj"}] * 2001}, "limit of 2,000 rooms"),
        ({"patterns": [{"regexp": "("}]}, "not a regular expression"),
        ({"patterns": [{"regexp": r"(\d)"}]}, "two groups"),
        ({"patterns": [{"regexp": "(m)(.)"}]}, "X must be a number"),
        ({"patterns": [{"regexp": "(a+)+(b)"}]}, "too long to match"),
    ],
)
def test_a_broken_world_is_refused_clearly(tmp_path, content, message):
    write(tmp_path / "m.tmj", ground())
    with pytest.raises(FileError, match=f"a.world: .*{message}"):
        load_rooms(write(tmp_path / "a.world", content))


# Height maps


def test_height_maps_join_and_are_walled(project):
    rooms = [
        room("A", ["000", "001"], 0, 0, hero(0, 0), layer="Heights"),
        room("B", ["22", "11", "00"], 48, 0, layer="Heights"),
    ]
    level = load_rooms(project(*rooms), heights=True)
    assert columns(level) == ["00022", "00111", "...00"]
    assert plots(level) == {"A": (0, 0, 3, 2), "B": (3, 0, 5, 3)}
    player = spawned(level, Feel.preset("height_map"))
    play(player, 60, z=1, jump=True)
    assert player.y == 0
    assert player.z + player.size[0] / 2 == pytest.approx(2)
    rooms[1]["worldY"] = 4
    with pytest.raises(FileError, match="'B' is off the grid of 'A'"):
        load_rooms(project(*rooms), heights=True)


def test_a_hidden_layer_of_heights_joins_a_shown_one(world):
    tiles = [{"id": n, "properties": properties(height=n)} for n in range(2)]
    shown = tiled(tile_layer("Heights", ["12"]), tiles=tiles)
    hidden = tiled(tile_layer("Heights", ["21"], visible=False), tiles=tiles)
    assert columns(load_rooms(world(a=(shown, 0, 0), b=(hidden, 20, 0)), heights=True)) == ["0110"]


def test_a_painted_room_reads_as_it_does_alone(world, tmp_path):
    cliff = tiled(
        tile_layer("Level 0", ["10", "10", "11"]), tile_layer("Level 1", ["01", "00", "00"])
    )
    path = world(high=(cliff, 0, 0), low=(cliff, 20, 20))
    alone = columns(load_level(tmp_path / "low.tmj", heights="layers"))
    assert [row[2:] for row in columns(load_rooms(path, heights="layers"))[2:]] == alone


# Rooms that are set apart


def test_a_row_of_levels_is_walked_both_ways_at_each_ones_height(project):
    first = room("First", HALL, -1, -1, hero())
    second = room("Second", ["0000", "0000", "1111", "0000", "0000", "1111"], -1, -1)
    third = room("Third", ["0000", "0000", "1111", "1111", "1111"], -1, -1)
    level = load_rooms(project(first, second, third, layout="LinearHorizontal"))
    assert "First and Second; Second and Third" in notes(level)
    player = spawned(level)
    play(player, 120, "Second", x=1)
    assert in_room(player)[:2] == (0.5, 1)
    assert player.vx > 5
    play(player, 120, "First", x=-1)
    assert in_room(player)[:2] == (3.5, 1)
    player.teleport((plots(level)["Third"][0] + 2, plots(level)["Third"][1] + 3))
    play(player, 120, "Second", x=-1)
    assert in_room(player)[:2] == (3.5, 4)


def test_a_column_of_levels_is_fallen_down_and_jumped_up(project):
    lower = room("Lower", ["1011", "0000", "0000", "1111"], -1, -1)
    level = load_rooms(
        project(room("Upper", HOLED, -1, -1, hero(2)), lower, layout="LinearVertical")
    )
    player = spawned(level, Feel(jump_height=5))
    assert "fell_out" not in play(player, 90)
    assert player.room.name == "Lower"
    assert in_room(player)[:2] == (1.5, 1)
    play(player, 60, "Upper", jump=True)
    play(player, 60, x=-1, jump=True)
    assert player.room.name == "Upper"
    assert in_room(player)[1] == 1


def test_maps_that_share_a_wall_are_joined_through_it(world):
    west = ground(["0001", "0000", "0000", "1111"], START)
    east = ground(["1000", "1000", "0000", "0000", "1111", "1111"])
    level = load_rooms(world(west=(west, 0, 0), east=(east, 30, -10)))
    player = spawned(level)
    play(player, 120, "east", x=1)
    assert in_room(player)[:2] == (0.5, 2)
    play(player, 120, "west", x=-1)
    assert in_room(player)[:2] == (3.5, 1)


@pytest.mark.parametrize(("layout", "axis"), [("LinearHorizontal", "x"), ("LinearVertical", "z")])
def test_a_row_of_height_maps_is_walked_both_ways(project, layout, axis):
    first = room("First", ["000"] * 3, -1, -1, hero(1, 1), layer="Heights")
    second = room("Second", ["222"] * 3, -1, -1, layer="Heights")
    level = load_rooms(project(first, second, layout=layout), heights=True)
    player = spawned(level, Feel.preset("top_down"))
    play(player, 120, "Second", **{axis: 1})
    assert in_room(player) == ((0.5, 0, 1.5) if axis == "x" else (1.5, 0, 0.5))
    assert player.y == 2
    play(player, 120, "First", **{axis: -1})
    assert in_room(player) == ((2.5, 0, 1.5) if axis == "x" else (1.5, 0, 2.5))


def test_ldtks_sample_plays_as_one_world_with_the_settings_in_the_docs(shared_data, tmp_path):
    page = (Path(__file__).parents[2] / "docs/rooms.md").read_text(encoding="utf-8")
    text = page.split('title="surefoot.toml"\n')[1].split("```")[0]
    assert len(text.splitlines()) <= 15
    settings = write(tmp_path / "surefoot.toml", text)
    level = load_rooms(next(shared_data.rglob("WorldMap_GridVania_layout.ldtk")), settings=settings)
    player = spawned(level, Feel.load(settings))
    play(player, 200, x=1)
    assert player.room.name == "Cross_roads"
    play(player, 120, "Shop_entrance", x=1, jump=True)
    assert player.room.name == "Shop_entrance"
    teleports = {each.id: each for each in level.objects if each.kind == "Teleport"}
    assert (len(level.rooms), len(teleports)) == (21, 10)
    for here in teleports.values():
        there = teleports[here.references["destination"][0]]
        player.teleport((here.x, here.y))
        play(player, 20)
        play(player, 20, action=True)
        assert (player.x, player.y) == (there.x, there.y)


# Commands


def test_a_route_crosses_rooms(project):
    path = project(room("A", HOLED, 0, 0, hero()), room("B", HALL, 64, 0, entity("Exit", 48, 32)))
    result = CliRunner().invoke(app, ["check", str(path), "--rooms", "--json"])
    assert result.exit_code == 0
    assert "px in A" in result.output


def test_a_folder_gives_its_worlds_in_place_of_their_maps(world, tmp_path):
    path = world(
        a=(ground(HALL, START), 0, 0), b=(ground(HALL, rectangle(30, 20, type="goal")), 40, 0)
    )
    result = CliRunner().invoke(app, ["check", str(tmp_path), "--rooms"])
    assert result.exit_code == 0
    assert "game.world" in result.output
    assert "a.tmj" not in result.output
    facts = json.loads(CliRunner().invoke(app, ["info", str(path), "--json"]).output)
    assert facts["goals"][0]["editor"]["label"] == "35, 30 px in b"


def test_the_playground_reloads_when_any_room_changes(world, tmp_path):
    (stage,) = stages_of(world(a=(ground(HALL, START), 0, 0), b=(ground(), 40, 0)), LevelOptions())
    assert stage.game.level.roles_at(6, 0) == {"solid"}
    write(tmp_path / "b.tmj", ground(HOLED, name="changed"))
    assert stage.files_changed()
    stage.reload()
    assert not stage.game.level.roles_at(6, 0)


@pytest.mark.parametrize(("width", "is_noted"), [(40, False), (70, True)])
def test_an_object_that_reaches_into_the_next_room(world, width, is_noted):
    plank = rectangle(0, 20, width, 10, type="solid")
    level = load_rooms(world(a=(ground(HALL, plank), 0, 0), b=(ground(HOLED), 40, 0)))
    assert ("another room" in notes(level)) == is_noted
