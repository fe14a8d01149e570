"""What every command shares: exit codes, consoles, and the message for a missing extra."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.console import Console

from surefoot._base.errors import SurefootError

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130

_PLAY_PACKAGES = {"pygame": "pygame-ce", "pygame_gui": "pygame_gui", "PIL": "Pillow"}


def console(*, errors: bool = False) -> Console:
    """A console that prints users' text as it is: no markup, no emoji codes, no highlighting."""
    return Console(stderr=errors, markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """`text` with control characters spelt out, so that a file cannot steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def say(text: str, *, errors: bool = False, style: str | None = None) -> None:
    """Print a message, leaving the wrapping to the terminal so that paths stay whole."""
    with writing(errors=errors):
        console(errors=errors).print(printable(text), style=style, soft_wrap=True)


def say_json(facts: object) -> None:
    with writing():
        print(json.dumps(facts, indent=2), flush=True)


@contextmanager
def writing(*, errors: bool = False) -> Iterator[None]:
    """Wrap printing, so that a full disk is an error of its own, and not a failed level."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        # Python would try to write what is left again on its way out, and change the exit code.
        with suppress(OSError), open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), (sys.stderr if errors else sys.stdout).fileno())
        if not errors:
            raise SurefootError(f"the output cannot be written: {error.strerror}") from None


@contextmanager
def needs_play_extra(purpose: str) -> Iterator[None]:
    """Wrap imports from the playground, to explain a missing package."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _PLAY_PACKAGES:
            raise
        raise SurefootError(
            f"{purpose} needs {_PLAY_PACKAGES[error.name]}, which comes with the 'play' extra. "
            f"Install it with: pip install {' '.join(_PLAY_PACKAGES.values())}"
        ) from None
