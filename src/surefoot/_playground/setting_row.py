"""One setting in the tuning panel: its name, a switch or a slider and a field, and its help."""

import html
import math
from contextlib import suppress
from typing import Any

import pygame
from pygame_gui.elements import UIButton, UIHorizontalSlider, UILabel, UITextBox, UITextEntryLine

from surefoot import Feel
from surefoot._motion.feel import SETTINGS
from surefoot._playground.layout import UiScale

_MOST_STOPS = 200
_MOST_TYPED = 24


class SettingRow:
    """`home` is the manager and the container of its elements."""

    def __init__(self, name: str, top: int, width: int, px: UiScale, **home: Any) -> None:
        self.name, about = name, SETTINGS[name]
        self._shown: float | None = None
        self.control: UIButton | UIHorizontalSlider
        self.field: UITextEntryLine | None = None
        self.stops: tuple[float, ...] = ()
        line = pygame.Rect(0, top, width, px(22))
        if about.kind is bool:
            value = line.move_to(w=px(64), right=width)
            self.control = UIButton(value, "", **home)
        else:
            unit = line.move_to(w=px(50), right=width)
            value = line.move_to(w=min(px(88), width // 5 + px(6)), right=unit.left - px(4))
            UILabel(unit, about.unit, object_id="#unit", **home)
            self.field = UITextEntryLine(value, **home)
            self.field.set_text_length_limit(_MOST_TYPED)
            self.stops = about.choices or _stops(*about.usual, about.kind)
            track = pygame.Rect(0, line.bottom + px(3), width, px(14))
            self.control = UIHorizontalSlider(track, 0, (0, len(self.stops) - 1), **home)
        UILabel(line.move_to(w=value.left), name, object_id="#name", **home)
        rect = pygame.Rect(0, self.control.relative_rect.bottom, width, -1)
        help_line = UITextBox(html.escape(about.help), rect, **home)
        self.top, self.bottom = top, round(help_line.relative_rect.bottom) + px(4)

    def show(self, feel: Feel) -> None:
        value = getattr(feel, self.name)
        if value == self._shown:
            return
        self._shown = value
        if isinstance(self.control, UIButton):
            self.control.set_text("on" if value else "off")
            light(self.control, value)
            return
        self.reset_field()
        nearest = min(range(len(self.stops)), key=lambda index: abs(self.stops[index] - value))
        if nearest != self.control.get_current_value():
            self.control.set_current_value(nearest)

    def reset_field(self) -> None:
        assert self.field
        self.field.set_text(f"{self._shown:g}")

    def typed(self) -> float | str | None:
        """None if the field is unchanged. Text that is no number is left for `Feel` to refuse."""
        assert self.field
        text = self.field.get_text().strip()
        if text == f"{self._shown:g}":
            return None
        for kind in (int, float):
            with suppress(ValueError):
                return kind(text)
        return text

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
        """The value that the switch or the slider has just been set to."""
        if isinstance(self.control, UIButton):
            return not self._shown
        return self.stops[round(self.control.get_current_value())]


def light(button: UIButton, on: bool) -> None:
    if button.is_selected != on:
        (button.select if on else button.unselect)()  # type: ignore[no-untyped-call]


def _stops(low: float, high: float, kind: type) -> tuple[float, ...]:
    """Round values for a slider to stop at."""
    decade = 10 ** math.floor(math.log10((high - low) / _MOST_STOPS))
    step = next(decade * n for n in (1, 2, 5, 10) if (high - low) / (decade * n) <= _MOST_STOPS)
    step = max(step, 1) if kind is int else step
    indexes = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
    return tuple(kind(round(index * step, 6)) for index in indexes)
