"""The playground's few game rules, written on the public events as any game's would be."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from surefoot import Character, Event, Simulation
from surefoot._motion.event_log import FATAL_KINDS
from surefoot._playground.extents import around
from surefoot.engines._extents import ExtentIndex

RESPAWN_SECONDS = 0.4
_GEM_RADIUS = 0.4


@dataclass(frozen=True)
class Progress:
    """What the rules remember. It is kept beside each snapshot, so that it rewinds too."""

    gems: frozenset[int] = frozenset()
    checkpoint: int | None = None
    switched: bool = False
    falls: int = 0
    respawn_ticks: int = 0
    finished_at: int | None = None


class Rules:
    """Respawning and the goal; and by name: checkpoint, switch and door, breakable, and gem."""

    def __init__(self, sim: Simulation, player: Character) -> None:
        self._sim, self._player = sim, player
        self.progress = Progress()
        self.gems = ExtentIndex(
            (around(thing.x, thing.y, 0), (index, thing))
            for index, thing in enumerate(sim.level.objects)
            if thing.name == "gem"
        )

    def apply(self) -> list[Event]:
        """Act on the tick that has just run. Returns its events, and the rules' own."""
        if self.progress.respawn_ticks:
            self.progress = replace(self.progress, respawn_ticks=self.progress.respawn_ticks - 1)
        events = self._player.events
        events += [result for event in events for result in self._react(event)]
        events += self._collect_gems()
        if fatal := next(filter(self._is_fatal, events), None):
            events.append(replace(fatal, kind="died"))
            self.progress = replace(self.progress, falls=self.progress.falls + 1)
            self.respawn()
        return events

    def respawn(self) -> None:
        self._player.respawn()
        wait = round(RESPAWN_SECONDS * self._sim.tick_rate)
        self.progress = replace(self.progress, respawn_ticks=wait)

    def _is_fatal(self, event: Event) -> bool:
        if event.kind == "stuck" and math.dist(event.position, self._player.spawn_point) < 1e-3:
            return False  # Respawning would only bury it again, so it waits to be freed.
        return event.kind in FATAL_KINDS

    def _react(self, event: Event) -> Iterator[Event]:
        progress, world = self.progress, self._sim.world
        match event.kind, event.name:
            case "reached_goal", _ if progress.finished_at is None:
                self.progress = replace(progress, finished_at=event.tick)
                yield replace(event, kind="finished")
            case "entered_zone", "checkpoint" if event.shape not in (None, progress.checkpoint):
                assert event.shape is not None
                self._player.spawn_point = self._base_of(event.shape)
                self.progress = replace(progress, checkpoint=event.shape)
                yield replace(event, kind="checkpoint")
            case "entered_zone", "switch" if not progress.switched:
                self.progress = replace(progress, switched=True)
                for door in [key for key, shape in world.shapes.items() if shape.name == "door"]:
                    yield self._remove(door, "opened")
            case "hit_ceiling", "breakable" if event.shape in world.shapes:
                assert event.shape is not None
                yield self._remove(event.shape, "broke")

    def _remove(self, shape: int, kind: str) -> Event:
        event = Event(kind, self._sim.tick, self._base_of(shape))
        self._sim.world.remove(shape)
        return event

    def _base_of(self, shape: int) -> tuple[float, float, float]:
        world = self._sim.world
        x0, _, z0, x1, _, z1 = world.shapes[shape].bounds
        x, y, z = world.position_of(shape)
        return x + (x1 - x0) / 2, y, z + (z1 - z0) / 2 if self._sim.level.is_height_map else 0.0

    def _collect_gems(self) -> Iterator[Event]:
        if not self.gems:
            return
        (x, y, z), (width, height) = self._player.position, self._player.size
        reach = width / 2 + _GEM_RADIUS
        for index, gem in self.gems.within((x - reach, y - 2 * _GEM_RADIUS, x + reach, y + height)):
            if index not in self.progress.gems and abs(gem.z - z) <= reach:
                self.progress = replace(self.progress, gems=self.progress.gems | {index})
                yield Event("collected", self._sim.tick, (gem.x, gem.y + _GEM_RADIUS, gem.z))
