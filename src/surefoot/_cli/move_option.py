"""The `--move` option: import a game's own moves, and say where one of them fails."""

import importlib
import inspect
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType, ModuleType
from typing import Annotated

import typer

from surefoot._base.errors import InvalidValueError, SurefootError, brief, unknown_name
from surefoot._motion.move import Move, checked_moves

# Lines in these folders are not the game's, even where its environment lies in its own folder.
_LIBRARIES = (sys.prefix, os.path.dirname(os.path.dirname(__file__)))

MoveOption = Annotated[
    list[str] | None,
    typer.Option(
        "--move",
        metavar="MODULE:CLASS",
        help="A move of your own, as game:Glide for Glide in game.py. Repeat it for more.",
        show_default=False,
    ),
]


def load_moves(options: Sequence[str] | None) -> list[Move]:
    """One move for each `--move`, in order. This runs the modules that they name."""
    moves: dict[str, Move] = {}
    for option in dict.fromkeys(options or ()):
        try:
            move = _load(option)
            if (name := type(move).__name__) in moves:
                raise InvalidValueError(
                    f"another move's class is called {name} too. Rules and replays know a move "
                    "by that name, so rename one."
                )
        except InvalidValueError as error:
            raise InvalidValueError(f"--move {option}: {error}") from None
        moves[name] = move
    return list(moves.values())


@contextmanager
def blaming(moves: Sequence[Move]) -> Iterator[None]:
    """Turn what a move's `tick` raises into an error that names the move and the line."""
    try:
        yield
    except Exception as error:
        for frame, _ in traceback.walk_tb(error.__traceback__):
            for move in moves:
                if _is_running(move, frame):
                    failure = _described(error, frame.f_code.co_filename)
                    raise SurefootError(f"the move {type(move).__name__} {failure}") from None
        raise


def _load(option: str) -> Move:
    module_name, _, name = option.rpartition(":")
    module_name = module_name.removesuffix(".py").replace("\\", "/").removeprefix("./")
    module_name = module_name.replace("/", ".")
    if not all(module_name.split(".")) or not name:
        raise InvalidValueError(
            "write MODULE:CLASS, as game:Glide for the class Glide in game.py in this folder"
        )
    module = _imported(module_name)
    if not hasattr(module, name):
        known = [key for key, value in vars(module).items() if _is_move(value)]
        source = getattr(module, "__file__", None) or module_name
        raise InvalidValueError(f"in {source}, {unknown_name('move', name, known)}")
    move = getattr(module, name)
    if not _is_move(move):
        raise InvalidValueError(f"{name} is not a move: it has no tick(self, motor) method")
    try:
        move = move() if isinstance(move, type) else move
    except Exception as error:
        raise InvalidValueError(
            f"{name}() {_described(error, module.__file__)}. If it needs arguments, make one in "
            f"the module, as mine = {name}(...), and give --move {module_name}:mine."
        ) from None
    try:
        inspect.signature(move.tick).bind("motor")
    except TypeError:
        raise InvalidValueError(f"{name}'s tick must be written tick(self, motor)") from None
    except ValueError:  # A compiled method has no signature to check.
        pass
    return checked_moves([move])[0]


def _imported(name: str) -> ModuleType:
    folder = os.getcwd()
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise InvalidValueError(
                f"there is no module {brief(name)}. Run the command in the folder that holds "
                f"{name.replace('.', '/')}.py."
            ) from None
        raise InvalidValueError(f"importing {name} {_described(error, folder)}") from None


def _is_move(value: object) -> bool:
    return value is not Move and callable(getattr(value, "tick", None))


def _is_running(move: Move, frame: FrameType) -> bool:
    is_its_tick = frame.f_code is getattr(move.tick, "__code__", None)
    return is_its_tick and frame.f_locals.get("self", move) is move


def _described(error: BaseException, within: str | None) -> str:
    """What was raised, and the last line on its way that lies `within` a file or folder."""
    lines = traceback.extract_tb(error.__traceback__)
    own = [line for line in lines if within and line.filename.startswith(within)]
    own = [
        line for line in own if line.filename == within or not line.filename.startswith(_LIBRARIES)
    ]
    place = f" at {own[-1].filename}, line {own[-1].lineno}" if own else ""
    cause = str(error)[:300]
    if isinstance(error, SyntaxError):
        place, cause = f" at {error.filename}, line {error.lineno}", error.msg
    return f"raised {type(error).__name__}{place}{': ' if cause else ''}{cause}"
