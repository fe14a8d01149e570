"""Read Surefoot's own TOML files, with errors that name the line."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from surefoot._base.errors import FileError, InvalidValueError, brief, unknown_name
from surefoot._formats.files import FilePath, as_path, read_text
from surefoot._formats.limits import MAX_NESTING

# A file is written in the oldest format that can hold it, for earlier releases to open.
FORMAT = 1
NEWEST_FORMAT = 2

_STRING_OR_COMMENT = re.compile(
    r"""(?s)'''.*?'''|\"\"\".*?\"\"\"|'[^'\n]*'|"(?:\\.|[^"\\\n])*+"|#[^\n]*"""
)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")
_HINTS = (
    (r"[\u2018\u2019\u201c\u201d]", "Use straight quotes."),
    (r"=\s*(True|False|TRUE|FALSE|yes|no)\b", "Write true or false, in lower case."),
    (r"=\s*-?\d+,\d", "Write decimals with a point, and lists in [brackets]."),
    (r"=\s*-?\.\d", "Write a zero before the point."),
    (r"=\s*[A-Za-z_]", "Put text in quotes."),
    (r"^\s*\w+\s*:", "Write name = value."),
    (r"\\", "Text with a backslash goes in single quotes: '...' or '''...'''."),
    (r"\u00a0", "Replace the non-breaking space with a plain one."),
)


@dataclass(frozen=True)
class Table:
    """One table of a file, which knows where its keys were typed."""

    path: Path
    text: str
    content: dict[str, Any]
    keys: tuple[str | int, ...] = ()

    def __contains__(self, key: str) -> bool:
        return key in self.content

    def __getitem__(self, key: str) -> Any:
        return self.content[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self.content.get(key, default)

    def error(self, key: str | None, message: object) -> FileError:
        """An error at the line of `key`, or of the table's first key."""
        line = self.line_of(key if key is not None else next(iter(self.content), ""))
        return FileError(f"{self.path}{f', line {line}' if line else ''}: {message}")

    @contextmanager
    def at(self, key: str | None = None) -> Iterator[None]:
        """Blame any bad value on `key`, or else on the key that the message starts with."""
        try:
            yield
        except FileError:
            raise
        except InvalidValueError as error:
            subject = str(error).partition(" ")[0]
            raise self.error(key or (subject if subject in self else None), error) from None

    def allow(self, known: Iterable[str], what: str = "key") -> None:
        """Refuse any other key, and suggest the right spelling."""
        choices = list(known)
        for key in self.content:
            if key not in choices:
                raise self.error(key, unknown_name(what, key, choices))

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self:
                raise self.error(None, f"{key} is missing")

    def table(self, key: str) -> Self:
        """The table under `key`, which is empty if the key is absent."""
        return self._inner(self.get(key, {}), key)

    def tables(self, key: str) -> Iterator[Self]:
        """Each table of the list under `key`."""
        items = self.get(key, [])
        if not isinstance(items, list):
            raise self.error(key, f"{key} must be a list. Write [[{key}]] above each one.")
        for index, item in enumerate(items):
            yield self._inner(item, key, index)

    def line_of(self, key: str) -> int | None:
        """Where `key` is set. tomllib keeps no positions, so tag the key and parse again."""
        name = re.escape(key)
        spelling = rf"""(?<![\w-])(["']?){name}\1(?=[ \t]*=)"""
        tagged = re.sub(spelling, lambda found: f"at--{found.start()}", self.text)
        with suppress(ValueError, LookupError, StopIteration):
            table: Any = tomllib.loads(tagged)
            for step in self.keys:
                table = table[step]
            offset = next(int(each[4:]) for each in table if each.startswith("at--"))
            return self.text.count("\n", 0, offset) + 1
        header = re.search(rf"^[ \t]*\[+[\w. ]*\b{name} *\]", self.text, re.MULTILINE)
        return self.text.count("\n", 0, header.start()) + 1 if header else None

    def _inner(self, content: object, key: str, *index: int) -> Self:
        if not isinstance(content, dict):
            subject = f"each of {key}" if index else key
            raise self.error(key, f"{subject} must be a table, not {brief(content)}")
        return replace(self, content=content, keys=(*self.keys, key, *index))


def read_toml(path: FilePath) -> Table:
    """The top table of a file whose format this release understands."""
    return parse_toml(as_path(path), read_text(path))


def parse_toml(path: Path, text: str) -> Table:
    # tomllib's time and memory grow with the square of a dotted key's length.
    if _DEEP_KEY.search(_STRING_OR_COMMENT.sub("s", text)):
        raise FileError(f"{path}: a key is past the limit of {MAX_NESTING} levels of nesting")
    try:
        table = Table(path, text, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(path, text, str(error)) from None
    except (RecursionError, ValueError):
        raise FileError(f"{path}: a value is nested too deeply, or has too many digits") from None
    number = table.get("format", FORMAT)
    if type(number) is not int or number < 1:
        raise table.error(
            "format", f"format must be from 1 to {NEWEST_FORMAT}, not {brief(number)}"
        )
    if number > NEWEST_FORMAT:
        raise table.error(
            "format",
            f"this file has format {brief(number)}, from a newer Surefoot. This one reads up to "
            f"format {NEWEST_FORMAT}. Upgrade Surefoot to open it.",
        )
    return table


def _syntax_error(path: Path, text: str, message: str) -> FileError:
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL)
    if not found:
        return FileError(f"{path}: not valid TOML: {message[:200]}. Is the file cut short?")
    cause, line, column = found.groups()
    typed = text.split("\n")[int(line) - 1]
    hint = next((f" {hint}" for pattern, hint in _HINTS if re.search(pattern, typed[:200])), "")
    cause = cause[:200].replace("Cannot overwrite a value", "a key is set twice")
    return FileError(
        f"{path}, line {line}, column {column}: not valid TOML: {cause} in {brief(typed)}.{hint}"
    )
