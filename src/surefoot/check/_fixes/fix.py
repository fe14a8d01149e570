"""A proved change to a level or to a feel."""

from dataclasses import dataclass

from surefoot import Feel, Level
from surefoot._search.surfaces.footprints import Cell
from surefoot.check._report import Report
from surefoot.check._sketch.sketch import Content


@dataclass(frozen=True, repr=False)
class Fix:
    """A mended `level` and `feel`, which the checker has passed with this `report`.

    `cells` are those that changed: (x, y), or (x, z) on a height map. `becomes` has, for each in
    turn, "solid" or "empty", or on a height map the column's new height. With no cells, `setting`
    names the one setting of the feel that changed.
    """

    description: str
    level: Level
    feel: Feel
    report: Report
    cells: tuple[Cell, ...] = ()
    becomes: tuple[Content, ...] = ()
    setting: str = ""

    def __str__(self) -> str:
        return self.description

    def __repr__(self) -> str:
        return f"<Fix: {self.description}>"
