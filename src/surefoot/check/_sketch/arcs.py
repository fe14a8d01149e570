"""Jumps as steps from cell to cell, made from a whole set of cells at once."""

import math

from surefoot.check._sketch.bit_grid import BitGrid, CellSet
from surefoot.check._sketch.sketch import Leap

# In cells. They bound the work for a feel that flies, and for a very tall level.
_HIGHEST = 24
_WIDEST = 48
_DEEPEST = 48
_MOST_HEIGHTS = 6


class Arcs:
    """An arc is a list of shifts. A step aside may be left out, and a step up or down may not."""

    def __init__(self, grid: BitGrid, leap: Leap, free: CellSet) -> None:
        self._grid, self._free = grid, free
        ledge = min(max(leap.ledge, 0.1), _HIGHEST)
        # Coyote time and the body's own width carry it about a cell past the edge.
        self._head_start = int(leap.gap >= 3)
        speed = max(min(leap.gap, _WIDEST) - self._head_start, 0.1) / (2 * math.sqrt(ledge))
        hops = range(0, math.floor(ledge), math.ceil(ledge / _MOST_HEIGHTS))
        self._arcs = [self._arc(peak, speed) for peak in (*(n + 0.3 for n in hops), ledge)]

    def forward(self, sources: CellSet) -> CellSet:
        """Every cell that one jump enters, or runs into."""
        met, free, inside = 0, self._free, self._grid.all
        for arc in self._arcs:
            cells = sources
            for shift in arc:
                if shift == 1:
                    ahead = (cells << 1 | cells >> 1) & inside
                    cells |= ahead & free
                else:
                    ahead = cells << shift if shift > 0 else cells >> -shift
                    cells = ahead & free
                met |= ahead
                if not cells:
                    break
        return met & inside

    def backward(self, targets: CellSet) -> CellSet:
        """Every cell from which one jump enters, or runs into, one of `targets`."""
        sources, free, inside = 0, self._free, self._grid.all
        for arc in self._arcs:
            cells = 0
            for shift in reversed(arc):
                ahead = cells & free | targets
                if shift == 1:
                    cells |= ahead << 1 | ahead >> 1
                else:
                    cells = ahead >> shift if shift > 0 else ahead << -shift
            sources |= cells
        return sources & inside

    def _arc(self, peak: float, speed: float) -> list[int]:
        """Time is in units in which a fall of d cells takes the root of d."""
        top, apex, up = math.floor(peak), math.sqrt(peak), self._grid.up
        depth = min(len(self._grid.rows), _DEEPEST)
        rises = [(apex - math.sqrt(peak - row), 0, up) for row in range(1, top + 1)]
        falls = [(apex + math.sqrt(peak - row), 2, -up) for row in range(top, top - depth, -1)]
        times = [step / speed for step in range(math.floor(falls[-1][0] * speed) + 1)]
        times += [0.0] * self._head_start
        if not any(abs(time - apex) <= math.sqrt(peak - top) for time in times):
            times.append(apex)  # However slow it is, it gets on to a ledge that it can rise to.
        return [shift for _, _, shift in sorted(rises + falls + [(t, 1, 1) for t in times])]
