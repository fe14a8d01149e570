"""A level and its feel, kept in step with their files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from surefoot import Feel, Level, Move, SurefootError, save_progress
from surefoot._motion.feel import SETTINGS
from surefoot._playground.file_names import free_path
from surefoot._playground.game import Game
from surefoot._playground.tick_record import TickControls


@dataclass(frozen=True)
class LoadedLevel:
    """`files` are all that were read. `feel_file` is the one to save a tuned feel in, if any."""

    level: Level
    feel: Feel
    files: tuple[Path, ...] = ()
    feel_file: Path | None = None
    # For a replay: how it begins, and its inputs.
    start: Sequence[float] | None = None
    tick_rate: int = 60
    script: Sequence[TickControls] | None = None
    moves: Sequence[Move] = ()
    progress: Mapping[str, Any] | None = None
    has_companion: bool = False


class WatchedLevel:
    """`load` is first called when the level is needed, and again whenever its files change.

    `name` begins the names of the files that it saves.
    """

    def __init__(self, name: str, load: Callable[[], LoadedLevel]) -> None:
        self.name, self._load = name, load
        self.error = ""
        self._own_feel_file: Path | None = None
        self._stamps: dict[Path, object] = {}

    @cached_property
    def loaded(self) -> LoadedLevel:
        loaded = self._load()
        self._stamps = {path: _stamp(path) for path in loaded.files}
        return loaded

    @cached_property
    def game(self) -> Game:
        return self._new_game(self.loaded, self.loaded.feel)

    @cached_property
    def saved_feel(self) -> Feel:
        """The feel as it was last read or written."""
        return self.loaded.feel

    @property
    def has_unsaved_tuning(self) -> bool:
        return self.game.feel != self.saved_feel

    @property
    def unsaved_settings(self) -> list[str]:
        """Each as a line of a feel file."""
        changes = _changes(self.saved_feel, self.game.feel)
        return [f"{name} = {str(value).lower()}" for name, value in changes.items()]

    @property
    def feel_path(self) -> Path:
        """Where the feel is saved: the file that it came from, or else a new one."""
        path = self.loaded.feel_file or self._own_feel_file
        return path or free_path(f"{self.name}.feel", ".toml")

    def restart(self, at: Sequence[float] | None = None) -> None:
        self.game = self._new_game(self.loaded, self.game.feel, at)

    def restart_at_checkpoint(self) -> None:
        """From tick 0, with all that the player has done so far."""
        old, loaded = self.game, self.loaded
        if old.level.rules:
            progress = save_progress(old.player)
            del progress["feel"]  # The game keeps its tuning and its power-ups apart.
            loaded = replace(loaded, progress=progress)
        self.game = self._new_game(loaded, old.feel, old.player.spawn_point)
        self.game.keep_power_ups_of(old)

    def save_feel(self) -> Path:
        path = self.feel_path
        self.game.feel.save(path)
        self.saved_feel = self.game.feel
        self._stamps[path] = _stamp(path)
        if self.loaded.feel_file is None:
            self._own_feel_file = path
        return path

    def shares_feel_with(self, other: "WatchedLevel") -> bool:
        """Whether both have their feel from one place, as the levels of a project do."""
        if self.loaded.feel_file or other.loaded.feel_file:
            return self.loaded.feel_file == other.loaded.feel_file
        return (self.name, self.loaded.feel) == (other.name, other.loaded.feel)

    def take_tuning_from(self, other: "WatchedLevel") -> None:
        self.game.feel, self.saved_feel = other.game.feel, other.saved_feel
        self._own_feel_file = other._own_feel_file
        if path := self.loaded.feel_file or self._own_feel_file:
            self._stamps[path] = other._stamps.get(path)

    def files_changed(self) -> bool:
        """Whether a file was saved since the last call."""
        before, self._stamps = self._stamps, {path: _stamp(path) for path in self._stamps}
        return before != self._stamps

    def reload(self) -> None:
        """Take up the files as they are now. A broken one sets `error`, and changes nothing."""
        try:
            loaded = self._load()
            saved = Feel.load(self._own_feel_file) if self._own_feel_file else loaded.feel
            # What has been tuned in the panel stays, unless the file changed that very setting.
            feel = self.game.feel.replace(**_changes(self.saved_feel, saved))
            game = self._carried_over(loaded, feel)
        except SurefootError as error:
            self.error = str(error)
            return
        self.loaded, self.saved_feel, self.game, self.error = loaded, saved, game, ""
        self._stamps = {path: _stamp(path) for path in loaded.files} | self._stamps

    def _carried_over(self, loaded: LoadedLevel, feel: Feel) -> Game:
        """The game to go on with: in the same place, where the new level has room there."""
        old = self.game
        if loaded.script is not None:
            return self._new_game(loaded, feel)
        if loaded.level == old.level and feel != old.feel:
            old.feel = feel
            return old
        game = self._new_game(loaded, feel)
        same_kind = loaded.level.is_height_map == old.level.is_height_map
        if same_kind and loaded.level.start == old.level.start:
            game.go_on_from(old)
        return game

    @staticmethod
    def _new_game(loaded: LoadedLevel, feel: Feel, at: Sequence[float] | None = None) -> Game:
        start = loaded.start if at is None else at
        return Game(
            loaded.level,
            feel,
            start,
            tick_rate=loaded.tick_rate,
            script=loaded.script,
            moves=loaded.moves,
            progress=loaded.progress,
            has_companion=loaded.has_companion,
        )


def _changes(before: Feel, after: Feel) -> dict[str, Any]:
    return {
        name: getattr(after, name)
        for name in SETTINGS
        if getattr(after, name) != getattr(before, name)
    }


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
