"""Shapes and objects as tables of a level file, read and written side by side."""

import dataclasses
import json
from collections.abc import Iterator, Sequence
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.places import standing_at
from surefoot._formats.toml.reading import Table
from surefoot._formats.toml.writing import spell, tidy
from surefoot._motion.feel import Feel
from surefoot._world.feel_changes import checked_feel_changes
from surefoot._world.level import Level, LevelObject, check_shape
from surefoot._world.shapes import Box, Polygon, Polyline, Ramp, Route, Shape

_OBJECT_DETAILS = ("width", "height", "depth", "kind", "layer", "points", "id", "references")
SURFACE_KEYS = ("role", "name", "grip", "conveyor", "throw_height", "auto_jump", "wind", "feel")
_ROUTE_KEYS = ("offsets", "speed", "pause", "loop", "phase")
_FORMS: dict[str, tuple[type[Shape], tuple[str, ...]]] = {
    "box": (Box, ("route",)),
    "ramp": (Ramp, ("rises", "steps")),
    "polygon": (Polygon, ()),
    "polyline": (Polyline, ()),
}
_FLAT = ("x", "y", "width", "height")
_SPATIAL = ("x", "y", "z", "width", "height", "depth")


def shape_from(table: Table, level: Level) -> Shape:
    forms = [form for form in _FORMS if form in table]
    if len(forms) != 1:
        table.allow((*_FORMS, *SURFACE_KEYS, "route", "rises", "steps"))
        raise table.error(None, f"a shape needs exactly one of: {', '.join(_FORMS)}")
    form = forms[0]
    kind, own_keys = _FORMS[form]
    table.allow((form, *SURFACE_KEYS, *own_keys))
    with table.at(form):
        place = _block(form, table[form], level) if own_keys else {"points": table[form]}
    with table.at():
        extras = {key: table[key] for key in own_keys if key in table}
        shape = kind(**place, **extras | surface_from(table))
        check_shape(shape, level)
    return shape


def shape_table(shape: Shape, level: Level) -> object:
    form = next(form for form, (kind, _) in _FORMS.items() if isinstance(shape, kind))
    table: dict[str, Any] = {}
    if isinstance(shape, Box | Ramp):
        is_flat = not level.is_height_map and (shape.z, shape.depth) == (0, 1)
        table[form] = [getattr(shape, name) for name in (_FLAT if is_flat else _SPATIAL)]
    elif isinstance(shape, Polygon | Polyline):
        table[form] = shape.points
    table |= _changed(shape, SURFACE_KEYS + _FORMS[form][1])
    if shape.role == "bumper":  # Spelt out, so that the file outlives a change of the default.
        table["throw_height"] = shape.throw_height
    if route := table.get("route"):
        table["route"] = _changed(route, _ROUTE_KEYS) | {"speed": route.speed}
    return tidy(table)


def surface_from(table: Table) -> dict[str, Any]:
    """The arguments that any shape may have, and the route of a box."""
    check_feel(table)
    surface = {key: table[key] for key in SURFACE_KEYS if key in table}
    if "route" in table:
        route = table.table("route")
        route.allow(_ROUTE_KEYS)
        route.require("offsets")
        with route.at():
            surface["route"] = Route(**route.content)
    return surface


def check_feel(table: Table) -> None:
    """Refuse a misspelt setting under the table's `feel`, at the setting's own line."""
    feel = table.table("feel")
    feel.allow(Feel.__dataclass_fields__, "setting")
    with feel.at():
        checked_feel_changes(feel.content)


def object_from(table: Table, level: Level, listed: Sequence[Shape]) -> LevelObject:
    """Its `shapes` are numbers that count from 0 in `listed`, the file's list of shapes."""
    table.allow(("name", "at", *_OBJECT_DETAILS, "properties", "shapes"))
    table.require("name", "at")
    with table.at("at"):
        place = standing_at(level, values.point("at", table["at"]))
    details = {key: table[key] for key in _OBJECT_DETAILS if key in table}
    with table.at("shapes"):
        details["shapes"] = list(_own_shapes(table, level, listed))
    with table.at():
        return LevelObject(table["name"], *place, properties=properties_from(table), **details)


def _own_shapes(table: Table, level: Level, listed: Sequence[Shape]) -> Iterator[Shape]:
    for each in values.sequence("shapes", table.get("shapes", []), "numbers"):
        if isinstance(each, dict):
            yield shape_from(dataclasses.replace(table, content=each), level)
        elif type(each) is int and 0 <= each < len(listed):
            yield listed[each]
        else:
            raise InvalidValueError(
                f"there is no shape number {brief(each)}. The file lists {len(listed):,} under "
                "shapes, and the first is number 0."
            )


def object_tables(level: Level) -> Iterator[object]:
    """An object's shapes are given by number. One that the level no longer has is spelt out."""
    equal = {shape: number for number, shape in enumerate(level.shapes)}
    same = {id(shape): number for number, shape in enumerate(level.shapes)}
    for thing in level.objects:
        numbers = ((same.get(id(shape), equal.get(shape)), shape) for shape in thing.shapes)
        shapes = [shape_table(shape, level) if n is None else n for n, shape in numbers]
        yield _object_table(thing, level) | ({"shapes": shapes} if shapes else {})


def _object_table(thing: LevelObject, level: Level) -> dict[str, object]:
    at = (thing.x, thing.y, thing.z)[: 3 if level.is_height_map or thing.z else 2]
    details = _changed(thing, _OBJECT_DETAILS)
    table = {key: tidy(value) for key, value in ({"name": thing.name, "at": at} | details).items()}
    if thing.properties:
        table["properties"] = savable(thing.properties)
    return table


def properties_from(table: Table) -> dict[str, Any]:
    """An object's properties: a table, or JSON text, which can also hold null."""
    if not isinstance(table.get("properties"), str):
        return table.table("properties").content
    try:
        return {**json.loads(table["properties"])}
    except (ValueError, TypeError, RecursionError):
        raise table.error("properties", "properties must be a table or a JSON object") from None


def savable(properties: Any) -> object:
    try:
        spell(properties)
    except RecursionError:
        raise InvalidValueError("the properties contain themselves") from None
    except InvalidValueError as error:
        try:
            text = json.dumps(dict(properties), ensure_ascii=False)
        except (TypeError, ValueError):
            raise error from None
        if json.loads(text).keys() != properties.keys():
            raise
        return text
    return properties


def _block(form: str, given: object, level: Level) -> dict[str, Any]:
    numbers = values.sequence(form, given, "numbers")
    if len(numbers) == len(_SPATIAL):
        return dict(zip(_SPATIAL, numbers, strict=True))
    if len(numbers) == len(_FLAT) and not level.is_height_map:
        return dict(zip(_FLAT, numbers, strict=True))
    wanted = ", ".join(_SPATIAL if level.is_height_map else _FLAT)
    raise InvalidValueError(f"{form} must be [{wanted}], not {brief(given)}")


def _changed(instance: Any, names: tuple[str, ...]) -> dict[str, Any]:
    defaults = {each.name: each.default for each in dataclasses.fields(instance)}
    return {
        name: getattr(instance, name) for name in names if getattr(instance, name) != defaults[name]
    }
