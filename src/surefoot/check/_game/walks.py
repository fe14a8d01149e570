"""Spell out a plan as the waypoints of one walk, by the quickest edges."""

import heapq
from collections.abc import Callable, Container
from itertools import pairwise
from typing import NamedTuple

from surefoot._search.surfaces.surface import DEATH, DESTINATION
from surefoot._search.work_queue import SearchStage
from surefoot.check._game.edges import Edge
from surefoot.check._game.game_map import THOROUGH
from surefoot.check._game.plans import Planner, Situation
from surefoot.check._game.regions import Region
from surefoot.check._game.rule_book import GameState

_TICKS_A_MOVE = 20  # So that of two ways alike, the one with fewer moves is taken.


class Stride(NamedTuple):
    """An edge, taken in `state`. To set off the same things and land on any of `alike` will do."""

    edge: Edge
    state: GameState
    alike: Container[int] = ()


Walk = list[Stride]


def walk_to(end: Situation, planner: Planner) -> Walk | None:
    """In each region it takes all that is harmless first. Before the goal, only what it must."""
    walker = _Walker(planner)
    for before, after in pairwise(end.history()):
        assert after.way_in is not None
        if before.place == DEATH:
            walker.take([after.way_in])
            continue
        is_over = after.place in (DEATH, DESTINATION)
        alike = () if is_over else planner.region_of(after).places
        if not walker.leave(planner.region_of(before), after.way_in, alike):
            return None
    return walker.walk


class _Walker:
    def __init__(self, planner: Planner) -> None:
        self._regions, self._book = planner.regions, planner.regions.map.book
        self._place, self._state = planner.start.place, planner.start.state
        self.walk: Walk = []

    def leave(self, region: Region, way_out: Edge, alike: Container[int]) -> bool:
        def is_way_out(edge: Edge) -> bool:
            if way_out.target == DESTINATION:
                return edge.target == DESTINATION
            is_as_good = edge.target == way_out.target or edge.target in alike
            return is_as_good and self._choices(edge) == self._choices(way_out)

        def is_gain(edge: Edge) -> bool:
            after = self._regions.after_harmless(edge, self._state)
            return after is not None and after != self._state and edge.target in region.places

        while True:
            way = self._nearest(region, is_way_out) if way_out.target == DESTINATION else None
            if way is None and (gain := self._nearest(region, is_gain)):
                self.take(gain, region.places)
                continue
            way = way or self._nearest(region, is_way_out)
            if way is None and self._rejoin(region):
                continue
            self.take(way or [], alike)
            return way is not None

    def take(self, edges: list[Edge], alike: Container[int] = ()) -> None:
        for edge in edges:
            self.walk.append(Stride(edge, self._state, alike if edge is edges[-1] else ()))
            after = self._book.after(self._state, edge.fired)
            self._place, self._state = edge.target, self._state if after is None else after

    def _rejoin(self, region: Region) -> bool:
        """A move that joined the region may no longer work in this state. Search for another."""
        reached = [self._place]
        for place in reached:
            ends = (
                edge.target for edge in self._regions.edges(place, self._state) if not edge.fired
            )
            reached += (each for each in ends if each in region.places and each not in reached)
        lost, look_for = region.places.keys() - reached, self._regions.map.look_for
        stages = THOROUGH, SearchStage.REFINE
        return any(look_for(each, self._state, lost, stage) for stage in stages for each in reached)

    def _choices(self, edge: Edge) -> list[int]:
        return [each for each in edge.fired if each not in self._book.counted]

    def _nearest(self, region: Region, is_wanted: Callable[[Edge], bool]) -> list[Edge] | None:
        """Dijkstra's algorithm, over the edges that change nothing."""
        state, visited = self._state, set()
        queue: list[tuple[int, bool, list[Edge]]] = [(0, False, [])]
        while queue:
            ticks, is_found, way = heapq.heappop(queue)
            place = way[-1].target if way else self._place
            if is_found:
                return way
            if place in visited:
                continue
            visited.add(place)
            for edge in self._regions.edges(place, state):
                is_found = is_wanted(edge) and self._book.after(state, edge.fired) is not None
                is_inside = edge.target in region.places and edge.target not in visited
                if is_found or (is_inside and self._regions.after_harmless(edge, state) == state):
                    heapq.heappush(
                        queue, (ticks + edge.ticks + _TICKS_A_MOVE, is_found, [*way, edge])
                    )
        return None
