"""Find where a player can get to before a rule's time is up, as through a gate that shuts again.

This is one exact search from the moment of firing. Its results count as single edges, so that no
state of the game has to hold a clock.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator

from surefoot._search.rollout.inputs import Inputs
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.surfaces.surface import DEATH, DESTINATION, NOWHERE
from surefoot._search.work_queue import SearchStage
from surefoot.check._game.edges import Edge, Waypoint, chain_to
from surefoot.check._game.errands import Errand
from surefoot.check._game.game_world import GameWorld


def outcomes_in_time(
    world: GameWorld, first: Edge, node: SearchNode, stage: SearchStage, searched: set[Hashable]
) -> Iterator[tuple[Edge, SearchNode]]:
    """Each edge that begins as `first` does, with the state once its timers have run out.

    `searched` has the races that earlier calls for this place have run. Many moves lead to one.
    """
    began = node.tick - first.ticks
    first = first._replace(waypoints=(Waypoint(first.target, first.fired),))
    waiting = [(first, world.fresh(node), node.tick + world.ticks_on_clock(first.fired))]
    seen: set[tuple[tuple[int, ...], int]] = {(first.fired, first.target)}
    for edge, start, deadline in waiting:
        lasting = tuple(each for each in edge.fired if each not in world.book.timed)
        race = lasting, frozenset(edge.fired), edge.waypoints[-1].fired, edge.target
        if race in searched:
            continue
        searched.add(race)
        targets = world.targets_within(start, deadline - start.tick)
        errand = Errand(
            [(world.surfaces[edge.target], start)], targets, (), stage, deadline=deadline
        )
        for surface, (arrival, *_) in world.run(errand).arrivals.items():
            fired, place = world.surface_map.split(surface)
            corridor = tuple(each.surface.id for each in chain_to(arrival)[1:-1])
            more = (Waypoint(place, fired, corridor),) if arrival.previous else ()
            ticks = arrival.node.tick - began
            longer = Edge(first.source, place, edge.fired + fired, ticks, edge.waypoints + more)
            here = world.fresh(arrival.node)
            if place in (DESTINATION, DEATH):
                yield longer, here
                continue
            ends = max(deadline, here.tick + world.ticks_on_clock(fired))
            if fired and ends > here.tick and (fired, place) not in seen:
                seen.add((fired, place))
                waiting.append((longer, here, ends))
            yield from _after_waiting(world, longer, here)


def time_to_spare(world: GameWorld, start: SearchNode, inputs: Inputs, most: int) -> int:
    """How many ticks sooner the time could be up, with the inputs still ending where they do."""
    rollout = world.context_for(start).rollout

    def end(hurry: int) -> tuple[object, ...]:
        probe = world.fresh(start).state
        probe.hurry(hurry)
        rollout.load(probe)
        for controls in inputs:
            rollout.step(controls)
            if rollout.probe.died:
                break
        probe = rollout.probe
        return probe.tick, probe.fired, rollout.surface_now(True)

    wanted = end(0)
    return bisect_left(range(1, most + 1), True, key=lambda hurry: end(hurry) != wanted)


def _after_waiting(
    world: GameWorld, edge: Edge, node: SearchNode
) -> Iterator[tuple[Edge, SearchNode]]:
    """One who stands in a gateway keeps it open for ever. That leads to no state."""
    rested, fired, place = world.at_rest(node)
    if place != edge.target or fired:
        waypoints = (*edge.waypoints, Waypoint(place, fired, is_wait=True))
        edge = Edge(edge.source, place, edge.fired + fired, edge.ticks, waypoints)
    if place != NOWHERE:
        yield edge, rested
