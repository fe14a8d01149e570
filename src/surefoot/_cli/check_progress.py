"""What `surefoot check` shows while it works: a bar for the levels, and one for each under way."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

from surefoot import COMPILED
from surefoot._cli.output import console, printable, say
from surefoot.check import CheckProgress

_SLOW_SECONDS = 3.0
_FAST_BUILD = (
    "This Surefoot is not compiled, so the check is about 25 times slower. For the fast build, "
    "install it again without SUREFOOT_PURE set, and not as editable (-e). In a clone, run "
    "'python run.py build'. See docs/install.md."
)
_LONGEST_NAME = 24


class ProgressBars:
    """Levels are known by their place in `names`."""

    def __init__(self, bars: Progress, names: list[str]) -> None:
        self._bars, self._names, self._finished = bars, names, 0
        self._levels: dict[int, TaskID] = {}
        self._all = bars.add_task("Checking", total=len(names), work="", visible=len(names) > 1)
        self._count()

    def show(self, level: int, progress: CheckProgress) -> None:
        if level not in self._levels:
            name = printable(self._names[level])
            name = name if len(name) <= _LONGEST_NAME else f"...{name[3 - _LONGEST_NAME :]}"
            self._levels[level] = self._bars.add_task(name, work="")
        # One more than there are, so that the bar is not full while there is work left.
        total, work = progress.surfaces + 1, str(progress)
        self._bars.update(self._levels[level], completed=progress.reached, total=total, work=work)

    def finish(self, level: int) -> None:
        if level in self._levels:
            self._bars.remove_task(self._levels.pop(level))
        self._finished += 1
        self._count()

    def _count(self) -> None:
        work = f"{self._finished:,} of {len(self._names):,} levels"
        self._bars.update(self._all, completed=self._finished, work=work)


@contextmanager
def progress_bars(names: list[str]) -> Iterator[ProgressBars]:
    """They are drawn only on a terminal, and leave no trace."""
    screen = console(errors=True)
    name, work = (
        TextColumn(f"{{task.{each}}}", markup=False) for each in ("description", "fields[work]")
    )
    columns = name, BarColumn(), work, TimeElapsedColumn()
    bars = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    with bars, _advice_if_slow():
        yield ProgressBars(bars, names)


@contextmanager
def _advice_if_slow() -> Iterator[None]:
    """Say how to get the fast build, if the work inside is still going after a few seconds."""
    timer = threading.Timer(_SLOW_SECONDS, say, [_FAST_BUILD], {"errors": True})
    if not COMPILED:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()
