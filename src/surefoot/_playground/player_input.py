"""Turn keys and gamepads into a session's commands, and into each tick's controls."""

import math
from collections.abc import Callable

import pygame

from surefoot._playground.session import Session
from surefoot._playground.tick_record import TickControls
from surefoot.engines.pygame import _gamepads

_KEYS = {
    "left": (pygame.K_LEFT, pygame.K_a),
    "right": (pygame.K_RIGHT, pygame.K_d),
    "north": (pygame.K_UP, pygame.K_w),
    "south": (pygame.K_DOWN, pygame.K_s),
    "up": (pygame.K_e,),
    "down": (pygame.K_q,),
    "jump": (pygame.K_SPACE, pygame.K_z),
    "dash": (pygame.K_x, pygame.K_LSHIFT, pygame.K_RSHIFT),
    "action": (pygame.K_c,),
    "world": (pygame.K_TAB,),
    "jump_mode": (pygame.K_j,),
    "respawn": (pygame.K_r,),
    "restart": (pygame.K_RETURN, pygame.K_KP_ENTER),
    "pause": (pygame.K_p,),
    "step": (pygame.K_PERIOD,),
    "step_back": (pygame.K_COMMA,),
    "slow": (pygame.K_l,),
    "rewind": (pygame.K_BACKSPACE,),
    "panel": (pygame.K_t,),
    "overlay": (pygame.K_o,),
    "check": (pygame.K_k,),
    "route": (pygame.K_v,),
    "fix": (pygame.K_f,),
    "trial": (pygame.K_g,),
    "chaser": (pygame.K_b,),
    "graph": (pygame.K_i,),
    "record": (pygame.K_n,),
    "mute": (pygame.K_m,),
    "help": (pygame.K_h, pygame.K_F1),
    "zoom_in": (pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS),
    "zoom_out": (pygame.K_MINUS, pygame.K_KP_MINUS),
    "quit": (pygame.K_ESCAPE,),
}
_ACTIONS = {key: action for action, keys in _KEYS.items() for key in keys}
_DESKTOP_KEYS = pygame.KMOD_LALT | pygame.KMOD_GUI  # Alt-Tab must not switch the world.
_PAD_ACTIONS = {
    pygame.CONTROLLER_BUTTON_A: "jump",
    pygame.CONTROLLER_BUTTON_B: "action",
    pygame.CONTROLLER_BUTTON_X: "dash",
    pygame.CONTROLLER_BUTTON_Y: "jump_mode",
    _gamepads.LEFT: "left",
    _gamepads.RIGHT: "right",
    _gamepads.UP: "north",
    _gamepads.DOWN: "south",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "down",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "up",
    pygame.CONTROLLER_BUTTON_BACK: "world",
    pygame.CONTROLLER_BUTTON_START: "pause",
}
_FULL_TILT = 0.9


def _toggle(flag: str) -> Callable[[Session], None]:
    return lambda session: setattr(session, flag, not getattr(session, flag))


def _escape(session: Session) -> None:
    if session.show_help:
        session.show_help = False
    else:
        session.quit()


_COMMANDS: dict[str, Callable[[Session], None]] = {
    "world": Session.next_level,
    "jump_mode": Session.next_jump_mode,
    "respawn": Session.respawn,
    "restart": Session.restart,
    "pause": _toggle("paused"),
    "step_back": Session.step_back,
    "slow": _toggle("slow"),
    "panel": _toggle("show_panel"),
    "overlay": _toggle("show_overlay"),
    "check": Session.toggle_check,
    "route": Session.toggle_route,
    "fix": Session.next_fix,
    "trial": Session.toggle_trial,
    "chaser": Session.add_chaser,
    "graph": _toggle("show_graph"),
    "record": Session.toggle_recording,
    "mute": _toggle("muted"),
    "help": _toggle("show_help"),
    "zoom_in": lambda session: session.change_zoom(1),
    "zoom_out": lambda session: session.change_zoom(-1),
    "quit": _escape,
}


class PlayerInput:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._pads: list[_gamepads.Gamepad] = []
        self._down: dict[object, str] = {}
        self._unseen_presses: set[str] = set()
        self._last_tick: set[str] = set()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            is_down, action = event.type == pygame.KEYDOWN, _ACTIONS.get(event.key)
            if action and not (is_down and event.mod & _DESKTOP_KEYS):
                self._change(event.key, action, is_down)
        elif event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self._find_pads()
        else:
            for pad in self._pads:
                for button, is_down in pad.changes(event).items():
                    if button in _PAD_ACTIONS:
                        self._change((pad, button), _PAD_ACTIONS[button], is_down)

    def release_keys(self) -> None:
        """For when the keyboard is taken for something else."""
        for key, action in _ACTIONS.items():
            self._change(key, action, False)

    def controls(self) -> TickControls:
        """For the next tick. A tap since the last one is held for this one."""
        # A button let go and pressed again between ticks takes two: one up, then one down.
        again = self._unseen_presses & self._last_tick & {"jump", "dash", "action"}
        held = (set(self._down.values()) | self._unseen_presses) - again
        self._unseen_presses, self._last_tick = again, held

        stick = max(
            (pad.stick for pad in self._pads), key=lambda at: math.hypot(*at), default=(0, 0)
        )
        # Rounded, to keep replays short.
        tilt_x, tilt_z = (
            round(_gamepads.past_dead_zone(axis, _gamepads.DEAD_ZONE, _FULL_TILT), 2)
            for axis in stick
        )
        x, south = ("right" in held) - ("left" in held), ("south" in held) - ("north" in held)
        controls = {"x": x or tilt_x} | {
            name: name in held for name in ("jump", "dash", "up", "down", "action")
        }
        if self._session.game.level.is_height_map:
            controls["z"] = south or tilt_z
        elif push := south or _gamepads.vertical_push(*stick):
            controls["down" if push > 0 else "up"] = True
        return {name: value for name, value in controls.items() if value}

    def _find_pads(self) -> None:
        before, self._pads = self._pads, _gamepads.plugged_in(self._pads)
        for unplugged in set(before) - set(self._pads):
            for button, action in _PAD_ACTIONS.items():
                self._change((unplugged, button), action, False)
        if set(self._pads) - set(before):
            self._session.tell("Gamepad connected: A jumps, X dashes, and B is the action.")

    def _change(self, button: object, action: str, is_down: bool) -> None:
        if not is_down:
            self._down.pop(button, None)
        elif self._session.question:
            return
        elif action == "step":
            self._session.step(self.controls())
        elif action in _COMMANDS:
            _COMMANDS[action](self._session)
        elif button not in self._down:
            self._down[button] = action
            self._unseen_presses.add(action)
        self._session.rewinding = "rewind" in self._down.values()
