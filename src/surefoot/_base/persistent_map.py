# compiled by mypyc
"""A mapping that never changes. A changed copy shares all the rest, so both are cheap to keep."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, Final

ABSENT: Final[Any] = object()
"""The value of a key that is not there."""

# A trie of dicts: each level is keyed by five bits of the key's hash, and the leaves by the key.
_Node = dict[Any, Any]
_DEPTH: Final = 3
_EMPTY: Final[_Node] = {}


class PersistentMap:
    __slots__ = ("_root",)

    def __init__(self, items: Mapping[Any, Any] = _EMPTY, base: _Node = _EMPTY) -> None:
        for key, value in items.items():
            base = _with(base, key, value, _DEPTH)
        self._root = base

    def updated(self, changes: Mapping[Any, Any]) -> "PersistentMap":
        """A copy with these values. `ABSENT` removes a key."""
        return PersistentMap(changes, self._root)

    def get(self, key: Hashable) -> Any:
        node = self._root
        for depth in range(_DEPTH, 0, -1):
            node = node.get(_branch(key, depth), _EMPTY)
        return node.get(key, ABSENT)

    def items(self) -> list[tuple[Any, Any]]:
        nodes = [self._root]
        for _ in range(_DEPTH):
            nodes = [child for node in nodes for child in node.values()]
        return [item for leaf in nodes for item in leaf.items()]

    def keys_that_differ(self, other: "PersistentMap") -> Iterator[Any]:
        """Skips what the two share, so it costs only as much as they differ."""
        return _differing(self._root, other._root, _DEPTH)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PersistentMap) and self._root == other._root

    def __reduce__(self) -> tuple[Any, ...]:
        # Hashes differ between processes, so the trie is built again.
        return PersistentMap, (dict(self.items()),)


def _branch(key: Hashable, depth: int) -> int:
    return hash(key) >> 5 * depth & 31


def _with(node: _Node, key: Hashable, value: Any, depth: int) -> _Node:
    slot = key
    if depth:
        slot = _branch(key, depth)
        value = _with(node.get(slot, _EMPTY), key, value, depth - 1) or ABSENT
    changed = node | {slot: value}
    if value is ABSENT:
        del changed[slot]
    return changed


def _differing(one: Any, other: Any, depth: int) -> Iterator[Any]:
    for slot in one.keys() | other.keys():
        if not depth:
            if one.get(slot, ABSENT) != other.get(slot, ABSENT):
                yield slot
        elif one.get(slot) is not other.get(slot):
            yield from _differing(one.get(slot, _EMPTY), other.get(slot, _EMPTY), depth - 1)
