"""Keys and gamepads as controls."""

import math
import pickle
import re
from pathlib import Path

import pytest

pygame = pytest.importorskip("pygame")

from virtual_pads import NO_HAT, SHUFFLED, VirtualPad  # noqa: E402

from surefoot import InvalidValueError  # noqa: E402
from surefoot.engines.pygame import Controls  # noqa: E402


@pytest.fixture(autouse=True)
def _unplug_all():
    yield
    pygame.quit()


class Pad:
    """Stands in for a Joystick."""

    def __init__(self, axes=(0, 0), hat=(0, 0), buttons=()):
        self.get_numaxes, self.get_axis = axes.__len__, axes.__getitem__
        self.get_numhats, self.get_hat = lambda: 1, lambda _: hat
        self.get_numbuttons, self.get_button = lambda: 4, buttons.__contains__
        self.get_instance_id = lambda: 7


def read(controls, *events):
    pygame.display.init()
    pygame.joystick.init()
    return {name: value for name, value in controls.read(iter(events)).items() if value}


def test_a_tap_between_frames_counts():
    taps = [pygame.event.Event(pygame.KEYDOWN, key=key) for key in (pygame.K_a, pygame.K_SPACE)]
    assert read(Controls(gamepad=False), *taps) == {"x": -1, "jump": True}
    assert read(Controls(gamepad=False, left=(), jump=pygame.K_a), *taps) == {"jump": True}
    button = pygame.event.Event(pygame.JOYBUTTONDOWN, instance_id=7, button=0)
    assert read(Controls(gamepad=Pad()), button) == {"jump": True}


@pytest.mark.parametrize(
    ("pad", "expected"),
    [
        (Pad(axes=(0.2, 0.3)), {}),
        (Pad(axes=(-0.625, 0.9)), {"x": -0.5, "down": True}),
        (Pad(hat=(1, 1)), {"x": 1, "up": True}),
        (Pad(axes=(), buttons=(0, 2)), {"jump": True, "dash": True}),
    ],
)
def test_gamepad(pad, expected):
    assert read(Controls(gamepad=pad)) == expected


@pytest.mark.parametrize("degrees", range(0, 360, 5))
def test_a_stick_is_up_or_down_only_from_45_degrees(degrees):
    x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    held = read(Controls(gamepad=Pad(axes=(x, y))))
    assert ("down" in held, "up" in held) == (45 <= degrees <= 135, 225 <= degrees <= 315)


@pytest.mark.parametrize("is_chosen", [False, True])
@pytest.mark.parametrize(
    ("mapping", "push", "expected"),
    [
        (NO_HAT, ("Button", 13, 1), {"x": -1}),
        (NO_HAT, ("Button", 12, 1), {"down": True}),
        (NO_HAT, ("Button", 1, 1), {"action": True}),
        (SHUFFLED, ("Button", 2, 1), {"jump": True}),
        (SHUFFLED, ("Hat", 0, 3), {"x": 1, "up": True}),
        (SHUFFLED, ("Axis", 3, -32_768), {"x": -1}),
        (None, ("Hat", 0, 4), {"down": True}),
        (None, ("Button", 2, 1), {"dash": True}),
        (None, ("Button", 13, 1), {}),
    ],
)
def test_every_make_of_pad_has_the_same_layout(is_chosen, mapping, push, expected):
    pad = VirtualPad(mapping)
    controls = Controls(gamepad=pygame.joystick.Joystick(pad.index) if is_chosen else True)
    assert read(controls, *pygame.event.get()) == {}
    pad.set(*push)
    assert read(controls) == expected
    pad.unplug()
    assert read(controls, *pygame.event.get(pygame.JOYDEVICEREMOVED)) == {}


def test_a_tap_on_a_mapped_pad_counts_and_each_player_has_one_pad():
    first, second = VirtualPad(SHUFFLED), VirtualPad(SHUFFLED)
    players = [Controls(gamepad=pygame.joystick.Joystick(pad.index)) for pad in (first, second)]
    assert [read(controls) for controls in players] == [{}, {}]
    second.set("Button", 2, 1)
    second.set("Button", 2, 0)
    events = pygame.event.get()
    assert [read(controls, *events) for controls in players] == [{}, {"jump": True}]


def test_controls_outlive_a_restart_of_pygame_and_can_be_pickled():
    controls = Controls()
    for _ in range(4):
        VirtualPad(NO_HAT).set("Button", 14, 1)
        assert read(controls) == read(pickle.loads(pickle.dumps(controls))) == {"x": 1}
        pygame.quit()


def test_the_two_players_of_the_docs_share_no_key():
    page = (Path(__file__).parents[2] / "docs" / "pygame.md").read_text("utf-8")
    (code,) = [each for each in re.findall(r"```python(.*?)```", page, re.S) if "second =" in each]
    names = {"pygame": pygame, "Controls": Controls}
    exec(code, names)
    keys = {key for name, key in vars(pygame).items() if name.startswith("K_")}
    first, second = (
        {key for key in keys if read(names[player], pygame.event.Event(pygame.KEYDOWN, key=key))}
        for player in ("first", "second")
    )
    assert (len(first), len(second), first & second) == (7, 7, set())


def test_read_refuses_what_is_no_list_of_events():
    with pytest.raises(InvalidValueError, match=r"pygame\.event\.get"):
        Controls().read(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_z))
