"""The roles that the things of a scene have been given, and why."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from surefoot._base.errors import brief
from surefoot._formats.request import ROLE_NAMES
from surefoot._formats.roles.guesses import Clue
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.roles.words import Hint
from surefoot._formats.scene import Label
from surefoot._formats.source import Reason
from surefoot._formats.zones import ZoneEffect

GIVEN = "given"
MOST_TITLES = 6


@dataclass
class Assignment:
    """For each thing that has roles: each role, and why."""

    things: list[Thing]
    roles: dict[Thing, dict[str, str]] = field(default_factory=dict)
    start: Thing | None = None
    clues: dict[Thing, Clue] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    zones: dict[Thing, ZoneEffect] = field(default_factory=dict)
    # The things that rules name, each with a label that has the names that they use.
    ruled: dict[Thing, Label] = field(default_factory=dict)

    def make_zone(self, thing: Thing, why: str) -> None:
        """It keeps its other roles, but for a guess that it is terrain."""
        roles = self.roles.get(thing, {}).items()
        kept = {r: each for r, each in roles if each == GIVEN or r not in ("solid", "one_way")}
        self.roles[thing] = {"zone": why} | kept

    def substitute(self, replaced: set[Thing], made: Mapping[Thing, Thing]) -> None:
        """Put new things in place of old. Each has all that the one it was `made` from had."""
        self.things = [*(thing for thing in self.things if thing not in replaced), *made]
        tables: tuple[dict[Thing, Any], ...] = self.roles, self.clues, self.zones, self.ruled
        for table in tables:
            taken = {old: table.pop(old) for old in replaced if old in table}
            table.update((new, taken[old]) for new, old in made.items() if old in taken)

    def having(self, role: str) -> list[Thing]:
        return [thing for thing, roles in self.roles.items() if role in roles]

    def hint(self, thing: Thing) -> Hint | None:
        """What its names suggest, whatever role it got."""
        return self.clues[thing].hint if thing in self.clues else None

    def reasons(self) -> tuple[Reason, ...]:
        groups: dict[tuple[str, str], list[Thing]] = {}
        for thing, roles in self.roles.items():
            for role, why in roles.items() if thing.count else ():
                groups.setdefault((role, why), []).append(thing)
        sizes = Counter(thing.layer for thing in self.things if thing.count)
        reasons = (
            Reason(role, _what(some, sizes[layer]), sum(t.count for t in some), why, why != GIVEN)
            for (role, why), things in groups.items()
            for layer, some in by_layer(things).items()
        )
        return tuple(sorted(reasons, key=lambda reason: ROLE_NAMES.index(reason.role)))


def _what(things: list[Thing], layer_size: int) -> str:
    layer = things[0].layer
    titles = list(dict.fromkeys(thing.title[:40] for thing in things if thing.title))
    listed = ", ".join(titles[:MOST_TITLES]) + (", ..." if titles[MOST_TITLES:] else "")
    if layer.kind == "grid":
        return f"value {listed}"
    if len(things) == layer_size and layer.kind != "intgrid":
        return f"layer {brief(layer.path)}"
    is_titled = all(thing.title for thing in things)
    return (
        f"{listed if is_titled else 'part'} {'in' if is_titled else 'of'} layer {brief(layer.path)}"
    )
