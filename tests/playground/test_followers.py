"""Chasers, the demo's companion, the graph, and walking to a click."""

import pygame
import pytest

from surefoot import Box, Level, Replay, Rule
from surefoot._playground.demo import demo_levels
from surefoot._playground.game import Game

PIT = "\n".join(["." * 16] * 4 + ["..P.............", "#######..#######"])


def click(player, place):
    renderer = player.window.renderer
    pixel = renderer._pen.pixel(renderer.camera.project(*place))
    player.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)


def test_a_click_takes_the_player_there_and_the_recording_holds_the_way(sit_down):
    player = sit_down(Level.from_text(PIT))
    player.wait(2)
    click(player, (12.5, 2, 0))
    player.wait(150)
    game = player.session.game
    assert player.character.position == pytest.approx((12.5, 1, 0), abs=0.3)
    assert (game.attempt.falls, game.is_guided) == (0, False)
    game.as_replay().save("walk.replay")
    again = Game.of_replay(Replay.load("walk.replay"))
    again.advance(5)
    assert again.sim.checksum() == game.sim.checksum()


def test_a_key_takes_the_player_back_from_a_click(sit_down):
    player = sit_down(Level.from_text(PIT))
    player.wait(2)
    click(player, (12.5, 2, 0))
    player.wait(10)
    player.press(pygame.K_LEFT)
    player.wait(40)
    assert player.character.x < 2


def test_a_chaser_catches_up_takes_nothing_and_is_rewound(sit_down):
    coin = Box(4, 1, 1, 1, role="zone", name="coin")
    rules = [Rule("coin", gives="coin", removes="self")]
    player = sit_down(Level.from_text(PIT).replace(shapes=[coin], rules=rules))
    player.character.teleport((13, 1))
    player.tap(pygame.K_b)
    game = player.session.game
    (chaser,) = game.pack.followers
    player.wait(30)
    place = chaser.position
    player.wait(120)
    assert chaser.position == pytest.approx(player.character.position, abs=0.5)
    assert len(game.sim.world.shapes) == 1
    for _ in range(120):
        game.step_back()
    assert chaser.position == place


def test_the_graph_is_drawn(sit_down):
    player = sit_down(Level.from_text(PIT))
    player.tap(pygame.K_p, pygame.K_i)
    before = pygame.image.tobytes(player.screen, "RGB")
    for _ in range(30):
        player.window.frame(0)
    assert pygame.image.tobytes(player.screen, "RGB") != before


@pytest.mark.parametrize("world", [0, 1])
def test_each_demo_has_a_companion_that_follows(world):
    game = demo_levels()[world].game
    companion = game.pack.companion
    for tick in range(90):
        game.step({"x": 1} if tick < 35 else {})
    assert game.start[0] + 1 < companion.x < game.player.x
