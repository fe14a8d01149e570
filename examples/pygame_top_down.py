"""An island seen from above, painted in Tiled. The arrows run, and it jumps by itself."""

import math
from pathlib import Path

import pygame

from surefoot import Feel, load_level
from surefoot.engines.pygame import Camera, Controls, TopDown

ISLAND = Path(__file__).with_name("island")
pygame.init()
screen, clock = pygame.display.set_mode((960, 576)), pygame.time.Clock()
level = load_level(ISLAND / "island.tmx", heights="layers")
game, controls = TopDown(level, tile_size=48), Controls()
hero = game.spawn(Feel.preset("top_down"))
camera = Camera(hero)
sheet = pygame.transform.scale(pygame.image.load(ISLAND / "hero.png"), (3 * 48, 4 * 54))

while not pygame.event.get(pygame.QUIT):
    hero.control(**controls.read(pygame.event.get(exclude=pygame.QUIT)))
    game.advance(clock.tick(60) / 1000)
    for event in hero.events:
        if event.kind in ("hit_hazard", "crushed"):
            hero.respawn()
        elif event.kind == "reached_goal":
            gems = hero.character.items.get("gem", 0)  # By the rule in island/surefoot.toml.
            pygame.display.set_caption(f"You made it! Gems: {gems}")
    x, z = hero.character.heading
    way = round(math.atan2(z, x) / (math.pi / 2)) % 4
    stride = 1 + game.simulation.tick // 8 % 2 if hero.velocity else 0
    hero.image = sheet.subsurface(48 * stride, 54 * way, 48, 54)
    game.draw(screen, camera, silhouette=True)
    pygame.display.flip()
