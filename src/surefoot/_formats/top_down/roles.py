"""Roles on a height map, where the ground is the columns and most tiles only show it."""

from dataclasses import replace
from itertools import islice

from surefoot._formats.request import Request
from surefoot._formats.roles.assign import assign
from surefoot._formats.roles.assignment import GIVEN, Assignment
from surefoot._formats.roles.guesses import Clue, layer_clue
from surefoot._formats.roles.ruled import split_ruled
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.roles.words import (
    Hint,
    mentions_ground,
    names_blocker,
    names_danger,
    names_door,
    names_wall,
    names_water,
    read_label,
)
from surefoot._formats.scene import Label, Scene
from surefoot._formats.top_down.ground import Ground
from surefoot._formats.top_down.labels import Form, form_named, is_hole
from surefoot._formats.wording import Doubts
from surefoot._formats.zones import NO_EFFECT

_MOST_SAMPLES = 2_000
_BACKDROP_SHARE = 0.5
# The roles that stairs, a bridge or a lift may also have.
_FOOTING = frozenset({"solid", "one_way", "moving_platform"})
# The roles that a value in the layer of heights can have on top of its column.
_ON_COLUMNS = frozenset({"hazard", "bumper", "zone", "start", "goal"})
_PLAIN_COLUMNS = "in the layer of heights these are plain columns, whatever their names"
_WALKED_ON = "these have no role, so a character walks over them. A hazard or a solid would stop it"
_FIXED = "these are the ground itself, which no rule can change. Give them a layer of their own"
_UNREAD = "these are the ground itself, so their own property {} was ignored"
_MUTED = "these are on a layer of decoration, so nothing touches them"


def assign_from_above(
    scene: Scene, request: Request, ground: Ground
) -> tuple[Assignment, dict[Thing, Form]]:
    """The roles and the forms. The result's `things` leave out the tiles that are the ground."""
    given = request.roles or {}
    assigned = assign(scene, replace(request, roles={"solid": (), **given}))
    forms: dict[Thing, Form] = {}
    walls: dict[Thing, Clue] = {}
    doubts = Doubts()
    for thing in assigned.things:
        roles, clue = assigned.roles.get(thing, {}), assigned.clues.get(thing)
        form, why = _form(thing, roles, clue)
        if GIVEN in roles.values() or assigned.zones.get(thing, NO_EFFECT) != NO_EFFECT:
            forms |= {thing: form} if form else {}
        elif _is_picture(thing, clue):
            assigned.roles.pop(thing, None)
        elif thing.layer in ground.layers and thing.layer.storey is None:
            if form or roles.keys() - _ON_COLUMNS:
                assigned.roles.pop(thing, None)
                doubts.add(_PLAIN_COLUMNS if thing.count else "", thing.called, thing.count)
        elif not roles and thing not in assigned.ruled and _cuts_hole(scene, thing):
            forms[thing], assigned.roles[thing] = Form.HOLE, {}
        elif form:
            forms[thing] = form
            role = "moving_platform" if form is Form.LIFT else "solid"
            kept = {each: roles[each] for each in roles if each in ("one_way", "goal")}
            assigned.roles[thing] = kept if "one_way" in kept else {role: why} | kept
        elif not roles and "solid" not in given and (wall := _wall_clue(thing, clue, ground)):
            walls[thing] = wall
        elif not roles and thing.count and _is_muted(thing, clue):
            doubts.add(_MUTED, thing.called, thing.count)
        if thing.count and thing not in assigned.roles and thing not in walls:
            if thing.layer in ground.layers and (unread := _unread_property(thing)):
                doubts.add(_UNREAD.format(unread), thing.called, thing.count)
            if thing not in assigned.ruled:
                doubts.add(
                    _WALKED_ON if _may_stop(thing, ground) else "", thing.called, thing.count
                )
            elif thing.layer in ground.layers and names_blocker(assigned.ruled[thing]):
                del assigned.ruled[thing]
                doubts.add(_FIXED, thing.called, thing.count)
    assigned.notes += doubts.notes()
    unsure = [t for t, clue in walls.items() if not t.item and clue.hint is not Hint.COLLISION]
    cliffs = _pictures_of_cliffs(scene, ground, unsure)
    assigned.roles |= {t: {"solid": clue.why} for t, clue in walls.items() if t not in cliffs}
    assigned.things = [
        thing
        for thing in assigned.things
        if thing in assigned.roles
        or thing in assigned.ruled
        or not (thing in cliffs or _is_ground(thing, ground))
    ]
    climbing = {t for t, form in forms.items() if form not in (Form.BRIDGE, Form.FENCE)}
    made = split_ruled(assigned, joined=climbing.union(assigned.having("ladder")))
    forms |= {new: forms[old] for new, old in made.items() if old in forms}
    return assigned, forms


def _is_picture(thing: Thing, clue: Clue | None) -> bool:
    """Whether cells are a cliff's face, or are called platforms only by their layer."""
    if thing.value is None:
        return False
    is_face = thing.layer.storey is not None and thing.layer.tiles[thing.value].is_face
    return is_face or (clue is not None and clue.hint is Hint.PLATFORM and not clue.is_own)


def _cuts_hole(scene: Scene, thing: Thing) -> bool:
    """Whether it or its layer is called a hole. A storey's name is not, nor is a backdrop's."""
    if thing.item:
        return all(thing.item.frame.bounds[2:]) and is_hole(thing.naming_label)
    is_backdrop = scene.share_filled(thing.layer) >= _BACKDROP_SHARE
    return thing.layer.storey is None and not is_backdrop and is_hole(thing.naming_label)


def _is_muted(thing: Thing, clue: Clue | None) -> bool:
    """Whether tiles' own names suggest a role, but their layer's name marks them as scenery."""
    own = read_label(thing.label)
    matters = form_named(thing.label.kind) or (own and (own[0].role or own[0] is Hint.COLLISION))
    return bool(matters and clue and clue.hint is Hint.PASSABLE and not clue.is_own)


def _unread_property(cells: Thing) -> str:
    """A column has no surface of its own, and a top is as high as its storey."""
    label, storey = cells.label, cells.layer.storey
    if storey is not None and label.number("height") not in (None, storey):
        return "height"
    return next((name for name in ("grip", "conveyor") if label.get(name)), "")


def _may_stop(thing: Thing, ground: Ground) -> bool:
    """Whether it is water, cells of a door, or ground that sounds dangerous.

    The checker names other objects that it crosses.
    """
    if _is_ground(thing, ground) and names_danger(thing.label) and not is_hole(thing.label):
        return True
    labels = thing.label, thing.layer.label
    return any(names_water(each) or (not thing.item and names_door(each)) for each in labels)


def _is_ground(thing: Thing, ground: Ground) -> bool:
    layer = thing.layer
    if thing.item:
        return False
    if layer in ground.layers or layer.storey is not None or is_hole(thing.label):
        return True
    names = Label(f"{thing.label.kind} {layer.label.name}")
    return layer.kind == "tiles" and mentions_ground(names) and not names_wall(names)


def _form(thing: Thing, roles: dict[str, str], clue: Clue | None) -> tuple[Form | None, str]:
    """A class decides, unless the user gave another role. A name does where none is guessed."""
    label, is_other = thing.label, not roles.keys() <= _FOOTING
    if is_other and (GIVEN in roles.values() or "start" in roles):
        return None, ""
    if clue and clue.hint is Hint.PASSABLE and not (thing.item and form_named(label.kind)):
        return None, ""
    names = [("class", label.kind), *(("tag", tag) for tag in label.tags)]
    if not is_other:
        is_plain = not (thing.item and (label.name or label.kind)) and not (clue and clue.is_own)
        names += [("name", label.name), ("layer's name", thing.layer.label.name * is_plain)]
    found = ((form_named(name), f"the {what} {name[:40]!r}") for what, name in names)
    return next((pair for pair in found if pair[0]), (None, ""))


def _wall_clue(thing: Thing, clue: Clue | None, ground: Ground) -> Clue | None:
    """Why it may be solid. Words for a floor say nothing here, as the floor is seen from above."""
    layer, is_storey = thing.layer, thing.layer in ground.layers
    if clue and clue.hint is Hint.COLLISION:
        # A storey that is called solid is only solid ground.
        return None if is_storey and (layer.kind == "intgrid" or not clue.is_own) else clue
    if clue and clue.hint not in (Hint.GROUND, Hint.MATERIAL):
        return None
    if clue and not is_storey and names_wall(thing.label if clue.is_own else layer.label):
        return clue
    if layer.kind == "intgrid" and not is_storey and not (clue and clue.hint is Hint.GROUND):
        inherited = layer_clue(layer)
        if inherited and (inherited.hint is Hint.COLLISION or names_wall(layer.label)):
            return inherited
    return Clue(Hint.GROUND, "its tile's collision shapes", True) if thing.outlines else None


def _pictures_of_cliffs(scene: Scene, ground: Ground, things: list[Thing]) -> set[Thing]:
    """The tiles that lie mostly on cliffs, and so only show what the heights already say."""
    pictures = set()
    for layer, members in by_layer(things).items():
        votes = {thing.value: 0 for thing in members}
        cells = (cell for cell in layer.cells() if cell[2] in votes)
        every = 1 + sum(thing.count for thing in members) // _MOST_SAMPLES
        for left, top, value in islice(cells, 0, None, every):
            x, row = scene.to_cells(left + layer.cell_size[0] / 2, top + layer.cell_size[1] / 2)
            votes[value] += 1 if ground.is_at_cliff(x, row) else -1
        pictures |= {thing for thing in members if votes[thing.value] > 0}
    return pictures
