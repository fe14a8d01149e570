"""Build a height map from a scene: first its columns, then all that stands on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.building.framing import framing_notes
from surefoot._formats.building.moving_platforms import Movers
from surefoot._formats.request import Request
from surefoot._formats.roles.assign import Assignment
from surefoot._formats.roles.leftovers import is_unexplained, leftover_notes
from surefoot._formats.roles.things import Thing, inventory, things_in
from surefoot._formats.scene import Layer, Scene
from surefoot._formats.source import Reason, Source, summaries
from surefoot._formats.top_down import height_layer, storeys
from surefoot._formats.top_down.advice import reading_advice
from surefoot._formats.top_down.ground import Ground, Heights, holds, middle_of
from surefoot._formats.top_down.labels import Form, is_hole
from surefoot._formats.top_down.props import RAMPS, SLABS, Prop, cell_props, item_prop
from surefoot._formats.top_down.roles import assign_from_above
from surefoot._formats.top_down.shapes import ShapeMaker
from surefoot._formats.top_down.standing import Footing, Stand
from surefoot._formats.wording import Doubts
from surefoot._world.level import Level, LevelObject
from surefoot._world.shapes import MAX_VERTICES, Shape

_LEFT_OUT = "these have no ground under their middle, and were left out"


def build_height_map(scene: Scene, request: Request, file_format: str, is_painted: bool) -> Level:
    if is_painted:
        scene, heights = storeys.read_storeys(scene)
        terrain = {
            layer: Reason("solid", _called(layer), layer.counts.total(), f"storey {layer.storey:g}")
            for layer in storeys.storey_layers(scene)
        }
    else:
        scene, heights, terrain = _from_height_layer(scene, request)
    _cut_holes(scene, heights)
    ground, doubts = Ground(heights, is_painted), Doubts()
    assigned, forms = assign_from_above(scene, _besides(request, terrain), ground, terrain)
    movers = Movers(scene, assigned, request.scaling, from_above=True)
    footing = Footing(ground)
    maker = ShapeMaker(scene, terrain, footing, movers, doubts)

    props = _props(scene, assigned, forms, ground)
    made: dict[int, list[Shape]] = {}
    start = None
    # Bridges come first and stairs next, as other things stand on them or lead to them.
    for index in sorted(range(len(props)), key=lambda index: _building_order(props[index])):
        prop = props[index]
        with _naming(scene, prop):
            stand = footing.stand(prop)
            doubts.add(stand.doubt if stand else _LEFT_OUT, prop.thing.called)
            if stand is None:
                continue
            if prop.role != "start":
                made[index] = maker.shapes(prop, stand)
            elif start is None:
                x, z = middle_of(stand.footprint(prop.area))
                start = x, stand.y, z
    objects = dict(_objects(scene, assigned, forms, footing, doubts))

    leftovers, asides = leftover_notes(assigned)
    notes = (*scene.notes, *assigned.notes, *framing_notes(scene, assigned), *movers.notes())
    return Level(
        (len(heights[0]), len(heights)),
        heights=heights,
        shapes=[shape for index in sorted(made) for shape in made[index]],
        start=start,
        objects=list(objects.values()),
        name=scene.name,
        tile_size=scene.tile_size,
        _source=Source(
            file_format,
            scene.files,
            summaries(scene),
            (*terrain.values(), *assigned.reasons()),
            (*notes, *doubts.notes(), *leftovers),
            scene=scene,
            asides=(*scene.asides, *asides),
            unexplained=tuple(each for t, each in objects.items() if is_unexplained(assigned, t)),
            placed=tuple((thing.item, each) for thing, each in objects.items() if thing.item),
        ),
    )


def _from_height_layer(
    scene: Scene, request: Request
) -> tuple[Scene, Heights, dict[Layer, Reason]]:
    layers = height_layer.height_layers(scene)
    if not layers:
        advice = reading_advice(scene)
        raise InvalidValueError(
            "no layer holds heights. That takes an IntGrid, or tiles that each have a property "
            f"called height. {inventory(scene, things_in(scene))}"
            + (f"\nBut {advice}." if advice else "")
        )
    solids = (request.roles or {}).get("solid", ())
    layer = height_layer.chosen_layer(layers, solids)
    scene = height_layer.on_grid_of(scene, layer)
    heights = height_layer.heights_in(scene, layer)
    scene = storeys.with_matching_storeys(scene, Ground(heights, False), layer)
    is_guess = not any(height_layer.is_called(layer, name) for name in solids)
    why = "it holds heights" if is_guess else "given"
    return (
        scene,
        heights,
        {layer: Reason("solid", _called(layer), layer.counts.total(), why, is_guess)},
    )


def _called(layer: Layer) -> str:
    return f"layer {brief(layer.path)}"


def _besides(request: Request, terrain: dict[Layer, Reason]) -> Request:
    """The request without the solids that only name the ground's own layers."""
    roles = dict(request.roles or {})
    if solids := roles.get("solid"):
        others = (s for s in solids if not any(height_layer.is_called(x, s) for x in terrain))
        roles["solid"] = tuple(others)
        if not roles["solid"]:
            del roles["solid"]
    return replace(request, roles=roles)


def _cut_holes(scene: Scene, heights: Heights) -> None:
    """Take away the column under each tile or IntGrid value that is called a hole."""
    ground, cut = Ground(heights, scene.is_painted), []
    for layer in (each for each in scene.layers if each.kind != "art"):
        holes = {value for value, tile in layer.tiles.items() if is_hole(tile.label)}
        across, down = (layer.cell_size[i] / scene.tile_size[i] for i in (0, 1))
        for left, top, value in layer.cells() if holes else ():
            x, row = scene.to_cells(left, top)
            for a, b in ground.middles_in((x, row, across, down)) if value in holes else ():
                y = ground.shown_at(a, b) if layer.storey is None else layer.storey
                z = b if layer.storey is None and not scene.is_painted else b + (y or 0)
                if (found := ground.top_at(a, z)) is not None and y is not None and found <= y:
                    cut.append((int(a), int(z)))
    for column, z_of_column in cut:
        heights[z_of_column][column] = None


def _props(
    scene: Scene, assigned: Assignment, forms: dict[Thing, Form], ground: Ground
) -> list[Prop]:
    items = [
        item_prop(scene, thing, role, forms.get(thing))
        for thing in assigned.things
        for role in (assigned.roles.get(thing, ()) if thing.item else ())
    ]
    built = [(prop.form, prop.area) for prop in items if prop.form in (*RAMPS, *SLABS)]

    def only_shows_an_object(prop: Prop) -> bool:
        ground.lookups.spend(len(built) if prop.form else 0)
        left, top, width, depth = prop.area
        # Painted tiles may be where the thing appears, which is north of its footprint.
        return prop.form is not None and any(
            form is prop.form
            and holds(area, left + width / 2, area[1])
            and top < area[1] + area[3]
            and area[1] < top + depth + _lifted(scene, ground, area)
            for form, area in built
        )

    cells = cell_props(scene, assigned, forms, ground)
    return [*(prop for prop in cells if not only_shows_an_object(prop)), *items]


def _lifted(scene: Scene, ground: Ground, area: tuple[float, float, float, float]) -> float:
    """How far north of a footprint the picture of what is on it may be."""
    left, top, width, depth = area
    around = ground.tops_under((left - 1, top - 1, width + 2, depth + 2))
    return 0 if scene.is_painted else max({0.0, *around})


def _building_order(prop: Prop) -> int:
    if prop.form is Form.BRIDGE:
        return 0
    return 1 if prop.form in (*RAMPS, *SLABS) or prop.role == "moving_platform" else 2


def _objects(
    scene: Scene, assigned: Assignment, forms: dict[Thing, Form], footing: Footing, doubts: Doubts
) -> Iterator[tuple[Thing, LevelObject]]:
    # An object may be several things, one for each label of its shapes. One stands for them all.
    for _, parts in groupby((t for t in assigned.things if t.item), lambda thing: id(thing.item)):
        thing = max(parts, key=assigned.roles.__contains__)
        role = next(iter(assigned.roles.get(thing, ())), "")
        prop = item_prop(scene, replace(thing, outlines=()), role, forms.get(thing))
        with _naming(scene, prop):
            stand = footing.stand(prop)
            if not role:
                doubts.add(stand.doubt if stand else _LEFT_OUT, thing.called)
            if stand:
                yield thing, _object(prop, stand, footing)


def _object(prop: Prop, stand: Stand, footing: Footing) -> LevelObject:
    label, (outline,) = prop.thing.label, prop.outlines
    is_drawn = not outline.is_box and 1 < len(outline.points) <= MAX_VERTICES
    points = []
    for x, row in outline.points if is_drawn else ():
        shown = None if label.get("elevation") is not None else footing.shown_under((x, row, 0, 0))
        y = stand.y if shown is None else shown
        points.append((x, y, footing.ground.z_of(row, y)))
    x, z = middle_of(stand.footprint(prop.area))
    return LevelObject(
        prop.name,
        x,
        stand.y,
        z,
        width=prop.area[2],
        height=max(label.number("height") or prop.picture_height, 0),
        depth=prop.area[3],
        kind=label.kind,
        layer=prop.thing.layer.path,
        points=points,
        properties=dict(label.properties),
    )


@contextmanager
def _naming(scene: Scene, prop: Prop) -> Iterator[None]:
    try:
        yield
    except InvalidValueError as error:
        left, top = (scene.origin[i] + prop.area[i] * scene.tile_size[i] for i in (0, 1))
        what = "object" if prop.thing.item else "tile"
        raise InvalidValueError(
            f"{_called(prop.thing.layer)}, the {what} at {left:g}, {top:g}: {error}"
        ) from None
