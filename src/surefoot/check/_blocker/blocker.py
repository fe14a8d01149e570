"""Give a report that has no route its blocker."""

import math
from collections.abc import Callable
from dataclasses import replace

from surefoot.check._blocker.causes import CauseSearch
from surefoot.check._blocker.obstacles import Cause
from surefoot.check._report import Area, Blocker, Report, Unreached, Vector
from surefoot.check._sketch.gates import GatedLevel
from surefoot.check._sketch.sketch import distance_to, nearest_in
from surefoot.check._wording import fault_of_start


def with_blocker(report: Report, way_to: Callable[[Vector], Report]) -> Report:
    """`way_to` finds a route to a place. A start that cannot be played from has no blocker."""
    goals = [each for each in report.unreached if each.kind == "goal"]
    if not goals or fault_of_start(report):
        return report
    gated = GatedLevel(report)
    cause = CauseSearch(gated).cause(goal_areas(report)) or _nearest_miss(report, goals[0])
    way = way_to(cause.takeoff)
    blocker = Blocker(
        description=cause.words,
        position=cause.position,
        inputs=way.inputs,
        path=way.path,
        order=way.order[:-1],  # The last is the stand-in for the goal.
        unreached=tuple(each for each in report.unreached if _is_beyond(each, cause, gated)),
    )
    return replace(report, blocker=blocker, _explored=gated.explored._replace(sought=cause.sought))


def goal_areas(report: Report) -> list[Area]:
    """Where the feet would be well inside a goal that has not been reached."""
    inset = report.feel.width / 2, report.feel.height, report.feel.width / 2
    areas = (area for each in report.unreached if each.kind == "goal" for area in each.areas)
    depth = inset[2] * report.level.is_height_map
    return [
        (
            x0 + inset[0],
            y0 + inset[1],
            z0 + depth,
            x1 - inset[0],
            max(y0 + inset[1], y1 - 1),
            z1 - depth,
        )
        for x0, y0, z0, x1, y1, z1 in areas
    ]


def _nearest_miss(report: Report, goal: Unreached) -> Cause:
    area = min(report._explored.reached, key=lambda each: distance_to(each, goal.nearest))
    words = f"no way was found on from here, {goal.short_by:.3g} tiles short of the goal"
    return Cause(words, goal.nearest, nearest_in(area, goal.nearest))


def _is_beyond(miss: Unreached, cause: Cause, gated: GatedLevel) -> bool:
    """Unless it is missed narrowly from somewhere else, which is a fault of its own."""
    is_far = miss.short_by > gated.leap.ledge
    is_near_cause = math.dist(miss.position, cause.position) <= gated.leap.gap + gated.leap.ledge
    return miss.kind == "goal" or is_far or is_near_cause
