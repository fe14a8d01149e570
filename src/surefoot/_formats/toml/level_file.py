"""Surefoot's own level file: TOML, for either kind of world."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from surefoot._base import values
from surefoot._base.errors import FileError, InvalidValueError
from surefoot._formats import limits
from surefoot._formats.files import FilePath, as_path, naming, write_text
from surefoot._formats.grids.number_grid import read_numbers
from surefoot._formats.places import with_goal, with_start
from surefoot._formats.source import with_source
from surefoot._formats.toml.legend import in_place, read_map
from surefoot._formats.toml.reading import FORMAT, Table
from surefoot._formats.toml.rule_tables import room_from, room_table, rule_table, rules_from
from surefoot._formats.toml.shape_tables import object_from, object_tables, shape_from, shape_table
from surefoot._formats.toml.writing import assignments, spell, tidy
from surefoot._world import tiles
from surefoot._world.level import Level
from surefoot._world.text_map import LEGEND

_OTHER_SUFFIXES = (".tmx", ".tmj", ".json", ".ldtk", ".ldtkl", ".csv")
_GROUNDS = ("map", "heights", "size")
_KEYS = (
    *_GROUNDS,
    *("name", "start", "goal", "side_walls", "tile_size", "legend", "shapes", "objects"),
    *("rules", "rooms"),
)


def write_level(level: Level, path: FilePath) -> None:
    values.instance("level", level, Level, "Write save_level(level, path).")
    with naming(as_path(path)):
        if as_path(path).suffix.lower() in _OTHER_SUFFIXES:
            raise InvalidValueError("a level is saved as TOML. Choose a name that ends in .toml.")
        write_text(path, "\n".join([f"format = {format_of(level)}", *level_lines(level), ""]))


def format_of(level: Level) -> int:
    """The oldest format that can hold the level."""
    is_new = (
        level.rules
        or level.rooms
        or any(any(shape.wind) or shape.feel for shape in level.shapes)
        or any(thing.id or thing.references or thing.shapes for thing in level.objects)
    )
    return 2 if is_new else FORMAT


def level_from(table: Table) -> Level:
    """The level that a level file, or the level table of a replay, describes."""
    budgets = limits.Budgets()
    level = _ground(table, budgets)
    for key, limit in (
        ("shapes", limits.MAX_SHAPES),
        ("objects", limits.MAX_OBJECTS),
        ("rooms", limits.MAX_OBJECTS),
    ):
        if isinstance(table.get(key), list) and len(table[key]) > limit:
            limits.refuse(key, limit)
    shapes = [budgets.counted(shape_from(each, level)) for each in table.tables("shapes")]
    objects = [object_from(each, level, shapes) for each in table.tables("objects")]
    with table.at():
        level = level.replace(
            shapes=[*level.shapes, *shapes],
            objects=[*level.objects, *objects],
            rules=rules_from(table),
            rooms=[room_from(each) for each in table.tables("rooms")],
            name=table.get("name", ""),
            side_walls=table.get("side_walls", True),
            tile_size=_tile_size(table["tile_size"]) if "tile_size" in table else None,
        )
    if "start" in table:
        with table.at("start"):
            level = with_start(level, table["start"])
    if "goal" in table:
        with table.at("goal"):
            level = with_goal(level, table["goal"], keep_others=True)
    return with_source(level, files=(table.path,), reasons=())


def level_lines(level: Level) -> Iterator[str]:
    """The level as TOML. It has no headers, so it can stand under a replay's [level]."""
    if level.name:
        yield f"name = {spell(level.name)}"
    if not level.side_walls:
        yield "side_walls = false"
    for key in ("tile_size", "start"):
        if getattr(level, key) is not None:
            yield f"{key} = {spell(tidy(getattr(level, key)))}"
    if level.heights is not None:
        yield from ("heights = '''", *_height_lines(level.heights), "'''")
    elif level._cells:
        yield from _map_lines(level)
    else:
        yield f"size = {spell(level.size)}"
    lists = {
        "shapes": [shape_table(shape, level) for shape in level.shapes],
        "objects": list(object_tables(level)),
        "rules": [rule_table(rule) for rule in level.rules],
        "rooms": [room_table(room) for room in level.rooms],
    }
    for key, tables in lists.items():
        if tables:
            yield from (f"{key} = [", *(f"  {spell(table)}," for table in tables), "]")


def _ground(table: Table, budgets: limits.Budgets) -> Level:
    grounds = [key for key in _GROUNDS if key in table]
    if "inputs" in table:
        raise FileError(f"{table.path}: this is a replay, not a level. Use 'surefoot replay'.")
    if not grounds and (table.content.keys() & {"roles", "feel", "zones", "preset", "run_speed"}):
        raise FileError(f"{table.path}: this is a feel or settings file, not a level")
    table.allow(_KEYS if table.keys else (*_KEYS, "format"))
    if len(grounds) != 1:
        raise table.error(
            grounds[-1] if grounds else "",
            "a level needs exactly one of map (a side view), heights (a height map) or size (an "
            "empty side view)",
        )
    if "map" in table:
        level, rows = read_map(table, budgets)
        return with_source(level, rows=rows)
    if "legend" in table:
        raise table.error("legend", "a legend needs a map")
    if isinstance(table.get("heights"), str):
        with naming(table.path):
            return Level.from_heights(read_numbers(in_place(table, "heights"), exact=True).rows)
    with table.at(grounds[0]):
        if "size" in table:
            return Level(table["size"])
        return Level.from_heights(table["heights"])


def _tile_size(given: object) -> tuple[float, ...]:
    sides = given if isinstance(given, list) else [given, given]
    if len(sides) != 2:
        raise InvalidValueError("tile_size must be [width, height] in pixels")
    return tuple(values.number("tile_size", side, 0.001, values.MAX_COORDINATE) for side in sides)


def _height_lines(heights: Sequence[Sequence[float | None]]) -> Iterator[str]:
    words = {top: "." if top is None else spell(tidy(top)) for top in set().union(*heights)}
    width = min(max(map(len, words.values())), 6)
    for row in heights:
        yield " ".join(words[top].rjust(width) for top in row)


def _map_lines(level: Level) -> Iterator[str]:
    characters = {0: "."} | {bit: LEGEND[role] for role, bit in tiles.BITS.items()}
    legend = {}
    for index, bits in enumerate(sorted(set(level._cells) - characters.keys())):
        characters[bits] = ascii_lowercase[index] if index < 26 else chr(0x100 + index)
        legend[characters[bits]] = sorted(tiles.roles_of(bits))
    drawing, width = level._cells.decode("latin-1").translate(characters), level.size[0]
    yield "map = '''"
    for first in reversed(range(0, len(drawing), width)):
        yield drawing[first : first + width]
    yield "'''"
    yield from (f"legend.{line}" for line in assignments(legend))
