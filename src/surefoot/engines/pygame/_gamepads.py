"""Gamepads, read through SDL's controller mapping so that every make has the same layout.

Buttons are SDL's `CONTROLLER_BUTTON_` numbers. A pad that SDL has no mapping for is read as a plain
joystick: its first hat is the d-pad, and its first four buttons are A, B, X and Y.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pygame

DEAD_ZONE = 0.25
LEFT, RIGHT = pygame.CONTROLLER_BUTTON_DPAD_LEFT, pygame.CONTROLLER_BUTTON_DPAD_RIGHT
UP, DOWN = pygame.CONTROLLER_BUTTON_DPAD_UP, pygame.CONTROLLER_BUTTON_DPAD_DOWN

_FACE_BUTTONS = 4
_FULL_AXIS = 32_767
_LEAST_PUSH = 0.5


class Gamepad:
    """One pad. `joystick` is a pygame `Joystick`, or anything that has its methods."""

    def __init__(self, joystick: Any) -> None:
        self.joystick = joystick
        self._controller = _controller_of(joystick)

    @property
    def stick(self) -> tuple[float, float]:
        """The left stick: right and down, each from -1 to 1."""
        if self._controller:
            axes = pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY
            x, y = (max(-1.0, self._controller.get_axis(axis) / _FULL_AXIS) for axis in axes)
            return x, y
        if self.joystick.get_numaxes() < 2:
            return 0.0, 0.0
        return self.joystick.get_axis(0), self.joystick.get_axis(1)

    def is_held(self, button: int) -> bool:
        if self._controller:
            return bool(self._controller.get_button(button))
        joystick = self.joystick
        if button < _FACE_BUTTONS:
            return bool(button < joystick.get_numbuttons() and joystick.get_button(button))
        return bool(joystick.get_numhats()) and _dpad(joystick.get_hat(0)).get(button, False)

    def changes(self, event: pygame.event.Event) -> dict[int, bool]:
        """The buttons of this pad that an event reports, and whether each is down."""
        if (
            not hasattr(event, "instance_id")
            or event.instance_id != self.joystick.get_instance_id()
        ):
            return {}
        if self._controller:
            if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                return {event.button: event.type == pygame.CONTROLLERBUTTONDOWN}
        elif event.type == pygame.JOYHATMOTION and event.hat == 0:
            return _dpad(event.value)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            if event.button < _FACE_BUTTONS:
                return {event.button: event.type == pygame.JOYBUTTONDOWN}
        return {}


def plugged_in(known: list[Gamepad]) -> list[Gamepad]:
    """Every pad that is plugged in now. Those among `known` stay open, and are returned again."""
    return [
        next((pad for pad in known if pad.joystick is joystick), None) or Gamepad(joystick)
        for _, joystick in _joysticks()
    ]


def past_dead_zone(tilt: float, dead_zone: float, full_tilt: float = 1.0) -> float:
    """A stick's axis, rescaled to be 0 within the dead zone and 1 from `full_tilt` on."""
    strength = (abs(tilt) - dead_zone) / (full_tilt - dead_zone)
    return math.copysign(min(strength, 1.0), tilt) if strength > 0 else 0.0


def vertical_push(x: float, y: float) -> int:
    """1 if a stick points down, -1 if up, and 0 if it is slack or points more to a side."""
    is_steep = round(abs(y), 3) >= round(abs(x), 3)  # An axis goes 1/32,768 further one way.
    return int(math.copysign(1, y)) if is_steep and abs(y) > _LEAST_PUSH else 0


def _dpad(hat: tuple[float, float]) -> dict[int, bool]:
    x, y = hat
    return {LEFT: x < 0, RIGHT: x > 0, UP: y > 0, DOWN: y < 0}


def _joysticks() -> Iterator[tuple[int, Any]]:
    """Each with its device index. pygame gives the same object for as long as one is held."""
    for index in range(pygame.joystick.get_count()):
        with suppress(pygame.error):  # It was unplugged just now.
            yield index, pygame.joystick.Joystick(index)


def _controller_of(joystick: Any) -> Any:
    """None where SDL has no mapping for it, or this build of pygame has no controllers."""
    with suppress(ImportError, RuntimeError):  # Both of pygame's own errors are RuntimeErrors.
        from pygame._sdl2 import controller

        for index, each in _joysticks():
            if each is joystick:
                controller.init()
                # Only the first `pygame.quit` closes controllers, and one left open can crash.
                pygame.register_quit(controller.quit)
                return controller.Controller(index) if controller.is_controller(index) else None
    return None
