"""Follow an object's references and Point fields to the route that it travels."""

from dataclasses import dataclass, field

from surefoot._formats.roles.words import words_of
from surefoot._formats.scene import Item, Label, Pixel, Scene, qualified_id
from surefoot._world.shapes import MAX_VERTICES

# A property with one of these words in its name holds a route, on any object.
_PATHS = frozenset({"path", "route", "patrol", "waypoint", "track", "rail"})
# These do only on what is expected to move, as the "target" of a door is something else.
_TARGETS = frozenset(
    {"target", "to", "destination", "dest", "end", "goal", "next", "point", "stop", "node", "move"}
)


@dataclass
class LinkedRoute:
    """In pixels. The object starts `shift` from where it was placed, and `stops` are from there."""

    stops: list[Pixel] = field(default_factory=list)
    loop: bool = False
    shift: Pixel = (0.0, 0.0)
    # The objects that only mark the way.
    markers: list[Item] = field(default_factory=list)


class RouteFinder:
    def __init__(self, scene: Scene) -> None:
        self._reach = max(scene.tile_size) / 2
        self._by_id = {item.id: item for item in scene.items() if item.id}
        self._by_name = {(x.room, x.label.name): x for x in scene.items() if x.label.name}

    def route_of(self, item: Item, is_mover: bool) -> LinkedRoute | None:
        """None if `item` has no property for a route. One that leads nowhere gives no stops."""
        words = _PATHS | _TARGETS if is_mover else _PATHS
        points = [each for name, each in item.waypoints if is_mover or _is_named(name, words)]
        targets = self._targets(item, words, any_line=is_mover)
        if points or not targets:
            return LinkedRoute(points) if points else None
        found = [target for target in targets if target]
        if line := next(filter(_is_line, found), None):
            return self._along(item, line)
        return self._through(item, found)

    def _targets(self, item: Item, words: frozenset[str], any_line: bool) -> list[Item | None]:
        targets = []
        for name, key in item.label.references:
            target = self._by_id.get(key)
            if _is_named(name, words) or (any_line and target and _is_line(target)):
                targets.append(target)
        for name, value in item.label.properties.items() if not targets else ():
            # Before Tiled had references, maps gave the path's name or id.
            if type(value) in (str, int) and _is_named(name, _PATHS):
                key = qualified_id(item.room, str(value))
                target = self._by_name.get((item.room, value)) or self._by_id.get(key)
                targets += [target] if target and _is_line(target) else []
        return targets

    def _along(self, item: Item, line: Item) -> LinkedRoute:
        """From the end of the line that the object is on, or else centred on its first point."""
        left, top, width, height = item.frame.bounds
        x, y = left + width / 2, top + height / 2
        points, loop = list(line.frame.points), line.frame.closed
        gaps = [max(abs(a - x) - width / 2, abs(b - y) - height / 2) for a, b in points]
        ends = range(len(points)) if loop else (0, len(points) - 1)
        first = next((index for index in ends if gaps[index] <= self._reach), None)
        if first:
            points = points[first:] + points[:first] if loop else points[::-1]
        a, b = points[0]
        shift = (a - x, b - y) if first is None else (0.0, 0.0)
        return LinkedRoute([(c - a, d - b) for c, d in points[1:]], loop, shift, [line])

    def _through(self, item: Item, targets: list[Item]) -> LinkedRoute:
        """To each target, and on from the last as far as markers refer to further ones."""
        route, seen = LinkedRoute(), {item.id}
        while targets and len(route.markers) < MAX_VERTICES:
            route.markers += [each for each in targets if each.id not in seen]
            if targets[-1].id in seen:
                route.loop = targets[-1] is item
                break
            seen.update(each.id for each in targets)
            targets = [each for each in self._targets(targets[-1], _TARGETS, False) if each]
        x, y = item.position
        route.stops = [(each.position[0] - x, each.position[1] - y) for each in route.markers]
        return route


def names_waypoint(label: Label) -> bool:
    return _is_named(f"{label.name} {label.kind}", (_PATHS | _TARGETS) - {"goal"})


def _is_named(name: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(words_of(name))


def _is_line(item: Item) -> bool:
    """Whether it was drawn as a polyline or a polygon."""
    return item.is_drawn and len(set(item.frame.points)) > 1
