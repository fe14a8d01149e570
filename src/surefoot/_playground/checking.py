"""Run the level checker in another process, so that the window stays smooth."""

import multiprocessing
import pickle
import signal
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, Any

from surefoot import Feel, Level, Move, SurefootError

if TYPE_CHECKING:
    from surefoot.check import CheckProgress, Fix, Report

# Seconds before each further try. They are few, as a check may kill its process every time.
_RETRY_DELAYS = (5, 30)
_PROGRESS_SECONDS = 0.2  # Any faster and the numbers could not be read.
_OUT_OF_MEMORY = 12  # An exit status.


class Check:
    """Starts at once. Call `poll` on every frame: it sets `progress`, then `report` or `error`.

    With `fixes_among`, the other levels that share the feel, it sets `fixes` and not `report`.
    If the process dies, `error` says so, and a later `poll` starts another.
    """

    def __init__(
        self,
        level: Level,
        feel: Feel,
        moves: Sequence[Move] = (),
        fixes_among: Sequence[Level] | None = None,
    ) -> None:
        self.report: Report | None = None
        self.fixes: list[Fix] | None = None
        self.error = ""
        self.progress: CheckProgress | None = None
        self._question = level, feel, fixes_among
        self._worker: _Worker | None = None
        self._delays = iter(_RETRY_DELAYS)
        self._retry_at: float | None = None
        try:
            self._moves = pickle.dumps(tuple(moves))
        except Exception as error:  # A move is the game's own object, and may hold anything.
            self.error = f"A move cannot be pickled ({error}). Use 'surefoot check --move'."
        else:
            self._start()

    @property
    def running(self) -> bool:
        return self._worker is not None

    def poll(self) -> None:
        if self._retry_at is not None and time.monotonic() >= self._retry_at:
            self._start()
        if self._worker is None:
            return
        try:
            answer = self._worker.answer()
        except ChildProcessError as error:
            self._fail(str(error))
            return
        self.progress = self._worker.progress
        if isinstance(answer, str):
            self.error = answer
        elif isinstance(answer, list):
            self.fixes = answer
        else:
            self.report = answer
        if answer is not None:
            self.cancel()

    def cancel(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = self._retry_at = None

    def _start(self) -> None:
        self.error, self.progress, self._retry_at = "", None, None
        try:
            self._worker = _Worker((*self._question, self._moves))
        except (OSError, MemoryError) as error:
            self._fail(f"could not start ({str(error) or 'out of memory'})")

    def _fail(self, cause: str) -> None:
        self.cancel()
        if (delay := next(self._delays, None)) is None:
            self.error = f"The checker {cause}. Press K twice to try again."
        else:
            self.error = f"The checker {cause}. Trying again in {delay} s."
            self._retry_at = time.monotonic() + delay


class _Worker:
    """One process, which checks one level. `request` is what `_check` receives."""

    def __init__(self, request: tuple[object, ...]) -> None:
        self.progress: CheckProgress | None = None
        context = multiprocessing.get_context("spawn")  # A fork would share the window.
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_check, args=(far_end,), daemon=True)
        with far_end:
            self._process.start()
        # Sending a large level waits until the other process has started.
        self._sender = threading.Thread(target=self._send, args=(request,), daemon=True)
        self._sender.start()

    def answer(self) -> "Report | list[Fix] | str | None":
        """The result, why the level was refused, or None so far. ChildProcessError if it died."""
        alive = self._process.is_alive()  # Asked first, so that its last words are not missed.
        with suppress(EOFError, OSError):
            while self._pipe.poll():
                message: Report | list[Fix] | CheckProgress | str = self._pipe.recv()
                if not isinstance(message, tuple):
                    return message
                self.progress = message
        if alive:
            return None
        status = self._process.exitcode or 0
        if status == _OUT_OF_MEMORY:
            raise ChildProcessError("ran out of memory")
        how = f"was killed by signal {-status}" if status < 0 else f"stopped with status {status}"
        raise ChildProcessError(how)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        # On Windows, sending to a process that died as it started ends only when the pipe closes.
        self._sender.join(0.1)
        self._pipe.close()

    def _send(self, request: tuple[object, ...]) -> None:
        try:
            self._pipe.send(request)
        except Exception:  # If the process is still there, it must not wait for ever.
            self._process.kill()


def _check(pipe: "Connection[Any, Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to handle.
    from surefoot.check import check_level, suggest_fixes

    due = 0.0

    def send_progress(progress: "CheckProgress") -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _PROGRESS_SECONDS
            pipe.send(progress)

    with suppress(OSError, EOFError):  # The window has gone.
        moves = ()
        try:
            level, feel, others, pickled = pipe.recv()
            moves = pickle.loads(pickled)
            ask = check_level if others is None else partial(suggest_fixes, other_levels=others)
            pipe.send(ask(level, feel, moves=moves, progress=send_progress))
        except SurefootError as error:
            pipe.send(str(error))
        except MemoryError:
            raise SystemExit(_OUT_OF_MEMORY) from None
        except Exception as error:
            if not moves:
                raise
            pipe.send(f"The check met {error!r}. 'surefoot check --move' says where.")
