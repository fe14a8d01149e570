"""Fill in the columns of a painted map that its picture cannot show."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from surefoot._formats.top_down.ground import Heights

# The tops of one line of columns, from north to south.
_Line = list[float | None]
# For each row of the picture that has a face in that line, the face's storey.
_Faces = Mapping[int, float]


class Filled(NamedTuple):
    # The x and z of each column that continues the one north of it.
    continued: set[tuple[int, int]]
    # Whether a cliff was continued beyond the top of the picture.
    cut_off: bool


def fill_unpainted(
    heights: Heights,
    faces: Mapping[int, _Faces],
    pictures: Sequence[Sequence[range]],
    *,
    is_cropped: bool,
) -> Filled:
    """`pictures` has for each x the rows that the map covers. Rooms may leave gaps between them.

    If a picture `is_cropped`, its top edge may cut cliffs off.
    """
    storeys = sorted({top for top in set().union(*heights) if top is not None}, reverse=True)
    continued, cut_off = set(), False
    for x, spans in enumerate(pictures):
        ends = [*(rows.start for rows in spans[1:]), len(heights)]
        for rows, end in zip(spans, ends, strict=False):
            part = heights[rows.start : end]
            line = [row[x] for row in part]
            if None in line:
                own = {row - rows.start: storey for row, storey in faces.get(x, {}).items()}
                cut_off |= is_cropped and _fill_north_edge(line, own)
                hidden = _fill_hidden(line, own, storeys, len(rows))
                continued |= {(x, rows.start + z) for z in hidden}
                for row, top in zip(part, line, strict=True):
                    row[x] = top
    return Filled(continued, cut_off)


def _fill_north_edge(line: _Line, faces: _Faces) -> bool:
    """Continue a cliff that touches the top of the picture, as no more of it could be painted."""
    first = next((z for z, top in enumerate(line) if top is not None), 0)
    top = line[first]
    if first == 0 or top is None:
        return False
    if first - top > 0.5:  # The picture begins above this top, so only a face can be cut off.
        top = faces.get(0)
    if top is None or first - top > 0.5:
        return False
    line[:first] = [top] * first
    return True


def _fill_hidden(line: _Line, faces: _Faces, storeys: list[float], rows: int) -> Iterator[int]:
    """Continue the ground north of each hidden column, and yield the z of those.

    Where a face is painted below that ground, it drops to the next storey that would be hidden.
    """
    # For each z, the row from which the picture is hidden: by columns to the south, or its edge.
    hidden_from, row = [0.0] * len(line), float(rows)
    for z in reversed(range(len(line))):
        hidden_from[z] = row
        if (top := line[z]) is not None:
            row = min(row, z - top)
    for z in range(1, rows):
        north = line[z - 1]
        if line[z] is None and north is not None:
            drops = storeys if round(z - north) in faces else ()
            tops = (north, *(storey for storey in drops if storey < north))
            line[z] = next((top for top in tops if z - top + 0.5 >= hidden_from[z]), None)
            if line[z] == north:
                yield z
