"""Small Tiled and LDtk documents, written in a line or two."""

import json
import os
from pathlib import Path

from surefoot import load_level
from surefoot._formats.art import art_layers, drawn_items, sprite_of
from surefoot._formats.notes import verdict_notes

FIXTURES = Path(__file__).parent / "fixtures"
FLIP_X, FLIP_Y, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
_SYMBOLS = {
    "solid": "#",
    "one_way": "-",
    "slope_up": "/",
    "slope_down": "\\",
    "ladder": "H",
    "hazard": "^",
    "bumper": "B",
    "goal": "G",
}


def drawn(level):
    """The level's whole tiles in the default legend, with * for several roles."""

    def symbol(x, y):
        roles = [_SYMBOLS[role] for role in level.roles_at(x, y)] or ["."]
        return roles[0] if len(roles) == 1 else "*"

    width, height = level.size
    return ["".join(symbol(x, y) for x in range(width)) for y in reversed(range(height))]


def notes(level):
    """All that a verdict on the level would come with, as one text."""
    return "\n".join(verdict_notes(level))


class Glide:
    """The fixtures of format 2 name it."""

    def tick(self, motor):
        if motor.held("jump") and motor.velocity[1] < -2:
            motor.set_velocity(y=-2)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def opener(folder):
    """A function that saves a document under a name that says nothing, and loads it."""
    return lambda content, *roles, **options: load_level(
        write(folder / "level.dat", content), *roles, **options
    )


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def tile_layer(name, rows, **more):
    """`rows` are lists of tile ids, or strings of one digit a cell."""
    data = [int(cell) for row in rows for cell in row]
    size = {"width": len(rows[0]), "height": len(rows)}
    return {"type": "tilelayer", "name": name, "data": data, **size, **more}


def object_layer(name, *objects, **more):
    return {"type": "objectgroup", "name": name, "objects": list(objects), **more}


def rectangle(x=0, y=0, width=10, height=10, **more):
    return {"x": x, "y": y, "width": width, "height": height, **more}


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def tiled(*layers, tiles=(), tileset=None, size=None, **more):
    """A map of 10-pixel tiles, as large as its first layer or else 10 by 10."""
    first = layers[0] if layers else {}
    width, height = size or (first.get("width", 10), first.get("height", 10))
    sheet = {"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tilecount": 9, "tiles": list(tiles)}
    return {
        "type": "map",
        "orientation": "orthogonal",
        "width": width,
        "height": height,
        "tilewidth": 10,
        "tileheight": 10,
        "tilesets": [sheet | (tileset or {})],
        "layers": list(layers),
        **more,
    }


def shaped_tile(number, *shapes):
    return {"id": number, "objectgroup": {"objects": list(shapes)}}


def tower():
    """The LDtk fixture, to change."""
    return json.loads((FIXTURES / "tower.ldtk").read_text(encoding="utf-8"))


def ldtk(*layers, size=(128, 64), default=16):
    level = {"identifier": "A", "pxWid": size[0], "pxHei": size[1], "layerInstances": list(layers)}
    return {"jsonVersion": "1.5.3", "defaultGridSize": default, "levels": [level]}


def int_grid_layer(name, rows, grid=16):
    cells = [int(cell) for row in rows for cell in row]
    layer = {"__identifier": name, "__type": "IntGrid", "__gridSize": grid, "intGridCsv": cells}
    return layer | {"__cWid": len(rows[0]), "__cHei": len(rows)}


def entity_layer(*entities, name="Entities"):
    layer = {"__identifier": name, "__type": "Entities", "__gridSize": 16}
    return layer | {"entityInstances": list(entities)}


def entity(name, x, y, width=16, height=16, pivot=(0, 0), iid="", **fields):
    """A field is its value, or a tuple of its type and its value."""
    typed = {key: each if isinstance(each, tuple) else ("", each) for key, each in fields.items()}
    return {
        "__identifier": name,
        "iid": iid,
        "px": [x, y],
        "__pivot": list(pivot),
        "width": width,
        "height": height,
        "fieldInstances": [
            {"__identifier": key, "__type": kind, "__value": value}
            for key, (kind, value) in typed.items()
        ],
    }


def tmx_of(body, tileset="", width=4):
    """A map in XML, of one row of 10-pixel tiles."""
    return (
        f'<map width="{width}" height="1" tilewidth="10" tileheight="10">'
        f'<tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="9" columns="3">{tileset}'
        f'</tileset><layer name="Ground"><data encoding="csv">{"1," * width}</data></layer>'
        f"{body}</map>"
    )


def sized(name, x, row, width=0, depth=0, **values):
    """An object of a class, placed in tiles. With no size it is a point."""
    return rectangle(10 * x, 10 * row, 10 * width, 10 * depth, type=name) | {
        "properties": properties(**values)
    }


def bounds(level, name=None):
    """Those of each shape, or of each that has this name or role."""
    return [each.bounds for each in level.shapes if name in (None, each.name, each.role)]


def columns(level):
    """A height map's rows as text, with . for a hole."""
    return ["".join("." if y is None else f"{y:g}" for y in row) for row in level.heights]


def sprites_of(level):
    """The sprites of the visible layers whose images are present, in drawing order."""
    for layer in art_layers(level):
        placed = [(layer.tiles[value].picture, left, top) for left, top, value in layer.cells()]
        for picture, left, top in [*placed, *((x.picture, 0, 0) for x in drawn_items(layer))]:
            if picture and os.path.isfile(picture.image):
                yield sprite_of(level, layer, picture, left, top)
