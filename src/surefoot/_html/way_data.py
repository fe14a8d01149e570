"""Play a route, or the way to a trap or a blocker, and note what happens on each tick."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from surefoot import Move, Simulation
from surefoot._html.map_data import Data, rounded
from surefoot._motion.event_log import FATAL_KINDS
from surefoot._world.things import object_key
from surefoot.check import Blocker, Report, Trap
from surefoot.check._route import milestone_name, played

_ARROWS = {"x": "←→", "z": "↑↓"}


def way_data(
    title: str, report: Report, way: Report | Trap | Blocker, moves: Sequence[Move]
) -> Data:
    """`held` and `items` list (tick, words) at each change.

    `toggles` has, by a shape's id or an object's key, the ticks on which it goes or comes back.
    """
    sim = Simulation(report.level, report.tick_rate)
    player = sim.spawn(report.feel, moves=moves)
    absent, revision = _absent(report, sim), sim.world.revision
    toggles = defaultdict(list, {key: [0] for key in absent})
    held: list[tuple[int, str]] = []
    items: list[tuple[int, str]] = []
    milestones: list[Data] = []
    named = {*way.order, *(each.rpartition(" (")[0] for each in way.order)}  # As in "coin (3)".
    path = [rounded(player.position)]
    for tick, events in enumerate(played(sim, player, way.inputs), 1):
        path.append(rounded(player.position))
        _note_change(held, tick - 1, _controls_in_words(way.inputs[tick - 1]))
        if not events and revision == sim.world.revision:
            continue
        _note_change(items, tick, _items_in_words(player.items))
        names = [milestone_name(event) for event in events if event.kind == "triggered"]
        names += ["death" for event in events if event.kind in FATAL_KINDS]
        names += ["goal" for event in events if event.kind == "reached_goal"]
        milestones += [{"tick": tick, "name": n} for n in dict.fromkeys(names) if n in named]
        if revision != sim.world.revision:
            before, absent, revision = absent, _absent(report, sim), sim.world.revision
            for key in before ^ absent:
                toggles[key].append(tick)
    return {
        "title": title,
        "body": (report.feel.width, report.feel.height),
        "path": path,
        "held": held,
        "items": items,
        "milestones": milestones,
        "toggles": dict(sorted(toggles.items())),
    }


def _absent(report: Report, sim: Simulation) -> set[int]:
    level, present = report.level, set(map(id, sim.world.objects))
    objects = {object_key(i) for i, each in enumerate(level.objects) if id(each) not in present}
    return objects | (set(range(len(level.shapes))) - sim.world.shapes.keys())


def _note_change(changes: list[tuple[int, str]], tick: int, words: str) -> None:
    if words != (changes[-1][1] if changes else ""):
        changes.append((tick, words))


def _controls_in_words(controls: Mapping[str, Any]) -> str:
    return " ".join(
        _ARROWS[name][value > 0] if name in _ARROWS else name
        for name, value in controls.items()
        if value
    )


def _items_in_words(items: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ×{count}".removesuffix(" ×1") for name, count in items.items())
