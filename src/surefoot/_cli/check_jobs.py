"""The work behind `surefoot check`: find the levels, and check each, on every core."""

import dataclasses
import multiprocessing
import os
import re
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from surefoot._base.errors import FileError, SurefootError
from surefoot._cli.level_options import LevelOptions
from surefoot._cli.output import console
from surefoot._formats.files import read_text
from surefoot._formats.load import level_names
from surefoot._formats.toml.settings_file import FILE_NAME
from surefoot.check import Report, check_level

_SUFFIXES = (".tmx", ".tmj", ".ldtk", ".json", ".toml", ".csv", ".txt")
# What tells a level from the tilesets, feels and notes that lie beside it.
_MARKS = {
    ".json": re.compile(r'"(layers|levels)"\s*:'),
    ".toml": re.compile(r"^\s*(map|size|start|heights\s*=\s*['\"])", re.MULTILINE),
}
_PAPERS = re.compile(r"readme|licen[cs]e|credits|notes|requirements|changelog", re.IGNORECASE)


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
    """A report, or else an error, or neither for a level that was skipped. `files` were read."""

    job: Job
    report: Report | None = None
    error: str = ""
    files: tuple[Path, ...] = ()

    @property
    def is_skipped(self) -> bool:
        return self.report is None and not self.error


def jobs_for(paths: Sequence[Path], options: LevelOptions) -> list[Job]:
    files = dict.fromkeys(file for path in paths for file in _files_in(path))
    return [job for file in files for job in _jobs_in(file, options)]


def run_all(jobs: list[Job], checking: CheckOptions, workers: int | None) -> list[Result]:
    workers = min(len(jobs), workers or _cores())
    if workers == 1:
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
        return Result(job)
    try:
        report = check_level(opened.level, opened.feel, **dataclasses.asdict(checking))
    except SurefootError as error:
        return Result(job, error=f"{job.name}: {error}")
    return Result(job, report, files=opened.files)


def _files_in(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [file for name in names if _is_level(file := Path(folder, name))]
    if not found:
        raise FileError(f"{path}: no level in this folder. Levels end in {', '.join(_SUFFIXES)}.")
    return sorted(found)


def _is_level(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES or path.name.startswith(".") or path.name == FILE_NAME:
        return False
    may_be_paper = suffix == ".txt" and _PAPERS.search(path.stem)
    if suffix not in _MARKS and not may_be_paper:
        return True
    try:
        text = read_text(path)
    except SurefootError:
        return not may_be_paper  # Its job will say what is wrong.
    if may_be_paper:
        return _is_drawing(text)
    if _MARKS[suffix].search(text):
        return not re.search(r"^inputs\s*=", text, re.MULTILINE)
    return suffix == ".json" and _is_cut_short(text)


def _is_drawing(text: str) -> bool:
    """Rows of one length, as prose never has."""
    rows = text.strip("\r\n").splitlines()
    return len(rows) > 1 and len(set(map(len, rows))) == 1


def _is_cut_short(text: str) -> bool:
    """A broken level must not pass for some other kind of JSON, and go unchecked."""
    return not text.rstrip().endswith(("}", "]"))


def _jobs_in(path: Path, options: LevelOptions) -> list[Job]:
    try:
        names = level_names(path) if options.level is None else []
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
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("Checking", total=total)

        def advance(result: Result) -> Result:
            bar.advance(task)
            return result

        yield advance
