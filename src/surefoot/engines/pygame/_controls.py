"""Keys and gamepads as controls."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Self

import pygame

from surefoot import InvalidValueError
from surefoot._base import values
from surefoot._base.errors import brief
from surefoot.engines.pygame import _gamepads
from surefoot.engines.pygame._gamepads import Gamepad

Keys = int | Iterable[int]

_PAD_BUTTONS = {
    "left": _gamepads.LEFT,
    "right": _gamepads.RIGHT,
    "up": _gamepads.UP,
    "down": _gamepads.DOWN,
    "jump": pygame.CONTROLLER_BUTTON_A,
    "action": pygame.CONTROLLER_BUTTON_B,
    "dash": pygame.CONTROLLER_BUTTON_X,
}


class Steering(float):
    """The `x` that `Controls.read` gives, which carries the (x, z) for a game seen from above.

    A key `z` would break the side-view functions that take what `read` returns as keywords.
    """

    ground: tuple[float, float]

    def __new__(cls, x: float, ground: tuple[float, float] = (0.0, 0.0)) -> Self:
        self = super().__new__(cls, x)
        self.ground = ground
        return self


class Controls:
    """Turns the keyboard and gamepads into controls: `player.control(**controls.read())`.

    Each control takes one key, several, or `()` for none. One that is left out keeps its usual
    keys. `gamepad` is True for any that is plugged in, False for none, or one `Joystick`.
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
        dead_zone: float = _gamepads.DEAD_ZONE,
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
        self._pads: list[Gamepad] = []

    def read(self, events: Iterable[pygame.event.Event] = ()) -> dict[str, Any]:
        """The controls now. Given this frame's `events`, a tap shorter than a frame counts too."""
        events = values.sequence("events", events, "events, as from pygame.event.get()")
        pressed = pygame.key.get_pressed()
        tapped = {event.key for event in events if event.type == pygame.KEYDOWN}
        held = {
            name: any(pressed[key] or key in tapped for key in keys)
            for name, keys in self._keys.items()
        }
        x = float(held.pop("right") - held.pop("left"))
        ground = pygame.Vector2(x, held["down"] - held["up"])
        for pad in self._open_pads():
            pad_x, on_pad = self._read_pad(pad, events)
            x, ground = x + pad_x, ground + pad_x.ground
            held = {name: is_held or on_pad[name] for name, is_held in held.items()}
        return {"x": Steering(max(-1.0, min(x, 1.0)), (ground.x, ground.y)), **held}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_pads": []}  # Open devices cannot be saved.

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _pads=[])  # Release 1 saved a stand-in joystick there.

    def _open_pads(self) -> list[Gamepad]:
        if self._gamepad is False or not pygame.joystick.get_init():
            return []
        if self._gamepad is True:
            self._pads = _gamepads.plugged_in(self._pads)
        elif not self._pads:
            self._pads = [Gamepad(self._gamepad)]
        return self._pads

    def _read_pad(
        self, pad: Gamepad, events: Sequence[pygame.event.Event]
    ) -> tuple[Steering, dict[str, bool]]:
        """Its x and its other controls. The d-pad steers, or else the left stick."""
        tapped = {button for each in events for button, down in pad.changes(each).items() if down}
        held = {name: pad.is_held(each) or each in tapped for name, each in _PAD_BUTTONS.items()}
        if held["left"] or held["right"] or held["up"] or held["down"]:
            across = held["right"] - held["left"]
            return Steering(across, (across, held["down"] - held["up"])), held
        x, y = pad.stick
        push = _gamepads.vertical_push(x, y)
        held["up"], held["down"] = push < 0, push > 0
        # From above the dead zone is round, or the stick would snap to the four ways.
        tilt = math.hypot(x, y)
        scale = _gamepads.past_dead_zone(tilt, self._dead_zone) / (tilt or 1)
        return Steering(_gamepads.past_dead_zone(x, self._dead_zone), (x * scale, y * scale)), held


def _checked_keys(name: str, given: Keys) -> tuple[int, ...]:
    keys = tuple(given) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(key, int) for key in keys):
        raise InvalidValueError(f"{name} must be keys such as pygame.K_SPACE, not {brief(given)}")
    return keys
