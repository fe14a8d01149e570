"""Hold the checker to a search by brute force, on tiny random games.

python tests/check/cross_check.py COUNT [FIRST_SEED]
"""

import sys
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from check.blind_player import BlindPlayer
from check.drawn_games import FATAL, play
from check.random_games import random_game

from surefoot.check import check_level

FAULTS = {
    "raised",
    "missed route",
    "false route",
    "false trap",
    "trap with no way in",
    "missed trap",
}
MOST_STATES = 400
# In ticks. Where brute force finds a route, the checker has its whole default budget.
ROUTE_BUDGET = 500_000
TRAP_BUDGET = 200_000


def findings(seed):
    """The verdict on one game, and whatever else there is to count."""
    level, feel = random_game(seed)
    report = check_level(level, feel, budget=ROUTE_BUDGET, quick=True)
    if not report.passable:
        if not (route := BlindPlayer(level, feel).find_route(MOST_STATES)):
            return [report.verdict]
        report = check_level(level, feel, quick=True)
        if not report.passable:
            # The checker does not die in order to let time pass.
            dies = FATAL & play(report, route)[1]
            return [report.verdict, "missed a route with a death" if dies else "missed route"]
    if not BlindPlayer(level, feel, report.inputs).has_won:
        return ["passable", "false route"]
    return ["passable", *_trap_findings(check_level(level, feel, budget=TRAP_BUDGET))]


def _trap_findings(report):
    if not report.exhausted:
        return
    yield "searched for traps" if report.passable else "missed route"
    for trap in report.traps:
        player = BlindPlayer(report.level, report.feel, trap.inputs)
        yield "trap" if trap.inputs else "trap with no way in"
        if trap.inputs and (player.has_won or player.find_route(MOST_STATES)):
            yield "false trap"
    if not report.traps and _gets_stuck(report.level, report.feel, MOST_STATES // 2):
        yield "missed trap"


def _gets_stuck(level, feel, most_states):
    """Whether a random walk ends where brute force, coarse as it is, runs out of states."""
    player = BlindPlayer(level, feel)
    player.wander(12)
    if player.has_won or player.find_route(most_states) or not player.is_exhausted:
        return False
    return bool(BlindPlayer(level, feel).find_route(most_states))


def main(count, first=0):
    counts = Counter()
    for seed in range(first, first + count):
        try:
            found = findings(seed)
        except Exception:
            traceback.print_exc(limit=-3)
            found = ["raised"]
        counts.update(found)
        if set(found) - {"passable", "no_route", "budget_spent", "searched for traps", "trap"}:
            print(f"seed {seed}: {', '.join(found)}", flush=True)
    print(f"{count} levels: {', '.join(f'{n} {name}' for name, n in counts.most_common())}")
    return bool(FAULTS & counts.keys())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
