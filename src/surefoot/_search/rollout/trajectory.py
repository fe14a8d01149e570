# compiled by mypyc
"""What is kept of a rollout: every state along it, or just its take-off and landing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._simulation.probe import Probe

if TYPE_CHECKING:
    from mypy_extensions import i64


class MotionSample:
    """Where the feet were on one tick, and how fast they went across."""

    def __init__(self, probe: Probe) -> None:
        self.x = probe.x
        self.y = probe.y
        self.z = probe.z
        self.vx = probe.vx
        self.vz = probe.vz
        self.tick = probe.tick


class Trajectory:
    """`states[i]` is the state after i ticks. The probes are reused, as new ones are dear."""

    def __init__(self) -> None:
        self.states: list[Probe] = []
        self._length: i64 = 0

    def clear(self) -> None:
        self._length = 0

    def add(self, probe: Probe) -> None:
        if self._length < len(self.states):
            self.states[self._length].become(probe)
        else:
            self.states.append(probe.copy())
        self._length += 1
