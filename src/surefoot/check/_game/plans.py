"""Search the choices of a game: from region to region, through deaths and checkpoints too."""

import heapq
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from surefoot._search.surfaces.surface import DEATH, DESTINATION
from surefoot.check._game.edges import Edge
from surefoot.check._game.regions import Region, Regions
from surefoot.check._game.rule_book import GameState

_DEEPEST_DIG = 3


class Situation(NamedTuple):
    """A player who has just come to `place`, by the edge `way_in` out of `previous`.

    `dug` are blocks whose removal has led nowhere new. Only a few more are tried, each beside the
    last, or every set of a level's bricks would be a state.
    """

    place: int
    state: GameState
    checkpoint: int | None = None
    previous: "Situation | None" = None
    way_in: Edge | None = None
    deaths: int = 0
    dug: tuple[int, ...] = ()

    def history(self) -> "list[Situation]":
        """From the start."""
        chain = [self]
        while chain[-1].previous is not None:
            chain.append(chain[-1].previous)
        return chain[::-1]


class Planner:
    """Without `may_die`, a death is a dead end, and checkpoints do not count."""

    def __init__(self, regions: Regions, may_die: bool = True) -> None:
        self.regions = regions
        self._map, self._book = regions.map, regions.map.book
        self.may_die = may_die
        self._checkpoints = self._book.checkpoints if may_die else frozenset()

    @property
    def start(self) -> Situation:
        return Situation(self._map.start, GameState())

    def region_of(self, situation: Situation) -> Region:
        return self.regions.at(situation.place, situation.state)

    def key(self, situation: Situation) -> Hashable:
        """Equal for situations that have the same future."""
        if situation.place == DESTINATION:
            return DESTINATION
        place = situation.place if self._checkpoints else None
        return self.region_of(situation), place, situation.checkpoint, situation.dug[-1:]

    def search(
        self, start: Situation, is_end: Callable[[Situation], bool]
    ) -> tuple[Situation | None, list[Situation]]:
        """The first end found, with as few deaths as can be, and all that was visited."""
        visited: dict[Hashable, Situation] = {}
        queue = [(self._rank(start), 0, start)]
        count = 0
        while queue and not self._map.world.is_spent:
            _, _, situation = heapq.heappop(queue)
            if is_end(situation):
                return situation, list(visited.values())
            key = self.key(situation)
            if key not in visited and situation.place != DESTINATION:
                visited[key] = situation
                for following in self.after(situation):
                    count += 1
                    heapq.heappush(queue, (self._rank(following), count, following))
        return None, list(visited.values())

    def after(self, situation: Situation) -> Iterator[Situation]:
        """One for each way out of its region, and each new checkpoint in it."""
        region = self.region_of(situation)
        self._map.world.count_step()
        places, seen = [situation.place], {situation.place}
        for place in places:
            for edge in region.edges[place]:
                state = self._book.after(region.state, edge.fired) if edge.fired else region.state
                checkpoint = self._checkpoint_after(edge, situation.checkpoint)
                if state is None:
                    continue
                if edge.target not in region.places or (state, checkpoint) != (
                    region.state,
                    situation.checkpoint,
                ):
                    following = Situation(edge.target, state, checkpoint, situation, edge)
                    yield from self._settled(following._replace(deaths=situation.deaths), region)
                elif edge.target not in seen:
                    seen.add(edge.target)
                    places.append(edge.target)
            # What only a harmless change led to may be out of reach of the edges that are left.
            if place == places[-1] and not self._checkpoints:
                places += [each for each in region.places if each not in seen]
                seen.update(places)

    def _settled(self, situation: Situation, left: Region) -> Iterator[Situation]:
        """A death goes on to the respawn, and a dig is judged by what it opens."""
        before, edge = situation.previous, situation.way_in
        assert before is not None
        assert edge is not None
        block = self._book.block_dug(edge.fired)
        if before.dug and not self._map.world.are_side_by_side(before.dug[-1], block):
            return
        if situation.place == DEATH:
            if not self.may_die:
                return
            respawn = self._map.respawn(situation.checkpoint, situation.state)
            if (state := self._book.after(situation.state, respawn.fired)) is not None:
                checkpoint = self._checkpoint_after(respawn, situation.checkpoint)
                yield Situation(
                    respawn.target, state, checkpoint, situation, respawn, situation.deaths + 1
                )
        elif situation.place == DESTINATION:
            yield situation
        elif block is not None and not self._opens_anything(self.region_of(situation), left, block):
            if len(before.dug) < _DEEPEST_DIG:
                yield situation._replace(dug=(*before.dug, block))
        else:
            yield situation

    def _opens_anything(self, region: Region, before: Region, block: int) -> bool:
        world = self._map.world
        new = _within_a_move(region) - _within_a_move(before)
        return any(not world.is_where_thing_was(place, block) for place in new)

    def _checkpoint_after(self, edge: Edge, checkpoint: int | None) -> int | None:
        return next(
            (each for each in reversed(edge.fired) if each in self._checkpoints), checkpoint
        )

    def _rank(self, situation: Situation) -> tuple[int, ...]:
        """Power-ups first, and then whatever is nearest to the goal."""
        state = situation.state
        powers = len(state.settings) + len(state.unlocked)
        gap = self._map.world.gap_to_goal(situation.place)
        return (
            situation.deaths,
            situation.place != DESTINATION,
            len(situation.dug),
            -powers,
            gap,
        )


def _within_a_move(region: Region) -> set[int]:
    return {edge.target for edges in region.edges.values() for edge in edges} - {DEATH}
