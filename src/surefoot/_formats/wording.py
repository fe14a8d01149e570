"""Lists in messages."""

from collections import Counter
from collections.abc import Iterable, Mapping

_MOST_LISTED = 12


def some(parts: Iterable[str], joint: str = ", ") -> str:
    """The first few parts, and how many more there are."""
    listed = list(parts)
    rest = len(listed) - _MOST_LISTED
    return joint.join(listed[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")


def tally(names: Iterable[str] | Mapping[str, int]) -> str:
    """Each name with its count: "coin (12), door (1)"."""
    return some(f"{name[:60] or 'unnamed'} ({count:,})" for name, count in Counter(names).items())
