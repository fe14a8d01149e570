# compiled by mypyc
"""Search nodes, which are exact states, and scripts, which are inputs to play from one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from surefoot._search.rollout.inputs import NEUTRAL, Inputs
from surefoot._simulation.probe import Probe

if TYPE_CHECKING:
    from mypy_extensions import i64


class SearchNode:
    """A state, and the inputs that lead to it from its parent.

    The search goes on only from nodes, so whatever it finds replays from the start.
    """

    def __init__(self, state: Probe, parent: SearchNode | None, inputs: Inputs) -> None:
        self.state = state
        self.tick = state.tick
        self.parent = parent
        self.inputs = inputs
        self.controls: i64 = NEUTRAL  # The last that were held.
        if inputs:
            self.controls = inputs[-1]
        elif parent is not None:
            self.controls = parent.controls


class Script:
    """Inputs to play from `start`: an approach, and then one move, from `inputs[begins]` on."""

    def __init__(self, start: SearchNode, inputs: Inputs, begins: i64) -> None:
        self.start = start
        self.inputs = inputs
        self.begins = begins

    def with_approach(self, ticks: i64, limit: SearchNode) -> Script:
        """The same move, with at least `ticks` of approach, or else all of it since `limit`."""
        takeoff_tick = self.start.tick + self.begins
        start, inputs = rewound(self.start, self.inputs, takeoff_tick - ticks, limit)
        return Script(start, inputs, takeoff_tick - start.tick)


def rewound(
    node: SearchNode, inputs: Inputs, tick: i64, limit: SearchNode
) -> tuple[SearchNode, Inputs]:
    """An ancestor no later than `tick`, or else `limit`, and `inputs` with the way from there."""
    parts = [inputs]
    while node.tick > tick and node is not limit and node.parent is not None:
        parts.append(node.inputs)
        node = node.parent
    return node, [controls for part in reversed(parts) for controls in part]
