# compiled by mypyc
"""Turn what users pass (ints, NumPy values, engine vectors) into plain checked values."""

import math
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Final

from surefoot._base.errors import InvalidValueError, brief

Point = Iterable[float]
"""Two or three numbers: a tuple, a list, or a pygame, pymunk or NumPy vector."""

MAX_COORDINATE: Final = 1_000_000.0
MAX_SPEED: Final = 100_000.0
_LARGEST: Final = 1.7e308
_SET_ATTRIBUTE: Final[Any] = object.__setattr__
_NOT_LISTS: Final[Any] = (str, bytes, Mapping, set, frozenset)


def number(name: str, value: Any, low: float = -_LARGEST, high: float = _LARGEST) -> float:
    """`value` as a finite float from `low` to `high`."""
    result = _as_float(value)
    if low <= result <= high:
        return result + 0.0  # Turns -0.0 into 0.0, so that equal states have equal checksums.
    if high < _LARGEST:
        wanted = f"a number from {low:,.10g} to {high:,.10g}"
    else:
        wanted = "a finite number" + (f", {low:g} or more" if low > -_LARGEST else "")
    raise InvalidValueError(f"{name} must be {wanted}, not {brief(value)}")


def _as_float(value: Any) -> float:
    """NaN for what is not a number."""
    if isinstance(value, float):
        return float(value)
    try:
        return math.nan if isinstance(value, (str, bytes)) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`."""
    result = number(name, value, float(low), float(high))
    if result % 1.0:
        raise InvalidValueError(f"{name} must be a whole number, not {brief(value)}")
    return int(result)


def flag(name: str, value: Any) -> bool:
    """`value` as a bool. Engines report keys as ints or floats, so any number from 0 will do."""
    try:
        return number(name, value, 0) > 0
    except InvalidValueError:
        raise InvalidValueError(f"{name} must be true or false, not {brief(value)}") from None


def sequence(name: str, value: Any, of: str) -> tuple[Any, ...]:
    """The items of any ordered collection."""
    if isinstance(value, (tuple, list)) or not isinstance(value, _NOT_LISTS):
        try:
            return tuple(value)
        except TypeError:
            pass
    raise InvalidValueError(f"{name} must be a list of {of}, not {brief(value)}")


def point(name: str, value: Any, limit: float = MAX_COORDINATE) -> tuple[float, ...]:
    """`value` as a tuple of two or three floats."""
    parts = sequence(name, value, "two or three numbers")
    if len(parts) not in (2, 3):
        raise InvalidValueError(f"{name} must be two or three numbers, not {brief(value)}")
    checked: list[float] = []
    for part in parts:
        result = _as_float(part)
        if not -limit <= result <= limit:
            number(f"each number of {name}", part, -limit, limit)  # Raises.
        checked.append(result + 0.0)
    return tuple(checked)


def in_space(flat_or_not: tuple[float, ...]) -> tuple[float, float, float]:
    """A checked point with z filled in as 0."""
    return flat_or_not[0], flat_or_not[1], flat_or_not[2] if len(flat_or_not) > 2 else 0.0


def instance(name: str, value: object, kind: type, hint: str = "") -> None:
    """Refuse a `value` that is not a `kind`."""
    if not isinstance(value, kind):
        advice = f". {hint}" if hint else ""
        raise InvalidValueError(f"{name} must be a {kind.__name__}, not {brief(value)}{advice}")


def text(name: str, value: object) -> str:
    """`value` as a plain str. An enum's member gives its value, where `str` would give its name."""
    if type(value) is not str:
        instance(name, value, str)
        value = str.__str__(value)
    assert isinstance(value, str)
    return value


def as_text(value: object) -> str:
    """As `str`, but an enum's member gives its value."""
    return str(value.value if isinstance(value, Enum) else value)


def settle(frozen: object, **checked: object) -> None:
    """Store checked values in a frozen dataclass that is still being made."""
    for name, value in checked.items():
        _SET_ATTRIBUTE(frozen, name, value)


def settle_numbers(frozen: object, names: tuple[str, ...], low: float, high: float) -> None:
    """Check these fields of a frozen dataclass, and store them as floats."""
    for name in names:
        _SET_ATTRIBUTE(frozen, name, number(name, getattr(frozen, name), low, high))
