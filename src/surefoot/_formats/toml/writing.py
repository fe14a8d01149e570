"""Spell values as TOML, exactly. New files need no more than this, so games need no tomlkit."""

import json
import re
from collections.abc import Mapping
from numbers import Integral, Real

from surefoot._base.errors import InvalidValueError, brief


def spell(value: object) -> str:
    """`value` as it stands to the right of an equals sign."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real):
        return repr(float(value))
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(assignments(value))} }}" if value else "{}"
    raise InvalidValueError(
        f"{brief(value)} cannot be saved. Use numbers, text, true and false, lists and dicts."
    )


def assignments(table: Mapping[str, object]) -> list[str]:
    """A `key = value` line for each item."""
    return [f"{_spell_key(key)} = {spell(value)}" for key, value in table.items()]


def tidy(value: object) -> object:
    """`value` with whole floats as ints, for fields that are read as floats anyway."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    if isinstance(value, list | tuple):
        return [tidy(each) for each in value]
    if isinstance(value, dict):
        return {key: tidy(each) for key, each in value.items()}
    return value


def _spell_key(key: object) -> str:
    if not isinstance(key, str):
        raise InvalidValueError(f"the key {brief(key)} cannot be saved. Keys must be text.")
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else spell(key)
