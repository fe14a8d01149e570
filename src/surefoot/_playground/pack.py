"""The characters that follow the player: chasers, and a companion."""

import math
from dataclasses import replace

from surefoot import Character, Simulation
from surefoot._motion.event_log import FATAL_KINDS
from surefoot._playground.tick_record import TickControls, Vector
from surefoot.nav import NavGraph, Navigator
from surefoot.nav._navigation import PLANNING_BUDGET, navigation_of

MOST_FOLLOWERS = 20
_COMPANION_DISTANCE = 2.0
_LEFT_BEHIND = 24  # A companion that is this many tiles away is brought to the player.
_NOBODY_HAS = {"the player's alone": 1}  # A rule that needs this item never runs.


class Pack:
    """The followers, in a simulation of their own, which copies the player's level on every tick.

    So they take no gem and block no door, and a recording plays alike without them. There they
    follow a stand-in, which copies the player.
    """

    def __init__(self, player: Character) -> None:
        self._player, self._game = player, player._simulation
        level = self._game.level
        rules = [
            replace(rule, needs={}, spends={})
            if rule.teleport
            else replace(rule, needs=_NOBODY_HAS)
            for rule in level.rules
        ]
        self.sim = Simulation(level.replace(rules=rules), self._game.tick_rate, max_catch_up=0)
        self.sim._level_state.tick = self._game.tick
        self._stand_in = self.sim.spawn(player.feel, player.position)
        self.companion: Character | None = None

    @property
    def followers(self) -> tuple[Character, ...]:
        return self.sim.characters[1:]

    def add(self, at: Vector, *, is_companion: bool = False) -> None:
        follower = self.sim.spawn(self._player.feel, at)
        distance = _COMPANION_DISTANCE if is_companion else 0
        Navigator(follower).go_to(self._stand_in, distance=distance)
        self.companion = follower if is_companion else self.companion

    def step(self, controls: TickControls) -> None:
        """Run the tick that the player is about to run."""
        player, stand_in = self._player, self._stand_in
        self._copy_edits()
        if stand_in.position != player.position:
            stand_in.teleport(player.position)
        stand_in.vx, stand_in.vy, stand_in.vz = player.vx, player.vy, player.vz
        stand_in.control(**controls)
        for each in self.sim.characters:
            if each.feel != player.feel:
                each.feel = player.feel
        self.sim.step()
        for each in self.followers:
            is_far = math.dist(each.position, player.position) > _LEFT_BEHIND
            if each is self.companion and is_far and player.grounded:
                each.teleport(player.position)
            elif any(event.kind in FATAL_KINDS for event in each.events):
                each.spawn_point = player.spawn_point
                each.respawn()

    def _copy_edits(self) -> None:
        state, stepper = self.sim._level_state, self.sim._stepper
        revision = state.revision
        state.restore(self._game._level_state.saved_edits())
        for actor in stepper.actors if state.revision != revision else ():
            actor.disturbed = stepper.may_have_disturbed = True  # It may have lost its floor.

    def grow_graph(self) -> NavGraph:
        """Build a little more of the navigation graph, outwards from the player."""
        graph = NavGraph(self.sim, self._player.feel)
        builder = graph._graph()
        with navigation_of(self.sim).working():
            if spot := builder.spots.spot_of(self._stand_in._actor):
                builder.add(spot)
            builder.grow(PLANNING_BUDGET)
        return graph
