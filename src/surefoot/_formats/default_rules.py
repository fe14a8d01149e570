"""The rules that the commands give to a level that has none. The library never does."""

from dataclasses import replace

from surefoot._formats.source import source_of, with_source
from surefoot._world.level import Level
from surefoot._world.rules import Rule
from surefoot._world.shapes import Shape
from surefoot._world.things import ThingIndex

# Each rule, with its wording in the note.
_DEFAULTS = {
    Rule("switch", removes="door"): "a switch removes every door",
    Rule("breakable", when="bump", removes="self"): "a breakable breaks from below",
    Rule("checkpoint", checkpoint=True): "a checkpoint moves the spawn point",
    Rule("gem", gives="gem", removes="self"): "a gem is collected",
}
_NAMES = {name for rule in _DEFAULTS for name in (rule.on, *rule.removes)} - {"self"}


def with_default_rules(level: Level) -> Level:
    """Only those that match something, so most levels come back as they are."""
    if level.rules:
        return level
    index = ThingIndex(level)
    doors = [owner for key in index.find("door") for owner in index.things[key].shapes]
    # Often a door is the way out, which no switch should take away.
    can_open = doors and all(level.shapes[owner].role != "goal" for owner in doors)
    rules = [
        rule for rule in _DEFAULTS if index.find(rule.on) and (can_open or rule.on != "switch")
    ]
    return _with_noted(level, rules)


def as_recorded(level: Level) -> Level:
    """The level of a replay, with the rules that it was played by.

    One with no rules may be from release 1, where these names worked only in lower case and on one
    kind of thing each. Any other thing loses such a name, so that the run goes the same way.
    """
    if level.rules:
        return level
    shapes = [replace(each, name="") if _was_plain(each) else each for each in level.shapes]
    objects = [
        replace(each, kind="" if each.kind.casefold() in _NAMES else each.kind, shapes=())
        for each in level.objects
        if each.name == "gem" or each.name.casefold() not in _NAMES
    ]
    renamed = level.replace(shapes=shapes, objects=objects)
    index = ThingIndex(renamed)
    rules = [rule for rule in _DEFAULTS if index.find(rule.on)]
    return _with_noted(renamed, rules) if rules else level


def _was_plain(shape: Shape) -> bool:
    match shape.name:
        case "switch" | "checkpoint":
            return shape.role != "zone"
        case "breakable":
            return shape.role != "solid"
    return shape.name != "door" and shape.name.casefold() in _NAMES


def _with_noted(level: Level, rules: list[Rule]) -> Level:
    if not rules:
        return level
    note = (
        "the level has no rules, so the commands give it default ones, which load_level does not: "
        + "; ".join(_DEFAULTS[rule] for rule in rules)
    )
    return with_source(level.replace(rules=rules), notes=(*source_of(level).notes, note))
