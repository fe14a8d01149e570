"""`TopDown.draw` with the art of LDtk's height maps."""

import pytest

pygame = pytest.importorskip("pygame")

from formats.builders import entity, entity_layer, int_grid_layer, ldtk, write  # noqa: E402

from surefoot import load_level  # noqa: E402
from surefoot.engines.pygame import TopDown  # noqa: E402

# Low and high ground, a face, a plank, and a rail that covers only a tile's left half.
COLOURS = {"l": (0, 90, 0), "h": (0, 200, 0), "f": (90, 40, 0), "p": (200, 0, 0), "r": (0, 0, 9)}
HEIGHTS = int_grid_layer("Heights", "000220")


def with_tiles(layer, *stacks):
    """A map one tile wide. Each stack has a letter for each row, or a space."""
    tiles = [
        {"px": [0, 16 * row], "src": [16 * list(COLOURS).index(letter), 0]}
        for stack in stacks
        for row, letter in enumerate(stack)
        if letter != " "
    ]
    return layer | {"__tilesetRelPath": "tiles.png", "autoLayerTiles": tiles}


def tile_layer(name, *stacks):
    return with_tiles({"__identifier": name, "__type": "AutoLayer", "__gridSize": 16}, *stacks)


@pytest.fixture
def open_game(tmp_path):
    sheet = pygame.Surface((72, 16))
    for index, colour in enumerate(COLOURS.values()):
        sheet.fill(colour, (16 * index, 0, 16, 16))
    pygame.image.save(sheet, tmp_path / "tiles.png")
    return lambda *layers: TopDown(
        load_level(write(tmp_path / "a.ldtk", ldtk(*layers, size=(16, 96))), heights=True)
    )


def seen(game, column=12):
    """The letter of each row's colour, or a dot for any other."""
    screen, letters = pygame.Surface((16, 96)), {value: key for key, value in COLOURS.items()}
    game.draw(screen, (0, 0))
    return "".join(letters.get(screen.get_at((column, y))[:3], ".") for y in range(8, 96, 16))


def test_the_auto_tiles_of_the_heights_go_on_the_tops(open_game):
    game = open_game(with_tiles(HEIGHTS, "lllhpl"))
    assert seen(game) == "lhp..l"
    game.simulation.world.set_height(0, 4, 0)
    assert seen(game) == "lh..pl"


def test_a_lowered_column_takes_the_art_of_ground_as_low(open_game):
    game = open_game(tile_layer("Art", "lhhffl"), HEIGHTS)
    assert seen(game) == "lhhffl"
    game.simulation.world.set_height(0, 4, 0)
    assert seen(game) == "lhffll"


def test_a_bridge_takes_all_of_its_stacked_tiles_along(open_game):
    game = open_game(
        entity_layer(entity("Bridge", 0, 64, elevation=1)),
        tile_layer("Details", "   p", "   r"),
        tile_layer("Art", "llllll"),
        int_grid_layer("Heights", "000000"),
    )
    game.simulation.world.move("Bridge", (0, 0.75, 2))
    game.step()
    assert (seen(game), seen(game, 4)) == ("lp.lll", "lr.lll")  # Over its shadow.
