"""Turn the way to the goal into inputs, replay them as a user would, and measure each jump."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from surefoot import Event, Simulation
from surefoot._motion.event_log import FATAL_KINDS
from surefoot._search.context import SearchContext
from surefoot._search.rollout.inputs import Inputs, as_arguments
from surefoot._search.rollout.nodes import Script, rewound
from surefoot._search.rollout.windows import TimedMove
from surefoot._world.units import to_tiles
from surefoot.check._arrivals import Arrival
from surefoot.check._report import Jump, MoveKind, Vector

_AUTOMATIC = ("ledge", "edge")
# A move of several presses is named after the first of these that it has.
_NOTABLE: tuple[MoveKind, ...] = ("wall", "air", "dash")


@dataclass
class ReplayedRoute:
    """`events[i]` happened on the tick of `inputs[i]`, which began at `path[i]`."""

    inputs: list[Mapping[str, Any]] = field(default_factory=list)
    path: list[Vector] = field(default_factory=list)
    events: list[list[Event]] = field(default_factory=list)
    jumps: list[Jump] = field(default_factory=list)


def untimed_route_to(finish: Arrival, context: SearchContext) -> ReplayedRoute:
    _, inputs = rewound(finish.node, [], -1, context.start)
    return _replayed(inputs, context)


def route_to(finish: Arrival, context: SearchContext) -> ReplayedRoute:
    route = untimed_route_to(finish, context)
    arrivals = [finish]
    while arrivals[-1].previous is not None:
        arrivals.append(arrivals[-1].previous)
    for before, after in pairwise(reversed(arrivals)):
        route.jumps += _auto_jumps(route, before.node.tick, after.takeoff_tick, context)
        if after.takeoff_tick < len(route.inputs):
            route.jumps += _jump(route, before, after, context)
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


def _jump(
    route: ReplayedRoute, before: Arrival, after: Arrival, context: SearchContext
) -> Iterator[Jump]:
    """The move between two arrivals, if it has a press or takes timing."""
    # The approach goes back past the last landing, as an early press may be buffered through it.
    since = after.takeoff_tick - context.durations.run_up
    start, inputs = rewound(after.node, [], since, context.start)
    script = Script(start, inputs, after.takeoff_tick - start.tick)
    earliest = max(0, before.node.tick - start.tick)
    move = TimedMove(context.rollout, script, before.surface.id, after.surface.id, earliest)
    window = move.window()

    first, last = after.takeoff_tick, min(after.node.tick, len(route.inputs))
    made = [
        (tick, event)
        for tick in range(first, last)
        for event in route.events[tick]
        if event.kind in ("jumped", "dashed")
    ]
    if made or window < context.durations.max_window:
        state = after.node.state
        landing = to_tiles(state.x), to_tiles(state.y), to_tiles(state.z)
        tick, kind = made[0][0] if made else first, _kind([event for _, event in made])
        yield Jump(route.path[tick], landing, window, _ms(window, context), kind, tick, last)


def _auto_jumps(
    route: ReplayedRoute, first: int, end: int, context: SearchContext
) -> Iterator[Jump]:
    """The auto-jumps made on a run, between two ticks. They have no input to time."""
    widest, length = context.durations.max_window, len(route.inputs)
    for tick in (tick for tick in range(first, min(end, length)) if route.events[tick]):
        if made := [event for event in route.events[tick] if event.jump in _AUTOMATIC]:
            ends = ("landed", "bounced", "grabbed_ladder")
            landings = (
                t for t in range(tick, length) if any(e.kind in ends for e in route.events[t])
            )
            last = next(landings, length - 1) + 1
            takeoff, landing = route.path[tick], route.path[last]
            yield Jump(takeoff, landing, widest, _ms(widest, context), _kind(made), tick, last)


def _kind(made: list[Event]) -> MoveKind:
    kinds: list[MoveKind] = [event.jump or "dash" for event in made]
    return next((kind for kind in _NOTABLE if kind in kinds), kinds[0] if kinds else "drop")


def _ms(ticks: int, context: SearchContext) -> float:
    return round(ticks * 1000 / context.tuning.rate, 1)
