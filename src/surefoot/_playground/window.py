"""The window: it hands events to the session, and shows what the session then holds."""

import os
import sys
from typing import TYPE_CHECKING

import pygame

from surefoot import SurefootError
from surefoot._playground import panel
from surefoot._playground.player_input import PlayerInput
from surefoot._playground.session import Session
from surefoot._playground.sound import Sounds
from surefoot._playground.view.hud import KEY_BAR_HEIGHT, draw_hud, draw_key_bar
from surefoot._playground.view.overlay import draw_overlay
from surefoot._playground.view.pen import Pen
from surefoot._playground.view.renderer import Renderer

if TYPE_CHECKING:
    from surefoot._playground.view.report_overlay import ReportOverlay

_SIZE = (1280, 720)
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
    def __init__(self, session: Session, size: tuple[int, int] = _SIZE) -> None:
        self.session = session
        pygame.display.init()
        pygame.font.init()
        pygame.joystick.init()
        pygame.display.set_caption("Surefoot")
        room = pygame.display.get_desktop_sizes()[0]
        if pygame.display.get_driver() not in _UNSEEN_DRIVERS:
            size = min(size[0], room[0]), min(size[1], room[1])
        try:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        except pygame.error as error:
            raise SurefootError(f"the window cannot be opened: {error}") from None
        pygame.key.stop_text_input()  # Or an input method would take the letter keys.
        self.renderer = Renderer(session.game)
        self.panel: panel.Panel | None = None
        self.input, self._sounds = PlayerInput(session), Sounds()
        self._report_overlay: ReportOverlay | None = None

    def run(self) -> None:
        """Until the player closes it."""
        clock = pygame.Clock()
        try:
            while self.session.running:
                self.frame(clock.tick(_MOST_FRAMES_A_SECOND) / 1000)
        finally:
            self.session.close()
            pygame.display.quit()

    def frame(self, dt: float) -> None:
        session = self.session
        for event in pygame.event.get():
            self._handle(event)
        session.update(dt, self.input.controls)
        game = session.game
        if game.level is not self.renderer.game.level:
            self.renderer, self._report_overlay = Renderer(game), None
        events = game.take_events()
        self.renderer.update(game, events)
        self._sounds.play(() if session.muted else events)
        self._draw(dt)
        pygame.display.flip()

    def _handle(self, event: pygame.Event) -> None:
        self.input.handle(event)
        if self.panel and self.session.show_panel:
            self.panel.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            if self._game_rect().collidepoint(event.pos) and (
                at := self.renderer.place_at(event.pos)
            ):
                self.session.respawn(at)

    def _game_rect(self) -> pygame.Rect:
        width, height = pygame.display.get_window_size()
        width -= panel.WIDTH if self.session.show_panel else 0
        return pygame.Rect(0, 0, max(1, width), max(1, height - KEY_BAR_HEIGHT))

    def _draw(self, dt: float) -> None:
        session, screen = self.session, pygame.display.get_surface()
        assert screen
        rect = self._game_rect().clip(screen.get_rect())
        view = screen.subsurface(rect)
        pen = self.renderer.draw(view, dt, session.zoom, dim=session.show_overlay)
        if session.show_overlay:
            draw_overlay(pen, self.renderer)
        self._draw_report_overlay(pen)
        self.renderer.draw_sign(view)
        draw_hud(view, session)
        draw_key_bar(screen.subsurface(0, rect.h, rect.w, screen.height - rect.h), session)
        if session.show_panel:
            if self.panel is None:
                self.panel = panel.Panel(session, screen.get_size())
            elif self.panel.size != screen.get_size():
                self.panel = panel.Panel(session, screen.get_size(), self.panel.group)
            self.panel.draw(screen, dt)

    def _draw_report_overlay(self, pen: Pen) -> None:
        report = self.session.check.report if self.session.check else None
        if report is not None:
            from surefoot._playground.view.report_overlay import (
                ReportOverlay,  # It brings the checker.
            )

            if self._report_overlay is None or self._report_overlay.report is not report:
                self._report_overlay = ReportOverlay(report, self.renderer)
            self._report_overlay.draw(pen)
