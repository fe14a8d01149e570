# compiled by mypyc
"""Climb by wall jumps as a person does: by sight, from wall to wall or up one wall."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from surefoot._search.links.link import CandidateLink, Link
from surefoot._search.links.runs import Run
from surefoot._search.rollout.inputs import HALF_TURN, Inputs, turned
from surefoot._search.rollout.rollout import AIRBORNE, Rollout
from surefoot._search.rollout.trajectory import MotionSample, Trajectory
from surefoot._search.surfaces.surface import DEATH, NOWHERE
from surefoot._simulation.probe import JUMP
from surefoot._world.units import FAR

if TYPE_CHECKING:
    from mypy_extensions import i64

# The button is let go at this share of the launch speed, which costs little height.
_RELEASE_SPEED: Final = 0.3


def wall_jump_links(
    rollout: Rollout, source: i64, run: Run, trajectory: Trajectory, takeoffs: list[int]
) -> list[CandidateLink]:
    """For each way to climb, the middle one of the take-offs that end on each surface."""
    candidates: list[CandidateLink] = []
    for crosses in (True, False):
        by_target: dict[int, list[Link]] = {}
        for offset in takeoffs:
            state = trajectory.states[offset]
            if state.buttons & JUMP:
                continue
            rollout.load(state)
            target, inputs = _climb(rollout, run.controls, crosses)
            if target != NOWHERE and target != source:
                takeoff, landing = MotionSample(state), MotionSample(rollout.probe)
                link = Link(source, target, run.script(offset, inputs), takeoff, landing)
                by_target.setdefault(target, []).append(link)
        for links in by_target.values():
            link = links[len(links) // 2]
            candidates.append(CandidateLink(link, run.cost + len(link.script.inputs), is_long=True))
    return candidates


def _climb(rollout: Rollout, heading: i64, crosses: bool) -> tuple[i64, Inputs]:
    """Jump, and go on off each wall while that gains height. Returns where it ends, and how."""
    probe, reaction = rollout.probe, rollout.durations.steering_window
    inputs: Inputs = []
    button: i64 = JUMP
    highest_jump: i64 = -FAR
    released_for: i64 = 0
    on_wall_for: i64 = 0
    for _ in range(rollout.durations.longest_flight):
        inputs.append(heading | button)
        rollout.step(heading | button)
        end = rollout.contact(True)
        if end != AIRBORNE:
            # If it met no wall it is a plain jump, which the templates have found.
            return end if end == DEATH or highest_jump != -FAR else NOWHERE, inputs
        released_for = 0 if button else released_for + 1
        on_wall_for = on_wall_for + 1 if probe.wall else 0
        if button and probe.vy <= _RELEASE_SPEED * rollout.tuning.launch_speed:
            button = 0
        # Pressing a little after it could leaves the press room to come early.
        elif released_for >= 2 * reaction and on_wall_for >= reaction and probe.y > highest_jump:
            button, highest_jump = JUMP, probe.y
            heading = turned(heading, HALF_TURN) if crosses else heading
    return NOWHERE, inputs
