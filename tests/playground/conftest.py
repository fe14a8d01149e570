import pygame
import pytest

from surefoot import Feel, Level
from surefoot._playground.session import Session
from surefoot._playground.watched_level import LoadedLevel, WatchedLevel
from surefoot._playground.window import Window

FLAT = "\n" + "." * 40 + "\n" + "..P" + "." * 37 + "\n" + "#" * 40


class Player:
    """Someone at a window that SDL keeps off screen. A frame is one tick."""

    def __init__(self, levels, size):
        self.said = []
        self.session = Session(levels, report=self.said.append)
        self.window = Window(self.session, size)
        pygame.event.clear()

    @property
    def character(self):
        return self.session.game.player

    @property
    def screen(self):
        return pygame.display.get_surface()

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))

    def press(self, key):
        self.post(pygame.KEYDOWN, key=key, mod=0)

    def release(self, key):
        self.post(pygame.KEYUP, key=key, mod=0)

    def tap(self, *keys):
        for key in keys:
            self.press(key)
            self.release(key)
        self.window.frame(1 / 60)

    def type(self, text):
        """Each character as a keyboard sends it: its key, and then its text."""
        for character in text:
            self.press(ord(character))
            self.post(pygame.TEXTINPUT, text=character)
            self.release(ord(character))
        self.window.frame(1 / 60)

    def wait(self, ticks):
        """Only the first and the last tick are drawn."""
        self.window.frame(1 / 60)
        for _ in range(ticks - 2):
            self.session.update(1 / 60, self.window.input.controls)
        if ticks > 1:
            self.window.frame(1 / 60)

    def jumps(self):
        history = self.session.game.history
        return [event.jump for record in history for event in record.events if event.jump]

    def jump_peak(self):
        floor = self.character.y
        self.press(pygame.K_SPACE)
        self.wait(70)
        self.release(pygame.K_SPACE)
        self.wait(1)
        return max(record.position[1] for record in self.session.game.recent(71)) - floor


class Mouse:
    """Posts events, and answers when pygame_gui asks where the pointer is."""

    def __init__(self, player, monkeypatch):
        self._player, self._place = player, (0, 0)
        monkeypatch.setattr(pygame.mouse, "get_pos", lambda: self._place)

    def drag(self, start, end):
        steps = (
            (pygame.MOUSEMOTION, start),
            (pygame.MOUSEBUTTONDOWN, start),
            (pygame.MOUSEMOTION, end),
            (pygame.MOUSEBUTTONUP, end),
        )
        for kind, self._place in steps:
            self._player.post(kind, pos=self._place, button=pygame.BUTTON_LEFT)
            self._player.wait(2)

    def click(self, element):
        self.drag(*[getattr(element, "rect", element).center] * 2)


@pytest.fixture
def at_panel(sit_down, monkeypatch):
    def open_panel(levels=None, **options):
        player = sit_down(levels, **options)
        player.tap(pygame.K_t)
        return player, player.window.panel, Mouse(player, monkeypatch)

    return open_panel


@pytest.fixture(autouse=True)
def _unseen(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sit_down():
    """Opens a window on levels, or on a level and a feel."""
    players = []

    def open_window(what=None, feel=None, size=(960, 720)):
        if not isinstance(what, list):
            loaded = LoadedLevel(what or Level.from_text(FLAT), feel or Feel())
            what = [WatchedLevel("test", lambda: loaded)]
        players.append(Player(what, size))
        return players[-1]

    yield open_window
    for player in players:
        player.session.close()
    pygame.quit()


@pytest.fixture
def files(tmp_path):
    """A level file and a feel file, and the levels that `surefoot play` makes of them."""
    from surefoot._cli.level_options import LevelOptions
    from surefoot._cli.play import stages_of

    level, feel = tmp_path / "cave.txt", tmp_path / "hero.toml"
    level.write_text(FLAT)
    feel.write_text("# My hero.\njump_height = 2  # tuned on Tuesday\n")
    return level, feel, stages_of(level, LevelOptions(feel=str(feel)))
