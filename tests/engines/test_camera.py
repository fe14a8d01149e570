"""`Camera`, in both views."""

import copy
from itertools import pairwise

import pytest

pygame = pytest.importorskip("pygame")

from surefoot import Box, Feel, InvalidValueError, Level, Ramp, Route  # noqa: E402
from surefoot.engines.pygame import Camera, Platformer, TopDown  # noqa: E402

SIZE = 320, 180
FEEL = Feel(run_speed=5.3)


def side(*shapes, start=(40, 20)):
    game = Platformer(Level((200, 60), shapes=[Box(0, 0, 200, 20), *shapes], start=start), 16)
    return game, game.spawn(FEEL)


def above(*shapes):
    game = TopDown(Level.from_heights([[0] * 99] * 99, shapes=shapes, start=(40, 0, 40)), 16)
    return game, game.spawn(FEEL)


def frames(game, camera, seconds, fps):
    """The view, and the body's pixel in it."""
    camera.update(SIZE)
    for _ in range(round(seconds * fps)):
        game.advance(1 / fps)
        yield camera.update(SIZE), camera.to_screen(camera.target.rect).midbottom


@pytest.mark.parametrize("fps", [30, 60, 75, 144])
@pytest.mark.parametrize(
    ("make", "way"),
    [
        (side, {"x": 1}),
        (lambda: side(Ramp(41, 20, 40, 25)), {"x": 1}),
        (above, {"x": -0.8, "z": 0.6}),
        (lambda: above(Ramp(30, 0, 20, 25, z=0, depth=39, rises="-z")), {"z": -1}),
    ],
)
def test_it_looks_ahead_and_a_running_body_keeps_its_pixel(make, way, fps):
    game, hero = make()
    hero.control(**way)
    camera = Camera(hero, bounds=game.rect.inflate(999, 999))
    views, places = zip(*frames(game, camera, 4, fps), strict=True)
    (place,) = set(places[2 * fps :])
    assert SIZE[0] / 2 - place[0] == 32 * round(way.get("x", 0))
    for axis in (0, 1):
        steps = {b[axis] - a[axis] for a, b in pairwise(views)}
        assert min(steps) >= 0 or max(steps) <= 0


@pytest.mark.parametrize("make", [side, above])
def test_it_is_the_same_at_any_frame_rate(make):
    def views(fps):
        game, hero = make()
        camera = Camera(hero)
        for x, jump in ((1, False), (1, True), (0, False), (-1, True), (0, False)):
            hero.control(x=x, jump=jump)
            yield list(frames(game, camera, 0.5, fps))[-1][0]

    assert list(views(30)) == list(views(60)) == list(views(144))


@pytest.mark.parametrize("make", [side, above])
def test_a_jump_within_the_slack_does_not_move_it(make):
    game, hero = make()
    hero.control(jump=True)
    views, places = zip(*frames(game, Camera(hero, slack=5), 1, 144), strict=True)
    assert len({view.topleft for view in views}) == 1 < len(set(places))


@pytest.mark.parametrize("fps", [30, 144])
def test_a_rider_keeps_its_pixel(fps):
    game, hero = side(Box(39, 22, 3, 0.5, route=Route([(4.3, 5.1)], speed=3.7)), start=(40.3, 22.5))
    assert len({place for _, place in frames(game, Camera(hero), 5, fps)}) == 1


def test_it_keeps_to_its_bounds_and_centres_small_ones():
    game, hero = side(start=(1, 20))
    camera = Camera(hero)
    assert camera.update(SIZE).left == 0
    camera.bounds = pygame.Rect(800, 0, 640, 100)
    assert camera.update(SIZE) == (800, -40, *SIZE)
    camera.bounds = None
    assert camera.update((4_000, 2_000)).center == game.rect.center


def test_to_screen_takes_a_sprite_and_does_not_move_it():
    _, hero = side()
    camera, sprite = Camera(hero), pygame.sprite.Sprite()
    sprite.rect, sprite.move = hero.rect.copy(), pytest.fail
    view = camera.update(SIZE)
    assert camera.to_screen(sprite) == camera.to_screen(hero) == hero.rect.move(-view.x, -view.y)


@pytest.mark.parametrize("make", [side, above])
def test_its_rect_serves_as_a_camera(make):
    game, hero = make()
    camera, one, other = Camera(hero), pygame.Surface(SIZE), pygame.Surface(SIZE)
    game.draw(one, camera)
    game.draw(other, camera.rect)
    assert one.get_buffer().raw == other.get_buffer().raw


@pytest.mark.parametrize("make", [side, above])
def test_bad_arguments_to_draw_are_named(make):
    game, hero = make()
    screen = pygame.Surface(SIZE)
    wrong = [("surface", None), ("camera", hero), ("colors", ["solid"]), ("colors", {"a": "rde"})]
    for name, value in wrong + [("sprites", None), ("silhouette", "rde")] * (make is above):
        with pytest.raises(InvalidValueError, match=f"^{name}"):
            game.draw(**{"surface": screen, name: value})
    for name in ("target", "look_ahead", "slack"):
        camera = Camera(hero)
        setattr(camera, name, None)
        with pytest.raises(InvalidValueError, match=f"^{name}"):
            game.draw(screen, camera)
    with pytest.raises(InvalidValueError, match="without its game"):
        game.draw(screen, copy.deepcopy(Camera(hero)))


def test_it_cuts_to_a_teleport_and_to_another_body():
    game, hero = side()
    camera = Camera(hero)
    camera.update(SIZE)
    hero.position = 2_000, 640
    assert camera.update(SIZE).centerx == 2_000
    camera.target = game.spawn(at=(1_000, 640))
    assert camera.update(SIZE).centerx == 1_000
    with pytest.raises(InvalidValueError, match="spawn"):
        Camera(hero.rect)
