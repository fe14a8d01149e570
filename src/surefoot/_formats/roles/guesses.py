"""Guess roles from what things are called, where that is safe."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from surefoot._base.errors import brief
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.roles.words import (
    Hint,
    is_place_of_others,
    is_set,
    mentions_collision,
    names_structure,
    read_label,
    words_of,
)
from surefoot._formats.scene import Label, Layer, Scene

# A "Ground" layer that fills this share of the map is a backdrop or a top-down floor.
_BACKDROP_SHARE = 0.95
# Where this share of a layer's cells have collision shapes, the others are decoration.
_SHAPED_SHARE = 0.9
# Collision objects that span less of the level's width than this only add to the ground.
_SPARSE_SHARE = 0.25
# An object that is wider or taller than this many tiles is no creature or pickup.
_LARGEST_ACTOR = 2
_TERRAIN = (Hint.COLLISION, Hint.GROUND, Hint.PLATFORM)


class Clue(NamedTuple):
    """What a thing's own label suggests, or else its layer's."""

    hint: Hint
    why: str
    is_own: bool


@dataclass
class Guesses:
    """Each guess has its reason. `doubts` has the name and selector of what may be solid too."""

    clues: dict[Thing, Clue]
    roles: dict[Thing, tuple[str, str]]
    solids: dict[Thing, str] = field(default_factory=dict)
    doubts: list[tuple[str, str]] = field(default_factory=list)
    has_collision_layer: bool = False
    # Objects on a layer of terrain that have a name of their own, which Surefoot does not know.
    strangers: list[Thing] = field(default_factory=list)

    def hinted(self, *hints: Hint) -> dict[Thing, str]:
        return {thing: clue.why for thing, clue in self.clues.items() if clue.hint in hints}


def guess(scene: Scene, things: list[Thing]) -> Guesses:
    layers = by_layer(things)
    clues = dict(pair for layer, members in layers.items() for pair in _clues(layer, members))
    for thing in _pictures_of_platforms(clues):
        del clues[thing]
    strangers = []
    for members in layers.values():
        unknown, are_actors = _strangers(scene, members, clues)
        strangers += unknown
        for thing in unknown if are_actors else ():
            del clues[thing]
    roles = {thing: (role, clue.why) for thing, clue in clues.items() if (role := clue.hint.role)}
    guesses = Guesses(clues, roles, strangers=strangers)
    _guess_solids(scene, layers, guesses)
    return guesses


def selector_for(thing: Thing) -> str:
    """The selector that a user would give for a thing and its like."""
    path = thing.layer.path or "layer:"
    return f"{path}/{thing.number}" if thing.layer.kind == "intgrid" else path


def _clues(layer: Layer, things: list[Thing]) -> Iterator[tuple[Thing, Clue]]:
    inherited = layer_clue(layer)
    is_moving = "moving" in words_of(layer.label.name)
    counts = Counter[str]()
    for thing in things:  # In a world, each room may have a start of its own.
        counts[thing.item.room if thing.item else ""] += thing.count
    is_crowded = max(counts.values()) > 1
    shape_hints: dict[tuple[int | None, int], set[Hint | None]] = {}
    for thing in (each for each in things if each.is_part):
        found = read_label(thing.shape_label or Label())
        shape_hints.setdefault((thing.value, id(thing.item)), set()).add(found and found[0])
    for thing in things:
        own = _own_hint(thing, len(shape_hints.get((thing.value, id(thing.item)), ())) > 1)
        if own and own[0] is Hint.MATERIAL and layer.kind != "intgrid":
            own = None
        is_place = own and own[0] in (Hint.START, Hint.GOAL)
        if is_place and is_place_of_others(thing.label, layer.label):
            continue
        if own and own[0] is Hint.PLATFORM and is_moving:
            own = Hint.MOVING_PLATFORM, f"{own[1]}, on a layer of moving things"
        clue = _closer(Clue(*own, is_own=True) if own else None, inherited, thing)
        if clue and not (clue.hint is Hint.START and not clue.is_own and is_crowded):
            yield thing, clue


def _own_hint(thing: Thing, shapes_differ: bool) -> tuple[Hint, str] | None:
    """What its label suggests. Where its tile's shapes mean different things, each decides."""
    own = read_label(thing.label)
    of_shape = read_label(thing.shape_label) if thing.shape_label else None
    if of_shape and (shapes_differ or (of_shape[0].role and not (own and own[0].role))):
        return of_shape[0], f"{of_shape[1]} of a collision shape"
    return own


def _strangers(
    scene: Scene, things: list[Thing], clues: dict[Thing, Clue]
) -> tuple[list[Thing], bool]:
    """A terrain layer's small objects of unknown name, and whether they are more likely actors.

    They are if the layer's walls are called "wall" or the like, as then the game goes by names.
    A layer that is named for collision must also hold the player or a pickup.
    """
    inherited = layer_clue(things[0].layer)
    if things[0].item is None or inherited is None or inherited.hint not in _TERRAIN:
        return [], False

    def is_stranger(thing: Thing) -> bool:
        is_named = bool(words_of(thing.title)) and not read_label(thing.label)
        if not is_named or thing.is_part or names_structure(thing.label):
            return False
        return max(scene.rectangle_in_tiles(next(thing.rectangles()))[2:]) <= _LARGEST_ACTOR

    hints = {found[0] for thing in things if (found := read_label(thing.label))}
    has_actors = not hints.isdisjoint((Hint.START, Hint.PICKUP))
    names_terrain = not hints.isdisjoint(_TERRAIN)
    unknown = [thing for thing in things if thing in clues and is_stranger(thing)]
    are_actors = names_terrain and (has_actors or inherited.hint is Hint.GROUND)
    return unknown if names_terrain or has_actors else [], are_actors


def _pictures_of_platforms(clues: dict[Thing, Clue]) -> list[Thing]:
    """Beside a layer of "platform colliders", a layer of "platforms" only shows them."""
    things = [t for t, clue in clues.items() if clue.hint is Hint.PLATFORM and not clue.is_own]
    pictures = [thing for thing in things if not mentions_collision(thing.layer.label)]
    return pictures if len(pictures) < len(things) else []


def is_unseen_geometry(layer: Layer) -> bool:
    """Whether a layer holds only shapes with no picture and no name, which rarely decorate."""
    return bool(layer.items) and all(
        not (item.is_tile or item.label.name or item.label.kind) and len(item.frame.points) > 1
        for item in layer.items
    )


def layer_clue(layer: Layer) -> Clue | None:
    for label in (layer.label, *reversed(layer.groups)):
        found = read_label(label)
        if found and found[0] is Hint.START:  # A "PlayerLayer" with solid = true holds no start.
            found = read_label(Label(properties=label.properties)) or found
        if found and found[0] is Hint.MATERIAL and is_unseen_geometry(layer):
            found = Hint.GROUND, found[1]
        # A group called "Terrain" or "Level" may hold anything, so its name is ignored.
        if found and found[0] is not Hint.MATERIAL:
            is_vague = found[0] in (Hint.GROUND, Hint.PLATFORM, Hint.START)
            if label is layer.label or not is_vague:
                owner = "layer" if label is layer.label else "group"
                return Clue(found[0], found[1].replace("the", f"the {owner}'s", 1), is_own=False)
    return None


def _closer(own: Clue | None, inherited: Clue | None, thing: Thing) -> Clue | None:
    """Choose between a thing's own clue and its layer's. The more specific one wins."""
    if inherited is None:
        return own
    if thing.layer.kind == "intgrid" and not inherited.hint.role:
        # Of several values, one may be water or a ladder, whatever their layer is called.
        is_platform = inherited.hint is Hint.PLATFORM and len(thing.layer.tiles) == 1
        return inherited if is_platform and not (own and own.hint.role) else own
    if own is None or (inherited.hint is Hint.PASSABLE and thing.layer.kind == "tiles"):
        return inherited
    if own.hint.role:
        return own
    if own.hint in (Hint.PASSABLE, Hint.PICKUP):
        is_solid_tile = inherited.hint is Hint.COLLISION and thing.layer.kind == "tiles"
        overruled = inherited.hint is Hint.HAZARD or (is_solid_tile and own.hint is Hint.PICKUP)
    else:
        is_plainer = inherited.hint is Hint.COLLISION and own.hint is Hint.GROUND
        overruled = is_plainer or inherited.hint is Hint.PASSABLE or bool(inherited.hint.role)
    return inherited if overruled else own


def _guess_solids(scene: Scene, layers: dict[Layer, list[Thing]], guesses: Guesses) -> None:
    """Prefer collision layers to those called "Ground" or "Walls", which are often only art."""
    clues, marked = guesses.clues, guesses.hinted(Hint.COLLISION)
    named = {x for x in layers if (clue := layer_clue(x)) and clue.hint is Hint.COLLISION}
    whole_layers = {thing: why for thing, why in marked.items() if thing.layer in named}
    whole_layers |= _int_grid_solids(layers, guesses) | _not_exempted(layers, clues)
    guesses.solids = marked | whole_layers
    guesses.has_collision_layer = _could_be_all(scene, whole_layers)
    marked_layers = {thing.layer for thing in marked if not thing.is_part}
    # An infinite map ends with its tiles, so any block of ground fills it. A backdrop has no
    # player or platform above it or beside it.
    placed = guesses.hinted(Hint.START, Hint.GOAL, *_TERRAIN)
    is_stood_on = scene.is_infinite and not all(_is_inside(scene, t) for t in placed if t.item)
    grounds = (thing for thing in guesses.hinted(Hint.GROUND) if thing.layer.kind != "intgrid")
    for layer, things in by_layer(grounds).items():
        is_backdrop = scene.share_filled(layer) >= _BACKDROP_SHARE and not is_stood_on
        if layer in marked_layers:
            things = [thing for thing in things if clues[thing].is_own]
        if not guesses.has_collision_layer and not (is_backdrop and _has_walls(layer, guesses)):
            guesses.solids |= {thing: clues[thing].why for thing in _without_decoration(things)}
        elif things and not clues[things[0]].is_own:
            guesses.doubts.append((f"layer {brief(layer.path)}", selector_for(things[0])))
    if all(t.is_part for t in (*guesses.solids, *guesses.hinted(Hint.PLATFORM))):
        shaped = (t for things in layers.values() for t in things if t.outlines)
        guesses.solids |= {t: "its tile's collision shapes" for t in shaped if t not in clues}


def _is_inside(scene: Scene, thing: Thing) -> bool:
    x, y, width, _ = scene.rectangle_in_tiles(next(thing.rectangles()))
    return 0 <= x + width / 2 <= scene.size[0] and 0 <= y < scene.size[1]


def _could_be_all(scene: Scene, solids: Iterable[Thing]) -> bool:
    """Whether these could be all of a level's collision, and not just a few invisible walls."""
    width = scene.size[0] * scene.tile_size[0]
    spans = (t.item.frame.bounds[2] if t.item else width for t in solids if t.count)
    return sum(spans) >= _SPARSE_SHARE * width


def _has_walls(floor: Layer, guesses: Guesses) -> bool:
    """Whether anything on another layer could be solid instead."""
    others = guesses.hinted(*_TERRAIN)
    return any(thing.layer is not floor for thing in others)


def _without_decoration(things: list[Thing]) -> list[Thing]:
    shaped = [thing for thing in things if thing.outlines]
    is_mostly_shaped = sum(t.count for t in shaped) >= _SHAPED_SHARE * sum(t.count for t in things)
    return shaped if is_mostly_shaped else things


def _not_exempted(layers: dict[Layer, list[Thing]], clues: dict[Thing, Clue]) -> dict[Thing, str]:
    """HaxeFlixel's convention: every tile layer collides unless it is marked `nocollide`."""
    if not any(is_set(layer.label.properties.get("nocollide")) for layer in layers):
        return {}
    return {
        thing: "other layers have the property nocollide, and this one has not"
        for layer, things in layers.items()
        for thing in things
        if layer.kind == "tiles" and (thing not in clues or clues[thing].hint is Hint.GROUND)
    }


def _int_grid_solids(layers: dict[Layer, list[Thing]], guesses: Guesses) -> dict[Thing, str]:
    grids = {layer: things for layer, things in layers.items() if layer.kind == "intgrid"}
    hints = {layer: clue.hint if (clue := layer_clue(layer)) else None for layer in grids}
    named = [layer for layer in grids if hints[layer] in (Hint.COLLISION, Hint.GROUND)]
    candidates = named or [layer for layer in grids if hints[layer] in (None, Hint.PLATFORM)]
    worded = guesses.hinted(Hint.COLLISION, Hint.GROUND, Hint.MATERIAL)
    # Rooms that lie off each other's grid each have their own copy of a layer.
    is_alone = len({layer.path for layer in candidates}) == 1
    solids: dict[Thing, str] = {}
    for layer in candidates:
        found = {thing: worded[thing] for thing in grids[layer] if thing in worded}
        unknown = [thing for thing in grids[layer] if thing not in guesses.clues]
        if not found and len(unknown) == 1 and (named or is_alone):
            found = {unknown.pop(): "the only IntGrid value that could be"}
        if not found and not named and any(not thing.label.name for thing in unknown):
            return {}  # An unnamed value on a layer of its own could as well be the walls.
        solids |= found
        guesses.doubts += [(f"value {t.title}", selector_for(t)) for t in unknown if t.count]
    return solids
