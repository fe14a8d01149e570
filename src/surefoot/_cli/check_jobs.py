"""The work behind `surefoot check`: find the levels, and check each, on every core."""

import dataclasses
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from surefoot import COMPILED
from surefoot._base.errors import SurefootError
from surefoot._cli.level_finder import find_levels
from surefoot._cli.level_options import LevelOptions
from surefoot._cli.output import console, say
from surefoot._formats.notes import start_advice
from surefoot.check import Report, check_level

_SLOW_SECONDS = 3.0
_FAST_BUILD = (
    "This Surefoot is not compiled, so the check is about 25 times slower. For the fast build, "
    "install it again without SUREFOOT_PURE set, and not as editable (-e). In a clone, run "
    "'python run.py build'. See docs/install.md."
)


@dataclass(frozen=True)
class Job:
    """One level. `is_one_of_many`: its file has others, so it need not have a start."""

    path: Path
    options: LevelOptions
    is_one_of_many: bool = False

    @property
    def name(self) -> str:
        return f"{self.path}: {self.options.level}" if self.is_one_of_many else str(self.path)


@dataclass(frozen=True)
class CheckOptions:
    """The keyword arguments of `check_level`."""

    min_window: float
    auto_jump_only: bool
    tick_rate: int
    budget: int | None


@dataclass(frozen=True)
class Result:
    """A report, or else an error, or else why the level was `skipped`. `files` were read."""

    job: Job
    report: Report | None = None
    error: str = ""
    skipped: str = ""
    files: tuple[Path, ...] = ()


def jobs_for(paths: Sequence[Path], options: LevelOptions) -> tuple[list[Job], list[Result]]:
    """The levels to check, and a result for each file or folder that cannot be checked."""
    found = find_levels(paths, options.rooms)
    unchecked = [Result(Job(path, options), error=why) for path, why in found.unreadable.items()]
    unchecked += [Result(Job(path, options), skipped=why) for path, why in found.skipped.items()]
    return [job for file in found.files for job in _jobs_in(file, options)], unchecked


def run_all(jobs: list[Job], checking: CheckOptions, workers: int | None) -> list[Result]:
    workers = min(len(jobs), workers or _cores())
    if workers <= 1:
        with _progress(len(jobs)) as advance:
            return [advance(run(job, checking)) for job in jobs]
    pool = ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        futures = [pool.submit(run, job, checking) for job in jobs]
        with _progress(len(jobs)) as advance:
            for future in as_completed(futures):
                advance(future.result())
        return [future.result() for future in futures]
    except BrokenProcessPool:
        raise SurefootError("a worker was killed, perhaps for memory. Try --jobs 1.") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def run(job: Job, checking: CheckOptions) -> Result:
    try:
        opened = job.options.open(job.path)
    except SurefootError as error:
        return Result(job, error=str(error))
    if opened.level.start is None and job.is_one_of_many:
        return Result(job, skipped="no start")
    if opened.level.start is None:
        return Result(
            job, error=f"{job.name}: the level has no start. {start_advice(opened.level)}"
        )
    try:
        report = check_level(opened.level, opened.feel, **dataclasses.asdict(checking))
    except SurefootError as error:
        return Result(job, error=f"{job.name}: {error}")
    return Result(job, report, files=opened.files)


def _jobs_in(path: Path, options: LevelOptions) -> list[Job]:
    try:
        names = options.names_to_open(path)
    except SurefootError:
        names = []  # Its job will say what is wrong.
    if len(names) < 2:
        return [Job(path, options)]
    return [Job(path, dataclasses.replace(options, level=name), True) for name in names]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows allows no more workers.


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[Result], Result]]:
    screen = console(errors=True)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
    with bar, _advice_if_slow():
        task = bar.add_task("Checking", total=total)

        def advance(result: Result) -> Result:
            bar.advance(task)
            return result

        yield advance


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
