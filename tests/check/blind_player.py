"""A search by brute force that knows nothing of the checker: it tries buttons from snapshots.

States that are about the same are merged, and those in the least visited tile go first.
"""

import heapq
import itertools
import random
from collections import Counter

from check.drawn_games import FATAL

from surefoot import Simulation

HOLDS = (3, 5, 7, 9)  # Ticks. They vary, so that positions fall on no grid.


class BlindPlayer:
    """It starts where `inputs` end. Death means `respawn()`."""

    def __init__(self, level, feel, inputs=()):
        self.sim = Simulation(level)
        self.player = self.sim.spawn(feel)
        self.feel = feel
        self.rng = random.Random(0)
        self.has_movers = any(getattr(shape, "route", None) for shape in level.shapes)
        self.has_action = any(rule.when == "action" for rule in level.rules)
        self.has_timers = any(rule.lasts or rule.after for rule in level.rules)
        self.is_exhausted = False
        self.has_won = any(self.hold(controls, 1) for controls in inputs)

    def hold(self, controls, ticks):
        """True if it reaches the goal alive."""
        self.player.control(**controls)
        for _ in range(ticks):
            self.sim.step()
            if events := self.player.events:
                kinds = {event.kind for event in events}
                if kinds & FATAL:
                    self.player.respawn()
                elif "reached_goal" in kinds:
                    return True
        return False

    def wander(self, moves):
        """Press buttons at random, and then let go. Returns the inputs."""
        held = [(self.rng.choice(self._options()), self.rng.randint(5, 30)) for _ in range(moves)]
        held.append(({}, 150))
        self.has_won = any(self.hold(*each) for each in held)
        return [controls for controls, ticks in held for _ in range(ticks)]

    def find_route(self, most_states):
        """Inputs that reach the goal from here, or None."""
        order, visits, seen = itertools.count(), Counter(), set()
        queue = [(0, next(order), self.sim.snapshot(), ())]
        for _ in range(most_states):
            if not queue:
                self.is_exhausted = True
                break
            _, _, saved, way = heapq.heappop(queue)
            self.sim.restore(saved)
            for controls in self._options():
                self.sim.restore(saved)
                longer = (*way, (controls, self.rng.choice(HOLDS)))
                if self.hold(*longer[-1]):
                    return [controls for controls, ticks in longer for _ in range(ticks)]
                tile, detail = self._rounded_state(controls)
                if (tile, detail) not in seen:
                    seen.add((tile, detail))
                    visits[tile] += 1
                    heapq.heappush(queue, (visits[tile], next(order), self.sim.snapshot(), longer))
        return None

    def _options(self):
        feel, ways = self.player.feel, (-1, 0, 1)
        has_depth = self.sim.level.is_height_map
        steering = [{"x": x, "z": z} for x in ways for z in (ways if has_depth else (0,))]
        buttons = [{}, {"jump": True}]
        if feel.crouch_height:
            buttons += [{"down": True}, {"down": True, "jump": True}]
        if feel.dash_charges:
            buttons += [{"dash": True}, {"dash": True, "up": True}]
        options = [way | held for way in steering for held in buttons]
        return options + [{"up": True}, {"down": True}] + [{"action": True}] * self.has_action

    def _rounded_state(self, controls):
        player = self.player
        x, y, z = player.position
        game = ()
        if self.sim.level.rules:
            shapes = tuple(self.sim.world.shapes)
            game = shapes, tuple(player.items.items()), player.feel == self.feel, player.spawn_point
        motion = round(player.vx / 5), round(player.vy / 5), round(player.vz / 5), player.pose
        charges = player.air_jumps_left, "jump" in controls
        phase = self.sim.tick // 10 % 18 if self.has_movers or self.has_timers else 0
        detail = int(x * 3), int(y * 2), int(z * 2), motion, charges, phase
        return (int(x), int(y), int(z), player.grounded, game), detail
