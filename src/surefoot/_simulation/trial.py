# compiled by mypyc
"""Navigation's way into the core: a copy of a character, in a level that others are playing.

Positions are of the feet, in grid units. Speeds are in tiles a second.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import Collider
from surefoot._collision.level_state import LevelState
from surefoot._motion.controls import set_controls
from surefoot._motion.event_log import BOUNCED, FATAL, HIT_HAZARD
from surefoot._motion.feel_per_tick import Tuning, ticks_in
from surefoot._simulation import belongings, lookahead, placement
from surefoot._simulation.actor import Actor, is_swimming
from surefoot._simulation.rule_contacts import is_met
from surefoot._simulation.rule_runner import FIRE, REMOVE, RuleRunner
from surefoot._world.tiles import TRIGGER

if TYPE_CHECKING:
    from mypy_extensions import i64

__all__ = [
    "BOUNCED",
    "HIT_HAZARD",
    "Actor",
    "Collider",
    "LevelState",
    "Trial",
    "crumbles_after",
    "is_portal",
    "is_swimming",
    "set_controls",
]

NEVER: Final = -1


class Trial:
    """A body with its own clock. It never edits the level: of the rules, only teleports work.

    It moves the level's clock, which the caller has to put back.
    """

    def __init__(self, state: LevelState, tuning: Tuning) -> None:
        self.state = state
        self.body = Actor(state, tuning, ())
        self.body.tune()
        self.tick: i64 = 0
        self.has_teleports = any(rule.teleport for rule in state.level.rules)
        self.is_lost = False  # It has died, or stands on a floor that a rule will have removed.
        self._fresh = self.body.twin()
        self._rules = RuleRunner(state)
        self._removals: dict[int, int] = {}  # The tick when each thing goes, by its key.

    def copy(self, actor: Actor, tick: i64) -> None:
        self.state.tick = self.tick = tick
        self.body.become(actor)
        self.is_lost = False
        if actor.disturbed:
            placement.refit_if_needed(self.body)
        if self.state.has_rules:
            self._removals = _removals_due(self.state)

    def place(self, x: i64, y: i64, z: i64, tick: i64) -> None:
        """At rest, with every charge and no items."""
        self.copy(self._fresh, tick)
        placement.restart(self.body, x, y, z)
        self._removals = {}
        if self.has_teleports:
            self._rules.arrive(self.body)

    def step(self, x: float, z: float, buttons: i64) -> bool:
        """True if it was teleported."""
        body = self.body
        self.state.tick = self.tick = self.tick + 1
        set_controls(body, x, z, buttons)
        lookahead.step(body)
        self.is_lost = bool(body.happened & FATAL) or bool(body.crushed) or self._has_lost_floor()
        return self.has_teleports and self._teleport()

    def _has_lost_floor(self) -> bool:
        state, floor = self.state, self.body.ground
        if floor < 0 or not state.has_rules:
            return False
        key = state.things.key_of_shape.get(floor, floor)
        if key not in self._removals:
            ticks = crumbles_after(state, floor)
            self._removals[key] = NEVER if ticks == NEVER else self.tick + ticks
        return NEVER < self._removals[key] <= self.tick

    def _teleport(self) -> bool:
        body = self.body
        spent, body.contacts = body.contacts, ()
        for sensor in body.sensors if body.touching & TRIGGER else ():
            for trigger in self._rules._triggers_of(sensor):
                if trigger.teleport is None:
                    continue
                contact, when = (trigger.thing.key, trigger.number, True), trigger.rule.when
                if contact in spent and when != "action":
                    body.contacts = (*body.contacts, contact)
                elif is_met(body, sensor, when) and belongings.holds(body, trigger.needs):
                    x, y, z = self.state.footing_of(trigger.teleport, (body.x, body.y, body.z))
                    placement.place(body, x, y, z)
                    self._rules.arrive(body)
                    return True
        return False


def is_portal(state: LevelState, sensor: Collider) -> bool:
    """Whether it teleports any character that walks into it."""
    if sensor.role != TRIGGER:
        return False
    key = state.things.key_of_shape.get(sensor.owner, sensor.owner)
    return state.is_present(key) and any(
        each.teleport is not None and each.rule.when in ("stand", "touch") and not each.needs
        for each in state.things.triggers_on(key, sensor.name)
    )


def crumbles_after(state: LevelState, shape: int) -> int:
    """The ticks for which a shape can be stood on before its own rule removes it, or `NEVER`."""
    if shape < 0 or not state.has_rules:
        return NEVER
    key = state.things.key_of_shape.get(shape, shape)
    for trigger in state.things.triggers_on(key):
        rule = trigger.rule
        if key in trigger.removes and rule.when in ("stand", "touch") and not trigger.needs:
            return ticks_in(rule.after, float(state.tick_rate))
    return NEVER


def _removals_due(state: LevelState) -> dict[int, int]:
    removals: dict[int, int] = {}
    for due, kind, key, _, detail in state.timers:
        if kind == REMOVE:
            removals.setdefault(key, due)
        elif kind == FIRE:
            name, number = detail
            for trigger in state.things.triggers_on(key, name):
                if trigger.number == number:
                    for removed in trigger.removes:
                        removals.setdefault(removed, due)
    return removals
