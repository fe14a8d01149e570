"""Tell a caller how far a check has got, by the work done and never by the clock."""

from collections.abc import Callable
from typing import NamedTuple

from surefoot.check._route_search import RouteSearch

_TICKS_BETWEEN_CALLS = 20_000


class CheckProgress(NamedTuple):
    """The search has `reached` so many of the level's `surfaces`, and simulated so many `ticks`.

    A check may end with surfaces left, as some may be out of reach.
    """

    reached: int
    surfaces: int
    ticks: int

    def __str__(self) -> str:
        return f"{self.reached:,} of {self.surfaces:,} surfaces, {self.ticks:,} ticks"


def report_progress(search: RouteSearch, progress: Callable[[CheckProgress], object]) -> None:
    """From now on, call `progress` as the search works."""
    rollout, due = search.context.rollout, 0

    def on_job() -> None:
        nonlocal due
        if rollout.ticks_spent >= due:
            due = rollout.ticks_spent + _TICKS_BETWEEN_CALLS
            reached = len(search.arrivals) - bool(search.finish)
            surfaces = max(reached, search.surface_count)
            progress(CheckProgress(reached, surfaces, rollout.ticks_spent))

    search.context.on_job = on_job
