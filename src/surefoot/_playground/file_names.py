"""Choose names for the playground's own files that never replace a user's."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path


def free_path(stem: str, suffix: str, reusable: Callable[[Path], bool] | None = None) -> Path:
    """A name in the current folder that no file has, or only a `reusable` one."""
    paths = (Path(f"{stem}{f'-{n}' if n > 1 else ''}{suffix}") for n in count(1))
    return next(p for p in paths if not os.path.lexists(p) or (reusable and reusable(p)))
