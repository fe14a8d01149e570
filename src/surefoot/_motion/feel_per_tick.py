# compiled by mypyc
"""A feel worked out for one tick rate, in the forms that the tick uses."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final

from surefoot._base.values import MAX_SPEED
from surefoot._motion.feel import Feel
from surefoot._motion.jump_timers import SLACK, window
from surefoot._world.units import to_units

if TYPE_CHECKING:
    from mypy_extensions import i64

# Gravity is lighter while the vertical speed is under this share of the launch speed.
_APEX_SHARE: Final = 0.38

Settings = tuple[tuple[str, Any], ...]
"""Some of a feel's settings: names and values. Of two with one name, the later holds."""


class Tuning:
    """Lengths are in grid units, timers in ticks, and speeds in tiles a second."""

    def __init__(self, feel: Feel, tick_rate: int) -> None:
        rate = float(tick_rate)
        self.feel = feel
        self._variants: dict[Settings, Tuning] = {}
        self.rate = rate
        self.dt = 1.0 / rate

        self.half_width: i64 = to_units(feel.width / 2)
        self.height: i64 = to_units(feel.height)
        self.crouch_height: i64 = to_units(feel.crouch_height)
        self.can_crouch = 0 < self.crouch_height < self.height
        self.step_height: i64 = to_units(feel.step_height)
        # Rounded, as the last digits of a tangent differ between platforms.
        self.max_gradient: float = round(math.tan(math.radians(feel.max_slope)), 8) + 1e-5
        self.corner_correction: i64 = to_units(feel.corner_correction)
        self.corner_slide: i64 = to_units(feel.corner_slide)

        self.run_speed: float = feel.run_speed
        self.crouch_speed: float = feel.crouch_speed
        self.climb_speed: float = feel.climb_speed
        self.acceleration: float = feel.acceleration / rate
        self.braking: float = feel.braking / rate
        self.air_acceleration: float = feel.air_acceleration / rate
        self.air_braking: float = feel.air_braking / rate

        # Solved so that the height and the time hold whatever the lighter apex adds to each.
        extra = 1.0 / feel.apex_gravity - 1.0
        time_stretch = 1.0 + _APEX_SHARE * extra
        height_stretch = 1.0 + _APEX_SHARE * _APEX_SHARE * extra
        launch = 2.0 * feel.jump_height / feel.time_to_apex * time_stretch / height_stretch
        self.launch_speed: float = launch
        self.gravity: float = launch * time_stretch / feel.time_to_apex
        self.apex_speed: float = _APEX_SHARE * launch if extra else 0.0
        self.apex_gravity: float = feel.apex_gravity
        self.fall_gravity: float = feel.fall_gravity
        self.max_fall_speed: float = feel.max_fall_speed or MAX_SPEED
        self.fast_fall: float = feel.fast_fall
        self.jump_height: i64 = to_units(feel.jump_height)
        self.min_jump_height: i64 = to_units(feel.min_jump_height)
        self.has_short_hop: bool = feel.min_jump_height < feel.jump_height
        self.air_jumps: i64 = feel.air_jumps
        self.air_jump_scale: float = feel.air_jump_scale
        self.air_jump_speed = _speed_for_share(
            launch, feel.air_jump_scale, self.apex_speed, feel.apex_gravity
        )
        self.takeoff_steering: float = feel.takeoff_steering
        self.platform_momentum: float = feel.platform_momentum

        self.manual_jump: bool = feel.manual_jump
        self.buffer_window = window(feel.jump_buffer * rate)
        self.coyote_window = window(feel.coyote_time * rate)
        self.release_cancels_buffer: bool = feel.release_cancels_buffer
        self.saves_air_jump: bool = feel.prefer_ground_jump and feel.air_jumps > 0
        self.drop_needs_jump: bool = feel.drop_needs_jump

        self.auto_jump_ledges: bool = feel.auto_jump_ledges
        self.auto_jump_edges: bool = feel.auto_jump_edges
        self.auto_jump_delay: i64 = ticks_in(feel.auto_jump_delay, rate)
        self.auto_jump_reach: float = feel.auto_jump_reach
        self.auto_jump_drop: i64 = to_units(feel.auto_jump_drop)
        self.auto_jump_needs_landing: bool = feel.auto_jump_needs_landing
        self.auto_jump_aims: bool = feel.auto_jump_aims
        self.stop_at_edges: bool = feel.stop_at_edges
        auto_jumps = self.auto_jump_ledges or self.auto_jump_edges
        self.looks_ahead = auto_jumps or self.saves_air_jump or self.stop_at_edges

        self.wall_slide_speed: float = feel.wall_slide_speed
        self.wall_jump: bool = feel.wall_jump
        self.wall_jump_once: bool = feel.wall_jump_once
        self.wall_jump_speed: float = feel.wall_jump_speed
        self.wall_jump_lock: i64 = ticks_in(feel.wall_jump_lock, rate)
        self.uses_walls = self.wall_jump or self.wall_slide_speed > 0.0

    def changed(self, settings: Settings) -> Tuning:
        """With some settings changed. The same ones give the same object each time."""
        if not settings:
            return self
        if settings not in self._variants:
            feel = self.feel.replace(**dict(settings))
            self._variants[settings] = self if feel == self.feel else Tuning(feel, round(self.rate))
        return self._variants[settings]


def _speed_for_share(launch: float, share: float, apex_speed: float, apex_gravity: float) -> float:
    """The launch speed that rises `share` as high as `launch` does."""
    speed = launch * math.sqrt(share)
    if not apex_speed or share == 1.0:
        return speed
    # The lighter apex adds a fixed height, so the speed that gives a share is not in proportion.
    band = apex_speed * apex_speed
    bonus = band / apex_gravity - band
    wanted = speed * speed + bonus * share
    return math.sqrt(wanted - bonus if wanted - bonus > band else wanted * apex_gravity)


def grace_ticks(seconds: float, rate: float) -> int:
    """How many ticks early or late a window of `seconds` forgives."""
    return max(0, ticks_in(seconds, rate) - 1)


def ticks_in(seconds: float, rate: float) -> i64:
    """The fewest whole ticks that last `seconds`."""
    return math.ceil(seconds * rate - SLACK)
