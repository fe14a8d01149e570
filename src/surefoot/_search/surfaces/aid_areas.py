"""Where a level's zones and rules can change a flight that is under way."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from surefoot._search.surfaces import footprints
from surefoot._search.surfaces.patch import Patch
from surefoot._simulation.probe import Settings, Tuning
from surefoot._world.level import Level
from surefoot._world.shapes import Shape
from surefoot._world.things import ThingIndex


class AidArea(NamedTuple):
    """Wind and refills `always_help`. Settings and moves may be those that a character has."""

    patch: Patch
    settings: Settings
    always_helps: bool
    unlocks: Iterable[str] = ()
    thing: int | None = None  # What a rule is on.


def aid_areas(level: Level, tuning: Tuning) -> Iterator[AidArea]:
    def around(shapes: Sequence[Shape]) -> Patch:
        first, *others = (
            patch
            for box in map(footprints.bounding_box, shapes)
            for patch in footprints.patches_touching(box, -1, tuning, level.is_height_map)
        )
        for patch in others:
            first.grow_to_hold(patch)
        return first

    for shape in level.shapes:
        # Swimming needs none: a flight ends in water, which is a surface.
        if any(shape.wind) or not all(name.startswith("swim_") for name in shape.feel):
            yield AidArea(around([shape]), tuple(shape.feel.items()), any(shape.wind))
    if any(rule.refill or rule.feel or rule.unlocks for rule in level.rules):
        for trigger in ThingIndex(level).triggers():
            rule = trigger.rule
            if rule.refill or rule.feel or rule.unlocks:
                patch = around(footprints.shapes_of(level, trigger.thing))
                settings = tuple(rule.feel.items())
                yield AidArea(patch, settings, rule.refill, rule.unlocks, trigger.thing.key)
