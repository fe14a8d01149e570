"""Gamepads that exist only inside SDL, so that tests go through its real mapping and events."""

import ctypes
from pathlib import Path

import pygame
import pytest

# As SDL reports PS4 and Switch Pro pads: no hat, and the d-pad on four buttons.
NO_HAT = "a:b0,b:b1,x:b2,y:b3,start:b6,dpup:b11,dpdown:b12,dpleft:b13,dpright:b14,leftx:a0,lefty:a1"
# An older kind, which numbers its face buttons and axes in its own order.
SHUFFLED = "a:b2,b:b1,x:b3,y:b0,dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2,leftx:a3,lefty:a2"


class _Guid(ctypes.Structure):
    _fields_ = [("data", ctypes.c_uint8 * 16)]


def _pygames_sdl():
    home = Path(pygame.__file__).parent
    found = sorted(home.parent.glob(f"pygame{'_ce' * hasattr(pygame, 'IS_CE')}.libs/libSDL2-2*"))
    if not found:
        pytest.skip("virtual gamepads need the SDL of pygame's Linux wheel")
    sdl = ctypes.CDLL(str(found[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    sdl.SDL_JoystickGetDeviceGUID.restype = _Guid
    return sdl


class VirtualPad:
    """Plugged in as it is made. With no `mapping` it is a plain joystick."""

    def __init__(self, mapping=None):
        self._sdl = sdl = _pygames_sdl()
        sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
        pygame.display.init()
        pygame.joystick.init()
        is_controller, hats = mapping is not None, int(mapping != NO_HAT)
        self.index = sdl.SDL_JoystickAttachVirtual(is_controller, 6, 16, hats)
        if is_controller:
            guid = bytes(sdl.SDL_JoystickGetDeviceGUID(self.index).data).hex()
            assert sdl.SDL_GameControllerAddMapping(f"{guid},Test pad,{mapping},".encode()) >= 0
        self._handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(self.index))

    def set(self, kind, number, value):
        """`kind` is Button, Axis or Hat."""
        getattr(self._sdl, f"SDL_JoystickSetVirtual{kind}")(self._handle, number, value)
        pygame.event.pump()

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self.index)
