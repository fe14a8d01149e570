"""What a fix may not do, even though the level passes with it."""

from surefoot.check._blocker.blocker import goal_areas
from surefoot.check._report import Area, Report
from surefoot.check._sketch.gates import Gate, GatedLevel
from surefoot.check._sketch.sketch import distance_to


class Fairness:
    """A fix loses no object, and leaves each door or bridge that was on the way on the way."""

    def __init__(self, before: Report) -> None:
        self._before = before
        self._missed = _missed(before)
        self._gates = _gates_on_way(before) if before.level.rules else []

    def loses_objects(self, after: Report) -> bool:
        return not _missed(after) <= self._missed

    def allows(self, after: Report) -> bool:
        return (
            after.ok
            and not self.loses_objects(after)
            and set(self._before.needed) <= set(after.needed)
            and all(_goes_through(after, gate) for gate in self._gates)
        )


def _missed(report: Report) -> set[object]:
    return {(each.name, each.position) for each in report.unreached if each.kind != "surface"}


def _gates_on_way(report: Report) -> list[Gate]:
    gated = GatedLevel(report)
    if report.passable:
        return [gate for gate in gated.gates if _goes_through(report, gate)]
    assert report.level.start is not None
    x, y, z = (*report.level.start, 0.0)[:3]
    start = [min(gated.explored.reached, key=lambda area: distance_to(area, (x, y, z)))]
    goals = gated.with_teleports(goal_areas(report))
    least = gated.sketch().edits_needed(start, goals)
    return [gate for gate in gated.gates if gated.sketch([gate]).edits_needed(start, goals) > least]


def _goes_through(report: Report, gate: Gate) -> bool:
    """Whether the route's feet are ever inside a door, or on a bridge."""
    x0, y0, z0, x1, y1, z1 = gate.bounds
    half, tall = report.feel.width / 2, report.feel.height
    top = y1 + report.feel.jump_height if gate.is_bridge else y1 - 0.01
    # A body that is pressed against a door is not in it.
    z0, z1 = (z0 - half + 0.01, z1 + half - 0.01) if report.level.is_height_map else (0.0, 0.0)
    inside: Area = x0 - half + 0.01, y0 - tall + 0.01, z0, x1 + half - 0.01, top, z1
    return any(not distance_to(inside, feet) for feet in report.path)
