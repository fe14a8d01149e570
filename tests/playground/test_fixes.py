"""Blockers and fixes, in the window and in the picture."""

import time
from dataclasses import replace

import pygame

from surefoot import Level
from surefoot._playground.check_picture import picture_of
from surefoot.check import Blocker, check_level

WALL = "......G\n....###\n....###\nP...###\n#######"


def wait_for(player, check):
    deadline = time.monotonic() + 60
    while check.running and time.monotonic() < deadline:
        player.wait(1)
        time.sleep(0.05)


def test_one_key_shows_a_fix_and_another_tries_it(sit_down, files, tmp_path):
    level_file, _, levels = files
    level_file.write_text(WALL)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    player = sit_down(levels)
    session, own = player.session, player.session.game
    player.tap(pygame.K_f, pygame.K_g)
    assert (session.fixes, session.game) == (None, own)
    player.tap(pygame.K_k)
    wait_for(player, session.check)
    player.tap(pygame.K_f)
    wait_for(player, session.fixes.search)
    fix = session.fixes.shown
    assert player.window.renderer.camera.pinned_on

    player.tap(pygame.K_g, pygame.K_r)
    assert session.is_trying_fix
    assert session.game.level == fix.level
    assert session.game.feel == fix.feel
    player.tap(pygame.K_g)
    assert session.game is own
    assert not session.current.has_unsaved_tuning
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

    player.tap(*[pygame.K_f] * len(session.fixes.search.fixes))
    assert session.fixes.shown is None


def test_a_blocker_takes_the_place_of_what_lies_beyond_it():
    def colours(report):
        return {colour for _, colour in picture_of(report).image.getcolors(1 << 20)}

    report = check_level(Level.from_text(WALL))
    blocker = Blocker(
        "too high", (4, 4, 0), path=((0.5, 1, 0), (3, 1, 0)), unreached=report.unreached
    )
    way, cross, unreached, miss = marks = (
        (235, 238, 245),
        (255, 112, 112),
        (186, 120, 255),
        (127, 214, 255),
    )
    assert colours(replace(report, blocker=None)) & set(marks) == {unreached, miss}
    assert colours(replace(report, blocker=blocker)) & set(marks) == {way, cross}
