"""The timeline's sentence must be true: moving the press by what it says makes the jump."""

import pytest

from surefoot import Box, Feel, Level
from surefoot._playground.game import Game
from surefoot._playground.jump_feedback import footing_feedback, jump_feedback
from surefoot._simulation.auto_jump import DECLINED

LEDGE = Level((40, 60), shapes=[Box(0, 0, 40, 1), Box(0, 1, 3, 40)], start=(1, 41))


def play(press, feel=None, rate=60, hold=10, dash_at=None):
    game = Game(LEDGE, feel or Feel(), tick_rate=rate)
    for tick in range(1, 3 * rate):
        game.step({"x": 1, "jump": press <= tick < press + hold, "dash": tick == dash_at})
    return game


def feedback(press, feel=None, rate=60, **options):
    game = play(press, feel, rate, **options)
    return jump_feedback(game.recent(999), game.player.feel, rate)


def tick_of(kind, rate=60):
    return next(event.tick for event in play(999, rate=rate).take_events() if event.kind == kind)


@pytest.mark.parametrize(("rate", "forgiven"), [(30, 2), (60, 5), (120, 11)])
def test_late_presses(rate, forgiven):
    last = tick_of("left_ground", rate) + forgiven
    assert feedback(last - forgiven, rate=rate) == "jumped: on time"
    assert feedback(last, rate=rate) == f"jumped: {forgiven} ticks late, saved by coyote time"
    assert feedback(last + 1, rate=rate) == "no jump: 1 tick too late"
    assert feedback(last + 4, rate=rate) == "no jump: 4 ticks too late"


@pytest.mark.parametrize(("rate", "forgiven"), [(30, 2), (60, 5), (120, 11)])
def test_early_presses(rate, forgiven):
    first = tick_of("landed", rate) + 1 - forgiven
    assert feedback(first, rate=rate) == f"jumped: {forgiven} ticks early, saved by the buffer"
    assert feedback(first - 1, rate=rate) == "no jump: 1 tick too early"
    assert feedback(first - 2, rate=rate) == "no jump: 2 ticks too early"


def test_other_reasons():
    middle = (tick_of("left_ground") + tick_of("landed")) // 2
    assert feedback(999) == ""
    assert feedback(middle) == "no jump: in the air, with no air jump left"
    assert feedback(middle, Feel(air_jumps=1)) == "jumped: an air jump"
    assert feedback(3, Feel(manual_jump=False)) == "no jump: manual_jump is off"
    assert feedback(999, Feel(auto_jump_edges=True)) == "jumped: auto-jump, off an edge"
    assert feedback(3, Feel(dash_charges=1), dash_at=2) == "no jump: a dash vetoes jumping"
    cancelling = Feel(release_cancels_buffer=True)
    assert "let go before landing" in feedback(tick_of("landed") - 3, cancelling, hold=1)


def test_every_reason_to_decline_an_auto_jump_has_its_own_words():
    records = Game(LEDGE, Feel()).recent(1)
    assert len({footing_feedback(records, reason) for reason in DECLINED}) == len(DECLINED)


def test_a_stop_at_an_edge_is_explained_until_the_character_moves_away():
    game = Game(
        Level.from_heights([[0, 0, *[None] * 9]], start=(0.5, 0, 0.5)), Feel.preset("top_down")
    )
    game.advance(1, lambda: {"x": 1})
    assert "stopped at the edge" in footing_feedback(game.recent(150), None)
    game.advance(0.1, lambda: {"x": -1})
    assert footing_feedback(game.recent(150), None) == ""
