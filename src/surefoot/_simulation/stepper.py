# compiled by mypyc
"""Step all the actors in one level together."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from surefoot._base.errors import SurefootError
from surefoot._collision.depenetration import push_out_limit
from surefoot._collision.level_state import LevelState
from surefoot._collision.spatial_hash import Rect
from surefoot._motion.event_log import LoggedEvent
from surefoot._simulation.actor import Actor
from surefoot._simulation.lookahead import step
from surefoot._simulation.placement import refit_if_needed
from surefoot._simulation.rule_runner import RuleRunner
from surefoot._world.things import Trigger

if TYPE_CHECKING:
    from mypy_extensions import i64


class Stepper:
    def __init__(self, level_state: LevelState) -> None:
        self.level_state = level_state
        self.actors: list[Actor] = []
        self.may_have_disturbed = False  # Saves looking at each actor's `disturbed` on every tick.
        self.rules = RuleRunner(level_state)
        # Even with no rules here, an actor may bring a boost from another level.
        self.runs_rules = level_state.has_rules
        self.after_tick: Callable[[], None] | None = None
        self._is_calling_back = False
        level_state.on_edit = self._disturb

    def run(self, ticks: int) -> None:
        """Start a new batch of events, and run `ticks` ticks."""
        if self._is_calling_back:
            raise SurefootError("an on_tick callback cannot step the simulation that calls it")
        for actor in self.actors:
            if actor.log:
                actor.log = []
        after_tick = self.after_tick
        if after_tick is None:
            for _ in range(ticks):
                self.tick()
        else:
            self._run_with_callback(ticks, after_tick)

    def overlapping(self, bounds: tuple[i64, i64, i64, i64, i64, i64]) -> list[int]:
        """The indexes of the actors whose boxes overlap `bounds`. A side view ignores z."""
        x0, y0, z0, x1, y1, z1 = bounds
        found = []
        for index, actor in enumerate(self.actors):
            half = actor.half
            if x0 - half < actor.x < x1 + half and y0 - actor.height < actor.y < y1:
                if not actor.has_depth or z0 - half < actor.z < z1 + half:
                    found.append(index)
        return found

    def _disturb(self, area: Rect) -> None:
        """An edit here may have buried a body, freed a stuck one, or taken its floor."""
        x0, v0, x1, v1 = area.x0, area.v0, area.x1, area.v1
        for actor in self.actors:
            margin = push_out_limit(actor) if actor.stuck else 0
            reach = actor.half + margin
            if actor.x + reach >= x0 and actor.x - reach <= x1:
                low, high = actor.y - margin, actor.y + actor.height + margin
                if actor.has_depth:
                    low, high = actor.z - reach, actor.z + reach
                if high >= v0 and low <= v1:
                    actor.disturbed = self.may_have_disturbed = True

    def tick(self) -> list[Trigger] | None:
        """Returns the rules that were set off, if there are any to run."""
        if self.may_have_disturbed:
            self.may_have_disturbed = False
            for actor in self.actors:
                if actor.disturbed:
                    refit_if_needed(actor)
        self.level_state.tick += 1
        for actor in self.actors:
            step(actor)
        return self.rules.run(self.actors) if self.runs_rules else None

    def _run_with_callback(self, ticks: int, after_tick: Callable[[], None]) -> None:
        """The callback sees one tick's events, so it acts on each once at any frame rate."""
        earlier: dict[Actor, list[LoggedEvent]] = {}
        self._is_calling_back = True
        try:
            for _ in range(ticks):
                self.tick()
                after_tick()
                for actor in self.actors:
                    log = actor.log
                    if log:
                        earlier.setdefault(actor, []).extend(log)
                        actor.log = []
        finally:
            self._is_calling_back = False
            for actor, log in earlier.items():
                actor.log = log + (actor.log or [])
