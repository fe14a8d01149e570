"""One run through a level: the simulation, the rules, and a past to rewind through."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Self

from surefoot import Event, Feel, Level, Move, Replay, Simulation
from surefoot._motion.event_log import FATAL_KINDS
from surefoot._playground.rules import Rules
from surefoot._playground.tick_record import Controls, TickRecord, Vector

_REMEMBERED_TICKS = 3_600
_FORECAST_SECONDS = 1.5
# A tick this close to due is run now, so that rounding in `sim.advance` never runs it unrecorded.
_MARGIN = 1e-3


class Game:
    """With a `script`, the inputs come from it and the game stops at its end."""

    def __init__(
        self,
        level: Level,
        feel: Feel,
        start: Sequence[float] | None = None,
        *,
        tick_rate: int = 60,
        script: Sequence[Controls] | None = None,
        moves: Sequence[Move] = (),
    ) -> None:
        self.level, self.script, self.moves = level, script, moves
        self.sim = Simulation(level, tick_rate, max_catch_up=0)
        self.player = self.sim.spawn(feel, start, moves=moves)
        self.rules = Rules(self.sim, self.player)
        self.history: deque[TickRecord] = deque(maxlen=_REMEMBERED_TICKS)
        self._start = self.player.spawn_point
        self._inputs: list[Controls] = []
        self._fresh_events: list[Event] = []
        self._phase = 0.0  # How much of the next tick has passed.
        self._remember({}, False, [])

    @classmethod
    def of_replay(cls, replay: Replay, moves: Sequence[Move] = ()) -> Self:
        level, rate = replay.level, replay.tick_rate
        return cls(
            level, replay.feel, replay.start, tick_rate=rate, script=replay.inputs, moves=moves
        )

    @property
    def over(self) -> bool:
        return self.script is not None and self.sim.tick >= len(self.script)

    @property
    def seconds(self) -> float:
        return (self.sim.tick + self._phase) / self.sim.tick_rate

    @property
    def feet(self) -> Vector:
        """Where to draw the character: smoothly while running, exactly while stepping."""
        return self.player.draw_position

    def advance(self, dt: float, controls: Callable[[], Controls] = dict) -> None:
        """Let time pass, asking for the controls of each tick that it holds."""
        due = self._phase + dt * self.sim.tick_rate
        while due > 1 - _MARGIN and not self.over:
            self.step(controls())
            due -= 1
        if not self.over:
            due = max(due, self._phase)
            self.sim.advance((due - self._phase) / self.sim.tick_rate)
            self._phase = due

    def step(self, controls: Controls) -> None:
        """Run to the end of the next tick."""
        if self.over:
            return
        if self.script is not None:
            controls = self.script[self.sim.tick]
        if self.rules.progress.respawn_ticks:
            controls = {}
        before = self.history[-1].controls
        controls = before if controls == before else controls  # Reused, to save memory.
        self._inputs.append(controls)
        self.player.control(**controls)
        self.sim.advance((1 - self._phase) / self.sim.tick_rate)
        self._phase = 0.0
        self.sim.world._blend = 1.0  # Draw this very tick, until time runs on again.
        events = self.rules.apply()
        self._fresh_events += events
        self._remember(controls, bool(controls.get("jump") and not before.get("jump")), events)

    def step_back(self) -> None:
        """Undo a tick. The feel stays as it is now, so that a jump can be tried again with it."""
        if len(self.history) > 1:
            self.history.pop()
            self._inputs.pop()
        feel, record = self.player.feel, self.history[-1]
        self.sim.restore(record.snapshot)
        self.rules.progress = record.progress
        self._phase = 0.0
        if self.player.feel != feel:
            self.player.feel = feel

    def take_events(self) -> list[Event]:
        """The events since the last call, for sound and particles."""
        events, self._fresh_events = self._fresh_events, []
        return events

    def recent(self, ticks: int) -> list[TickRecord]:
        """The last ticks, oldest first."""
        return list(islice(reversed(self.history), ticks))[::-1]

    def forecast(self) -> list[Vector]:
        """The path to the next landing with the controls as they are; from the ground, a jump's."""
        player, saved = self.player, self.sim.snapshot()
        controls = dict(self.history[-1].controls)
        if player.grounded:
            player.control(**controls | {"jump": False})
            controls["jump"] = True
        player.control(**controls)
        path = [player.position]
        for _ in range(round(_FORECAST_SECONDS * self.sim.tick_rate)):
            self.sim.step()
            path.append(player.position)
            if player.grounded or any(event.kind in FATAL_KINDS for event in player.events):
                break
        self.sim.restore(saved)
        return path

    def as_replay(self) -> Replay:
        """The run so far. It holds only inputs: not a change of feel, nor a respawn by hand."""
        feel, names = self.player.feel, [type(move).__name__ for move in self.moves]
        return Replay(self.level, feel, self._inputs, self.sim.tick_rate, self._start, names)

    def _remember(self, controls: Controls, pressed: bool, events: list[Event]) -> None:
        player, progress = self.player, self.rules.progress
        has_footing = player.grounded or player.pose in ("climb", "hang", "pull_up")
        state = player.position, has_footing, player.pose, events
        self.history.append(TickRecord(self.sim.snapshot(), progress, controls, pressed, *state))
