"""Find the least change of one setting that mends a level."""

import heapq
import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from typing import NamedTuple

from surefoot import Feel
from surefoot.check._fixes.fairness import Fairness
from surefoot.check._fixes.faults import Faults
from surefoot.check._fixes.fix import Fix
from surefoot.check._fixes.trials import Trials
from surefoot.check._report import Report

_SETTINGS = {each.name: each.metadata["setting"] for each in fields(Feel)}
_MOST_CHECKS = 4  # Of the whole level, for one setting.
_TILES_A_SLIDER = 20  # Moving a setting across its usual range counts as changing so many tiles.


class _Dial(NamedTuple):
    """A setting, the round values to try for it from the nearest on, and its tests so far."""

    name: str
    values: Sequence[float]
    tests: list[Callable[[Feel], bool]]
    checks: int = 0


def size_of(name: str, old: float, new: float) -> float:
    """In tiles. A change of feel is felt everywhere, so the least is larger than one tile."""
    low, high = _SETTINGS[name].usual
    return 1 + _TILES_A_SLIDER * abs(new - old) / float(high - low)


class FeelFixSearch:
    """`suits_others` says whether the game's other levels pass with a feel."""

    def __init__(
        self,
        before: Report,
        trials: Trials,
        fairness: Fairness,
        suits_others: Callable[[Feel], bool],
    ) -> None:
        self._before, self._trials, self._fairness = before, trials, fairness
        self._suits_others = suits_others
        self._queue: list[tuple[float, str, _Dial]] = []

    def fixes(self, faults: Faults) -> Iterator[Fix]:
        """Smallest first. Short searches choose a value, and a whole check proves it."""
        before, tests = self._before, faults.tests_of_feel()
        for name, values in _round_values(before.feel, bool(before.too_tight)) if tests else ():
            self._turn(_Dial(name, values, tests))
        while self._queue and not self._trials.is_spent:
            name, values, tests, checks = heapq.heappop(self._queue)[2]
            feel = before.feel.replace(**{name: values[0]})
            report = self._trials.check(before.level, feel)
            if self._fairness.allows(report):
                if self._suits_others(feel):
                    words = f"change {name} from {getattr(before.feel, name):g} to {values[0]:g}"
                    yield Fix(words, report.level, feel, report, setting=name)
            elif report.exhausted and not report.ok and checks + 1 < _MOST_CHECKS:
                if tests := Faults(report, self._trials).tests_of_feel():
                    self._turn(_Dial(name, values[1:], tests, checks + 1))

    def _turn(self, dial: _Dial) -> None:
        """Queue it at the least value that passes its tests, if any does."""
        name, values, feel = dial.name, dial.values, self._before.feel

        def passes(value: float) -> bool:
            changed = feel.replace(**{name: value})
            return not self._trials.is_spent and all(test(changed) for test in dial.tests)

        # Too much can be as bad as too little, so a modest change is tried before the largest.
        probes = sorted({len(values) // 4, len(values) - 1}) if values else []
        low = 0
        for high in probes:
            if passes(values[high]):
                values = values[bisect_left(values, True, low, high, key=passes) :]
                size = size_of(name, getattr(feel, name), values[0])
                heapq.heappush(self._queue, (size, name, dial._replace(values=values)))
                return
            low = high + 1


def _round_values(feel: Feel, is_tight: bool) -> Iterator[tuple[str, Sequence[float]]]:
    """Each setting that may help, with values such as a designer would type."""
    limits = {
        "jump_height": 2 * feel.jump_height,
        "run_speed": 1.5 * feel.run_speed,
        "coyote_time": max(0.25, feel.coyote_time) if feel.manual_jump else feel.coyote_time,
        "height": 2 / 3 * feel.height,
    }
    if is_tight:
        limits["jump_buffer"] = max(0.25, feel.jump_buffer)
    for name, limit in limits.items():
        old, (lowest, highest) = getattr(feel, name), _SETTINGS[name].allowed
        step = _round_step(max(old, limit)) * (1 if limit >= old else -1)
        first, last = (math.floor(each / step + 1e-9) for each in (old, limit))
        values = (round(number * step, 6) for number in range(first + 1, last + 1))
        yield name, [value for value in values if lowest <= value <= highest]


def _round_step(largest: float) -> float:
    """0.01 for a time, 0.05 for a jump of a few tiles, 0.5 for a fast run."""
    steps = (0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0)
    return next(
        (step for step in steps if largest / step <= 100 and (step > 0.01 or largest < 0.5)), 50.0
    )
