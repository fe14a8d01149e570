"""Questions about a whole game: a route, what it needs, and where a player gets stuck."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

from surefoot._search.surfaces.surface import DEATH, DESTINATION
from surefoot._search.work_queue import SearchStage
from surefoot.check._game.game_map import GameMap
from surefoot.check._game.game_world import Aside, GameWorld
from surefoot.check._game.legs import LegSearch, Playthrough
from surefoot.check._game.plans import Planner, Situation
from surefoot.check._game.regions import Ban, Region, Regions
from surefoot.check._game.rule_book import GameState
from surefoot.check._game.walks import walk_to

_MOST_PLANS = 12  # How many plans are played, in search of one that works,
_MOST_TIGHT_PLANS = 4  # and in search of one that is more forgiving.
_EVERY_SET_UP_TO = 4  # With more things to miss, a player misses one of them, or all.
_MOST_SOFTLOCKS = 12
_SECONDS_ASIDE = 10_000  # Of play, simulated from one place, where no verdict hangs on it.


class Softlock(NamedTuple):
    """`way_in` is None if it could not be played, so that the softlock is in doubt."""

    places: list[int]
    way_in: Playthrough | None


class GameSearch:
    def __init__(self, world: GameWorld, is_quick: bool) -> None:
        self.world, self._book = world, world.book
        self.map = GameMap(world)
        self._is_quick = is_quick
        self._planners: dict[frozenset[int], Planner] = {}
        self._is_safe: dict[Hashable, bool] = {}
        self._is_won: Callable[[Situation], bool] = lambda each: each.place == DESTINATION
        # The state with the most in it, of those in which each place has been reached.
        self.richest: dict[int, GameState] = {}

    def route(self) -> Playthrough | None:
        """The most forgiving that it finds, with no death if that can be."""
        bans: set[Ban] = set()
        best: Playthrough | None = None
        tight_plans = 0
        for _ in range(_MOST_PLANS):
            plan = self._plan_route(bans, tries_hard=best is None)
            if plan is None:
                break
            played = self._play(*plan, is_exact=False)
            if played.is_whole:
                best = played if best is None or played.window > best.window else best
                tight_plans += 1
                is_fair = played.window >= self.world.fair_window
                if is_fair or self._is_quick or tight_plans == _MOST_TIGHT_PLANS:
                    break
            if played.weakest is None or played.weakest in bans:
                break
            bans.add(played.weakest)
        return best

    def has_plan(self) -> bool:
        """Whether the map leads to the goal. Only a route that has been played proves it."""
        return self._can_win(frozenset(), self._planner().start)

    def needed(self) -> list[str]:
        """The items and power-ups without which no way to the goal was found."""
        start, groups = self._planner().start, self._book.groups()
        lost = (name for name, each in groups.items() if not self._can_win(each, start))
        return [name for name in lost if not self.world.is_spent]

    def explore(self, has_route: bool) -> None:
        """Go everywhere, and then try everything for what has still not been reached."""
        while not self.world.is_spent:
            planner = self._planner()
            _, visited = planner.search(planner.start, lambda _: False)
            for region in dict.fromkeys(map(planner.region_of, visited)):
                for place in region.places:
                    known = self.richest.get(place, region.state)
                    self.richest[place] = max(region.state, known, key=_wealth)
            if has_route:  # No plan leads to the places that are behind the goal.
                best = max(self.richest.values(), key=_wealth, default=GameState())
                self.richest = dict.fromkeys(self.map.nodes, best) | self.richest
            found = [
                self.map.look_for_objects(*each, self.map.nodes) for each in self.richest.items()
            ]
            if not any(found):
                return
            self._forget()

    def softlocks(self, has_route: bool) -> list[Softlock]:
        """With no route to a goal, it is enough to get back to the start."""
        if not has_route:
            self._is_won = self._is_home
            self._is_safe.clear()
        found: dict[tuple[int, ...], list[Softlock]] = {}
        for withheld in self._things_to_miss():
            for situation in self._first_stuck(withheld):
                assert situation.way_in is not None
                places = list(self._planner().region_of(situation).places)
                choices = tuple(n for n in situation.way_in.fired if not self.map.only_opens(n))
                alike = found.setdefault(choices, [])
                if not any(each.way_in and situation.place in each.places for each in alike):
                    alike[:] = [each for each in alike if situation.place not in each.places]
                    way_in = self._way_into(situation, withheld)
                    if way_in or not self._is_safe_in(situation):
                        alike.append(Softlock(places, way_in))
                if sum(map(len, found.values())) >= _MOST_SOFTLOCKS:
                    return list(chain(*found.values()))
        return list(chain(*found.values()))

    def wealth_at(self, place: int) -> tuple[int, int]:
        return _wealth(self.richest[place])

    # The route.

    def _plan_route(
        self, bans: Collection[Ban], tries_hard: bool
    ) -> tuple[Situation, Planner] | None:
        if tries_hard and not self.has_plan():
            return None
        for may_die in (False, True):
            planner = (
                Planner(Regions(self.map, bans=bans), may_die)
                if bans
                else Planner(self._planner().regions, may_die)
            )
            end, visited = planner.search(planner.start, self._is_won)
            if end:
                return self._with_least(end, planner, bans, self._is_won)
            regions = dict.fromkeys(map(planner.region_of, visited))
            seeks_no_death = tries_hard and not (may_die or self._is_quick)
            if seeks_no_death and self._try_everything(regions, frozenset(), is_aside=True):
                self._forget()
                return self._plan_route(bans, tries_hard)
        return None

    def _with_least(
        self,
        end: Situation,
        planner: Planner,
        bans: Collection[Ban],
        is_end: Callable[[Situation], bool],
    ) -> tuple[Situation, Planner]:
        """Leave out each thing that the plan can do without, by the moves already known."""
        for group in self._groups_to_miss(with_choices=True):
            used: set[int] = set()
            for each in end.history():
                used.update(each.way_in.fired if each.way_in else ())
                used.update(
                    planner.region_of(each).taken if self.world.is_place(each.place) else ()
                )
            if not used.isdisjoint(group):
                regions = Regions(self.map, planner.regions.withheld | group, bans, searches=False)
                poorer = Planner(regions, planner.may_die)
                other = poorer.search(poorer.start, is_end)[0]
                if other and other.deaths <= end.deaths:
                    end, planner = other, poorer
        return end, planner

    def _play(self, end: Situation, planner: Planner, is_exact: bool) -> Playthrough:
        book = self._book
        harmless = frozenset(filter(self.map.only_opens, range(len(book.triggers))))
        harmless -= book.timed | book.teleports | (book.checkpoints if end.deaths else frozenset())
        legs = LegSearch(
            self.world, harmless, is_timed=not (self._is_quick or is_exact), is_exact=is_exact
        )
        walk = walk_to(end, planner)
        played = legs.play(walk or [])
        if walk is None:
            played.is_whole = False
        elif is_exact and played.is_whole:
            legs.wait_for_timers()
        return played

    # Softlocks.

    def _groups_to_miss(self, with_choices: bool = False) -> list[frozenset[int]]:
        """All that give one item go together. A choice need not be withheld: it is a branch."""
        book = self._book
        groups = list(book.groups().values())
        loose = (
            set(range(len(book.triggers))).difference(*groups) - book.teleports - book.checkpoints
        )
        groups += [frozenset([index]) for index in sorted(loose)]
        if with_choices:
            return groups
        harmless = (frozenset(filter(self.map.only_opens, group)) for group in groups)
        return [group for group in harmless if group]

    def _things_to_miss(self) -> list[frozenset[int]]:
        """The most first, as that gives the shortest way in."""
        groups = self._groups_to_miss()
        count = len(groups)
        sizes = range(count, -1, -1) if count <= _EVERY_SET_UP_TO else (count, 1, 0)
        return [
            frozenset[int]().union(*some) for size in sizes for some in combinations(groups, size)
        ]

    def _first_stuck(self, withheld: frozenset[int]) -> Iterator[Situation]:
        """The steps from where the game can be won to where it cannot, nearest the start first."""
        planner = self._planner(withheld)
        queue, visited = deque([planner.start]), set()
        while queue and not self.world.is_spent:
            situation = queue.popleft()
            if situation.place == DESTINATION or (key := planner.key(situation)) in visited:
                continue
            visited.add(key)
            if situation.previous is None or self._is_safe_in(situation):
                queue += planner.after(situation)
            elif not self.world.is_spent:
                yield situation

    def _is_safe_in(self, situation: Situation) -> bool:
        return self._can_win(frozenset(), Situation(*situation[:3]))

    def _way_into(self, stuck: Situation, withheld: frozenset[int]) -> Playthrough | None:
        """It counts only if the state that it really ends in has no way out either."""

        def is_as_stuck(each: Situation) -> bool:
            is_same_step = each.way_in and stuck.way_in and each.way_in[:3] == stuck.way_in[:3]
            return bool(is_same_step) and not self._is_safe_in(each)

        played = self._play(
            *self._with_least(stuck, self._planner(withheld), (), is_as_stuck), True
        )
        state = self._book.after(GameState(), played.fired)
        if not played.is_whole or state is None or not self.world.is_place(played.place):
            return None
        checkpoint = next((n for n in played.fired[::-1] if n in self._book.checkpoints), None)
        self.map.add_node(played.place, played.node)
        if rested := self.world.after_letting_go(played.node):
            self.map.add_node(played.place, rested)
        self._is_safe = {key: True for key, is_safe in self._is_safe.items() if is_safe}
        return None if self._is_safe_in(Situation(played.place, state, checkpoint)) else played

    def _is_home(self, situation: Situation) -> bool:
        """A start in the air cannot be gone back to, so what it falls to counts."""
        start, state = self.map.start, GameState()
        homes = {start}
        if self.world.first.start_surface.is_air:
            homes.update(edge.target for edge in self.map.edges(start, state))
        if situation.place == DESTINATION:
            return True
        return not homes.isdisjoint(self._planner().region_of(situation).places)

    # Whether it can be won.

    def _can_win(self, withheld: frozenset[int], start: Situation) -> bool:
        """No is said only once every move has been tried, from everywhere that it leads."""
        while not self.world.is_spent:
            planner = self._planner(withheld)
            known = {} if withheld else self._is_safe
            if (answer := known.get(planner.key(start))) is not None:
                return answer

            def is_end(
                each: Situation, planner: Planner = planner, known: dict[Hashable, bool] = known
            ) -> bool:
                return self._is_won(each) or known.get(planner.key(each), False)

            end, visited = planner.search(start, is_end)
            if end:
                known.update(
                    (planner.key(each), True) for each in end.history() if each.place != DEATH
                )
                return True
            regions = dict.fromkeys(map(planner.region_of, visited))
            if not self._try_everything(regions, withheld, is_aside=bool(withheld)):
                known.update((planner.key(each), False) for each in visited)
                return False
            self._forget()
        return False

    def _try_everything(
        self, regions: Collection[Region], withheld: frozenset[int], is_aside: bool
    ) -> bool:
        """True as soon as it finds a new move in one of them."""
        most_ticks = _SECONDS_ASIDE * round(self.world.first.tuning.rate)
        aside = Aside(most_ticks, withheld) if is_aside else None
        for region in regions:
            places, state = region.places, region.state
            edges = [edge for each in region.edges.values() for edge in each]
            if not self.map.is_walled_in(places, state, withheld):
                known = {edge.target for edge in edges if not edge.fired}.union(places)
                known |= self._markers_done_with(region, withheld)
                found = [
                    self.map.look_around(each, state, known, SearchStage.REFINE, aside)
                    for each in places
                ]
                if any(found):
                    return True
            # A death may be a way out of a trap.
            if not is_aside and all(edge.target != DEATH for edge in edges):
                if any(self.map.look_for_death(each, state) for each in places):
                    return True
        return False

    def _markers_done_with(self, region: Region, withheld: frozenset[int]) -> set[int]:
        """Those of no use, and those that can be set off without leaving the region.

        A power-up, clock or teleport is tried again: how it is met decides where it leads.
        """
        book, markers_of = self._book, self.world.markers_of
        edges = (edge for each in region.edges.values() for edge in each)
        done = {n for edge in edges if edge.target in region.places for n in edge.fired}
        done -= book.timed | book.power_ups | book.teleports
        done |= withheld | book.checkpoints if withheld else frozenset()
        return set(markers_of(done)).difference(markers_of(set(range(len(book.triggers))) - done))

    def _planner(self, withheld: frozenset[int] = frozenset()) -> Planner:
        if withheld not in self._planners:
            self._planners[withheld] = Planner(Regions(self.map, withheld, is_hasty=self._is_quick))
        return self._planners[withheld]

    def _forget(self) -> None:
        """New moves may join regions."""
        self._planners.clear()
        self._is_safe.clear()


def _wealth(state: GameState) -> tuple[int, int]:
    return len(state.settings) + len(state.unlocked), len(state.changed) + len(state.items)
