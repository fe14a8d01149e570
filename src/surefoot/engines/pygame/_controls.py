"""Keys and gamepads as controls."""

from collections.abc import Iterable
from typing import Any

import pygame

from surefoot import InvalidValueError
from surefoot._base import values
from surefoot._base.errors import brief

Keys = int | Iterable[int]

_PAD_BUTTONS = {"jump": 0, "action": 1, "dash": 2}
_TILT = 0.5  # How far up or down the stick must be, so that running does not crouch or climb.


class Controls:
    """Turns the keyboard and gamepads into controls: `player.control(**controls.read())`.

    Each control takes one key or several. `gamepad` is True for any that is plugged in, False for
    none, or one `Joystick`.
    """

    def __init__(
        self,
        *,
        left: Keys = (pygame.K_LEFT, pygame.K_a),
        right: Keys = (pygame.K_RIGHT, pygame.K_d),
        up: Keys = (pygame.K_UP, pygame.K_w),
        down: Keys = (pygame.K_DOWN, pygame.K_s),
        jump: Keys = (pygame.K_SPACE, pygame.K_z),
        dash: Keys = (pygame.K_LSHIFT, pygame.K_x),
        action: Keys = (pygame.K_c,),
        gamepad: Any = True,
        dead_zone: float = 0.25,
    ) -> None:
        steering = {"left": left, "right": right, "up": up, "down": down}
        given = {**steering, "jump": jump, "dash": dash, "action": action}
        self._keys = {name: _checked_keys(name, keys) for name, keys in given.items()}
        self._dead_zone = values.number("dead_zone", dead_zone, 0, 0.99)
        if not isinstance(gamepad, bool) and not hasattr(gamepad, "get_axis"):
            raise InvalidValueError(
                f"gamepad must be True, False or a pygame Joystick, not {brief(gamepad)}"
            )
        self._gamepad = gamepad
        self._pads: list[Any] = [] if isinstance(gamepad, bool) else [gamepad]

    def read(self, events: Iterable[pygame.event.Event] = ()) -> dict[str, Any]:
        """The controls now. Given this frame's `events`, a tap shorter than a frame counts too."""
        events = list(events)
        pressed = pygame.key.get_pressed()
        tapped = {event.key for event in events if event.type == pygame.KEYDOWN}
        held = {
            name: any(pressed[key] or key in tapped for key in keys)
            for name, keys in self._keys.items()
        }
        x = float(held.pop("right") - held.pop("left"))
        for pad in self._open_pads():
            pad_x, pad_y = self._direction(pad)
            x += pad_x
            held["up"] |= pad_y > _TILT
            held["down"] |= pad_y < -_TILT
            for name, button in _PAD_BUTTONS.items():
                held[name] |= _is_down(pad, button, events)
        return {"x": max(-1.0, min(x, 1.0)), **held}

    def _open_pads(self) -> list[Any]:
        if not pygame.joystick.get_init():
            return []
        if self._gamepad is True:
            # The new list is made before the old is dropped, which keeps each pad open.
            self._pads = [pygame.joystick.Joystick(i) for i in range(pygame.joystick.get_count())]
        return self._pads

    def _direction(self, pad: Any) -> tuple[float, float]:
        """Of the d-pad, or else the left stick. y is up."""
        hat: tuple[float, float] = pad.get_hat(0) if pad.get_numhats() else (0, 0)
        if any(hat) or pad.get_numaxes() < 2:
            return hat
        tilt = pad.get_axis(0)
        speed = max(0.0, abs(tilt) - self._dead_zone) / (1 - self._dead_zone)
        return speed if tilt > 0 else -speed, -pad.get_axis(1)


def _is_down(pad: Any, button: int, events: list[pygame.event.Event]) -> bool:
    return bool(button < pad.get_numbuttons() and pad.get_button(button)) or any(
        event.type == pygame.JOYBUTTONDOWN
        and (event.instance_id, event.button) == (pad.get_instance_id(), button)
        for event in events
    )


def _checked_keys(name: str, given: Keys) -> tuple[int, ...]:
    keys = tuple(given) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(key, int) for key in keys):
        raise InvalidValueError(f"{name} must be keys such as pygame.K_SPACE, not {brief(given)}")
    return keys
