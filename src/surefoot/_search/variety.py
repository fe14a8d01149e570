"""What can differ between one state of a game and another, for a scan that serves them all."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from surefoot import Feel, Level
from surefoot._search.surfaces.patch import Patch


class Variety(NamedTuple):
    """The shapes that come and go, by index; where to cut floors; and the feels there may be."""

    shapes: Collection[int] = ()
    borders: Sequence[Patch] = ()
    feels: Sequence[Feel] = ()


def zone_feels(level: Level, feel: Feel) -> list[Feel]:
    changes = dict.fromkeys(shape.feel for shape in level.shapes if shape.feel)
    return [feel.replace(**each) for each in changes]


def least_body(feel: Feel) -> tuple[float, float]:
    """Its width, and its height at its lowest."""
    return feel.width, min(feel.height, feel.crouch_height or feel.height)


def scanning_feel(feel: Feel, others: Sequence[Feel]) -> Feel:
    """It fits wherever any of them does, and walks only where all of them can."""
    if not others:
        return feel
    feels = [feel, *others]
    return feel.replace(
        width=min(each.width for each in feels),
        height=min(least_body(each)[1] for each in feels),
        crouch_height=0,
        step_height=min(each.step_height for each in feels),
        max_slope=min(each.max_slope for each in feels),
    )
