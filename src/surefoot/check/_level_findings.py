"""Check a level in which no rule changes where a character can get to."""

from collections.abc import Callable

from surefoot._search.context import SearchContext
from surefoot._search.rollout.inputs import Inputs
from surefoot._search.rollout.nodes import SearchNode, rewound
from surefoot._search.surfaces.surface import DESTINATION, Surface
from surefoot.check._findings import Findings
from surefoot.check._positions import areas_of, middle_of
from surefoot.check._progress import CheckProgress, report_progress
from surefoot.check._report import Explored, Trap
from surefoot.check._route import Replayer
from surefoot.check._route_search import RouteSearch
from surefoot.check._traps import TrapSearch
from surefoot.check._unreached import MissSearch


def level_findings(
    context: SearchContext,
    budget: int,
    replayer: Replayer,
    quick: bool,
    progress: Callable[[CheckProgress], object] | None,
) -> Findings:
    search = RouteSearch(context, budget, quick=quick)

    def count() -> tuple[int, int, int]:
        reached = len(search.arrivals) - bool(search.finish)
        return reached, search.surface_count, context.rollout.ticks_spent

    if progress is not None:
        report_progress(context, progress, count)
    traps = _search_through(search, quick)
    found = Findings(context, None, [_trap(each, search, replayer) for each in traps])
    found.is_spent, found.is_full = search.is_spent, search.is_full
    if search.finish:
        found.route = replayer.to_goal(_inputs_to(search.finish.node, search))
        if not quick:
            found.route.add_timings(search.finish, context)
    if not quick:
        found.unreached = MissSearch(search, bool(search.finish)).unreached()
        reached = [context.surfaces[each] for each in search.arrivals if each != DESTINATION]
        found.explored = Explored(areas_of(reached))
    found.ticks = context.rollout.ticks_spent
    return found


def _search_through(search: RouteSearch, quick: bool) -> list[list[Surface]]:
    """Looking for ways out of traps can find new surfaces, which are then searched too."""
    while True:
        search.run()
        traps = [] if search.is_spent or quick else TrapSearch(search).traps()
        if search.is_done or search.is_spent:
            return traps


def _trap(surfaces: list[Surface], search: RouteSearch, replayer: Replayer) -> Trap:
    nodes = (arrival.node for each in surfaces for arrival in search.arrivals[each.id])
    position, areas = middle_of(surfaces[-1]), areas_of(surfaces)
    for node in sorted(nodes, key=lambda node: node.tick):
        if way_in := replayer.to_end(_inputs_to(node, search)):
            return way_in.as_trap(position, areas)
    return Trap(position, areas)


def _inputs_to(node: SearchNode, search: RouteSearch) -> Inputs:
    return rewound(node, [], -1, search.context.start)[1]
