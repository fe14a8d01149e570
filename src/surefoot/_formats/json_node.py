"""Checked access to parsed JSON, so that a damaged file gives a message and never a crash."""

import json
import math
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats import limits

_LARGEST = 1e12


@dataclass(frozen=True)
class Node:
    """A JSON object. `where` names it in messages. Numbers may be text, as they are in XML."""

    content: dict[str, Any]
    where: str = ""

    def __contains__(self, key: str) -> bool:
        return self.content.get(key) is not None

    def error(self, message: str) -> InvalidValueError:
        return InvalidValueError(f"{self.where}: {message}" if self.where else message)

    def called(self, where: str) -> "Node":
        return Node(self.content, where)

    def number(self, key: str, default: float | None = None, low: float = -_LARGEST) -> float:
        value = self._value(key, default)
        try:
            number = math.nan if isinstance(value, bool) else float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not low <= number <= _LARGEST:
            raise self._wrong(key, "a number" if low == -_LARGEST else f"a number from {low:g}")
        return number

    def integer(self, key: str, default: int | None = None, low: float = -_LARGEST) -> int:
        number = self.number(key, default, low)
        if not number.is_integer():
            raise self._wrong(key, "a whole number")
        return int(number)

    def text(self, key: str, default: str | None = "") -> str:
        value = self._value(key, default)
        if not isinstance(value, str):
            raise self._wrong(key, "text")
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        return self._value(key, default) not in (False, "0", "false")

    def items(self, key: str) -> list[Any]:
        value = self._value(key, [])
        if not isinstance(value, list):
            raise self._wrong(key, "a list")
        return value

    def pair(self, key: str, default: tuple[float, float] | None = None) -> tuple[float, float]:
        value = self._value(key, default)
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise self._wrong(key, "two numbers")
        first, second = (Node({key: each}, self.where).number(key) for each in value)
        return first, second

    def cells(self, key: str, count: int) -> "array[int]":
        """A list of exactly `count` cell values."""
        cells = self.items(key)
        self.check_count(len(cells), count)
        with suppress(TypeError, OverflowError):
            return array("I", cells)
        try:  # Some tools write whole numbers as 1.0 or "1".
            return array("I", (int(str(cell).removesuffix(".0")) for cell in cells))
        except (ValueError, OverflowError, RecursionError):
            raise self.error("every cell must be a whole number from 0 to 4,294,967,295") from None

    def check_count(self, found: int, count: int) -> None:
        if found != count:
            raise self.error(f"its size calls for {count:,} cells, but it holds {found:,}")

    def child(self, key: str) -> "Node":
        """The object under `key`, which is empty if the key is absent."""
        value = self._value(key, {})
        if not isinstance(value, dict):
            raise self._wrong(key, "an object")
        return Node(value, self.where)

    def children(self, key: str) -> Iterator["Node"]:
        for value in self.items(key):
            if not isinstance(value, dict):
                raise self.error(f"each of {key} must be an object, not {brief(value)}")
            yield Node(value, self.where)

    def file(self, key: str, beside: Path) -> Path:
        """The path under `key`, which is relative to the file `beside` and may be from Windows."""
        name = self.text(key, None)
        if "\0" in name:
            raise self._wrong(key, "the name of a file")
        return beside.parent / name.replace("\\", "/")

    def _value(self, key: str, default: Any) -> Any:
        value = self.content.get(key)
        if value is None and default is None:
            raise self.error(f"{key} is missing")
        return default if value is None else value

    def _wrong(self, key: str, wanted: str) -> InvalidValueError:
        return self.error(f"{key} must be {wanted}, not {brief(self.content.get(key))}")


def parse_json(text: str) -> Node:
    try:
        content = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        is_cut = "\n" not in text[error.pos :].strip() and "Extra data" not in error.msg
        raise InvalidValueError(
            f"line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}"
            + (". Is the file cut short?" if is_cut else "")
        ) from None
    except RecursionError:
        limits.refuse("levels of nesting", limits.MAX_NESTING)
    except ValueError:
        raise InvalidValueError("a number has too many digits") from None
    if not isinstance(content, dict):
        raise InvalidValueError(f"expected a JSON object, not {brief(content)}")
    return Node(content)


def check_nesting(value: object, depth: int = 0) -> None:
    """Refuse a property's value that is nested past the limit."""
    if depth > limits.MAX_NESTING:
        limits.refuse("levels of nesting", limits.MAX_NESTING)
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            check_nesting(inner, depth + 1)
