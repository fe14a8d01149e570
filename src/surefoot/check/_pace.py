# compiled by mypyc
"""The search's lengths of time, in ticks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._motion.feel_per_tick import Tuning, ticks_in

if TYPE_CHECKING:
    from mypy_extensions import i64


class Pace:
    def __init__(self, tuning: Tuning, min_window: float) -> None:
        rate = tuning.rate
        # Windows are counted up to here.
        self.cap: i64 = ticks_in(max(0.5, min_window), rate)
        # A window this wide is not worth the slowest kinds of search to improve.
        self.comfortable: i64 = ticks_in(max(0.2, min_window), rate)
        # A change of steering with a smaller window takes timing, so it counts as a press.
        self.steady: i64 = ticks_in(0.06, rate)
        # Between the take-offs of the coarse search: half a tile of running.
        half_a_tile = round(0.5 * rate / max(tuning.run_speed, 0.1))
        self.stride: i64 = max(1, min(max(2, half_a_tile), ticks_in(0.1, rate)))
        self.phase: i64 = ticks_in(0.2, rate)  # Between the waits that are tried.
        self.longest_wait: i64 = ticks_in(60.0, rate)
        self.leg: i64 = ticks_in(3.0, rate)
        self.run_up: i64 = self.cap + ticks_in(1.0, rate)
        self.longest_flight: i64 = ticks_in(60.0, rate)
        # How long a body may stand still before it is known to be blocked.
        self.patience: i64 = 2 + (tuning.auto_jump_delay if tuning.auto_jump_ledges else 0)
