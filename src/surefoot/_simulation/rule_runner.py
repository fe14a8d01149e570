# compiled by mypyc
"""Run a level's rules at the end of a tick, once every character has moved.

It keeps no state: that is in the bodies and in the level's edits, and so in snapshots. A look-ahead
never comes here.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._collision.collider import Collider
from surefoot._collision.level_state import LevelState, Timer
from surefoot._motion import event_log
from surefoot._motion.event_log import LoggedEvent
from surefoot._motion.feel_per_tick import ticks_in
from surefoot._simulation import belongings, placement
from surefoot._simulation.actor import Actor
from surefoot._simulation.rule_contacts import is_inside, is_met
from surefoot._world.shapes import Shape
from surefoot._world.things import Trigger
from surefoot._world.tiles import TRIGGER
from surefoot._world.units import to_tiles

if TYPE_CHECKING:
    from mypy_extensions import i64

# What a timer does. Saved games hold these words.
FIRE: Final = "fire"
ADD: Final = "add"
REMOVE: Final = "remove"

_NOTHING: Final[list[Trigger]] = []
_HARMLESS: Final = ("zone", "goal", "ladder")  # These may appear around a body.


class RuleRunner:
    def __init__(self, level_state: LevelState) -> None:
        self._state = level_state
        self._things = level_state.things

    def run(self, actors: list[Actor]) -> list[Trigger]:
        """Returns what the actors set off."""
        state, fired = self._state, _NOTHING
        for actor in actors:
            if actor.boosts:
                belongings.end_boosts(actor, state.tick)
            if actor.touching & TRIGGER or actor.contacts:
                fired = fired + self._meet(actor)
        if state.timers and state.timers[0][0] <= state.tick:
            self._run_timers(actors)
        return fired

    def _fire(self, actor: Actor, trigger: Trigger) -> None:
        """Fire for an actor that holds what it needs. Items are spent now, even with `after`."""
        self._log(actor, event_log.TRIGGERED, trigger)
        belongings.add_items(actor, trigger.spends, -1)
        for item, _ in trigger.spends:
            self._log(actor, event_log.SPENT_ITEM, trigger, item)
        if trigger.rule.after:
            due = self._state.tick + self._ticks(trigger.rule.after)
            detail = trigger.thing.name, trigger.number
            timer = due, FIRE, trigger.thing.key, actor.number, detail
            self._state.set_timers([*self._state.timers, timer])
        else:
            self._take_effect(actor, actor.number, trigger)

    def arrive(self, actor: Actor) -> None:
        """Mark the teleports under an actor as fired, so they wait until it has stepped off."""
        contacts = set(actor.contacts)
        for sensor in actor.surroundings(1).zones:
            if sensor.role == TRIGGER and is_inside(actor, sensor):
                for trigger in self._triggers_of(sensor):
                    if trigger.teleport is not None:
                        contacts.add((trigger.thing.key, trigger.number, True))
        actor.contacts = tuple(sorted(contacts))

    def pay_out(self, number: int, heir: Actor) -> None:
        """Give `heir` now what actor `number` was to get `after` a time, as that one is leaving."""
        for timer in self._state.timers:
            if timer[1] == FIRE and timer[3] == number:
                for trigger in self._delayed_by(timer):
                    belongings.grant(heir, trigger, self._ticks(trigger.rule.lasts))

    # Meeting things.

    def _meet(self, actor: Actor) -> list[Trigger]:
        """A rule fires when a contact begins, or later in it, once the actor has what it needs."""
        before = {(key, number): has_fired for key, number, has_fired in actor.contacts}
        now: dict[tuple[int, int], bool] = {}
        due: dict[tuple[int, int], Trigger] = {}
        for sensor in actor.sensors if actor.touching & TRIGGER else ():
            for trigger in self._triggers_of(sensor):
                contact, when = (trigger.thing.key, trigger.number), trigger.rule.when
                has_fired = when != "action" and before.get(contact, False)
                if (has_fired and trigger.teleport is not None) or is_met(actor, sensor, when):
                    now[contact] = has_fired
                    if not has_fired:
                        due[contact] = trigger
        fired = []
        # In the order of the rules, never of the path, so that a mirrored level agrees.
        for _, key, trigger in sorted([(n, key, each) for (key, n), each in due.items()]):
            contact = key, trigger.number
            if self._is_waiting(actor, trigger):
                now[contact] = True
            elif belongings.holds(actor, trigger.needs):
                now[contact] = True
                self._fire(actor, trigger)
                fired.append(trigger)
            elif contact not in before or trigger.rule.when == "action":
                self._log(actor, event_log.REFUSED, trigger)
        actor.contacts = tuple(sorted([(key, n, done) for (key, n), done in now.items()]))
        if actor.happened & event_log.TELEPORTED:
            self.arrive(actor)
        return fired

    def _triggers_of(self, sensor: Collider) -> list[Trigger]:
        key = self._things.key_of_shape.get(sensor.owner, sensor.owner)
        return self._things.triggers_on(key, sensor.name) if self._state.is_present(key) else []

    def _is_waiting(self, actor: Actor, trigger: Trigger) -> bool:
        """Whether it has fired, and its `after` is not yet over."""
        is_shared = bool(trigger.removes or trigger.adds or trigger.toggles)
        return trigger.rule.after > 0.0 and any(
            kind == FIRE
            and (key, detail[1]) == (trigger.thing.key, trigger.number)
            and (is_shared or number == actor.number)
            for _, kind, key, number, detail in self._state.timers
        )

    # Effects. By the time of a delayed one, the actor that it is for may be gone.

    def _take_effect(self, actor: Actor | None, number: int, trigger: Trigger) -> None:
        rule = trigger.rule
        ticks = self._ticks(rule.lasts)
        removes = (*trigger.removes, *self._state.added_shapes_named(rule.removes))
        self._change(actor, number, removes, False, ticks)
        self._change(actor, number, trigger.adds, True, ticks)
        self._change(actor, number, trigger.toggles, None, ticks)
        if actor is None:
            return

        belongings.grant(actor, trigger, ticks)
        for item, _ in trigger.gives:
            self._log(actor, event_log.GOT_ITEM, trigger, item)
        if rule.checkpoint:
            x, y, z = self._state.footing_of(trigger.thing.key, (actor.x, actor.y, actor.z))
            place = to_tiles(x), to_tiles(y), to_tiles(z)
            if place != actor.checkpoint:
                actor.checkpoint = place
                self._log(actor, event_log.CHECKPOINT, trigger)
        if trigger.teleport is not None:
            x, y, z = self._state.footing_of(trigger.teleport, (actor.x, actor.y, actor.z))
            placement.place(actor, x, y, z)
            self._log(actor, event_log.TELEPORTED, trigger)

    def _change(
        self, actor: Actor | None, number: int, keys: tuple[int, ...], to: bool | None, ticks: i64
    ) -> None:
        """Make things present, absent, or with None the opposite of what they are.

        The latest change to a thing decides when it is undone, if ever.
        """
        if not keys:
            return
        state = self._state
        plans: dict[int, list[Timer]] = {key: [] for key in keys}
        timers: list[Timer] = []
        for timer in state.timers:
            (timers if timer[1] == FIRE else plans.get(timer[2], timers)).append(timer)
        for key, planned in plans.items():
            # A shape that the game added is not in the level, so its timers have to keep it.
            shape = planned[-1][4] if planned else state.added_shape(key)
            if not state.shapes_of(key, shape):
                continue  # It has been removed for good.
            is_there = state.is_present(key)
            is_waiting = any(timer[1] == ADD and timer[0] <= state.tick for timer in planned)
            wanted = not (is_there or is_waiting) if to is None else to
            in_the_end = planned[-1][1] == ADD if planned else is_there
            if wanted:
                timers.append((state.tick, ADD, key, number, shape))
            else:
                self._put(actor, key, False, None)
            if ticks and in_the_end != wanted:
                due = max([int(state.tick + ticks)] + [timer[0] for timer in planned])
                timers.append((due, ADD if in_the_end else REMOVE, key, number, shape))
        state.set_timers(timers)

    def _put(self, actor: Actor | None, key: int, present: bool, shape: Shape | None) -> None:
        state = self._state
        if state.is_present(key) == present:
            return
        if present:
            state.set_present(key, True, shape)
        if actor is not None:
            logged = actor.log_event(event_log.ADDED if present else event_log.REMOVED, None, 0.0)
            if logged is not None:
                logged.thing, logged.name = key, state.name_of(key)
                logged.x, logged.y, logged.z = state.base_of(key)
        if not present:
            state.set_present(key, False, None)

    # Timers.

    def _run_timers(self, actors: list[Actor]) -> None:
        state = self._state
        for timer in self._take_due(FIRE):
            actor = _numbered(actors, timer[3])
            for trigger in self._delayed_by(timer):
                self._take_effect(actor, timer[3], trigger)
                if actor is not None and trigger.teleport is not None:
                    self.arrive(actor)
        removed: set[int] = set()
        for _, _, key, number, _ in self._take_due(REMOVE):
            self._put(_numbered(actors, number), key, False, None)
            removed.add(key)
        # A removal also cancels an addition that is still waiting for bodies to clear.
        timers = []
        for timer in state.timers:
            due, kind, key, number, shape = timer
            if kind != FIRE and key in removed:
                continue
            is_due = kind == ADD and due <= state.tick
            if is_due and (state.is_present(key) or self._is_clear(key, shape, actors)):
                self._put(_numbered(actors, number), key, True, shape)
            else:
                timers.append(timer)
        if len(timers) < len(state.timers):
            state.set_timers(timers)

    def _take_due(self, kind: str) -> list[Timer]:
        state = self._state
        due: list[Timer] = []
        rest: list[Timer] = []
        for timer in state.timers:
            (due if timer[0] <= state.tick and timer[1] == kind else rest).append(timer)
        if due:
            state.set_timers(rest)
        return due

    def _delayed_by(self, timer: Timer) -> list[Trigger]:
        name, rule = timer[4]
        return [each for each in self._things.triggers_on(timer[2], name) if each.number == rule]

    def _is_clear(self, key: int, added: Shape | None, actors: list[Actor]) -> bool:
        """Whether a thing can appear now without burying or hurting a body, or firing on one."""
        state = self._state
        has_rules = self._things.has_rules(key, added.name if added else "")
        for owner, shape in state.shapes_of(key, added):
            if has_rules or shape.role not in _HARMLESS:
                for collider in state.colliders_for(owner, shape):
                    # A platform has to be clear of them where it will be on the next tick, too.
                    for tick in (state.tick, state.tick + 1):
                        collider.seek(tick)
                        if any(is_inside(actor, collider) for actor in actors):
                            return False
        return True

    def _ticks(self, seconds: float) -> i64:
        return max(1, ticks_in(seconds, float(self._state.tick_rate))) if seconds else 0

    def _log(self, actor: Actor, kind: i64, trigger: Trigger, name: str = "") -> None:
        logged: LoggedEvent | None = actor.log_event(kind, None, 0.0)
        if logged is not None:
            logged.rule = trigger.number
            logged.thing, logged.name = trigger.thing.key, name or trigger.thing.name


def _numbered(actors: list[Actor], number: int) -> Actor | None:
    for actor in actors:
        if actor.number == number:
            return actor
    return None
