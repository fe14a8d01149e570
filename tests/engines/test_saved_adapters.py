"""The adapters' objects that release 1 pickled open, and play on."""

import pytest
from engines import saved_games


def opened(engine):
    pytest.importorskip(engine)
    _, parts = getattr(saved_games, f"{engine}_game")()
    return saved_games.loads(
        (saved_games.FIXTURES / f"{engine}_game.pickle").read_bytes(), parts
    ), parts


def test_arcade_engines_keep_a_held_jump_and_a_ride():
    (falling, riding), parts = opened("arcade")
    heights, seat = [], parts["rider"].left - parts["lift"].left
    for _ in range(30):
        falling.update()
        heights.append(parts["faller"].bottom)
        assert riding.update() == [parts["lift"]]
    assert max(heights[heights.index(0) :]) == 60
    assert parts["rider"].left - parts["lift"].left == pytest.approx(seat)


def test_an_arcade_engine_can_be_saved_again():
    (_, riding), parts = opened("arcade")
    again = saved_games.loads(saved_games.dumps(riding, parts), parts)
    seat = parts["rider"].left - parts["lift"].left
    assert again.update() == [parts["lift"]]
    assert parts["rider"].left - parts["lift"].left == pytest.approx(seat)


def test_a_platformer_still_follows_its_sprites_and_groups():
    (game, body), parts = opened("pygame")
    parts["lift"].rect.x += 2
    game.step()
    assert parts["hero"].rect.topleft == (12, 60)
    parts["door"].kill()
    body.control(x=1)
    for _ in range(40):
        game.step()
    assert parts["hero"].rect.left > 110
    game.remove(parts["lift"])
    assert game.rects() == []


def test_a_pymunk_jumper_keeps_its_press():
    jumper, _ = opened("pymunk")
    assert jumper.update(1 / 60, held=True) == "ground"
