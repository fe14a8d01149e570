"""Play a walk for real, in one leg for each thing that it sets off.

The map's edges were found from different exact states, so they cannot simply be joined. Each leg
is searched again from where the last one ended, with only the places along it as targets.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from surefoot._search.context import SearchContext
from surefoot._search.rollout.inputs import Inputs
from surefoot._search.rollout.nodes import SearchNode, rewound
from surefoot._search.surfaces.surface import DEATH, DESTINATION
from surefoot._search.work_queue import SearchStage
from surefoot.check._arrivals import Arrival
from surefoot.check._game.clocks import time_to_spare
from surefoot.check._game.edges import Edge, Waypoint
from surefoot.check._game.errands import Errand, ErrandSearch
from surefoot.check._game.game_world import GameWorld
from surefoot.check._game.regions import Ban, ban_on
from surefoot.check._game.rule_book import GameState
from surefoot.check._game.walks import Walk

_LONG_WALK = 30  # Edges. A longer one takes a comfortable window to be as good as any wider.


class Leg(NamedTuple):
    finish: Arrival
    context: SearchContext


class Race(NamedTuple):
    """A run against a rule's clock, which could have begun on any of `window` ticks."""

    tick: int
    end: int
    window: int


@dataclass
class Playthrough:
    """`weakest` is the edge that failed, or else the one with the tightest window."""

    node: SearchNode
    place: int
    inputs: Inputs = field(default_factory=list)
    legs: list[Leg] = field(default_factory=list)
    races: list[Race] = field(default_factory=list)
    fired: list[int] = field(default_factory=list)
    deaths: int = 0
    is_whole: bool = False
    window: int = 1 << 30
    weakest: Ban | None = None

    def copy(self) -> "Playthrough":
        inputs, legs, races, fired = self.inputs[:], self.legs[:], self.races[:], self.fired[:]
        return replace(self, inputs=inputs, legs=legs, races=races, fired=fired)


class LegSearch:
    """With `is_exact`, nothing is set off but what the walk sets off. Else what is harmless may."""

    def __init__(
        self, world: GameWorld, harmless: frozenset[int], *, is_timed: bool, is_exact: bool = False
    ) -> None:
        self._world, self._book = world, world.book
        self._is_timed = is_timed
        everything = frozenset(range(len(self._book.triggers)))
        self._watched = everything if is_exact else everything - harmless
        self._played = Playthrough(world.first.start, world.first.start_surface.id)
        self._pending: Walk = []  # The edges of the leg that is being put together.
        self._is_long = False

    def play(self, walk: Walk) -> Playthrough:
        self._is_long = len(walk) > _LONG_WALK
        for index, (edge, state, alike) in enumerate(walk):
            played = self._played
            if edge.source == DEATH:
                played.node = self._world.after_death(played.node)
                played.deaths += 1
                if self._world.surfaces[edge.target].is_air:
                    played.place = edge.target
                else:
                    self._wait(for_timers=False)
                continue
            self._pending.append(walk[index])
            fired = self._to_fire(edge, state)
            if fired or edge.target in (DEATH, DESTINATION) or index == len(walk) - 1:
                if not self._go_through(edge, fired, alike):
                    return self._played
                self._pending = []
            if self._played.place == DESTINATION:
                break
        self._played.is_whole = True
        return self._played

    def wait_for_timers(self) -> None:
        if not self._world.surfaces[self._played.place].is_air:
            self._wait(for_timers=True)

    def _to_fire(self, edge: Edge, state: GameState) -> tuple[int, ...]:
        """Not what changes nothing, nor what has been picked up already, in passing."""
        book, probe = self._book, self._played.node.state
        return tuple(
            index
            for index in (edge.waypoints[0].fired if edge.waypoints else edge.fired)
            if index in self._watched
            or (book.after(state, [index]) != state and probe.sees(book.triggers[index].thing.key))
        )

    def _go_through(self, edge: Edge, fired: tuple[int, ...], alike: Container[int]) -> bool:
        played = self._played
        corridor = tuple(each.edge.source for each in self._pending)
        first, *against_clock = edge.waypoints or [Waypoint(edge.target)]
        first = Waypoint(first.place, fired, corridor, alike=() if edge.waypoints else alike)
        if not self._go_to(first, self._is_timed, may_wait=True):
            return False
        if not against_clock:
            return True
        # The most forgiving moves may be too slow, or leave no time to spare.
        tries = []
        for is_timed in dict.fromkeys([self._is_timed, False]):
            self._played = played.copy()
            if all(self._go_to(each, is_timed, may_wait=False) for each in against_clock):
                self._note_race(played)
                tries.append(self._played)
                if self._played.window >= self._world.fair_window:
                    break
        self._played = max(tries, key=lambda each: each.window, default=self._played)
        return bool(tries)

    def _note_race(self, before: Playthrough) -> None:
        played, most = self._played, self._world.first.durations.max_window
        if self._is_timed:
            inputs = played.inputs[len(before.inputs) :]
            window = 1 + time_to_spare(self._world, before.node, inputs, most - 1)
            played.races += [Race(before.node.tick, played.node.tick, window)] * (window < most)
            if window < played.window:
                played.window, played.weakest = window, ban_on(*self._pending[-1][:2])

    def _go_to(self, waypoint: Waypoint, is_timed: bool, may_wait: bool) -> bool:
        played, world = self._played, self._world
        if waypoint.is_wait:
            self._wait(for_timers=True)
        if played.place == DESTINATION or (played.place == waypoint.place and not waypoint.fired):
            return True
        if waypoint.is_wait or not world.is_place(played.place):
            return played.place == waypoint.place

        best: tuple[ErrandSearch, Inputs] | None = None
        for search, wait in self._searches(waypoint, is_timed, may_wait):
            if best is None or _window_of(search) > _window_of(best[0]):
                best = search, wait
            if _window_of(best[0]) >= world.fair_window:
                break
        assert best is not None
        search, wait = best
        self._note_weakest(search)
        if search.finish is None:
            return False
        played.inputs += wait + _inputs_to(search.finish.node)
        played.legs.append(Leg(search.finish, search.context))
        played.node = search.finish.node
        fired, played.place = world.surface_map.split(search.finish.surface.id)
        played.fired += fired
        return True

    def _searches(
        self, waypoint: Waypoint, is_timed: bool, may_wait: bool
    ) -> Iterator[tuple[ErrandSearch, Inputs]]:
        """Along the corridor; the same once crumbled planks are back; and then by any way."""
        played, world = self._played, self._world
        start = world.fresh(played.node, self._watched.union(waypoint.fired))
        starts: list[tuple[SearchNode, Inputs]] = [(start, [])]
        if may_wait and start.state.has_timers:
            rested, fired, place = world.at_rest(start)
            if place == played.place and not fired:
                starts.append(
                    (world.fresh(rested, self._watched.union(waypoint.fired)), rested.inputs)
                )

        ends = {world.surface_map.joined(waypoint.fired, waypoint.place)}
        if waypoint.fired:
            ends.update(world.landings(waypoint.fired, waypoint.alike, start))
        last = world.markers_of(waypoint.fired) or [waypoint.place]
        corridor = {*waypoint.corridor, *last} - {DEATH}
        aim = None if last == [DEATH] else world.surfaces[last[-1]].bounds
        durations = world.first.durations
        hope = 0 if self._is_long else min(played.window, durations.max_window)
        window = max(hope, durations.comfortable_window) if is_timed else 0
        for is_wide in (False, True):
            wanted = (
                world.with_surroundings(corridor | {played.place}, start) if is_wide else corridor
            )
            targets = [world.surfaces[each] for each in sorted(wanted - {played.place})]
            stage = SearchStage.REFINE if is_wide else SearchStage.DODGE
            for node, wait in starts:
                where = [(world.surfaces[played.place], node)]
                errand = Errand(
                    where, targets, ends, stage, waypoint.place == DEATH, window, aim=aim
                )
                yield world.run(errand), wait

    def _wait(self, for_timers: bool) -> None:
        played, world = self._played, self._world
        node, fired, played.place = world.at_rest(world.fresh(played.node), for_timers)
        played.node = node
        played.inputs += node.inputs
        played.fired += fired

    def _note_weakest(self, search: ErrandSearch) -> None:
        """The first edge of the leg that leads to a place with no better way than the leg's."""
        played, window = self._played, _window_of(search)
        if window < played.window:
            played.window = window
            for edge, state, _ in self._pending:
                played.weakest = ban_on(edge, state)
                arrivals = search.arrivals.get(edge.target)
                if not arrivals or arrivals[0].window <= window:
                    break


def _window_of(search: ErrandSearch) -> int:
    return search.finish.window if search.finish else -1


def _inputs_to(node: SearchNode) -> Inputs:
    return rewound(node, [], -1, SearchNode(node.state, None, []))[1]
