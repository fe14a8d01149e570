"""Gather what stands on the ground: each object, and each rectangle of like cells."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from surefoot._formats.limits import Budgets
from surefoot._formats.merge_cells import rectangles
from surefoot._formats.roles.assignment import Assignment
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.scene import Item, Label, Layer, Outline, Rectangle, Scene, bounds_of
from surefoot._formats.top_down.areas import AreaIndex, grown
from surefoot._formats.top_down.ground import Ground
from surefoot._formats.top_down.labels import Form, length_in
from surefoot._world.tiles import SLOPE_RISES

_SETTINGS = ("height", "elevation", "rises", "steps", "throw_height", "grip", "auto_jump")


@dataclass(frozen=True, eq=False)
class Prop:
    """A thing in one role, or in none. `outlines` are in tiles, where the editor shows them."""

    thing: Thing
    role: str
    form: Form | None
    outlines: tuple[Outline, ...]
    # Those whose properties describe it, closest first.
    labels: tuple[Label, ...]
    # How tall its picture is, if it is a tile object that stands upright.
    picture_height: float = 0.0
    # For one cell of a bridge, the area of the whole bridge.
    span: Rectangle | None = None

    @property
    def area(self) -> Rectangle:
        return bounds_of(self.outlines)

    @property
    def name(self) -> str:
        label, layer = self.thing.label, self.thing.layer
        is_zone_of_cells = self.role == "zone" and not self.thing.item
        return label.name or label.kind or (layer.label.name if is_zone_of_cells else "")

    @property
    def climbs(self) -> bool:
        """Whether it leads from its ground to a higher one: stairs, a ramp or a ladder."""
        is_ramp = self.form in (Form.STAIRS, Form.RAMP) and self.role != "goal"
        return is_ramp or self.role == "ladder" or self.role in SLOPE_RISES

    @property
    def is_slab(self) -> bool:
        """Whether it is a floor of its own: a bridge, a lift or a moving platform."""
        is_built = self.form in (Form.BRIDGE, Form.LIFT) and self.role != "goal"
        return is_built or self.role == "moving_platform"

    def length(self, name: str) -> float | None:
        found = (length_in(label, name) for label in self.labels)
        return next((each for each in found if each is not None), None)


def props_in(
    scene: Scene, ground: Ground, assigned: Assignment, forms: Mapping[Thing, Form]
) -> list[Prop]:
    """All that has a role, but for tiles that only show an object's stairs, bridge or lift."""
    items = [
        item_prop(scene, ground, thing, role, forms.get(thing))
        for thing in assigned.things
        for role in (assigned.roles.get(thing, ()) if thing.item else ())
    ]
    pictured: AreaIndex[Form] = AreaIndex(ground.lookups)
    for prop in items:
        if prop.form and prop.form is not Form.FENCE:
            # Its picture is north of its footprint, by as much as the ground beside it is high.
            x, row, width, depth = prop.area
            tops = () if ground.is_painted else ground.tops_under(grown(prop.area, 1))
            north = max([0, *tops])
            pictured.add((x, row - north, width, depth + north), prop.form)
    cells = (
        prop
        for prop in _cell_props(scene, ground, assigned, forms)
        if not any(form is prop.form for _, form in pictured.touching(grown(prop.area, -0.01)))
    )
    return [*cells, *items]


def item_prop(scene: Scene, ground: Ground, thing: Thing, role: str, form: Form | None) -> Prop:
    assert thing.item is not None
    frame = thing.item.frame.mapped(scene.to_cells)
    is_flat = form not in (None, Form.FENCE) or role in ("zone", "moving_platform")
    is_upright = _is_sprite(thing.item) and not is_flat
    if thing.outlines:
        outlines = tuple(outline.mapped(scene.to_cells) for outline in thing.outlines)
    else:
        outlines = (_foot(frame, ground) if is_upright else frame,)
    span = thing.block.mapped(scene.to_cells).bounds if thing.block else None
    labels = _labels(thing, ground)
    return Prop(thing, role, form, outlines, labels, frame.bounds[3] * is_upright, span)


def _is_sprite(item: Item) -> bool:
    """Whether it is a tile object, or an LDtk entity with a picture and its pivot at its foot."""
    _, top, _, height = item.frame.bounds
    return item.is_tile or (item.picture is not None and item.position[1] == top + height)


def _foot(frame: Outline, ground: Ground) -> Outline:
    """The bottom tile of a picture, or as much of that as is on the ground at its bottom edge."""
    left, top, width, height = frame.bounds
    x, bottom, depth = left + width / 2, top + height, min(height, 1)
    under_foot = ground.shown_at(x, bottom - 0.001)
    if under_foot is not None and under_foot != ground.shown_at(x, bottom - depth / 2):
        depth = min(depth, bottom - math.floor(bottom - 0.001))
    return frame if depth == height else Outline.around((left, bottom - depth, width, depth))


def _labels(thing: Thing, ground: Ground) -> tuple[Label, ...]:
    """A storey's `height`, and that of a tile in the layer of heights, are the ground's."""
    own = (thing.shape_label, thing.label) if thing.shape_label else (thing.label,)
    if thing.layer.storey is not None:
        return own
    return () if thing.layer in ground.layers else (*own, thing.layer.label)


def _cell_props(
    scene: Scene, ground: Ground, assigned: Assignment, forms: Mapping[Thing, Form]
) -> Iterator[Prop]:
    budget = Budgets().shapes
    for layer, things in by_layer(t for t in assigned.roles if not t.item and t.count).items():
        whole: dict[int | None, list[Prop]] = {}
        shaped: dict[int | None, list[Prop]] = {}
        alike: dict[object, Prop] = {}
        for thing in things:
            for role in assigned.roles[thing]:
                prop = Prop(thing, role, forms.get(thing), thing.outlines, _labels(thing, ground))
                if _fills_cell(prop):
                    kind = _kind(prop), assigned.zones.get(thing)
                    whole.setdefault(thing.value, []).append(alike.setdefault(kind, prop))
                else:
                    budget.spend(thing.count * len(thing.outlines))
                    shaped.setdefault(thing.value, []).append(prop)
        for prop, area in _joined(scene, ground, layer, whole) if whole else ():
            budget.spend()
            yield replace(prop, outlines=(Outline.around(area).mapped(scene.to_cells),))
        for left, top, value in layer.cells() if shaped else ():
            for prop in shaped.get(value, ()):
                outlines = (
                    Outline(tuple(scene.to_cells(left + x, top + y) for x, y in o.points), o.closed)
                    for o in prop.outlines
                )
                yield replace(prop, outlines=tuple(outlines))


def _fills_cell(prop: Prop) -> bool:
    if prop.climbs or prop.role in ("zone", "start") or not prop.outlines:
        return True
    cell = (0, 0, *prop.thing.layer.cell_size)
    return any(outline.is_box and outline.bounds == cell for outline in prop.outlines)


def _kind(prop: Prop) -> object:
    """Equal for cells that can be one shape, as the left and right tiles of a stair can."""
    settings = repr([label.get(name) for label in prop.labels for name in _SETTINGS])
    return prop.role, settings, prop.form or prop.name


def _joined(
    scene: Scene, ground: Ground, layer: Layer, props: Mapping[int | None, list[Prop]]
) -> Iterator[tuple[Prop, Rectangle]]:
    """Rectangles of like cells, in pixels. Each is on level ground, unless it climbs or spans."""
    (across, down), (left, top) = layer.cell_size, layer.offset
    cells: dict[Prop, dict[tuple[int, int], float | None]] = {}
    for x, y, value in layer.cells():
        for prop in props.get(value, ()):
            column, row = round((x - left) / across), round((y - top) / down)
            middle = scene.to_cells(x + across / 2, y + down / 2)
            for south, level in _levels(ground, prop, *middle):
                cells.setdefault(prop, {})[row + south, column] = level
    for prop, levels in cells.items():
        for column, row, width, height, _ in rectangles(levels):
            yield prop, (left + column * across, top + row * down, width * across, height * down)


def _levels(ground: Ground, prop: Prop, x: float, row: float) -> Iterator[tuple[int, float | None]]:
    """The cells that one tile stands for, as rows south of it, each with its ground."""
    storey = prop.thing.layer.storey
    if prop.climbs or prop.is_slab:
        yield 0, None
        return
    y = ground.shown_at(x, row) if storey is None else storey
    if y is None:
        yield 0, None
        return
    z = row + (ground.shift(y) if storey is None else storey)
    if (top := ground.top_at(x, z)) is not None and top > y:
        return  # It is painted under a higher storey.
    yield 0, y
    # Ground that a cliff hides continues what is north of it, so lava does too.
    south = 1
    while prop.role == "hazard" and (int(x), int(z) + south) in ground.unpainted:
        yield south, y
        south += 1
