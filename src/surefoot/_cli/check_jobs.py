"""The work behind `surefoot check`: find the levels, and check each, on every core."""

import dataclasses
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from surefoot import Level
from surefoot._base.errors import SurefootError
from surefoot._cli.check_progress import ProgressBars, progress_bars
from surefoot._cli.level_finder import find_levels
from surefoot._cli.level_options import LevelOptions
from surefoot._cli.move_option import blaming, load_moves
from surefoot._formats.notes import start_advice
from surefoot.check import CheckProgress, Fix, Report, check_level
from surefoot.check._fixes.suggest import fixes_for

_POLL_SECONDS = 0.1
_NUMBERS = len(CheckProgress._fields)

# In a worker: memory shared with the parent, which holds each job's latest progress.
_shared_progress: Any = None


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
    """The keyword arguments of `check_level`. `moves` are as typed, for each worker to load."""

    min_window: float
    auto_jump_only: bool
    tick_rate: int
    budget: int | None
    quick: bool
    moves: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    """A report, or else an error, or else why the level was `skipped`. `files` were read.

    `fixes` is None if none were looked for.
    """

    job: Job
    report: Report | None = None
    error: str = ""
    skipped: str = ""
    files: tuple[Path, ...] = ()
    fixes: Sequence[Fix] | None = None


_Task = Callable[[Callable[[CheckProgress], None]], Result]
"""The work on one level. It is given a function to call with its progress."""


def jobs_for(paths: Sequence[Path], options: LevelOptions) -> tuple[list[Job], list[Result]]:
    """The levels to check, and a result for each file or folder that cannot be checked."""
    found = find_levels(paths, options.rooms)
    unchecked = [Result(Job(path, options), error=why) for path, why in found.unreadable.items()]
    unchecked += [Result(Job(path, options), skipped=why) for path, why in found.skipped.items()]
    return [job for file in found.files for job in _jobs_in(file, options)], unchecked


def run_all(jobs: list[Job], checking: CheckOptions, workers: int | None) -> list[Result]:
    tasks = [partial(run, job, checking) for job in jobs]
    return _do_all(tasks, [job.name for job in jobs], workers)


def with_fixes(
    results: list[Result], failed: list[bool], checking: CheckOptions, workers: int | None
) -> list[Result]:
    """A change of feel must suit all the other levels that have the same one."""
    reports = [each.report for each in results if each.report is not None]
    tasks: dict[int, _Task] = {}
    for index, result in enumerate(results):
        if failed[index] and (own := result.report) is not None:
            others = [each.level for each in reports if each is not own and each.feel == own.feel]
            tasks[index] = partial(_mend, result, others, checking)
    names = [f"fix {results[index].job.name}" for index in tasks]
    mended = dict(zip(tasks, _do_all(list(tasks.values()), names, workers), strict=True))
    return [mended.get(index, result) for index, result in enumerate(results)]


def _do_all(tasks: Sequence[_Task], names: list[str], workers: int | None) -> list[Result]:
    workers = min(len(tasks), workers or _cores())
    if workers <= 1:
        results = []
        with progress_bars(names) as bars:
            for index, task in enumerate(tasks):
                results.append(task(partial(bars.show, index)))
                bars.finish(index)
        return results
    shared = multiprocessing.RawArray("q", _NUMBERS * len(tasks))
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(shared,))
    try:
        futures = [pool.submit(_do_in_worker, task, index) for index, task in enumerate(tasks)]
        with progress_bars(names) as bars:
            _watch(futures, shared, bars)
        return [future.result() for future in futures]
    except BrokenProcessPool:
        raise SurefootError("a worker was killed, perhaps for memory. Try --jobs 1.") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def run(job: Job, checking: CheckOptions, progress: Callable[[CheckProgress], None]) -> Result:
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
        moves = load_moves(checking.moves)
        arguments: dict[str, Any] = vars(checking) | {"moves": moves, "progress": progress}
        with blaming(moves):
            report = check_level(opened.level, opened.feel, **arguments)
    except SurefootError as error:
        return Result(job, error=f"{job.name}: {error}")
    return Result(job, report, files=opened.files)


def _mend(
    result: Result,
    others: list[Level],
    checking: CheckOptions,
    progress: Callable[[CheckProgress], None],
) -> Result:
    assert result.report is not None
    try:
        moves = tuple(load_moves(checking.moves))
        with blaming(moves):
            fixes = fixes_for(result.report, moves, checking.budget, progress, others)
    except SurefootError as error:
        return dataclasses.replace(result, error=f"{result.job.name}: {error}")
    return dataclasses.replace(result, fixes=fixes)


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


def _watch(futures: list["Future[Result]"], shared: Any, bars: ProgressBars) -> None:
    """Show the workers' progress until all are done."""
    waiting = {future: index for index, future in enumerate(futures)}
    while waiting:
        for future in wait(waiting, _POLL_SECONDS).done:
            future.result()  # Raises what went wrong, without waiting for the rest.
            bars.finish(waiting.pop(future))
        for index in waiting.values():
            progress = CheckProgress(*shared[_slot(index)])
            if progress.surfaces:
                bars.show(index, progress)


def _slot(index: int) -> slice:
    return slice(index * _NUMBERS, (index + 1) * _NUMBERS)


def _do_in_worker(task: _Task, index: int) -> Result:
    return task(partial(_shared_progress.__setitem__, _slot(index)))


def _start_worker(shared: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that is killed."""
    global _shared_progress
    _shared_progress = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)
