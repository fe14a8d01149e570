"""Values typed into the panel."""

import pygame
import pytest

from surefoot import Feel


@pytest.fixture
def typist(at_panel):
    """Clicks in a setting's field, and types."""
    player, panel, mouse = at_panel()

    def type_in(name, text):
        mouse.click(panel.rows[name].field)
        player.type(text)
        return player, panel, mouse

    return type_in


def test_a_value_past_the_sliders_span_is_taken(typist):
    player, panel, _ = typist("jump_height", "12.345")
    assert player.session.feel == Feel()
    player.tap(pygame.K_RETURN)
    assert player.jump_peak() == pytest.approx(12.345, abs=0.02)
    assert panel.rows["jump_height"].field.get_text() == "12.345"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("jump_height", "-1", "jump_height must be a number from 0.001 to 1,000, not -1"),
        ("jump_height", "2,5", "not '2,5'"),
        ("jump_height", "nan", "not nan"),
        ("jump_height", " ", "must be a number"),
        ("air_jumps", "1.5", "air_jumps must be a whole number, not 1.5"),
    ],
)
def test_a_bad_value_is_explained_and_can_be_mended(typist, name, text, message):
    player, _, _ = typist(name, text)
    player.tap(pygame.K_RETURN)
    assert message in player.session.notice.text
    assert player.session.feel == Feel()
    player.tap(*[pygame.K_BACKSPACE] * len(text))
    player.type("2")
    player.tap(pygame.K_RETURN)
    assert (player.session.feel, player.session.notice) == (Feel(**{name: 2}), None)


def test_typing_drives_nothing_and_escape_only_leaves_the_field(typist):
    player, panel, _ = typist("jump_height", "dz jtopkn-,.")
    game = player.session.game
    player.press(pygame.K_RIGHT)
    player.wait(5)
    player.press(pygame.K_ESCAPE)
    player.press(pygame.K_ESCAPE)  # The key repeats.
    player.wait(2)
    session = player.session
    assert not any(record.controls for record in game.history)
    assert (session.running, session.feel, session.zoom, session.game) == (True, Feel(), 1, game)
    assert not any((session.paused, session.show_overlay, session.check))
    assert panel.rows["jump_height"].field.get_text() == "2.45"
    player.tap(pygame.K_SPACE)
    assert player.jumps() == ["ground"]


def test_a_key_that_is_held_when_typing_begins_is_let_go(typist):
    player, _, _ = typist("jump_height", "")
    player.tap(pygame.K_RETURN)
    player.press(pygame.K_RIGHT)
    typist("jump_height", "")
    assert player.session.game.history[-1].controls == {}


def test_tab_and_a_click_on_save_take_the_value(typist):
    player, panel, mouse = typist("jump_height", "3")
    player.tap(pygame.K_TAB)
    player.type(".5")
    mouse.click(panel.buttons["Save"])
    assert Feel.load("test.feel.toml") == Feel(jump_height=3, time_to_apex=0.5)


def test_a_value_half_typed_survives_a_resize_and_is_asked_about_on_closing(typist):
    player, _, _ = typist("platform_momentum", "0.")
    pygame.display.set_mode((640, 400), pygame.RESIZABLE)
    player.wait(3)
    assert player.screen.get_rect().contains(player.window.panel.typing.field.rect)
    player.type("25")
    player.post(pygame.QUIT)
    player.wait(1)
    assert player.session.question.levels[0].unsaved_settings == ["platform_momentum = 0.25"]
