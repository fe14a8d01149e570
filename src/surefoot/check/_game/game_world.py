"""The physical side of a whole-game check: one scan of the level, searched in any state."""

from collections.abc import Collection, Container, Hashable, Iterable, Sequence
from typing import NamedTuple

from surefoot import Feel, Move
from surefoot._search.context import SearchContext
from surefoot._search.pruning.open_space import OpenSpace
from surefoot._search.pruning.targets import Targets
from surefoot._search.rollout.inputs import NEUTRAL, repeated
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.rollout.rollout import AIRBORNE
from surefoot._search.surfaces.patch import point
from surefoot._search.surfaces.surface import DEATH, DESTINATION, NOWHERE, Surface, SurfaceKind
from surefoot._search.variety import least_body, scanning_feel, zone_feels
from surefoot._simulation.probe import REACHED_GOAL, Probe, Tuning, ticks_in
from surefoot._world.units import UNIT
from surefoot.check._game.errands import Errand, ErrandSearch
from surefoot.check._game.rule_book import GameState, RuleBook
from surefoot.check._game.thing_places import Border, borders_of, markers_on_things, variety_of
from surefoot.check._goals_and_objects import markers_of

MOST_STEPS = 1_000_000
"""How often a check may visit a place in some state of the game."""

_FAIR_SECONDS = 0.1
_LONGEST_DYING = 60.0  # Seconds.
_AROUND_EXIT = 8 * UNIT  # How far from a teleport's exit a thing may bear on the arrival.


class Aside(NamedTuple):
    """A search on which no verdict hangs: for a way round a death, or round `avoided` triggers."""

    most_ticks: int
    avoided: frozenset[int]


class GameWorld:
    """Things are known by their keys, triggers by their index in `book`, places by their ids."""

    def __init__(
        self,
        book: RuleBook,
        feel: Feel,
        moves: Sequence[Move],
        tick_rate: int,
        min_window: float,
        budget: int,
    ) -> None:
        self.book = book
        self._borders = list(borders_of(book, feel))
        self.first = first = SearchContext(
            book.level,
            feel,
            tick_rate,
            moves=moves,
            min_window=min_window,
            markers=[*markers_of(book.level), *markers_on_things(book)],
            destination_event=REACHED_GOAL,
            variety=variety_of(book, self._borders, feel),
        )
        self.surface_map, self.surfaces = first.surface_map, first.surfaces
        first.probed_level.number_triggers(book.triggers)
        # A route with a narrower window is worth the search for another.
        self.fair_window = max(first.durations.least_window, ticks_in(_FAIR_SECONDS, tick_rate))
        self.touched: set[int] = set()  # Goals and objects.
        self.is_full = False
        self._budget, self._steps = budget, 0
        self._everything = frozenset(range(len(book.triggers)))
        self._contexts: dict[Hashable, SearchContext] = {first.start.state.abilities: first}
        self._open_spaces: dict[Hashable, OpenSpace] = {}
        self._index = Targets(first.has_depth, (each for each in self.surfaces if each.patches)).all
        markers = self.surface_map.markers.items()
        self._marker_on = {m.thing: number for number, m in markers if m.thing is not None}
        self._triggers_on: dict[int, list[int]] = {key: [] for key in self._marker_on}
        for index, trigger in enumerate(book.triggers):
            self._triggers_on[trigger.thing.key].append(index)
        self.surface_map.trigger_markers = [self._marker_on[t.thing.key] for t in book.triggers]
        # Coins are left in place in every state: they change no move, and so need be in no view.
        coins = {book.triggers[index].thing.key for index in book.counted}
        self._in_views = self._marker_on.keys() - coins

    @property
    def ticks_spent(self) -> int:
        return sum(context.rollout.ticks_spent for context in self._contexts.values())

    @property
    def is_spent(self) -> bool:
        return self.is_full or self.ticks_spent > self._budget

    def count_step(self) -> None:
        self._steps += 1
        self.is_full |= self._steps > MOST_STEPS

    def run(self, errand: Errand, aside: Aside | None = None) -> ErrandSearch:
        context, left = self.context_for(errand.starts[0][1]), self._budget - self.ticks_spent
        rollout = context.rollout
        if aside:
            left, rollout.avoided = min(left, aside.most_ticks), aside.avoided
            context = context.unaided_by({self.book.triggers[n].thing.key for n in aside.avoided})
        search = ErrandSearch(context, rollout.ticks_spent + left, errand)
        search.run()
        rollout.avoided = frozenset()
        self.touched |= search.touched
        self.is_full |= search.is_full
        return search

    def context_for(self, node: SearchNode) -> SearchContext:
        abilities = node.state.abilities
        if abilities not in self._contexts:
            self._contexts[abilities] = self.first.for_abilities_of(node.state)
        return self._contexts[abilities]

    # Exact states. Each of these nodes begins a history of its own.

    def fresh(self, node: SearchNode, watched: frozenset[int] | None = None) -> SearchNode:
        """A move from it ends wherever it next lands after setting off one of the `watched`."""
        return self._root(node.state.copy(), node, watched)

    def in_state(self, node: SearchNode, state: GameState) -> SearchNode:
        """Moving just as `node` does, but in another state of the game."""
        changed = state.changed & self._in_views
        probe = node.state.holding(state.items, state.settings, state.unlocked, changed)
        return self._root(probe, node)

    def respawned(self, checkpoint: int | None, state: GameState) -> SearchNode:
        node = self.in_state(self.first.start, state)
        node.state.respawn(None if checkpoint is None else self.book.triggers[checkpoint].thing.key)
        return node

    def after_death(self, node: SearchNode) -> SearchNode:
        node = self.fresh(node)
        node.state.respawn()
        return node

    def first_safe_respawn(self, reborn: SearchNode) -> SearchNode | None:
        """Die again and again, until a platform has come by or a crusher has gone."""
        ticks_left = ticks_in(_LONGEST_DYING, self.first.tuning.rate)
        while ticks_left > 0 and self.first.probed_level.has_movers:
            node, _, place = self.at_rest(reborn, waits_for_timers=False)
            if place != DEATH:
                return reborn
            reborn, ticks_left = self.after_death(node), ticks_left - len(node.inputs)
        return None

    def at_rest(
        self, node: SearchNode, waits_for_timers: bool = True
    ) -> tuple[SearchNode, tuple[int, ...], int]:
        """Let go of the controls. Returns the state, what it set off, and the place."""
        context = self.context_for(node)
        rollout, probe, ticks = context.rollout, context.rollout.probe, 0
        rollout.load(node.state)
        end = DEATH if probe.died else context.place_of(probe)
        if not waits_for_timers:  # After a respawn, what it stands in fires on the first tick.
            end = AIRBORNE
        while end == AIRBORNE or (waits_for_timers and end != DEATH and probe.is_on_clock):
            if ticks > context.durations.longest_flight and (end == AIRBORNE or self.is_spent):
                break
            rollout.step(NEUTRAL)
            end, ticks = rollout.surface_now(False), ticks + 1
        if end == AIRBORNE or (waits_for_timers and end != DEATH and probe.has_timers):
            end = NOWHERE
        return SearchNode(probe.copy(), node, repeated(NEUTRAL, ticks)), probe.fired, end

    def after_letting_go(self, node: SearchNode) -> SearchNode | None:
        """Once it has slid to a stop. None if it was still already, or leaves its place."""
        context = self.context_for(node)
        rollout, place = context.rollout, context.place_of(node.state)
        if not (node.state.vx or node.state.vz):
            return None
        rollout.load(node.state)
        for _ in range(context.durations.max_window):
            rollout.step(NEUTRAL)
            if rollout.surface_now(False) not in (place, AIRBORNE):
                return None
        return SearchNode(rollout.probe.copy(), None, []) if rollout.probe.has_footing else None

    def _root(
        self, probe: Probe, like: SearchNode, watched: frozenset[int] | None = None
    ) -> SearchNode:
        probe.watch(self._everything if watched is None else watched)
        root = SearchNode(probe, None, [])
        root.controls = like.controls
        return root

    def ticks_on_clock(self, fired: Iterable[int]) -> int:
        rules = [self.book.triggers[index].rule for index in fired if index in self.book.timed]
        return ticks_in(max((r.after + r.lasts for r in rules), default=0), self.first.tuning.rate)

    # What is near what.

    def near(self, place: int, node: SearchNode) -> set[int]:
        """The places and markers that a move from a place may get to."""
        surface = self.surfaces[place]
        reach = self.context_for(node).reach_from(surface, node).utmost
        return self._index.surfaces_near(surface.bounds, reach)

    def with_surroundings(self, places: set[int], node: SearchNode) -> set[int]:
        near = (each for p in places if self.is_place(p) for each in self.near(p, node))
        return places.union(filter(self.is_place, near))

    def landings(
        self, fired: tuple[int, ...], places: Container[int], node: SearchNode
    ) -> set[int]:
        """The endings on those of `places` that are near the last thing to be set off."""
        near = self.near(self.surface_map.trigger_markers[fired[-1]], node)
        return {self.surface_map.joined(fired, each) for each in near if each in places}

    def targets_within(self, node: SearchNode, ticks: int) -> list[Surface]:
        """All that a character might get to in that time, by running, dashing or falling."""
        state, tuning = node.state, self.context_for(node).tuning
        at = point(state.x, state.y, state.z)
        far = (2 * tuning.run_speed * ticks * tuning.dt + 8) * UNIT
        return [
            each
            for each in self.surfaces
            if each.patches and each.bounds.gap_across(at) < far and not each.is_air
            if each.id not in self.surface_map.markers or self._is_unmet(each.id, state)
        ]

    def things_in_play(self, markers: Iterable[int]) -> set[int]:
        """Those that bear on a move which may touch these markers."""
        things = self._in_views.intersection(self.surface_map.markers[m].thing for m in markers)
        for index in [index for key in things for index in self._triggers_on[key]]:
            if index in self.book.timed:
                return set(self._in_views)
            if (way_out := self.book.triggers[index].teleport) is not None:
                things.update(k for k in self._in_views if self._gap(k, way_out) < _AROUND_EXIT)
        return things

    def things_by(self, target: int, things: Iterable[int], node: SearchNode) -> frozenset[int]:
        """Those that a flat jump on to a target could meet."""
        surface = self.surfaces[target]
        if not surface.patches:
            return frozenset(things)
        far = self.context_for(node).reach_from(surface, node).charged.across(0.0) * UNIT
        boxes = {key: self.surfaces[self._marker_on[key]].bounds for key in things}
        return frozenset(
            key for key, box in boxes.items() if surface.patch_nearest(box).gap_across(box) <= far
        )

    def markers_of(self, fired: Iterable[int]) -> list[int]:
        return [self.surface_map.trigger_markers[index] for index in fired]

    def are_side_by_side(self, thing: int, other: int | None) -> bool:
        return other is not None and not self._gap(thing, other)

    def gap_to_goal(self, place: int) -> int:
        goal = self.surfaces[DESTINATION]
        return int(goal.bounds.gap_to(self.surfaces[place].bounds)) if goal.patches else 0

    def _gap(self, thing: int, other: int) -> float:
        one, two = (self.surfaces[self._marker_on[key]].bounds for key in (thing, other))
        return one.gap_to(two)

    # What is worth looking for.

    def is_place(self, surface: int) -> bool:
        return self.surfaces[surface].kind not in (SurfaceKind.ENDING, SurfaceKind.MARKER)

    def is_never_missed(self, surface: Surface) -> bool:
        """A doorway or a door's top is no place that a designer meant, nor is a rule's marker."""
        marker = self.surface_map.markers.get(surface.id)
        if marker is not None:
            return marker.thing is not None
        return any(border.thing in self.book.changeable for border in self._borders_on(surface.id))

    def is_untouched_object(self, marker: int) -> bool:
        return marker not in self.touched and self.surface_map.markers[marker].thing is None

    def is_worth_meeting(self, marker: int, state: GameState, done: Container[int]) -> bool:
        thing = self.surface_map.markers[marker].thing
        triggers = [] if thing is None else self._triggers_on[thing]
        return any(each not in done and self.book.has_effect(each, state) for each in triggers)

    def may_be_reached(self, place: int, state: GameState) -> bool:
        """Not a shut doorway, the top of what is gone, or the floor under what would fire."""
        book = self.book
        for border in self._borders_on(place):
            if not book.is_present(border.thing, state):
                if border.is_top:
                    return False
            elif border.is_barred or any(
                book.triggers[each].rule.when in ("touch", "stand") and book.has_effect(each, state)
                for each in self._triggers_on[border.thing]
            ):
                return False
        return True

    def is_where_thing_was(self, place: int, thing: int) -> bool:
        return any(border.thing == thing for border in self._borders_on(place))

    def things_stood_on(self, place: int) -> list[int]:
        things = [border.thing for border in self._borders_on(place) if not border.is_barred]
        mover = self.surfaces[place].moving_shape
        return things + ([self.book.things.key_of_shape.get(mover, mover)] if mover >= 0 else [])

    def not_walled_off(
        self, wanted: Collection[int], place: int, node: SearchNode, state: GameState
    ) -> set[int]:
        book, context = self.book, self.context_for(node)
        gone = frozenset(
            k for k in book.changeable if k in book.fleeting or not book.is_present(k, state)
        )
        key = gone, least_body(context.tuning.feel)
        if key not in self._open_spaces:
            passable = {owner for each in gone for owner in book.things.things[each].shapes}
            feel = context.tuning.feel
            least = scanning_feel(feel, zone_feels(book.level, feel))
            tuning = Tuning(least, round(context.tuning.rate))
            self._open_spaces[key] = OpenSpace(book.level, tuning, passable)
        space = self._open_spaces[key]
        at, surface = node.state, self.surfaces[place]
        space.spread(at.x, at.y, at.z, context.ceiling_from(surface, node))
        return {each for each in wanted if each == DEATH or space.touches(self.surfaces[each])}

    def _is_unmet(self, marker: int, probe: Probe) -> bool:
        thing = self.surface_map.markers[marker].thing
        return thing is not None and bool(self._triggers_on[thing]) and probe.sees(thing)

    def _borders_on(self, place: int) -> list[Border]:
        return [self._borders[each] for each in self.surfaces[place].borders if each >= 0]
