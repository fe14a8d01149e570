"""What a level remembers of its file, beyond the geometry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from surefoot._world.level import Level, LevelObject
from surefoot._world.rules import Rule

if TYPE_CHECKING:
    from surefoot._formats.scene import Item, Scene


@dataclass(frozen=True)
class LayerSummary:
    """`kind` is tiles, objects, intgrid or grid. `count` is of its objects or filled cells."""

    name: str
    kind: str
    count: int


@dataclass(frozen=True)
class Reason:
    """Why `count` cells or objects, described by `what`, have a role."""

    role: str
    what: str
    count: int
    why: str
    guessed: bool = False


@dataclass(frozen=True)
class Source:
    """`notes` say what was dropped, rescaled or doubted in a way that could change where a
    character can go. `asides` say the rest.
    """

    format: str = "surefoot"
    files: tuple[Path, ...] = ()
    layers: tuple[LayerSummary, ...] = ()
    reasons: tuple[Reason, ...] = ()
    notes: tuple[str, ...] = ()
    # Text and CSV: the line of the file that holds each row, top row first.
    row_lines: Sequence[int] = ()
    # A drawing's characters, top row first.
    rows: Sequence[str] = ()
    scene: "Scene | None" = None
    asides: tuple[str, ...] = ()
    # The objects of `scene` that got no role, and whose names do not show them to be harmless.
    unexplained: tuple[LevelObject, ...] = ()
    # On a height map, each item of `scene` that has a place, with the object that it became.
    placed: "tuple[tuple[Item, LevelObject], ...]" = ()
    # Those of the level's rules that serve a whole project, and so need not match anything here.
    project_rules: tuple[Rule, ...] = ()


def summaries(scene: "Scene") -> tuple[LayerSummary, ...]:
    return tuple(
        LayerSummary(layer.path, layer.kind, layer.counts.total() + len(layer.items))
        for layer in scene.layers
        if layer.kind != "art"
    )


def source_of(level: Level) -> Source:
    """The level's source, which for a level made in code has at most some notes."""
    if isinstance(level._source, tuple):
        return Source(notes=level._source)
    return level._source if isinstance(level._source, Source) else Source()


def with_source(level: Level, **changes: Any) -> Level:
    """`level` with some facts about its source changed, without checking the geometry again."""
    changed = object.__new__(type(level))
    changed.__dict__.update(level.__dict__, _source=replace(source_of(level), **changes))
    return changed
