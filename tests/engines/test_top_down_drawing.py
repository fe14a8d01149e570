"""`TopDown.draw`: the level's art, plain blocks, and what hides what."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

pygame = pytest.importorskip("pygame")

from engines.conftest import lacking  # noqa: E402

from surefoot import COMPILED, Box, Feel, Level, Ramp, Route, load_level  # noqa: E402
from surefoot.check import check_level  # noqa: E402
from surefoot.engines.pygame import TopDown  # noqa: E402

ROOT = Path(__file__).parents[2]
ISLAND = ROOT / "examples" / "island" / "island.tmx"
CASES = ROOT.parent / "shared" / "cases" / "top-down"
MAGENTA = (255, 0, 255)


def island(is_plain=False, tile_size=16):
    level = load_level(ISLAND, heights="layers")
    if is_plain:
        level = Level.from_heights(level.heights, shapes=level.shapes, start=level.start)
    return TopDown(level, tile_size)


def picture(game, size=None, camera=(0, 0), **options):
    screen = pygame.Surface(size or game.rect.size)
    game.draw(screen, camera, **options)
    return screen


def same(one, other):
    return pygame.image.tobytes(one, "RGB") == pygame.image.tobytes(other, "RGB")


def block(size=(12, 20), colour=MAGENTA):
    image = pygame.Surface(size)
    image.fill(colour)
    return image


def count(screen, colour=MAGENTA):
    return pygame.mask.from_threshold(screen, colour, (1, 1, 1)).count()


def share_seen(game, at, **options):
    hero = game.spawn(at=at)
    hero.image = block()
    seen = count(picture(game, **options)) / (12 * 20)
    game.remove(hero)
    return seen


@pytest.mark.parametrize(
    ("path", "heights"),
    [(ISLAND, "layers"), (CASES / "painted.tmx", "layers"), (CASES / "island.tmx", True)],
    ids=["example", "painted", "island"],
)
def test_it_matches_tileds_own_picture(path, heights, tmp_path):
    if not path.exists():
        pytest.skip("the shared maps are not beside the checkout")
    if not shutil.which("tmxrasterizer"):
        lacking("tmxrasterizer")
    command = ["tmxrasterizer", "--hide-layer", "Objects", path, tmp_path / "tiled.png"]
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=60)
    level = load_level(path, heights=heights)
    game = TopDown(level)
    for thing in level.objects:
        game.hide(thing)
    tiled = pygame.Surface(game.rect.size)
    tiled.blit(pygame.image.load(tmp_path / "tiled.png"), (0, 0))
    assert same(picture(game, camera=None), tiled)


@pytest.mark.skipif(not COMPILED, reason="it takes minutes uncompiled")
def test_the_example_passes_the_check():
    assert check_level(load_level(ISLAND, heights="layers"), Feel.preset("top_down")).ok


def test_pixel_art_scales_crisply_and_any_view_is_a_part_of_the_whole():
    whole = picture(island(tile_size=48))
    assert same(whole, pygame.transform.scale(picture(island()), whole.get_size()))
    for is_plain in (False, True):
        game = island(is_plain, 21.5)
        part = picture(game).subsurface(131, 77, 300, 200)
        assert same(picture(game, (300, 200), (131, 77)), part)


@pytest.mark.parametrize("is_plain", [False, True])
@pytest.mark.parametrize(
    ("at", "least", "most"),
    [
        ((8, 0, 15), 1, 1),
        ((8, 0, 13.375), 1, 1),  # Against a cliff's face.
        ((6, 0, 5.5), 0.6, 0.6),  # Half a tile behind its top.
        ((6, 0, 6.6), 0, 0),
        ((10.375, 0, 11), 1, 1),  # Against its side.
        ((12, 0, 7.5), 0, 0.2),  # Under the bridge, which has gaps.
        ((12, 0, 9.8), 1, 1),
        ((12, 2, 8.4), 1, 1),  # On it.
        ((5, 1.5, 13), 1, 1),  # On the stairs.
        ((22, 2, 9.5), 1, 1),  # On the lift.
        ((6, 3, 6), 1, 1),  # In the air above the cliff.
    ],
)
def test_a_body_is_hidden_by_what_is_in_front(is_plain, at, least, most):
    assert least <= share_seen(island(is_plain), at) <= most


@pytest.mark.parametrize("steps", [0, 8])
@pytest.mark.parametrize("rises", ["+x", "-x", "+z", "-z"])
def test_a_body_is_seen_all_the_way_up_a_ramp(rises, steps):
    ramp = Ramp(4, 0, 4, 2, z=4, depth=4, rises=rises, steps=steps)
    way, axis = (1 if rises[0] == "+" else -1), rises[1]
    start = (6 - 3 * way * (axis == "x"), 0, 6 - 3 * way * (axis == "z"))
    game = TopDown(Level.from_heights([[0] * 12] * 12, shapes=[ramp], start=start), 16)
    hero = game.spawn()
    hero.image = block()
    hero.control(**{axis: way})
    while hero.character.y < 2:
        game.step()
        assert count(picture(game)) == 12 * 20
        assert game.simulation.tick < 99


@pytest.mark.parametrize("seed", range(6))
def test_each_pixel_of_a_sprite_is_hidden_just_where_a_ray_says(seed):
    rng = random.Random(seed)
    heights = [[rng.choice((0, 0, 0.5, 1, 3)) for _ in range(6)] for _ in range(10)]
    slabs = [Box(rng.randrange(5), 4.5, 2, 0.25, z=rng.randrange(9), depth=2) for _ in range(3)]
    game = TopDown(Level.from_heights(heights, shapes=slabs), 16)
    for _ in range(12):
        x, z = rng.randrange(6) + 0.5, rng.randrange(10) + 0.5
        y = heights[int(z)][int(x)]
        screen = picture(game, (96, 260), (0, -90), sprites=[(block(), (x, y, z))])
        for up in range(20):
            eye = (x, y + (up + 0.5) / 16, z)
            is_hidden = game.simulation.world.raycast(eye, (0, 1, 1)) is not None
            assert (
                screen.get_at((int(x * 16), int((z - y) * 16) + 89 - up)) != MAGENTA
            ) == is_hidden


def test_sprites_and_trees_are_in_order_from_north_to_south():
    game, green = island(), (0, 255, 0)
    assert share_seen(game, (14.2, 0, 13.8)) < 0.1
    assert share_seen(game, (14.2, 0, 15.2)) == 1
    sprite = pygame.sprite.Sprite()
    sprite.image = block(colour=green)
    for z, seen in ((14.75, 1), (15.25, 0.2)):
        sprite.rect = sprite.image.get_rect(midbottom=(128, z * 16))
        assert share_seen(game, (8, 0, 15), sprites=pygame.sprite.Group(sprite)) == seen
        assert share_seen(game, (8, 0, 15), sprites=[(sprite.image, (8, 0, z))]) == seen


def test_a_silhouette_shows_just_what_is_hidden():
    game = island()
    game.spawn(at=(6, 0, 5.5)).image = block()
    screen = picture(game, silhouette=(0, 255, 255))
    assert (count(screen), count(screen, (0, 255, 255))) == (12 * 12, 12 * 8)


def test_a_shadow_lies_on_the_floor_under_a_body():
    game = island()
    game.spawn(at=(12, 4, 9))
    lit, shaded = picture(game, shadows=False), picture(game)
    changed = pygame.mask.from_threshold(lit, (0, 0, 0), (1, 1, 1), shaded)
    changed.invert()
    assert [rect.center for rect in changed.get_bounding_rects()] == [(12 * 16, 7 * 16)]


def test_with_no_arguments_all_of_a_plain_level_and_its_bodies_show():
    game = TopDown(Level.from_heights([[0, 1, 2, 3], [0, 0.25, 0.5, 0]], start=(3.5, 3, 0.9)), 16)
    screen = pygame.Surface(game.rect.size)
    game.draw(screen)
    places = [game.to_pixels((x + 0.5, x, 0.5)) - game.rect.topleft for x in range(4)]
    lights = [sum(screen.get_at((int(x), int(y)))[:3]) for x, y in places]
    assert all(lights[n] + 30 < lights[n + 1] for n in range(3))
    bare = screen.copy()
    game.spawn()
    game.draw(screen)
    assert not same(screen, bare)


def test_a_lifts_art_goes_with_it():
    game = island()
    before = picture(game)
    while game.simulation.world.position_of("lift")[1] < 4.75:
        game.step()
    after, home = picture(game), pygame.Rect(21 * 16, 7 * 16, 32, 32).inflate(-6, -6)
    assert same(after.subsurface(home.move(0, -48)), before.subsurface(home))
    assert count(after.subsurface(home), (95, 240, 224)) == 0


@pytest.mark.parametrize("is_plain", [False, True])
@pytest.mark.parametrize(
    "edit",
    [
        lambda world: world.set_height(8, 14, 2),
        lambda world: world.set_height(8, 12, 0.5),
        lambda world: world.set_height(8, 14, None),
        lambda world: world.set_height(8, 14, -4),
        lambda world: world.remove("bridge"),
        lambda world: world.remove("lift"),
        lambda world: world.remove("goal"),
        lambda world: world.move("bridge", (10, 3, 8)),
        lambda world: world.add(Box(8, 0, 1, 1, z=14)),
        lambda world: world.add(Box(8, 0, 1, 1, z=14, route=Route([(1, 0, 0)]))),
    ],
)
def test_an_edit_shows_and_a_restore_undoes_it(is_plain, edit):
    game, fresh = island(is_plain), island(is_plain)
    before, saved = picture(game), game.simulation.snapshot()
    for each in (game, fresh):
        edit(each.simulation.world)
        each.step()
    assert same(picture(game), picture(fresh))
    assert not same(picture(game), before)
    game.simulation.restore(saved)
    assert same(picture(game), before)


@pytest.mark.parametrize("name", ["bridge", "stairs", "goal"])
def test_a_shape_that_is_put_back_has_its_art(name):
    game = island()
    world, before = game.simulation.world, picture(game)
    removed = world.remove(name)
    picture(game)
    world.add(*removed)
    assert same(picture(game), before)


def test_a_raised_column_hides_and_a_lowered_one_does_not():
    game = island()
    game.simulation.world.set_height(8, 15, 3)
    assert share_seen(game, (8.5, 0, 14.5)) == 0
    game.simulation.world.set_height(8, 15, 0)
    assert share_seen(game, (8.5, 0, 14.5)) == 1


def test_a_new_highest_column_recolours_no_other():
    game = TopDown(Level.from_heights([[0, 1, 0, 0]]), 16)
    before = picture(game, (32, 48), (0, -16))
    game.simulation.world.set_height(3, 0, 9)
    assert same(picture(game, (32, 48), (0, -16)), before)


def test_an_object_can_be_hidden_and_shown():
    game = island()
    gem = next(each for each in game.simulation.level.objects if each.kind == "gem")
    before = picture(game)
    game.hide(gem)
    assert not same(picture(game), before)
    game.hide(gem, False)
    assert same(picture(game), before)


def test_on_a_map_with_a_heights_layer_objects_stand_on_the_ground(tmp_path):
    pygame.image.save(block((16, 16)), tmp_path / "a.png")
    tile = '<tile id="{}"><properties><property name="height" value="{}"/></properties></tile>'
    (tmp_path / "a.tmx").write_text(
        f"""<map orientation="orthogonal" width="1" height="4" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="1" columns="1">
        <image source="a.png" width="16" height="16"/>{tile.format(0, 2)}</tileset>
        <layer name="Heights" width="1" height="4"><data encoding="csv">1,1,1,1</data></layer>
        <objectgroup><object id="1" gid="1" type="pot" x="0" y="64" width="16" height="16"/>
        </objectgroup></map>""",
        encoding="utf-8",
    )
    screen = picture(TopDown(load_level(tmp_path / "a.tmx", heights=True)), (16, 64))
    assert count(screen) == count(screen.subsurface(0, 16, 16, 16)) == 256
