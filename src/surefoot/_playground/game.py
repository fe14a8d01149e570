"""One run through a level: the simulation, how the run is going, and a past to rewind through."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Self

from surefoot import Event, Feel, Level, Move, Replay, Simulation, load_progress, save_progress
from surefoot._motion.body import ACTION, DASH, DOWN, JUMP, UP
from surefoot._motion.event_log import FATAL_KINDS
from surefoot._playground.pack import Pack
from surefoot._playground.power_ups import PowerUp, powered, with_new
from surefoot._playground.respawn_and_goal import RunStatus, judge_tick
from surefoot._playground.rule_looks import RuleLooks
from surefoot._playground.tick_record import TickControls, TickRecord, Vector
from surefoot.nav import Navigator

_REMEMBERED_TICKS = 3_600
_FORECAST_SECONDS = 1.5
# A tick this close to due is run now, so that rounding in `sim.advance` never runs it unrecorded.
_MARGIN = 1e-3
_HEAD_START = 6  # Tiles between a new chaser and the player, where the player's trail allows.
_BUTTONS = {"jump": JUMP, "dash": DASH, "up": UP, "down": DOWN, "action": ACTION}


class Game:
    """With a `script`, the inputs come from it and the game stops at its end."""

    def __init__(
        self,
        level: Level,
        feel: Feel,
        start: Sequence[float] | None = None,
        *,
        tick_rate: int = 60,
        script: Sequence[TickControls] | None = None,
        moves: Sequence[Move] = (),
        progress: Mapping[str, Any] | None = None,
        has_companion: bool = False,
    ) -> None:
        self.level, self.script, self.moves, self._progress = level, script, moves, progress
        self.sim = Simulation(level, tick_rate, max_catch_up=0)
        self.player = self.sim.spawn(feel, start, moves=moves)
        if progress is not None:
            load_progress(self.player, progress)
        self.attempt = RunStatus()
        self.power_ups: tuple[PowerUp, ...] = ()
        self._feel = feel
        self.history: deque[TickRecord] = deque(maxlen=_REMEMBERED_TICKS)
        self.start = self.player.spawn_point
        self._inputs: list[TickControls] = []
        self._fresh_events: list[Event] = []
        self._phase = 0.0  # How much of the next tick has passed.
        self.guide = Navigator(self.player)
        self.destination: Vector = self.start  # Where the guide was last sent.
        self.pack: Pack | None = None
        if has_companion:
            self.ensure_pack().add(self.start, is_companion=True)
        self._remember({}, False, [])

    @classmethod
    def of_replay(cls, replay: Replay, moves: Sequence[Move] = ()) -> Self:
        return cls(
            replay.level,
            replay.feel,
            replay.start,
            tick_rate=replay.tick_rate,
            script=replay.inputs,
            moves=moves,
            progress=replay.progress,
        )

    @cached_property
    def looks(self) -> RuleLooks:
        return RuleLooks(self.level, self.sim._level_state.things)

    @property
    def feel(self) -> Feel:
        """The feel to tune and to save. The player's has its power-ups on top of this."""
        return self._feel

    @feel.setter
    def feel(self, feel: Feel) -> None:
        self._feel = feel
        self.player._set_own_feel(powered(feel, self.power_ups, self.sim.tick))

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

    @property
    def is_guided(self) -> bool:
        """Whether the player is on its way to a click."""
        return self.guide.status != "idle"

    def ensure_pack(self) -> Pack:
        self.pack = self.pack or Pack(self.player)
        return self.pack

    def add_chaser(self) -> None:
        """Back along the player's trail, or else at its checkpoint."""
        trail = (each.position for each in reversed(self.history) if each.has_footing)
        far = (at for at in trail if math.dist(at, self.player.position) >= _HEAD_START)
        self.ensure_pack().add(next(far, self.player.spawn_point))

    def walk_to(self, place: Vector) -> None:
        self.guide.go_to(place)
        self.destination = place

    def advance(self, dt: float, controls: Callable[[], TickControls] = dict) -> None:
        """Let time pass, asking for the controls of each tick that it holds."""
        due = self._phase + dt * self.sim.tick_rate
        while due > 1 - _MARGIN and not self.over:
            self.step(controls())
            due -= 1
        if not self.over:
            due = max(due, self._phase)
            self.sim.advance((due - self._phase) / self.sim.tick_rate)
            self._phase = due
            if self.pack:
                self.pack.sim.world._blend = due

    def step(self, controls: TickControls) -> None:
        """Run to the end of the next tick."""
        if self.over:
            return
        if self.script is not None:
            controls = self.script[self.sim.tick]
        elif self.attempt.respawn_ticks:  # A recording has this pause among its inputs.
            controls = {}
        if self.is_guided:
            controls = self._guided(is_overruled=bool(controls))
        if self.pack:
            self.pack.step(controls)
        before = self.history[-1].controls
        controls = before if controls == before else controls  # Reused, to save memory.
        self._inputs.append(controls)
        self.player.control(**controls)
        self.sim.advance((1 - self._phase) / self.sim.tick_rate)
        self._phase = 0.0
        self.sim.world._blend = 1.0  # Draw this very tick, until time runs on again.
        events, rate = self.player.events, self.sim.tick_rate
        self.power_ups = with_new(self.power_ups, events, rate)
        self.attempt, verdicts = judge_tick(self.attempt, self.player, events, rate)
        events += [*verdicts, *self.looks.cues(events)]
        self._fresh_events += events
        self._remember(controls, bool(controls.get("jump") and not before.get("jump")), events)

    def step_back(self) -> None:
        """Undo a tick. The feel stays as it is now, so that a jump can be tried again with it."""
        if len(self.history) > 1:
            self.history.pop()
            self._inputs.pop()
        record = self.history[-1]
        self.sim.restore(record.snapshot)
        if self.pack and record.pack:
            self.pack.sim.restore(record.pack)
        else:
            self.pack = None
        self.attempt, self.power_ups, self._phase = record.attempt, record.power_ups, 0.0
        if record.feel != self.feel:
            self.feel = self._feel

    def respawn(self) -> None:
        self.player.respawn()
        self.attempt = self.attempt.respawned(self.sim.tick_rate)

    def go_on_from(self, old: "Game") -> None:
        """Before the first tick: take up a run in an earlier version of this level."""
        load_progress(self.player, save_progress(old.player))
        self.player.teleport(old.player.position)
        if self.player.stuck:
            self.player.respawn()
        self.keep_power_ups_of(old)

    def keep_power_ups_of(self, old: "Game") -> None:
        """Before the first tick: begin with those whose rules this level still has."""
        names = dict.fromkeys(each.rule.on for each in old.power_ups)
        rules = [rule for name in names for rule in self.level.rules if rule.on == name]
        self.power_ups = tuple(PowerUp(0, rule) for rule in rules if rule.feel and not rule.lasts)
        self.feel = self._feel
        self.history.clear()
        self._remember({}, False, [])

    def take_events(self) -> list[Event]:
        """The events since the last call, for sound and particles."""
        events, self._fresh_events = self._fresh_events, []
        return events

    def recent(self, ticks: int) -> list[TickRecord]:
        """The last ticks, oldest first."""
        return list(islice(reversed(self.history), ticks))[::-1]

    def forecast(self) -> list[Vector]:
        """The path to the next landing with the controls as they are; from the ground, a jump's."""
        if self.is_guided:
            return [self.player.position]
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
        feel = powered(self.feel, self.power_ups, 0)
        names = [type(move).__name__ for move in self.moves]
        rate = self.sim.tick_rate
        return Replay(self.level, feel, self._inputs, rate, self.start, names, self._progress)

    def _guided(self, is_overruled: bool) -> TickControls:
        """The controls that the guide has set for this tick, so that a recording holds them too."""
        actor = self.player._actor
        if is_overruled or self.attempt.respawn_ticks or self.guide.status == "arrived":
            self.sim._navigation.release(actor.number)
        held = {name: bool(actor.held & bit) for name, bit in _BUTTONS.items()}
        controls = {"x": actor.input_x, "z": actor.input_z, **held}
        return {name: value for name, value in controls.items() if value}

    def _remember(self, controls: TickControls, pressed: bool, events: list[Event]) -> None:
        player = self.player
        record = TickRecord(
            self.sim.snapshot(),
            self.attempt,
            self.feel,
            self.power_ups,
            controls,
            pressed,
            player.position,
            has_footing=player.grounded or player.pose in ("climb", "hang", "pull_up"),
            pose=player.pose,
            events=events,
            pack=self.pack.sim.snapshot() if self.pack else None,
        )
        self.history.append(record)
