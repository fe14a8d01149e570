"""A game for pygbag. Copy src/surefoot into this folder, then run: pygbag examples/browser"""

import asyncio

import pygame

from surefoot import Level
from surefoot.engines.pygame import Controls, Platformer

MAP = """
................
.............G..
.........--.####
.P../#......####
#######^^#######
"""


async def main():
    pygame.init()
    game, controls = Platformer(Level.from_text(MAP), tile_size=40), Controls()
    screen, clock = pygame.display.set_mode(game.rect.size), pygame.time.Clock()
    player = game.spawn()
    while not pygame.event.get(pygame.QUIT):
        player.control(**controls.read(pygame.event.get(exclude=pygame.QUIT)))
        game.advance(clock.tick(60) / 1000)
        if any(event.kind in ("hit_hazard", "reached_goal") for event in player.events):
            player.respawn()
        screen.fill("midnightblue")
        game.draw(screen)
        pygame.draw.rect(screen, "gold", player.rect)
        pygame.display.flip()
        await asyncio.sleep(0)  # The browser shows the frame, and gathers input, during this.


asyncio.run(main())  # In a browser this returns at once, so nothing may come after it.
