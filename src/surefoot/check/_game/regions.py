"""Take together all that a player can do and come back from, and that only opens things.

"What can I reach with what I hold?", repeated until nothing is new. What is left are the real
choices: a drop with no way back, a key that fits two doors, a lever, a curse.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from surefoot._search.surfaces.surface import DEATH, DESTINATION
from surefoot._search.work_queue import SearchStage
from surefoot.check._game.edges import Edge
from surefoot.check._game.game_map import THOROUGH, GameMap
from surefoot.check._game.rule_book import GameState

Ban = tuple[int, int, object]
"""An edge not to be used: its source, its target, and how it is made."""

_EFFORTS = (None, SearchStage.PLAIN, THOROUGH)  # None plays only the moves already found.


@dataclass(eq=False)
class Region:
    """Places that all lead to each other, in `state`, which has all that can be had in them."""

    state: GameState
    places: dict[int, None]
    taken: set[int] = field(default_factory=set)  # The triggers that led to `state`.
    edges: dict[int, list[Edge]] = field(default_factory=dict)  # By source. Exits too.


def ban_on(edge: Edge, state: GameState) -> Ban:
    return edge.source, edge.target, (edge.in_passing, state.settings, state.unlocked)


class Regions:
    """For a player who never sets off the `withheld` triggers. It `searches` for moves it lacks,
    but if it `is_hasty`, no longer once it has found a goal.
    """

    def __init__(
        self,
        game_map: GameMap,
        withheld: frozenset[int] = frozenset(),
        bans: Collection[Ban] = (),
        searches: bool = True,
        is_hasty: bool = False,
    ) -> None:
        self.map = game_map
        self.withheld = withheld
        # The dearer moves that a poorer player needs were mostly found on the way to being rich.
        self.efforts = _EFFORTS[: 1 if not searches else 2 if withheld else 3]
        self.is_hasty = is_hasty
        self._bans = bans
        self._regions: dict[tuple[int, GameState], Region] = {}

    def at(self, place: int, state: GameState) -> Region:
        if (place, state) not in self._regions:
            region = _Growth(self, place, state).finished()
            region = self._regions.get((place, region.state), region)
            self._regions.update(dict.fromkeys(((p, region.state) for p in region.places), region))
            self._regions[place, state] = region
        return self._regions[place, state]

    def edges(self, place: int, state: GameState) -> list[Edge]:
        return [
            edge
            for edge in self.map.edges(place, state)
            if self.withheld.isdisjoint(edge.sets_off)
            and not (self._bans and ban_on(edge, state) in self._bans)
        ]

    def after_harmless(self, edge: Edge, state: GameState) -> GameState | None:
        """The state after an edge, unless that is a choice or ends the game."""
        if edge.target in (DESTINATION, DEATH):
            return None
        if not edge.fired:
            return state
        after = self.map.book.after(state, edge.fired)
        is_harmless = after == state or all(self.map.only_opens(each) for each in edge.fired)
        return after if is_harmless else None


class _Growth:
    """Cheap work comes first: a search goes further only where nothing else adds to the region."""

    def __init__(self, regions: Regions, entry: int, state: GameState) -> None:
        self._regions, self._map = regions, regions.map
        self._region = Region(state, {})
        self._seen: set[int] = set()  # Places, and the markers of triggers, that are not sought.
        self._to_do: list[dict[int, None]] = [{} for _ in regions.efforts]
        self._dead_ends: set[int] = set()  # Known to have no way back, for now.
        self._queued_for = state
        self._add(entry)

    def finished(self) -> Region:
        region, world = self._region, self._map.world
        while not world.is_spent and (job := self._next_job()):
            place, effort = job
            world.count_step()
            self._follow_edges(place, effort)
            if effort is not None and self._map.look_around(
                place, region.state, self._seen, effort
            ):
                self._dead_ends.clear()
                self._queue(place)
        region.edges = {place: self._regions.edges(place, region.state) for place in region.places}
        return region

    def _next_job(self) -> tuple[int, SearchStage | None] | None:
        state, before = self._region.state, self._queued_for
        if state != before and not self._to_do[0]:
            self._queued_for = state
            self._dead_ends.clear()
            for place in self._region.places:
                if not self._map.looks_alike(place, before, state):
                    self._queue(place)
        is_over = self._regions.is_hasty and DESTINATION in self._seen
        for effort, places in zip(
            self._regions.efforts, self._to_do[: 1 if is_over else None], strict=False
        ):
            for place in places:
                del places[place]
                return place, effort
        return None

    def _follow_edges(self, place: int, effort: SearchStage | None) -> None:
        region = self._region
        for edge in self._regions.edges(place, region.state):
            if not edge.fired:
                self._seen.add(edge.target)
                if edge.target in region.places:
                    continue
            elif edge.target != DEATH:
                self._seen.update(self._map.world.markers_of(edge.fired))
            after = self._regions.after_harmless(edge, region.state)
            if after is None or (after == region.state and edge.target in region.places):
                continue
            way = self._way_back(edge.target, after)
            if way is None and effort is not None:
                if self._map.look_for(edge.target, after, region.places, effort):
                    self._dead_ends.clear()
                    way = self._way_back(edge.target, after)
            if way is not None and self._take([edge, *way]):
                self._queue(place)  # Its other edges were those of the state before.
                return

    def _way_back(self, start: int, state: GameState) -> list[Edge] | None:
        places = self._region.places
        if start in places:
            return []
        is_same_state = state == self._region.state
        avoided = self._dead_ends if is_same_state else set()
        visited = {start}
        waiting: list[tuple[int, GameState, list[Edge]]] = (
            [] if start in avoided else [(start, state, [])]
        )
        for place, now, way in waiting:
            for edge in self._regions.edges(place, now):
                if edge.target not in visited and edge.target not in avoided:
                    if (after := self._regions.after_harmless(edge, now)) is not None:
                        if edge.target in places:
                            return [*way, edge]
                        visited.add(edge.target)
                        waiting.append((edge.target, after, [*way, edge]))
        avoided |= visited
        return None

    def _take(self, loop: list[Edge]) -> bool:
        """True if it changed the state."""
        region, before = self._region, self._region.state
        for edge in loop:
            after = self._map.book.after(region.state, edge.fired)
            if after is not None and after != region.state:
                region.state = after
                region.taken.update(edge.fired)
            if edge.target not in region.places:
                self._add(edge.target)
        return region.state != before

    def _add(self, place: int) -> None:
        self._region.places[place] = None
        self._seen.add(place)
        self._queue(place)

    def _queue(self, place: int) -> None:
        for places in self._to_do:
            places[place] = None
