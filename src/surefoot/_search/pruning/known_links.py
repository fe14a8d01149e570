# compiled by mypyc
"""Most moves land where the search has been. Tell those apart before a link is made of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.pruning.visited_ground import VisitedGround
from surefoot._search.rollout.trajectory import MotionSample
from surefoot._search.surfaces.surface import DEATH

if TYPE_CHECKING:
    from mypy_extensions import i64

_MOST_SURFACES: Final = 1 << 30


class KnownLinks:
    """`visited` has the surfaces that a pass has explored from, by id."""

    def __init__(self, visited: dict[int, VisitedGround]) -> None:
        self._visited = visited
        self._pairs: set[int] = set()

    def claim(self, source: i64, target: i64, landing: MotionSample, window: i64) -> bool:
        """True for the first move between two surfaces, and for one whose landing may be of use."""
        pair = source * _MOST_SURFACES + target
        if pair not in self._pairs:
            self._pairs.add(pair)
            return True
        visited = self._visited.get(target)
        if visited is None:
            return target != DEATH
        return visited.claim_landing(landing, window, source == target)
