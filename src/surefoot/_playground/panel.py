"""The tuning panel: a control for each setting, made from how the setting describes itself."""

import html
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame
import pygame_gui
from pygame_gui.core import UIElement
from pygame_gui.elements import (
    UIButton,
    UIHorizontalSlider,
    UILabel,
    UIPanel,
    UIScrollingContainer,
    UITextBox,
)

from surefoot import Feel
from surefoot._motion.feel import SETTINGS
from surefoot._motion.presets import PRESETS
from surefoot._playground.panel_theme import THEME
from surefoot._playground.session import Session

WIDTH = 400
GROUPS = tuple(dict.fromkeys(about.group for about in SETTINGS.values()))
_PRESET_FEELS = {name: Feel.preset(name) for name in PRESETS}
_MARGIN, _GAP, _BUTTON = 12, 4, 26
_INNER = WIDTH - 2 * _MARGIN
_ROW_WIDTH = _INNER - 20  # Leaves room for a scroll bar.
_ROWS_TOP = 206
# Keys are the game's: a slider with the focus would otherwise take the arrows.
_MOUSE_EVENTS = (
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEMOTION,
    pygame.MOUSEWHEEL,
)


class _Row:
    """One setting: its name and value, its control, and its line of help."""

    def __init__(self, name: str, top: int, **home: Any) -> None:
        self.name, self._about = name, SETTINGS[name]
        self._shown: float | None = None
        UILabel(pygame.Rect(0, top, 210, 22), name, object_id="#name", **home)
        right = pygame.Rect(210, top, _ROW_WIDTH - 210, 22)
        self.control: UIButton | UIHorizontalSlider
        self._value: UIButton | UILabel
        self.stops: tuple[float, ...] = ()
        if self._about.kind is bool:
            self.control = self._value = UIButton(
                right.move_to(w=64, right=right.right), "", **home
            )
        else:
            self._value = UILabel(right, "", object_id="#value", **home)
            low, high = self._about.usual
            self.stops = self._about.choices or _stops(low, high, self._about.kind)
            rect = pygame.Rect(0, top + 22, _ROW_WIDTH, 16)
            self.control = UIHorizontalSlider(rect, 0, (0, len(self.stops) - 1), **home)
        rect = pygame.Rect(0, self.control.relative_rect.bottom, _ROW_WIDTH, -1)
        help_line = UITextBox(html.escape(self._about.help), rect, **home)
        self.bottom = round(help_line.relative_rect.bottom) + 3

    def show(self, feel: Feel) -> None:
        value = getattr(feel, self.name)
        if value == self._shown:
            return
        self._shown = value
        if isinstance(self.control, UIButton):
            self.control.set_text("on" if value else "off")
            _light(self.control, value)
            return
        self._value.set_text(f"{value:g} {self._about.unit}".strip())
        nearest = min(range(len(self.stops)), key=lambda index: abs(self.stops[index] - value))
        if nearest != self.control.get_current_value():
            self.control.set_current_value(nearest)

    def slide_to(self, pointer: tuple[int, int]) -> bool:
        """Bring the handle under a click on the track, which pygame_gui ignores. True if so."""
        slider = self.control
        if not isinstance(slider, UIHorizontalSlider) or not slider.rect.collidepoint(pointer):
            return False
        assert slider.sliding_button
        handle = slider.sliding_button.rect
        if handle.collidepoint(pointer):
            return False
        share = (pointer[0] - slider.rect.x - handle.width / 2) / (slider.rect.width - handle.width)
        slider.set_current_value(round(min(max(share, 0), 1) * (len(self.stops) - 1)))
        return True

    def chosen(self) -> float:
        """The value that the player has just asked for."""
        if isinstance(self.control, UIButton):
            return not self._shown
        return self.stops[round(self.control.get_current_value())]


class Panel:
    """It fills the right-hand `WIDTH` pixels of a window of `size`."""

    def __init__(self, session: Session, size: tuple[int, int], group: str = "Jump") -> None:
        self._session, self.size = session, size
        self._manager = pygame_gui.UIManager(size, THEME, enable_live_theme_updates=False)
        frame = UIPanel(pygame.Rect(size[0] - WIDTH, 0, WIDTH, size[1]), manager=self._manager)
        self._home: dict[str, Any] = {"manager": self._manager, "container": frame}
        self.buttons: dict[str, UIButton] = {}
        self.rows: dict[str, _Row] = {}
        self._actions: dict[UIElement, Callable[[], None]] = {}
        self._list: UIScrollingContainer | None = None

        self._heading("Feel", 10)
        self._add_buttons({"Revert": self._revert, "Save": session.save_feel}, 10, 4, first=2)
        self._add_buttons({name: partial(self._use_preset, name) for name in PRESETS}, 44, 5)
        self._heading("Settings", 78)
        self._add_buttons({name: partial(self._open, name) for name in GROUPS}, 108, 3)
        self._open(group)

    def handle(self, event: pygame.Event) -> None:
        is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        for row in self.rows.values() if is_click and event.pos[1] >= _ROWS_TOP else ():
            if row.slide_to(event.pos):
                self._take(row)
        if event.type in _MOUSE_EVENTS:
            self._manager.process_events(event)
        elif event.type in (pygame_gui.UI_BUTTON_PRESSED, pygame_gui.UI_HORIZONTAL_SLIDER_MOVED):
            self._manager.process_events(event)
            if event.ui_element in self._actions:
                self._actions[event.ui_element]()

    def draw(self, surface: pygame.Surface, dt: float) -> None:
        feel = self._session.feel
        for row in self.rows.values():
            row.show(feel)
        chosen = {name: preset == feel for name, preset in _PRESET_FEELS.items()}
        chosen |= {name: name == self.group for name in GROUPS}
        chosen["Save"] = feel != self._session.current.saved_feel
        for name, is_chosen in chosen.items():
            _light(self.buttons[name], is_chosen)
        self._manager.update(dt)
        self._manager.draw_ui(surface)

    def _heading(self, text: str, top: int) -> None:
        rect = pygame.Rect(_MARGIN, top, 150, _BUTTON)
        UILabel(rect, text, object_id="#heading", **self._home)

    def _add_buttons(
        self, actions: dict[str, Callable[[], None]], top: int, columns: int, first: int = 0
    ) -> None:
        width = (_INNER + _GAP) // columns
        for index, (text, action) in enumerate(actions.items(), first):
            row, column = divmod(index, columns)
            corner = _MARGIN + column * width, top + row * (_BUTTON + _GAP)
            button = UIButton(pygame.Rect(corner, (width - _GAP, _BUTTON)), text, **self._home)
            self.buttons[text], self._actions[button] = button, action

    def _open(self, group: str) -> None:
        if self._list is not None:
            self._list.kill()  # type: ignore[no-untyped-call]
        for row in self.rows.values():
            del self._actions[row.control]
        rect = pygame.Rect(_MARGIN, _ROWS_TOP, _INNER + 6, max(60, self.size[1] - _ROWS_TOP - 4))
        self._list = UIScrollingContainer(rect, allow_scroll_x=False, **self._home)
        self.group, self.rows, top = group, {}, 0
        for name in (name for name, about in SETTINGS.items() if about.group == group):
            row = self.rows[name] = _Row(name, top, manager=self._manager, container=self._list)
            self._actions[row.control], top = partial(self._take, row), row.bottom
        self._list.set_scrollable_area_dimensions((_ROW_WIDTH, top))

    def _take(self, row: _Row) -> None:
        self._session.set_feel(self._session.feel.replace(**{row.name: row.chosen()}))

    def _use_preset(self, name: str) -> None:
        self._session.set_feel(_PRESET_FEELS[name])

    def _revert(self) -> None:
        self._session.set_feel(self._session.current.saved_feel)


def _light(button: UIButton, on: bool) -> None:
    if button.is_selected != on:
        (button.select if on else button.unselect)()  # type: ignore[no-untyped-call]


def _stops(low: float, high: float, kind: type) -> tuple[float, ...]:
    """Round values for a slider to stop at: up to 200 of them."""
    decade = 10 ** math.floor(math.log10((high - low) / 200))
    step = next(decade * n for n in (1, 2, 5, 10) if (high - low) / (decade * n) <= 200)
    step = max(step, 1) if kind is int else step
    indexes = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
    return tuple(kind(round(index * step, 6)) for index in indexes)
