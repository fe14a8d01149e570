"""The surfaces and markers that a search is still looking for."""

from collections.abc import Iterable

from surefoot._search.pruning.reach_bounds import ReachBound
from surefoot._search.pruning.target_index import TargetIndex
from surefoot._search.surfaces.surface import Surface


class Targets:
    def __init__(self, has_depth: bool, surfaces: Iterable[Surface] = ()) -> None:
        self.all = TargetIndex(has_depth)
        self.moving = TargetIndex(has_depth)
        # For each surface, the target last found near it. While that remains, no lookup is needed.
        self._last_found: dict[int, int] = {}
        for surface in surfaces:
            self.add(surface)

    def add(self, surface: Surface) -> None:
        self.all.add(surface)
        if surface.moves:
            self.moving.add(surface)

    def discard(self, surface: Surface) -> None:
        self.all.discard(surface)
        self.moving.discard(surface)

    def are_near(self, surface: Surface, reach: ReachBound) -> bool:
        """Whether any may be in reach of anywhere on `surface`."""
        last_found = self._last_found.get(surface.id)
        if last_found is None or not self.all.has(last_found):
            patch = self.all.first_near(surface.bounds, reach)
            if patch is None:
                return False
            self._last_found[surface.id] = patch.surface
        return True
