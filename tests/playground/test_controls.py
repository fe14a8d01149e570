"""Keys and gamepads, as events in the window's queue."""

import pygame
import pytest
from virtual_pads import NO_HAT, VirtualPad

from surefoot import Feel, Level, Replay
from surefoot._playground.demo import demo_levels
from surefoot._playground.game import Game


@pytest.mark.parametrize("world", [0, 1])
def test_keys_run_jump_and_double_jump_in_both_worlds(sit_down, world):
    player = sit_down(demo_levels())
    player.tap(*[pygame.K_TAB] * world)
    assert player.session.game.level.is_height_map == bool(world)
    start = player.character.x
    player.press(pygame.K_RIGHT)
    player.press(pygame.K_SPACE)
    player.wait(16)
    # Let go and pressed again within one frame, which must not read as one long hold.
    player.release(pygame.K_SPACE)
    player.press(pygame.K_SPACE)
    player.wait(5)
    assert player.jumps() == ["ground", "air"]
    assert player.character.x > start + 1


def test_a_tap_between_two_ticks_jumps(sit_down):
    player = sit_down()
    player.press(pygame.K_z)
    player.release(pygame.K_z)
    for _ in range(5):
        player.window.frame(1 / 240)
    assert player.jumps() == ["ground"]


def test_up_is_north_on_a_height_map_and_climbs_in_a_side_view(sit_down):
    player = sit_down(Level.from_heights([[0]] * 9, start=(0.5, 0, 8)))
    player.press(pygame.K_w)
    player.wait(20)
    assert player.character.z < 7
    player = sit_down(Level.from_text("H\nH\nH\n#", start=(0.5, 1)))
    player.press(pygame.K_w)
    player.wait(20)
    assert player.character.pose == "climb"


def test_the_jump_key_cycles_manual_auto_and_both(sit_down):
    player = sit_down(Level.from_text("........\nP.######\n########"))
    seen = []
    for _ in range(3):
        player.tap(pygame.K_RETURN)
        player.tap(pygame.K_SPACE)
        player.wait(40)
        player.press(pygame.K_RIGHT)
        player.wait(40)
        player.release(pygame.K_RIGHT)
        seen.append((player.session.jump_mode, player.jumps()))
        player.tap(pygame.K_j)
    assert seen == [("manual", ["ground"]), ("auto", ["ledge"]), ("both", ["ground", "ledge"])]
    assert player.session.jump_mode == "manual"


@pytest.mark.parametrize("feel", [Feel.preset("top_down"), Feel(auto_jump_edges=True)])
def test_the_jump_key_comes_back_to_the_feel_that_it_began_with(sit_down, feel):
    player = sit_down(feel=feel)
    player.tap(pygame.K_j)
    assert player.session.jump_mode == "manual"
    player.tap(pygame.K_j, pygame.K_j)
    assert player.session.feel == feel


@pytest.mark.parametrize("mapping", [NO_HAT, None])
def test_a_gamepad_steers_and_jumps_and_lets_go_when_unplugged(sit_down, mapping):
    player, pad = sit_down(), VirtualPad(mapping)
    pad.set("Axis", 0, 4_000)
    player.wait(10)
    assert player.character.vx == 0
    pad.set("Axis", 0, 19_000)
    pad.set("Button", 0, 1)
    player.wait(10)
    assert player.character.vx == pytest.approx(3, abs=0.2)
    assert player.jumps() == ["ground"]
    pad.unplug()
    player.post(pygame.JOYDEVICEADDED, device_index=99)  # Gone again before it could be opened.
    player.wait(2)
    assert player.session.game.history[-1].controls == {}


def test_a_dpad_of_buttons_steers_and_a_slanted_stick_does_not_crouch(sit_down):
    player, pad = sit_down(), VirtualPad(NO_HAT)

    def after(*push):
        pad.set(*push)
        player.wait(2)
        return player.session.game.history[-1].controls

    assert after("Axis", 1, 22_000) == {"down": True}
    assert after("Axis", 0, 30_000) == {"x": 1}
    assert after("Button", 13, 1) == {"x": -1}


def test_pause_step_slow_motion_and_rewind(sit_down):
    player = sit_down()
    sim = player.session.game.sim
    player.wait(30)
    player.tap(pygame.K_p)
    player.wait(10)
    assert sim.tick == 30
    player.press(pygame.K_SPACE)
    player.tap(pygame.K_PERIOD)
    assert (sim.tick, player.jumps()) == (31, ["ground"])
    player.tap(pygame.K_COMMA)
    assert (sim.tick, player.character.y) == (30, 1)
    player.tap(pygame.K_p, pygame.K_l)
    player.wait(39)
    assert sim.tick == 40
    player.press(pygame.K_BACKSPACE)
    player.tap(pygame.K_l)
    player.wait(14)
    assert sim.tick == 25


def test_a_right_click_moves_the_checkpoint(sit_down):
    player = sit_down(Level.from_heights([[1] * 20] * 20, start=(10, 1, 10)))
    player.wait(2)
    player.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_RIGHT, pos=(700, 500))
    player.wait(2)
    x, y, z = player.character.position
    assert (x > 13, y, z > 12) == (True, 1, True)
    assert player.character.spawn_point == pytest.approx((x, y, z), abs=1e-3)


def test_a_recording_replays_through_a_death_and_spares_other_files(sit_down, tmp_path):
    (tmp_path / "test.replay").write_text("mine")
    player = sit_down(Level.from_text("P...^.......\n############"))
    player.wait(7)
    player.tap(pygame.K_n)
    player.press(pygame.K_RIGHT)
    player.wait(80)
    player.press(pygame.K_SPACE)
    player.wait(15)
    game = player.session.game
    assert game.attempt.falls == 1
    ending = game.sim.checksum()
    player.tap(pygame.K_n)

    assert player.said == ["Saved the replay in test-2.replay"]
    assert (tmp_path / "test.replay").read_text() == "mine"
    again = Game.of_replay(Replay.load("test-2.replay"))
    again.advance(10)
    assert again.sim.checksum() == ending


@pytest.mark.parametrize("key", [pygame.K_j, pygame.K_r, pygame.K_RETURN, pygame.K_ESCAPE])
def test_what_a_replay_cannot_hold_saves_the_recording_first(sit_down, key):
    player = sit_down()
    player.tap(pygame.K_n)
    player.wait(9)
    player.tap(key)
    replay = Replay.load("test.replay")
    assert (len(replay.inputs), replay.feel) == (10, Feel())
    assert not player.session.recording


def test_sound_plays_unless_muted(sit_down):
    player = sit_down()
    player.tap(pygame.K_m, pygame.K_SPACE)
    assert not pygame.mixer.get_busy()
    player.wait(40)
    player.tap(pygame.K_m, pygame.K_SPACE)
    assert pygame.mixer.get_busy()


def test_it_plays_with_no_audio_device(sit_down, monkeypatch):
    pygame.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player = sit_down()
    player.tap(pygame.K_SPACE)
    assert (player.jumps(), pygame.mixer.get_init()) == (["ground"], None)
