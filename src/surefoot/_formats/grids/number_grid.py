"""Grids of numbers, as editors export them, spreadsheets save them and people type them."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from surefoot._base.errors import InvalidValueError, brief
from surefoot._world.limits import check_size

_BLANKS = ("", ".")
_LARGEST = 2**32
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
# Spreadsheets quote cells and typeset minus signs; programs print brackets around rows.
_CLEAN = str.maketrans({"\u2212": "-", "\u00a0": " "} | dict.fromkeys("[]{}\"'", " "))
_DECIMAL_COMMA = re.compile(r'"\s*([-+]?\d+),(\d+)\s*"')


@dataclass(frozen=True)
class NumberGrid:
    """Rows of equal length, top row first. None is a blank cell."""

    rows: list[list[float | None]]
    lines: list[int]
    notes: tuple[str, ...]


def looks_like_numbers(text: str) -> bool:
    """Whether the text is mostly numbers with separators between them, rather than a drawing."""
    sample = _unfolded(text.lstrip()[:20_000]).translate(_CLEAN).strip().split("\n")
    rows = [words for line in sample if (words := re.findall(r"[^\s,;|]+", line))]
    numeric = [row for row in rows if 2 * sum(map(_is_cell, row)) > len(row)]
    has_numbers = any(len(row) > 1 and any(map(_NUMBER.fullmatch, row)) for row in numeric)
    return has_numbers and 2 * sum(map(len, numeric)) >= sum(map(len, rows[3:] + numeric[:3]))


def read_numbers(text: str, *, exact: bool = False, as_heights: bool = False) -> NumberGrid:
    """The grid in `text`. Unless `exact`, titles are skipped and short rows are filled up."""
    lines = dict(_split(text))
    notes = []
    if not exact:
        notes += [f"line {number} was skipped as a title" for number in _drop_titles(lines)]
        notes += _drop_size(lines, as_heights)
        notes += _drop_numbering(lines)
    if not any(map(any, lines.values())):
        raise InvalidValueError("there is no row of numbers")
    notes += _drop_bare_rows(lines, are_holes=as_heights)
    width = max(map(_filled_length, lines.values()))
    check_size(width, len(lines))
    blanks_count = as_heights or not _spells_empty(lines.values())
    if blanks_count and min(map(len, lines.values())) > width:
        notes.append(f"the blank columns after column {width} were skipped")
    short = [number for number, words in lines.items() if len(words) < width]
    if short and exact:
        raise InvalidValueError(
            f"line {short[0]}: this row has {len(lines[short[0]])} columns, and the longest has "
            f"{width}. Make the rows equal; a dot is a hole."
        )
    if short:
        notes.append(f"short rows were filled with blanks, first on line {short[0]}")
    known: dict[str, float | None] = dict.fromkeys(_BLANKS)
    rows = [_row(number, words[:width], known, width) for number, words in lines.items()]
    return NumberGrid(rows, list(lines), tuple(notes))


def _split(text: str) -> Iterator[tuple[int, list[str]]]:
    lines = _lines(text)
    separator = _separator(lines)
    rows = {
        n: line for n, line in enumerate(lines, 1) if line.strip() or (separator or "\n") in line
    }
    # A huge grid is refused before it is cut into words.
    widths = (row.count(separator) if separator else len(row.split()) for row in rows.values())
    check_size(max(widths, default=0), len(rows))
    for number, row in rows.items():
        words = row.split(separator)
        is_padded = separator and (" " in row or "\t" in row)
        yield number, [word.strip() for word in words] if is_padded else words


def _unfolded(text: str) -> str:
    """A list of lists with a line for each row, though it had one in all or one for each number."""
    if re.match(r"\s*\[\s*\[[ \t]*\n", text):
        text = "".join(text.split())
    return text if "\n" in text.strip() else re.sub(r"\][ ,]*\[", "\n", text)


def _lines(text: str) -> list[str]:
    text = _unfolded(text)
    text = _DECIMAL_COMMA.sub(r"\1.\2", text) if re.search(r'"[,;\t]|[,;\t]"', text) else text
    return text.translate(_CLEAN).split("\n")


def _separator(lines: list[str]) -> str | None:
    """The separator that most rows use; None is any white space. Commas may be decimal marks."""
    rows = [line[:2000] for line in islice(filter(None, lines), 2000) if re.search(r"\d", line)]
    tabs_are_padding = any(re.search(r",\s|[\d.] +[-\d.]", row) for row in rows[1:] or rows)
    for separator in ";|," if tabs_are_padding else ";|\t,":
        if 2 * sum(separator in row for row in rows) > len(rows):
            return separator
    return None


def _is_cell(word: str) -> bool:
    return word in _BLANKS or _NUMBER.fullmatch(word) is not None


def _drop_titles(lines: dict[int, list[str]]) -> Iterator[int]:
    """Remove the rows of words above the grid, and the blank rows that set them off."""
    found_title = False
    for number, words in list(lines.items()):
        filled = [word for word in words if word]
        if 2 * sum(map(_is_cell, filled)) > len(filled) or not (filled or found_title):
            return
        del lines[number]
        found_title = True
        if filled:
            yield number


def _drop_size(lines: dict[int, list[str]], as_heights: bool) -> Iterator[str]:
    """Remove a first line, or two, that only state the width and height of the rows below."""
    for count in (1, 2):
        head = list(islice(lines, count))
        stated = sorted(word for number in head for word in lines[number] if word)
        if len(stated) != 2:
            continue
        rows = [words for words in islice(lines.values(), count, None) if any(words)]
        width = max(map(_filled_length, rows), default=0)
        if width <= 2 or stated != sorted((str(width), str(len(rows)))):
            continue
        # A spreadsheet pads a short line with blanks, but blanks may as well be holes or air.
        is_row = len(lines[head[0]]) >= width and (as_heights or not _spells_empty(rows))
        for number in head:
            if is_row:
                yield f"line {number} was read as a row, though it could be the grid's size"
            else:
                del lines[number]
                yield f"line {number} was skipped as the grid's size"
        return


def _drop_numbering(lines: dict[int, list[str]]) -> Iterator[str]:
    """Remove the numbers of the columns and rows, as pandas writes them."""

    def counts_up(words: list[str]) -> bool:
        return any(words == [str(n + first) for n in range(len(words))] for first in (0, 1))

    number, head = next(iter(lines.items()), (0, []))
    if len(head) < 4 or len(lines) < 3:
        return
    if not head[0] and counts_up(head[1:]) and counts_up([row[0] for row in lines.values()][1:]):
        del lines[number]
        for words in lines.values():
            del words[0]
        yield f"line {number} and the first column were skipped, as they only number the others"
    elif counts_up(head):
        yield f"line {number} was read as a row, though it could number the columns"


def _drop_bare_rows(lines: dict[int, list[str]], are_holes: bool) -> Iterator[str]:
    """Remove rows of bare separators, unless blank cells are how this grid shows empty space.

    Between the rows of a height map, such a row is a chasm, and stays.
    """
    filled = {number: words for number, words in lines.items() if any(words)}
    has_gaps = any("" in words[: _filled_length(words)] for words in filled.values())
    if has_gaps or not _spells_empty(filled.values()):
        return
    first, last = min(filled), max(filled)
    bare = sorted(lines.keys() - filled.keys())
    inner = [number for number in bare if first < number < last]
    for number in set(bare).difference(inner if are_holes else ()):
        del lines[number]
    if inner:
        fate = "read as holes" if are_holes else "skipped"
        yield f"rows with no numbers were {fate}, first on line {inner[0]}"


def _spells_empty(rows: Iterable[list[str]]) -> bool:
    return any("0" in words or "-1" in words for words in rows)


def _filled_length(words: list[str]) -> int:
    """The length of a row without its trailing separators."""
    return next((len(words) - index for index, word in enumerate(reversed(words)) if word), 0)


def _row(
    line: int, words: list[str], known: dict[str, float | None], width: int
) -> list[float | None]:
    for word in dict.fromkeys(words):
        if word in known:
            continue
        number = float(word.replace(",", ".")) if _NUMBER.fullmatch(word) else math.nan
        if not abs(number) <= _LARGEST:
            raise InvalidValueError(
                f"line {line}, column {words.index(word) + 1}: {brief(word)} is "
                f"{'not a number' if math.isnan(number) else 'too large'}"
            )
        known[word] = number
    return [*map(known.__getitem__, words), *[None] * (width - len(words))]
