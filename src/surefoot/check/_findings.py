"""What a search of a level found, on its way into a report."""

from dataclasses import dataclass, field

from surefoot._search.context import SearchContext
from surefoot.check._report import Explored, Trap, Unreached, Vector
from surefoot.check._route import ReplayedRoute


@dataclass
class Findings:
    context: SearchContext
    route: ReplayedRoute | None
    traps: list[Trap] = field(default_factory=list)
    doubted_traps: list[Vector] = field(default_factory=list)  # No way into these could be played.
    unreached: list[Unreached] = field(default_factory=list)
    explored: Explored = field(default_factory=Explored)
    needed: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    ticks: int = 0
    is_spent: bool = False
    is_full: bool = False  # It stopped at a limit that no budget raises.
