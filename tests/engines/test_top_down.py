"""`TopDown`: bodies and controls on a height map."""

import copy
import math
import pickle

import pytest

pygame = pytest.importorskip("pygame")

from engines.test_pygame_controls import Pad  # noqa: E402

from surefoot import Box, Feel, InvalidValueError, Level, Ramp, Route  # noqa: E402
from surefoot.engines.pygame import Camera, Controls, Platformer, TopDown  # noqa: E402

CLIFF = [[2 if 4 <= z < 6 and x < 4 else 0 for x in range(12)] for z in range(12)]


def start(at=(8, 0, 8), feel=None, shapes=(), heights=CLIFF):
    game = TopDown(Level.from_heights(heights, shapes=shapes, start=at), 16)
    return game, game.spawn(feel)


def hold(game, hero, ticks, *keys, pad=False):
    pygame.display.init()
    pygame.joystick.init()
    taps = [pygame.event.Event(pygame.KEYDOWN, key=key) for key in keys]
    for _ in range(ticks):
        hero.control(**Controls(gamepad=pad).read(taps))
        game.step()


@pytest.mark.parametrize("degrees", range(0, 360, 25))
def test_the_stick_steers_at_any_angle(degrees):
    game, hero = start()
    way = pygame.Vector2(1, 0).rotate(degrees)
    hold(game, hero, 12, pad=Pad(axes=tuple(way)))
    assert tuple(hero.velocity) == pytest.approx(tuple(way * hero.character.feel.run_speed * 16))


def test_a_half_tilt_walks_and_a_diagonal_is_no_faster():
    game, hero = start()
    full = hero.character.feel.run_speed * 16
    hold(game, hero, 12, pad=Pad(axes=(0, 0.625)))
    assert tuple(hero.velocity) == pytest.approx((0, full / 2))
    hold(game, hero, 20, pygame.K_UP, pygame.K_RIGHT)
    assert tuple(hero.velocity) == pytest.approx((full / math.sqrt(2), -full / math.sqrt(2)))


def test_walking_south_neither_crouches_nor_drops():
    feel = Feel.preset("top_down").replace(crouch_height=0.5, drop_needs_jump=False)
    game, hero = start((8, 1, 2), feel, [Box(6, 0.75, 4, 0.25, z=0, depth=12, role="one_way")])
    hold(game, hero, 20, pygame.K_DOWN)
    assert (hero.character.pose, hero.character.y) == ("run", 1)
    hero.control(crouch=True)
    game.step()
    assert hero.character.y < 1


def test_a_dash_north_stays_level():
    game, hero = start(feel=Feel.preset("top_down").replace(dash_directions=8))
    hold(game, hero, 5, pygame.K_UP, pygame.K_x)
    assert (hero.character.pose, hero.character.y) == ("dash", 0)
    assert hero.character.z < 7.5


def test_north_climbs_a_ladder_and_south_goes_down_it():
    game, hero = start((2, 0, 8), shapes=[Box(1.5, 0, 1, 2, z=6, depth=0.5, role="ladder")])
    poses = set()
    while hero.character.z > 5.5 and game.simulation.tick < 200:
        hold(game, hero, 1, pygame.K_UP)
    assert hero.character.y == 2
    for _ in range(90):
        hold(game, hero, 1, pygame.K_DOWN)
        poses.add(hero.character.pose)
    assert "climb" in poses
    assert (hero.character.y, hero.character.z > 8) == (0, True)


def test_what_controls_read_is_the_same_for_a_side_view():
    pygame.display.init()
    held = Controls(gamepad=False).read([pygame.event.Event(pygame.KEYDOWN, key=pygame.K_DOWN)])
    buttons = dict.fromkeys(("up", "jump", "dash", "action"), False)
    assert held == {"x": 0, "down": True, **buttons}
    assert pickle.loads(pickle.dumps(held))["x"].ground == (0, 1)


def test_pixels_and_places_convert_both_ways():
    shapes = [Ramp(6, 0, 2, 2, z=4, depth=2, rises="-z"), Box(9, 2.75, 2, 0.25, z=8)]
    game, _ = start(shapes=shapes, heights=[*CLIFF, [None] * 12, [None] * 12])
    assert game.to_pixels((1, 2, 5)) == (16, 48)
    for place in ((1, 2, 5), (5, 0, 5), (7, 1, 5), (10, 3, 8.5), (10, 0, 8.5)):
        assert game.to_tiles(game.to_pixels(place)) == pytest.approx(place)
    assert game.to_tiles((16, 80)) is None  # The cliff's face.
    assert game.to_tiles((16, 13.5 * 16)) is None


def test_a_body_in_pixels():
    game, hero = start()
    hero.position = 16, 48
    assert (hero.character.position, hero.rect.midbottom) == ((1, 2, 5), (16, 48))
    hero.control(jump=True)
    for _ in range(10):
        game.step()
    assert hero.rect.bottom < hero.floor_y == 48
    hero.respawn()
    hero.rect.move_ip(16, -32)
    game.step()
    assert hero.character.position == (9, 0, 6)
    with pytest.raises(InvalidValueError, match="a hole or a wall"):
        hero.position = 16, 80


def test_a_sprite_is_moved_and_keeps_its_size():
    game, _ = start()
    sprite = pygame.sprite.Sprite()
    sprite.rect = pygame.Rect(0, 8, 32, 40)
    body = game.spawn(at=sprite)
    body.velocity = 0, 0
    game.step()
    assert (body.character.position, sprite.rect) == ((1, 2, 5), (0, 8, 32, 40))


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_a_rider_keeps_its_pixel_on_its_platform_and_on_the_screen(fps):
    lift = Box(7, 1, 2, 0.25, z=7, depth=2, route=Route([(1.3, 2.1, 0.7)], speed=1.7))
    game, hero = start((8.1, 1.25, 8.3), shapes=[lift])
    screen, camera = pygame.Surface((64, 64)), Camera(hero, bounds=(-999, -999, 2000, 2000))
    seen = set()
    for _ in range(4 * fps):
        game.advance(1 / fps)
        screen.fill("black")
        game.draw(screen, camera, colors={"solid": "red"})
        platform = pygame.mask.from_threshold(screen, (255, 0, 0), (1, 1, 1)).get_bounding_rects()
        seen.add((camera.to_screen(hero.rect).topleft, platform[0].unionall(platform).topleft))
    assert len(seen) == 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_game_that_has_been_drawn_can_be_saved(clone):
    game, hero = start()
    camera, first, second = Camera(hero), pygame.Surface((99, 99)), pygame.Surface((99, 99))
    game.draw(first, camera)
    camera, game = clone((camera, game))
    game.draw(second, camera)
    assert pygame.image.tobytes(first, "RGB") == pygame.image.tobytes(second, "RGB")


def test_bodies_are_removed_from_their_own_game_only():
    side = Level.from_text("P\n#")
    for game, other in ((start()[0], start()[0]), (Platformer(side), Platformer(side))):
        bodies, stranger = [game.spawn() for _ in range(5)], other.spawn()
        game.remove(bodies[2])
        for wrong in (bodies[2], stranger):
            with pytest.raises(InvalidValueError, match="not in this simulation"):
                game.remove(wrong)
        assert list(game.simulation.characters)[-4:] == [bodies[n].character for n in (0, 1, 3, 4)]


def test_mistakes_are_explained():
    game, _ = start()
    screen = pygame.Surface((9, 9))
    with pytest.raises(InvalidValueError, match="heights=True"):
        TopDown(Level.from_text("P\n#"))
    with pytest.raises(InvalidValueError, match="each of sprites"):
        game.draw(screen, sprites=[screen])
    with pytest.raises(InvalidValueError, match="silhouette"):
        game.draw(screen, silhouette="no such colour")
    with pytest.raises(InvalidValueError, match="three numbers"):
        game.to_pixels((1, 2))
