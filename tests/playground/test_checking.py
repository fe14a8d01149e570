"""The checker, from inside the window."""

import multiprocessing
import os
import time
from types import SimpleNamespace

import pygame
import pytest

from surefoot import Feel, Level
from surefoot._playground import checking

# Passable, but the gap is a trap.
GAP = Level.from_text("P........G\n" + "###..#####\n" * 3 + "##########")


def await_report(player):
    deadline = time.monotonic() + 60
    while player.session.check.running and time.monotonic() < deadline:
        player.wait(1)
        time.sleep(0.02)
    return player.session.check.report


def test_play_goes_on_during_a_check_and_its_route_can_be_watched(sit_down):
    player = sit_down(GAP)
    own = player.session.game
    player.tap(pygame.K_k, pygame.K_SPACE)
    assert player.session.check.running
    assert player.jumps() == ["ground"]
    report = await_report(player)
    assert (report.passable, report.ok) == (True, False)
    assert 0 < player.session.check.progress.reached <= player.session.check.progress.surfaces

    player.tap(pygame.K_v)
    player.wait(300)
    assert player.session.game.attempt.finished_at
    player.tap(pygame.K_v)
    player.wait(300)
    assert player.session.game.player.position == report.traps[0].path[-1]
    player.tap(pygame.K_v)
    assert player.session.game is own


class Broken:
    def tick(self, motor):
        raise KeyError("fuel")


def test_the_games_own_moves_go_to_the_checker():
    check, deadline = checking.Check(GAP, Feel(), [Broken()]), time.monotonic() + 60
    while check.running and time.monotonic() < deadline:
        check.poll()
        time.sleep(0.02)
    assert "KeyError('fuel')" in check.error


def test_a_move_that_cannot_be_sent_says_so():
    check = checking.Check(GAP, Feel(), [SimpleNamespace(tick=lambda motor: None)])
    assert not check.running
    assert "surefoot check --move" in check.error


def test_the_route_is_drawn_over_the_level(sit_down):
    player = sit_down(GAP)
    player.tap(pygame.K_p, pygame.K_k)
    await_report(player)
    middle = pygame.Rect(0, 300, 960, 380)
    shown = pygame.image.tobytes(player.screen.subsurface(middle), "RGB")
    player.tap(pygame.K_k)
    assert pygame.image.tobytes(player.screen.subsurface(middle), "RGB") != shown


def test_a_level_with_no_start_is_checked_from_where_play_begins(sit_down):
    player = sit_down(Level.from_text("......\n.....G\n######"))
    player.tap(pygame.K_k)
    assert await_report(player).path[0] == player.character.spawn_point


def test_a_change_of_feel_stops_the_check(sit_down):
    player = sit_down(GAP)
    player.tap(pygame.K_k)
    player.tap(pygame.K_j, pygame.K_v)
    assert player.session.check is None
    assert multiprocessing.active_children() == []
    assert "no route to watch" in player.session.notice.text


def kill_the_checker():
    (process,) = multiprocessing.active_children()
    process.kill()


@pytest.fixture
def later(monkeypatch):
    """Puts the clock that times the retries forward."""

    def skip(seconds):
        now = checking.time.monotonic() + seconds
        monkeypatch.setattr(checking, "time", SimpleNamespace(monotonic=lambda: now))

    return skip


@pytest.mark.parametrize("width", [10, 30_000], ids=["small", "more than a pipe holds"])
def test_play_goes_on_when_the_checker_is_killed(sit_down, width):
    player = sit_down(Level.from_text(("." * width + "\n") * 8 + "P.G\n" + "#" * width))
    player.tap(pygame.K_k)
    kill_the_checker()
    assert await_report(player) is None
    assert player.session.check.error.endswith("Trying again in 5 s.")
    player.tap(pygame.K_SPACE)
    assert player.jumps() == ["ground"]


def test_a_checker_that_keeps_dying_is_tried_three_times_and_then_by_hand(sit_down, later):
    player = sit_down(GAP)
    player.tap(pygame.K_k)
    for _ in range(3):
        kill_the_checker()
        await_report(player)
        later(60)
        player.wait(1)
    assert not player.session.check.running
    assert "Press K twice" in player.session.check.error
    player.tap(pygame.K_k, pygame.K_k)
    assert await_report(player).passable


def test_a_checker_that_cannot_start_is_tried_again(sit_down, later, monkeypatch):
    def refuse(process):
        raise OSError("too many processes")

    player = sit_down(GAP)
    with monkeypatch.context() as patch:
        patch.setattr(multiprocessing.get_context("spawn").Process, "start", refuse)
        player.tap(pygame.K_k)
    assert "could not start (too many processes)" in player.session.check.error
    later(5)
    player.wait(1)
    assert await_report(player).passable
    assert not player.session.check.error


@pytest.mark.parametrize(
    ("on_arrival", "cause"),
    [((bytes, (2**62,)), "ran out of memory"), ((os._exit, (3,)), "stopped with status 3")],
)
def test_the_cause_of_death_is_told(on_arrival, cause):
    class Fatal:
        def __reduce__(self):
            return on_arrival

    check = checking.Check(GAP, Fatal())
    while check.running:
        check.poll()
        time.sleep(0.02)
    assert cause in check.error
