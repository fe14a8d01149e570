"""Which places lead to which, in each state of the game. A place is a surface, known by its id.

The search finds a move once, and keeps its inputs. In another state those are played again, and
whatever the real tick does with them is an edge there. That answer serves every state in which the
character has the same abilities, and the things near the place are the same: its **view**.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from surefoot._search.context import SearchContext
from surefoot._search.links.link import Link
from surefoot._search.rollout.inputs import padded
from surefoot._search.rollout.nodes import Script, SearchNode
from surefoot._search.surfaces.surface import DEATH, DESTINATION, NOWHERE
from surefoot._search.work_queue import SearchStage
from surefoot.check._game.clocks import outcomes_in_time
from surefoot.check._game.edges import Edge
from surefoot.check._game.errands import Errand, ErrandSearch, overruns
from surefoot.check._game.game_world import Aside, GameWorld
from surefoot.check._game.rule_book import GameState

THOROUGH = SearchStage.WAIT
"""How far a search goes before its last resort: hops, air jumps, dashes and platforms."""

_MOST_NODES = 6  # Further arrivals on one place add little.
_MOST_CACHED = 10_000


class _Surroundings(NamedTuple):
    """What is in reach of a place, for one set of abilities."""

    places: frozenset[int]
    markers: frozenset[int]
    things: frozenset[int]  # Those whose presence can change a move from here.


class _Outlook:
    """What is known of one place, in one view."""

    def __init__(self) -> None:
        self.edges: dict[tuple[int, tuple[int, ...]], Edge] = {}
        self.moves_played = 0
        self.ends: set[int] = set()  # The surfaces and endings that those moves gave.
        self.clock_stage = THOROUGH  # How hard to search while a rule's time runs.
        self.races: set[Hashable] = set()  # Those searches, so far.


class GameMap:
    def __init__(self, world: GameWorld) -> None:
        self.world = world
        self.book = world.book
        self.nodes: dict[int, list[SearchNode]] = {}  # Exact states on each place reached.
        self._moves: defaultdict[int, list[Script]] = defaultdict(list)
        self._locks = [each for each in self.book.triggers if each.needs]
        self._stood_on: set[int] = set()  # Things.
        self._overrun: set[int] = set()  # Floors whose nodes are all too fast to stop there.
        self._endings_met: set[int] = set()
        self._surroundings: dict[Hashable, _Surroundings] = {}
        self._outlooks: dict[Hashable, _Outlook] = {}
        self._outlook = lru_cache(_MOST_CACHED)(self._find_outlook)
        self._sought: Counter[Hashable] = Counter()  # From how many of a place's nodes, by search.
        self._things_by: dict[Hashable, frozenset[int]] = {}
        self._respawns: dict[Hashable, Edge] = {}
        self._deadly_respawns: dict[int | None, int] = {}  # Their places, by checkpoint.
        self.start = world.first.start_surface.id
        self.add_node(self.start, world.first.start)

    def edges(self, place: int, state: GameState) -> Iterable[Edge]:
        """Those that the moves found so far give in this state."""
        outlook, moves = self._outlook(place, state), self._moves[place]
        while outlook.moves_played < len(moves):
            for edge in self._play(place, moves[outlook.moves_played], state, outlook):
                key = edge.target, edge.sets_off
                if edge.ticks < outlook.edges.setdefault(key, edge).ticks:
                    outlook.edges[key] = edge
            outlook.moves_played += 1
        return tuple(outlook.edges.values())

    def only_opens(self, trigger: int) -> bool:
        """Whether a player is never worse off for setting it off."""
        fired = self.book.triggers[trigger]
        takes_a_floor = not fired.rule.lasts and any(
            key in self._stood_on and key in self.book.changeable for key in fired.removes
        )
        return trigger in self.book.only_open and not takes_a_floor

    def looks_alike(self, place: int, one: GameState, other: GameState) -> bool:
        return self._outlook(place, one) is self._outlook(place, other)

    def is_walled_in(
        self, places: Iterable[int], state: GameState, withheld: Container[int]
    ) -> bool:
        """Whether solid walls keep these places from the goal, and from all that could help."""
        world = self.world
        useful = (
            n
            for n in range(len(self.book.triggers))
            if n not in withheld and self.book.has_effect(n, state)
        )
        wanted = {
            DESTINATION,
            *world.markers_of(n for n in useful if n not in self.book.checkpoints),
        }
        return not any(
            world.not_walled_off(wanted, each, world.in_state(self.nodes[each][0], state), state)
            for each in places
        )

    def respawn(self, checkpoint: int | None, state: GameState) -> Edge:
        """From a death to the first footing after it, or with none, to where it respawns."""
        if (checkpoint, state) not in self._respawns:
            reborn = self.world.respawned(checkpoint, state)
            node, fired, place = self.world.at_rest(reborn, waits_for_timers=False)
            if place > NOWHERE:
                self.add_node(place, node, only_if_first=True)
                edge = Edge(DEATH, place, fired, node.tick)
            else:
                edge = Edge(DEATH, self._deadly_respawn(checkpoint, reborn), (), 0)
            self._respawns[checkpoint, state] = edge
        return self._respawns[checkpoint, state]

    def _deadly_respawn(self, checkpoint: int | None, reborn: SearchNode) -> int:
        """Over a pit, or in spikes. It is a place of its own, as steering may lead out of it."""
        if checkpoint not in self._deadly_respawns:
            place = self.world.surface_map.new_air_surface(reborn.state).id
            self._deadly_respawns[checkpoint] = place
            self.add_node(place, reborn)
            if lucky := self.world.first_safe_respawn(reborn):
                self.add_node(place, lucky)
        return self._deadly_respawns[checkpoint]

    def look_around(
        self,
        place: int,
        state: GameState,
        known: Container[int],
        stage: SearchStage,
        aside: Aside | None = None,
    ) -> bool:
        """Search for the places in reach that are not `known`, and for things to set off."""
        around, world = self._around(place, state), self.world
        edges = self.edges(place, state)
        is_last_resort = stage is SearchStage.REFINE
        done = {each for edge in edges if edge.target != DEATH for each in edge.fired}
        wanted = {each for each in around.places if each not in known and each != place}
        wanted -= {edge.target for edge in edges if not edge.sets_off}
        if is_last_resort:
            wanted |= around.places & self._overrun - {place}
        if aside:  # Things out of reach make no difference, so one search serves for them all.
            near = (n for n in aside.avoided if around.markers.issuperset(world.markers_of([n])))
            aside = aside._replace(avoided=frozenset(near))
        wanted.update(
            marker
            for marker in around.markers
            if marker not in known
            and world.is_worth_meeting(marker, state, () if is_last_resort else done)
        )
        has_found = self._seek(place, state, wanted, stage, (), aside=aside)
        if is_last_resort:
            has_found |= self._hurry(place, state)
        return has_found

    def look_for(
        self, place: int, state: GameState, ends: Container[int], stage: SearchStage
    ) -> bool:
        """Search for a way to any one of `ends`."""
        wanted = {each for each in self._around(place, state).places if each in ends}
        return self._seek(place, state, wanted, stage, ends)

    def look_for_death(self, place: int, state: GameState) -> bool:
        return self._seek(place, state, {DEATH}, THOROUGH, (DEATH,))

    def look_for_objects(self, place: int, state: GameState, reached: Container[int]) -> bool:
        """The last search from a place, for all that has been reached in no state."""
        world, around = self.world, self._around(place, state)
        wanted = {each for each in around.places if each not in reached and each != DESTINATION}
        has_found = False
        for stage in (THOROUGH, SearchStage.REFINE):
            wanted |= {each for each in around.markers if world.is_untouched_object(each)}
            wanted -= world.touched
            has_found |= self._seek(place, state, wanted, stage, (), passes_goal=True)
        return has_found

    # Searching.

    def _seek(
        self,
        place: int,
        state: GameState,
        wanted: set[int],
        stage: SearchStage,
        ends: Container[int],
        passes_goal: bool = False,
        aside: Aside | None = None,
    ) -> bool:
        """True if it found a move. Nothing is sought twice from one place in one view."""
        world, nodes, sought = self.world, self.nodes[place], self._sought
        keys = {each: (self._search_key(place, state, each, stage), aside) for each in wanted}
        wanted = {each for each in wanted if sought[keys[each]] < len(nodes)}
        if wanted:
            wanted = {each for each in wanted if world.may_be_reached(each, state)}
        if wanted and stage > SearchStage.PLAIN:
            wanted = world.not_walled_off(wanted, place, world.in_state(nodes[0], state), state)
        if not wanted or world.is_spent:
            return False

        first = min(sought[keys[each]] for each in wanted)
        starts = [(world.surfaces[place], world.in_state(node, state)) for node in nodes[first:]]
        targets = [world.surfaces[each] for each in sorted(wanted) if each != DEATH]
        errand = Errand(
            starts, targets, ends, stage, DEATH in wanted, passes_goal=passes_goal, stays_near=True
        )
        search = world.run(errand, aside)
        for each in wanted & {search.finish.surface.id} if search.finish else wanted:
            sought[keys[each]] = len(nodes)
        return self._learn_from(search, state, is_detour=bool(aside and aside.avoided))

    def _search_key(
        self, place: int, state: GameState, target: int, stage: SearchStage
    ) -> Hashable:
        """Equal for searches that are taken to end alike. A last resort assumes the least."""
        if stage is SearchStage.REFINE:
            return self._outlook(place, state), target
        key = place, state.settings, state.unlocked, target
        if stage is THOROUGH:  # It is dear, and mostly fails alike in every view.
            return key
        if key not in self._things_by:
            node = self.world.in_state(self.nodes[place][0], state)
            things = self._around(place, state).things
            self._things_by[key] = self.world.things_by(target, things, node)
        return key, self._view_of(self._things_by[key], state)

    def _hurry(self, place: int, state: GameState) -> bool:
        """Play the moves that start a clock again, and this time try everything before it ends."""
        outlook = self._outlook(place, state)
        has_clock = any(edge.waypoints for edge in outlook.edges.values())
        if not has_clock or outlook.clock_stage is SearchStage.REFINE:
            return False
        count, outlook.clock_stage, outlook.moves_played = len(outlook.edges), SearchStage.REFINE, 0
        outlook.races.clear()
        self.edges(place, state)
        return len(outlook.edges) > count

    def _learn_from(self, search: ErrandSearch, state: GameState, is_detour: bool) -> bool:
        """Keep each move that leads where none of the known ones does, in this state.

        A detour to the destination is new in any case: the known move may set things off.
        """
        has_found = False
        for place in filter(self.world.is_place, search.arrivals):
            arrivals = search.arrivals[place]
            if place not in self.nodes:
                for arrival in arrivals[:_MOST_NODES]:
                    self.add_node(place, arrival.node)
            if place in self._overrun and not overruns(search.context, arrivals[-1].node):
                self.add_node(place, arrivals[-1].node)
                has_found = True
            self.edges(place, state)
            known = self._outlook(place, state).ends
            for end, link in search.graph.links_from(place).items():
                if end != place and (end not in known or (is_detour and end == DESTINATION)):
                    known.add(end)
                    self._keep(link, search.context)
                    has_found = True
        return has_found

    def _keep(self, link: Link, context: SearchContext) -> None:
        script = link.script
        # It must begin on its own place, whatever the character can do in another state.
        while script.start.parent and context.place_of(script.start.state) != link.source:
            parent, lead_in = script.start.parent, script.start.inputs
            script = Script(parent, lead_in + script.inputs, len(lead_in) + script.begins)
        self._moves[link.source].append(script)

    def add_node(self, place: int, node: SearchNode, only_if_first: bool = False) -> None:
        if only_if_first and place in self.nodes:
            return
        if not overruns(self.world.context_for(node), node):
            self._overrun.discard(place)
        elif place not in self.nodes:
            self._overrun.add(place)
        self._stood_on.update(self.world.things_stood_on(place))
        self.nodes.setdefault(place, []).append(self.world.fresh(node))

    # Playing a move again.

    def _play(self, place: int, move: Script, state: GameState, outlook: _Outlook) -> list[Edge]:
        world = self.world
        start = world.in_state(move.start, state)
        if start.state.is_stuck:
            return []
        rollout = world.context_for(start).rollout
        outcome = rollout.play_script(Script(start, move.inputs, move.begins), place, DESTINATION)
        ticks = move.begins + outcome.ticks
        fired, target = world.surface_map.split(outcome.end)
        outlook.ends.add(outcome.end)
        if target == DESTINATION or outcome.approach_touched_destination:
            return [Edge(place, DESTINATION, (), ticks, in_passing=rollout.probe.fired)]
        if target == NOWHERE or (target == place and not fired):
            return []
        node = SearchNode(rollout.probe.copy(), start, padded(move.inputs, ticks))
        if target != DEATH and not self.book.timed.isdisjoint(fired):
            first = Edge(place, target, fired, ticks)
            found = list(outcomes_in_time(world, first, node, outlook.clock_stage, outlook.races))
            for edge, rested in found:
                if world.is_place(edge.target):
                    self.add_node(edge.target, rested, only_if_first=True)
            return [edge for edge, _ in found]
        if target != DEATH:
            # A coin ends a run along a floor, so another has to go on from there.
            goes_on = target == place and outcome.end not in self._endings_met
            self._endings_met.add(outcome.end)
            self.add_node(target, node, only_if_first=not goes_on)
        return [Edge(place, target, fired, ticks)]

    # Views.

    def _find_outlook(self, place: int, state: GameState) -> _Outlook:
        things = self._around(place, state).things
        key = place, state.settings, state.unlocked, self._view_of(things, state)
        if key not in self._outlooks:
            self._outlooks[key] = _Outlook()
        return self._outlooks[key]

    def _view_of(self, things: frozenset[int], state: GameState) -> Hashable:
        """Which of them have changed, and which of the triggers on them can be afforded."""
        book = self.book
        locks = (each for each in self._locks if each.thing.key in things)
        return state.changed & things, *(book.is_afforded(each, state) for each in locks)

    def _around(self, place: int, state: GameState) -> _Surroundings:
        key = place, state.settings, state.unlocked
        if key not in self._surroundings:
            world = self.world
            near = world.near(place, world.in_state(self.nodes[place][0], state))
            markers = frozenset(near & world.surface_map.markers.keys())
            things = frozenset(world.things_in_play(markers))
            self._surroundings[key] = _Surroundings(frozenset(near - markers), markers, things)
        return self._surroundings[key]
