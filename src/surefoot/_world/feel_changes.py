"""The settings that a rule or a zone changes."""

from collections.abc import Mapping
from typing import Any

from surefoot._base import values
from surefoot._base.frozen_map import NOTHING, FrozenMap


def checked_feel_changes(given: Any) -> FrozenMap[Any]:
    """Names and values as a `Feel` takes them, in order of name."""
    if given is NOTHING or given is None:
        return NOTHING
    values.instance("feel", given, Mapping, 'Give the settings that change: {"air_jumps": 1}.')
    from surefoot._motion.feel import Feel  # Imported late, as _motion is above this package.

    names = sorted(values.text("each name in feel", name) for name in given)
    feel = Feel(**{name: given[name] for name in names})
    return FrozenMap({name: getattr(feel, name) for name in names})
