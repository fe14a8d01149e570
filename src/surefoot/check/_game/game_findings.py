"""Check a whole game, and give what was found in the terms of a report."""

from collections import Counter
from collections.abc import Callable, Sequence

from surefoot._search.work_queue import SearchStage
from surefoot.check._findings import Findings
from surefoot.check._game.errands import Errand
from surefoot.check._game.game_search import GameSearch, Softlock
from surefoot.check._game.game_world import GameWorld
from surefoot.check._game.legs import Playthrough
from surefoot.check._goals_and_objects import has_goal
from surefoot.check._positions import areas_of, middle_of
from surefoot.check._progress import CheckProgress, report_progress
from surefoot.check._report import Explored, Unreached
from surefoot.check._route import ReplayedRoute, Replayer
from surefoot.check._unreached import MissSearch


def game_findings(
    world: GameWorld,
    replayer: Replayer,
    quick: bool,
    progress: Callable[[CheckProgress], object] | None,
) -> Findings:
    search = GameSearch(world, quick)
    if progress is not None:
        places = sum(world.is_place(each.id) for each in world.surfaces)
        report_progress(
            world.first, progress, lambda: (len(search.map.nodes), places, world.ticks_spent)
        )
    played = search.route() if has_goal(world.first) else None
    if played is None and quick and has_goal(world.first) and search.has_plan():
        search = GameSearch(world, is_quick=False)  # It finds other moves, which may join up.
        played = search.route()
    found = Findings(world.first, _route(played, replayer, quick) if played else None)
    if played is None and has_goal(world.first) and search.has_plan():
        found.notes.append(
            "each step of a way to the goal works by itself, but they could not be played in a row"
        )
    if not quick:
        search.explore(played is not None)
        _add_softlocks(found, search.softlocks(played is not None), world, replayer)
        found.needed = search.needed() if played else []
        found.unreached = _unreached(search, played is not None)
        found.explored = _explored(search)
    found.is_spent, found.is_full, found.ticks = world.is_spent, world.is_full, world.ticks_spent
    return found


def _route(played: Playthrough, replayer: Replayer, quick: bool) -> ReplayedRoute:
    route = replayer.to_goal(played.inputs, played.deaths)
    for leg in () if quick else played.legs:
        route.add_timings(leg.finish, leg.context)
    for tick, end, window in played.races:
        route.add_race(tick, min(end, len(route.inputs)), window, replayer.tick_rate)
    return route


def _add_softlocks(
    found: Findings, softlocks: Sequence[Softlock], world: GameWorld, replayer: Replayer
) -> None:
    for places, way_in in softlocks:
        surfaces = [world.surfaces[each] for each in places]
        route = replayer.to_end(way_in.inputs, way_in.deaths) if way_in else None
        if route is not None:
            position = middle_of(surfaces[0]) if surfaces[0].is_air else route.path[-1]
            found.traps.append(route.as_trap(position, areas_of(surfaces)))
        else:
            found.doubted_traps.append(middle_of(surfaces[0]))


def _explored(search: GameSearch) -> Explored:
    states = [search.richest[place] for place in sorted(search.richest, key=search.wealth_at)]
    most: Counter[str] = Counter()
    for state in states:
        most |= Counter(dict(state.items))
    edges = (edge for each in search.richest.items() for edge in search.map.edges(*each))
    fired = {each for edge in edges for each in edge.fired}
    return Explored(
        areas_of([search.world.surfaces[place] for place in search.map.nodes]),
        states[-1].settings if states else (),
        tuple(most.items()),
        frozenset[int]().union(*(state.changed for state in states)),
        frozenset(search.world.book.triggers[each].thing.key for each in fired),
    )


def _unreached(search: GameSearch, has_route: bool) -> list[Unreached]:
    """Misses are tried from each place with the most that a player can have there."""
    world, nodes = search.world, search.map.nodes
    states = dict.fromkeys(nodes) | search.richest
    starts = {
        place: nodes[place][0] if state is None else world.in_state(nodes[place][0], state)
        for place, state in states.items()
    }
    best = max(search.richest, key=lambda place: search.wealth_at(place), default=search.map.start)
    reached = [(world.surfaces[place], starts[place]) for place in [best, *starts]]
    standing = world.run(Errand(reached, [], (), SearchStage.PLAIN))
    standing.touched |= world.touched
    return MissSearch(standing, has_route, world.is_never_missed).unreached()
