"""The search by itself, as navigation uses it: with targets, and no goal or report."""

from surefoot import Feel, Level, Simulation
from surefoot._search.context import SearchContext
from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.graph import LinkGraph
from surefoot._search.links.origin import Origin
from surefoot._search.pruning.targets import Targets
from surefoot._search.rollout.inputs import as_arguments
from surefoot._search.rollout.nodes import rewound
from surefoot._search.search_pass import SearchPass
from surefoot._search.surfaces.surface import SurfaceKind
from surefoot._search.work_queue import SearchStage, Turn, WorkQueue
from surefoot._world.units import to_tiles

ISLANDS = Level.from_text("P.........................\n#####...###..............#")


def links_from_start(level):
    context = SearchContext(level, Feel(), 60)
    floors = [each for each in context.surfaces if each.kind is SurfaceKind.FLOOR]
    targets = Targets(False, [each for each in floors if each is not context.start_surface])
    origin = Origin(SearchPass(context, targets), context.start_surface, context.start, 0)
    graph = LinkGraph()
    for result in LinkGenerator(origin).work_alone():
        for candidate in result.candidates:
            graph.add(candidate.link)
    return context, floors, graph


def test_the_graph_links_the_floor_in_reach_and_not_the_one_beyond():
    _, (start, near, far), graph = links_from_start(ISLANDS)
    assert graph.links_from(start.id)[near.id] is graph.links_to(near.id)[start.id]
    assert not graph.links_to(far.id)


def test_a_link_has_all_that_a_character_needs_to_take_it():
    context, (start, near, _), graph = links_from_start(ISLANDS)
    link = graph.links_from(start.id)[near.id]
    _, inputs = rewound(link.script.start, link.script.inputs, -1, context.start)
    sim = Simulation(ISLANDS)
    player = sim.spawn()

    def play_until(tick):
        while sim.tick < tick:
            player.control(**as_arguments(inputs[min(sim.tick, len(inputs) - 1)]))
            sim.step()

    play_until(link.takeoff.tick)
    assert (player.x, player.vx) == (to_tiles(link.takeoff.x), link.takeoff.vx)
    assert link.takeoff.vx == Feel().run_speed
    play_until(link.takeoff.tick + link.ticks)
    assert player.grounded
    assert 7.5 < player.x == to_tiles(link.landing.x) < 11.5


def test_the_queue_goes_by_tier_then_stage_then_cost():
    queue = WorkQueue()
    queue.push((1, SearchStage.PLAIN, 0), "d")
    queue.push((0, SearchStage.FINE, 0), "c")
    queue.push((0, SearchStage.PLAIN, 9), "b")
    queue.push((0, SearchStage.PLAIN, 1), "a")
    assert [queue.pop() for _ in range(4)] == ["a", "b", "c", "d"]
    assert not queue


def test_producers_whose_tasks_tie_take_turns():
    queue, turns, order = WorkQueue(), {"a": Turn(), "b": Turn()}, ""
    for name, turn in turns.items():
        queue.end_turn(turn, [((0, SearchStage.FINE, 0), name)] * 2)
    while queue:
        order += queue.pop()
        queue.end_turn(turns[order[-1]], [])
    assert order == "abab"
