"""Every setting of a character's movement."""

import dataclasses
import os
from dataclasses import dataclass
from typing import Any, Self

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, unknown_name
from surefoot._motion.pixel_settings import settings_from_pixels
from surefoot._motion.presets import PRESETS
from surefoot._motion.setting_metadata import Setting, setting

_SIZE = (0.01, 100)
_REACH = (0, 100)
_SPEED = (0, values.MAX_SPEED)
_RATE = (0, 1e9)
_SECONDS = (0, 10)
_COUNT = (0, 1_000_000)
_PIXEL_NAMES = ("gravity", "jump_speed", "jump_velocity", "tile_size", "size", "fps")


@dataclass(frozen=True, kw_only=True)
class Feel:
    """How a character moves, in tiles and seconds. Immutable, and checked when made.

    >>> Feel.preset("precise").replace(air_jumps=1).air_jumps
    1
    """

    # fmt: off
    width: float = setting(
        0.75, "Body", "Width of the body, and its depth on a height map.", "tiles", _SIZE, (0.2, 2))
    height: float = setting(
        1.5, "Body", "Height of the body.", "tiles", _SIZE, (0.2, 3))
    step_height: float = setting(
        0.3, "Body", "The highest step that it walks up or down.", "tiles", _REACH, (0, 1))
    max_slope: float = setting(
        50.0, "Body", "The steepest slope that it can stand on.", "degrees", (0, 85))
    corner_correction: float = setting(
        0.0, "Body", "How far a rising head slips around a corner.", "tiles", _REACH, (0, 0.75))
    corner_slide: float = setting(
        0.0, "Body", "How far it slips past a doorway's corner, on a height map.", "tiles", _REACH,
        (0, 0.75))

    run_speed: float = setting(
        6.0, "Run", "Top speed under its own power.", "tiles/s", _SPEED, (0, 20))
    acceleration: float = setting(
        80.0, "Run", "How fast it gains speed on the ground.", "tiles/s²", _RATE, (5, 250))
    braking: float = setting(
        100.0, "Run", "How fast it loses speed on the ground.", "tiles/s²", _RATE, (5, 250))
    air_acceleration: float = setting(
        60.0, "Run", "How fast it steers in the air.", "tiles/s²", _RATE, (0, 250))
    air_braking: float = setting(
        40.0, "Run", "How fast it loses speed in the air.", "tiles/s²", _RATE, (0, 250))
    stop_at_edges: bool = setting(
        False, "Run", "It does not walk off an edge where it has no safe landing.")

    jump_height: float = setting(
        2.45, "Jump", "How high a held jump rises.", "tiles", (0.001, 1_000), (0.5, 8))
    time_to_apex: float = setting(
        0.35, "Jump", "How long a held jump rises. Sets gravity.", "s", (0.01, 10), (0.1, 1))
    min_jump_height: float = setting(
        0.8, "Jump", "How high a tap rises. From jump_height up, all jumps are full.", "tiles",
        (0, 1_000), (0, 8))
    air_jumps: int = setting(
        0, "Jump", "More jumps in the air: 1 is a double jump.", "", _COUNT, (0, 3))
    air_jump_scale: float = setting(
        1.0, "Jump", "An air jump's height against jump_height.", "×", (0.01, 10), (0.2, 1.5))
    takeoff_steering: float = setting(
        0.0, "Jump", "How far take-off turns the velocity to the held direction.", "×")
    platform_momentum: float = setting(
        1.0, "Jump", "How much of a platform's speed it keeps in the air.", "×")
    manual_jump: bool = setting(
        True, "Jump", "The jump button works. Turn it off for auto-jump alone.")

    jump_buffer: float = setting(
        0.1, "Forgiveness", "How early a press may come and still jump.", "s", _SECONDS, (0, 0.3))
    coyote_time: float = setting(
        0.1, "Forgiveness", "How late after an edge a press still jumps.", "s", _SECONDS, (0, 0.3))
    release_cancels_buffer: bool = setting(
        False, "Forgiveness", "Letting go forgets an early press.")
    prefer_ground_jump: bool = setting(
        True, "Forgiveness", "A press just before landing waits, and spends no air jump.")

    apex_gravity: float = setting(
        1.0, "Fall", "Gravity near the top of a held jump.", "×", (0.05, 1))
    fall_gravity: float = setting(
        1.0, "Fall", "Gravity on the way down.", "×", (0.01, 100), (0.5, 3))
    max_fall_speed: float = setting(
        0.0, "Fall", "Top falling speed. 0 is no limit.", "tiles/s", _SPEED, (0, 50))
    fast_fall: float = setting(
        1.0, "Fall", "Gravity and top falling speed while down is held.", "×", (1, 100), (1, 3))

    auto_jump_ledges: bool = setting(
        False, "Auto-jump", "Jump up ledges that it walks at.")
    auto_jump_delay: float = setting(
        0.0, "Auto-jump", "How long it must push at a ledge first.", "s", _SECONDS, (0, 1))
    auto_jump_reach: float = setting(
        0.56, "Auto-jump", "How far ahead of the body it notices a ledge.", "tiles", _REACH, (0, 2))
    auto_jump_edges: bool = setting(
        False, "Auto-jump", "Jump when it walks off an edge.")
    auto_jump_drop: float = setting(
        0.05, "Auto-jump", "How far it drops off an edge first.", "tiles", _REACH, (0, 0.5))
    auto_jump_needs_landing: bool = setting(
        False, "Auto-jump", "Jump only off edges with somewhere to land.")
    auto_jump_aims: bool = setting(
        False, "Auto-jump", "A jump off an edge comes down on the nearest safe footing ahead.")

    dash_charges: int = setting(
        0, "Dash", "Dashes between landings. 0 is no dash.", "", _COUNT, (0, 3))
    dash_speed: float = setting(
        18.0, "Dash", "Speed of a dash.", "tiles/s", _SPEED, (5, 50))
    dash_time: float = setting(
        0.15, "Dash", "How long a dash lasts.", "s", _SECONDS, (0.05, 0.5))
    dash_cooldown: float = setting(
        0.2, "Dash", "The wait from one dash's end to the next.", "s", _SECONDS, (0, 1))
    dash_directions: int = setting(
        2, "Dash", "2 is level, 4 adds up and down, 8 adds the diagonals.", "", (2, 8),
        choices=(2, 4, 8))

    wall_slide_speed: float = setting(
        0.0, "Walls", "Top falling speed while pushing at a wall. 0 is no slide.", "tiles/s",
        _SPEED, (0, 10))
    wall_jump: bool = setting(
        False, "Walls", "Jump off walls.")
    wall_jump_once: bool = setting(
        False, "Walls", "A wall gives one jump, until it lands or jumps off another.")
    wall_jump_speed: float = setting(
        8.0, "Walls", "Speed away from the wall.", "tiles/s", _SPEED, (0, 20))
    wall_jump_lock: float = setting(
        0.15, "Walls", "How long steering waits after a wall jump.", "s", _SECONDS, (0, 0.5))
    ledge_grab: bool = setting(
        False, "Walls", "Falling past a ledge that it pushes at, it hangs, and can climb up.")
    ledge_hang_time: float = setting(
        0.2, "Walls", "How long it must push at a ledge that it hangs from, to climb.", "s",
        _SECONDS, (0, 1))
    ledge_climb_time: float = setting(
        0.3, "Walls", "How long the climb onto a ledge takes.", "s", _SECONDS, (0.1, 1))

    crouch_height: float = setting(
        0.0, "Crouch and climb", "Height while down is held. 0 is no crouch.", "tiles", _REACH,
        (0, 2))
    crouch_speed: float = setting(
        3.0, "Crouch and climb", "Top speed while crouching.", "tiles/s", _SPEED, (0, 10))
    climb_speed: float = setting(
        4.0, "Crouch and climb", "Speed on a ladder. 0 ignores ladders.", "tiles/s", _SPEED,
        (0, 12))
    drop_needs_jump: bool = setting(
        False, "Crouch and climb", "Dropping through a one-way takes down and jump, not just down.")

    swim_speed: float = setting(
        0.0, "Swim", "Top speed in water. 0 is no swimming.", "tiles/s", _SPEED, (0, 12))
    swim_inertia: float = setting(
        0.15, "Swim", "How long a change of speed takes in water. More dives deeper.", "s",
        _SECONDS, (0, 1))
    swim_buoyancy: float = setting(
        1.5, "Swim", "How fast it floats up when left alone. Below 0 it sinks.", "tiles/s",
        (-values.MAX_SPEED, values.MAX_SPEED), (-4, 4))
    swim_stroke: float = setting(
        7.0, "Swim", "Upward speed from a press of jump under water.", "tiles/s", _SPEED, (0, 20))
    # fmt: on

    def __new__(cls, *_: Any, **settings: Any) -> Self:
        check_names(settings, cls)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, about in SETTINGS.items():
            values.settle(self, **{name: about.checked(name, getattr(self, name))})

    @classmethod
    def preset(cls, name: str) -> Self:
        """A ready-made feel: default, precise, classic, floaty, height_map or top_down."""
        key = values.as_text(name).lower().replace("-", "_")
        if key not in PRESETS:
            raise InvalidValueError(unknown_name("preset", name, PRESETS))
        return cls(**PRESETS[key])

    @classmethod
    def from_pixels(
        cls,
        *,
        tile_size: float | values.Point,
        gravity: float,
        jump_speed: float,
        run_speed: float,
        size: values.Point,
        fps: float = 60,
    ) -> Self:
        """The feel of a hand-written loop, from its numbers in pixels and frames.

        That loop adds `gravity` to the speed and then moves, steers at once, and has no assists.
        `size` is the body's width and height. Add the assists that you want with `replace`.

        >>> feel = Feel.from_pixels(
        ...     tile_size=36, gravity=1, jump_speed=20, run_speed=5, size=(24, 48))
        >>> round(feel.jump_height, 2)
        5.28
        """
        settings = settings_from_pixels(tile_size, gravity, jump_speed, run_speed, size, fps)
        try:
            return cls(**settings)
        except InvalidValueError as error:
            raise InvalidValueError(
                f"in tiles and seconds, {error}. Are all the numbers in pixels and frames?"
            ) from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a feel file."""
        from surefoot._formats.toml.feel_file import read_feel

        return read_feel(path, cls)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a feel file. Comments in a file that is already there are kept."""
        from surefoot._formats.toml.feel_file import write_feel

        write_feel(path, self)

    def replace(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        return dataclasses.replace(self, **changes)

    def __repr__(self) -> str:
        changed = (
            f"{each.name}={getattr(self, each.name)!r}"
            for each in dataclasses.fields(self)
            if getattr(self, each.name) != each.default
        )
        return f"{type(self).__name__}({', '.join(changed)})"


SETTINGS: dict[str, Setting] = {
    each.name: each.metadata["setting"] for each in dataclasses.fields(Feel)
}


def check_names(settings: dict[str, Any], kind: type[Feel]) -> None:
    """Refuse a misspelt setting, and suggest the right one."""
    for name in settings:
        if name in kind.__dataclass_fields__:
            continue
        if name in _PIXEL_NAMES:
            raise InvalidValueError(
                f"unknown setting {name!r}. A feel is in tiles and seconds, and jump_height and "
                "time_to_apex set its gravity. For numbers in pixels a frame, use "
                "Feel.from_pixels(tile_size=, gravity=, jump_speed=, run_speed=, size=(w, h))."
            )
        raise InvalidValueError(unknown_name("setting", name, kind.__dataclass_fields__))


def checked_feel(feel: Feel | None) -> Feel:
    """`feel`, or the default one for None."""
    if feel is None:
        return _DEFAULT
    values.instance("feel", feel, Feel, "Make one with Feel(), Feel.preset() or Feel.load().")
    return feel


_DEFAULT = Feel()
