"""Say what was left without a role."""

from collections import Counter
from collections.abc import Iterable

from surefoot._base.errors import brief
from surefoot._formats.roles.assignment import Assignment
from surefoot._formats.roles.guesses import layer_clue
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.roles.words import is_harmless, names_danger, names_structure, names_water
from surefoot._formats.wording import some, tally

_MAY_HURT = "these sound dangerous, but do no harm unless they are given as --hazard"
_NO_CONVEYOR = "the property conveyor is read only in a level file, so these carry nobody along"
_TO_SWIM = (
    "water is only a picture until it is a zone. To swim in it, put [zones.NAME] in "
    "surefoot.toml, with feel = { swim_speed = 4 }"
)


def is_unexplained(assigned: Assignment, thing: Thing) -> bool:
    """Whether it has no role, and no name that shows that it needs none."""
    needs_none = is_harmless(thing.label, assigned.hint(thing))
    return thing.count > 0 and thing not in assigned.roles and not needs_none


def leftover_notes(assigned: Assignment) -> tuple[list[str], list[str]]:
    """Notes on what could well have had a role or another, and asides on the rest with none."""
    roles = assigned.roles
    terrain = {t.layer for t in roles if roles[t].keys() & {"solid", "one_way"}}
    named = {layer for layer in terrain if layer.kind != "objects" or layer_clue(layer)}

    def is_suspect(thing: Thing) -> bool:
        hint = assigned.hint(thing)
        is_likely = thing.layer in named or (bool(hint.role) if hint else _may_block(thing))
        return is_likely and is_unexplained(assigned, thing)

    def may_hurt(thing: Thing) -> bool:
        """The checker itself names each object with no role that a route crosses."""
        own = roles.get(thing, {}).keys()
        is_ground = not own.isdisjoint(("solid", "one_way")) and "hazard" not in own
        is_picture = not thing.item and is_unexplained(assigned, thing) and not is_suspect(thing)
        labels = filter(None, (thing.shape_label, thing.label, thing.naming_label))
        is_open = thing.count > 0 and thing not in assigned.ruled
        return is_open and (is_ground or is_picture) and any(map(names_danger, labels))

    explained = roles.keys() | assigned.ruled.keys()
    left = [thing for thing in assigned.things if thing.count and thing not in explained]
    suspects = _by_name(thing for thing in left if is_suspect(thing))
    others = _by_name(thing for thing in left if not is_suspect(thing))
    has_water = any(names_water(label) for t in left for label in (t.label, t.layer.label))
    doubted = {
        "these have no role, so nothing touches them": suspects,
        _MAY_HURT: _by_name(filter(may_hurt, assigned.things)),
        _NO_CONVEYOR: _by_name(t for t in roles if t.count and t.label.get("conveyor")),
    }
    return (
        [f"{doubt}: {names}" for doubt, names in doubted.items() if names],
        ([f"left without a role: {others}"] if others else []) + ([_TO_SWIM] if has_water else []),
    )


def _may_block(thing: Thing) -> bool:
    """Whether cells look like more than art: an IntGrid's, or tiles called doors or bridges."""
    if thing.item:
        return False
    labels = thing.label, thing.layer.label
    return thing.layer.kind == "intgrid" or any(map(names_structure, labels))


def _by_name(things: Iterable[Thing]) -> str:
    parts = []
    for layer, members in by_layer(things).items():
        counts: Counter[str] = Counter()
        for thing in members:
            counts[thing.title or ("" if thing.item else "tiles")] += thing.count
        parts.append(tally(counts) + (f" in layer {brief(layer.path)}" if layer.path else ""))
    return some(parts, "; ")
