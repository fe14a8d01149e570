"""The panel under a mouse, and files that change while they are played."""

import dataclasses

import pygame
import pytest

from surefoot import Feel
from surefoot._playground.demo import FOLDER, demo_levels
from surefoot._playground.panel import GROUPS

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # pygame_gui's: text that is cut off.


def test_change_the_jump_height_see_it_save_and_reload(at_panel, files):
    _, feel_file, levels = files
    player, panel, mouse = at_panel(levels)
    assert player.jump_peak() == pytest.approx(2, abs=0.01)

    x, y = panel.rows["jump_height"].control.sliding_button.rect.center
    mouse.drag((x, y), (x + 100, y))
    tuned = player.session.feel.jump_height
    assert 3.5 < tuned < 5
    assert player.jump_peak() == pytest.approx(tuned, abs=0.01)

    mouse.click(panel.buttons["Save"])
    assert Feel.load(feel_file) == Feel(jump_height=tuned)
    saved = feel_file.read_text()
    assert "# My hero." in saved
    assert "# tuned on Tuesday" in saved

    feel_file.write_text(saved.replace(f"jump_height = {tuned:g} ", "jump_height = 1.25 "))
    player.wait(20)
    assert player.jump_peak() == pytest.approx(1.25, abs=0.01)
    assert panel.rows["jump_height"].control.sliding_button.rect.centerx < x


def test_every_setting_has_a_control_that_works(at_panel, files):
    player, panel, mouse = at_panel(files[2])
    player.tap(pygame.K_p)
    offered = []
    for group in GROUPS:
        mouse.click(panel.buttons[group])
        offered += panel.rows
        for row in panel.rows.values():
            for stop in (0, -1) if row.stops else ():
                Feel(**{row.name: row.stops[stop]})
    assert offered == [field.name for field in dataclasses.fields(Feel)]
    mouse.click(panel.buttons["Crouch and climb"])
    mouse.click(panel.rows["drop_needs_jump"].control)
    assert player.session.feel.drop_needs_jump


def test_a_click_on_a_track_moves_its_slider_there(at_panel, files):
    player, panel, mouse = at_panel(files[2])
    track = panel.rows["air_jumps"].control.rect
    mouse.drag(*[(track.right - 2, track.centery)] * 2)
    assert player.session.feel.air_jumps == 3
    track = panel.rows["takeoff_steering"].control.rect
    mouse.drag(track.center, (track.x + track.width * 3 // 4, track.centery))
    assert player.session.feel.takeoff_steering == pytest.approx(0.76, abs=0.03)


def test_presets_and_revert(at_panel, files):
    player, panel, mouse = at_panel(files[2])
    mouse.click(panel.buttons["precise"])
    assert player.character.feel == Feel.preset("precise")
    mouse.click(panel.buttons["top_down"])
    assert player.character.feel == Feel.preset("top_down")
    mouse.click(panel.buttons["Revert"])
    assert player.character.feel == Feel(jump_height=2)


def test_the_demo_saves_a_new_file_and_then_follows_it(sit_down, tmp_path):
    (tmp_path / "side.feel.toml").write_text("mine")
    bundled = (FOLDER / "side.feel.toml").read_bytes()
    player = sit_down(demo_levels())
    for speed in (9, 10):
        player.session.set_feel(Feel(run_speed=speed))
        player.session.save_feel()
    assert player.said == ["Saved the feel in side.feel-2.toml"] * 2
    assert (tmp_path / "side.feel.toml").read_text() == "mine"
    assert (FOLDER / "side.feel.toml").read_bytes() == bundled
    Feel(run_speed=12.5).save("side.feel-2.toml")
    player.wait(20)
    assert player.session.feel.run_speed == 12.5


def test_a_saved_level_reloads_and_keeps_the_place_and_the_tuning(sit_down, files):
    level, _, levels = files
    player = sit_down(levels)
    player.session.set_feel(Feel(run_speed=9))
    player.character.x = 20
    level.write_text(level.read_text().replace("P...", "P..#") + "\n")
    player.wait(20)
    assert player.session.game.sim.world.solid_at(5.5, 1.5)
    assert (player.character.x, player.character.feel) == (20, Feel(run_speed=9))


@pytest.mark.parametrize(
    ("index", "broken", "cause"),
    [(0, "P.?\n###", "column 3"), (1, "jump_hieght = 3", "jump_height"), (0, None, "no such file")],
)
def test_a_broken_file_shows_its_error_until_it_is_mended(sit_down, files, index, broken, cause):
    path, player = files[index], sit_down(files[2])
    good, game = path.read_text(), player.session.game
    player.wait(2)
    calm = player.screen.get_at((16, 60))
    path.unlink() if broken is None else path.write_text(broken)
    player.wait(20)
    assert path.name in player.session.current.error
    assert cause in player.session.current.error
    assert player.screen.get_at((16, 60)) != calm
    assert player.session.game is game
    assert player.jump_peak() == pytest.approx(2, abs=0.01)
    path.write_text(good)
    player.wait(20)
    assert player.session.current.error == ""


def test_saving_over_a_broken_feel_file_says_so_and_leaves_it(sit_down, files):
    player = sit_down(files[2])
    player.wait(2)
    files[1].write_text("jump_height = = 3")
    player.session.save_feel()
    assert player.session.notice.is_error
    assert files[1].read_text() == "jump_height = = 3"
