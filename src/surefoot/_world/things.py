"""Match a level's rules to its things: its objects, and the named shapes that are no object's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from surefoot._base.values import as_text
from surefoot._world.level import Level, LevelObject
from surefoot._world.rules import SELF, Rule
from surefoot._world.shapes import Shape

ItemCounts = tuple[tuple[str, int], ...]
"""Items and how many of each, in order of name."""

# A lone shape's key is its id. Objects count down from here, below the ids of tiles and edges.
FIRST_OBJECT = -3


class NamedThing(NamedTuple):
    key: int
    name: str
    object: LevelObject | None
    shapes: tuple[int, ...]


class Trigger(NamedTuple):
    """Rule `number` on one thing, with its names looked up. Things are given by their keys."""

    number: int
    rule: Rule
    thing: NamedThing
    needs: ItemCounts  # What is spent included.
    spends: ItemCounts
    gives: ItemCounts
    removes: tuple[int, ...]
    adds: tuple[int, ...]
    toggles: tuple[int, ...]
    teleport: int | None


def lends_items(trigger: Trigger) -> bool:
    """Whether `lasts` takes the items back: only if the rule has nothing else to undo."""
    rule = trigger.rule
    undoes_more = rule.removes or rule.adds or rule.toggles or rule.feel or rule.unlocks
    return rule.lasts > 0.0 and not undoes_more


def item_of(name: str, holder: LevelObject | None) -> str | None:
    """What a rule on an object means by an item's name. None if it lacks the "@property"."""
    if not name.startswith("@"):
        return name
    value = _look_up(holder.properties, name[1:]) if holder else None
    return None if value is None or value == "" else as_text(value)


def object_key(index: int) -> int:
    """The key of `level.objects[index]`. It is its own inverse, so a key gives the index."""
    return FIRST_OBJECT - index


class ThingIndex:
    """Finds a level's things by name, in any letter case, and the triggers on each."""

    def __init__(self, level: Level) -> None:
        self.things: dict[int, NamedThing] = {}
        self.key_of_shape: dict[int, int] = {}  # Only for the shapes of objects.
        self.locked_at_first = tuple(
            sorted({name for rule in level.rules for name in rule.unlocks})
        )
        self._rules = level.rules
        self._named: defaultdict[str, list[int]] = defaultdict(list)
        self._by_id = {each.id: object_key(i) for i, each in enumerate(level.objects) if each.id}
        self._rules_on: defaultdict[str, list[int]] = defaultdict(list)
        self._names_of: dict[int, set[str]] = {}
        self._triggers: dict[int, list[Trigger]] = {}
        for number, rule in enumerate(level.rules):
            self._rules_on[rule.on.casefold()].append(number)

        for index, (each, shapes) in enumerate(_with_shape_ids(level)):
            thing = NamedThing(object_key(index), each.name or each.kind, each, shapes)
            self.key_of_shape.update(dict.fromkeys(shapes, thing.key))
            self._add(thing, each.name, each.kind, *(level.shapes[i].name for i in shapes))
        for owner, shape in enumerate(level.shapes):
            if shape.name and owner not in self.key_of_shape:
                self._add(NamedThing(owner, shape.name, None, (owner,)), shape.name)

    @property
    def names(self) -> list[str]:
        """All that a rule could name, in lower case."""
        return list(self._named)

    def find(self, name: str, thing: NamedThing | None = None) -> tuple[int, ...]:
        """The keys of what a rule on `thing` means by a name, "self" or "@property"."""
        if thing is not None and name.casefold() == SELF:
            return (thing.key,)
        if thing is not None and name.startswith("@"):
            return tuple(self._referred_to(thing, name[1:]))
        return tuple(self._named.get(name.casefold(), ()))

    def has_rules(self, key: int, name: str = "") -> bool:
        """`name` is for a shape that the game has added, which the level does not know."""
        names = self._names_of.get(key) or {name.casefold()}
        return not self._rules_on.keys().isdisjoint(names)

    def triggers_on(self, key: int, name: str = "") -> list[Trigger]:
        """In the order of the rules. `name` is as for `has_rules`."""
        if key not in self.things:
            return list(self._bind(NamedThing(key, name, None, (key,)), {name.casefold()}))
        if key not in self._triggers:
            self._triggers[key] = list(self._bind(self.things[key], self._names_of[key]))
        return self._triggers[key]

    def triggers(self) -> Iterator[Trigger]:
        for key in self.things if self._rules else ():
            yield from self.triggers_on(key)

    def absent_at_first(self) -> list[int]:
        """The keys of all that rules add, even where the rule itself matches nothing here."""
        keys: set[int] = set()
        for rule in self._rules:
            for name in rule.adds:
                is_relative = name.startswith("@") or name.casefold() == SELF
                for key in self.find(rule.on) if is_relative else ():
                    keys.update(self.find(name, self.things[key]))
                keys.update(() if is_relative else self.find(name))
        return sorted(keys)

    def _add(self, thing: NamedThing, *names: str) -> None:
        self.things[thing.key] = thing
        self._names_of[thing.key] = {name.casefold() for name in names if name}
        for name in sorted(self._names_of[thing.key]):
            self._named[name].append(thing.key)

    def _bind(self, thing: NamedThing, names: set[str]) -> Iterator[Trigger]:
        for number in sorted(n for name in names for n in self._rules_on.get(name, ())):
            rule = self._rules[number]
            needs, spends, gives = (
                self._counts(items, thing) for items in (rule.needs, rule.spends, rule.gives)
            )
            if needs is None or spends is None or gives is None:
                continue  # The thing lacks an item's "@property", so the rule never fires on it.
            places = self.find(rule.teleport, thing) if rule.teleport else ()
            yield Trigger(
                number,
                rule,
                thing,
                tuple(sorted((needs | spends).items())),
                tuple(sorted(spends.items())),
                tuple(sorted(gives.items())),
                self._keys(rule.removes, thing),
                self._keys(rule.adds, thing),
                self._keys(rule.toggles, thing),
                # Two portals of one name lead to each other.
                next((key for key in places if key != thing.key), places[0] if places else None),
            )

    def _counts(self, items: Any, thing: NamedThing) -> Counter[str] | None:
        counts: Counter[str] = Counter()
        for name, count in items.items():
            item = item_of(name, thing.object)
            if item is None:
                return None
            counts[item] += count
        return counts

    def _keys(self, names: Iterable[str], thing: NamedThing) -> tuple[int, ...]:
        return tuple(dict.fromkeys(key for name in names for key in self.find(name, thing)))

    def _referred_to(self, thing: NamedThing, name: str) -> Iterator[int]:
        """By the editor's reference, or else by a property that holds ids or names."""
        if thing.object is None:
            return
        if ids := _look_up(thing.object.references, name):
            yield from (self._by_id[each] for each in ids if each in self._by_id)
            return
        value = _look_up(thing.object.properties, name)
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is not None:
                found = self._by_id.get(as_text(each))
                yield from self.find(as_text(each)) if found is None else (found,)


def _look_up(properties: Mapping[str, Any], name: str) -> Any:
    if name in properties:
        return properties[name]
    wanted = name.casefold()
    alike = (value for key, value in properties.items() if as_text(key).casefold() == wanted)
    return next(alike, None)


def _with_shape_ids(level: Level) -> Iterator[tuple[LevelObject, tuple[int, ...]]]:
    """Each object with its shapes' ids. If it lists none, a shape of its name and place counts."""
    unclaimed: defaultdict[object, list[int]] = defaultdict(list)
    any_lists = any(each.shapes for each in level.objects)
    for owner, shape in enumerate(level.shapes if level.objects else ()):
        if any_lists:
            unclaimed[shape].append(owner)
        if shape.name:
            unclaimed[_footing(shape.name, *base_of(shape, level.is_height_map))].append(owner)
    claimed: set[int] = set()
    for each in level.objects:
        z = each.z if level.is_height_map else 0.0
        ids = []
        alike: Iterable[object] = each.shapes or [
            _footing(each.name or each.kind, each.x, each.y, z)
        ]
        for wanted in alike:
            owner = next((i for i in unclaimed.get(wanted, ()) if i not in claimed), -1)
            if owner >= 0:
                claimed.add(owner)
                ids.append(owner)
        yield each, tuple(ids)


def _footing(name: str, *place: float) -> tuple[object, ...]:
    return name, *(round(each, 4) for each in place)


def base_of(shape: Shape, has_depth: bool) -> tuple[float, float, float]:
    """The middle of a shape's base."""
    x0, y0, z0, x1, _, z1 = shape.bounds
    return (x0 + x1) / 2, y0, (z0 + z1) / 2 if has_depth else 0.0
