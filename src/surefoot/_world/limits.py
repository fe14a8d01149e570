"""How large a level may be."""

from surefoot._base.errors import InvalidValueError

MAX_CELLS = 16_777_216
MAX_SIDE = 1_000_000
MAX_STEPS = 500_000


def check_size(columns: int, rows: int) -> None:
    """Refuse a size before anything of that size is made."""
    if columns * rows > MAX_CELLS or max(columns, rows) > MAX_SIDE:
        raise InvalidValueError(
            f"the level is {columns:,} x {rows:,} tiles, past the limit of {MAX_CELLS:,} cells "
            f"and {MAX_SIDE:,} a side. Split it into smaller levels."
        )


def check_steps(steps: int) -> None:
    """Each step of stairs costs as much as a shape, so a few ramps could fill the memory."""
    if steps > MAX_STEPS:
        raise InvalidValueError(
            f"the level's stairs would have {steps:,} steps, past the limit of {MAX_STEPS:,}. "
            "Give them fewer steps, or none for smooth ramps."
        )
