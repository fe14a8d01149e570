"""Animate the character from its pose and events: stride, squash and stretch, and a somersault."""

import math
from collections.abc import Iterable

import pygame

from surefoot import Character, Event
from surefoot._playground.view import colours
from surefoot._playground.view.goat import Look, goat, stance_for
from surefoot._playground.view.pen import AnchoredSprite

_SOMERSAULT_SECONDS = 0.32
_RECOVERY = 11.0
_STRETCHES = {
    "jumped": 0.25,
    "bounced": 0.4,
    "dashed": -0.25,
    "hit_ceiling": -0.15,
    "died": -0.7,
    "grabbed_ledge": 0.12,
    "stroked": 0.15,
}
_LARGEST = 400  # Pixels across, beyond which a body is drawn no larger.


class GoatAnimation:
    def __init__(self) -> None:
        self._stride = self._stretch = self._somersault = 0.0

    def update(self, player: Character, events: Iterable[Event], dt: float) -> None:
        speed = math.hypot(player.vx, player.vz, player.vy if player.pose == "climb" else 0)
        self._stride += min(speed * 2.8, 26) * dt
        self._stretch *= math.exp(-_RECOVERY * dt)
        self._somersault = max(0.0, self._somersault - dt)
        for event in events:
            if event.kind == "landed":
                self._stretch, self._somersault = -min(0.4, event.speed / 50), 0.0
            elif event.jump == "air":
                self._somersault = _SOMERSAULT_SECONDS
            elif event.kind in _STRETCHES:
                self._stretch, self._somersault = _STRETCHES[event.kind], 0.0

    def sprite(
        self, player: Character, scale: float, seconds: float, top_down: bool
    ) -> AnchoredSprite:
        x, z = player.heading if top_down else (player.facing, 0.0)
        climbing = player.pose == "climb"
        spent = player.feel.air_jumps > 0 and not player.air_jumps_left
        look = Look(
            turn=0.0 if climbing else abs(x),
            from_behind=climbing or z < -0.5,
            scarf=colours.BLUE if spent else colours.RED,
        )
        scale = min(scale, _LARGEST / player.size[0])
        drawn = goat(player.size, scale, stance_for(player.pose, self._stride, seconds), look)
        drawn = _stretched(drawn, 1 + self._stretch)
        if self._somersault:
            turned = 1 - self._somersault / _SOMERSAULT_SECONDS
            drawn = _rotated(drawn, -360 * turned, round(player.size[1] * scale / 2))
        return _mirrored(drawn) if player.facing < 0 else drawn


def _stretched(sprite: AnchoredSprite, tall: float) -> AnchoredSprite:
    if abs(tall - 1) < 0.01:
        return sprite
    wide, (x, y) = 2 - tall, sprite.anchor
    image = pygame.transform.smoothscale_by(sprite.image, (wide, tall))
    return AnchoredSprite(image, (round(x * wide), round(y * tall)))


def _rotated(sprite: AnchoredSprite, degrees: float, waist: int) -> AnchoredSprite:
    """Turned about the point `waist` pixels above its feet."""
    image = pygame.transform.rotozoom(sprite.image, degrees, 1)
    pivot = pygame.Vector2(sprite.anchor) - (0, waist) - sprite.image.get_rect().center
    x, y = pivot.rotate(-degrees) + image.get_rect().center
    return AnchoredSprite(image, (round(x), round(y) + waist))


def _mirrored(sprite: AnchoredSprite) -> AnchoredSprite:
    image = pygame.transform.flip(sprite.image, True, False)
    return AnchoredSprite(image, (image.width - sprite.anchor[0], sprite.anchor[1]))
