"""Objects keep their editor's id, what they refer to, and the shapes that they became."""

import pytest
from formats.builders import (
    entity,
    entity_layer,
    int_grid_layer,
    ldtk,
    notes,
    object_layer,
    rectangle,
    tile_layer,
    tiled,
)

from surefoot.check import check_level


def refers(**ids):
    return [{"name": name, "type": "object", "value": value} for name, value in ids.items()]


def by_id(level):
    return {each.id: each for each in level.objects}


@pytest.mark.parametrize("heights", [False, "layers"])
def test_a_tiled_object_has_its_id_references_and_shapes(load, heights):
    both = {"name": "all", "type": "list", "value": refers(a=2, b=3)}
    things = object_layer(
        "Things",
        rectangle(0, 10, id=1, name="switch", properties=[*refers(target=2, unset=0), both]),
        rectangle(20, 10, id=2, name="door"),
        rectangle(30, 10, id=3, name="door"),
    )
    ground = tile_layer("Level 0", ["1111"] * 3 if heights else ["0000", "0000", "1111"])
    roles = {"solid": ["door", "Level 0"]}
    level = load(tiled(ground, things), roles, heights=heights)
    switch, first, second = (by_id(level)[key] for key in "123")
    assert switch.references == {"target": ("2",), "all": ("2", "3")}
    assert switch.shapes == ()
    assert [id(shape) for shape in first.shapes + second.shapes] == list(map(id, level.shapes))
    assert first.shapes[0].x == 2


def test_an_ldtk_entity_that_is_solid_is_still_an_object(load):
    far = {"entityIid": "far", "levelIid": "another"}
    things = entity_layer(
        entity("Lever", 0, 0, iid="a", targets=[{"entityIid": "b"}, far], none=("EntityRef", None)),
        entity("Wall", 32, 0, iid="b"),
        entity("Wall", 48, 0, iid="c"),
    )
    level = load(ldtk(things, int_grid_layer("Floor", ["0000", "1111"])), {"solid": "Wall"})
    assert by_id(level)["a"].references == {"targets": ("b", "far")}
    assert by_id(level)["b"].shapes + by_id(level)["c"].shapes == level.shapes
    assert len(level.shapes) == 2


def test_plain_terrain_is_an_object_only_if_something_refers_to_it(load):
    walls = object_layer(
        "Collisions",
        rectangle(0, 90, 100, id=1),
        rectangle(0, 0, id=2, name="Wall 2"),
        rectangle(20, 0, id=3),
        rectangle(40, 0, id=4, name="secret wall"),
    )
    things = object_layer(
        "Things",
        rectangle(0, 80, id=5, name="player", properties=refers(opens=3)),
        rectangle(30, 80, id=6, name="goal"),
    )
    level = load(tiled(walls, things))
    assert sorted(by_id(level)) == ["3", "4", "5", "6"]
    assert "no role" not in notes(level)
    assert [each for each in check_level(level).unreached if each.kind == "object"] == []
