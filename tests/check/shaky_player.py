"""Play a report's moves with every input a little early or late, in the public simulation."""

import random

from check.brute_force import FATAL

from surefoot import Box, Simulation
from surefoot._search.context import SearchContext
from surefoot._world.units import to_units

NOISE = 0.035  # The standard deviation of a player's timing, in seconds.
EASY_MS = 300
LEAD = 30  # The ticks of approach that have noise too. Before that, a player corrects by sight.
PATIENCE = 120
LANDINGS = ("landed", "bounced", "grabbed_ladder")


def easy_moves(report):
    """(since, first, last) for each run and flight that has inputs, all of them easy."""
    flights = []
    for move in sorted((*report.jumps, *report.runs), key=lambda move: move.tick):
        if move.kind == "wall" and flights and flights[-1][-1].landing_tick == move.tick:
            flights[-1].append(move)
        else:
            flights.append([move])
    landed = 0
    for flight in flights:
        first, last = flight[0], flight[-1]
        if any(move.timings for move in flight) and all(m.window_ms >= EASY_MS for m in flight):
            yield min(first.tick, max(landed, first.tick - LEAD)), first, last
        landed = landed if last.kind == "run" else last.landing_tick


def with_noise(inputs, since, end, rng, tick_rate):
    """Each change from `since` to `end` is shifted by itself. They stay in order."""
    shaky, earliest = list(inputs[:since]) or [{}], 0
    for tick in range(since, end):
        if inputs[tick] != (inputs[tick - 1] if tick else {}):
            at = max(earliest, tick + round(rng.gauss(0, NOISE * tick_rate)))
            shaky = [*(shaky + shaky[-1:] * at)[:at], inputs[tick]]
            earliest = at + 1
    return shaky


class ShakyPlayer:
    def __init__(self, report, seed=0):
        self.report, self.rng = report, random.Random(seed)
        self.floors = SearchContext(report.level, report.feel, report.tick_rate).surface_map.floors
        self.sim = Simulation(report.level, report.tick_rate)
        self.player = self.sim.spawn(report.feel)
        self.snapshots = []
        for controls in report.inputs:
            self.snapshots.append(self.sim.snapshot())
            self.player.control(**controls)
            self.sim.step()

    def success_rates(self, tries):
        """Each easy move, with the share of tries that end where the route's does."""
        report = self.report
        for since, first, last in easy_moves(report):
            expected = self._ending(report.inputs, since, first, last, stops_at_goal=False)
            endings = [
                self._ending(
                    with_noise(report.inputs, since, last.landing_tick, self.rng, report.tick_rate),
                    since,
                    first,
                    last,
                )
                for _ in range(tries)
            ]
            yield first, sum(ending in {expected, "goal"} - {"death"} for ending in endings) / tries

    def _ending(self, inputs, since, first, last, stops_at_goal=True):
        """The goal, death, or the surface of the landing. A run has only to stay alive."""
        start = max(0, since - 12)
        self.sim.restore(self.snapshots[start])
        is_run, has_begun = first.kind == "run", False
        for tick in range(start, last.landing_tick + (0 if is_run else PATIENCE)):
            self.player.control(**inputs[min(tick, len(inputs) - 1)])
            self.sim.step()
            for event in self.player.events:
                if event.kind in FATAL or (stops_at_goal and event.kind == "reached_goal"):
                    return "death" if event.kind in FATAL else "goal"
                only_grazed = event.kind == "landed" and not self.player.grounded
                if has_begun and not is_run and event.kind in LANDINGS and not only_grazed:
                    return self._surface(event)
                begins = ("left_ground",) if first.kind == "drop" else ("jumped", "dashed")
                has_begun |= event.kind in begins and tick >= since - 6
        return "alive"

    def _surface(self, event):
        shape = self.sim.world.shapes.get(event.shape)
        if event.kind != "landed" or (isinstance(shape, Box) and shape.route):
            return event.kind, event.shape
        return self.floors.floor_under(*map(to_units, self.player.position))
