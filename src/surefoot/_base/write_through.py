"""A plain dict and a plain list, whose changes are passed on to the state that they show."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


def _writing(kind: type, name: str) -> Callable[..., Any]:
    def method(self: Any, *arguments: Any, **keywords: Any) -> Any:
        # The state may have changed since this was read, and the change may be refused.
        fresh = kind(self._read())
        result = getattr(fresh, name)(*arguments, **keywords)
        self._write(fresh)
        kind.clear(self)  # type: ignore[attr-defined]
        kind.__init__(self, self._read())  # type: ignore[misc]
        return self if result is fresh else result

    return method


class CountsView(dict[str, int]):
    """What it does not hold counts as 0."""

    def __init__(self, read: Callable[[], Iterable[Any]], write: Callable[[Any], None]) -> None:
        super().__init__(read())
        self._read, self._write = read, write

    def __missing__(self, name: str) -> int:
        return 0

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class ListView(list[T]):
    def __init__(self, read: Callable[[], Iterable[T]], write: Callable[[Any], None]) -> None:
        super().__init__(read())
        self._read, self._write = read, write

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


_SHARED = ("__setitem__", "__delitem__", "clear", "pop")
for _name in (*_SHARED, "__ior__", "popitem", "setdefault", "update"):
    setattr(CountsView, _name, _writing(dict, _name))
for _name in (*_SHARED, "__iadd__", "append", "extend", "insert", "remove", "reverse", "sort"):
    setattr(ListView, _name, _writing(list, _name))
