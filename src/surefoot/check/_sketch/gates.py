"""The doors and bridges that rules work, and sketches of a level with some of them shut."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from surefoot._world.level import box_of
from surefoot._world.things import ThingIndex, Trigger
from surefoot.check._feel_reach import highest_ledge, widest_gap
from surefoot.check._report import Area, Report
from surefoot.check._sketch.height_sketch import HeightSketch
from surefoot.check._sketch.side_sketch import SideSketch
from surefoot.check._sketch.sketch import Leap, Sketch, bounds_of, gap_between


class Gate(NamedTuple):
    """A door, which opens by going, or a bridge, which opens by coming."""

    key: int
    is_bridge: bool
    shapes: tuple[int, ...]
    bounds: Area
    openers: tuple[Trigger, ...]


class GatedLevel:
    """A report's level, as a player meets it who has all the power-ups that can be reached."""

    def __init__(self, report: Report) -> None:
        self.report, self.level, self.explored = report, report.level, report._explored
        self.feel = report.feel.replace(**dict(self.explored.settings))
        rate = report.tick_rate
        self.leap = Leap(highest_ledge(self.feel, rate), widest_gap(self.feel, rate))
        self.things = ThingIndex(self.level)
        self.triggers = list(self.things.triggers())
        self.gates = self._find_gates()

    def sketch(self, shut: Collection[Gate] = (), scale: float = 1.0) -> Sketch:
        """With a `scale` under 1, it allows only the shorter jumps."""
        leap, absent = Leap(self.leap.ledge, self.leap.gap * scale), self.absent_shapes(shut)
        if self.level.is_height_map:
            return HeightSketch(self.level, self.feel, leap, absent)
        report = self.report
        places = [each.position for each in report.traps] + [j.takeoff for j in report.too_tight]
        places = places if report.passable else [each.nearest for each in report.unreached]
        return SideSketch(self.level, self.feel, leap, absent, places[0] if places else (0, 0, 0))

    def absent_shapes(self, shut: Collection[Gate]) -> set[int]:
        gone = (gate for gate in self.gates if gate.is_bridge == (gate in shut))
        return {shape for gate in gone for shape in gate.shapes}

    def shut_gates(self) -> list[Gate]:
        """Those that a player gets to, and never opens."""
        return [
            gate
            for gate in self.gates
            if gate.key not in self.explored.changed
            and any(
                gap_between(gate.bounds, area) <= self.leap.gap + self.leap.ledge
                for area in self.explored.reached
            )
        ]

    def with_teleports(self, targets: Sequence[Area]) -> list[Area]:
        """The targets, and the teleports whose exits lead to them."""
        portals = {
            self.bounds_of(each.thing.key): self.bounds_of(each.teleport)
            for each in self.triggers
            if each.teleport is not None
        }
        found, sketch = list(targets), self.sketch() if portals else None
        while sketch and (
            ways_in := [
                way for way, out in portals.items() if not sketch.edits_needed([out], found)
            ]
        ):
            found += ways_in
            portals = {way: out for way, out in portals.items() if way not in ways_in}
        return found

    def bounds_of(self, key: int) -> Area:
        thing = self.things.things[key]
        if thing.object is not None and not thing.shapes:
            return box_of(thing.object).bounds
        return bounds_of(self.level.shapes[shape].bounds for shape in thing.shapes)

    def _find_gates(self) -> list[Gate]:
        """A brick that breaks, or a plank that crumbles, needs nothing and so is no gate."""
        bridges = set(self.things.absent_at_first())
        openers: dict[int, list[Trigger]] = {key: [] for key in sorted(bridges)}
        for trigger in self.triggers:
            for key in (*trigger.removes, *trigger.adds, *trigger.toggles):
                opens = key in trigger.toggles or (key in trigger.adds) == (key in bridges)
                if opens and (trigger.needs or key != trigger.thing.key):
                    openers.setdefault(key, []).append(trigger)
        things, shapes = self.things.things, self.level.shapes
        return [
            Gate(key, key in bridges, things[key].shapes, self.bounds_of(key), tuple(triggers))
            for key, triggers in openers.items()
            if any(shapes[each].role not in ("zone", "goal") for each in things[key].shapes)
        ]
