"""Gather what stands on the ground: each object, and each rectangle of like cells."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from surefoot._formats.limits import Budgets
from surefoot._formats.merge_cells import stacked
from surefoot._formats.roles.assign import Assignment
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.scene import Item, Layer, Outline, Rectangle, Scene, bounds_of
from surefoot._formats.top_down.ground import Ground
from surefoot._formats.top_down.labels import Form

RAMPS = (Form.STAIRS, Form.RAMP)
SLABS = (Form.BRIDGE, Form.LIFT)
_SETTINGS = ("height", "elevation", "rises", "steps", "throw_height", "grip", "auto_jump")


@dataclass(frozen=True)
class Prop:
    """A thing in one role, or in none. `outlines` are in tiles, where the editor shows them."""

    thing: Thing
    role: str
    form: Form | None
    outlines: tuple[Outline, ...]
    # How tall its picture is, if it is a tile object that stands upright.
    picture_height: float = 0.0

    @property
    def area(self) -> Rectangle:
        return bounds_of(self.outlines)

    @property
    def name(self) -> str:
        label, layer = self.thing.label, self.thing.layer
        is_zone_of_cells = self.role == "zone" and not self.thing.item
        return label.name or label.kind or (layer.label.name if is_zone_of_cells else "")


def item_prop(scene: Scene, thing: Thing, role: str, form: Form | None) -> Prop:
    """With no `role`, the prop is the object as a whole, whatever its tile's collision shapes."""
    item = thing.item
    assert item is not None
    frame = item.frame.mapped(scene.to_cells)
    left, top, width, height = frame.bounds
    is_upright = _is_sprite(item) and form in (None, Form.FENCE)
    is_upright &= role not in ("zone", "moving_platform")
    if role and thing.outlines:
        outlines = tuple(outline.mapped(scene.to_cells) for outline in thing.outlines)
    elif is_upright and height > 1:
        outlines = (Outline.around((left, top + height - 1, width, 1)),)
    else:
        outlines = (frame,)
    return Prop(thing, role, form, outlines, height if is_upright else 0.0)


def cell_props(
    scene: Scene, assigned: Assignment, forms: Mapping[Thing, Form], ground: Ground
) -> Iterator[Prop]:
    budget = Budgets().shapes
    cells = (thing for thing in assigned.roles if not thing.item and thing.count)
    for layer, things in by_layer(cells).items():
        whole: dict[int | None, list[Prop]] = {}
        shaped: dict[int | None, list[Prop]] = {}
        alike: dict[object, Prop] = {}
        for thing in things:
            for role in assigned.roles[thing]:
                prop = Prop(thing, role, forms.get(thing), thing.outlines)
                if _fills_cell(prop):
                    whole.setdefault(thing.value, []).append(alike.setdefault(_kind(prop), prop))
                else:
                    budget.spend(thing.count * len(thing.outlines))
                    shaped.setdefault(thing.value, []).append(prop)
        for prop, area in _joined(scene, layer, whole, ground) if whole else ():
            budget.spend()
            yield Prop(prop.thing, prop.role, prop.form, (Outline.around(area),))
        for left, top, value in layer.cells() if shaped else ():
            for prop in shaped.get(value, ()):
                outlines = (
                    Outline(tuple(scene.to_cells(left + x, top + y) for x, y in o.points), o.closed)
                    for o in prop.outlines
                )
                yield Prop(prop.thing, prop.role, prop.form, tuple(outlines))


def _is_sprite(item: Item) -> bool:
    """Whether it is a tile object, or an LDtk entity with a picture and its pivot at its foot."""
    _, top, _, height = item.frame.bounds
    return item.is_tile or (item.picture is not None and item.position[1] == top + height)


def _fills_cell(prop: Prop) -> bool:
    if prop.role in ("ladder", "zone", "start") or prop.form in RAMPS or not prop.outlines:
        return True
    cell = (0, 0, *prop.thing.layer.cell_size)
    return any(outline.is_box and outline.bounds == cell for outline in prop.outlines)


def _kind(prop: Prop) -> object:
    """Equal for cells that can be one shape, as the left and right tiles of a stair can."""
    settings = repr([prop.thing.label.get(name) for name in _SETTINGS])
    return prop.role, prop.form, settings, prop.form or prop.name


def _joined(
    scene: Scene, layer: Layer, props: Mapping[int | None, list[Prop]], ground: Ground
) -> Iterator[tuple[Prop, Rectangle]]:
    """Rectangles of like cells. But for those that span heights, each lies on level ground."""
    (across, down), (left, top) = layer.cell_size, layer.offset
    cells: dict[int, set[tuple[int, int, float | None]]] = {}
    by_id = {id(prop): prop for each in props.values() for prop in each}
    for x, y, value in layer.cells():
        column, row = round((x - left) / across), round((y - top) / down)
        for prop in props.get(value, ()):
            spans = prop.form in (*RAMPS, *SLABS) or prop.role in ("ladder", "moving_platform")
            at = scene.to_cells(x + across / 2, y + down / 2)
            if spans:
                level = None
            elif layer.storey is None:
                level = ground.shown_at(*at)
            else:
                level = ground.top_at(at[0], at[1] + layer.storey)
                if level is not None and level > layer.storey:
                    continue  # Painted under a higher storey.
            cells.setdefault(id(prop), set()).add((row, column, level))
    for key, found in cells.items():
        runs = []
        ordered = enumerate(sorted(found, key=lambda cell: cell[:2]))
        for _, run in groupby(ordered, lambda pair: (pair[1][::2], pair[1][1] - pair[0])):
            (_, (row, column, level)), *rest = run
            runs.append((column, row, 1 + len(rest), level))
        for column, row, width, height, _ in stacked(runs):
            area = left + column * across, top + row * down, width * across, height * down
            yield by_id[key], Outline.around(area).mapped(scene.to_cells).bounds
