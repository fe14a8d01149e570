"""Find what rules name in a scene, and make an object of each such cell.

A level's tiles have no names, so this comes before the level is built. Once it is, `ThingIndex`
does the matching.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from surefoot._formats.limits import Budgets
from surefoot._formats.merge_cells import rectangles
from surefoot._formats.roles.assignment import Assignment
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.roles.words import names_door
from surefoot._formats.scene import Item, Label, Layer, Outline
from surefoot._formats.zones import NO_EFFECT
from surefoot._world.rules import SELF, Rule


def ruled_labels(things: list[Thing], rules: Sequence[Rule]) -> dict[Thing, Label]:
    """The things that rules name or refer to, each with a label that has the names they use."""
    names = {rule.on.casefold() for rule in rules}
    followed: dict[str, set[str]] = {}
    for rule in rules:
        for name in map(str.casefold, (*rule.removes, *rule.adds, *rule.toggles, rule.teleport)):
            if name.startswith("@"):
                followed.setdefault(rule.on.casefold(), set()).add(name[1:])
            elif name not in ("", SELF):
                names.add(name)
    ids: set[str] = set()
    for thing in things if followed else ():
        for key in (key for name in thing.names for key in followed.get(name.casefold(), ())):
            ids.update(each for name, each in thing.label.references if name.casefold() == key)
            value = thing.label.get(key)
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, str | int):
                    ids.add(str(each))
                    names.add(str(each).casefold())
    found = {}
    for thing in (each for each in things if each.count) if rules else ():
        used = [name for name in thing.names if name.casefold() in names]
        if used or (thing.item and thing.item.id and thing.item.id in ids):
            name = thing.label.name or next(iter(used), "")
            kind = next((each for each in used if each != name), thing.label.kind)
            found[thing] = replace(thing.label, name=name, kind=kind)
    return found


def split_ruled(assigned: Assignment, joined: Collection[Thing] = ()) -> dict[Thing, Thing]:
    """Put objects in place of the cells that rules name. Returns what each was made from.

    Each cell is an object by itself, as a coin or a plank is. A rectangle of cells is one object
    if it is a door, a zone with wind or feel, or among `joined`.
    """
    ruled = {t: label for t, label in assigned.ruled.items() if t is not assigned.start}
    made = {replace(t, label=label): t for t, label in ruled.items() if t.item and not t.title}
    Budgets().objects.spend(sum(thing.count for thing in ruled if not thing.item))
    for layer, things in by_layer(thing for thing in ruled if not thing.item).items():
        made.update(_from_cells(layer, things, assigned, joined))
    assigned.substitute({*made.values(), *(thing for thing in ruled if not thing.item)}, made)
    return made


def _from_cells(
    layer: Layer, things: list[Thing], assigned: Assignment, joined: Collection[Thing]
) -> Iterator[tuple[Thing, Thing]]:
    parts: dict[int | None, list[Thing]] = {}
    for thing in things:
        parts.setdefault(thing.value, []).append(thing)
    kinds = {value: _kind(some, assigned) for value, some in parts.items()}
    (left, top), (width, height) = layer.offset, layer.cell_size
    cells = {
        (round((y - top) / height), round((x - left) / width)): value
        for x, y, value in layer.cells()
        if value in parts
    }

    def outline(row: int, column: int, across: int = 1, down: int = 1) -> Outline:
        area = left + column * width, top + row * height, across * width, down * height
        return Outline.around(area)

    for column, row, across, down, _ in rectangles({at: kinds[v] for at, v in cells.items()}):
        whole, first = outline(row, column, across, down), parts[cells[row, column]][0]
        block = [(row + y, column + x) for y in range(down) for x in range(across)]
        is_one = first in joined or assigned.zones.get(first, NO_EFFECT) != NO_EFFECT
        is_one = is_one or names_door(assigned.ruled[first])
        for group in [block] if is_one else ([at] for at in block):
            frame, own = whole if is_one else outline(*group[0]), parts[cells[group[0]]]
            item = Item(assigned.ruled[own[0]], frame, position=frame.points[0])
            for index, old in enumerate(own):
                placed = [(outline(*at), parts[cells[at]][index]) for at in group]
                outlines = _outlines(placed, assigned)
                yield (
                    replace(
                        old,
                        label=item.label,
                        count=1,
                        value=None,
                        item=item,
                        outlines=outlines,
                        block=whole,
                    ),
                    old,
                )


def _kind(parts: list[Thing], assigned: Assignment) -> object:
    """Equal for cells that can be one object, as the top and bottom tiles of a door can."""
    roles = [sorted(assigned.roles.get(part, ())) for part in parts]
    return repr((assigned.ruled[parts[0]], roles))


def _outlines(cells: list[tuple[Outline, Thing]], assigned: Assignment) -> tuple[Outline, ...]:
    """The collision shapes of these cells, in place. There are none if the cells are all whole."""
    fills = not assigned.roles.get(cells[0][1], {}).keys().isdisjoint(("ladder", "zone"))
    if fills or not any(thing.outlines for _, thing in cells):
        return ()
    return tuple(
        placed
        for cell, thing in cells
        for placed in [shape.fitted_in(cell.bounds) for shape in thing.outlines] or [cell]
    )
