# compiled by mypyc
"""All the actors in one level_state, stepped together."""

from __future__ import annotations

from surefoot._collision.level_state import LevelState
from surefoot._simulation.actor import Actor
from surefoot._simulation.lookahead import step
from surefoot._simulation.placement import refit


class Stepper:
    def __init__(self, level_state: LevelState) -> None:
        self.level_state = level_state
        self.actors: list[Actor] = []

    def run(self, ticks: int) -> None:
        """Start a new batch of events, and run `ticks` ticks."""
        level_state = self.level_state
        for actor in self.actors:
            log = actor.log
            if log:
                actor.log = []
        for _ in range(ticks):
            if level_state.disturbed:
                level_state.disturbed = False
                for actor in self.actors:
                    refit(actor)
            level_state.tick += 1
            for actor in self.actors:
                step(actor)
