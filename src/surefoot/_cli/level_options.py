"""The options that say how to open a level, written once for every command that opens one.

@app.command()
@with_level_options
def play(path: Path, options: LevelOptions) -> None:
    opened = options.open(path)
"""

import dataclasses
import functools
import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from surefoot._base.errors import InvalidValueError
from surefoot._cli.paths import one_matching
from surefoot._formats.default_rules import with_default_rules
from surefoot._formats.load import level_names
from surefoot._formats.notes import verdict_notes
from surefoot._formats.readers import read_level
from surefoot._formats.request import ROLE_NAMES
from surefoot._formats.source import source_of, with_source
from surefoot._formats.toml.settings_file import settings_for
from surefoot._motion.feel import Feel
from surefoot._motion.presets import PRESETS
from surefoot._world.level import Level


def _role(help: str, metavar: str = "SELECTOR") -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="Roles", show_default=False)


def _reading(help: str, *names: str, **more: Any) -> Any:
    return typer.Option(
        *names, help=help, rich_help_panel="Level and feel", show_default=False, **more
    )


_Selectors = list[str] | None
_SOLID = "What is solid: a layer, name, class, property, number or characters. Repeat it for more."
_POINT = "a selector, or X,Y as the level's editor shows it (pixels, or COLUMN,LINE of a grid)"


@dataclass(frozen=True)
class OpenedLevel:
    """`feel_file` is where the feel came from, if a file. `files` are all that were read."""

    level: Level
    feel: Feel
    feel_file: Path | None
    files: tuple[Path, ...]

    @property
    def level_to_play(self) -> Level:
        """The level, with a note if the feel is not made for its kind of world."""
        return with_source(self.level, notes=verdict_notes(self.level, self.feel))


@dataclass(frozen=True)
class LevelOptions:
    """Each field is one option of the command."""

    feel: Annotated[
        str | None,
        _reading(f"A feel file, or a preset: {', '.join(PRESETS)}.", metavar="FILE_OR_PRESET"),
    ] = None
    level: Annotated[
        str | None,
        _reading(
            "Which level of an LDtk project. With --rooms, the one to start in.",
            "--level",
            metavar="NAME",
        ),
    ] = None
    rooms: Annotated[
        bool, _reading("Join all levels of an LDtk project. A .world needs no option.", "--rooms")
    ] = False
    heights: Annotated[bool, _reading("Read a grid or a layer of heights.", "--heights")] = False
    height_layers: Annotated[
        bool, _reading("Read each numbered tile layer as a storey.", "--height-layers")
    ] = False
    scaling: Annotated[
        float | None, _reading("The scale at which an arcade game loads the map.", metavar="N")
    ] = None
    settings: Annotated[
        Path | None,
        _reading(
            "Roles and feel. By default, the nearest surefoot.toml.",
            metavar="FILE",
            callback=one_matching,
        ),
    ] = None
    no_settings: Annotated[bool, _reading("Use no settings file.", "--no-settings")] = False
    solid: Annotated[_Selectors, _role(_SOLID)] = None
    one_way: Annotated[_Selectors, _role("What can be jumped through from below.")] = None
    slope_up: Annotated[_Selectors, _role("Tiles that rise to the right at 45°.")] = None
    slope_down: Annotated[_Selectors, _role("Tiles that fall to the right at 45°.")] = None
    ladder: Annotated[_Selectors, _role("What can be climbed.")] = None
    hazard: Annotated[_Selectors, _role("What must not be touched.")] = None
    bumper: Annotated[_Selectors, _role("What throws the character up.")] = None
    moving_platform: Annotated[_Selectors, _role("Objects that move and carry.")] = None
    zone: Annotated[_Selectors, _role("What only reports being entered and left.")] = None
    start: Annotated[str | None, _role(f"Where to begin: {_POINT}.", "WHERE")] = None
    goal: Annotated[
        _Selectors, _role("Where to finish: as --start, or left, right, top or bottom.", "WHERE")
    ] = None

    def open(self, path: Path) -> OpenedLevel:
        """Read the level and the feel. Call it again to reload them."""
        level = self.open_level(path)
        project = settings_for(path, self._settings)
        if self.feel is not None:
            feel_file = feel_file_named(self.feel)
            feel = Feel.load(feel_file) if feel_file else Feel.preset(self.feel)
        else:
            feel_file = project.feel_file
            feel = Feel.load(feel_file) if feel_file else Feel()
        files = (path, *source_of(level).files, project.path, feel_file)
        return OpenedLevel(
            level,
            feel,
            feel_file=feel_file,
            files=tuple(dict.fromkeys(file for file in files if file)),
        )

    def open_level(self, path: Path) -> Level:
        roles = {role: chosen for role in ROLE_NAMES if (chosen := getattr(self, role)) is not None}
        if self.heights and self.height_layers:
            raise InvalidValueError(
                "--heights and --height-layers read a map in different ways. Give one."
            )
        level = read_level(
            path,
            roles or None,
            self.level,
            "layers" if self.height_layers else self.heights or None,
            self._settings,
            scaling=self.scaling,
            places_add=True,
            rooms=self.rooms or path.suffix.lower() == ".world",
        )
        return with_default_rules(level)

    def names_to_open(self, path: Path) -> list[str]:
        """The levels of a project, where each is to be opened by itself."""
        return level_names(path) if self.level is None and not self.rooms else []

    @property
    def _settings(self) -> Path | bool:
        return False if self.no_settings else self.settings or True


def feel_file_named(file_or_preset: str) -> Path | None:
    """The file that `--feel` names, or None if it names a preset."""
    is_file = os.path.isfile(file_or_preset) or {*file_or_preset} & {*"./\\*?"}
    return one_matching(Path(file_or_preset)) if is_file else None


def with_level_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer the fields of `LevelOptions` in place of the command's `options` parameter."""
    shared = [
        inspect.Parameter(
            each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default, annotation=each.type
        )
        for each in dataclasses.fields(LevelOptions)
    ]
    own = inspect.signature(command, eval_str=True).parameters
    parameters = [each for each in own.values() if each.name != "options"] + shared

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        options = LevelOptions(**{each.name: arguments.pop(each.name) for each in shared})
        command(options=options, **arguments)

    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
