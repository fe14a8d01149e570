"""Lists, class defaults from a project file, and colour keys."""

import pytest
from formats.builders import (
    drawn,
    notes,
    object_layer,
    points,
    properties,
    rectangle,
    shaped_tile,
    sprites_of,
    tile_layer,
    tiled,
    tmx_of,
    write,
)

from surefoot import FileError, Route, load_level
from surefoot._formats.source import source_of

GROUND = tile_layer("Ground", ["12"])


def project(*classes, folders=(".",), **more):
    return {"folders": list(folders), "propertyTypes": list(classes), **more}


def a_class(name, *members, uses=("object", "tile", "layer", "property"), **values):
    members = [*members, *properties(**values)]
    return {"type": "class", "name": name, "useAs": list(uses), "members": members}


def typed(kind, value):
    return {"type": kind, "value": value}


def test_a_list_is_plain_in_both_syntaxes(load):
    inner = [typed("bool", True)]
    items = [typed("int", 3), typed("string", "key"), typed("list", inner)]
    items.append(typed("class", {"tags": inner}))
    in_json = rectangle(properties=[{"name": "loot", **typed("list", items)}])
    true = '<item type="bool" value="true"/>'
    in_xml = (
        '<objectgroup><object><properties><property name="loot" type="list">'
        f'<item type="int" value="3"/><item>key</item><item type="list">{true}</item>'
        f'<item type="class"><properties><property name="tags" type="list">{true}</property>'
        "</properties></item></property></properties></object></objectgroup>"
    )
    for document in (tiled(GROUND, object_layer("a", in_json)), tmx_of(in_xml)):
        assert load(document).objects[0].properties == {
            "loot": [3, "key", [True], {"tags": [True]}]
        }


def test_json_text_takes_its_declared_type(load):
    given = {"a": typed("int", "3"), "b": typed("bool", "false"), "c": typed("string", "3")}
    chest = rectangle(properties=[{"name": name, **each} for name, each in given.items()])
    level = load(tiled(GROUND, object_layer("a", chest)))
    assert level.objects[0].properties == {"a": 3, "b": False, "c": "3"}


def test_classes_give_defaults_to_tiles_layers_shapes_and_objects(tmp_path):
    classes = (
        a_class("Cactus", hazard=True),
        a_class("Rope", ladder=True),
        a_class("Lift", speed=60),
    )
    write(tmp_path / "game.tiled-project", project(*classes))
    tiles = [{"id": 1, "type": "Cactus"}, shaped_tile(2, rectangle(type="Cactus"))]
    lift = {"type": "Lift", "polyline": points((0, 0), (30, 0))}
    layers = tile_layer("Ground", ["1230"]), tile_layer("a", ["0001"], **{"class": "Rope"})
    path = write(tmp_path / "maps/a.tmj", tiled(*layers, object_layer("b", lift), tiles=tiles))
    level = load_level(path)
    assert (drawn(level), level.shapes[0].route) == (["#^^H"], Route([(3, 0)], speed=6))
    assert tmp_path / "game.tiled-project" in source_of(level).files


def test_a_default_yields_to_the_tile_the_template_and_the_object(load, tmp_path):
    classes = a_class("Coin", a=0, b=0, c=0, d=0), a_class("Gem", e=0)
    write(tmp_path / "game.tiled-project", project(*classes))
    write(tmp_path / "t.tj", {"type": "template", "object": {"properties": properties(c=2, d=2)}})
    tiles = [{"id": 4, "type": "Coin", "properties": properties(b=1, c=1, d=1)}]
    coin = {"gid": 5, "template": "t.tj", "properties": properties(d=3)}
    level = load(tiled(GROUND, object_layer("a", coin, {"gid": 5, "type": "Gem"}), tiles=tiles))
    assert level.objects[0].properties == {"a": 0, "b": 1, "c": 2, "d": 3}
    assert level.objects[1].properties == {"e": 0, "b": 1, "c": 1, "d": 1}


def test_a_class_property_has_its_unset_members(load, tmp_path):
    inner = {"name": "at", "type": "class", "propertyType": "Pair", "value": {"x": 5}}
    write(
        tmp_path / "a.tiled-project", project(a_class("Pair", x=0, y=0), a_class("Aim", inner, n=1))
    )
    aim = {"name": "aim", "type": "class", "propertytype": "Aim", "value": {"at": {"y": 7}}}
    level = load(tiled(GROUND, object_layer("a", rectangle(properties=[aim]))))
    assert level.objects[0].properties == {"aim": {"at": {"x": 5, "y": 7}, "n": 1}}


def test_a_class_that_holds_itself_is_refused(load, tmp_path):
    itself = {"name": "a", "type": "class", "propertyType": "Knot", "value": {}}
    write(tmp_path / "a.tiled-project", project(a_class("Knot", itself)))
    with pytest.raises(FileError, match="nesting"):
        load(tiled(GROUND, object_layer("a", rectangle(type="Knot"))))


@pytest.mark.parametrize(
    ("content", "row", "note"),
    [
        (project(a_class("Cactus", hazard=True), folders=["maps"]), "#^", ""),
        (project(a_class("Cactus", hazard=True), folders=["other"]), "##", ""),
        (project(a_class("Cactus", hazard=True, uses=["layer"])), "##", ""),
        (project(objectTypesFile="types.xml"), "#^", ""),
        (project(objectTypesFile="gone.xml"), "##", "gone.xml: no such file"),
        ('{"folders": [', "##", "classes have no defaults"),
    ],
    ids=["listed", "another's", "other use", "object types", "lost", "damaged"],
)
def test_which_project_counts(tmp_path, content, row, note):
    write(tmp_path / "game.tiled-project", content)
    member = '<property name="hazard" type="bool" default="true"/>'
    types = f'<objecttypes><objecttype name="Cactus">{member}</objecttype></objecttypes>'
    write(tmp_path / "types.xml", types)
    document = tiled(GROUND, tiles=[{"id": 1, "type": "Cactus"}])
    level = load_level(write(tmp_path / "maps/a.tmj", document))
    assert drawn(level) == [row]
    assert note in notes(level) if note else not notes(level)


@pytest.mark.parametrize(
    "document",
    [
        tmx_of("", '<image source="a.png" trans="ff00ff"/>', width=1),
        tmx_of("", '<tile id="0"><image source="a.png" trans="#FF00FF"/></tile>', width=1),
        tmx_of(
            '<imagelayer><image source="a.png" trans="ff00ff" width="10" height="10"/></imagelayer>'
        ),
        tiled(
            tile_layer("Solid", ["1"]),
            tileset={"image": "a.png", "columns": 1, "transparentcolor": "#ff00ff"},
        ),
    ],
    ids=["sheet", "collection", "image layer", "json"],
)
def test_a_colour_key_is_transparent(load, tmp_path, document):
    pygame = pytest.importorskip("pygame")
    from surefoot.engines.pygame._images import Images

    image = pygame.Surface((10, 10))
    image.fill((255, 0, 255))
    image.set_at((1, 0), (255, 0, 254))
    pygame.image.save(image, tmp_path / "a.png")
    level = load(document)
    (sprite,) = sprites_of(level)
    look = Images().of(sprite, (10, 10))
    assert (look.get_at((0, 0)).a, look.get_at((1, 0)).a) == (0, 255)
