"""Tell from a level's rules what each of its things should look and sound like."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from surefoot import Event, Level
from surefoot._world.things import NamedThing, ThingIndex, Trigger

_BLOCKING = ("solid", "one_way")


class RuledThing(NamedTuple):
    """`prop` is the small picture that stands for it, and `material` what its solids are made of.

    Either may be empty. `trigger` is the rule that decided them: None if rules only act on it.
    """

    thing: NamedThing
    trigger: Trigger | None
    prop: str
    material: str


class RuleLooks:
    """`totals` has, for each item that is only ever collected, how many the level holds."""

    def __init__(self, level: Level, index: ThingIndex) -> None:
        self._level, self._index = level, index
        triggers = list(index.triggers())
        self.things: dict[int, RuledThing] = {}
        for trigger in triggers:
            if trigger.thing.key not in self.things:
                self._add(trigger.thing, trigger, _prop_for(trigger))
        for trigger in triggers:
            for key in {*trigger.removes, *trigger.adds, *trigger.toggles} - self.things.keys():
                self._add(index.things[key], None, "token")
        self.materials = {
            owner: each.material
            for each in self.things.values()
            for owner in each.thing.shapes
            if each.material and level.shapes[owner].role in _BLOCKING
        }
        self.totals = _totals(triggers)

    def cues(self, events: Iterable[Event]) -> Iterator[Event]:
        """What the rules' events come to, as further events for sound and particles."""
        for event in events:
            if event.kind == "removed" and event.shape in self.materials:
                breaks = self.materials[event.shape] in ("breakable", "crumbling")
                yield replace(event, kind="broke" if breaks else "opened")
            elif event.kind == "triggered" and (rule := event.rule):
                if rule.feel or rule.unlocks or rule.refill:
                    yield replace(event, kind="powered_up")
                elif rule.after and event.shape in self.materials:
                    yield replace(event, kind="creaked")

    def needs_at(self, event: Event) -> dict[str, int]:
        """The items that the rule of a "refused" event asks for."""
        for each in self.things.values():
            if each.thing.object is event.object and event.shape in (*each.thing.shapes, None):
                for trigger in self._index.triggers_on(each.thing.key):
                    if trigger.rule is event.rule:
                        return dict(trigger.needs)
        return {}

    def _add(self, thing: NamedThing, trigger: Trigger | None, prop: str) -> None:
        roles = {self._level.shapes[owner].role for owner in thing.shapes}
        material = _material_for(trigger) if roles.intersection(_BLOCKING) else ""
        # A hazard, a ladder or a door shows what it is. A floor with a flag or a lever does not.
        shows_itself = bool(material or roles - {"zone", *_BLOCKING})
        is_scenery = trigger is None and bool(thing.shapes)
        prop = "" if shows_itself or is_scenery else prop
        self.things[thing.key] = RuledThing(thing, trigger, prop, material)


def _prop_for(trigger: Trigger) -> str:
    rule = trigger.rule
    changed = {*trigger.removes, *trigger.adds, *trigger.toggles}
    if rule.checkpoint:
        return "flag"
    if rule.teleport:
        return "portal"
    if rule.feel or rule.unlocks or rule.refill:
        return "power_up"
    if trigger.gives:
        names = f"{trigger.thing.name} {rule.on} {trigger.gives[0][0]}".casefold()
        return next((each for each in ("key", "gem", "coin") if each in names), "token")
    is_switch = changed - {trigger.thing.key} or rule.on.casefold() == "switch"
    return "lever" if is_switch else "token"


def _material_for(trigger: Trigger | None) -> str:
    if trigger is None:
        return "door"
    if trigger.thing.key not in (*trigger.removes, *trigger.toggles):
        return ""
    if trigger.needs:
        return "locked"
    return {"stand": "crumbling", "action": "door"}.get(trigger.rule.when, "breakable")


def _totals(triggers: list[Trigger]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    uncounted = {item for trigger in triggers for item, _ in trigger.spends}
    for trigger in triggers:
        totals.update(dict(trigger.gives))
        if trigger.rule.lasts or trigger.thing.key not in trigger.removes:
            uncounted.update(dict(trigger.gives))  # It can be had again and again.
    return {item: total for item, total in totals.items() if item not in uncounted and total > 1}
