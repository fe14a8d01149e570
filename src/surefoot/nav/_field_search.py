"""Search back from a goal for the best way on from each spot, growing the graph where that helps.

The flood is Dijkstra's, from the goal and from each unexplored spot at a guess of its cost. If the
best way from a start leads to an unexplored spot, the graph is grown there, and flooded again.
When that takes long, an interim field leads as near as is known, by moves that can be undone.
"""

import heapq

from surefoot.nav._graph_builder import GraphBuilder
from surefoot.nav._records import FLOOR, WATER, FieldSearch, FlowField, Spot, SpotLink, WayOn
from surefoot.nav._spot_map import distance

_DETOUR = 2.0  # An unexplored way is guessed to take this many times a straight run.
# In ticks of work.
_LEAST_EXPLORING = 1_500  # Between two floods.
_INTERIM_EVERY = 10_000
_HOPE = 200_000  # After this much that leads no nearer, it says "no route", but searches on.
# With no route, the cost of ending on a spot: this, and more for each tile that it falls short.
_NO_ROUTE = 10_000_000
_TILE_SHORT = 2_000


def begin(graph: GraphBuilder, search: FieldSearch, goal: Spot, starts: list[Spot]) -> int:
    """Like `advance`, it returns its cost in ticks."""
    for spot in starts:
        graph.add(spot)
    search.stage, search.flood_goal, search.version = "flood", goal, graph.state.version
    search.starts, search.waiting, search.ways = tuple(starts), dict.fromkeys(starts), {}
    # Each entry is a cost, a spot, the link to take from it or (), and where that way ends.
    search.heap = [(0, goal, (), goal)]
    search.heap += [(_guess(graph, s, goal), s, (), s) for s in graph.state.frontier if s != goal]
    heapq.heapify(search.heap)
    return 1 + len(search.heap) // 2


def advance(graph: GraphBuilder, search: FieldSearch, budget: int) -> int:
    return _explore(graph, search) if search.stage == "explore" else _flood(graph, search, budget)


def is_settled(found: FlowField, spot: Spot) -> bool:
    """Whether the way from a spot is known to its end: the goal, or the nearest that there is."""
    way = found.ways.get(spot)
    return way is not None and (way.end == found.goal or way.cost >= _NO_ROUTE)


def _guess(graph: GraphBuilder, spot: Spot, goal: Spot) -> int:
    locate = graph.spots.locate
    return graph.ticks_for(_DETOUR * (1.0 + distance(locate(spot, 0), locate(goal, 0))))


def _flood(graph: GraphBuilder, search: FieldSearch, budget: int) -> int:
    heap, ways, waiting = search.heap, search.ways, search.waiting
    links_to, spent = graph.state.links_to, 1
    is_interim = search.stage == "interim"
    while heap and waiting and spent < budget:
        cost, spot, link, end = heapq.heappop(heap)
        if spot not in ways:
            ways[spot] = WayOn(cost, link or None, end)
            waiting.pop(spot, None)
            links = links_to.get(spot, ())
            spent += 1 + len(links) // 4
            for link in links:
                if link.start not in ways and (not is_interim or _can_be_undone(graph, link)):
                    heapq.heappush(heap, (cost + link.cost, link.start, link, end))
    if is_interim:
        if not (heap and waiting):
            search.interim = FlowField(search.flood_goal, ways, _has_hope(graph, search))
            _rest(search)
    elif not waiting:
        _finish_flood(graph, search)
    elif not heap:
        spent += _settle_for_nearest(graph, search)
    return spent


def _can_be_undone(graph: GraphBuilder, link: SpotLink) -> bool:
    """A guess: the way back has not always been tried."""
    if link.kind in ("teleport", "bounce") or link.start.moves or link.end.moves:
        return False
    return link.start.y - link.end.y < graph.tuning.jump_height


def _settle_for_nearest(graph: GraphBuilder, search: FieldSearch) -> int:
    """No way leads from the starts to the goal, so each spot that it can rest on becomes an end."""
    spots, place = graph.spots, graph.spots.locate(search.flood_goal, 0)
    ends = [s for s in graph.state.links_from if s.support in (FLOOR, WATER)]
    ends = [s for s in ends if s not in search.ways and spots.is_firm(s)]
    search.heap += [
        (_NO_ROUTE + round(_TILE_SHORT * distance(spot, place)), spot, (), spot)
        for spot in ends or search.waiting
    ]
    heapq.heapify(search.heap)
    return len(search.heap) // 2


def _has_hope(graph: GraphBuilder, search: FieldSearch) -> bool:
    """Hope is renewed whenever the ways that are known end a tile nearer to the goal."""
    ends = (search.ways[spot].end for spot in search.starts if spot in search.ways)
    left = min((_guess(graph, end, search.flood_goal) for end in ends), default=0)
    if search.least_left is None or left + graph.ticks_for(_DETOUR) <= search.least_left:
        search.least_left, search.explored_by_nearest = left, search.explored
    return search.explored < search.explored_by_nearest + _HOPE


def _finish_flood(graph: GraphBuilder, search: FieldSearch) -> None:
    found = search.found = FlowField(search.flood_goal, search.ways)
    ends = {found.ways[s].end for s in search.starts if not is_settled(found, s)}
    search.heap = sorted((_guess(graph, end, found.goal), end, 0) for end in ends)
    search.stage = "explore" if ends else "rest"
    if not ends:
        search.interim = search.least_left = None
        search.explored = search.explored_by_interim = 0
    search.allowance, search.ways = max(_LEAST_EXPLORING, 4 * len(found.ways)), {}


def _explore(graph: GraphBuilder, search: FieldSearch) -> int:
    """A* through unexplored spots, from where the starts' ways left off."""
    heap, state, goal = search.heap, graph.state, search.flood_goal
    _, spot, cost = heap[0]
    spent = graph.explore(spot) if spot in state.frontier else 1
    search.allowance -= spent
    search.explored += spent
    if spot not in state.frontier:
        heapq.heappop(heap)
        for link in state.links_from.get(spot, ()):
            if link.end == goal:
                search.allowance = 0
            elif link.end in state.frontier:
                so_far = cost + link.cost
                heapq.heappush(heap, (so_far + _guess(graph, link.end, goal), link.end, so_far))
        if search.allowance <= 0 or not heap:
            _rest(search)
            if search.explored > search.explored_by_interim + _INTERIM_EVERY:
                search.stage, search.explored_by_interim = "interim", search.explored
                search.waiting = dict.fromkeys(search.starts)
                spent += _settle_for_nearest(graph, search)
    return spent


def _rest(search: FieldSearch) -> None:
    """Until the next tick, when it is flooded again."""
    search.stage, search.heap, search.ways, search.due, search.version = "rest", [], {}, 0, -1
