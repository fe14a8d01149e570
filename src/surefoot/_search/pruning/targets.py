# compiled by mypyc
"""The surfaces and markers that a search is still looking for."""

from collections.abc import Iterable

from surefoot._search.pruning.reach_bounds import ReachBound
from surefoot._search.pruning.target_index import TargetIndex
from surefoot._search.surfaces.surface import Surface, SurfaceKind

_NONE = -1


class Targets:
    def __init__(self, has_depth: bool, surfaces: Iterable[Surface] = ()) -> None:
        self.all = TargetIndex(has_depth)
        self.moving = TargetIndex(has_depth)
        # By floor and rise, the target last found near it. While that remains, no lookup is needed.
        self._last_found: dict[tuple[int, float], int] = {}
        for surface in surfaces:
            self.add(surface)

    def add(self, surface: Surface) -> None:
        self._last_found.clear()
        self.all.add(surface)
        if surface.moves:
            self.moving.add(surface)

    def discard(self, surface: Surface) -> None:
        self.all.discard(surface)
        self.moving.discard(surface)

    def are_near(self, surface: Surface, reach: ReachBound) -> bool:
        """Whether any may be in reach of anywhere on `surface`."""
        if surface.kind is not SurfaceKind.FLOOR:  # Its reach may differ from arrival to arrival.
            return self.all.first_near(surface.bounds, reach) is not None
        key = surface.id, reach.rise
        found = self._last_found.get(key)
        if found is None or not (found == _NONE or self.all.has(found)):
            patch = self.all.first_near_surface(surface, reach)
            found = self._last_found[key] = _NONE if patch is None else patch.surface
        return found != _NONE
