"""Levels that bring their own art."""

import json
from pathlib import Path

import pygame
import pytest
from PIL import Image

from surefoot import Box, Feel, LevelObject, Rule, load_level
from surefoot._playground.game import Game
from surefoot._playground.view import colours
from surefoot._playground.view.goat_animation import GoatAnimation
from surefoot._playground.view.pen import AnchoredSprite
from surefoot._playground.view.renderer import Renderer
from surefoot.engines.pygame import TopDown

LOW, HIGH, FACE, PLANK = (0, 90, 0), (0, 200, 0), (90, 40, 0), (200, 120, 0)


def film(level, seconds=0):
    """A frame, and a function that gives the colour at a place in the level."""
    game = Game(level, Feel())
    game.advance(seconds)
    renderer, surface = Renderer(game), pygame.Surface((520, 520))
    pen = renderer.draw(surface, 0)
    return surface, lambda *place: surface.get_at(pen.pixel(renderer.camera.project(*place)))[:3]


@pytest.fixture
def tiled_map(tmp_path):
    """Four floor tiles whose art is red on the left and blue on the right. The last is flipped."""
    art = Image.new("RGB", (16, 16), (255, 0, 0))
    art.paste((0, 0, 255), (8, 0, 16, 16))
    art.save(tmp_path / "art.png")
    sizes = {"tilewidth": 16, "tileheight": 16}
    tileset = {"firstgid": 1, "name": "art", "image": "art.png", "columns": 1, "tilecount": 1}
    tileset |= sizes | {"imagewidth": 16, "imageheight": 16}
    data = [0] * 20 + [1, 1, 1, 0x80000001]
    floor = {"type": "tilelayer", "name": "Solid", "width": 4, "height": 6, "data": data}
    motion = {"change_x": 1, "boundary_left": 16, "boundary_right": 64}
    lift = {"id": 1, "gid": 1, "x": 16, "y": 16, "width": 16, "height": 16}
    lift["properties"] = [{"name": k, "type": "float", "value": v} for k, v in motion.items()]
    lifts = {"type": "objectgroup", "name": "Moving Platforms", "objects": [lift]}
    document = {"type": "map", "orientation": "orthogonal", "width": 4, "height": 6} | sizes
    path = tmp_path / "map.tmj"
    path.write_text(json.dumps(document | {"layers": [floor, lifts], "tilesets": [tileset]}))
    return path


def test_a_level_is_drawn_in_its_own_art(tiled_map):
    _, colour_at = film(load_level(tiled_map), seconds=0.5)
    red, blue = (255, 0, 0), (0, 0, 255)
    assert [colour_at(x, 0.5, 0) for x in (2.25, 2.75, 3.25, 3.75)] == [red, blue, blue, red]
    assert colour_at(3.1, 5.5, 0) == red  # The platform has taken its picture along.
    assert colour_at(1.25, 5.5, 0) != red


@pytest.mark.parametrize("image", [None, b"not a picture"])
def test_without_its_images_a_level_gets_the_playgrounds_art(tiled_map, image):
    art = tiled_map.with_name("art.png")
    art.unlink() if image is None else art.write_bytes(image)
    _, colour_at = film(load_level(tiled_map))
    assert colour_at(2.5, 0.85, 0) == colours.GRASS


def test_a_missing_image_is_named(tiled_map, sit_down):
    tiled_map.with_name("art.png").unlink()
    player = sit_down(load_level(tiled_map))
    assert player.said == [player.session.notice.text]
    assert player.said[0].endswith("art.png")


def test_a_rider_keeps_its_pixel_on_a_platform_with_a_picture(tiled_map, monkeypatch):
    game = Game(load_level(tiled_map), Feel(), (1.43, 6))
    renderer, surface, seats = Renderer(game), pygame.Surface((400, 400)), set()
    dot = AnchoredSprite(pygame.Surface((1, 1)), (0, 20))
    dot.image.fill("magenta")
    monkeypatch.setattr(GoatAnimation, "sprite", lambda *_: dot)
    game.advance(0.05)
    for _ in range(40):
        game.advance(1 / 144)
        renderer.draw(surface, 1 / 144)
        rider, platform = (
            pygame.mask.from_threshold(surface, colour, (6, 6, 6)).get_bounding_rects()[0]
            for colour in ("magenta", "red")
        )
        seats.add(rider.x - platform.x)
    assert len(seats) == 1


@pytest.fixture
def painted_map(tmp_path):
    """A plateau 3 high on rows 6 and 7, and east of it a bridge at the same height."""
    art = Image.new("RGB", (64, 16))
    for index, colour in enumerate((LOW, HIGH, FACE, PLANK)):
        art.paste(colour, (16 * index, 0, 16 * index + 16, 16))
    art.save(tmp_path / "art.png")
    sizes = {"tilewidth": 16, "tileheight": 16}
    tileset = {"firstgid": 1, "name": "art", "image": "art.png", "columns": 4, "tilecount": 4}
    tileset |= sizes | {"imagewidth": 64, "imageheight": 16, "tiles": [{"id": 2, "type": "cliff"}]}
    grid = {"width": 8, "height": 10}

    def layer(name, rows):
        data = [int(cell) for row in range(10) for cell in rows(row)]
        return {"type": "tilelayer", "name": name, "data": data} | grid

    bridge = {"id": 1, "type": "bridge", "x": 64, "y": 48, "width": 64, "height": 32}
    layers = [
        layer("Level 0", lambda row: "1" * 8),
        layer("Level 3", lambda row: "0002233300"[row] * 4 + "0000"),
        layer("Details", lambda row: "0000" + "0004400000"[row] * 4),
        {"type": "objectgroup", "name": "Objects", "objects": [bridge]},
    ]
    bridge["properties"] = [{"name": "elevation", "type": "float", "value": 3}]
    document = {"type": "map", "orientation": "orthogonal"} | grid | sizes
    path = tmp_path / "painted.tmj"
    path.write_text(json.dumps(document | {"layers": layers, "tilesets": [tileset]}))
    return load_level(path, heights="layers")


def test_a_height_map_looks_as_the_adapter_draws_it(painted_map):
    picture = pygame.Surface((128, 160))
    TopDown(painted_map).draw(picture)
    _, colour_at = film(painted_map.replace(start=(0.5, 0, 9.5)))
    cells = [(x, row) for x in range(2, 8) for row in range(10)]
    seen = [colour_at(x + 0.5, 0, row + 0.5) for x, row in cells]
    assert seen == [picture.get_at((16 * x + 8, 16 * row + 8))[:3] for x, row in cells]
    assert set(seen) == {LOW, HIGH, FACE, PLANK}


@pytest.mark.parametrize(
    ("start", "is_hidden"),
    [((2, 0, 5.5), True), ((6, 0, 4.9), True), ((2, 0, 8.5), False), ((6, 3, 7), False)],
    ids=["behind the cliff", "behind the bridge", "before the cliff", "on the bridge"],
)
def test_the_character_is_in_the_right_order(painted_map, start, is_hidden):
    surface, colour_at = film(painted_map.replace(start=start))
    wool = pygame.mask.from_threshold(surface, colours.CREAM, (8, 8, 8)).count()
    assert wool == 0 if is_hidden else wool > 200
    x, y, z = start
    assert colour_at(x, y + 0.6, z) not in (LOW, HIGH, FACE, PLANK)  # At least a silhouette.


def test_a_right_click_finds_the_top_that_is_painted_there(painted_map):
    renderer = Renderer(Game(painted_map, Feel()))
    pen = renderer.draw(pygame.Surface((520, 520)), 0)
    top, face = (pen.pixel(renderer.camera.project(*at)) for at in ((2, 3, 7), (2, 1, 8)))
    assert renderer.place_at(top) == pytest.approx((2, 3, 7), abs=0.05)
    assert renderer.place_at(face) is None


@pytest.mark.parametrize("has_depth", [False, True])
def test_water_that_the_art_leaves_out_is_shown(request, has_depth):
    find = request.getfixturevalue
    dry = find("painted_map") if has_depth else load_level(find("tiled_map"))
    wet = dry.replace(shapes=[*dry.shapes, Box(2, 0, 2, 3, 1, 1, role="zone", name="water")])
    before, after = (film(level)[1](3.1, 1.9 - has_depth, 1.9) for level in (dry, wet))
    assert after[2] - after[1] > before[2] - before[1] + 30


def test_things_with_rules_and_no_art_are_drawn_over_a_levels_own(tiled_map):
    plain = load_level(tiled_map)
    level = plain.replace(
        shapes=[*plain.shapes, Box(3, 1, 1, 2, name="door")],
        objects=[*plain.objects, LevelObject("coin", 2.5, 3)],
        rules=[Rule("door", spends="coin", removes="self"), Rule("coin", gives="coin")],
    )
    before, after = film(plain)[1], film(level)[1]
    assert all(before(*at) != after(*at) for at in ((3.5, 1.3, 0), (2.5, 3.5, 0)))


def test_a_thing_that_has_art_gets_none_of_the_playgrounds():
    level = load_level(Path(__file__).parents[2] / "examples" / "island" / "island.tmx")
    gem = next(each for each in level.objects if each.kind == "gem")
    near = level.replace(start=(gem.x + 1.5, gem.y, gem.z))
    with_rules, without = (film(each)[0] for each in (near, near.replace(rules=[])))
    assert level.rules
    assert pygame.image.tobytes(with_rules, "RGB") == pygame.image.tobytes(without, "RGB")
