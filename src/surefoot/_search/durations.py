# compiled by mypyc
"""The search's lengths of time, in ticks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._simulation.probe import Tuning, ticks_in

if TYPE_CHECKING:
    from mypy_extensions import i64


class Durations:
    def __init__(self, tuning: Tuning, min_window: float) -> None:
        rate = tuning.rate
        # Windows are counted up to this. A move with such a window takes no timing.
        self.max_window: i64 = ticks_in(max(0.5, min_window), rate)
        # The narrowest window that the caller accepts.
        self.least_window: i64 = max(1, ticks_in(min_window, rate))
        # A window this wide is not worth the slowest stages of the search to improve.
        self.comfortable_window: i64 = ticks_in(max(0.2, min_window), rate)
        # A press is kept at least this far from where it would fail, if its window allows.
        self.safety_margin: i64 = ticks_in(0.15, rate)
        # A move is brittle if one input is nearer than this to failing,
        self.least_margin: i64 = ticks_in(0.1, rate)
        # or if it fails with two inputs this far off at once.
        self.small_error: i64 = ticks_in(0.05, rate)
        # The widest window that a brittle move is given.
        self.brittle_window: i64 = 2 * self.least_margin
        # Between the shifts that are tried to find a window: by the search, and for the report.
        self.rough_shift: i64 = ticks_in(0.05, rate)
        self.fine_shift: i64 = ticks_in(0.015, rate)
        # The least time that the search leaves between two changes of steering.
        self.steering_window: i64 = ticks_in(0.06, rate)
        # Between the take-offs that are tried: half a tile of running, from 2 ticks to 0.1 s.
        half_a_tile = round(0.5 * rate / max(tuning.run_speed, 0.1))
        self.stride: i64 = max(1, min(max(2, half_a_tile), ticks_in(0.1, rate)))
        # Between the lengths of wait that are tried.
        self.phase: i64 = ticks_in(0.2, rate)
        self.longest_wait: i64 = ticks_in(60.0, rate)
        # A longer run is cut into several, which keeps each job short.
        self.longest_run: i64 = ticks_in(3.0, rate)
        # How much of the approach to a move is counted as part of it.
        self.run_up: i64 = self.max_window + ticks_in(1.0, rate)
        self.longest_flight: i64 = ticks_in(60.0, rate)
        # A character that has not moved for this long is blocked, and no auto-jump is coming.
        self.patience: i64 = 2 + (tuning.auto_jump_delay if tuning.auto_jump_ledges else 0)
