"""What dying and reaching the goal mean in the playground. The library leaves both to a game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from surefoot import Character, Event
from surefoot._motion.event_log import FATAL_KINDS

_RESPAWN_SECONDS = 0.4


@dataclass(frozen=True)
class RunStatus:
    """How a run is going. For `respawn_ticks` more, the character ignores the controls."""

    falls: int = 0
    respawn_ticks: int = 0
    finished_at: int | None = None

    def respawned(self, tick_rate: int) -> Self:
        return replace(self, respawn_ticks=round(_RESPAWN_SECONDS * tick_rate))


def judge_tick(
    attempt: RunStatus, player: Character, events: Sequence[Event], tick_rate: int
) -> tuple[RunStatus, list[Event]]:
    """Respawn the player if these events killed it. The new events are "finished" and "died"."""
    verdicts = []
    if attempt.respawn_ticks:
        attempt = replace(attempt, respawn_ticks=attempt.respawn_ticks - 1)
    goal = next((event for event in events if event.kind == "reached_goal"), None)
    if goal and attempt.finished_at is None:
        attempt = replace(attempt, finished_at=goal.tick)
        verdicts.append(replace(goal, kind="finished"))
    if fatal := next((event for event in events if _is_fatal(event, player)), None):
        player.respawn()
        attempt = replace(attempt, falls=attempt.falls + 1).respawned(tick_rate)
        verdicts.append(replace(fatal, kind="died"))
    return attempt, verdicts


def _is_fatal(event: Event, player: Character) -> bool:
    if event.kind == "stuck" and math.dist(event.position, player.spawn_point) < 1e-3:
        return False  # Respawning would only bury it again, so it waits to be freed.
    return event.kind in FATAL_KINDS
