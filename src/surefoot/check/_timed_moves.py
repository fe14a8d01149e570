"""List a route's jumps and timed runs, with the window of every input."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from surefoot import Event
from surefoot._search.context import SearchContext
from surefoot._search.rollout.double_errors import survives_double_errors
from surefoot._search.rollout.inputs import NEUTRAL, as_arguments, heading_of
from surefoot._search.rollout.nodes import Script, rewound
from surefoot._search.rollout.timed_inputs import InputKind, TimedInput
from surefoot._search.rollout.windows import TimedMove
from surefoot._search.surfaces.patch import point
from surefoot._simulation.probe import Probe
from surefoot.check._arrivals import Arrival
from surefoot.check._positions import position_of
from surefoot.check._report import Jump, MoveKind, Timing, Vector

_LAUNCHES = ("jumped", "dashed")
_LANDINGS = ("landed", "bounced", "grabbed_ladder")
# A move of several presses is named after the first of these that it has.
_NOTABLE: tuple[MoveKind, ...] = ("wall", "air", "dash")
_NAMES = {InputKind.SET_OFF: "set off", InputKind.PASS: "run past", InputKind.AIM: "aim"}
_TOGETHER = "two inputs together"


def timed_moves(
    finish: Arrival, path: Sequence[Vector], events: Sequence[list[Event]], context: SearchContext
) -> tuple[list[Jump], list[Jump]]:
    """The jumps, and the runs, on the way to `finish`. `path` and `events` are of its replay."""
    arrivals = [finish]
    while arrivals[-1].previous is not None:
        arrivals.append(arrivals[-1].previous)
    lister = _MoveLister(path, events, context)
    moves = [move for pair in pairwise(reversed(arrivals)) for move in lister.between(*pair)]
    moves.sort(key=lambda move: move.tick)
    return [m for m in moves if m.kind != "run"], [m for m in moves if m.kind == "run"]


class _MoveLister:
    def __init__(
        self, path: Sequence[Vector], events: Sequence[list[Event]], context: SearchContext
    ) -> None:
        self._path, self._events, self._context = path, events, context
        self._widest = context.durations.max_window

    def between(self, before: Arrival, after: Arrival) -> Iterator[Jump]:
        """The timed runs and auto-jumps of the approach, and then the move itself."""
        first, last = before.node.tick, min(after.node.tick, len(self._events))
        if first >= last:  # The replay met a goal sooner.
            return
        in_move: list[Timing] = []
        for timing, until in self._timings(before, after):
            if until is None:
                in_move.append(timing)
            elif timing.window_ticks < self._widest:
                yield self._move("run", timing.tick, min(until, last), [timing])

        takeoff = min(after.takeoff_tick, last)
        for tick in self._ticks_with(_LAUNCHES, first, takeoff):
            landing = next(self._ticks_with(_LANDINGS, tick + 1, last), last - 1) + 1
            if landing > takeoff:
                takeoff = tick
                break
            yield self._move(self._kind(tick, landing), tick, landing, [])

        if launches := list(self._ticks_with(_LAUNCHES, takeoff, last)):
            *earlier, final = self._jumps(launches, last, in_move)
            yield from earlier
            # The replay stops at a goal in mid-air, but the windows are for the landing beyond it.
            state = after.node.state
            yield replace(final, landing=position_of(point(state.x, state.y, state.z)))
        elif tight := [timing for timing in in_move if timing.window_ticks < self._widest]:
            falls = self._path[last][1] < self._path[takeoff][1] or any(
                self._ticks_with(_LANDINGS, takeoff, last)
            )
            if falls:
                yield self._move("drop", takeoff, last, in_move)
            else:
                yield self._move("run", tight[0].tick, last, in_move)

    def _jumps(self, launches: list[int], last: int, timings: list[Timing]) -> Iterator[Jump]:
        """One flight, cut at each wall jump. Each has the inputs that lead up to it."""
        starts = [tick for tick in launches if tick == launches[0] or self._is_off_wall(tick)]
        spans = pairwise([-1, *starts[:-1], last])
        for (tick, end), (after, until) in zip(pairwise([*starts, last]), spans, strict=True):
            own = [timing for timing in timings if after < timing.tick <= until]
            yield self._move(self._kind(tick, end), tick, end, own)

    def _timings(self, before: Arrival, after: Arrival) -> Iterator[tuple[Timing, int | None]]:
        """Each input, with the tick by which it has had its effect, unless it affects the move."""
        context, takeoff = self._context, after.takeoff_tick
        start, inputs = rewound(after.node, [], takeoff, context.start)
        timed_move = TimedMove(
            context.rollout,
            Script(start, inputs, takeoff - start.tick),
            before.surface.id,
            after.surface.id,
            before.node.tick,
            context.start,
            context.durations.fine_shift,
            self._widest,
        )
        origin = timed_move.move.script.start.tick
        for timed in timed_move.inputs:
            index = timed.index
            if timed.kind is InputKind.PASS:  # It has no tick of its own.
                index = self._nearest_to_mover(timed_move.move.states, index, timed.until)
            if (tick := origin + index) < len(self._events):
                name, window = _name(timed), timed_move.window_of(timed)
                timing = Timing(name, tick, self._path[tick], window, self._ms(window))
                yield timing, None if timed.affects_move else origin + timed.until
        most = context.durations.brittle_window
        if takeoff < len(self._events) and timed_move.window() > most:
            if not survives_double_errors(timed_move.move, self._last_landing(before) - origin):
                yield Timing(_TOGETHER, takeoff, self._path[takeoff], most, self._ms(most)), None

    def _last_landing(self, arrival: Arrival) -> int:
        """From a jump. Easy drops are not listed, so their inputs count with the next move's."""
        while arrival.previous and not any(
            self._ticks_with(_LAUNCHES, arrival.takeoff_tick, arrival.node.tick)
        ):
            arrival = arrival.previous
        return arrival.node.tick

    def _nearest_to_mover(self, states: Sequence[Probe], first: int, end: int) -> int:
        def gap(index: int) -> float:
            feet = point(states[index].x, states[index].y, states[index].z)
            return min(sweep.bounds.gap_to(feet) for sweep in self._context.surface_map.sweeps)

        return min(range(first, end), key=gap)

    def _ticks_with(self, kinds: tuple[str, ...], first: int, end: int) -> Iterator[int]:
        events = self._events
        return (t for t in range(first, end) for event in events[t] if event.kind in kinds)

    def _is_off_wall(self, tick: int) -> bool:
        return any(event.jump == "wall" for event in self._events[tick])

    def _kind(self, first: int, end: int) -> MoveKind:
        made = (event for tick in range(first, end) for event in self._events[tick])
        kinds: list[MoveKind] = [event.jump or "dash" for event in made if event.kind in _LAUNCHES]
        return next((kind for kind in _NOTABLE if kind in kinds), kinds[0])

    def _move(self, kind: MoveKind, tick: int, end: int, timings: list[Timing]) -> Jump:
        window = min((timing.window_ticks for timing in timings), default=self._widest)
        takeoff, landing = self._path[tick], self._path[end]
        return Jump(takeoff, landing, window, self._ms(window), kind, tick, end, tuple(timings))

    def _ms(self, ticks: int) -> float:
        return round(ticks * 1000 / self._context.tuning.rate, 1)


def _name(timed: TimedInput) -> str:
    if timed.kind in _NAMES:
        return _NAMES[timed.kind]
    for verb, buttons in (("press", timed.pressed), ("release", timed.released)):
        if buttons:
            return f"{verb} {next(iter(as_arguments(buttons)))}"
    if timed.is_in_move:
        return "steer"
    if heading_of(timed.after) == NEUTRAL:
        return "stop"
    return "aim" if timed.chooses_lane else "turn"
