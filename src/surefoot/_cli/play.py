"""The commands that play: `demo`, `play` and `replay`."""

import dataclasses
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from surefoot import Move, Replay, Simulation, SurefootError, load_progress
from surefoot._cli.info import say_guesses
from surefoot._cli.level_options import LevelOptions, with_level_options
from surefoot._cli.move_option import MoveOption, blaming, load_moves
from surefoot._cli.output import needs_play_extra, say
from surefoot._cli.paths import one_matching, with_home
from surefoot._formats.default_rules import as_recorded
from surefoot._formats.files import check_writable, naming
from surefoot._formats.wording import some
from surefoot._playground.demo import WORLDS, bundled_run, demo_levels
from surefoot._playground.file_names import free_path
from surefoot._playground.game import Game
from surefoot._playground.watched_level import LoadedLevel, WatchedLevel

app = typer.Typer()


@app.command()
def demo() -> None:
    """Play a side-view level and a height map. With no display, film a run of each as a GIF."""
    with _playground("surefoot demo"):
        from surefoot._playground.gif import Shot, is_own_gif, write_gif
        from surefoot._playground.window import has_display

    if has_display():
        _open_window(demo_levels())
        return
    say("There is no display, so a bundled run of each world is played and filmed instead.")
    for world in WORLDS:
        path = free_path(f"surefoot-{world}", ".gif", reusable=is_own_gif)
        game = write_gif(bundled_run(world), path, Shot(size=(400, 224), frame_ms=80))
        say(f"{game.level.name}: {_outcome(game)}. Wrote {path}")


@app.command()
@with_level_options
def play(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="LEVEL",
            help="A Tiled, LDtk, CSV, text or Surefoot level file.",
            callback=one_matching,
        ),
    ],
    options: LevelOptions,
    move: MoveOption = None,
) -> None:
    """Play a level and tune its feel. The files reload when they are saved."""
    moves = load_moves(move)
    stages = stages_of(path, options, moves)
    game = stages[0].game
    say_guesses(game.level)
    given = {type(each).__name__ for each in moves}
    if missing := sorted({name for rule in game.level.rules for name in rule.unlocks} - given):
        say(f"Rules unlock {some(missing)}. To play with a move, add --move MODULE:CLASS.")
    if game.level.start is None:
        say("The level has no start, so play begins on its first floor. Right-click to move.")
    with _playground("surefoot play"):
        from surefoot._playground.window import has_display

    if not has_display():
        raise SurefootError(
            "there is no display to open a window on. Without one, 'surefoot info LEVEL "
            "--picture OUT.png' draws the level and 'surefoot check LEVEL' plays it through."
        )
    with blaming(moves):
        _open_window(stages)


@app.command()
def replay(
    path: Annotated[
        Path, typer.Argument(metavar="FILE", help="A replay file.", callback=one_matching)
    ],
    gif: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT", help="Film it as a GIF, and open no window.", callback=with_home
        ),
    ] = None,
    move: MoveOption = None,
) -> None:
    """Watch a recorded run, or film it."""
    run, given = _open_replay(path), load_moves(move)
    moves = _moves_of(run, path, given)
    say_guesses(run.level)
    for unused in (each for each in given if each not in moves):
        say(f"The run was recorded without {type(unused).__name__}, so that is left out.")
    if gif is not None and gif.suffix.lower() != ".gif":
        raise SurefootError(f"{gif}: the name of a GIF must end in .gif")
    if gif is not None:
        check_writable(gif)
    with _playground("surefoot replay"):
        from surefoot._playground.gif import Shot, write_gif
        from surefoot._playground.window import has_display

    with blaming(moves):
        if gif is not None:
            say(f"The run {_outcome(write_gif(run, gif, Shot(), moves))}. Wrote {gif}")
        elif has_display():
            _open_window([WatchedLevel(path.stem, partial(_load_replay, path, given))])
        else:
            game = Game.of_replay(run, moves)
            while not game.over:
                game.step({})
            say(f"There is no display, so it was played unseen. The run {_outcome(game)}.")
            say("Add --gif OUT.gif to film it.")


def stages_of(path: Path, options: LevelOptions, moves: Sequence[Move] = ()) -> list[WatchedLevel]:
    """One stage, or one for each level of an LDtk project."""
    names = options.names_to_open(path)
    choices = [dataclasses.replace(options, level=name) for name in names] or [options]
    return [WatchedLevel(path.stem, partial(_load_level, path, each, moves)) for each in choices]


@contextmanager
def _playground(purpose: str) -> Iterator[None]:
    """Wrap the imports that need pygame-ce."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    with needs_play_extra(purpose):
        import pygame

        if not getattr(pygame, "IS_CE", False):
            raise SurefootError(
                f"{purpose} needs pygame-ce, and upstream pygame is installed in its place. Use "
                "another environment, or: pip uninstall pygame && "
                "pip install --force-reinstall pygame-ce"
            )
        yield


def _open_window(stages: Sequence[WatchedLevel]) -> None:
    from surefoot._playground.session import Session
    from surefoot._playground.window import Window

    Window(Session(stages, report=say)).run()


def _load_level(path: Path, options: LevelOptions, moves: Sequence[Move]) -> LoadedLevel:
    opened = options.open(path)
    return LoadedLevel(
        opened.level_to_play, opened.feel, opened.files, opened.feel_file, moves=moves
    )


def _open_replay(path: Path) -> Replay:
    run = Replay.load(path)
    if run.progress is not None:
        with naming(path):  # Now, so that bad progress is not first found with a window open.
            load_progress(Simulation(run.level).spawn(), run.progress)
    return dataclasses.replace(run, level=as_recorded(run.level))


def _load_replay(path: Path, given: Sequence[Move]) -> LoadedLevel:
    run = _open_replay(path)
    moves = _moves_of(run, path, given)
    return LoadedLevel(
        run.level,
        run.feel,
        (path,),
        None,
        run.start,
        run.tick_rate,
        run.inputs,
        moves,
        run.progress,
    )


def _moves_of(run: Replay, path: Path, given: Sequence[Move]) -> list[Move]:
    """Those of the given moves that the replay names, in its order."""
    by_name = {type(move).__name__: move for move in given}
    if missing := [name for name in run.moves if name not in by_name]:
        options = " ".join(f"--move MODULE:{name}" for name in missing[:5])
        raise SurefootError(
            f"{path}: this run was played with the game's own {', '.join(missing[:5])}, and a "
            f"replay holds no code. Add {options}, where MODULE is game for a class in game.py."
        )
    return [by_name[name] for name in run.moves]


def _outcome(game: Game) -> str:
    finished_at = game.attempt.finished_at
    if finished_at is not None:
        return f"reached the goal in {finished_at / game.sim.tick_rate:.1f} s"
    x, y, z = game.player.position
    return f"ended at x {x:.2f}, y {y:.2f}" + (f", z {z:.2f}" if game.level.is_height_map else "")
