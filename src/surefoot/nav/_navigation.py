"""All the navigation of one simulation: its graphs, searches and orders, run after each tick."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import NamedTuple

from surefoot import Feel, Simulation
from surefoot._simulation.still_level import GLIDING, StillEdits, added_hazards, still_edits
from surefoot._simulation.trial import Actor, set_controls
from surefoot.nav import _field_search
from surefoot.nav._follower import Follower
from surefoot.nav._graph_builder import GraphBuilder
from surefoot.nav._playback import is_on_plan, play_frame, play_plans
from surefoot.nav._quarry import look_at
from surefoot.nav._records import FieldSearch, FlowField, GraphState, Order, Quarry, Spot
from surefoot.nav._spot_map import distance

# In simulated ticks for each real one. The piece of work that crosses a limit is finished.
PLANNING_BUDGET = 250
_TRYING_BUDGET = 150  # And this much more for each navigator:
_TRYING_EACH = 3
_LONG_AGO = -1_000
_MOST_UNUSED_GRAPHS = 16  # A game may change a feel again and again.

SearchKey = tuple[int, Quarry]
"""The number of a graph, and what is looked for in it."""


class SavedNavigation(NamedTuple):
    graphs: dict[int, GraphState]
    searches: dict[SearchKey, FieldSearch]
    orders: dict[int, Order]
    hazards: dict[int, int]

    def restore_in(self, simulation: Simulation) -> None:
        navigation_of(simulation).load(self)


def navigation_of(simulation: Simulation) -> "Navigation":
    if simulation._navigation is None:
        simulation._set_navigation(Navigation(simulation))
    navigation: Navigation = simulation._navigation
    return navigation


class Navigation:
    """All that it has planned is in a snapshot, so a restore cannot change what it will do."""

    def __init__(self, simulation: Simulation) -> None:
        self._stepper, self._live = simulation._stepper, simulation._level_state
        self.graphs: dict[int, GraphBuilder] = {}  # One for each feel, by a number.
        self.orders: dict[int, Order] = {}  # By character's number.
        self._searches: dict[SearchKey, FieldSearch] = {}
        self._groups: dict[SearchKey, list[Order]] | None = None  # Who shares each search.
        self._edits_seen: object = None
        # The tick when each hazard that the game has added was first seen. Replaced, never changed.
        self._hazards = dict.fromkeys(added_hazards(self._live), _LONG_AGO)

    def save(self) -> SavedNavigation:
        return SavedNavigation(
            {number: graph.save() for number, graph in self.graphs.items()},
            {key: search.copy() for key, search in self._searches.items()},
            {number: order.copy() for number, order in self.orders.items()},
            self._hazards,
        )

    def load(self, saved: SavedNavigation) -> None:
        old, self.graphs, self._edits_seen = self.graphs.values(), {}, None
        for number, state in saved.graphs.items():
            graph = next((each for each in old if each.state.feel == state.feel), None)
            self.graphs[number] = graph or GraphBuilder(self._live, state)
            self.graphs[number].load(state)
        self._groups, self._hazards = None, saved.hazards
        self._searches = {key: search.copy() for key, search in saved.searches.items()}
        self.orders = {number: order.copy() for number, order in saved.orders.items()}

    def graph_number(self, feel: Feel) -> int:
        for number, graph in self.graphs.items():
            if graph.state.feel is feel or graph.state.feel == feel:
                return number
        number = max(self.graphs, default=-1) + 1
        used = {order.graph for order in self.orders.values()}
        for unused in [each for each in self.graphs if each not in used][:-_MOST_UNUSED_GRAPHS]:
            del self.graphs[unused]
        self.graphs[number] = GraphBuilder(self._live, GraphState(feel, self._still_edits()))
        return number

    def tell(self, order: Order, quarry: Quarry | None, within: float) -> None:
        """Change an order. A game may nudge its point on every frame, so that keeps the search."""
        old, order.quarry, order.distance = order.quarry, quarry, within
        self._groups = None
        is_nudged = (
            isinstance(old, tuple) and isinstance(quarry, tuple) and distance(old, quarry) < 3
        )
        search = self._searches.get((order.graph, old)) if old and is_nudged else None
        if search and quarry:
            search = self._searches.setdefault((order.graph, quarry), search.copy())
            search.due = 0
            order.status = "moving" if order.route else "planning"
        else:
            order.status = "idle" if quarry is None else "planning"
            order.route, order.waited = None, 0

    def release(self, number: int) -> None:
        """Stop steering a character at once."""
        del self.orders[number]
        self._groups = None

    @contextmanager
    def working(self) -> Iterator[int]:
        """Bring the graphs up to date, and give the tick. Copies move the clock: put it back."""
        now = self._live.tick
        self._notice_edits()
        try:
            yield now
        finally:
            self._live.tick = now

    def tick(self) -> None:
        """Set each character's controls for the next tick."""
        if not self.orders:
            return
        with self.working() as now:
            self._plan(now)
            self._steer(now)

    def _notice_edits(self) -> None:
        edits = self._live.saved_edits()
        if edits is self._edits_seen:
            return
        known, now = self._hazards, self._live.tick
        self._hazards = {owner: known.get(owner, now) for owner in added_hazards(self._live)}
        has_new_hazard = bool(self._hazards.keys() - known.keys())
        still = self._still_edits()
        self._edits_seen = None if GLIDING in still else edits
        for number, graph in self.graphs.items():
            if (graph.state.edits != still and graph.take_edits(still)) or has_new_hazard:
                self._doubt_plans(number)

    def _still_edits(self) -> StillEdits:
        return still_edits(self._live, self._hazards)

    def _doubt_plans(self, graph: int) -> None:
        for order in self.orders.values():
            if order.graph == graph:
                order.commit = 0
        for (number, _), search in self._searches.items():
            if number == graph:
                search.due = 0

    def _grouped(self) -> dict[SearchKey, list[Order]]:
        if self._groups is None:
            groups: dict[SearchKey, list[Order]] = {}
            for order in self.orders.values():
                if order.quarry is not None:
                    groups.setdefault((order.graph, order.quarry), []).append(order)
            self._searches = {key: self._searches.get(key) or FieldSearch() for key in groups}
            self._groups = groups
        return self._groups

    def _plan(self, now: int) -> None:
        groups, budget = list(self._grouped().items()), PLANNING_BUDGET
        first = now % max(1, len(groups))  # They take turns to go first.
        for (number, quarry), orders in groups[first:] + groups[:first]:
            graph, search = self.graphs[number], self._searches[number, quarry]
            if budget > 0 and now >= search.due:
                seen = self._actor(quarry) if isinstance(quarry, int) else quarry
                if seen is None:
                    for order in orders:
                        self.tell(order, None, 0.0)
                    continue
                search.due = now + graph.durations.least_margin
                budget -= look_at(graph, search, seen, now)
                starts = list(dict.fromkeys(order.spot for order in orders if order.spot))
                if not starts:
                    search.due = now + 1
                elif search.goal and _is_outdated(graph, search, starts):
                    budget -= _field_search.begin(graph, search, search.goal, starts)
            found = search.found
            while budget > 0 and search.stage != "rest":
                budget -= _field_search.advance(graph, search, budget)
            if search.found and search.found is not found:
                _wake(orders, search.found)

    def _actor(self, number: int) -> Actor | None:
        actors = self._stepper.actors
        index = bisect_left(actors, number, key=attrgetter("number"))
        return actors[index] if index < len(actors) and actors[index].number == number else None

    def _steer(self, now: int) -> None:
        undecided, count = play_plans(self._stepper.actors, self.orders)
        if count < len(self.orders):
            for number in [each for each in self.orders if self._actor(each) is None]:
                self.release(number)
        budget = _TRYING_BUDGET + _TRYING_EACH * count
        for actor in undecided:
            order = self.orders[actor.number]
            has_plan = is_on_plan(actor, order)
            is_resting = actor.grounded and not (actor.vx or actor.vz)
            # Stopped or short of time, it goes on with its plan, which ends in a safe stop.
            if order.quarry is not None and (budget > 0 or not (has_plan or is_resting)):
                budget -= self._decide(order, actor, now)
            elif not has_plan:
                order.frames = ()
                set_controls(actor, 0.0, 0.0, 0)
                if order.quarry is None:
                    self.release(actor.number)
                continue
            play_frame(actor, order)

    def _decide(self, order: Order, actor: Actor, now: int) -> int:
        assert order.quarry is not None
        # A feel that changes all the time keeps its old graph, which is only advice.
        before, order.feel = order.feel, actor.boosted_tuning().feel
        is_steady = before is order.feel or before == order.feel
        if is_steady and (number := self.graph_number(order.feel)) != order.graph:
            order.graph, order.route, self._groups = number, None, None
        search = self._searches.get((order.graph, order.quarry)) or FieldSearch()
        return Follower(self.graphs[order.graph], order, actor, now).decide(search)


def _wake(orders: list[Order], found: FlowField) -> None:
    """Those that have been waiting for a route set off at once."""
    for order in orders:
        if not order.route and order.spot and _field_search.is_settled(found, order.spot):
            order.commit = 0


def _is_outdated(graph: GraphBuilder, search: FieldSearch, starts: list[Spot]) -> bool:
    found = search.found
    if search.stage != "rest":
        return False
    if found is None or found.goal != search.goal or search.version != graph.state.version:
        return True
    return not all(_field_search.is_settled(found, spot) for spot in starts)
