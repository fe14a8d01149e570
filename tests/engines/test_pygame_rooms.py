"""Worlds of rooms in pygame: their art, art that follows rules, the camera, and `adopt`."""

from itertools import pairwise

import pytest

pygame = pytest.importorskip("pygame")

from formats.builders import object_layer, rectangle, tile_layer, tiled, write  # noqa: E402

from surefoot import (  # noqa: E402
    Box,
    Feel,
    InvalidValueError,
    Level,
    Room,
    Rule,
    load_level,
    load_rooms,
)
from surefoot.engines.pygame import Camera, Platformer, TopDown  # noqa: E402

LETTERS = {(90, 60, 0): "#", (200, 0, 0): "D", (250, 200, 0): "c", (0, 200, 0): "=", (0, 0, 0): "."}
GROUND, DOOR, COIN, PLANK = range(1, 5)
SIZE = 160, 90
both_views = pytest.mark.parametrize("heights", [False, "layers"])


@pytest.fixture
def saved(tmp_path):
    """Saves a map whose tiles are plain colours."""
    sheet = pygame.Surface((40, 10))
    for index, colour in enumerate(LETTERS):
        sheet.fill(colour, (10 * index, 0, 10, 10))
    pygame.image.save(sheet, tmp_path / "tiles.png")
    image = {"image": "tiles.png", "imagewidth": 40, "imageheight": 10, "columns": 4}
    tiles = [{"id": PLANK - 1, "type": "plank"}]
    return lambda name, *layers: write(tmp_path / name, tiled(*layers, tileset=image, tiles=tiles))


def game_of(level):
    return (TopDown if level.is_height_map else Platformer)(level)


def rows(game):
    screen = pygame.Surface(game.rect.size)
    game.draw(screen, (0, 0), **({"art": True} if isinstance(game, Platformer) else {}))
    width, height = screen.get_size()
    return [
        "".join(LETTERS.get(tuple(screen.get_at((x, y)))[:3], "?") for x in range(5, width, 10))
        for y in range(5, height, 10)
    ]


def floor(heights, *drawn):
    return tile_layer("Level 0" if heights else "Ground", drawn)


@both_views
def test_art_is_drawn_across_rooms_and_not_on_the_walls_between(saved, tmp_path, heights):
    coin = object_layer("Things", rectangle(10, 10, gid=COIN, id=1))
    saved("a.tmj", floor(heights, "11", "11"), coin)
    maps = [{"fileName": "a.tmj", "x": x, "y": y} for x, y in [(-20, -20), (0, -10), (60, 10)]]
    level = load_rooms(write(tmp_path / "a.world", {"maps": maps}), heights=heights)
    assert rows(game_of(level)) == [
        "#c........",
        "###c......",
        "..##......",
        "........#c",
        "........##",
    ]


@both_views
def test_art_follows_rules_and_restore(saved, heights):
    things = object_layer(
        "Things",
        rectangle(0, 0, name="switch", id=1),
        rectangle(10, 10, gid=DOOR, name="door", type="solid", id=2),
        rectangle(20, 10, gid=COIN, name="coin", id=3),
        rectangle(30, 10, gid=COIN, name="prize", id=4),
        rectangle(40, 10, gid=COIN, name="coin behind", id=5),
        rectangle(40, 0, name="bell", id=6),
        rectangle(70, 0, name="gate", id=7),
    )
    ground = floor(heights, "11111111" if heights else "00000000", "11111111")
    path = saved("a.tmj", ground, tile_layer("Extras", ["00000440", "00000000"]), things)
    rule = Rule("switch", removes=["door", "coin", "bell", "plank", "gate"], adds="prize", lasts=1)
    game = game_of(load_level(path, heights=heights, rules=[rule]))

    def first_row():
        return rows(game)[0].replace("#", ".")

    before, start = first_row(), game.simulation.snapshot()
    assert before == ".Dc.c==?"
    player = game.simulation.spawn(at=(0.5, 0, 0.5) if heights else (0.5, 1))
    game.step()
    assert first_row() == "...cc..."
    changed = game.simulation.snapshot()
    game.simulation.remove(player)
    for _ in range(70):
        game.step()
    assert first_row() == before
    game.simulation.restore(changed)
    assert first_row() == "...cc..."
    game.hide(next(each for each in game.simulation.level.objects if each.name == "coin"))
    game.simulation.restore(start)
    assert first_row() == ".D..c==?"


def three_rooms(heights=False):
    """The first two are larger than the window, and the third is smaller."""
    spans = [(0, 20, 12), (20, 40, 12), (40, 46, 4)]
    rooms = [
        Room(str(x0), (x0, 0, 0, x1, 0, far) if heights else (x0, 0, 0, x1, far, 0))
        for x0, x1, far in spans
    ]
    if heights:
        level = Level.from_heights([[0] * 46] * 12, start=(17, 0, 2))
    else:
        level = Level((46, 12), shapes=[Box(0, 0, 46, 1)], start=(17, 1))
    return (TopDown if heights else Platformer)(level.replace(rooms=rooms), 10)


@both_views
@pytest.mark.parametrize("fps", [30, 144])
def test_the_camera_keeps_to_a_room_and_glides_to_the_next(heights, fps):
    game = three_rooms(heights)
    body = game.spawn(Feel(run_speed=8))
    camera, lefts = Camera(body, rooms=True), []
    assert camera.update(SIZE).right == 200
    body.control(x=1)
    for _ in range(5 * fps):
        game.advance(1 / fps)
        view = camera.update(SIZE)
        lefts.append(view.left)
        assert view.inflate(10, 0).collidepoint(body.rect.center)
    assert all(0 <= after - before < 900 / fps for before, after in pairwise(lefts))
    assert lefts[round(0.9 * fps)] == 200
    assert view.center == (430, 20 if heights else 100)


def test_the_camera_cuts_to_a_far_room_and_waits_in_the_last_one():
    game = three_rooms()
    body = game.spawn(at=(20, 110))
    camera = Camera(body, rooms=True)
    camera.update(SIZE)
    body.position = 430, 110
    assert camera.update(SIZE).center == (430, 100)
    body.position = 430, 30
    assert body.character.room is None
    assert camera.update(SIZE).center == (430, 100)


@both_views
def test_a_body_moves_to_another_game_in_the_middle_of_a_jump(heights):
    here, there, control = (three_rooms(heights) for _ in range(3))
    sprite = pygame.sprite.Sprite()
    sprite.rect = pygame.Rect(50, 100, 8, 10)
    body, twin = here.spawn(at=sprite), control.spawn(at=sprite.rect.copy())
    for tick in range(90):
        if tick == 10:
            x, y, z = body.character.position
            there.adopt(body, (x + 20, y, z) if heights else body.position + pygame.Vector2(200, 0))
        for game, each in ((here if tick < 10 else there, body), (control, twin)):
            each.control(jump=True)
            game.step()
        assert sprite.rect == twin.rect.move(0 if tick < 10 else 200, 0)
    assert not here.simulation.characters
    with pytest.raises(InvalidValueError, match="not from another game"):
        there.adopt(body)
    with pytest.raises(InvalidValueError, match="side views or height maps"):
        three_rooms(not heights).adopt(body)
    there.remove(body)
