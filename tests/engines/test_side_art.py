"""`Platformer.draw` with a side view's own art."""

import pytest

pygame = pytest.importorskip("pygame")

from surefoot import Box, Level, load_level  # noqa: E402
from surefoot.engines.pygame import Camera, Platformer  # noqa: E402

SKY, ROCK, LIFT, DOOR, COIN = COLOURS = [
    (0, 0, 200),
    (90, 60, 0),
    (0, 200, 0),
    (200, 0, 0),
    (9, 9, 9),
]
MAP = """<map orientation="orthogonal" width="8" height="3" tilewidth="4" tileheight="4">
<tileset firstgid="1" tilewidth="4" tileheight="4" tilecount="5" columns="5">
<image source="tiles.png" width="20" height="4"/></tileset>
<layer name="Background" width="8" height="3"><data encoding="csv">{sky}</data></layer>
<layer name="Solid" width="8" height="3"><data encoding="csv">{ground}</data></layer>
<objectgroup name="Things">
<object id="1" type="start" x="2" y="8"><point/></object>
<object id="2" name="lift" type="moving_platform" gid="3" x="4" y="4" width="4" height="4"/>
<object id="3" name="door" type="solid" gid="4" x="24" y="8" width="4" height="4"/>
<object id="4" name="coin" gid="5" x="16" y="8" width="4" height="4"/>
</objectgroup></map>"""


@pytest.fixture
def game(tmp_path):
    return game_of(MAP, "0" * 16 + "2" * 8, tmp_path)


def game_of(document, ground, tmp_path):
    sheet = pygame.Surface((20, 4))
    for index, colour in enumerate(COLOURS):
        sheet.fill(colour, (4 * index, 0, 4, 4))
    pygame.image.save(sheet, tmp_path / "tiles.png")
    text = document.format(sky=",".join("1" * 24), ground=",".join(ground))
    (tmp_path / "map.tmx").write_text(text, encoding="utf-8")
    return Platformer(load_level(tmp_path / "map.tmx"), 10)


def rows(game, camera=(0, 0), **options):
    """A letter for each tile's colour."""
    screen, letters = pygame.Surface((80, 30)), dict(zip(COLOURS, ".#LDc", strict=True))
    game.draw(screen, camera, **options)
    return [
        "".join(letters.get(tuple(screen.get_at((x, y)))[:3], "?") for x in range(5, 80, 10))
        for y in range(5, 30, 10)
    ]


def test_art_is_drawn_only_when_asked_for(game):
    assert rows(game) == ["????????"] * 3
    assert rows(game, art=True) == [".L......", "....c.D.", "########"]
    assert rows(game, Camera(game.spawn()), art=True) == rows(game, art=True)


def test_art_follows_edits_and_their_undoing(game):
    world, before, saved = game.simulation.world, rows(game, art=True), game.simulation.snapshot()
    world.move("lift", (3, 2))
    world.remove("door")
    world.set_tile(2, 0, None)
    world.set_tile(7, 1, "solid")
    world.set_tile(7, 2, "hazard")
    world.add(Box(5, 2, 1, 1))
    game.step()
    assert rows(game, art=True) == ["...L.?.?", "....c..#", "##.#####"]
    game.simulation.restore(saved)
    assert rows(game, art=True) == before


def test_a_platform_that_starts_between_its_boundaries_takes_its_picture_along(tmp_path):
    numbers = {"change_x": 1, "boundary_left": 0, "boundary_right": 32}
    tags = "".join(f'<property name="{k}" type="float" value="{v}"/>' for k, v in numbers.items())
    moving = f'y="4" width="4" height="4"><properties>{tags}</properties></object>'
    game = game_of(
        MAP.replace('y="4" width="4" height="4"/>', moving), "0" * 16 + "2" * 8, tmp_path
    )
    assert rows(game, art=True)[0] == ".L......"
    game.advance(0.2)
    game.step()
    assert rows(game, art=True)[0] == "....L..."


def test_tiles_painted_under_a_shape_go_with_it(tmp_path):
    document = MAP.replace('gid="4" x="24" y="8"', 'x="24" y="4"').replace("Solid", "Decoration")
    game = game_of(document, "0" * 14 + "40" + "2" * 8, tmp_path)
    assert rows(game, art=True)[1] == "....c.D."
    game.simulation.world.move("door", (7, 1))
    game.step()
    assert rows(game, art=True)[1:] == ["....c..D", "########"]


def test_an_object_can_be_hidden(game):
    game.hide(next(each for each in game.simulation.level.objects if each.name == "coin"))
    assert rows(game, art=True)[1] == "......D."


def test_colors_cover_a_shape_that_has_moved(game):
    game.simulation.world.move("lift", (3, 2))
    game.step()
    assert rows(game, art=True, colors={"lift": COIN})[0] == "...c...."


def test_of_two_tile_objects_the_lower_is_in_front(tmp_path):
    document = MAP.replace('gid="5" x="16" y="8"', 'gid="5" x="24" y="7"')
    assert rows(game_of(document, "0" * 24, tmp_path), art=True)[1] == "......D."


def test_a_tile_that_reaches_past_its_sheet_is_not_stretched(tmp_path):
    game, screen = game_of(MAP, "0" * 24, tmp_path), pygame.Surface((80, 30))
    sheet = pygame.image.load(tmp_path / "tiles.png")
    pygame.image.save(sheet.subsurface(0, 0, 18, 4), tmp_path / "tiles.png")
    game.draw(screen, art=True)
    assert [screen.get_at((x, 15))[:3] for x in (42, 48)] == [COIN, SKY]


def test_a_backdrop_of_any_size_is_drawn(tmp_path):
    image = '<image source="tiles.png" width="4000" height="4000"/>'
    layer = f'<imagelayer name="Far" offsetx="-1584">{image}</imagelayer><objectgroup'
    game = game_of(MAP.replace("<objectgroup", layer), "0" * 24, tmp_path)
    assert rows(game, (0, 500), art=True) == ["####LLLL"] * 3


def test_a_missing_image_is_named_once(game, tmp_path):
    (tmp_path / "tiles.png").unlink()
    with pytest.warns(UserWarning, match=r"missing or unreadable: .*tiles\.png") as caught:
        drawn = [rows(game, art=True, colors={"solid": ROCK})[2] for _ in range(2)]
    assert drawn == ["########"] * 2
    assert [each.filename for each in caught] == [__file__]


def test_a_level_with_no_art_is_drawn_flat():
    game = Platformer(Level.from_text("P.\n##"), 10)
    assert rows(game, art=True, colors={"solid": ROCK})[1] == "##??????"
