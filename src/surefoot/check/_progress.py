"""Tell a caller how far a check has got, by the work done and never by the clock."""

from collections.abc import Callable
from typing import NamedTuple

from surefoot._search.context import SearchContext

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


def report_progress(
    context: SearchContext,
    progress: Callable[[CheckProgress], object],
    count: Callable[[], tuple[int, int, int]],
) -> None:
    """From now on, call `progress` as the search works. `count` gives its three numbers."""
    due = 0

    def on_job() -> None:
        nonlocal due
        reached, surfaces, ticks = count()
        if ticks >= due:
            due = ticks + _TICKS_BETWEEN_CALLS
            progress(CheckProgress(reached, max(reached, surfaces), ticks))

    context.on_job = on_job
