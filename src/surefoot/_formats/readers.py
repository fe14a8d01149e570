"""Tell the formats apart by content, and hand each to its reader, imported when it is needed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.files import FilePath, as_path, naming, read_text
from surefoot._formats.grids.literals import bare_grid, is_list_of_strings
from surefoot._formats.grids.number_grid import looks_like_numbers
from surefoot._formats.grids.text_level import read_drawing
from surefoot._formats.other_formats import (
    PYTHON,
    other_format,
    refuse_other_text,
    refuse_python_data,
)
from surefoot._formats.places import check_start_room, is_place, with_goal, with_start
from surefoot._formats.project_rules import with_rules
from surefoot._formats.request import (
    HeightsOption,
    Request,
    Selectors,
    checked_heights,
    checked_roles,
    checked_scaling,
)
from surefoot._formats.scene import Scene
from surefoot._formats.source import source_of, with_source
from surefoot._formats.toml.level_file import level_from
from surefoot._formats.toml.reading import parse_toml
from surefoot._formats.toml.settings_file import Settings, settings_for
from surefoot._world.level import Level
from surefoot._world.limits import check_size
from surefoot._world.rules import Rule
from surefoot._world.text_map import Roles

_TOML_KEYS = r"format|name|map(?!\s*=\s*\[)|heights|size|start|preset|feel|run_speed|solid"
_SYNTAXES = {
    "xml": re.compile(r"\A\s*<(\?xml|!--|!DOCTYPE|[a-z]{3,}[\s>])"),
    "json": re.compile(r'\A\s*\{\s*("|\}\s*\Z|\Z)'),
    "toml": re.compile(rf"^[ \t]*({_TOML_KEYS})[ \t]*=", re.MULTILINE),
}
# A file too damaged to show its syntax still gets the message of the reader that it was meant for.
_SUFFIXES = {
    ".tmx": "xml",
    ".tmj": "json",
    ".ldtk": "json",
    ".world": "json",
    ".json": "json",
    ".toml": "toml",
}
_IS_EDITORS = re.compile(r'<map\s[^>]{0,500}tilewidth=|"(tilewidth|layerInstances)"\s*:')
_LUA_EXPORT = re.compile(r"\s*return\s*\{\s*version\b")
_OTHER_JSON = {
    "uniqueIdentifer": (  # LDtk's own spelling.
        "this is part of LDtk's simplified export, and holds no collision. "
        "Open the .ldtk project, or an IntGrid's .csv file beside this one."
    ),
    "propertyTypes": "this is a Tiled project. Open one of its maps, which will use its classes.",
    **dict.fromkeys(
        ("maps", "patterns"),
        "this is a Tiled world. Open one of the maps that it lists, or join them all with "
        "load_rooms (on the command line, --rooms).",
    ),
}
_ONE_LEVEL = "this file holds one level, so there is none to choose. Leave out level {}."


def read_level(
    path: FilePath,
    roles: Roles | None,
    choice: str | int | None,
    heights: HeightsOption | None,
    settings: FilePath | bool,
    *,
    scaling: float | None = None,
    rules: Sequence[Rule] = (),
    places_add: bool = False,
    rooms: bool = False,
) -> Level:
    """See `load_level`. With `places_add`, a start or goal alone leaves a grid its legend.

    With `rooms`, see `load_rooms`.
    """
    path, given = as_path(path), {} if roles is None else checked_roles(roles)
    if choice is not None and not isinstance(choice, str):
        choice = values.whole_number("level", choice, 0, 1_000_000)
    if heights is not None:
        heights = checked_heights(heights)
    if scaling is not None:
        scaling = checked_scaling(scaling)
    rules = Level((1, 1), rules=rules).rules
    text = read_text(path)
    with naming(path):
        syntax = _syntax(path, text)
        if syntax == "toml":
            return with_rules(_read_level_file(path, text, given, choice), (), rules)
        project = settings_for(path, settings)
        wanted = project.roles | given
        places = {role: each for role, each in wanted.items() if _are_places(role, each)}
        selected = {role: each for role, each in wanted.items() if role not in places}
        project_wide = frozenset(project.roles.keys() - given.keys())
        shared = Request(None, project_wide, rules=(*project.rules, *rules), zones=project.zones)
        with _mentioning(project):
            if syntax == "grid":
                _refuse_choice(choice)
                adds = places_add and selected.keys() <= {"start", "goal"}
                request = replace(
                    shared, roles=selected or ({} if roles == {} else None), adds=adds
                )
                level = _read_grid(text, request, heights, project)
            else:
                selected |= dict.fromkeys(places, ())
                request = replace(shared, roles=selected, scaling=scaling or project.scaling)
                file_format, scene = _read_editor_file(path, text, syntax, choice, rooms)
                level = _build(scene, file_format, request, heights, project)
                if scene.rooms:
                    from surefoot._formats.rooms.enclosing import enclosed

                    level = enclosed(level)
            level = with_rules(level, project.rules, rules)
            return _placed(_with_files(level, path, project), places)


def names_in(path: Path, text: str) -> list[str]:
    if _syntax(path, text) != "json":
        return []
    from surefoot._formats.json_node import parse_json
    from surefoot._formats.ldtk import project as ldtk

    root = parse_json(text)
    return ldtk.names_in(root) if ldtk.is_ldtk(root) else []


def _syntax(path: Path, text: str) -> str:
    if not text.strip():
        raise InvalidValueError("the file is empty")
    if _LUA_EXPORT.match(text):
        raise InvalidValueError("this is Tiled's Lua export. Open the .tmx or .tmj map instead.")
    found = next((name for name, pattern in _SYNTAXES.items() if pattern.search(text)), None)
    # A level may quote anything, such as a script in a property.
    if not (
        _SUFFIXES.get(path.suffix.lower()) in ("xml", "toml") and found
    ) and not _IS_EDITORS.search(text):
        refuse_other_text(text)
    if path.suffix.lower() == ".py" and "=" in text and bare_grid(text) == text:
        raise other_format(PYTHON)
    if is_list_of_strings(text):
        return "grid"
    if found:
        return found
    syntax = _SUFFIXES.get(path.suffix.lower(), "grid")
    is_meant = syntax == "toml" or re.search(r'[<{]\S{0,8}\Z|="|":', text[:2000].rstrip())
    return syntax if is_meant else "grid"


def _read_level_file(
    path: Path, text: str, given: dict[str, Selectors], choice: str | int | None
) -> Level:
    level = level_from(parse_toml(path, text))
    if choice != level.name:
        _refuse_choice(choice)
    for role in given.keys() - {"start", "goal"}:
        raise InvalidValueError(
            f"a level file has its own roles, so {role} cannot be given. Use its [legend]."
        )
    return _placed(level, given)


def _read_grid(
    text: str, request: Request, heights: HeightsOption | None, project: Settings
) -> Level:
    if heights == "layers":
        raise InvalidValueError(
            "only Tiled and LDtk files have layers for storeys. If this grid's numbers are "
            "heights, use --heights (in Python, heights=True)."
        )
    check_size(1, text.strip().count("\n") + 1)
    text = bare_grid(text)
    refuse_python_data(text)
    is_numeric = looks_like_numbers(text)
    as_heights = project.heights and is_numeric if heights is None else heights
    if not as_heights and not is_numeric:
        return read_drawing(text, request, project.legend)
    from surefoot._formats.grids.csv_level import read_height_map, read_side_view

    return (
        read_height_map(text, request)
        if as_heights
        else read_side_view(text, request, project.legend)
    )


def _read_editor_file(
    path: Path, text: str, syntax: str, choice: str | int | None, rooms: bool
) -> tuple[str, Scene]:
    from surefoot._formats.json_node import parse_json
    from surefoot._formats.ldtk import project as ldtk
    from surefoot._formats.tiled.maps import read_map
    from surefoot._formats.tiled.xml_to_json import parse_xml

    root = parse_xml(text) if syntax == "xml" else parse_json(text)
    if syntax == "json" and rooms:
        from surefoot._formats.rooms.worlds import read_world

        if world := read_world(root, path, choice):
            return world
    if syntax == "json" and ldtk.is_ldtk(root):
        return "ldtk", ldtk.read_project(root, path, choice)
    if syntax == "xml" or root.content.keys() & {"tilewidth", "tilesets", "object"}:
        _refuse_choice(choice)
        return "tmx" if syntax == "xml" else "tiled-json", read_map(root, path)
    for message in (message for key, message in _OTHER_JSON.items() if key in root):
        raise InvalidValueError(message)
    raise other_format("JSON, but neither a Tiled map nor an LDtk project")


def _build(
    scene: Scene,
    file_format: str,
    request: Request,
    heights: HeightsOption | None,
    project: Settings,
) -> Level:
    from surefoot._formats.building.side_view import build_level
    from surefoot._formats.roles.assign import assign
    from surefoot._formats.top_down.advice import fitting_option, reading_advice, with_advice

    if chosen := fitting_option(scene, project.heights) if heights is None else heights:
        from surefoot._formats.top_down.height_map import build_height_map

        return build_height_map(scene, request, file_format, is_painted=chosen == "layers")
    advice = reading_advice(scene) if heights is None else ""
    try:
        assigned = assign(scene, request)
    except InvalidValueError as error:
        raise InvalidValueError(with_advice(str(error), advice)) from None
    assigned.notes[:0] = [advice] if advice else []
    return build_level(scene, assigned, file_format, request.scaling)


@contextmanager
def _mentioning(project: Settings) -> Iterator[None]:
    """Add the settings file's path to any error, as its roles may be the cause."""
    try:
        yield
    except InvalidValueError as error:
        if not project.roles:
            raise
        raise type(error)(f"{error}\nRoles were also read from {project.path}.") from None


def _with_files(level: Level, path: Path, project: Settings) -> Level:
    source = source_of(level)
    notes = [f"roles were read from {project.path}"] if project.roles else []
    return with_source(level, files=(path, *source.files), notes=(*notes, *source.notes))


def _refuse_choice(choice: str | int | None) -> None:
    if choice not in (None, 0):
        raise InvalidValueError(_ONE_LEVEL.format(brief(choice)))


def _are_places(role: str, selectors: Selectors) -> bool:
    return bool(selectors) and all(is_place(role, each) for each in selectors)


def _placed(level: Level, places: Mapping[str, Selectors]) -> Level:
    for where in places.get("start", ())[:1]:
        level = with_start(level, where)
    for index, where in enumerate(places.get("goal", ())):
        level = with_goal(level, where, keep_others=index > 0)
    check_start_room(level)
    return level
