"""Build a height map from a scene: first its columns, then all that stands on them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.building.framing import framing_notes
from surefoot._formats.building.moving_platforms import Movers
from surefoot._formats.request import Request, Selectors
from surefoot._formats.roles.assignment import GIVEN, Assignment
from surefoot._formats.roles.leftovers import is_unexplained, leftover_notes
from surefoot._formats.roles.things import Thing, inventory, things_in
from surefoot._formats.scene import Layer, Scene
from surefoot._formats.source import Reason, Source, summaries
from surefoot._formats.top_down import height_layer, storeys
from surefoot._formats.top_down.advice import reading_advice, with_advice
from surefoot._formats.top_down.areas import middle_of
from surefoot._formats.top_down.ground import Ground
from surefoot._formats.top_down.holes import without_holes
from surefoot._formats.top_down.labels import Form
from surefoot._formats.top_down.props import Prop, item_prop, props_in
from surefoot._formats.top_down.roles import assign_from_above
from surefoot._formats.top_down.shapes import ShapeMaker
from surefoot._formats.top_down.standing import Footing, Stand
from surefoot._formats.wording import Doubts
from surefoot._formats.zones import NO_EFFECT
from surefoot._world.level import Level, LevelObject
from surefoot._world.shapes import MAX_VERTICES, Shape

_LEFT_OUT = "these have no ground under their middle, and were left out"


def build_height_map(scene: Scene, request: Request, file_format: str, is_painted: bool) -> Level:
    solids, doubts = (request.roles or {}).get("solid", ()), Doubts()
    scene, ground = storeys.read_storeys(scene) if is_painted else _read_heights(scene, solids)
    assigned, forms = assign_from_above(scene, _besides_ground(request, ground), ground)
    ground = without_holes(scene, ground, [t for t in forms if forms[t] is Form.HOLE], doubts)
    movers = Movers(scene, assigned, request.scaling, from_above=True)
    footing = Footing(ground)
    maker = ShapeMaker(scene, footing, movers, doubts)

    props = props_in(scene, ground, assigned, forms)
    shapes: dict[Prop, list[Shape]] = {}
    start = None
    for prop in sorted(props, key=_building_order):
        with _naming(scene, prop):
            stand = footing.stand(prop)
            doubts.add(stand.doubt if stand else _LEFT_OUT, prop.thing.called)
            if stand and prop.role != "start":
                effect = assigned.zones.get(prop.thing, NO_EFFECT)
                shapes[prop] = list(map(effect.given_to, maker.shapes(prop, stand)))
            elif stand and not start:
                x, z = middle_of(stand.footprint(prop.area))
                start = x, stand.y, z
    objects = dict(_objects(scene, assigned, forms, footing, doubts))
    own_shapes: dict[int, list[Shape]] = {}
    for prop in props:
        own_shapes.setdefault(id(prop.thing.item), []).extend(shapes.get(prop, ()))
    objects = {
        t: replace(each, shapes=own_shapes.get(id(t.item), ())) for t, each in objects.items()
    }

    leftovers, asides = leftover_notes(assigned)
    notes = (*scene.notes, *assigned.notes, *framing_notes(scene, assigned), *movers.notes())
    return Level(
        (len(ground.heights[0]), len(ground.heights)),
        heights=ground.heights,
        shapes=[shape for prop in props for shape in shapes.get(prop, ())],
        start=start,
        objects=list(objects.values()),
        name=scene.name,
        tile_size=scene.tile_size,
        _source=Source(
            file_format,
            scene.files,
            summaries(scene),
            (*(_reason(layer, solids) for layer in ground.layers), *assigned.reasons()),
            (*notes, *doubts.notes(), *leftovers),
            scene=scene,
            asides=(*scene.asides, *asides),
            unexplained=tuple(each for t, each in objects.items() if is_unexplained(assigned, t)),
            placed=tuple((thing.item, each) for thing, each in objects.items() if thing.item),
        ),
    )


def _read_heights(scene: Scene, solids: Selectors) -> tuple[Scene, Ground]:
    layers = height_layer.height_layers(scene)
    if not layers:
        problem = height_layer.missing_heights(scene) or (
            "no layer holds heights. That takes an IntGrid, or tiles that each have a property "
            f"called height. {inventory(scene, things_in(scene))}"
        )
        raise InvalidValueError(with_advice(problem, reading_advice(scene)))
    layers = height_layer.chosen_layers(scene, layers, solids)
    scene = height_layer.on_grid_of(scene, layers[0])
    scene = replace(scene, notes=(*scene.notes, *height_layer.misnamed_values(layers)))
    ground = Ground(height_layer.heights_in(scene, layers), layers)
    return storeys.with_matching_storeys(scene, ground), ground


def _reason(layer: Layer, solids: Selectors) -> Reason:
    what, count = f"layer {brief(layer.path)}", layer.counts.total()
    if layer.storey is not None:
        return Reason("solid", what, count, f"storey {layer.storey:g}")
    is_guess = not any(height_layer.is_called(layer, name) for name in solids)
    return Reason("solid", what, count, "it holds heights" if is_guess else GIVEN, is_guess)


def _besides_ground(request: Request, ground: Ground) -> Request:
    """The request without the solids that only name the ground's own layers."""
    roles = dict(request.roles or {})
    solids = roles.pop("solid", None)
    others = [
        s for s in solids or () if not any(height_layer.is_called(x, s) for x in ground.layers)
    ]
    if others or solids == ():
        roles["solid"] = tuple(others)
    return replace(request, roles=roles)


def _building_order(prop: Prop) -> int:
    """Bridges come first and stairs and lifts next, as other things lead to or stand on them."""
    return 0 if prop.form is Form.BRIDGE else 1 if prop.climbs or prop.is_slab else 2


def _objects(
    scene: Scene,
    assigned: Assignment,
    forms: Mapping[Thing, Form],
    footing: Footing,
    doubts: Doubts,
) -> Iterator[tuple[Thing, LevelObject]]:
    # An object may be several things, one for each label of its shapes. One stands for them all.
    for _, parts in groupby((t for t in assigned.things if t.item), lambda thing: id(thing.item)):
        thing = max(parts, key=assigned.roles.__contains__)
        role = next(iter(assigned.roles.get(thing, ())), "")
        prop = item_prop(scene, footing.ground, replace(thing, outlines=()), role, forms.get(thing))
        with _naming(scene, prop):
            stand = footing.stand(prop)
            if not role:
                doubts.add(stand.doubt if stand else _LEFT_OUT, thing.called)
            if stand:
                yield thing, _object(prop, stand, footing)


def _object(prop: Prop, stand: Stand, footing: Footing) -> LevelObject:
    label, (outline,) = prop.thing.label, prop.outlines
    is_drawn = not outline.is_box and 1 < len(outline.points) <= MAX_VERTICES
    is_level = prop.is_slab or prop.length("elevation") is not None
    points = []
    for x, row in outline.points if is_drawn else ():
        shown = None if is_level else footing.shown_under((x, row, 0, 0))
        y = stand.y if shown is None else shown
        points.append((x, y, row + footing.ground.shift(y)))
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
        id=prop.thing.item.id if prop.thing.item else "",
        references=label.referred_ids,
    )


@contextmanager
def _naming(scene: Scene, prop: Prop) -> Iterator[None]:
    try:
        yield
    except InvalidValueError as error:
        item, layer = prop.thing.item, prop.thing.layer
        corner = (scene.origin[i] + prop.area[i] * scene.tile_size[i] for i in (0, 1))
        what, (left, top) = ("object", item.position) if item else ("tile", tuple(corner))
        raise InvalidValueError(
            f"layer {brief(layer.path)}, the {what} at {scene.spell(left, top)}: {error}"
        ) from None
