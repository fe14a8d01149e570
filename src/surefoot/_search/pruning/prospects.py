# compiled by mypyc
"""Tell which work may bring the destination nearer. This puts work in order, and drops none."""

from collections import defaultdict

from surefoot._search.context import SearchContext
from surefoot._search.pruning.targets import Targets
from surefoot._search.surfaces.surface import DESTINATION, Surface, SurfaceKind


class Prospects:
    """The surfaces not yet reached from which others like them may lead to the destination.

    "May" is by reach bounds alone. A ledge that the search has left behind is no prospect: all
    that it leads to has been reached without it.
    """

    def __init__(self, context: SearchContext, surfaces: list[Surface]) -> None:
        self._surfaces = context.surfaces
        self._ways_on: dict[int, set[int]] = {}
        self._ways_in: defaultdict[int, list[int]] = defaultdict(list)
        everything = Targets(context.has_depth, surfaces).all
        # A tree of the prospects, rooted at the destination: the next surface after each.
        self._next = {DESTINATION: DESTINATION}
        for surface in surfaces:
            if surface.kind is SurfaceKind.BUMPER:  # Its reach is not known until it is hit.
                self._next[surface.id] = DESTINATION
            elif surface.id != DESTINATION:
                reach = context.reach_from(surface, context.start).possible
                self._ways_on[surface.id] = everything.surfaces_near(surface.bounds, reach)
                for other in self._ways_on[surface.id]:
                    self._ways_in[other].append(surface.id)
        self._grow_tree(list(self._next), set(self._ways_on))
        self.targets = Targets(context.has_depth, (self._surfaces[each] for each in self._next))

    def is_ruled_out(self, surface: int) -> bool:
        """One that it was not given, as the scan missed it, may lead anywhere."""
        return surface in self._ways_on and surface not in self._next

    def remove(self, reached: Surface) -> None:
        """And with it, those whose only way on was through it. A bumper may be hit in many ways."""
        if reached.id not in self._next or reached.id not in self._ways_on:
            return
        cut_off = [reached.id]
        for surface in cut_off:
            del self._next[surface]
            cut_off += [each for each in self._ways_in[surface] if self._next.get(each) == surface]
        orphans = set(cut_off[1:])
        ways_on = {each for orphan in orphans for each in self._ways_on[orphan]}
        self._grow_tree([each for each in ways_on if each in self._next], orphans)
        for surface in cut_off:
            if surface not in self._next:
                self.targets.discard(self._surfaces[surface])

    def _grow_tree(self, branches: list[int], allowed: set[int]) -> None:
        for surface in branches:
            for earlier in self._ways_in[surface]:
                if earlier in allowed and earlier not in self._next:
                    self._next[earlier] = surface
                    branches.append(earlier)
