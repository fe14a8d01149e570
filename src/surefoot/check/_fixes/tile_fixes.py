"""Mend a level's terrain a step at a time, with a whole check after each."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from surefoot.check._fixes.edits import are_alike, edited, in_words, real_changes
from surefoot.check._fixes.fairness import Fairness
from surefoot.check._fixes.faults import Faults
from surefoot.check._fixes.fix import Fix
from surefoot.check._fixes.trials import Trials
from surefoot.check._report import Report
from surefoot.check._sketch.sketch import Edits

Remedies = list[Edits]
"""The edits for each of several faults."""

_MOST_FIRST_STEPS = 8
_MOST_LATER_STEPS = 3  # How many are tried at each later point, before going back.
_DEEPEST = 30
_MOST_TO_DROP = 6
# In tiles.
_ALIKE = 2.5  # Edits of one kind that are this near make no different fix.
_APART = 12.0  # Remedies that are this far apart are taken not to bear on each other.


class TileFixSearch:
    def __init__(self, before: Report, trials: Trials, fairness: Fairness) -> None:
        self._before, self._trials, self._fairness = before, trials, fairness
        self._found: list[Edits] = []

    def fixes(self, faults: Faults) -> Iterator[Fix]:
        """Each begins differently. Later ones keep what the first did for faults elsewhere."""
        elsewhere: Remedies = []
        for step in islice(self._steps(faults, self._is_new), _MOST_FIRST_STEPS):
            if mended := self._after(self._before, [*elsewhere, *step], _DEEPEST):
                remedies, report = self._trimmed(*mended)
                elsewhere = [each for each in remedies if _are_apart(each, _joined(step))]
                edits = real_changes(self._before.level, _joined(remedies))
                if self._is_new(edits):
                    self._found.append(edits)
                    words = in_words(self._before.level, edits)
                    cells, becomes = tuple(edits), tuple(edits.values())
                    yield Fix(words, report.level, report.feel, report, cells, becomes)

    def _is_new(self, edits: Edits) -> bool:
        level = self._before.level
        return not any(are_alike(level, edits, found, _ALIKE) for found in self._found)

    def _steps(self, faults: Faults, is_wanted: Callable[[Edits], bool]) -> Iterator[Remedies]:
        """The first remedy for each fault, then the second, and so on."""
        choices = [faults.remedies(fault, is_wanted) for fault in faults.all]
        step: list[Edits] = [{}] * len(choices)
        while not self._trials.is_spent:
            following = [next(each, {}) for each in choices]
            if not any(following):
                return
            step = [new or old for new, old in zip(following, step, strict=True)]
            yield [each for each in step if each]

    def _after(
        self, last: Report, remedies: Remedies, depth: int
    ) -> tuple[Remedies, Report] | None:
        """These remedies and as many more as it takes, if they bring the level on from `last`."""
        report = self._check(remedies)
        if self._fairness.allows(report):
            return remedies, report
        if report.ok or not depth or not _is_better(report, last):
            return None
        if self._fairness.loses_objects(report):
            return None
        steps = self._steps(Faults(report, self._trials), lambda _: True)
        tries = (self._after(report, remedies + each, depth - 1) for each in steps)
        return next(filter(None, islice(tries, _MOST_LATER_STEPS)), None)

    def _trimmed(self, remedies: Remedies, report: Report) -> tuple[Remedies, Report]:
        """Without each remedy that another one near it has made needless."""
        for each in remedies[:-1][:_MOST_TO_DROP]:
            others = [other for other in remedies if other is not each]
            if not (self._trials.is_spent or _are_apart(each, _joined(others))):
                if self._fairness.allows(after := self._check(others)):
                    remedies, report = others, after
        return remedies, report

    def _check(self, remedies: Remedies) -> Report:
        return self._trials.check(edited(self._before.level, _joined(remedies)), self._before.feel)


def _joined(remedies: Remedies) -> Edits:
    return {cell: new for each in remedies for cell, new in each.items()}


def _are_apart(edits: Edits, others: Edits) -> bool:
    return all(math.dist(cell, other) > _APART for cell in edits for other in others)


def _is_better(report: Report, last: Report) -> bool:
    """Whether it gets further, or has lost one of its faults."""
    if not report.exhausted or (last.passable and not report.passable):
        return False
    if last.passable:
        return bool(_faults_of(last) - _faults_of(report))
    return report.passable or (report.blocker is not None and report.blocker != last.blocker)


def _faults_of(report: Report) -> set[object]:
    moves = (tuple(map(round, (*each.takeoff, *each.landing))) for each in report.too_tight)
    return {*(trap.areas for trap in report.traps), *moves}
