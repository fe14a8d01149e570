"""What a level's file leaves in doubt, for whoever gives a verdict on the level."""

from collections import Counter

from surefoot._formats.project_rules import open_doors
from surefoot._formats.request import how_to_give
from surefoot._formats.roles.words import is_harmless, read_label
from surefoot._formats.rule_notes import RuleReview
from surefoot._formats.scene import Label
from surefoot._formats.source import source_of
from surefoot._motion.feel import Feel
from surefoot._world.level import Level, LevelObject
from surefoot._world.things import ThingIndex, object_key

_USUAL_STARTS = "P@SMp"
_SIDE_VIEW_FEEL = (
    "this is a height map, and the default feel is made for side views. Choose one that suits it "
    "(--feel, or feel=), such as the preset height_map or top_down"
)


def verdict_notes(level: Level, feel: Feel | None = None) -> tuple[str, ...]:
    """What was dropped, rescaled or doubted in a way that could change where a character can go."""
    is_unsuited = level.is_height_map and feel == Feel()
    notes = [*source_of(level).notes, *(RuleReview(level).notes() if level.rules else ())]
    return tuple(dict.fromkeys(notes + [_SIDE_VIEW_FEEL] * is_unsuited))


def objects_without_role(level: Level) -> list[LevelObject]:
    """The objects that the simulation ignores, though the game may not: a door, but no coin."""
    source = source_of(level)
    if source.scene:
        unexplained = set(source.unexplained)
        objects = [each for each in level.objects if each in unexplained and not each.shapes]
    else:
        objects = [each for each in level.objects if not (each.shapes or _needs_no_role(each))]
    goals = {shape.name for shape in level.shapes if shape.role == "goal"} - {""}
    ruled = _ruled_objects(level) if level.rules else set()
    return [each for each in objects if each.name not in goals and id(each) not in ruled]


def _ruled_objects(level: Level) -> set[int]:
    """The `id()` of each object that a rule explains.

    One that rules only open, as they do a door or a laser, is not: it was meant to block.
    """
    index = ThingIndex(level)
    keys = {key for rule in level.rules for key in index.find(rule.on)}
    for trigger in index.triggers():
        keys.update(() if trigger.teleport is None else (trigger.teleport,))
        rule, own = trigger.rule, trigger.thing.key
        is_lock = trigger.needs and {*trigger.removes, *trigger.toggles} == {own}
        if is_lock and not (rule.gives or rule.feel or rule.unlocks or rule.teleport):
            keys.discard(own)
    keys.difference_update(map(object_key, open_doors(level, index)))
    return {id(index.things[key].object) for key in keys}


def _needs_no_role(thing: LevelObject) -> bool:
    label = Label(thing.name, thing.kind)
    clue = read_label(label)
    return is_harmless(label, clue[0] if clue else None)


def start_advice(level: Level) -> str:
    """How to give a level its start, with a likely choice if its file has one."""
    source = source_of(level)
    counts = Counter("".join(source.rows)) if source.format == "text" else Counter[str]()
    counts.update(each.name for each in level.objects if each.name and not each.shapes)
    if source.scene and source.format == "csv":
        counts.update({str(value): n for value, n in source.scene.layers[0].counts.items()})
    single = [name for name, count in counts.items() if count == 1]
    if not single:
        return "Give one with --start: a point, or an object's name"
    likeliest = next((each for each in _USUAL_STARTS if each in single), single[0])
    return f"Give a point or a name, such as: {how_to_give({'start': likeliest})}"
