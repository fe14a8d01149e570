# compiled by mypyc
"""The nodes of the link graph: whatever a move can begin or end on."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, Final

from surefoot._search.surfaces.patch import Patch
from surefoot._world.units import FAR

if TYPE_CHECKING:
    from mypy_extensions import i64


class SurfaceKind(Enum):
    FLOOR = auto()  # All that can be walked, there and back, without leaving the ground.
    LADDER = auto()
    WATER = auto()  # All that can be swum, there and back.
    BUMPER = auto()
    AIR = auto()  # A start above the ground.
    MARKER = auto()  # Touched in passing, and never landed on.
    ENDING = auto()  # One of the three below, or a landing after a rule has fired.


# Every map begins with these surfaces, so that however a move ends, it ends on a surface's id.
DESTINATION: Final = 0
DEATH: Final = 1
NOWHERE: Final = 2  # It never came down, or came to nothing.


class Surface:
    def __init__(self, id: i64, kind: SurfaceKind, name: str) -> None:
        self.id = id
        self.kind = kind
        self.name = name
        self.moving_shape: i64 = -1  # The index of its shape, if that moves.
        self.patches: list[Patch] = []
        self.bounds = Patch(id, FAR, FAR, FAR, -FAR, -FAR, -FAR)
        # Where the level's author put it, in tiles. A floor that was found by walking has none.
        self.anchor: tuple[float, float, float] | None = None
        self.borders: tuple[int, ...] = ()  # Of a floor: those that it lies within.

    @property
    def is_air(self) -> bool:
        return self.kind is SurfaceKind.AIR

    @property
    def goes_up_and_down(self) -> bool:
        """Whether up and down move a character over it, as steering does."""
        return self.kind is SurfaceKind.LADDER or self.kind is SurfaceKind.WATER

    @property
    def moves(self) -> bool:
        return self.moving_shape >= 0

    def add(self, patch: Patch) -> None:
        self.patches.append(patch)
        self.bounds.grow_to_hold(patch)

    def patch_nearest(self, other: Patch) -> Patch:
        nearest = self.patches[0]
        least = nearest.gap_to(other)
        for patch in self.patches:
            gap = patch.gap_to(other)
            if gap < least:
                nearest, least = patch, gap
        return nearest


def new_surface(surfaces: list[Surface], kind: SurfaceKind, name: str) -> Surface:
    """Add one to the list. Its id is its index there."""
    surfaces.append(Surface(len(surfaces), kind, name))
    return surfaces[-1]


def nearest_pair(target: Surface, others: list[Surface]) -> tuple[Patch, Patch]:
    """The patch of `target` and the patch of any of `others` that are closest together."""
    best = target.patches[0], others[0].patches[0]
    least = best[0].gap_to(best[1])
    for other in others:
        if other.bounds.gap_to(target.bounds) >= least:
            continue
        for theirs in other.patches:
            if theirs.gap_to(target.bounds) < least:
                ours = target.patch_nearest(theirs)
                if ours.gap_to(theirs) < least:
                    best, least = (ours, theirs), ours.gap_to(theirs)
    return best
