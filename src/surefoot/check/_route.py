"""Replay what the search found as a user would, in the public simulation. This is the proof."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from surefoot import Character, Event, Feel, InvalidValueError, Level, Move, Rule, Simulation
from surefoot._motion.event_log import FATAL_KINDS
from surefoot._search.context import SearchContext
from surefoot._search.rollout.inputs import Inputs, as_arguments
from surefoot._world.level import LevelObject
from surefoot._world.things import item_of
from surefoot.check._arrivals import Arrival
from surefoot.check._report import Area, Jump, Timing, Trap, Vector
from surefoot.check._timed_moves import timed_moves


@dataclass
class ReplayedRoute:
    """`events[i]` happened on the tick of `inputs[i]`, which began at `path[i]`."""

    inputs: list[Mapping[str, Any]] = field(default_factory=list)
    path: list[Vector] = field(default_factory=list)
    events: list[list[Event]] = field(default_factory=list)
    jumps: list[Jump] = field(default_factory=list)
    runs: list[Jump] = field(default_factory=list)
    order: tuple[str, ...] = ()
    deaths: int = 0
    has_won: bool = False

    def add_timings(self, finish: Arrival, context: SearchContext) -> None:
        """Of the moves that lead to an arrival."""
        jumps, runs = timed_moves(finish, self.path, self.events, context)
        self.jumps += jumps
        self.runs += runs

    def add_race(self, tick: int, end: int, window: int, tick_rate: int) -> None:
        """From `tick` to `end` it has to beat a rule's clock."""
        if tick < end:
            start, ms = self.path[tick], round(window * 1000 / tick_rate, 1)
            timing = Timing("beat the clock", tick, start, window, ms)
            self.runs.append(Jump(start, self.path[end], window, ms, "run", tick, end, (timing,)))
            self.runs.sort(key=lambda run: run.tick)

    def as_trap(self, position: Vector, areas: tuple[Area, ...]) -> Trap:
        return Trap(position, areas, tuple(self.inputs), tuple(self.path), self.order)


class Replayer(NamedTuple):
    """`milestones` are the rules to name in a route's `order`."""

    level: Level
    feel: Feel
    tick_rate: int
    moves: tuple[Move, ...] = ()
    milestones: Collection[Rule] = ()

    def new_game(self) -> tuple[Simulation, Character]:
        sim = Simulation(self.level, self.tick_rate)
        return sim, sim.spawn(self.feel, moves=self.moves)

    def to_goal(self, inputs: Inputs, deaths: int = 0) -> ReplayedRoute:
        """Up to the first touch of a goal."""
        route = self._play(inputs, names_checkpoints=deaths > 0)
        if route.has_won and route.deaths <= deaths:
            return route
        if self.moves:
            raise InvalidValueError(
                "a route was found, but played differently the second time. A move must keep all "
                "its state in motor.memory, and use no clock or random numbers."
            )
        raise AssertionError(
            "the checker's route does not replay. Please report this, with the level."
        )

    def to_end(self, inputs: Inputs, deaths: int = 0) -> ReplayedRoute | None:
        """None if it touches a goal on the way, or dies where it was not meant to."""
        route = self._play(inputs, names_checkpoints=True)
        return None if route.has_won or route.deaths != deaths else route

    def _play(self, inputs: Inputs, names_checkpoints: bool) -> ReplayedRoute:
        sim, player = self.new_game()
        route = ReplayedRoute(path=[player.position])
        names: list[str] = []
        named = {rule for rule in self.milestones if names_checkpoints or not rule.checkpoint}
        arguments = {controls: as_arguments(controls) for controls in set(inputs)}
        for controls, events in zip(
            inputs, played(sim, player, map(arguments.__getitem__, inputs)), strict=True
        ):
            route.inputs.append(dict(arguments[controls]))
            route.path.append(player.position)
            route.events.append(events)
            if not events:
                continue
            kinds = {event.kind for event in events}
            fired = (e for e in events if e.kind == "triggered" and e.rule in named)
            names += {(e.shape, id(e.object)): milestone_name(e) for e in fired}.values()
            if kinds & FATAL_KINDS:
                route.deaths += 1
                names.append("death")
            elif "reached_goal" in kinds:
                route.has_won = True
                names += ["goal"] if names else []
                break
        runs = ((name, len(list(run))) for name, run in groupby(names))
        route.order = tuple(name if count == 1 else f"{name} ({count})" for name, count in runs)
        return route


def played(
    sim: Simulation, player: Character, inputs: Iterable[Mapping[str, Any]]
) -> Iterator[list[Event]]:
    """Each tick's events. After one that is fatal, the player respawns."""
    for controls in inputs:
        player.control(**controls)
        sim.step()
        events = player.events
        yield events
        if events and any(event.kind in FATAL_KINDS for event in events):
            player.respawn()


def milestone_name(event: Event) -> str:
    assert event.rule is not None
    return coloured_name(event.name, event.object, [event.rule])


def coloured_name(name: str, holder: LevelObject | None, rules: Iterable[Rule]) -> str:
    """A thing's name. Where one rule serves keys of every colour, with the colour."""
    items = (item for rule in rules for item in (*rule.gives, *rule.spends, *rule.needs))
    colours = (item_of(item, holder) for item in items if item.startswith("@"))
    colour = next(colours, None) or ""
    return name if colour.casefold() in name.casefold() else f"{colour} {name}"
