"""Everything fits, in windows from 640 x 400 to 4K."""

from dataclasses import replace
from itertools import combinations

import pygame
import pytest
from pygame_gui.elements import UIButton, UILabel, UITextBox

from surefoot import Level, LevelObject
from surefoot._playground import question_box
from surefoot._playground.demo import demo_levels
from surefoot._playground.panel import GROUPS
from surefoot._playground.view import hud, text, timeline

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # pygame_gui's: text that is cut off.
SIZES = [(640, 400), (700, 1000), (1280, 720), (1366, 768), (2560, 500), (3840, 2160)]


def assert_apart_and_inside(rects, whole):
    assert [rect for rect in rects if not whole.contains(rect)] == []
    assert [(a, b) for a, b in combinations(rects, 2) if a.colliderect(b)] == []


@pytest.fixture
def plates(monkeypatch):
    """Draws a frame, and gives the place in the window of each plate behind words."""
    drawn, plate = [], text.plate

    def recorded(surface, rect, *style):
        assert surface.get_rect().contains(rect)
        drawn.append(rect.move(surface.get_abs_offset()))
        plate(surface, rect, *style)

    for module in (text, hud, timeline, question_box):
        monkeypatch.setattr(module, "plate", recorded)

    def of_a_frame(player):
        drawn.clear()
        player.wait(1)
        return drawn

    return of_a_frame


@pytest.mark.parametrize("size", SIZES)
def test_the_panel_fits_after_a_resize(at_panel, size):
    player, _, _ = at_panel()
    pygame.display.set_mode(size, pygame.RESIZABLE)
    player.wait(1)
    panel = player.window.panel
    whole = panel.layout.panel
    assert whole.bottomright == size
    assert_apart_and_inside([button.rect for button in panel.buttons.values()], whole)
    for name, button in panel.buttons.items():
        assert button.font.get_rect(name).width <= button.rect.width
        assert button.font.get_point_size() >= max(10, min(size[0] / 110, size[1] / 62))
    for group in GROUPS:
        panel._open(group)
        parts = [row.field for row in panel.rows.values() if row.field]
        parts += [row.control for row in panel.rows.values() if row.stops]
        kinds = UIButton | UILabel | UITextBox
        parts += [each for each in panel._list.get_container() if isinstance(each, kinds)]
        assert_apart_and_inside([each.rect for each in parts], whole.move_to(h=10_000))


@pytest.mark.parametrize("size", SIZES)
def test_the_words_over_the_game_keep_apart(sit_down, plates, size):
    player = sit_down(demo_levels(), size=size)
    session = player.session
    player.tap(pygame.K_t, pygame.K_o, pygame.K_p, pygame.K_l, pygame.K_m)
    assert_apart_and_inside(plates(player), player.screen.get_rect())
    session.game.attempt = replace(session.game.attempt, finished_at=0)
    assert_apart_and_inside(plates(player), player.screen.get_rect())
    session.current.error = "cave.txt, line 3: " + "a long story " * 60
    session.tell("Saved the feel in " + "folder/" * 30)
    assert_apart_and_inside(plates(player), player.screen.get_rect())


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
def test_the_help_and_the_question_fit(sit_down, plates, size):
    player = sit_down(size=size)
    player.tap(pygame.K_h)
    assert max(rect.width for rect in plates(player)) > size[0] / 2
    player.session.use_preset("precise")
    player.tap(pygame.K_ESCAPE, pygame.K_ESCAPE)
    frame = max(plates(player), key=lambda rect: rect.width)
    assert_apart_and_inside(player.window.question_box.buttons.values(), frame)


def test_a_click_closes_the_help_and_presses_nothing_under_it(at_panel):
    player, panel, mouse = at_panel(size=SIZES[0])
    player.tap(pygame.K_h)
    mouse.click(panel.buttons["Body"])
    assert (player.session.show_help, panel.group) == (False, "Jump")


def test_the_names_of_objects_in_one_place_are_stacked(sit_down, plates):
    things = [LevelObject(name, 0.1, 1) for name in ("a long name at the edge", "key", "chest")]
    player = sit_down(Level.from_text("P.\n##").replace(objects=things))
    player.tap(pygame.K_o)
    assert_apart_and_inside(plates(player)[:3], player.screen.get_rect())
