# compiled by mypyc
"""The edges of the link graph, as plain records."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.rollout.nodes import Script
from surefoot._search.rollout.trajectory import MotionSample
from surefoot._search.surfaces.surface import DESTINATION

if TYPE_CHECKING:
    from mypy_extensions import i64

UNBOUNDED: Final = 1 << 30


class Link:
    """A move that has been played from the surface `source`, and that ended on `target`.

    `script` replays it exactly. `takeoff` has the place and the entry speed that it began with.
    """

    def __init__(
        self,
        source: i64,
        target: i64,
        script: Script,
        takeoff: MotionSample,
        landing: MotionSample,
        touches_destination: bool = False,
    ) -> None:
        self.source = source
        self.target = target
        self.script = script
        self.takeoff = takeoff
        self.landing = landing
        # It touched the destination on its way to somewhere else.
        self.crosses_destination = touches_destination and target != DESTINATION

    @property
    def ticks(self) -> i64:
        return self.landing.tick - self.takeoff.tick

    @property
    def leads_to(self) -> i64:
        """Where a route that takes it gets to."""
        return DESTINATION if self.crosses_destination else self.target


class CandidateLink:
    """A link whose window has not been measured, with what is known of it for free.

    `cost` is of the whole way to its end, in ticks. Its window is no wider than `window_bound`.
    One that `is_long` is dear to measure. One that `is_rough` may have inputs that do nothing.
    """

    def __init__(
        self,
        link: Link,
        cost: i64,
        window_bound: i64 = UNBOUNDED,
        is_long: bool = False,
        is_rough: bool = False,
    ) -> None:
        self.link = link
        self.cost = cost
        self.window_bound = window_bound
        self.is_long = is_long
        self.is_rough = is_rough
