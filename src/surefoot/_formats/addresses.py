"""Name a level's things in saved progress, so that they are found again after it is edited."""

from collections import defaultdict
from typing import Any

from surefoot._base import values
from surefoot._base.errors import brief
from surefoot._formats.json_node import Node
from surefoot._world.level import Level
from surefoot._world.shapes import Shape
from surefoot._world.things import NamedThing, ThingIndex, base_of

_Place = tuple[float, ...]
_DIGITS = 3


class AddressBook:
    """An address is a thing's `name`, the place that it is `at`, and its editor's `id` if any.

    With `only`, nothing else had that name, so the thing is found wherever it has been moved.
    A shape with no name has its `role` instead.
    """

    def __init__(self, level: Level, index: ThingIndex) -> None:
        self._level = level
        self.things = dict(index.things)
        for owner, shape in enumerate(level.shapes):
            if not shape.name and owner not in index.key_of_shape:
                self.things[owner] = NamedThing(owner, "", None, (owner,))
        self._by_id = {t.object.id: t for t in self.things.values() if t.object and t.object.id}
        self._by_name: defaultdict[str, list[NamedThing]] = defaultdict(list)
        self._by_place: defaultdict[object, list[NamedThing]] = defaultdict(list)
        for thing in self.things.values():
            self._by_name[thing.name.casefold()].append(thing)
            self._by_place[thing.name.casefold(), self._role(thing), self._place(thing)].append(
                thing
            )

    def address_of(self, thing: NamedThing) -> dict[str, Any]:
        details = {
            "id": thing.object and thing.object.id,
            "role": self._role(thing),
            "only": bool(thing.name) and len(self._by_name[thing.name.casefold()]) == 1,
        }
        address = {"name": thing.name, "at": list(self._place(thing))}
        return address | {key: value for key, value in details.items() if value}

    def find(self, address: Node, taken: set[int]) -> NamedThing | None:
        """Of several like things in one place, the first whose key is not `taken`."""
        name, place = address.text("name", None).casefold(), place_in(address, "at")
        same = self._by_id.get(address.text("id"))
        # Each of Tiled's maps counts its ids from 1, so an id alone proves nothing.
        if same and (same.name.casefold() == name or self._place(same) == place):
            return same
        found = self._by_place.get((name, address.text("role"), place), [])
        if name and not found and address.flag("only") and len(self._by_name.get(name, ())) == 1:
            found = self._by_name[name]
        return next((thing for thing in found if thing.key not in taken), None)

    def part_of(self, thing: NamedThing, owner: int) -> _Place:
        """Where one of a thing's shapes is, from the thing's own place."""
        pairs = zip(self._base(self._level.shapes[owner]), self._place(thing), strict=True)
        return _rounded(tuple(own - whole for own, whole in pairs))

    def _role(self, thing: NamedThing) -> str:
        return "" if thing.name or not thing.shapes else self._level.shapes[thing.shapes[0]].role

    def _place(self, thing: NamedThing) -> _Place:
        if each := thing.object:
            return _rounded((each.x, each.y, each.z if self._level.is_height_map else 0.0))
        return self._base(self._level.shapes[thing.key])

    def _base(self, shape: Shape) -> _Place:
        return _rounded(base_of(shape, self._level.is_height_map))


def place_in(node: Node, key: str) -> _Place:
    return _rounded(values.in_space(values.point(key, node.items(key))))


def described(address: Node) -> str:
    x, y, z = place_in(address, "at")
    name = brief(address.text("name")) if address.text("name") else "the shape"
    return f"{name} at ({x:g}, {y:g}{f', {z:g}' if z else ''})"


def _rounded(place: _Place) -> _Place:
    return tuple(round(each, _DIGITS) + 0.0 for each in place)
