"""The tuning panel: a control for each setting, made from how the setting describes itself."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pygame
import pygame_gui
from pygame_gui.core import UIElement
from pygame_gui.elements import UIButton, UILabel, UIPanel, UIScrollingContainer

from surefoot._motion.feel import SETTINGS
from surefoot._playground.layout import Layout
from surefoot._playground.panel_theme import BUTTON_FONT, theme
from surefoot._playground.session import PRESET_FEELS, Session
from surefoot._playground.setting_row import SettingRow, light
from surefoot._playground.view.text import words

GROUPS = tuple(dict.fromkeys(about.group for about in SETTINGS.values()))
_MARGIN, _GAP, _BUTTON, _PADDING = 12, 4, 26, 4
_NARROWEST = 330
_SCROLL_BAR = 20  # In pixels at any scale: pygame_gui fixes it.
_MOUSE_EVENTS = (
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEMOTION,
    pygame.MOUSEWHEEL,
)
_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT)


class Panel:
    """`typing` is the row whose field has the keyboard. With none, keys are the game's."""

    def __init__(self, session: Session, layout: Layout, group: str = "Jump") -> None:
        self._session, self.layout = session, layout
        px = self._px = layout.px
        size = layout.panel.bottomright
        self.manager = pygame_gui.UIManager(size, theme(px), enable_live_theme_updates=False)
        frame = UIPanel(layout.panel, manager=self.manager)
        self._home: dict[str, Any] = {"manager": self.manager, "container": frame}
        self.buttons: dict[str, UIButton] = {}
        self.rows: dict[str, SettingRow] = {}
        self.typing: SettingRow | None = None
        self._actions: dict[UIElement, Callable[[], None]] = {}
        self._list: UIScrollingContainer | None = None

        width = max(px(_NARROWEST), layout.panel.width - 2 * px(_MARGIN))
        line = pygame.Rect(px(_MARGIN), px(10), width, px(_BUTTON))
        half = line.move_to(w=width // 2)
        UILabel(half, "Feel", object_id="#heading", **self._home)
        files = {"Revert": session.revert_feel, "Save": session.save_feel}
        line.top = self._add_buttons(files, half.move_to(right=line.right)) + px(_GAP)
        presets = {name: partial(session.use_preset, name) for name in PRESET_FEELS}
        line.top = self._add_buttons(presets, line) + px(_GAP)
        UILabel(line, "Settings", object_id="#heading", **self._home)
        groups = {name: partial(self._open, name) for name in GROUPS}
        top = self._add_buttons(groups, line.move(0, line.height + px(_GAP))) + px(2 * _GAP)
        height = max(px(60), layout.panel.height - top - px(_GAP))
        self._list_rect = pygame.Rect(line.left, top, width + px(6), height)
        self._open(group)

    def resized(self, layout: Layout) -> "Panel":
        """A panel like this one in another layout, with what was being typed."""
        panel = Panel(self._session, layout, self.group)
        if self.typing and self.typing.field:
            panel._begin_typing(panel.rows[self.typing.name], self.typing.field.get_text())
        return panel

    def handle(self, event: pygame.Event) -> None:
        if event.type in _KEY_EVENTS:
            self._type(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event)
        elif event.type in _MOUSE_EVENTS:
            self.manager.process_events(event)
        elif event.type in (pygame_gui.UI_BUTTON_PRESSED, pygame_gui.UI_HORIZONTAL_SLIDER_MOVED):
            self.manager.process_events(event)
            if event.ui_element in self._actions:
                self._actions[event.ui_element]()

    def finish_typing(self) -> bool:
        """Leave the field, and take its value. False if that was refused."""
        is_taken = self._take_typed()
        self._stop_typing()
        return is_taken

    def draw(self, surface: pygame.Surface, dt: float) -> None:
        feel = self._session.feel
        for row in self.rows.values():
            row.show(feel)
        chosen = {name: preset == feel for name, preset in PRESET_FEELS.items()}
        chosen |= {name: name == self.group for name in GROUPS}
        chosen["Save"] = self._session.current.has_unsaved_tuning
        for name, is_chosen in chosen.items():
            light(self.buttons[name], is_chosen)
        self.manager.update(dt)
        self.manager.draw_ui(surface)

    def _add_buttons(
        self, actions: Mapping[str, Callable[[], None]], first_line: pygame.Rect
    ) -> int:
        """In as few lines as hold their words, each filled out. Returns the top of the next."""
        px, gap, room = self._px, self._px(_GAP), first_line.width + self._px(_GAP)
        needs = {
            text: words(text, px(BUTTON_FONT), bold=False).width + px(2 * _PADDING) + gap
            for text in actions
        }
        top = first_line.top
        for line in _even_lines(needs, room):
            left, spare = float(first_line.left), (room - sum(map(needs.__getitem__, line)))
            for text in line:
                right = left + needs[text] + spare / len(line)
                rect = first_line.move_to(x=round(left), y=top, w=round(right) - round(left) - gap)
                button = UIButton(rect, text, **self._home)
                self.buttons[text], self._actions[button], left = button, actions[text], right
            top += first_line.height + gap
        return top

    def _open(self, group: str) -> None:
        if self._list is not None:
            self._list.kill()  # type: ignore[no-untyped-call]
        for row in self.rows.values():
            del self._actions[row.control]
        self._list = UIScrollingContainer(self._list_rect, allow_scroll_x=False, **self._home)
        home = self._home | {"container": self._list}
        width = self._list_rect.width - _SCROLL_BAR - self._px(6)
        self.group, self.rows, top = group, {}, 0
        for name in (name for name, about in SETTINGS.items() if about.group == group):
            row = self.rows[name] = SettingRow(name, top, width, self._px, **home)
            row.show(self._session.feel)
            self._actions[row.control], top = partial(self._take_chosen, row), row.bottom
        self._list.set_scrollable_area_dimensions((width, top))

    def _click(self, event: pygame.Event) -> None:
        assert self._list
        rows = list(self.rows.values()) if self._list.rect.collidepoint(event.pos) else []
        aimed_at = next((r for r in rows if r.field and r.field.rect.collidepoint(event.pos)), None)
        if aimed_at is not self.typing:
            if not self.finish_typing():
                return  # The click may be on Save, which would hide why the value was refused.
            if aimed_at:
                self._begin_typing(aimed_at)
                return
        for row in rows:
            if row.slide_to(event.pos):
                self._take_chosen(row)
        self.manager.process_events(event)

    def _type(self, event: pygame.Event) -> None:
        if self.typing is None:
            return
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_ESCAPE:
            self._stop_typing()
        elif key not in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_TAB):
            self.manager.process_events(event)
        elif self._take_typed():
            rows = [row for row in self.rows.values() if row.field]
            index = rows.index(self.typing) + (-1 if event.mod & pygame.KMOD_SHIFT else 1)
            self._stop_typing()
            if key == pygame.K_TAB:
                self._begin_typing(rows[index % len(rows)])

    def _begin_typing(self, row: SettingRow, text: str | None = None) -> None:
        """Without `text` to go on from, the value is selected, so that typing replaces it."""
        assert row.field
        self.typing = row
        self._scroll_to(row)
        self.manager.set_focus_set(row.field)
        if text is not None:
            row.field.set_text(text)
        end = row.field.edit_position = len(row.field.get_text())
        row.field.select_range = [0 if text is None else end, end]
        row.field.cursor_has_moved_recently = True
        pygame.key.start_text_input()

    def _stop_typing(self) -> None:
        if self.typing:
            self.manager.set_focus_set(None)
            self.typing.reset_field()
            self.typing = None
            pygame.key.stop_text_input()

    def _scroll_to(self, row: SettingRow) -> None:
        assert self._list
        assert row.field
        bar = self._list.vert_scroll_bar
        if bar and not self._list.rect.contains(row.field.rect):
            whole = max(each.bottom for each in self.rows.values())
            bar.set_scroll_from_start_percentage(
                min(row.top, whole - self._list_rect.height) / whole
            )

    def _take_typed(self) -> bool:
        if self.typing is None or (value := self.typing.typed()) is None:
            return True
        return self._session.tune(self.typing.name, value)

    def _take_chosen(self, row: SettingRow) -> None:
        self._session.tune(row.name, row.chosen())


def _even_lines(widths: dict[str, int], room: int) -> list[list[str]]:
    """Words in the fewest lines that hold them, with about as many in each."""
    texts = list(widths)
    for count in range(1, len(texts) + 1):
        each = -(-len(texts) // count)
        lines = [texts[start : start + each] for start in range(0, len(texts), each)]
        if all(sum(widths[text] for text in line) <= room for line in lines):
            break
    return lines
