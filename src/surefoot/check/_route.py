"""Turn the way to the goal into inputs, replay them as a user would, and time its moves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from surefoot import Event, Simulation
from surefoot._motion.event_log import FATAL_KINDS
from surefoot._search.context import SearchContext
from surefoot._search.rollout.inputs import Inputs, as_arguments
from surefoot._search.rollout.nodes import rewound
from surefoot.check._arrivals import Arrival
from surefoot.check._report import Jump, Vector
from surefoot.check._timed_moves import timed_moves


@dataclass
class ReplayedRoute:
    """`events[i]` happened on the tick of `inputs[i]`, which began at `path[i]`."""

    inputs: list[Mapping[str, Any]] = field(default_factory=list)
    path: list[Vector] = field(default_factory=list)
    events: list[list[Event]] = field(default_factory=list)
    jumps: list[Jump] = field(default_factory=list)
    runs: list[Jump] = field(default_factory=list)


def untimed_route_to(finish: Arrival, context: SearchContext) -> ReplayedRoute:
    _, inputs = rewound(finish.node, [], -1, context.start)
    return _replayed(inputs, context)


def route_to(finish: Arrival, context: SearchContext) -> ReplayedRoute:
    route = untimed_route_to(finish, context)
    route.jumps, route.runs = timed_moves(finish, route.path, route.events, context)
    return route


def _replayed(inputs: Inputs, context: SearchContext) -> ReplayedRoute:
    """Play it in the public simulation, up to the first touch of a goal. This is the proof."""
    sim = Simulation(context.level, round(context.tuning.rate))
    player = sim.spawn(context.tuning.feel)
    route = ReplayedRoute(path=[player.position])
    for controls in inputs:
        route.inputs.append(as_arguments(controls))
        player.control(**route.inputs[-1])
        sim.step()
        route.path.append(player.position)
        route.events.append(player.events)
        if not route.events[-1]:
            continue
        kinds = {event.kind for event in route.events[-1]}
        if kinds & FATAL_KINDS:
            break
        if "reached_goal" in kinds:
            return route
    raise AssertionError("the checker's route does not replay. Please report this, with the level.")
