"""Replays: a level, a feel and the inputs of every tick, in one file."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from surefoot._base import values
from surefoot._base.errors import FileError, InvalidValueError, brief, unknown_name
from surefoot._formats.files import FilePath, as_path, naming, read_text, write_text
from surefoot._formats.limits import MAX_TICKS
from surefoot._motion.feel import SETTINGS, Feel
from surefoot._simulation.simulation import MAX_TICK_RATE
from surefoot._world.level import Level, checked_position

_AXES = ("x", "z")
_BUTTONS = ("jump", "dash", "up", "down", "action")
_TOO_LONG = f"a replay holds at most {MAX_TICKS:,} ticks. Split it."


@dataclass(frozen=True, repr=False)
class Replay:
    """A run that can be saved, and played again with the same result.

    `inputs` has one mapping a tick, for `player.control(**inputs[i])` and then `sim.step()`;
    released controls are dropped from them. `start` is where to spawn, if not the level's start.
    `moves` are the class names of the game's own moves that it was played with, in order.
    `progress` is for `load_progress` after spawning, if the run began part of the way through.

    >>> Replay(Level.from_text("P.\\n##"), Feel(), [{"x": 1, "jump": False}]).inputs
    ({'x': 1.0},)
    """

    level: Level
    feel: Feel
    inputs: Sequence[Mapping[str, Any]]
    tick_rate: int = 60
    start: Sequence[float] | None = None
    moves: Sequence[str] = ()
    progress: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        values.instance("level", self.level, Level)
        values.instance("feel", self.feel, Feel)
        values.settle(
            self,
            inputs=tuple(_checked_inputs(self.inputs)),
            tick_rate=values.whole_number("tick_rate", self.tick_rate, 1, MAX_TICK_RATE),
            start=None if self.start is None else checked_position("start", self.start, self.level),
            moves=_checked_names(self.moves),
            progress=None if self.progress is None else _checked_progress(self.progress),
        )

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read a replay file."""
        # Imported when called, as a game that only keeps replays in memory needs no TOML.
        from surefoot._formats.toml.feel_file import feel_from
        from surefoot._formats.toml.legend import in_place
        from surefoot._formats.toml.level_file import level_from
        from surefoot._formats.toml.reading import read_toml

        path = as_path(path)
        # XML, JSON and drawn maps would only get a puzzling complaint about their TOML.
        if "inputs" not in read_text(path):
            raise FileError(
                f"{path}: this is not a replay: it has no inputs. For a level, use 'surefoot play'."
            )
        document = read_toml(path)
        document.allow(
            ("format", "tick_rate", "start", "moves", "progress", "inputs", "level", "feel")
        )
        document.require("inputs", "level")
        with naming(document.path):
            inputs = _read_inputs(in_place(document, "inputs"))
            level = level_from(document.table("level"))
        feel = feel_from(document.table("feel"), Feel)
        with document.at("progress"):
            progress = _read_progress(document["progress"]) if "progress" in document else None
        with document.at():
            rate, start = document.get("tick_rate", 60), document.get("start")
            return cls(level, feel, inputs, rate, start, document.get("moves", ()), progress)

    def save(self, path: FilePath) -> None:
        """Write a replay file, which needs no other file."""
        from surefoot._formats.toml.feel_file import format_of_feel, settings_of
        from surefoot._formats.toml.level_file import format_of, level_lines
        from surefoot._formats.toml.writing import assignments, tidy

        is_newer = self.moves or self.progress is not None
        number = 2 if is_newer else max(format_of(self.level), format_of_feel(self.feel))
        header: dict[str, object] = {"format": number, "tick_rate": self.tick_rate}
        if self.moves:
            header["moves"] = list(self.moves)
        if self.start is not None:
            header["start"] = tidy(self.start)
        if self.progress is not None:
            header["progress"] = json.dumps(self.progress)  # TOML has no null.
        settings = settings_of(self.feel)
        with naming(as_path(path)):
            lines = [
                *assignments(header),
                *("inputs = '''", *_input_lines(self.inputs), "'''"),
                "\n[feel]",
                *assignments({name: value for name, value in settings.items() if name in SETTINGS}),
                "\n[level]",
                *level_lines(self.level),
            ]
        write_text(path, "\n".join(lines) + "\n")

    def __repr__(self) -> str:
        return f"<Replay: {len(self.inputs):,} ticks at {self.tick_rate} a second, {self.level!r}>"


def _checked_names(moves: object) -> tuple[str, ...]:
    names = values.sequence("moves", moves, "class names")
    for name in names:
        if not (isinstance(name, str) and name.isidentifier()):
            raise InvalidValueError(
                f"moves must be class names alone, such as 'Glide', not {brief(name)}"
            )
    return tuple(values.text("moves", name) for name in names)


def _checked_progress(progress: object) -> Any:
    """A copy. Whether it fits the level is for `load_progress` to say."""
    with suppress(TypeError, ValueError, RecursionError):
        if isinstance(progress, Mapping):
            return json.loads(json.dumps(dict(progress)))
    raise InvalidValueError(f"progress must be what save_progress gave, not {brief(progress)}")


def _read_progress(text: Any) -> Any:
    with suppress(TypeError, ValueError, RecursionError):
        text = json.loads(text)
    return _checked_progress(text)


def _checked_inputs(inputs: Any) -> Iterator[Mapping[str, Any]]:
    if isinstance(inputs, str | Mapping) or not hasattr(inputs, "__iter__"):
        raise InvalidValueError(f"inputs must be a list of mappings, not {brief(inputs)}")
    previous: object = None
    checked: dict[str, Any] = {}
    for tick, controls in enumerate(inputs):
        if tick == MAX_TICKS:
            raise InvalidValueError(_TOO_LONG)
        # A run of equal ticks shares one mapping, which keeps long replays small.
        if tick == 0 or type(controls) is not dict or controls != previous:
            try:
                checked = _checked_controls(controls)
            except InvalidValueError as error:
                raise InvalidValueError(f"inputs[{tick}]: {error}") from None
            previous = dict(controls)
        yield checked


def _checked_controls(controls: Any) -> dict[str, Any]:
    values.instance("a tick's input", controls, Mapping)
    for name in controls:
        if name not in _AXES + _BUTTONS:
            raise InvalidValueError(unknown_name("control", name, _AXES + _BUTTONS))
    checked = {name: values.number(name, controls.get(name, 0), -1, 1) for name in _AXES}
    checked |= {name: values.flag(name, controls.get(name, False)) for name in _BUTTONS}
    return {name: value for name, value in checked.items() if value}


def _input_lines(inputs: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for controls, run in groupby(inputs):
        words = (
            f"{name}={value!r}".removesuffix(".0") if name in _AXES else name
            for name, value in controls.items()
        )
        yield " ".join([str(sum(1 for _ in run)), *words])


def _read_inputs(text: str) -> list[Mapping[str, Any]]:
    inputs: list[Mapping[str, Any]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            ticks, controls = _read_run(line)
            if len(inputs) + ticks > MAX_TICKS:
                raise InvalidValueError(_TOO_LONG)
        except InvalidValueError as error:
            raise InvalidValueError(f"line {number}: {error}") from None
        inputs += [controls] * ticks
    return inputs


def _read_run(line: str) -> tuple[int, dict[str, Any]]:
    count, *words = line.split()
    controls: dict[str, Any] = {}
    try:
        for word in words:
            name, _, amount = word.partition("=")
            controls[name] = float(amount) if amount or name in _AXES else True
        if not count.isdecimal():
            raise ValueError
        ticks = int(count)
    except ValueError:
        raise InvalidValueError(
            f"expected a number of ticks and what is held, such as '12 x=1 jump', not {brief(line)}"
        ) from None
    return ticks, _checked_controls(controls)
