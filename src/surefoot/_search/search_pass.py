"""One pass of a search: what it looks for, and where it has been."""

from surefoot._search.context import SearchContext
from surefoot._search.pruning.known_links import KnownLinks
from surefoot._search.pruning.targets import Targets
from surefoot._search.pruning.visited_air import VisitedAir
from surefoot._search.pruning.visited_ground import VisitedGround
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.surfaces.surface import Surface


class SearchPass:
    """Its link generators try moves only where one of `targets` may be in reach.

    With `tries_everywhere` they make the cheap moves regardless, which may find a way to die.
    """

    def __init__(
        self, context: SearchContext, targets: Targets, *, tries_everywhere: bool = False
    ) -> None:
        self.context = context
        self.targets = targets
        self.tries_everywhere = tries_everywhere
        self.visited_air = VisitedAir(context.tuning, context.has_depth)
        self._visited_ground: dict[int, VisitedGround] = {}
        self.known_links = KnownLinks(self._visited_ground)

    def visited_on(self, surface: Surface, arrival: SearchNode) -> VisitedGround:
        if surface.id not in self._visited_ground:
            context = self.context
            self._visited_ground[surface.id] = VisitedGround(
                surface,
                context.surface_map,
                context.phases,
                context.tuning,
                context.durations,
                self.targets.all,
                context.reach_from(surface, arrival).charged,
            )
        return self._visited_ground[surface.id]
