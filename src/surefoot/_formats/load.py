"""Open a level of any format. The readers are imported when a file needs them."""

from collections.abc import Sequence
from typing import Literal

from surefoot._formats.files import FilePath, as_path, naming, read_text
from surefoot._world.level import Level
from surefoot._world.rules import Rule
from surefoot._world.text_map import Roles


def load_level(
    path: FilePath,
    roles: Roles | None = None,
    *,
    level: str | int | None = None,
    heights: bool | Literal["layers"] | None = None,
    settings: FilePath | bool = True,
    scaling: float | None = None,
    rules: Sequence[Rule] = (),
) -> Level:
    """Open a Tiled map, an LDtk project, a CSV or text grid, or Surefoot's own level file.

    `roles` says what is solid, one_way, slope_up, slope_down, ladder, hazard, bumper, start, goal,
    moving_platform or zone, where the file's own names do not: `{"solid": ["Terrain"]}`.

    `level` picks one of an LDtk project's levels, by name or by index from 0; `load_rooms` joins
    them all. `heights` reads a height map: True from a grid of numbers or a layer of heights, and
    "layers" from a map that is painted with a layer for each storey.

    `settings` is a project's settings file: by default the
    nearest `surefoot.toml` in or above the level's folder, and none if False. `scaling` is the
    scale at which an arcade game loads the map, in whose pixels its platforms move.

    `rules` are added to the file's and the project's. Given here, they can name painted tiles.
    """
    from surefoot._formats import readers

    return readers.read_level(path, roles, level, heights, settings, scaling=scaling, rules=rules)


def load_rooms(
    path: FilePath,
    roles: Roles | None = None,
    *,
    level: str | int | None = None,
    heights: bool | Literal["layers"] | None = None,
    settings: FilePath | bool = True,
    scaling: float | None = None,
    rules: Sequence[Rule] = (),
) -> Level:
    """Open an LDtk project or a Tiled .world file as one level, which has them all as its `rooms`.

    `level` is the room whose start to take, or one world of a project that has several. The rest is
    as for `load_level`, and so is any other kind of file.
    """
    from surefoot._formats import readers

    return readers.read_level(
        path, roles, level, heights, settings, scaling=scaling, rules=rules, rooms=True
    )


def level_names(path: FilePath) -> list[str]:
    """The names that `load_level(path, level=...)` takes. Only LDtk projects have any."""
    from surefoot._formats import readers

    text = read_text(path)
    with naming(path):
        return readers.names_in(as_path(path), text)


def save_level(level: Level, path: FilePath) -> None:
    """Write `level` as Surefoot's own level file, which `load_level` reads back equal."""
    from surefoot._formats.toml import level_file

    level_file.write_level(level, path)
