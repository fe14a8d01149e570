"""A rule, as users write it: when a character meets a thing, something changes."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._base.frozen_map import NOTHING, FrozenMap
from surefoot._world.feel_changes import checked_feel_changes

Names = str | Iterable[str]
Counts = Names | Mapping[str, int]

WHENS = ("touch", "stand", "bump", "action")
SELF = "self"
MAX_COUNT = 1_000_000_000
_MAX_SECONDS = 86_400
_EFFECTS = (
    "spends", "gives", "removes", "adds", "toggles", "teleport", "feel", "unlocks", "refill",
    "checkpoint",
)  # fmt: skip


@dataclass(frozen=True, repr=False)
class Rule:
    """When a character meets a thing, and holds what the rule `needs`, something changes.

    Each shape named `on`, and each object of that name or class, has the rule by itself. It fires
    once for each contact. `when` is touch, stand, bump (from below) or action (a press while
    touching). What it `spends` is needed too.

    Items are a name, a list, or counts. Things are named as for `on`, or "self", or "@target" for
    what that property of the object refers to. An item can be "@colour" too. What a rule `adds`
    starts absent, and a move that it `unlocks` starts locked. `after` is the seconds until the
    change, and `lasts` the seconds until it is undone.

    >>> Rule("exit gate", needs={"coin": 10}, removes="self")
    Rule('exit gate', needs={'coin': 10}, removes='self')
    """

    on: str
    _: KW_ONLY
    when: str = "touch"
    needs: Counts = NOTHING
    spends: Counts = NOTHING
    gives: Counts = NOTHING
    removes: Names = ()
    adds: Names = ()
    toggles: Names = ()
    teleport: str = ""
    feel: Mapping[str, Any] = NOTHING
    unlocks: Names = ()
    refill: bool = False
    checkpoint: bool = False
    after: float = 0.0
    lasts: float = 0.0

    def __new__(cls, *_: Any, **keys: Any) -> Self:
        for key in keys:
            if key not in cls.__dataclass_fields__:
                raise InvalidValueError(unknown_name("key of a rule", key, KEYS))
        return super().__new__(cls)

    def __post_init__(self) -> None:
        if self.when not in WHENS:
            raise InvalidValueError(unknown_name("value of when", self.when, WHENS))
        values.settle(self, on=_name("on", self.on), when=values.text("when", self.when))
        for key in ("needs", "spends", "gives"):
            values.settle(self, **{key: _counts(key, getattr(self, key))})
        for key in ("removes", "adds", "toggles", "unlocks"):
            values.settle(self, **{key: tuple(dict.fromkeys(_names(key, getattr(self, key))))})
        values.settle(
            self,
            teleport="" if self.teleport in ("", None) else _name("teleport", self.teleport),
            feel=checked_feel_changes(self.feel),
            refill=values.flag("refill", self.refill),
            checkpoint=values.flag("checkpoint", self.checkpoint),
            after=values.number("after", self.after or 0, 0, _MAX_SECONDS),
            lasts=values.number("lasts", self.lasts or 0, 0, _MAX_SECONDS),
        )

    def __repr__(self) -> str:
        keys = (f"{key}={value!r}" for key, value in as_written(self).items() if key != "on")
        return f"Rule({', '.join([repr(self.on), *keys])})"


KEYS = tuple(each.name for each in dataclasses.fields(Rule))


def as_written(rule: Rule) -> dict[str, Any]:
    """The keys that are set, as plain values in their shortest form."""
    written = {}
    for each in dataclasses.fields(rule):
        value = getattr(rule, each.name)
        if value == each.default:
            continue
        if isinstance(value, Mapping):
            is_list = each.name != "feel" and set(value.values()) == {1}
            value = tuple(value) if is_list else dict(value)
        if isinstance(value, tuple):
            value = value[0] if len(value) == 1 else list(value)
        written[each.name] = value
    return written


def has_effect(rule: Rule) -> bool:
    """Whether it does more than give its event."""
    return any(getattr(rule, key) for key in _EFFECTS)


def _name(key: str, given: object) -> str:
    if not isinstance(given, str) or given.strip() in ("", "@"):
        raise InvalidValueError(f"{key} must be a name, not {brief(given)}")
    return values.text(key, given)


def _names(key: str, given: object) -> list[str]:
    if isinstance(given, set | frozenset):
        given = sorted(given, key=str)
    listed = [given] if isinstance(given, str) else () if given is None else given
    return [_name(key, each) for each in values.sequence(key, listed, "names, or one name")]


def _counts(key: str, given: object) -> FrozenMap[int]:
    counts = given if isinstance(given, Mapping) else Counter(_names(key, given))
    checked = {
        _name(f"each item in {key}", item): values.whole_number(
            f"the count of {brief(item)} in {key}", count, 1, MAX_COUNT
        )
        for item, count in counts.items()
    }
    return FrozenMap(sorted(checked.items()))
