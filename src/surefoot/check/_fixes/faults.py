"""A report's faults, each as a way that has to be made, and the edits that may make it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from surefoot import Feel
from surefoot.check._fixes.edits import edited
from surefoot.check._fixes.trials import Trials, without_rules
from surefoot.check._report import Area, Report, Vector
from surefoot.check._sketch.gates import GatedLevel
from surefoot.check._sketch.sketch import (
    Crossing,
    Edits,
    area_at,
    distance_to,
    gap_between,
    nearest_in,
)

# How many of a sketch's crossings are tried, by the share of a full jump that it allows.
_TRIES = {1.0: 10, 0.6: 6}
_MOST_UNPROVED = 2
_MOST_TO_TRIM = 6
_AROUND = 1.5  # In tiles: how far from its own ends a tight move may be made instead.


class Fault(NamedTuple):
    """A way is wanted from `sources` to `targets`. For a trap, it would do to shut it off.

    For a tight window, `move` is the one that has it.
    """

    sources: Sequence[Area]
    targets: Sequence[Area]
    is_trap: bool = False
    move: Crossing | None = None


class Faults:
    """With no route, only the blocker counts: what else is wrong shows once it is mended."""

    def __init__(self, report: Report, trials: Trials) -> None:
        self._gated = gated = GatedLevel(report)
        self._trials, explored = trials, gated.explored
        self._shut = [] if report.passable else gated.shut_gates()
        self._level = without_rules(report.level, gated.absent_shapes(self._shut))
        if not report.passable:
            self.all = [Fault(explored.reached, explored.sought)] if explored.sought else []
            return
        trapped = {area for trap in report.traps for area in trap.areas}
        safe = [area for area in explored.reached if area not in trapped]
        self.all = [Fault(trap.areas, safe, is_trap=True) for trap in report.traps if safe]
        for jump in report.too_tight:
            move = Crossing(jump.takeoff, jump.landing, {})
            sources = _floor_around(jump.takeoff, explored.reached)
            self.all.append(
                Fault(sources, _floor_around(jump.landing, explored.reached), move=move)
            )

    def remedies(self, fault: Fault, is_wanted: Callable[[Edits], bool]) -> Iterator[Edits]:
        """Edits with which a short search gets across, the likeliest first."""
        tried: list[Edits] = []
        has_found = False
        for scale, most in _TRIES.items():
            sketch = self._gated.sketch(self._shut, scale)
            lids = [*sketch.lids(fault.sources)] if fault.is_trap and scale == 1 else []
            crossings = islice(sketch.crossings(fault.sources, fault.targets), 10 * most)
            new = (c for c in crossings if c.edits not in tried and is_wanted(c.edits))
            for crossing in islice(new, most):
                while lids and len(lids[0]) <= len(crossing.edits):
                    yield from filter(is_wanted, [lids.pop(0)])
                tried.append(crossing.edits)
                if not self._trials.is_spent and self._works(fault, crossing):
                    has_found = True
                    yield self._trimmed(fault, crossing)
            yield from filter(is_wanted, lids)
        # The short search cannot begin on a moving platform, or use what rules do.
        yield from () if has_found else tried[:_MOST_UNPROVED]

    def tests_of_feel(self) -> list[Callable[[Feel], bool]]:
        """For each fault, whether a short search gets across it with another feel."""
        sketch, tests = self._gated.sketch(self._shut), list[Callable[[Feel], bool]]()
        for fault in self.all:
            crossing = fault.move or sketch.break_in_way(fault.sources, fault.targets)
            if crossing is not None:
                tests.append(partial(self._works, fault, crossing._replace(edits={})))
        return tests

    def _works(self, fault: Fault, crossing: Crossing, feel: Feel | None = None) -> bool:
        gated = self._gated
        feel = gated.feel if feel is None else feel.replace(**dict(gated.explored.settings))
        takeoff = _snapped(crossing.takeoff, fault.sources)
        level = edited(self._level, crossing.edits)
        return self._trials.crosses(
            level, feel, takeoff, crossing.landing, is_timed=not fault.is_trap
        )

    def _trimmed(self, fault: Fault, crossing: Crossing) -> Edits:
        """Without each edit that turns out to be needless."""
        for cell in list(crossing.edits) if len(crossing.edits) <= _MOST_TO_TRIM else ():
            fewer = {each: new for each, new in crossing.edits.items() if each != cell}
            if fewer and self._works(fault, crossing._replace(edits=fewer)):
                crossing = crossing._replace(edits=fewer)
        return crossing.edits


def _floor_around(place: Vector, floors: Sequence[Area]) -> list[Area]:
    """The floors within a few tiles of a place, at its height. In the air, just the place."""
    x, y, z = place
    low, high = (x - _AROUND, y - 0.5, z - _AROUND), (x + _AROUND, y + 0.5, z + _AROUND)
    near = (area for area in floors if not gap_between(area, (*low, *high)))
    parts = [(*nearest_in(area, low), *nearest_in(area, high)) for area in near]
    return parts or [area_at(place)]


def _snapped(place: Vector, areas: Sequence[Area]) -> Vector:
    return nearest_in(min(areas, key=lambda area: distance_to(area, place)), place)
