"""Say which of a level's rules cannot do what they say."""

import difflib
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from surefoot._base.errors import brief
from surefoot._formats.project_rules import open_doors
from surefoot._formats.source import source_of
from surefoot._formats.wording import some, tally
from surefoot._world.level import Level
from surefoot._world.rules import SELF, Rule, has_effect
from surefoot._world.things import NamedThing, ThingIndex, item_of

_MOST_NOTES = 30


class RuleReview:
    """`notes` could change where a character can go, and `asides` could not."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._index = ThingIndex(level)
        self._project_wide = set(source_of(level).project_rules)

    def matches(self, rule: Rule) -> list[NamedThing]:
        return [self._index.things[key] for key in self._index.find(rule.on)]

    def notes(self) -> list[str]:
        notes: dict[str, None] = {}
        for note in self._all_notes():
            if len(notes) == _MOST_NOTES:
                return [*notes, "the rules have more faults than these"]
            notes[note] = None
        return list(notes)

    def asides(self) -> list[str]:
        idle = [r.on for r in self._level.rules if r in self._project_wide and not self.matches(r)]
        listed = some(map(brief, dict.fromkeys(idle)))
        asides = [f"the project's rules on {listed} match nothing in this level"] if idle else []
        pair = next((loop for loop in self._teleport_loops() if len(loop) == 2), None)
        return [*asides, _about_loop(pair)] if pair else asides

    def _all_notes(self) -> Iterator[str]:
        if doors := [self._level.objects[n].name for n in open_doors(self._level, self._index)]:
            yield (
                "a rule removes or adds these, but they have no role, so they never stop a "
                f"player. Make them solid: {tally(doors)}"
            )
        for rule in self._level.rules:
            yield from (f"the rule on {brief(rule.on)} {fault}" for fault in self._faults(rule))
        # Two that lead to each other are a two-way portal, which is no fault.
        if loop := next((each for each in self._teleport_loops() if len(each) != 2), None):
            yield _about_loop(loop)

    def _faults(self, rule: Rule) -> Iterator[str]:
        things = self.matches(rule)
        if not things:
            if rule not in self._project_wide:
                yield f"matches nothing{self._advice(rule.on)}"
            return
        if not has_effect(rule):
            yield "has no effect, but for its event"
        targets = {"removes": rule.removes, "adds": rule.adds, "toggles": rule.toggles}
        for verb, names in (targets | {"teleports to": [rule.teleport]}).items():
            for name in filter(None, names):
                if name.startswith("@"):
                    yield from self._lost_references(verb, name, things)
                elif name.casefold() != SELF and not self._index.find(name):
                    yield f"{verb} {brief(name)}, which matches nothing{self._advice(name)}"
        if rule.teleport and any(self._has_several_ends(rule, thing) for thing in things):
            yield f"teleports to {brief(rule.teleport)}, which is several things, so to the first"
        for name in rule.unlocks:
            if name[0].islower() or not name.isidentifier():
                yield (
                    f"unlocks {brief(name)}, which does not look like the class name of a move. "
                    "Surefoot's own moves are settings, which a rule's feel turns on"
                )
        yield from self._shortages(rule, things)
        for name in (*rule.needs, *rule.spends, *rule.gives):
            if lacking := [thing for thing in things if item_of(name, thing.object) is None]:
                yield f"never fires on {_lacking(name, lacking)}"

    def _lost_references(self, verb: str, name: str, things: list[NamedThing]) -> Iterator[str]:
        lost = [thing for thing in things if not self._index.find(name, thing)]
        if unset := [thing for thing in lost if not _value_of(name, thing)]:
            yield f"{verb} nothing from {_lacking(name, unset)}"
        for thing in (thing for thing in lost if _value_of(name, thing)):
            assert thing.object is not None
            if name[1:].casefold() in map(str.casefold, thing.object.references):
                yield f"{verb} {brief(name)}, which refers to an object that is not in this level"
            else:
                value = str(_value_of(name, thing))
                called = brief(value) + self._advice(value)
                yield f"{verb} {brief(name)}, but nothing is called {called}"

    def _has_several_ends(self, rule: Rule, thing: NamedThing) -> bool:
        ends = self._index.find(rule.teleport, thing)
        return len(ends) > 2 or (len(ends) == 2 and thing.key not in ends)

    def _shortages(self, rule: Rule, things: list[NamedThing]) -> Iterator[str]:
        triggers = (each for thing in things for each in self._index.triggers_on(thing.key))
        needs = dict.fromkeys(need for each in triggers if each.rule is rule for need in each.needs)
        for item, count in needs:
            if item not in self._supply:
                yield f"needs {brief(item)}, which nothing here gives{_nearest(item, self._supply)}"
            elif count > (most := self._supply[item]):
                yield f"needs {count:,} of {brief(item)}, and the level gives only {most:,.0f}"

    @cached_property
    def _supply(self) -> dict[str, float]:
        """The most of each item that the level gives. A rule that can fire again has no limit."""
        triggers = list(self._index.triggers())
        returning = {key for each in triggers for key in (*each.adds, *each.toggles)}
        supply: defaultdict[str, float] = defaultdict(float)
        for each in triggers:
            key = each.thing.key
            fires_once = key in each.removes and not each.rule.lasts and key not in returning
            for item, count in each.gives:
                supply[item] += count if fires_once else math.inf
        return dict(supply)

    def _advice(self, name: str) -> str:
        if name.casefold() in self._names_of_cells:
            return (
                ". Tiles become things only as their file is read, so give the rule to "
                "load_level(rules=) or put it in surefoot.toml"
            )
        return _nearest(name, [*self._index.names, *self._names_of_cells])

    @cached_property
    def _names_of_cells(self) -> list[str]:
        from surefoot._formats.roles.things import things_in

        scene = source_of(self._level).scene
        cells = (each for each in (things_in(scene) if scene else ()) if not each.item)
        return sorted({name.casefold() for each in cells if each.count for name in each.names})

    def _teleport_loops(self) -> Iterator[list[NamedThing]]:
        """A teleport that waits for a press is a door, and in no loop."""
        onward = {
            trigger.thing.key: trigger.teleport
            for trigger in self._index.triggers()
            if trigger.teleport is not None and trigger.rule.when != "action"
        }
        while onward:
            path, key = [], next(iter(onward))
            while key in onward:
                path.append(key)
                key = onward.pop(key)
            if key in path:
                yield [self._index.things[each] for each in path[path.index(key) :]]


def _about_loop(loop: list[NamedThing]) -> str:
    names = some(map(brief, dict.fromkeys(thing.name for thing in loop)))
    return (
        f"teleports lead in a loop ({names}). One who arrives on a teleport must step off it "
        "before it works"
    )


def _value_of(name: str, thing: NamedThing) -> object:
    """What the thing has for the "@property" `name`."""
    own = {**thing.object.properties, **thing.object.references} if thing.object else {}
    return next(
        (each for key, each in own.items() if f"@{key}".casefold() == name.casefold()), None
    )


def _lacking(name: str, things: list[NamedThing]) -> str:
    objects = (thing.object for thing in things if thing.object)
    keys = {str(key) for each in objects for key in (*each.properties, *each.references)}
    others = (key for key in keys if key.casefold() != name[1:].casefold())
    return (
        f"{tally(thing.name for thing in things)}, where the property {brief(name[1:])} is not "
        f"set{_nearest(name[1:], others)}"
    )


def _nearest(name: str, known: Iterable[str]) -> str:
    spelt = {each.casefold(): each for each in sorted(known)}
    found = difflib.get_close_matches(name[:80].casefold(), spelt, n=1)
    return f" (the nearest name is {brief(spelt[found[0]])})" if found else ""
