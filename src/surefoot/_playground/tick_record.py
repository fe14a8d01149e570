"""One tick, as the playground remembers it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from surefoot import Event, Feel, Snapshot
from surefoot._playground.power_ups import PowerUp
from surefoot._playground.respawn_and_goal import RunStatus

TickControls = Mapping[str, Any]
Vector = tuple[float, float, float]


@dataclass(frozen=True)
class TickRecord:
    """The state after a tick. `pressed` is whether jump went down on it."""

    snapshot: Snapshot
    attempt: RunStatus
    feel: Feel  # As tuned, without the power-ups.
    power_ups: tuple[PowerUp, ...]
    controls: TickControls
    pressed: bool
    position: Vector
    has_footing: bool
    pose: str
    events: Sequence[Event]
    pack: Snapshot | None = None  # Of the followers' simulation, once there is one.

    @property
    def tick(self) -> int:
        return self.snapshot.tick

    def event(self, kind: str) -> Event | None:
        return next((event for event in self.events if event.kind == kind), None)
