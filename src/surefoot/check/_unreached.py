"""List what the search did not reach, each with its nearest miss."""

import math
from collections.abc import Callable, Iterator
from typing import Literal, get_args

from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.origin import Origin
from surefoot._search.pruning.targets import Targets
from surefoot._search.rollout.inputs import NEUTRAL, repeated
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.patch import Patch, point
from surefoot._search.surfaces.surface import DESTINATION, Surface, SurfaceKind, nearest_pair
from surefoot._simulation.probe import DOWN, UP
from surefoot._world.rooms import OUTSIDE
from surefoot._world.units import UNIT, UNITS_PER_TILE, to_units
from surefoot.check._goals_and_objects import is_goal
from surefoot.check._positions import areas_of, position_of, position_on
from surefoot.check._report import Unreached
from surefoot.check._route_search import RouteSearch

_Kind = Literal["goal", "object", "surface"]
_MOST_SOURCES = 3  # How many of the nearest surfaces a miss is tried from.
_NEAR_ENOUGH = UNIT // 8  # A surface must promise to come this much nearer to be tried.


class MissSearch:
    def __init__(
        self,
        search: RouteSearch,
        has_route: bool,
        is_never_missed: Callable[[Surface], bool] = lambda _: False,
    ) -> None:
        self._has_route, self._is_never_missed = has_route, is_never_missed
        self._search, self._context = search, search.context
        surfaces = self._context.surfaces
        self._reached = [surfaces[each] for each in search.arrivals if each != DESTINATION]
        self._pass = SearchPass(self._context, Targets(self._context.has_depth))
        self._generators: dict[int, LinkGenerator] = {}
        level = self._context.level
        walls = (shape.bounds[4] for shape in level.shapes if shape.name == OUTSIDE)
        self._roof = to_units(next(walls, 1e9) if level.is_height_map else level.size[1])

    def unreached(self) -> list[Unreached]:
        """Goals, then objects, then surfaces, and of each the nearest misses first."""
        found = [self._describe(each) for each in self._context.surfaces if self._is_missed(each)]
        return sorted(found, key=lambda each: (get_args(_Kind).index(each.kind), each.short_by))

    def _kind_of(self, surface: Surface) -> _Kind:
        if surface.kind is not SurfaceKind.MARKER:
            return "surface"
        return "goal" if is_goal(self._context, surface) else "object"

    def _is_missed(self, surface: Surface) -> bool:
        search, bounds = self._search, surface.bounds
        if surface.kind in (SurfaceKind.ENDING, SurfaceKind.AIR) or surface.id in search.arrivals:
            return False
        if self._is_never_missed(surface):
            return False
        if is_goal(self._context, surface) and not self._has_route:
            return True
        if surface.kind is SurfaceKind.MARKER:
            return surface.id not in search.touched
        # Neither the level's roof nor a floor with no room to move is meant to be stood on.
        is_roof = bounds.y0 >= self._roof
        is_slot = bounds.x0 == bounds.x1 and bounds.z0 == bounds.z1
        return not is_roof and not is_slot

    def _describe(self, surface: Surface) -> Unreached:
        nearest, distance = self._nearest_miss(surface)
        return Unreached(
            kind=self._kind_of(surface),
            name=surface.name,
            position=position_on(surface, nearest),
            nearest=position_of(nearest),
            short_by=round(distance / UNITS_PER_TILE, 3),
            areas=areas_of([surface]),
        )

    def _nearest_miss(self, target: Surface) -> tuple[Patch, float]:
        """The nearest that the feet came in any rollout, and how far that is from `target`.

        A surface's patches only say where to try from: parts of them may be out of reach.
        """
        search = self._search

        def gap(feet: Patch) -> float:
            return target.patch_nearest(feet).gap_to(feet)

        aims = [target.id, DESTINATION] if is_goal(self._context, target) else [target.id]
        visited = [point(*search.misses[aim].position) for aim in aims if aim in search.misses]
        untried = list(self._reached)
        for _ in range(min(_MOST_SOURCES, len(untried))):
            ours, theirs = nearest_pair(target, untried)
            if any(gap(feet) <= ours.gap_to(theirs) + _NEAR_ENOUGH for feet in visited):
                break
            source = self._context.surfaces[theirs.surface]
            untried.remove(source)
            visited += self._approaches(source, target, ours)
        nearest = min(visited, key=gap)
        return nearest, gap(nearest)

    def _approaches(self, source: Surface, target: Surface, aim: Patch) -> Iterator[Patch]:
        """Where the feet get to from `source`: on arriving, by its best move, or staying on it."""
        state = self._search.arrivals[source.id][0].node.state
        yield point(state.x, state.y, state.z)
        if self._search.is_spent:
            return
        if miss := self._generator_on(source.id).nearest_miss(target):
            yield point(*miss.position)
        # Moves take off only from runs across a surface, which leaves out climbing and riding.
        context, stays = self._context, []
        if source.kind is SurfaceKind.LADDER:
            stays = [repeated(way, context.durations.longest_wait) for way in (UP, DOWN)]
        elif source.moves:
            stays = [repeated(NEUTRAL, context.probed_level.period_of(source.moving_shape))]
        for inputs in stays:
            outcome = context.rollout.play(state, inputs, 0, source.id, aim=aim)
            if math.isfinite(outcome.distance):
                yield point(*outcome.nearest)

    def _generator_on(self, surface: int) -> LinkGenerator:
        if surface not in self._generators:
            arrival = self._search.arrivals[surface][0]
            origin = Origin(self._pass, arrival.surface, arrival.node, 0)
            self._generators[surface] = LinkGenerator(origin, stops_at_destination=False)
            self._generators[surface].make_all_runs()
        return self._generators[surface]
