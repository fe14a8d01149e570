"""The arrival that a link generator works from."""

from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.surface import Surface, SurfaceKind


class Origin:
    """The state `node` on `surface`, which took `cost` to get to."""

    def __init__(
        self, search_pass: SearchPass, surface: Surface, node: SearchNode, cost: int
    ) -> None:
        self.search_pass = search_pass
        self.surface = surface
        self.node = node
        self.cost = cost
        self.reach = search_pass.context.reach_from(surface, node)
        self.is_thrown = surface.kind in (SurfaceKind.BUMPER, SurfaceKind.AIR)
