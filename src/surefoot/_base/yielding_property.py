"""Add a property to a class whose users may already keep an attribute of that name on it."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

T = TypeVar("T")
Setter = Callable[[Any, Any], bool]


class yielding_property(Generic[T]):  # noqa: N801 (it reads as `property` does)
    """Gives way to the game's own attribute, where `property` would refuse to have it set."""

    def __init__(self, getter: Callable[[Any], T]) -> None:
        self._getter = getter
        self._setter: Setter | None = None
        self.__doc__ = getter.__doc__

    def setter(self, setter: Setter) -> Setter:
        """It is offered each value first, and returns whether that was meant for it."""
        self._setter = setter
        return setter

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...

    @overload
    def __get__(self, holder: object, owner: type) -> T: ...

    def __get__(self, holder: object, owner: type) -> Self | T:
        if holder is None:
            return self
        own: dict[str, T] = vars(holder)
        name = self._getter.__name__
        return own[name] if name in own else self._getter(holder)

    def __set__(self, holder: object, value: Any) -> None:
        name = self._getter.__name__
        if self._setter is not None and self._setter(holder, value):
            vars(holder).pop(name, None)
        else:
            vars(holder)[name] = value

    def __delete__(self, holder: object) -> None:
        vars(holder).pop(self._getter.__name__, None)
