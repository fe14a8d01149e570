# compiled by mypyc
"""Climb by wall jumps as a person does: by sight, from wall to wall or up one wall."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._motion.body import JUMP
from surefoot._motion.event_log import FATAL, REACHED_GOAL
from surefoot._world.units import FAR
from surefoot.check._atlas import has_footing
from surefoot.check._controls import HALF_TURN, Script, turned
from surefoot.check._fan import Lead
from surefoot.check._pilot import Pilot, Trail
from surefoot.check._places import DEATH, FINISH, NOWHERE
from surefoot.check._runs import Leg

if TYPE_CHECKING:
    from mypy_extensions import i64

# The button is let go at this share of the launch speed, which costs little height.
_RELEASE_SPEED: Final = 0.3


def wall_jump_leads(
    pilot: Pilot, home: i64, leg: Leg, trail: Trail, takeoffs: list[int]
) -> list[Lead]:
    """For each way to climb, the middle one of the take-offs that end on each place."""
    leads: list[Lead] = []
    for crosses in (True, False):
        by_target: dict[int, list[Lead]] = {}
        for offset in takeoffs:
            pilot.recall(trail, offset)
            script = leg.script(offset)
            if pilot.body.held & JUMP:
                continue
            target = _climb(pilot, script, leg.controls, crosses)
            if target != NOWHERE and target != home:
                lead = Lead(leg.start, script, offset, target, leg.cost + len(script))
                lead.footfall = pilot.footfall()
                lead.is_dear = True
                by_target.setdefault(target, []).append(lead)
        leads += [found[len(found) // 2] for found in by_target.values()]
    return leads


def _climb(pilot: Pilot, script: Script, heading: i64, crosses: bool) -> i64:
    """Jump, and go on off each wall while that gains height. `script` gets the controls."""
    body, pace = pilot.body, pilot.pace
    button: i64 = JUMP
    highest: i64 = -FAR
    released_for: i64 = 0
    on_wall_for: i64 = 0
    for _ in range(pace.longest_flight):
        script.append(heading | button)
        pilot.step(heading | button)
        if body.happened & FATAL:
            return DEATH
        if body.happened & REACHED_GOAL or has_footing(body):
            if highest == -FAR:
                break  # It met no wall, so it is only a plain jump.
            return FINISH if body.happened & REACHED_GOAL else pilot.atlas.place_of(body)
        released_for = 0 if button else released_for + 1
        on_wall_for = on_wall_for + 1 if body.wall_grace else 0
        if button and body.vy <= _RELEASE_SPEED * body.tuning.launch_speed:
            button = 0
        elif released_for >= 2 * pace.steady and on_wall_for >= pace.steady and body.y > highest:
            button, highest = JUMP, body.y
            heading = turned(heading, HALF_TURN) if crosses else heading
    return NOWHERE
