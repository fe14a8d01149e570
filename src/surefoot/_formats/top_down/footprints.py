"""Cut any outline into rectangles, as a height map has only boxes and ramps."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from surefoot._formats.limits import Budget
from surefoot._formats.merge_cells import stacked
from surefoot._formats.scene import Outline, Pixel, Rectangle

# In tiles: the steps that stand for a slanted edge, and the thickness of a line.
_STEP = 0.25
_LINE = 0.125
_FEWEST_STEPS, _MOST_STEPS = 8, 256

_Span = tuple[float, float]


def rectangles_of(outline: Outline, *, covering: bool, budget: Budget) -> list[Rectangle]:
    """Rectangles that cover the outline, or else that lie within it. Square corners are exact."""
    if outline.is_box or len(outline.points) == 1:
        return [outline.bounds]
    if not outline.closed:
        return [each for edge in pairwise(outline.points) for each in _along(*edge, budget)]
    _, top, _, depth = outline.bounds
    count = _steps(depth)
    cuts = sorted({y for _, y in outline.points} | {top + depth * i / count for i in range(count)})
    # Where each edge enters and leaves each strip between two cuts.
    crossings: list[list[_Span]] = [[] for _ in cuts]
    for edge in pairwise(outline.points + outline.points[:1]):
        (ax, ay), (bx, by) = sorted(edge, key=lambda point: point[1])
        strips = range(bisect_left(cuts, ay), bisect_left(cuts, by))
        budget.spend(len(strips))
        for index in strips:
            a, b = (ax + (bx - ax) * (y - ay) / (by - ay) for y in cuts[index : index + 2])
            crossings[index].append((min(a, b), max(a, b)))
    runs = []
    for index, edges in enumerate(crossings):
        edges.sort(key=sum)
        for west, east in zip(edges[::2], edges[1::2], strict=True):
            left, right = (west[0], east[1]) if covering else (west[1], east[0])
            runs += [(0, index, 1, (left, right))] if left < right else []
    return [
        (left, cuts[first], right - left, cuts[first + tall] - cuts[first])
        for _, first, _, tall, (left, right) in stacked(runs)
    ]


def is_exact(outline: Outline) -> bool:
    """Whether all of its edges run along x or z."""
    points = outline.points + outline.points[: outline.closed]
    return all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(points))


def _along(a: Pixel, b: Pixel, budget: Budget) -> Iterator[Rectangle]:
    across, down = b[0] - a[0], b[1] - a[1]
    count = _steps(min(abs(across), abs(down))) if across and down else 1
    budget.spend(count)
    width, depth = max(abs(across) / count, _LINE), max(abs(down) / count, _LINE)
    for share in ((index + 0.5) / count for index in range(count)):
        yield a[0] + across * share - width / 2, a[1] + down * share - depth / 2, width, depth


def _steps(length: float) -> int:
    return round(min(max(length / _STEP, _FEWEST_STEPS), _MOST_STEPS))
