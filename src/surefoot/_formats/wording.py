"""Lists in messages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

_MOST_LISTED = 12


def some(parts: Iterable[str], joint: str = ", ") -> str:
    """The first few parts, and how many more there are."""
    listed = list(parts)
    rest = len(listed) - _MOST_LISTED
    return joint.join(listed[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")


def tally(names: Iterable[str] | Mapping[str, int]) -> str:
    """Each name with its count: "coin (12), door (1)"."""
    return some(f"{name[:60] or 'unnamed'} ({count:,})" for name, count in Counter(names).items())


class Doubts:
    """What had to be assumed, each with the things that it was assumed of."""

    def __init__(self) -> None:
        self._names: dict[str, Counter[str]] = {}

    def add(self, doubt: str, name: str, count: int = 1) -> None:
        if doubt:
            self._names.setdefault(doubt, Counter())[name] += count

    def notes(self) -> Iterator[str]:
        return (f"{doubt}: {tally(names)}" for doubt, names in self._names.items())
