"""The things of a scene that can have a role, and how to name them in a message."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from surefoot._base.errors import brief
from surefoot._formats.roles.words import Hint, read_label
from surefoot._formats.scene import Item, Label, Layer, Outline, Rectangle, Scene
from surefoot._formats.wording import some, tally

_MOST_LAYERS_LISTED = 40


@dataclass(frozen=True, eq=False, slots=True)
class Thing:
    """One object, or all the cells of a layer that hold one `value`.

    `outlines` are its tile's collision shapes, and `shape_label` is theirs. A tile whose shapes
    have different labels makes one thing for each label, and each of those `is_part`.
    """

    layer: Layer
    label: Label
    count: int = 0
    value: int | None = None
    number: int | None = None
    item: Item | None = None
    outlines: tuple[Outline, ...] = ()
    shape_label: Label | None = None
    is_part: bool = False
    # For an object that was made from a cell, the rectangle of like cells that it lay in.
    block: Outline | None = None

    @property
    def names(self) -> list[str]:
        """What a rule or a zone can call it. An object has its layer's name only if it has none."""
        own = [name for name in (self.label.name, self.label.kind) if name]
        if self.item:
            return own or list(filter(None, [self.layer.label.name]))
        number = str(self.number) if self.layer.kind in ("intgrid", "grid") else ""
        return [*own, *filter(None, (*self.label.tags, number, self.layer.label.name))]

    @property
    def title(self) -> str:
        """Its name or class. An IntGrid or CSV value also shows its number."""
        name = self.label.kind or self.label.name
        if self.is_part and self.shape_label:
            name = f"{name} {self.shape_label.kind or self.shape_label.name}".strip()
        if self.layer.kind in ("intgrid", "grid"):
            return name if name == str(self.number) else f"{self.number} {name}".strip()
        return name

    @property
    def called(self) -> str:
        """What a note calls it."""
        return self.title or self.layer.path

    @property
    def naming_label(self) -> Label:
        """Its own label, or its layer's if it has no name or class."""
        return self.label if self.label.name or self.label.kind else self.layer.label

    @property
    def labels(self) -> tuple[Label, ...]:
        """All that describe it, from the closest: its shapes', its own, its layer's and groups'."""
        own = (self.shape_label, self.label) if self.shape_label else (self.label,)
        return (*own, self.layer.label, *reversed(self.layer.groups))

    def rectangles(self) -> Iterator[Rectangle]:
        if self.item:
            yield self.item.frame.bounds
        elif self.count:
            for left, top, value in self.layer.cells():
                if value == self.value:
                    yield left, top, *self.layer.cell_size


def things_in(scene: Scene) -> list[Thing]:
    things = []
    for layer in playable_layers(scene):
        for value, tile in layer.tiles.items():
            count = layer.counts[value]
            things += _parts(Thing(layer, tile.label, count, value, tile.number), tile.outlines)
        for item in layer.items:
            things += _parts(Thing(layer, item.label, 1, item=item), item.outlines)
    return things


def _parts(whole: Thing, outlines: tuple[Outline, ...]) -> list[Thing]:
    if not outlines:
        return [whole]
    groups: dict[str, list[Outline]] = {}
    for outline in outlines:
        groups.setdefault(repr(outline.label), []).append(outline)
    # The shapes of a hero or a coin are its hit boxes, whatever they are called.
    if (clue := read_label(whole.label)) and clue[0] in (Hint.START, Hint.PICKUP):
        return [replace(whole, outlines=outlines)]
    return [
        replace(whole, outlines=tuple(each), shape_label=each[0].label, is_part=len(groups) > 1)
        for each in groups.values()
    ]


def playable_layers(scene: Scene) -> list[Layer]:
    return [layer for layer in scene.layers if layer.kind != "art"]


def by_layer(things: Iterable[Thing]) -> dict[Layer, list[Thing]]:
    layers: dict[Layer, list[Thing]] = {}
    for thing in things:
        layers.setdefault(thing.layer, []).append(thing)
    return layers


def inventory(scene: Scene, things: list[Thing]) -> str:
    """What the file has, a line for each layer."""
    members, layers = by_layer(things), playable_layers(scene)
    lines = [_layer_line(layer, members.get(layer, [])) for layer in layers[:_MOST_LAYERS_LISTED]]
    if len(layers) > _MOST_LAYERS_LISTED:
        lines.append(f"and {len(layers) - _MOST_LAYERS_LISTED:,} more layers")
    return "\n".join(["The file has:", *(f"  {line}" for line in lines or ["no layers"])])


def _layer_line(layer: Layer, things: list[Thing]) -> str:
    titles: Counter[str] = Counter()
    for thing in things:
        names = thing.title, thing.label.name if thing.item else "", *thing.label.tags
        for title in dict.fromkeys(names):
            titles[title] += thing.count
    del titles[""]
    properties = sorted({name[:40] for thing in things for name in thing.label.properties})
    total = sum(thing.count for thing in things)
    parts = [f"{total:,} {'object' if layer.kind == 'objects' else 'cell'}{'s' * (total != 1)}"]
    parts += [tally(titles)] if titles else []
    parts += [f"properties {some(properties)}"] if properties else []
    return ("" if layer.kind == "grid" else f"layer {brief(layer.path)}: ") + "; ".join(parts)
