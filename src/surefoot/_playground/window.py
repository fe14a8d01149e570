"""The window: it hands events to the session, and shows what the session then holds."""

import os
import signal
import sys
from typing import TYPE_CHECKING

import pygame

from surefoot import SurefootError
from surefoot._playground.layout import DESIGN_SIZE, Layout, UiScale, layout_of
from surefoot._playground.panel import Panel
from surefoot._playground.player_input import PlayerInput
from surefoot._playground.question_box import QuestionBox
from surefoot._playground.session import Session
from surefoot._playground.sound import Sounds
from surefoot._playground.view.fix_overlay import draw_fix
from surefoot._playground.view.hud import draw_help, draw_hud, draw_key_bar
from surefoot._playground.view.overlay import draw_overlay
from surefoot._playground.view.pen import Pen
from surefoot._playground.view.renderer import Renderer

if TYPE_CHECKING:
    from surefoot._playground.view.report_overlay import ReportOverlay

_SHARE_OF_DESKTOP = 2 / 3
_MOST_FRAMES_A_SECOND = 120
# With no display, SDL silently falls back to one of these, where nobody could close the window.
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def has_display() -> bool:
    asked_for = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    if sys.platform == "linux" and not asked_for:
        return False  # SDL would complain of Wayland, or take over a console that is not ours.
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _UNSEEN_DRIVERS


class Window:
    def __init__(self, session: Session, size: tuple[int, int] = DESIGN_SIZE) -> None:
        self.session = session
        pygame.display.init()
        pygame.font.init()
        pygame.joystick.init()
        pygame.display.set_caption("Surefoot")
        if pygame.display.get_driver() not in _UNSEEN_DRIVERS:
            size = _suited_to(pygame.display.get_desktop_sizes()[0], size)
        try:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        except pygame.error as error:
            raise SurefootError(f"the window cannot be opened: {error}") from None
        pygame.key.stop_text_input()  # Or an input method would take the letter keys.
        self.renderer = self._new_renderer()
        self.panel: Panel | None = None
        self.question_box: QuestionBox | None = None
        self._typed_keys: set[int] = set()  # Down since they were typed into the panel.
        self.input, self._sounds = PlayerInput(session), Sounds()
        self._report_overlay: ReportOverlay | None = None

    def run(self) -> None:
        """Until the player closes it."""
        clock = pygame.Clock()
        # SDL would take this signal for a click on the close button, which may only ask.
        before = signal.signal(signal.SIGTERM, lambda *_: setattr(self.session, "running", False))
        try:
            while self.session.running:
                self.frame(clock.tick(_MOST_FRAMES_A_SECOND) / 1000)
        finally:
            self.session.close()
            signal.signal(signal.SIGTERM, before or signal.SIG_DFL)
            pygame.display.quit()

    def frame(self, dt: float) -> None:
        session = self.session
        for event in pygame.event.get():
            self._handle(event)
        session.update(dt, self.input.controls)
        game = session.game
        if game.level is not self.renderer.game.level:
            self.renderer, self._report_overlay = self._new_renderer(), None
        events = game.take_events()
        self.renderer.update(game, events)
        self._sounds.play(() if session.muted else events)
        self._draw(dt)
        pygame.display.flip()

    def _new_renderer(self) -> Renderer:
        renderer = Renderer(self.session.game)
        if renderer.art_note:
            self.session.announce(renderer.art_note)
        return renderer

    def _handle(self, event: pygame.Event) -> None:
        session, panel = self.session, self.panel if self.session.show_panel else None
        if event.type == pygame.QUIT:
            if panel:
                panel.finish_typing()
            session.quit()
            return
        box, is_typing = self._open_question(), bool(panel and panel.typing)
        if event.type == pygame.KEYUP:
            self._typed_keys.discard(event.key)
        if event.type != pygame.KEYDOWN:
            self.input.handle(event)
        elif is_typing:
            self._typed_keys.add(event.key)
        elif event.key in self._typed_keys:
            return  # A repeat of the Enter or Escape that ended the typing.
        elif not box:
            self.input.handle(event)

        if box:
            box.handle(event)
            if event.type != pygame.MOUSEBUTTONUP:  # The panel must still let go of a slider.
                return
        elif session.show_help and event.type == pygame.MOUSEBUTTONDOWN:
            session.show_help = False  # In a small window it covers the panel's buttons.
            return
        if panel:
            panel.handle(event)
            if panel.typing and not is_typing:
                self.input.release_keys()
        if event.type == pygame.MOUSEBUTTONDOWN and self._layout().game.collidepoint(event.pos):
            at = self.renderer.place_at(event.pos)
            if at and event.button == pygame.BUTTON_RIGHT:
                session.respawn(at)
            elif at and event.button == pygame.BUTTON_LEFT and not is_typing:
                session.walk_to(at)

    def _open_question(self) -> QuestionBox | None:
        question = self.session.question
        if question is None:
            self.question_box = None
        elif self.question_box is None or self.question_box.question is not question:
            self.question_box = QuestionBox(self.session, question)
        return self.question_box

    def _layout(self) -> Layout:
        return layout_of(_screen().get_size(), self.session.show_panel)

    def _draw(self, dt: float) -> None:
        session, screen, layout = self.session, _screen(), self._layout()
        view, px = screen.subsurface(layout.game), layout.px
        fix = session.fixes.shown if session.fixes else None
        place = session.fixes.place_of(fix) if session.fixes and fix else None
        self.renderer.camera.pinned_on = place if session.looks_at_fix else None
        graph = session.game.ensure_pack().grow_graph() if session.show_graph else None
        pen = self.renderer.draw(view, dt, session.zoom, session.show_overlay, graph)
        if session.show_overlay:
            draw_overlay(pen, self.renderer, px)
        if not (fix and place):
            self._draw_report_overlay(pen, px)
        elif not session.is_trying_fix:
            draw_fix(pen, self.renderer, fix, place, px)
        self.renderer.draw_sign(view, px, below=draw_hud(view, session, px))
        draw_key_bar(screen.subsurface(layout.key_bar), session, px)
        if session.show_panel:
            if self.panel is None:
                self.panel = Panel(session, layout)
            elif self.panel.layout != layout:
                self.panel = self.panel.resized(layout)
            self.panel.draw(screen, dt)
        if box := self._open_question():
            box.draw(screen, px)
        elif session.show_help:
            draw_help(screen, layout.game, px)

    def _draw_report_overlay(self, pen: Pen, px: UiScale) -> None:
        report = self.session.check.report if self.session.check else None
        if report is not None:
            # Imported late, as it imports the checker, which is slow to load.
            from surefoot._playground.view.report_overlay import ReportOverlay

            if self._report_overlay is None or self._report_overlay.report is not report:
                self._report_overlay = ReportOverlay(report, self.renderer)
            self._report_overlay.draw(pen, px)


def _screen() -> pygame.Surface:
    screen = pygame.display.get_surface()
    assert screen
    return screen


def _suited_to(desktop: tuple[int, int], size: tuple[int, int]) -> tuple[int, int]:
    """Larger on a large desktop, and never past a small one."""
    growth = max(1, _SHARE_OF_DESKTOP * min(desktop[0] / size[0], desktop[1] / size[1]))
    return min(round(size[0] * growth), desktop[0]), min(round(size[1] * growth), desktop[1])
