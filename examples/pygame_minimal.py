import pygame

from surefoot import Level
from surefoot.engines.pygame import Controls, Platformer

MAP = """
....................
....................
..................G.
.............--..###
.........##......###
.P.../#..##......###
#######^^##^^^######
"""
pygame.init()
game, controls = Platformer(Level.from_text(MAP), tile_size=40), Controls()
screen, clock = pygame.display.set_mode(game.rect.size), pygame.time.Clock()
player = game.spawn()
while not pygame.event.get(pygame.QUIT):
    player.control(**controls.read(pygame.event.get(exclude=pygame.QUIT)))  # Arrows and Space.
    game.advance(clock.tick(60) / 1000)
    if any(event.kind in ("hit_hazard", "reached_goal") for event in player.events):
        player.respawn()
    screen.fill("midnightblue")
    game.draw(screen)
    pygame.draw.rect(screen, "white", player.rect)
    pygame.display.flip()
