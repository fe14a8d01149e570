"""Everything that the player can do in the playground, with no window in sight."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from surefoot import Feel, Level, SurefootError
from surefoot._base import values
from surefoot._motion.presets import PRESETS
from surefoot._playground.checking import Check
from surefoot._playground.file_names import free_path
from surefoot._playground.fix_browser import FixBrowser
from surefoot._playground.game import Game
from surefoot._playground.pack import MOST_FOLLOWERS
from surefoot._playground.tick_record import TickControls, Vector
from surefoot._playground.watched_level import WatchedLevel

SLOW_MOTION = 0.25
PRESET_FEELS = {name: Feel.preset(name) for name in PRESETS}
_LONGEST_FRAME = 0.1
_WATCH_SECONDS = 0.25
_ZOOMS = (0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0)
# For each jump mode, the next one in the cycle, as (manual jump, auto-jump).
_NEXT_JUMP_MODE = {"manual": (False, True), "auto": (True, True), "both": (True, False)}


@dataclass
class Notice:
    text: str
    is_error: bool
    seconds_left: float


class Answer(Enum):
    SAVE = auto()
    DISCARD = auto()
    BACK = auto()


@dataclass
class Question:
    """Whether to save the tuning of `levels` before an `action`, which `go_on` carries out."""

    action: str
    levels: list[WatchedLevel]
    go_on: Callable[[], None]
    error: str = ""


class Session:
    """`report` is given the messages that should outlast the window, such as a file's name."""

    def __init__(
        self, levels: Sequence[WatchedLevel], report: Callable[[str], None] = print
    ) -> None:
        self.levels, self.current = levels, levels[0]
        self.running = True
        self.paused = self.slow = self.rewinding = self.recording = self.muted = False
        self.show_panel = self.show_overlay = self.show_graph = self.show_help = False
        self.zoom = 1.0
        self.notice: Notice | None = None
        self.check: Check | None = None
        self.fixes: FixBrowser | None = None
        self.looks_at_fix = False  # The camera is on the fix, until the player moves.
        self.question: Question | None = None
        self._feel_holders = [self.current]  # For each feel, the level last played with it.
        self._auto_jumps = True, True  # Ledges and edges, as the jump-mode key turns them on.
        # A game shown in place of the level's own: the checker's route, or the trial of a fix.
        self._preview: Game | None = None
        self._report = report
        self._since_watch = self._rewind_due = 0.0

    @property
    def game(self) -> Game:
        """The game on show: the current level's, or the checker's route, or the trial of a fix."""
        return self._preview or self.current.game

    @property
    def is_trying_fix(self) -> bool:
        return self._preview is not None and self._preview.script is None

    @property
    def feel(self) -> Feel:
        return self.current.game.feel

    @property
    def jump_mode(self) -> str:
        if not (self.feel.auto_jump_ledges or self.feel.auto_jump_edges):
            return "manual"
        return "both" if self.feel.manual_jump else "auto"

    def update(self, dt: float, controls: Callable[[], TickControls]) -> None:
        """One frame. `controls` is called once for each tick."""
        if self.question:
            return
        dt = min(dt, _LONGEST_FRAME)
        self._poll(dt)
        dt *= SLOW_MOTION if self.slow else 1
        if self.rewinding:
            ticks, self._rewind_due = divmod(self._rewind_due + dt * self.game.sim.tick_rate, 1)
            for _ in range(int(ticks)):
                self.game.step_back()
        elif not self.paused:
            self.game.advance(dt, controls)
            self.looks_at_fix &= not self.game.history[-1].controls

    def tell(self, text: str, *, is_error: bool = False) -> None:
        self.notice = Notice(text, is_error, 2 + len(text) / 20)

    def announce(self, text: str) -> None:
        """In the window, and in the terminal too."""
        self.tell(text)
        self._report(text)

    def set_feel(self, feel: Feel) -> None:
        if feel != self.feel:
            self._interrupt()
            self._drop_check()
            self.current.game.feel = feel

    def tune(self, setting: str, value: object) -> bool:
        """Change one setting. False, with a notice, if the value is refused."""
        try:
            self.set_feel(self.feel.replace(**{setting: value}))
        except SurefootError as error:
            self.tell(str(error), is_error=True)
            return False
        if self.notice and self.notice.is_error:
            self.notice = None
        return True

    def use_preset(self, name: str) -> None:
        """Going from one preset to another loses nothing, and so asks nothing."""
        at_risk = [] if self.feel in PRESET_FEELS.values() else [self.current]
        self._ask_first(f"switch to {name}", at_risk, partial(self.set_feel, PRESET_FEELS[name]))

    def revert_feel(self) -> None:
        self.set_feel(self.current.saved_feel)

    def save_feel(self) -> None:
        with self._showing_errors():
            self._save_feel_of(self.current)

    def quit(self) -> None:
        self._ask_first("quit", self._feel_holders, self.close)

    def answer(self, answer: Answer) -> None:
        """Settle the question. If saving fails, it stays open with the error."""
        question = self.question
        if question is None:
            return
        try:
            for level in question.levels if answer is Answer.SAVE else ():
                self._save_feel_of(level)
        except SurefootError as error:
            question.error = f"It could not be saved. {error}"
            return
        self.question = None
        if answer is not Answer.BACK:
            question.go_on()

    def next_jump_mode(self) -> None:
        if self.jump_mode != "manual":
            self._auto_jumps = self.feel.auto_jump_ledges, self.feel.auto_jump_edges
        button, is_auto = _NEXT_JUMP_MODE[self.jump_mode]
        ledges, edges = self._auto_jumps if is_auto else (False, False)
        self.set_feel(
            self.feel.replace(manual_jump=button, auto_jump_ledges=ledges, auto_jump_edges=edges)
        )

    def next_level(self) -> None:
        """Go to the next level that opens, and say why if one does not."""
        here = self.levels.index(self.current)
        for level in (*self.levels[here + 1 :], *self.levels[:here]):
            with self._showing_errors():
                level.game.take_events()
                self._interrupt()
                self._drop_check()
                self._hand_tuning_to(level)
                self.current = level
                return

    def restart(self) -> None:
        self._interrupt()
        self.current.restart()

    def respawn(self, at: Vector | None = None) -> None:
        """Go back to the checkpoint, or make one `at` a place."""
        if not self.is_trying_fix:
            self._interrupt()
        game, self.looks_at_fix = self.game, False
        if game.script is not None:
            self.current.restart()
            return
        with self._showing_errors():
            if at:
                game.player.spawn_point = at
            game.respawn()

    def walk_to(self, place: Vector) -> None:
        if self.game.script is None:
            with self._showing_errors():
                self.game.walk_to(place)

    def add_chaser(self) -> None:
        if len(self.game.ensure_pack().followers) < MOST_FOLLOWERS:
            self.game.add_chaser()
        else:
            self.tell("That is as many as can follow. Enter starts again without them.")

    def step(self, controls: TickControls) -> None:
        self.paused = True
        self.game.step(controls)

    def step_back(self) -> None:
        self.paused = True
        self.game.step_back()

    def change_zoom(self, steps: int) -> None:
        self.zoom = _ZOOMS[min(max(_ZOOMS.index(self.zoom) + steps, 0), len(_ZOOMS) - 1)]

    def toggle_recording(self) -> None:
        """A replay begins at tick 0, so recording starts again from the checkpoint."""
        was_recording = self.recording
        self._interrupt()
        if not was_recording and self.game.script is None:
            old = self.game
            if old.player.spawn_point == values.in_space(tuple(old.level.start or old.start)):
                self.current.restart(old.player.spawn_point)
            else:
                self.current.restart_at_checkpoint()
            self.recording, self.paused = True, False

    def toggle_check(self) -> None:
        if self.check:
            self._drop_check()
        else:
            game = self.current.game
            # A level with no start is checked from where the player starts in it.
            start = game.level.start or game.player.spawn_point
            self.check = Check(game.level.replace(start=start, _source=None), self.feel, game.moves)

    def toggle_route(self) -> None:
        """Watch the route or the way to the blocker, then the way into each trap, and then play."""
        report = self.check.report if self.check else None
        ends = [report.blocker or report, *report.traps] if report else []
        ways = [end.inputs for end in ends if end.inputs]
        shown = self._preview.script if self._preview else None
        index = next((i + 1 for i, way in enumerate(ways) if way is shown), 0)
        if report is not None and index < len(ways):
            self._interrupt()
            game, start = self.game, report.level.start
            self._preview = Game(game.level, self.feel, start, script=ways[index], moves=game.moves)
            self.paused = self.looks_at_fix = False
            if ways[index] is not ends[0].inputs:
                self.tell("This is the way into a trap. V goes on.")
        elif self._preview:
            self._preview = None
        else:
            self.tell("There is no route to watch until a check (K) has found one.")

    def next_fix(self) -> None:
        """Look for fixes, then show each in turn, and then none."""
        report = self.check.report if self.check else None
        if report is None:
            self.tell("Fixes are for what a check (K) has found.")
        elif report.ok:
            self.tell("There is nothing to fix.")
        elif self.fixes is None:
            self.fixes = FixBrowser(report, self.current.game, self._levels_sharing_feel())
        else:
            self.fixes.show_next()
        self._preview, self.looks_at_fix = None, True

    def toggle_trial(self) -> None:
        """Play with the fix that is shown, or go back to the level as it is."""
        if self.is_trying_fix:
            self._preview = None
        elif self.fixes and (fix := self.fixes.shown):
            self._interrupt()
            self._preview = self.fixes.trial_of(fix)
            self.paused = self.looks_at_fix = False
        else:
            self.tell("There is no fix to try until F shows one.")

    def close(self) -> None:
        self._interrupt()
        self._drop_check()
        for level in self._feel_holders:
            if level.has_unsaved_tuning:
                self._report(f"Not saved: {', '.join(level.unsaved_settings)}")
        self._feel_holders, self.running = [], False

    def _ask_first(
        self, action: str, levels: Sequence[WatchedLevel], go_on: Callable[[], None]
    ) -> None:
        if unsaved := [level for level in levels if level.has_unsaved_tuning]:
            self.question = Question(action, unsaved, go_on)
        else:
            go_on()

    def _hand_tuning_to(self, level: WatchedLevel) -> None:
        if earlier := next(filter(level.shares_feel_with, self._feel_holders), None):
            level.take_tuning_from(earlier)
        self._feel_holders = [
            each for each in self._feel_holders if each not in (earlier, level)
        ] + [level]

    def _levels_sharing_feel(self) -> list[Level]:
        levels = []
        for each in self.levels:
            with suppress(SurefootError):  # Tab says why one does not open.
                if each is not self.current and each.shares_feel_with(self.current):
                    levels.append(each.loaded.level)
        return [level.replace(_source=None) for level in levels if level.start]

    def _save_feel_of(self, level: WatchedLevel) -> None:
        self.announce(f"Saved the feel in {level.save_feel()}")

    def _poll(self, dt: float) -> None:
        if self.notice:
            self.notice.seconds_left -= dt
            self.notice = self.notice if self.notice.seconds_left > 0 else None
        if self.check:
            self.check.poll()
        if self.fixes and self.fixes.search.fixes is None:
            self.fixes.search.poll()
            self.looks_at_fix = True
        self._since_watch += dt
        if self._since_watch >= _WATCH_SECONDS:
            self._since_watch = 0.0
            if self.current.files_changed():
                self._reload()

    def _reload(self) -> None:
        self._interrupt()
        self.current.reload()
        if not self.current.error:
            self.tell("Reloaded")
            if self.check:
                self._drop_check()
                self.toggle_check()

    def _interrupt(self) -> None:
        """Before a change that a replay cannot hold: end any preview, and save any recording."""
        self._preview = None
        if self.recording:
            self.recording = False
            with self._showing_errors():
                path = free_path(self.current.name, ".replay")
                self.game.as_replay().save(path)
                self.announce(f"Saved the replay in {path}")

    def _drop_check(self) -> None:
        if self.check:
            self.check.cancel()
        if self.fixes:
            self.fixes.search.cancel()
        self.check = self.fixes = self._preview = None

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except SurefootError as error:
            self.tell(str(error), is_error=True)
            self._report(str(error))
