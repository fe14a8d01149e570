"""Expand `~` and wildcards in path arguments, as Windows' shells leave that to the program."""

import glob
import os
from pathlib import Path

from surefoot._base.errors import FileError
from surefoot._formats.wording import some


def with_home(path: Path | None) -> Path | None:
    """For a file to write. A wildcard stays as it is, so that it cannot pick a file to replace."""
    return path and _in_home(path)


def matching(path: Path) -> list[Path]:
    """The files that `path` stands for. It is itself if it exists, or if nothing matches."""
    literal = _in_home(path)
    if os.path.lexists(literal):
        return [literal]
    # Brackets are more often part of a folder's name than a set of characters.
    patterns = str(literal).replace("[", "[[]"), str(literal)
    found = next(filter(None, (glob.glob(each, recursive=True) for each in patterns)), [])
    return sorted(map(Path, found)) or [literal]


def one_matching(path: Path | None) -> Path | None:
    """For an argument that takes one file."""
    found = matching(path) if path else []
    if len(found) > 1:
        raise FileError(f"{path} matches {len(found):,} files. Name one: {some(map(str, found))}")
    return found[0] if found else None


def _in_home(path: Path) -> Path:
    return (
        path
        if os.path.lexists(path.parts[0] if path.parts else path)
        else Path(os.path.expanduser(path))
    )
