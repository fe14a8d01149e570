"""List what the search did not reach, each with its nearest miss."""

from typing import Literal, get_args

from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.origin import Origin
from surefoot._search.pruning.targets import Targets
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.patch import Patch, point
from surefoot._search.surfaces.surface import DESTINATION, Surface, SurfaceKind, nearest_pair
from surefoot._world.units import UNIT, UNITS_PER_TILE
from surefoot.check._goals_and_objects import is_goal
from surefoot.check._positions import areas_of, point_nearest, position_of, position_on
from surefoot.check._report import Unreached
from surefoot.check._route_search import RouteSearch

_Kind = Literal["goal", "object", "surface"]


class MissSearch:
    def __init__(self, search: RouteSearch) -> None:
        self._search, self._context = search, search.context
        surfaces = self._context.surfaces
        self._reached = [surfaces[each] for each in search.arrivals if each != DESTINATION]
        self._pass = SearchPass(self._context, Targets(self._context.has_depth))
        self._generators: dict[int, LinkGenerator] = {}

    def unreached(self) -> list[Unreached]:
        """Goals, then objects, then surfaces, and of each the nearest misses first."""
        found = [self._describe(each) for each in self._context.surfaces if self._is_missed(each)]
        return sorted(found, key=lambda each: (get_args(_Kind).index(each.kind), each.short_by))

    def _kind_of(self, surface: Surface) -> _Kind:
        if surface.kind is not SurfaceKind.MARKER:
            return "surface"
        return "goal" if is_goal(self._context, surface) else "object"

    def _is_missed(self, surface: Surface) -> bool:
        search, level, bounds = self._search, self._context.level, surface.bounds
        if surface.kind in (SurfaceKind.ENDING, SurfaceKind.AIR) or surface.id in search.arrivals:
            return False
        if is_goal(self._context, surface) and search.finish is None:
            return True
        if surface.kind is SurfaceKind.MARKER:
            return surface.id not in search.touched
        # Neither the roof of a side view nor a floor with no room to move is meant to be stood on.
        is_roof = not level.is_height_map and bounds.y0 >= level.size[1] * UNIT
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

    def _nearest_miss(self, surface: Surface) -> tuple[Patch, float]:
        """The nearest place to stand, unless a move came nearer."""
        search = self._search
        ours, theirs = nearest_pair(surface, self._reached)
        if surface.id not in search.misses and not search.is_spent:
            if miss := self._generator_on(theirs.surface).nearest_miss(surface):
                search.add_miss(miss)
        aims = [surface.id, DESTINATION] if is_goal(self._context, surface) else [surface.id]
        points = [point_nearest(theirs, ours)]
        points += [point(*search.misses[aim].position) for aim in aims if aim in search.misses]
        distances = [surface.patch_nearest(each).gap_to(each) for each in points]
        return points[distances.index(min(distances))], min(distances)

    def _generator_on(self, surface: int) -> LinkGenerator:
        if surface not in self._generators:
            arrival = self._search.arrivals[surface][0]
            origin = Origin(self._pass, arrival.surface, arrival.node, 0)
            self._generators[surface] = LinkGenerator(origin, stops_at_destination=False)
            self._generators[surface].make_all_runs()
        return self._generators[surface]
