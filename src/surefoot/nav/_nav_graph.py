"""The public face of the graph: build it, look at it, and ask it the way."""

import math
from dataclasses import dataclass

from surefoot import Feel, Simulation
from surefoot._base import values
from surefoot._base.values import Point
from surefoot._motion.feel import checked_feel
from surefoot._world.level import checked_position
from surefoot._world.units import UNIT, to_units
from surefoot.nav import _field_search
from surefoot.nav._graph_builder import GraphBuilder
from surefoot.nav._navigation import navigation_of
from surefoot.nav._records import FieldSearch, Place, Spot, SpotLink

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class NavLink:
    """One move. Positions are of the feet; a moving platform's is where it is now.

    `kind` is walk, swim, jump, air_jump, dash, wall_jump, drop, climb, bounce, ride or teleport. A
    jump is known to work from all of `takeoff_span`, which lasts `window_ticks`, at `entry_speed`.
    """

    start: Vector
    end: Vector
    kind: str
    seconds: float
    takeoff_span: tuple[Vector, Vector] | None
    entry_speed: float
    window_ticks: int


@dataclass(frozen=True)
class NavPath:
    """The links from one place to another, and about how long they take."""

    links: tuple[NavLink, ...]
    seconds: float


class NavGraph:
    """The ways through a simulation's level for one feel. All who have that feel share them.

    >>> from surefoot import Level
    >>> sim = Simulation(Level.from_text("........\\n........\\n........\\nP.......\\n###..###"))
    >>> "jump" in [link.kind for link in NavGraph(sim).path((0.5, 1), (7.5, 1)).links]
    True
    """

    def __init__(self, simulation: Simulation, feel: Feel | None = None) -> None:
        values.instance("simulation", simulation, Simulation, "A pygame game has `.simulation`.")
        self._simulation, self._feel = simulation, checked_feel(feel)

    def build(self) -> None:
        """Find every link that can be reached from the level's start or from any character."""
        simulation, graph = self._simulation, self._graph()
        places = [character.position for character in simulation.characters]
        with navigation_of(simulation).working():
            for place in filter(None, [simulation.level.start, *places]):
                graph.add(graph.spots.spot_under(_in_units(values.in_space(tuple(place)))))
            graph.grow(math.inf)

    @property
    def links(self) -> tuple[NavLink, ...]:
        """Those found so far."""
        graph = self._graph()
        found = graph.state.links_from.values()
        return tuple(self._described(graph, link) for links in found for link in links)

    def path(self, start: Point, end: Point) -> NavPath | None:
        """None if no route is found. It answers at once, and changes nothing that anyone does."""
        simulation, graph = self._simulation, self._graph()
        places = checked_place("start", start, simulation), checked_place("end", end, simulation)
        with navigation_of(simulation).working():
            saved = graph.save()
            try:
                links = _route(graph, *map(graph.spots.spot_under, places))
            finally:
                graph.load(saved)
        if links is None:
            return None
        described = tuple(self._described(graph, link) for link in links)
        return NavPath(described, sum(link.ticks for link in links) / simulation.tick_rate)

    def _graph(self) -> GraphBuilder:
        navigation = navigation_of(self._simulation)
        return navigation.graphs[navigation.graph_number(self._feel)]

    def _described(self, graph: GraphBuilder, link: SpotLink) -> NavLink:
        simulation, span = self._simulation, link.span
        return NavLink(
            _in_tiles(graph.spots.locate(link.start, simulation.tick)),
            _in_tiles(graph.spots.locate(link.end, simulation.tick)),
            link.kind,
            link.ticks / simulation.tick_rate,
            (_in_tiles(span[0]), _in_tiles(span[1])) if span else None,
            link.entry_speed,
            link.window,
        )


def checked_place(name: str, given: object, simulation: Simulation) -> Place:
    level = simulation.level
    x, y, z = values.in_space(checked_position(name, given, level))
    return _in_units((x, y, z if level.is_height_map else 0.0))


def _route(graph: GraphBuilder, start: Spot, goal: Spot) -> list[SpotLink] | None:
    search = FieldSearch()
    while not (search.found and _field_search.is_settled(search.found, start)):
        _field_search.begin(graph, search, goal, [start])
        while search.stage != "rest":
            _field_search.advance(graph, search, 1_000_000)
    way, links = search.found.ways[start], []
    while way.link:
        links.append(way.link)
        way = search.found.ways[way.link.end]
    return links if way.end == goal else None


def _in_units(place: Vector) -> Place:
    return to_units(place[0]), to_units(place[1]), to_units(place[2])


def _in_tiles(place: Place) -> Vector:
    return place[0] / UNIT, place[1] / UNIT, place[2] / UNIT
