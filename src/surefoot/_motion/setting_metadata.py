"""How a setting is described. Validation, the tuning panel and the reference all read this."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief

T = TypeVar("T", bool, int, float)


@dataclass(frozen=True)
class Setting:
    """`allowed` is what validation accepts; `usual` is the span that a slider should cover."""

    group: str
    help: str
    kind: type
    unit: str
    allowed: tuple[float, float]
    usual: tuple[float, float]
    choices: tuple[int, ...]

    def checked(self, name: str, value: Any) -> bool | int | float:
        if self.kind is bool:
            values.flag(name, value)
            if value not in (0, 1):
                raise InvalidValueError(f"{name} must be true or false, not {brief(value)}")
            return bool(value)
        if self.kind is float:
            if isinstance(value, bool):
                raise InvalidValueError(f"{name} must be a number, not {value}")
            return values.number(name, value, *self.allowed)
        count = values.whole_number(name, value, int(self.allowed[0]), int(self.allowed[1]))
        if self.choices and count not in self.choices:
            raise InvalidValueError(f"{name} must be one of {self.choices}, not {count}")
        return count


def setting(
    default: T,
    group: str,
    help: str,
    unit: str = "",
    allowed: tuple[float, float] = (0, 1),
    usual: tuple[float, float] | None = None,
    choices: tuple[int, ...] = (),
) -> T:
    """A dataclass field that carries its `Setting`."""
    about = Setting(group, help, type(default), unit, allowed, usual or allowed, choices)
    return field(default=default, metadata={"setting": about})
