"""A grid that was pasted from a program, with its name, brackets and quotes still around it."""

import re

from surefoot._formats.grids.number_grid import looks_like_numbers
from surefoot._formats.other_formats import other_format

_COMMENT = r"(?:#|//)[^\n]*+"
# A name, after any keywords and type: "const map = ", "static int map[3][3] = ".
_ASSIGNMENT = r"(?:[A-Za-z_][\w.*\[\]]*+ *+){1,5}+(?::[^=\n]{1,60}+)?= *"
_STRING = r"""r?(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_HEAD = rf"(?:\s|{_COMMENT})*+"
_STRINGS = re.compile(
    rf"{_HEAD}(?:{_ASSIGNMENT})?[\[({{](?:[\s\[(]|{_COMMENT})*+{_STRING}"
    rf"(?:[\s,;\[\]()}}]|{_COMMENT}|{_STRING})*+"
)
_NUMBERS = re.compile(
    rf"{_HEAD}(?:{_ASSIGNMENT})?[\[({{]{_HEAD}[\[({{](?:[\s\d,;.\[\](){{}}-]|{_COMMENT})*+"
)
_BLOCK = re.compile(rf"""({_HEAD}{_ASSIGNMENT})(r?)(\"\"\"|\'\'\')\\?(.*)\3\s*""", re.DOTALL)
_NESTED = "a list of several grids, or of cells that are neither a character nor a number"
_TOKEN = re.compile(rf"{_COMMENT}|{_STRING}|[\[\]()]")


def is_list_of_strings(text: str) -> bool:
    return _STRINGS.fullmatch(text) is not None


def bare_grid(text: str) -> str:
    """The rows alone, if `text` is one list or string of them. The first keeps its line number."""
    if is_list_of_strings(text):
        return _rows_of_strings(text)
    if _NUMBERS.fullmatch(text) and re.search(r"\d", text):
        text = re.sub(_ASSIGNMENT, "", re.sub(_COMMENT, "", text), count=1)
        text = text.translate(str.maketrans("({)};", "[[]] "))
        if re.match(r"(?:\s*+\[){3}", text):
            raise other_format(_NESTED)
        return text
    if block := _BLOCK.fullmatch(text):
        return "\n" * block[1].count("\n") + (block[4] if block[2] else _unescaped(block[4]))
    return _unquoted(text)


def _rows_of_strings(text: str) -> str:
    """Each string is a row, or in a list of lists, a cell."""
    rows: list[list[str]] = []
    depth = first = 0
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word in "[(":
            depth += 1
            rows += [[]] if depth == 2 else []
        elif word in "])":
            depth -= 1
        elif word[0] not in "#/":
            first = first or token.end()
            rows += [[]] if depth < 2 else []
            rows[-1].append(word[2:-1] if word[0] == "r" else _unescaped(word[1:-1]))
    are_characters = all(len(row) < 2 or max(map(len, row)) < 2 for row in rows)
    joint = "" if are_characters else ","
    grid = "\n".join(joint.join(cell or " " for cell in row) for row in rows if row)
    if not (are_characters or looks_like_numbers(grid)):
        raise other_format(_NESTED)
    return "\n" * text.count("\n", 0, first) + grid


def _unescaped(text: str) -> str:
    return re.sub(r"""\\([\\"'])""", r"\1", text)


def _unquoted(text: str) -> str:
    """The rows alone, where each line is one string of a list."""
    lines = text.split("\n")
    rows = [re.fullmatch(r"""\s*(['"])((?:(?!\1).){2,}+)\1,?\s*|\s*""", line) for line in lines]
    return "\n".join(row[2] or "" for row in rows if row) if all(rows) else text
