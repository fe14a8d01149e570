"""Objects that move, by the conventions that editors' users follow."""

from collections.abc import Iterator, Sequence

from surefoot._formats.building.arcade_movers import has_arcade_speed, scaling_notes, shuttle_of
from surefoot._formats.building.routes import LinkedRoute, RouteFinder, names_waypoint
from surefoot._formats.limits import Budgets
from surefoot._formats.roles.assignment import GIVEN, Assignment
from surefoot._formats.roles.things import Thing
from surefoot._formats.roles.words import Hint
from surefoot._formats.scene import Item, Scene, bounds_of
from surefoot._formats.wording import Doubts
from surefoot._world.shapes import Box, Route

_DEFAULT_SPEED = 2.0
# A path says nothing of what travels along it, so these are its width and height in tiles.
_PLATFORM_SIZE = (2.0, 0.25)
_OTHER_SIZE = (1.0, 1.0)
# Without a speed, a rectangle is a path if it is this slender, and too long for a platform.
_SLENDERNESS = 3
_LONGEST_PLATFORM = 8

_STILL = "these stand still, as the file does not say where they go"
_NO_SPEED = f"these have no speed, so they move at {_DEFAULT_SPEED:g} tiles a second"
_NO_SIZE = (
    f"these are read as paths, so their size is made up ({_PLATFORM_SIZE[0]:g} tiles for a "
    f"platform, {_OTHER_SIZE[0]:g} for the rest)"
)
_NO_PAUSE = "these have a pause, which is read only on a height map"
_OFF_PATH = "these are not at an end of their path, so they start centred on its first point"


class Movers:
    """Makes the moving boxes of one level, and remembers what it had to assume.

    It takes the roles from what only marks a route. Its boxes are a side view's, even `from_above`.
    """

    def __init__(
        self, scene: Scene, assigned: Assignment, scaling: float, *, from_above: bool = False
    ) -> None:
        self._from_above = from_above
        self._scene = scene
        self._scaling = scaling
        self._assumed = Doubts()
        self._uses_arcade = False
        self._routes: dict[Thing, LinkedRoute] = {}
        finder, budget = RouteFinder(scene), Budgets().vertices
        for thing, roles in assigned.roles.items():
            is_mover = bool(roles.keys() & {"moving_platform", "hazard"})
            is_mover |= assigned.hint(thing) is Hint.PLATFORM
            if thing.item and roles and (route := finder.route_of(thing.item, is_mover)):
                budget.spend(len(route.stops))
                self._routes[thing] = route
            elif "moving_platform" in roles and not thing.item and thing.count:
                self._assume(_STILL, thing)
        self._marker_ids = {id(each) for route in self._routes.values() for each in route.markers}
        for thing in filter(self._is_marker, assigned.things):
            roles = assigned.roles.get(thing, {})
            assigned.roles[thing] = {"goal": GIVEN} if roles.get("goal") == GIVEN else {}

    def has_route(self, thing: Thing) -> bool:
        """Whether its properties say where it goes."""
        linked = self._routes.get(thing)
        return bool(linked and linked.stops) or bool(thing.item and has_arcade_speed(thing.item))

    def lift_route(self, thing: Thing, rise: float | None) -> Route | None:
        if not rise:
            self._assume(_STILL, thing)
            return None
        return self._route(thing, [(0, rise, 0)], loop=False)

    def _is_marker(self, thing: Thing) -> bool:
        """Whether it is a line, a point or a ghost platform that only shows another's route."""
        if thing.item is None or id(thing.item) not in self._marker_ids:
            return False
        is_plain = not thing.title or not any(thing.item.frame.bounds[2:])
        return thing.item.is_drawn or is_plain or names_waypoint(thing.label)

    def box(self, thing: Thing, role: str, name: str) -> Box | None:
        """The box that an object describes, if it also says how it moves."""
        item, linked = thing.item, self._routes.get(thing)
        assert item is not None
        if has_arcade_speed(item):
            box = self._between_boundaries(thing, item, role, name)
        elif linked:
            box = self._on_linked_route(thing, linked, role, name)
        elif (
            role == "moving_platform" and item.frame.is_box and (rise := item.label.number("rise"))
        ):
            box = self._own_box(thing, role, name, self._route(thing, [(0, rise)], False), (0, 0))
        elif role == "moving_platform" or (role == "hazard" and item.label.number("speed")):
            box = self._along_own_outline(thing, item, role, name)
        else:
            return None
        if box is None:
            self._assume(_STILL, thing)
        elif item.label.number("pause") and not self._from_above:
            self._assume(_NO_PAUSE, thing)
        return box

    def notes(self) -> Iterator[str]:
        if self._uses_arcade:
            yield from scaling_notes(self._scene, self._scaling)
        yield from self._assumed.notes()

    def _between_boundaries(self, thing: Thing, item: Item, role: str, name: str) -> Box | None:
        self._uses_arcade = True
        shuttle = shuttle_of(self._scene, item, self._scaling)
        if shuttle is None:
            return None
        route = Route([shuttle.offset], _allowed(shuttle.speed), phase=shuttle.phase)
        return self._own_box(thing, role, name, route, shuttle.shift)

    def _on_linked_route(self, thing: Thing, way: LinkedRoute, role: str, name: str) -> Box | None:
        across, down = self._scene.tile_size
        shift, *stops = ((x / across, -y / down) for x, y in (way.shift, *way.stops))
        if not any(map(any, stops)):
            return None
        if any(shift):
            self._assume(_OFF_PATH, thing)
        box = self._own_box(thing, role, name, self._route(thing, stops, way.loop), shift)
        if box.width or box.height:
            return box
        return self._made_up_box(thing, role, name, (box.x, box.y), box.route)

    def _along_own_outline(self, thing: Thing, item: Item, role: str, name: str) -> Box | None:
        stops = [] if item.is_tile else _stops(self._scene, item)
        if len(set(stops)) < 2:
            return None
        x, y = stops[0]
        loop = item.frame.closed and not item.frame.is_box
        route = self._route(thing, [(a - x, b - y) for a, b in stops[1:]], loop)
        return self._made_up_box(thing, role, name, (x, y), route)

    def _route(self, thing: Thing, offsets: Sequence[Sequence[float]], loop: bool) -> Route:
        labels = (thing.label, thing.layer.label) if self._from_above else (thing.label,)
        pixels = next(filter(None, (label.number("speed") for label in labels)), None)
        if not pixels:
            self._assume(_NO_SPEED, thing)
        speed = abs(pixels) / self._scene.tile_size[0] if pixels else _DEFAULT_SPEED
        return Route(offsets, _allowed(speed), loop=loop)

    def _own_box(
        self, thing: Thing, role: str, name: str, route: Route, shift: tuple[float, float]
    ) -> Box:
        place = bounds_of(thing.outlines) if thing.outlines else next(thing.rectangles())
        x, y, width, height = self._scene.rectangle_in_tiles(place)
        role = "solid" if role == "moving_platform" else role
        return Box(x + shift[0], y + shift[1], width, height, role=role, name=name, route=route)

    def _made_up_box(
        self, thing: Thing, role: str, name: str, at: tuple[float, float], route: Route | None
    ) -> Box:
        self._assume(_NO_SIZE, thing)
        is_platform = role == "moving_platform"
        width, height = _PLATFORM_SIZE if is_platform else _OTHER_SIZE
        # The size is made up, so the platform is one-way: it must not block or crush by mistake.
        role, below = ("one_way", height) if is_platform else (role, height / 2)
        if self._from_above:
            height, below = width, width / 2
        x, y = at[0] - width / 2, at[1] - below
        return Box(x, y, width, height, role=role, name=name, route=route)

    def _assume(self, assumption: str, thing: Thing) -> None:
        self._assumed.add(assumption, thing.called, thing.count)


def _stops(scene: Scene, item: Item) -> list[tuple[float, float]]:
    """The points of a line, or the two ends of a rectangle's long axis."""
    if not item.frame.is_box:
        return [scene.to_tiles(*point) for point in item.frame.points]
    x, y, width, height = scene.rectangle_in_tiles(item.frame.bounds)
    is_slender = max(width, height) >= _SLENDERNESS * max(1, min(width, height))
    if not item.label.number("speed") and (not is_slender or height < width <= _LONGEST_PLATFORM):
        return []
    if width > height:
        return [(x, y + height / 2), (x + width, y + height / 2)]
    return [(x + width / 2, y + height), (x + width / 2, y)]


def _allowed(speed: float) -> float:
    return min(max(speed, 0.001), 1_000)
