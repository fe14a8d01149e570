"""What every part of a search shares."""

from collections.abc import Callable, Sequence

from surefoot import Feel
from surefoot._search.durations import Durations
from surefoot._search.links.templates import TemplateLibrary
from surefoot._search.pruning.platform_phases import PlatformPhases
from surefoot._search.pruning.reach_bounds import ReachBounds, bound_from_floor, bound_in_air
from surefoot._search.rollout.nodes import SearchNode
from surefoot._search.rollout.rollout import Rollout
from surefoot._search.surfaces.markers import Marker
from surefoot._search.surfaces.scan import scan
from surefoot._search.surfaces.surface import Surface, SurfaceKind
from surefoot._simulation.probe import Tuning
from surefoot._world.level import Level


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
        min_window: float = 0.0,
        markers: Sequence[Marker] = (),
        destination_event: int = 0,
    ) -> None:
        self.level = level
        self.has_depth = level.is_height_map
        self.tuning = tuning = Tuning(feel, tick_rate)
        self.durations = Durations(tuning, min_window)
        self.probed_level, self.surface_map = scan(level, tuning, markers)
        self.surfaces = self.surface_map.surfaces
        reach = ReachBounds(bound_from_floor(tuning, 0.0, False)).charged
        self.phases = PlatformPhases(
            self.probed_level, self.surface_map.sweeps, reach, self.durations
        )
        self.templates = TemplateLibrary(tuning, self.surface_map, self.durations)

        probe = self.probed_level.spawn()
        self.start = SearchNode(probe.copy(), None, [])
        self.start_surface = self.surface_map.surface_at_start(probe)
        self.rollout = Rollout(probe, tuning, self.surface_map, self.durations, destination_event)
        self._reaches: dict[int, ReachBounds] = {}
        self.on_job: Callable[[], None] = lambda: None  # Is told of each piece of work.

    def reach_from(self, surface: Surface, arrival: SearchNode) -> ReachBounds:
        if surface.kind in (SurfaceKind.BUMPER, SurfaceKind.AIR):
            return ReachBounds(bound_in_air(self.tuning, arrival.state))
        if surface.id not in self._reaches:
            speed = self.surface_map.carrying_speed(surface)
            self._reaches[surface.id] = ReachBounds(
                bound_from_floor(self.tuning, speed, surface.moves)
            )
        return self._reaches[surface.id]
