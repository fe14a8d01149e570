# compiled by mypyc
"""All the surfaces of a level, and which of them a probe is on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._search.surfaces.floors import Floors
from surefoot._search.surfaces.markers import Marker
from surefoot._search.surfaces.patch import Patch
from surefoot._search.surfaces.surface import (
    DESTINATION,
    NOWHERE,
    Surface,
    SurfaceKind,
    new_surface,
)
from surefoot._search.surfaces.waters import Waters
from surefoot._simulation.probe import Probe
from surefoot._world import tiles

if TYPE_CHECKING:
    from mypy_extensions import i64


class SurfaceMap:
    """`scan` fills it. A floor that the scan missed is added when a probe first lands on it."""

    def __init__(
        self, surfaces: list[Surface], floors: Floors, waters: Waters, has_depth: bool
    ) -> None:
        self.surfaces = surfaces
        self.floors = floors
        self.waters = waters
        self.has_depth = has_depth
        self.has_ladders = False
        self.has_one_ways = False
        self.has_action_rules = False
        self.summit: i64 = 0  # The top of the highest surface.
        self.markers: dict[int, Marker] = {}  # By the id of the surface that stands for each.

        # Surfaces' ids, by what the probe can tell of them.
        self.moving_floors: dict[int, int] = {}  # By shape.
        self.by_shape: dict[int, int] = {}  # Ladders and bumpers.
        self.by_tile: dict[tuple[int, int, int], int] = {}  # The same, by role, column and row.
        self.by_sensor: dict[int, int] = {}  # Markers.

        self.trigger_markers: list[int] = []  # By trigger: the marker on its thing.
        self._endings: dict[tuple[tuple[int, ...], int], int] = {}
        self._parts: dict[int, tuple[tuple[int, ...], int]] = {}

        # All the room that each moving shape passes through. The id of each is its shape's index.
        self.sweeps: list[Surface] = []
        self.platform_speeds: dict[int, float] = {}  # By shape.
        self.conveyors: list[tuple[Patch, float]] = []  # Where each is, and its speed.

    def surface_under(self, probe: Probe) -> i64:
        """For a probe that `has_footing`."""
        if probe.bounced:
            return self._surface_touched(probe, tiles.BUMPER)
        if probe.climbing:
            return self._surface_touched(probe, tiles.LADDER)
        if not probe.grounded:
            return self.waters.water_at(probe.x, probe.y, probe.z)
        if probe.floor_shape >= 0 and probe.floor_shape in self.moving_floors:
            return self.moving_floors[probe.floor_shape]
        return self.floors.floor_under(probe.x, probe.y, probe.z)

    def joined(self, fired: tuple[int, ...], landing: int) -> int:
        """The ending that stands for a landing, or a death, after setting off these triggers."""
        if not fired or landing == DESTINATION:
            return landing
        if (fired, landing) not in self._endings:
            ending = new_surface(self.surfaces, SurfaceKind.ENDING, "")
            ending.bounds = self.surfaces[landing].bounds
            self._endings[fired, landing], self._parts[ending.id] = ending.id, (fired, landing)
        return self._endings[fired, landing]

    def split(self, surface: int) -> tuple[tuple[int, ...], int]:
        """The triggers and the landing that were `joined`."""
        return self._parts.get(surface, ((), surface))

    def surface_at_start(self, probe: Probe) -> Surface:
        """A start in the air gets a surface of its own."""
        if probe.has_footing:
            return self.surfaces[self.surface_under(probe)]
        return self.new_air_surface(probe)

    def new_air_surface(self, probe: Probe) -> Surface:
        surface = new_surface(self.surfaces, SurfaceKind.AIR, "")
        surface.add(Patch(surface.id, probe.x, probe.y, probe.z, probe.x, probe.y, probe.z))
        return surface

    def carrying_speed(self, surface: Surface) -> float:
        """The most that a surface's conveyors and its own motion can add to a runner's speed."""
        fastest = 0.0
        for bounds, speed in self.conveyors:
            if not bounds.gap_to(surface.bounds):
                fastest = max(fastest, speed)
        return fastest + self.platform_speeds.get(surface.moving_shape, 0.0)

    def _surface_touched(self, probe: Probe, role: i64) -> i64:
        zone = probe.nearest_zone(role)
        if zone is None:
            return NOWHERE
        shape, column, row = zone
        return self.by_shape[shape] if shape >= 0 else self.by_tile[role, column, row]
