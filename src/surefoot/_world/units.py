# compiled by mypyc
"""Positions are whole numbers on a fine grid, so that touching is exact and replays portable."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

# 2^7 * 3^2 * 5^4: four decimals, common pixel sizes and common tick rates all divide it.
UNIT: Final = 720_000
UNITS_PER_TILE: Final = 720_000.0
# Beyond anything in a level, and far from overflowing 64 bits.
FAR: Final = 1 << 50

# A horizontal direction is an axis with a sign: X is east and -X is west.
X: Final = 1
Z: Final = 2


def to_units(tiles: float) -> i64:
    """The nearest grid step. Halves round away from zero, so that left mirrors right."""
    if tiles < 0.0:
        return -int(0.5 - tiles * UNITS_PER_TILE)
    return int(tiles * UNITS_PER_TILE + 0.5)


def bounds_in_units(
    bounds: tuple[float, float, float, float, float, float],
) -> tuple[i64, i64, i64, i64, i64, i64]:
    x0, y0, z0, x1, y1, z1 = bounds
    return to_units(x0), to_units(y0), to_units(z0), to_units(x1), to_units(y1), to_units(z1)


def to_tiles(units: i64) -> float:
    return float(units) / UNITS_PER_TILE


def share_of(distance: i64, parts: i64) -> i64:
    """One of so many equal parts. Rounded towards zero, so that left mirrors right."""
    return distance // parts if distance >= 0 else -(-distance // parts)


def magnitude(units: i64) -> i64:
    """`abs` for native integers, which the built-in would box."""
    return units if units >= 0 else -units
