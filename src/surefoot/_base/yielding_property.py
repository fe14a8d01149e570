"""Add a property to a class whose users may already keep an attribute of that name on it."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

T = TypeVar("T")
Setter = Callable[[Any, Any], bool]


class yielding_property(Generic[T]):  # noqa: N801 (it reads as `property` does)
    """Gives way to the game's own attribute, where `property` would refuse to have it set."""

    def __init__(self, getter: Callable[[Any], T]) -> None:
        self.fget = getter
        self.fset: Setter | None = None
        self.__doc__ = getter.__doc__

    def setter(self, setter: Setter) -> Setter:
        """It is offered each value first, and returns whether that was meant for it."""
        self.fset = setter
        return setter

    @overload
    def __get__(self, holder: None, owner: type) -> Self: ...

    @overload
    def __get__(self, holder: object, owner: type) -> T: ...

    def __get__(self, holder: object, owner: type) -> Self | T:
        if holder is None:
            return self
        own: dict[str, T] = vars(holder)
        name = self.fget.__name__
        return own[name] if name in own else self.fget(holder)

    def __set__(self, holder: object, value: Any) -> None:
        name = self.fget.__name__
        if self.fset is not None and self.fset(holder, value):
            vars(holder).pop(name, None)
        else:
            vars(holder)[name] = value

    def __delete__(self, holder: object) -> None:
        vars(holder).pop(self.fget.__name__, None)
