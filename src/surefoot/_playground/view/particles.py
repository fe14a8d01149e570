"""Dust, sparks and confetti, thrown up by the game's events."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from surefoot import Character, Event
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour

_MOST = 200
_DRAG = 4.0
_DUST = (colours.WHITE, (240, 232, 220))
_CONFETTI = (colours.GOLD, colours.PINK, colours.TEAL, colours.GREEN, colours.WHITE)


class _Burst(NamedTuple):
    """Speeds are in tiles/s, `radius` and `lift` (above the feet) in tiles."""

    amount: int
    outwards: float
    upwards: float
    tints: Sequence[Colour] = _DUST
    radius: float = 0.16
    seconds: float = 0.4
    gravity: float = 0.0
    lift: float = 0.08


_BURSTS = {
    "jumped": _Burst(6, 2.5, 1.5),
    "landed": _Burst(10, 5, 1.2),
    "bounced": _Burst(10, 5, 5, (colours.PINK, colours.WHITE)),
    "dashed": _Burst(8, 4, 2, lift=0.5),
    "died": _Burst(22, 8, 8, (colours.CREAM, colours.RED), 0.24, 0.6, 6, 0.6),
    "broke": _Burst(12, 6, 10, (colours.WOOD, colours.WOOD_DARK), 0.18, 0.7, 30, 0.5),
    "opened": _Burst(16, 4, 8, (colours.VIOLET, colours.WHITE), 0.2, 0.7, 0, 0.5),
    "creaked": _Burst(7, 3, 0, (colours.SAND, colours.WOOD_DARK), 0.09, 0.6, 25, -0.1),
    "added": _Burst(8, 4, 3, lift=0.5),
    "got_item": _Burst(9, 5, 4, (colours.TEAL, colours.WHITE), 0.11, 0.45, lift=0.7),
    "powered_up": _Burst(24, 9, 10, (colours.ORANGE, colours.GOLD), 0.16, 0.8, 0, 0.7),
    "teleported": _Burst(20, 6, 8, (colours.VIOLET, colours.WHITE), 0.18, 0.6, 0, 0.6),
    "started_swimming": _Burst(14, 4, 11, (colours.ICE, colours.WHITE), 0.13, 0.5, 25, 0.7),
    "checkpoint": _Burst(14, 5, 7, (colours.GREEN, colours.WHITE), 0.11, 0.7, 9, 1.4),
    "finished": _Burst(70, 14, 24, _CONFETTI, 0.15, 2.0, 9, 1.5),
}
_WAKES = {  # For each pose: bursts a second, and the burst.
    "run": (7, _Burst(1, 0.5, 1.2, radius=0.11, seconds=0.3)),
    "wall_slide": (18, _Burst(1, 1, 1, radius=0.1, seconds=0.3, lift=0.7)),
    "dash": (120, _Burst(1, 0.6, 1.5, (colours.WHITE, colours.ICE), 0.3, 0.28, 0, 0.55)),
}


@dataclass
class Particle:
    position: list[float]
    velocity: list[float]
    colour: Colour
    burst: _Burst
    life: float  # From 1 down to 0.

    @property
    def radius(self) -> float:
        return self.burst.radius * math.sqrt(self.life)


class Particles:
    def __init__(self, has_depth: bool) -> None:
        self.alive: list[Particle] = []
        self._has_depth = has_depth
        self._chance = random.Random(0)
        self._wake_due = 0.0

    def update(self, player: Character, events: Iterable[Event], dt: float) -> None:
        for event in events:
            if burst := _BURSTS.get(event.kind):
                force = min(1.3, event.speed / 14) if event.kind == "landed" else 1.0
                self._throw(burst._replace(amount=round(burst.amount * force)), event.position)
        if player.pose in _WAKES:
            rate, burst = _WAKES[player.pose]
            due, self._wake_due = divmod(self._wake_due + rate * dt, 1)
            self._throw(burst._replace(amount=int(due)), player.position)
        kept = math.exp(-_DRAG * dt)
        for particle in self.alive:
            particle.life -= dt / particle.burst.seconds
            particle.velocity[1] -= particle.burst.gravity * dt
            for axis in range(3):
                particle.velocity[axis] *= kept
                particle.position[axis] += particle.velocity[axis] * dt
        self.alive = [particle for particle in self.alive[-_MOST:] if particle.life > 0]

    def _throw(self, burst: _Burst, at: Vector) -> None:
        chance = self._chance
        for _ in range(burst.amount):
            angle, speed = chance.uniform(0, math.tau), burst.outwards * chance.uniform(0.5, 1)
            depth = speed * math.sin(angle) if self._has_depth else 0.0
            velocity = [speed * math.cos(angle), burst.upwards * chance.random(), depth]
            position, life = [at[0], at[1] + burst.lift, at[2]], chance.uniform(0.7, 1)
            self.alive.append(Particle(position, velocity, chance.choice(burst.tints), burst, life))
