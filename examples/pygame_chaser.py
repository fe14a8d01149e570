"""Get to the goal. The red one finds its own way to you, and the green one tags along."""

import pygame

from surefoot import Feel, Level
from surefoot.engines.pygame import Controls, Platformer
from surefoot.nav import Navigator

MAP = """
........................
........................
.G......................
####...---...###H.......
................H.......
................H.......
................H..--...
................H.......
........##......H.....##
.....P..##......H.....##
###########^^^##########
"""
pygame.init()
game, controls = Platformer(Level.from_text(MAP), tile_size=40), Controls()
screen, clock = pygame.display.set_mode(game.rect.size), pygame.time.Clock()
player, friend = game.spawn(), game.spawn(Feel(width=0.6, height=0.6))
enemy = game.spawn(Feel(run_speed=4.5), at=game.to_pixels((0.5, 1)))
Navigator(friend).go_to(player, distance=1.5)
chase = Navigator(enemy)

while not pygame.event.get(pygame.QUIT):
    player.control(**controls.read(pygame.event.get(exclude=pygame.QUIT)))
    if player.velocity:  # It waits for you to move first.
        chase.go_to(player)
    game.advance(clock.tick(60) / 1000)
    happened = {event.kind for event in player.events}
    if "reached_goal" in happened:
        pygame.display.set_caption("You got away!")
    if happened & {"hit_hazard", "reached_goal"} or enemy.rect.colliderect(player.rect):
        chase.stop()
        for body in (player, friend, enemy):
            body.respawn()
    screen.fill("midnightblue")
    game.draw(screen)
    for body, colour in ((friend, "palegreen"), (enemy, "tomato"), (player, "white")):
        pygame.draw.rect(screen, colour, body.rect, border_radius=6)
    pygame.display.flip()
