"""Give a level that has been read the rules that come from outside its file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from surefoot._formats.roles.words import allows_auto_jump, names_blocker, names_door
from surefoot._formats.scene import Label
from surefoot._formats.source import Reason, source_of, with_source
from surefoot._formats.wording import tally
from surefoot._world.level import Level, LevelObject, box_of
from surefoot._world.rules import Rule
from surefoot._world.things import ThingIndex, object_key

_WHY = "a rule removes or adds it, and its name says that it blocks"


def with_rules(level: Level, project: Sequence[Rule], given: Sequence[Rule] = ()) -> Level:
    """The `project`'s rules serve many levels, so they need not match anything in this one."""
    if not project and not given:
        return level
    level = level.replace(rules=[*project, *level.rules, *given])
    level = with_source(level, project_rules=(*source_of(level).project_rules, *project))
    return _with_solid_doors(level) if source_of(level).format != "surefoot" else level


def open_doors(level: Level, index: ThingIndex) -> Iterator[int]:
    """The numbers of the objects that rules remove or add, which should block and have no shape."""
    changed = set(index.absent_at_first())
    for trigger in index.triggers():
        changed.update(trigger.removes, trigger.toggles)
    for number, each in enumerate(level.objects):
        thing = index.things[object_key(number)]
        if thing.key in changed and not thing.shapes and names_blocker(_label(each)):
            yield number


def _with_solid_doors(level: Level) -> Level:
    doors = {n: _solid(level.objects[n], level) for n in open_doors(level, ThingIndex(level))}
    if not doors:
        return level
    source = source_of(level)
    counts = Counter(door.kind or door.name for door in doors.values())
    reasons = (Reason("solid", name, count, _WHY, guessed=True) for name, count in counts.items())
    notes = source.notes
    if level.is_height_map and (low := [each.name for each in doors.values() if _is_low(each)]):
        notes += (
            f"these have no height, so they are 1 tile tall, which a jump may clear: {tally(low)}",
        )
    now = {id(level.objects[number]): door for number, door in doors.items()}
    return with_source(
        level.replace(
            shapes=[*level.shapes, *(door.shapes[0] for door in doors.values())],
            objects=[now.get(id(each), each) for each in level.objects],
        ),
        reasons=(*source.reasons, *reasons),
        notes=notes,
        placed=tuple((item, now.get(id(each), each)) for item, each in source.placed),
    )


def _solid(door: LevelObject, level: Level) -> LevelObject:
    box = box_of(door, name=door.name or door.kind)
    if not level.is_height_map:
        return replace(door, shapes=[replace(box, z=0, depth=1)])
    # Seen from above, a door is often one tile tall, and auto-jump would hop over it unasked.
    label = _label(door)
    auto_jump = allows_auto_jump(label, default=not names_door(label))
    return replace(door, shapes=[replace(box, auto_jump=auto_jump)])


def _is_low(door: LevelObject) -> bool:
    """Whether it is 1 tile tall by default, or a door that is so only because its picture is."""
    label = _label(door)
    return not door.height or (door.height == 1 and names_door(label) and not label.get("height"))


def _label(thing: LevelObject) -> Label:
    return Label(thing.name, thing.kind, thing.properties)
