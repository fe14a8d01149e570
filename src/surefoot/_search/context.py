"""What every part of a search shares."""

import copy
from collections.abc import Callable, Container, Sequence

from surefoot import Feel, Move
from surefoot._search.durations import Durations
from surefoot._search.links.templates import TemplateLibrary
from surefoot._search.move_hints import hints_of
from surefoot._search.pruning.aids import Aids
from surefoot._search.pruning.platform_phases import PlatformPhases
from surefoot._search.pruning.reach_bounds import (
    ENDLESS,
    ReachBound,
    ReachBounds,
    bound_from_floor,
    bound_in_air,
)
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.rollout.rollout import AIRBORNE, Rollout
from surefoot._search.surfaces.aid_areas import aid_areas
from surefoot._search.surfaces.markers import Marker
from surefoot._search.surfaces.scan import scan
from surefoot._search.surfaces.surface import Surface, SurfaceKind
from surefoot._search.variety import Variety, scanning_feel
from surefoot._simulation.probe import Probe, Tuning
from surefoot._world.level import Level

# In tiles. The game's own moves are timed to platforms at most this far past the feel's reach.
_OWN_MOVES_MEET_PLATFORMS = 12.0


class SearchContext:
    """A level, scanned for one feel.

    `markers` are things to touch rather than to stand on. Those that end a route make up the
    destination, which is touched on a tick that has `destination_event`. There need be none.
    """

    def __init__(
        self,
        level: Level,
        feel: Feel,
        tick_rate: int,
        *,
        moves: Sequence[Move] = (),
        min_window: float = 0.0,
        markers: Sequence[Marker] = (),
        destination_event: int = 0,
        variety: Variety = Variety(),  # noqa: B008 (it cannot change)
    ) -> None:
        self.level = level
        self.has_depth = level.is_height_map
        self._min_window, self._destination_event = min_window, destination_event
        self.scan_tuning = Tuning(scanning_feel(feel, variety.feels), tick_rate)
        self.probed_level, self.surface_map = scan(
            level, Tuning(feel, tick_rate), self.scan_tuning, moves, markers, variety
        )
        self.surfaces = self.surface_map.surfaces
        self._hints = [(move, hints_of(move)) for move in moves]
        probe = self.probed_level.spawn()
        self._aid_areas = list(aid_areas(level, probe.tuning))
        self.start = SearchNode(probe.copy(), None, [])
        self.start_surface = self.surface_map.surface_at_start(probe)
        self.on_job: Callable[[], None] = lambda: None  # Is told of each piece of work.
        self._suit(probe)

    def for_abilities_of(self, probe: Probe) -> "SearchContext":
        """The same scan, for a character that rules have given other settings or moves."""
        other = copy.copy(self)
        other._suit(probe.copy())
        return other

    def unaided_by(self, things: Container[int]) -> "SearchContext":
        """For flights that keep clear of these things, and so go no further for their rules."""
        other = copy.copy(self)
        areas = [each for each in self._aid_areas if each.thing not in things]
        other.aids, other._reaches = Aids(areas, self.tuning, self._locked), {}
        return other

    def _suit(self, probe: Probe) -> None:
        self.tuning = tuning = probe.tuning
        self._reaches: dict[int, ReachBounds] = {}
        self.durations = durations = Durations(tuning, self._min_window)
        usable = set(map(id, probe.own_moves))
        self.own_moves = [hints for move, hints in self._hints if id(move) in usable]
        self._locked = {type(move).__name__ for move, _ in self._hints if id(move) not in usable}
        self.aids = Aids(self._aid_areas, tuning, self._locked)
        reach = ReachBounds(bound_from_floor(tuning, 0.0, False)).charged
        if self.own_moves:
            reach = reach.extended(*(min(x, _OWN_MOVES_MEET_PLATFORMS) for x in self._own_reach()))
        self.phases = PlatformPhases(self.probed_level, self.surface_map.sweeps, reach, durations)
        self._libraries: dict[int, TemplateLibrary] = {}
        self.templates = self.templates_for(tuning)
        self.rollout = Rollout(probe, tuning, self.surface_map, durations, self._destination_event)

    def templates_for(self, tuning: Tuning) -> TemplateLibrary:
        """A zone's feel has moves of its own. The tuning is kept, so its id stays its own."""
        if id(tuning) not in self._libraries:
            library = TemplateLibrary(tuning, self.surface_map, self.durations, self.own_moves)
            self._libraries[id(tuning)] = library
        return self._libraries[id(tuning)]

    def place_of(self, probe: Probe) -> int:
        """The surface that it is on, or AIRBORNE."""
        return self.surface_map.surface_under(probe) if probe.has_footing else AIRBORNE

    def ceiling_from(self, surface: Surface, arrival: SearchNode) -> int:
        """The feet get no higher than this by any move from there."""
        reach = self.reach_from(surface, arrival).utmost
        return reach.highest_from(max(surface.bounds.y1, arrival.state.y))

    def reach_from(self, surface: Surface, arrival: SearchNode) -> ReachBounds:
        if surface.kind in (SurfaceKind.BUMPER, SurfaceKind.AIR):
            return self._widened(bound_in_air(self.tuning, arrival.state), surface)
        if surface.id not in self._reaches:
            speed = self.surface_map.carrying_speed(surface)
            if is_water := surface.kind is SurfaceKind.WATER:
                speed = max(self.tuning.feel.swim_speed, self.tuning.run_speed / 2)
            plain = bound_from_floor(self.tuning, speed, surface.moves or is_water)
            self._reaches[surface.id] = self._widened(plain, surface)
        return self._reaches[surface.id]

    def _widened(self, plain: ReachBound, surface: Surface) -> ReachBounds:
        reach = ReachBounds(plain)
        if self.own_moves:
            reach.add_own_moves(*self._own_reach())
        self.aids.widen(reach, surface.bounds)
        return reach

    def _own_reach(self) -> tuple[float, float]:
        """What the game's moves add to a flight: up, and across."""
        reaches = [hints.reach or (ENDLESS, ENDLESS) for hints in self.own_moves]
        return sum(up for _, up in reaches), sum(across for across, _ in reaches)
