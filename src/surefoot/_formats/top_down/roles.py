"""Roles on a height map, where the ground is the columns and most tiles only show it."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace
from itertools import islice

from surefoot._formats.request import Request
from surefoot._formats.roles.assign import GIVEN, Assignment, assign
from surefoot._formats.roles.guesses import layer_clue
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.roles.words import Hint, mentions_ground, names_wall
from surefoot._formats.scene import Label, Layer, Scene
from surefoot._formats.top_down.ground import Ground
from surefoot._formats.top_down.labels import Form, form_named, is_hole
from surefoot._formats.wording import tally

_MOST_SAMPLES = 2_000
# What a thing that is called stairs, a bridge or a lift may be besides.
_FOOTING = frozenset({"solid", "one_way", "moving_platform"})
# The roles that a value in the layer of heights can have on top of its column.
_ON_COLUMNS = frozenset({"hazard", "bumper", "zone", "start", "goal"})


def assign_from_above(
    scene: Scene, request: Request, ground: Ground, terrain: Container[Layer]
) -> tuple[Assignment, dict[Thing, Form]]:
    """The roles and the forms. `terrain` are the layers that the columns were read from."""
    given = request.roles or {}
    assigned = assign(scene, replace(request, roles={"solid": (), **given}))
    forms: dict[Thing, Form] = {}
    walls: dict[Thing, str] = {}
    columns: Counter[str] = Counter()
    for thing in assigned.things:
        roles, clue = assigned.roles.get(thing, {}), assigned.clues.get(thing)
        is_guess = GIVEN not in roles.values()
        holds_heights = thing.layer in terrain and thing.layer.storey is None
        if is_guess and _is_picture(
            thing, clue is not None and clue[::2] == (Hint.PLATFORM, False)
        ):
            assigned.roles.pop(thing, None)
        elif (
            holds_heights
            and is_guess
            and (roles.keys() - _ON_COLUMNS or _form(thing, roles, assigned))
        ):
            assigned.roles.pop(thing, None)
            columns[thing.called] += thing.count
        elif not holds_heights and (found := _form(thing, roles, assigned)):
            forms[thing], why = found
            if is_guess:
                kept = {role: roles[role] for role in roles.keys() & {"one_way", "goal"}}
                role = "moving_platform" if forms[thing] is Form.LIFT else "solid"
                assigned.roles[thing] = kept if "one_way" in kept else {role: why} | kept
        elif not roles and "solid" not in given and not holds_heights:
            if clue and clue.hint is Hint.COLLISION:
                assigned.roles[thing] = {"solid": clue.why}
            elif reason := _why_a_wall(thing, assigned, thing.layer in terrain):
                walls[thing] = reason
    if +columns:
        assigned.notes.append(
            f"in the layer of heights these are plain columns, whatever their names: {tally(+columns)}"
        )
    pictures = _pictures_of_cliffs(scene, ground, [thing for thing in walls if not thing.item])
    assigned.roles |= {t: {"solid": why} for t, why in walls.items() if t not in pictures}
    assigned.things = [
        thing
        for thing in assigned.things
        if thing.item
        or thing in assigned.roles
        or not (thing in pictures or _is_ground(thing, terrain))
    ]
    return assigned, forms


def _is_picture(thing: Thing, is_on_platform_layer: bool) -> bool:
    """Whether cells are a cliff's face, or are called platforms only by their layer."""
    if thing.value is None:
        return False
    is_face = thing.layer.storey is not None and thing.layer.tiles[thing.value].is_face
    return is_face or is_on_platform_layer


def _is_ground(thing: Thing, terrain: Container[Layer]) -> bool:
    if thing.layer in terrain or is_hole(thing.label):
        return True
    names = Label(f"{thing.label.name} {thing.label.kind} {thing.layer.label.name}")
    return thing.layer.kind == "tiles" and (
        thing.layer.storey is not None or mentions_ground(names)
    )


def _form(thing: Thing, roles: dict[str, str], assigned: Assignment) -> tuple[Form, str] | None:
    """A class decides, unless the user gave another role. A name does where none is guessed."""
    label, clue = thing.label, assigned.clues.get(thing)
    is_other = not roles.keys() <= _FOOTING
    if is_other and (GIVEN in roles.values() or "start" in roles):
        return None
    if clue and clue.hint is Hint.PASSABLE and not (thing.item and form_named(label.kind)):
        return None
    names = [("class", label.kind), *(("tag", tag) for tag in label.tags)]
    if not is_other:
        names += [("name", label.name)]
        is_plain = not (thing.item and (label.name or label.kind)) and not (clue and clue.is_own)
        names += [("layer's name", thing.layer.label.name)] if is_plain else []
    for what, name in names:
        if form := form_named(name):
            return form, f"the {what} {name[:40]!r}"
    return None


def _why_a_wall(thing: Thing, assigned: Assignment, is_terrain: bool) -> str | None:
    """Words for a floor say nothing here, as the floor is seen from above."""
    clue, of_layer = assigned.clues.get(thing), layer_clue(thing.layer)
    if clue and clue.hint not in (Hint.GROUND, Hint.MATERIAL):
        return None
    if clue and not is_terrain and names_wall(thing.label if clue.is_own else thing.layer.label):
        return clue.why
    if of_layer and thing.layer.kind == "intgrid" and not is_terrain:
        is_floor = bool(clue and clue.hint is Hint.GROUND)
        if not is_floor and (of_layer.hint is Hint.COLLISION or names_wall(thing.layer.label)):
            return of_layer.why
    return "its tile's collision shapes" if thing.outlines else None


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
