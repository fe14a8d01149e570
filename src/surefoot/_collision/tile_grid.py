# compiled by mypyc
"""A level's tiles or columns, cut into colliders one chunk at a time as characters come near."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from surefoot._collision.collider import Collider
from surefoot._collision.tile_colliders import cut_columns, cut_tiles
from surefoot._world.level import Level
from surefoot._world.units import UNIT

if TYPE_CHECKING:
    from mypy_extensions import i64

_CHUNK: Final = 12  # In tiles.
_MOST_CHUNKS: Final = 20_000


class TileGrid:
    """A cell is a tile's bits, or a column's height. `v` is y, or z on a height map."""

    def __init__(self, level: Level) -> None:
        self._cells = level._cells
        self._heights: Any = level.heights
        self._width: i64 = level.size[0]
        self._rows: i64 = level.size[1]
        self._changed_rows: dict[int, Any] = {}
        self._chunks: dict[int, list[Collider]] = {}

    def cell(self, column: i64, row: i64) -> Any:
        if 0 <= column < self._width and 0 <= row < self._rows:
            return self._slice(row, column, column + 1)[0]
        return 0 if self._heights is None else None

    def original(self, column: i64, row: i64) -> Any:
        return self._original(row, column, column + 1)[0]

    def change(self, column: i64, row: i64, value: Any) -> None:
        if row not in self._changed_rows:
            whole = self._original(row, 0, self._width)
            self._changed_rows[row] = bytearray(whole) if self._heights is None else list(whole)
        self._changed_rows[row][column] = value
        # The tile below may be a ladder that now has a top, or no longer has one.
        for each in (row, max(0, row - 1)):
            self._chunks.pop(self._key(column // _CHUNK, each // _CHUNK), None)

    def find(self, x0: i64, v0: i64, x1: i64, v1: i64) -> list[Collider]:
        """The colliders that reach into a rectangle, and the floors that it rests on."""
        found: list[Collider] = []
        has_depth = self._heights is not None
        rim: i64 = 0 if has_depth else 1
        size: i64 = _CHUNK * UNIT
        left = max(0, x0 - rim) // size
        right = (min(x1 + rim, self._width * UNIT) - 1) // size
        low = max(0, v0 - rim) // size
        high = (min(v1 + rim, self._rows * UNIT) - 1) // size
        for row in range(low, high + 1):
            for column in range(left, right + 1):
                for collider in self._chunk(column, row):
                    if collider.x0 < x1 and x0 < collider.x1:
                        start, end = (
                            (collider.z0, collider.z1)
                            if has_depth
                            else (collider.y0, collider.y1 + 1)
                        )
                        if start < v1 and v0 < end:
                            found.append(collider)
        return found

    def _chunk(self, column: i64, row: i64) -> list[Collider]:
        key = self._key(column, row)
        colliders = self._chunks.get(key)
        if colliders is None:
            left, low = column * _CHUNK, row * _CHUNK
            right, high = min(left + _CHUNK, self._width), min(low + _CHUNK, self._rows)
            if self._heights is None:
                tiles = [bytes(self._slice(each, left, right)) for each in range(low, high + 1)]
                colliders = cut_tiles(tiles, left, low)
            else:
                tops = [list(self._slice(each, left, right)) for each in range(low, high)]
                colliders = cut_columns(tops, left, low)
            if len(self._chunks) >= _MOST_CHUNKS:
                self._chunks.clear()
            self._chunks[key] = colliders
        return colliders

    def _key(self, column: i64, row: i64) -> int:
        return row * self._width + column

    def _slice(self, row: i64, left: i64, right: i64) -> Any:
        changed = self._changed_rows.get(row)
        return self._original(row, left, right) if changed is None else changed[left:right]

    def _original(self, row: i64, left: i64, right: i64) -> Any:
        if self._heights is not None:
            return self._heights[row][left:right]
        start = row * self._width
        return self._cells[start + left : start + right] or bytes(right - left)
