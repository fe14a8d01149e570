# compiled by mypyc
"""Find out, by trying each for one tick, which buttons a game's own moves answer to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._search.rollout.rollout import Rollout
from surefoot._simulation.probe import ACTION, DASH, DOWN, JUMP, UP, Probe

if TYPE_CHECKING:
    from mypy_extensions import i64


def own_presses(rollout: Rollout, state: Probe, controls: i64) -> list[int]:
    """`controls` with more buttons: one choice for each different thing that then happens.

    It leaves out the jumps and dashes that the feel itself has. The rollout is left at `state`.
    """
    tuning, buttons = state.tuning_in_force, [0, ACTION]
    if tuning.manual_jump and not state.dashes_left:
        buttons.append(DASH)
    if tuning.manual_jump and not (state.has_footing or state.can_jump_in_air):
        buttons.append(JUMP)
    outcomes: dict[tuple[float, ...], int] = {}
    for aim in [0] if controls & (UP | DOWN) else [0, UP, DOWN]:
        for button in buttons:
            if not button & controls:
                rollout.load(state)
                rollout.step(controls | button | aim)
                probe = rollout.probe
                motion = [float(probe.x), float(probe.y), float(probe.z), probe.vx, probe.vy]
                motion += [probe.vz, *probe.own_memory()]
                outcomes.setdefault(tuple(motion), controls | button | aim)
    rollout.load(state)
    return list(outcomes.values())[1:]
