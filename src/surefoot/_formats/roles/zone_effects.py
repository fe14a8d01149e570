"""Find the things of a scene that have wind or feel, and make zones of them."""

import difflib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.roles.assignment import GIVEN, Assignment
from surefoot._formats.roles.words import names_water
from surefoot._formats.scene import Label
from surefoot._formats.wording import Doubts
from surefoot._formats.zones import NO_EFFECT, ZoneEffect
from surefoot._motion.feel import SETTINGS
from surefoot._world.feel_changes import checked_feel_changes
from surefoot._world.shapes import NO_WIND

_WINDS = ("wind_x", "wind_y", "wind_z")
# On an object, width and height are its own size and not a character's.
_KEYS = {
    key.replace("_", ""): key for key in (*_WINDS, *SETTINGS) if key not in ("width", "height")
}
_FLAGS = {"true": True, "false": False}
_LIKENESS = 0.87


def find_zones(assigned: Assignment, by_name: Mapping[str, ZoneEffect]) -> None:
    """A thing is a zone if the settings file names it, if it has wind, or if it is water with feel.

    A setting alone makes nothing else a zone, as an enemy's `run_speed` is the enemy's own.
    """
    doubts = Doubts()
    for thing in (each for each in assigned.things if each.count):
        named = next((by_name[n] for n in map(str.casefold, thing.names) if n in by_name), None)
        roles = assigned.roles.get(thing, {})
        labels = [label for label in thing.labels if label.properties]
        own, problems = _effect_of(labels) if labels else (NO_EFFECT, [])
        if named is not None:
            why = GIVEN
        elif not roles and any(own.wind):
            why = "its wind"
        elif not roles and own.feel and any(map(names_water, thing.labels)):
            why = "water with settings of a feel"
        elif "zone" in roles:
            why = roles["zone"]
        else:
            continue
        assigned.make_zone(thing, why)
        assigned.zones[thing] = own.over(named or NO_EFFECT)
        for problem in problems:
            doubts.add(problem, thing.called, thing.count)
    assigned.notes += [*doubts.notes(), *_misspelt(assigned, by_name)]


def _misspelt(assigned: Assignment, by_name: Mapping[str, ZoneEffect]) -> Iterator[str]:
    """A project's zone need not be in every level, so only a near miss gets a note."""
    if not by_name:
        return
    names = {name.casefold() for thing in assigned.things if thing.count for name in thing.names}
    for zone in sorted(by_name.keys() - names):
        for near in difflib.get_close_matches(zone[:80], names - by_name.keys(), 1, _LIKENESS):
            yield f"the project's zone {brief(zone)} matches nothing, but is like {brief(near)}"


def _effect_of(labels: list[Label]) -> tuple[ZoneEffect, list[str]]:
    """What the properties say, the closest label's first, and why any of them were ignored."""
    found: dict[str, Any] = {}
    problems = []
    for label in reversed(labels):
        grouped = label.get("feel")
        properties = {**label.properties, **(grouped if isinstance(grouped, dict) else {})}
        for name, value in properties.items():
            key, is_exact = _key_like(name)
            if key and not is_exact:
                problems.append(f"the property {brief(name)} was ignored, though it is like {key}")
            elif key and value not in (None, ""):  # LDtk gives an unset field as null.
                try:
                    found[key] = _checked(key, value)
                except InvalidValueError as error:
                    problems.append(f"a property was ignored, as {error}")
    wind = tuple(found.pop(key, 0.0) for key in _WINDS)
    return ZoneEffect(wind if any(wind) else NO_WIND, checked_feel_changes(found or None)), problems


@lru_cache(maxsize=4096)
def _key_like(name: str) -> tuple[str, bool]:
    """The key that a property's name is or resembles, and whether it is that key."""
    joined = re.sub(r"[\s_.-]", "", name[:80].casefold())
    if joined in _KEYS:
        return _KEYS[joined], True
    nearest = difflib.get_close_matches(joined, _KEYS, 3, _LIKENESS)
    return _KEYS[min(nearest)] if nearest else "", False


def _checked(key: str, value: Any) -> Any:
    if isinstance(value, str):  # Tiled's properties are text unless a type is chosen.
        with suppress(ValueError):
            value = _FLAGS.get(value.strip().casefold(), value)
            value = float(value.replace(",", ".")) if isinstance(value, str) else value
    if key in _WINDS:
        return values.number(key, value, -values.MAX_SPEED, values.MAX_SPEED)
    return SETTINGS[key].checked(key, value)
