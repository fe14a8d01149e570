"""Find the surfaces that a player can reach, and then neither finish from nor die on."""

from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.graph import LinkGraph
from surefoot._search.links.origin import Origin
from surefoot._search.pruning.targets import Targets
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.surface import DEATH, DESTINATION, Surface, SurfaceKind
from surefoot._search.work_queue import SearchStage
from surefoot.check._arrivals import Arrival, GoalContact
from surefoot.check._route_search import RouteSearch


class TrapSearch:
    """The route search looks only for new surfaces. This looks for ways back to safe ones.

    A surface is safe if the link graph leads from it to the goal or to a death.
    """

    def __init__(self, search: RouteSearch) -> None:
        self._search, self._context, self._graph = search, search.context, search.graph
        self._targets = Targets(self._context.has_depth)
        self._safe: set[int] = set()

    def traps(self) -> list[list[Surface]]:
        """Each trap's surfaces. One that leads only to another trap is a part of it."""
        # With no route to a goal, it is enough to get back to the start.
        ways_out = [DESTINATION] if self._search.finish else self._first_footings()
        for surface in (DEATH, *ways_out):
            self._mark_safe(surface)
        self._spread_safety(SearchStage.PLAIN)
        for surface in self._doubtful():
            self._look_for_way_out(surface, SearchStage.WAIT, tries_everywhere=True)
        self._spread_safety(SearchStage.REFINE)
        if self._search.is_spent:
            return []
        doubtful = set(self._doubtful())
        groups = _connected(
            [each for each in self._search.arrivals if each in doubtful], self._graph
        )
        return [[self._context.surfaces[surface] for surface in group] for group in groups]

    def _spread_safety(self, last_stage: SearchStage) -> None:
        """Each surface that turns out safe is a new target for the others."""
        known = 0
        while known != len(self._safe):
            known = len(self._safe)
            for surface in self._doubtful():
                self._look_for_way_out(surface, last_stage, tries_everywhere=False)

    def _first_footings(self) -> list[int]:
        """The start's surface, and for a start in the air, all that it can fall to."""
        first = self._context.start_surface
        below = self._graph.links_from(first.id) if first.kind is SurfaceKind.AIR else {}
        return [first.id, *sorted(below)]

    def _doubtful(self) -> list[int]:
        """Those nearest to the way out come first: the last reached, if that is the goal."""
        reached = self._search.arrivals.items()
        return [
            surface
            for surface, arrivals in (reversed(reached) if self._search.finish else reached)
            if surface not in self._safe and not all(map(_has_finished, arrivals))
        ]

    def _look_for_way_out(
        self, surface: int, last_stage: SearchStage, tries_everywhere: bool
    ) -> None:
        """It tries moves near safe surfaces, or else everywhere, which may find a way to die."""
        search = self._search
        search_pass = SearchPass(self._context, self._targets, tries_everywhere=tries_everywhere)
        for arrival in search.arrivals[surface]:
            if surface in self._safe or search.is_spent:
                return
            if _has_finished(arrival):
                continue
            generator = LinkGenerator(Origin(search_pass, arrival.surface, arrival.node, 0))
            for candidates, _, _ in generator.work_alone(last_stage):
                unreached = [each for each in candidates if each.link.target not in search.arrivals]
                search.add_candidates(arrival, unreached)
                for candidate in candidates:
                    self._graph.add(candidate.link)
                    if candidate.link.leads_to in self._safe:
                        self._mark_safe(surface)
                if surface in self._safe or search.is_spent:
                    return

    def _mark_safe(self, surface: int) -> None:
        """And with it, all that leads to it."""
        waiting = [surface]
        while waiting:
            surface = waiting.pop()
            if surface not in self._safe:
                self._safe.add(surface)
                if surface in self._search.arrivals:
                    self._targets.add(self._context.surfaces[surface])
                waiting += self._graph.links_to(surface)


def _has_finished(arrival: Arrival) -> bool:
    return arrival.goal_contact is not GoalContact.NONE


def _connected(surfaces: list[int], graph: LinkGraph) -> list[list[int]]:
    """In groups that are joined by links, whichever way those go."""
    left = set(surfaces)
    groups = []
    for first in surfaces:
        if first in left:
            left.remove(first)
            group = [first]
            for surface in group:
                joined = sorted(left & {*graph.links_from(surface), *graph.links_to(surface)})
                left.difference_update(joined)
                group += joined
            groups.append(group)
    return groups
