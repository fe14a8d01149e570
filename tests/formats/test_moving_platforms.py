"""Routes from references, Point fields and arcade's boundaries."""

import pytest
from formats.builders import (
    entity,
    entity_layer,
    int_grid_layer,
    ldtk,
    notes,
    object_layer,
    points,
    properties,
    rectangle,
    tile_layer,
    tiled,
    tmx_of,
    write,
)

from surefoot import Box, InvalidValueError, Route

FLOOR = tile_layer("Solid", ["1"])


def refers(name, target):
    return [{"name": name, "type": "object", "value": target}]


def ferry(name="path", target=2, **more):
    fields = {"id": 1, "type": "MovingPlatform", "properties": refers(name, target)}
    return rectangle(10, 50, 30, 10, **fields | more)


def line(x, y, *corners, form="polyline"):
    return {"id": 2, "x": x, "y": y, form: points(*corners)}


def with_objects(*objects, layer="Things"):
    return tiled(object_layer(layer, *objects), FLOOR)


def platform(*offsets, at=(1, 4), **route):
    return Box(*at, 3, 1, name="MovingPlatform", route=Route(offsets, **route))


@pytest.mark.parametrize("layer", ["Things", "Moving platforms"])
@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        (line(10, 50, (0, 0), (50, 0), (50, -20)), platform((5, 0), (5, 2))),
        (line(25, 55, (0, 0), (50, 0)), platform((5, 0))),
        (line(90, 55, (0, 0), (-65, 0)), platform((6.5, 0))),
        (
            line(80, 50, (0, 0), (0, -30), (-55, 0), form="polygon"),
            platform((5.5, 0), (5.5, 3), loop=True),
        ),
        ({"id": 2, "x": 60, "y": 50, "point": True, "name": "end"}, platform((5, 0))),
        (rectangle(10, 20, 30, 10, id=2), platform((0, 3))),
    ],
    ids=["corner", "middle", "backwards", "loop", "point", "ghost"],
)
def test_a_platform_keeps_its_size_and_follows_what_it_refers_to(load, layer, path, wanted):
    level = load(with_objects(ferry(), path, layer=layer))
    assert level.shapes == (wanted,)
    assert "move at 2 tiles a second" in notes(level)


def test_a_platform_away_from_its_path_is_put_on_it_with_a_note(load):
    level = load(with_objects(ferry(), line(25, 15, (0, 0), (50, 0))))
    assert level.shapes == (platform((5, 0), at=(1, 8)),)
    assert "not at an end of their path" in notes(level)


def test_waypoints_lead_on_to_each_other(load):
    stops = [
        {"id": 2, "x": 60, "y": 50, "point": True, "properties": refers("next", 3)},
        {"id": 3, "x": 60, "y": 20, "point": True, "properties": refers("next", 1)},
    ]
    assert load(with_objects(ferry(), *stops)).shapes == (platform((5, 0), (5, 3), loop=True),)


@pytest.mark.parametrize(
    "fields",
    [refers("path", 0), refers("path", 99) + properties(speed=9), refers("switch", 2), []],
    ids=["unset", "dangling", "no route", "none"],
)
def test_a_platform_with_nowhere_to_go_is_not_taken_for_a_path(load, fields):
    level = load(with_objects(ferry(properties=fields), rectangle(id=2, name="lever")))
    assert level.shapes == (Box(1, 4, 3, 1, name="MovingPlatform"),)
    assert "stand still" in notes(level)


def test_a_path_can_be_given_by_name(load):
    path = line(10, 50, (0, 0), (50, 0)) | {"name": "rail 1"}
    level = load(with_objects(ferry(properties=properties(path="rail 1", speed=30)), path))
    assert (level.shapes, notes(level)) == ((platform((5, 0), speed=3),), "")


def test_a_saw_follows_its_path_and_a_door_ignores_its_target(load):
    objects = ferry(type="saw"), line(10, 50, (0, 0), (50, 0)), ferry("target", type="solid", id=3)
    saw, door = load(with_objects(*objects)).shapes
    assert (saw.role, saw.route, door.route) == ("hazard", Route([(5, 0)]), None)


@pytest.mark.parametrize(
    "reference",
    [
        '<property name="path" type="object" value="2"/>',
        '<property name="stops" type="list"><item type="object" value="2"/></property>',
        '<property name="mover" type="class"><properties>'
        '<property name="along" type="object" value="2"/></properties></property>',
    ],
    ids=["plain", "in a list", "in a class"],
)
def test_references_in_xml_through_a_template_and_a_group(load, tmp_path, reference):
    template = '<template><object type="lift" width="20" height="5"/></template>'
    write(tmp_path / "lift.tx", template)
    level = load(
        tmx_of(
            '<group offsetx="10"><objectgroup><object id="1" template="lift.tx" x="0" y="0">'
            f"<properties>{reference}</properties></object></objectgroup></group>"
            '<objectgroup><object id="2" x="10" y="0"><polyline points="0,0 0,-40"/></object>'
            "</objectgroup>"
        )
    )
    assert level.shapes == (Box(1, 0.5, 2, 0.5, name="lift", route=Route([(0, 4)])),)


@pytest.mark.parametrize(
    ("place", "fields", "offsets"),
    [
        ((16, 32, (0, 0)), {"target": {"cx": 5, "cy": 2}}, [(4, 0)]),
        ((40, 48, (0.5, 1)), {"target": {"cx": 5, "cy": 2}}, [(3, 0)]),
        ((16, 32, (0, 0)), {"a": [{"cx": 5, "cy": 2}, {"cx": 5, "cy": 0}]}, [(4, 0), (4, 2)]),
        ((16, 32, (0, 0)), {"destination": {"entityIid": "far"}}, [(5, 2)]),
        ((16, 32, (0, 0)), {"target": ("Point", None), "speed": 9}, None),
    ],
    ids=["point", "pivot", "points", "reference", "unset"],
)
def test_ldtk_fields_give_a_route(load, place, fields, offsets):
    x, y, pivot = place
    mover = entity("MovingPlatform", x, y, 48, 16, pivot, **fields)
    things = entity_layer(mover, entity("Waypoint", 96, 0, iid="far"))
    level = load(ldtk(things, int_grid_layer("Collisions", ["1"])))
    route = offsets and Route(offsets)
    assert level.shapes == (Box(1, 1, 3, 1, name="MovingPlatform", route=route),)


def arcade_map(scaling):
    moves = properties(change_x=2, boundary_left=30 * scaling, boundary_right=90 * scaling)
    return with_objects(rectangle(40, 50, 20, 10, properties=moves), layer="Moving Platforms")


@pytest.mark.parametrize("scaling", [0.5, 3, 4])
def test_arcade_s_scaling_is_suggested_and_can_be_given(load, scaling):
    assert f"--scaling {scaling} " in notes(load(arcade_map(scaling)))
    level = load(arcade_map(scaling), scaling=scaling)
    (box,) = level.shapes
    assert (box.x, box.route.offsets[0][0], box.route.speed) == pytest.approx((3, 4, 12 / scaling))
    assert not notes(level)


def test_scaling_in_the_settings_file(load, tmp_path):
    write(tmp_path / "surefoot.toml", "scaling = 4")
    assert load(arcade_map(4)).shapes[0].x == pytest.approx(3)
    assert load(arcade_map(1), scaling=1).shapes[0].x == pytest.approx(3)


@pytest.mark.parametrize("scaling", [0, -1, "4", float("nan")])
def test_a_bad_scaling(load, scaling):
    with pytest.raises(InvalidValueError, match="scaling must be"):
        load(arcade_map(1), scaling=scaling)


def test_a_hazard_with_a_speed_and_no_boundaries_is_noted(load):
    saw = rectangle(name="saw", properties=properties(change_x=2))
    assert "where they go: saw (1)" in notes(load(with_objects(saw)))
