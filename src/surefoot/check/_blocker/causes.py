"""Follow the way to the goal back to its cause: a door, then its key, then a ledge before that."""

from collections.abc import Sequence

from surefoot._world.things import Trigger
from surefoot.check._blocker.obstacles import Cause, terrain_cause
from surefoot.check._report import Area
from surefoot.check._route import coloured_name
from surefoot.check._sketch.gates import Gate, GatedLevel
from surefoot.check._sketch.sketch import distance_to, gap_between, nearest_in


class CauseSearch:
    def __init__(self, gated: GatedLevel) -> None:
        self._gated, self._reached = gated, gated.explored.reached
        self._shut = gated.shut_gates()
        self._blamed: list[Gate] = []

    def cause(self, targets: Sequence[Area], name: str = "") -> Cause | None:
        """Why `targets` cannot be reached. They have a `name` unless they are the goal."""
        targets = self._gated.with_teleports(targets)
        if gate := self._gate_before(targets):
            behind = f"the {name} is {'beyond' if gate.is_bridge else 'behind'} the "
            behind += self._name(gate.key)
            if gate in self._blamed:
                return self._at(gate, behind)
            self._blamed.append(gate)
            cause = self._why_shut(gate)
            is_chain = name and not cause.sought
            return cause._replace(words=f"{behind}, and {cause.words}") if is_chain else cause
        sketch = self._gated.sketch(self._shut)
        crossing = sketch.break_in_way(self._reached, targets)
        if crossing is None:
            return None
        cause = terrain_cause(self._gated, sketch, crossing)
        words = f"{cause.words}, on the way to the {name}" if name else cause.words
        return cause._replace(words=words, sought=tuple(targets))

    def _gate_before(self, targets: Sequence[Area]) -> Gate | None:
        """The shut gate whose opening would help most, if any would."""

        def edits(shut: Sequence[Gate]) -> float:
            return self._gated.sketch(shut).edits_needed(self._reached, targets)

        if not self._shut or edits([]) >= edits(self._shut):
            return None
        # Of several in a row, none helps alone. Then it is the first that cannot be done without.
        return min(
            self._shut,
            key=lambda gate: (
                edits([each for each in self._shut if each is not gate]),
                -edits([gate]),
                self._gap_to(gate.bounds),
            ),
        )

    def _why_shut(self, gate: Gate) -> Cause:
        name, explored = self._name(gate.key), self._gated.explored
        if not gate.openers:
            return self._at(gate, f"nothing in the level adds the {name}")
        opener = min(gate.openers, key=lambda each: self._gap_to(self._bounds(each)))
        switch, held = self._name(opener.thing.key), dict(explored.items)
        for item, count in opener.needs:
            if held.get(item, 0) < count:
                return self._why_short(gate, switch, item, count)
        if opener.thing.key not in (gate.key, *explored.touched, *explored.changed):
            cause = self.cause([self._bounds(opener)], switch)
            return cause or self._at(gate, f"the {switch} for the {name} cannot be reached")
        if seconds := opener.rule.lasts:
            change = "goes" if gate.is_bridge else "shuts"
            return self._at(gate, f"the {name} {change} again too soon, after {seconds:g} s")
        if opener.spends:
            item = opener.spends[0][0]
            return self._at(gate, f"no {self._item_name(item)} is left for the {name}")
        return self._at(gate, f"no way was found to open the {name} and get past it")

    def _why_short(self, gate: Gate, lock: str, item: str, count: int) -> Cause:
        explored, name = self._gated.explored, self._item_name(item)
        givers = [each for each in self._gated.triggers if item in dict(each.gives)]
        missed = [self._bounds(each) for each in givers if each.thing.key not in explored.changed]
        if count == 1 and not givers:
            return self._at(gate, f"the {lock} needs a {name}, and the level has none")
        cause = self.cause(missed, name) if missed else None
        if count == 1:
            return cause or self._at(gate, f"the {name} for the {lock} cannot be reached")
        held = dict(explored.items).get(item, 0)
        words = f"the {lock} needs {count} {name.removesuffix('s')}s and "
        words += f"only {held} can be reached" if held else "none can be reached"
        is_enough = sum(dict(each.gives)[item] for each in givers) >= count
        return self._at(gate, words)._replace(sought=cause.sought if cause and is_enough else ())

    def _at(self, gate: Gate, words: str) -> Cause:
        x0, y0, z0, x1, y1, z1 = gate.bounds
        z = (z0 + z1) / 2 if self._gated.level.is_height_map else 0.0
        position = (x0 + x1) / 2, y0 + min(0.5, (y1 - y0) / 2), z
        near = min(self._reached, key=lambda area: distance_to(area, position))
        return Cause(words, position, nearest_in(near, position))

    def _name(self, key: int) -> str:
        thing = self._gated.things.things[key]
        rules = [each.rule for each in self._gated.things.triggers_on(key)]
        return coloured_name(thing.name, thing.object, rules)

    def _item_name(self, item: str) -> str:
        """The item "red" is "red key" if that is the name of what gives it."""
        givers = (each for each in self._gated.triggers if item in dict(each.gives))
        names = (self._name(each.thing.key) for each in givers)
        return next((name for name in names if item.casefold() in name.casefold()), item)

    def _bounds(self, trigger: Trigger) -> Area:
        return self._gated.bounds_of(trigger.thing.key)

    def _gap_to(self, bounds: Area) -> float:
        return min(gap_between(area, bounds) for area in self._reached)
