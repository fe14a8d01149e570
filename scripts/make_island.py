"""Make examples/island: the pixel art and the Tiled map of the top-down example."""

import os
import random
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

FOLDER = Path(__file__).parents[1] / "examples" / "island"
TILE, SHEET_COLUMNS = 16, 16

# The height of each column, from the north. ~ is the sea, 1 lower than the shore.
MAP = """
~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~00000000000000~~~~~~~~~~
~~00000000000000000~~~~~~~~~
~~000000000000000000~~~~~~~~
~00000000000000000005555~~~~
~002222222000022222055555~~~
~02222222200002222255555500~
~02222222200002222222222220~
~02222222200002222222222220~
~00222222200000222222222220~
~00000022200000022222222200~
~00000000000000000000000000~
~0000000000000000000011100~~
~~00000000000000~~00011100~~
~~~000000000000~~~~000000~~~
~~~~~00000000~~~~~~~~~~~~~~~
~~~~~~~~~~0~~0~~0~~000~~~~~~
~~~~~~~~~~~~~~~~~~~000~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~
"""
HEIGHTS = MAP.split()
# Each as its column, row, width and depth in the picture.
STAIRS, BRIDGE, LIFT = (4, 10, 2, 4), (10, 6, 4, 2), (21, 7, 2, 2)
TREES = [(3, 5.9), (8.5, 3.9), (16, 3.9), (2, 14.8), (14.2, 14.9), (25.5, 13.9), (17, 9.9)]
GEMS = [(12, 12), (12, 5), (6.5, 7.5), (20.5, 19), (22.5, 14), (24.5, 9), (5.5, 4.5)]
# The x and z of each end of each straight piece of the trail.
TRAILS = [(4, 14, 12, 15), (11, 4, 12, 14), (4, 8, 5, 11), (4, 8, 9, 9), (14, 9, 20, 9)]

INK = "#2a2140"
# For each storey: its grass in shadow, plain, and in the light.
GRASS = {
    0: ("#3c8553", "#4f9e58", "#6db862"),
    1: ("#4b9554", "#62ad5b", "#83c668"),
    2: ("#5aa557", "#75bb5e", "#99d46e"),
    5: ("#7fb962", "#9dd06d", "#c3e688"),
}
ROCK = ("#4d3648", "#75504f", "#966a58", "#b88a68")
SEA = ("#27589b", "#2f74b8", "#5aa5dc", "#d9f3f7")
WOOD = ("#5a3538", "#94593b", "#c08448", "#e2b06a")
STONE = ("#4a4a6a", "#7a7c99", "#a6aac0", "#d5d8e2")
SAND = ("#c2a068", "#dcc082")
SIDES = {"n": (0, -1), "s": (0, 1), "w": (-1, 0), "e": (1, 0)}

PAINTS = {
    "#": INK,
    "r": "#d9463e",
    "R": "#f27a52",
    "s": "#fbd5a6",
    "b": "#3b5fc0",
    "B": "#6f94e8",
    "w": "#ffffff",
    "y": "#f5b83c",
    "Y": "#ffe98a",
    "o": "#b8742e",
}
CAP = "....######.... ...#RRRRrr#... ..#RRwRRrrr#.. .#RRRRRrrwrr#. .#RwRrrrrrrr#. #rrrrrrwrrrrr#"
FACES = {
    "south": ".############. ..#ssssssss#.. ..#s#ssss#s#.. ..#s#ssss#s#.. ...#ssssss#...",
    "north": "#rrwrrrrrrwrr# .############. ..#oooooooo#.. ..#oooooooo#.. ...#ssssss#...",
    "east": ".############. ..#ooosssss#.. ..#oosss#ss#.. ..#oosss#ss#.. ...#ssssss#...",
}
COAT = "...#yyyyyy#... ..#BBBBybbb#.. .#s#BBbbbb#s#. ..##Bbbbbb##.. ...########..."
LEGS = [
    "...#oo##oo#... ...########...",
    "...#oo#####... ...####.......",
    "...#####oo#... .......####...",
]
GEM = "..####.. .#YwYy#. #YwYYyy# #YYYyyo# .#Yyyo#. ..#yo#.. ...##..."


def height_at(x, z):
    is_inside = 0 <= z < len(HEIGHTS) and 0 <= x < len(HEIGHTS[0])
    return int(HEIGHTS[z][x]) if is_inside and HEIGHTS[z][x] != "~" else -1


def is_trail(x, z):
    return any(x0 <= x <= x1 and z0 <= z <= z1 for x0, z0, x1, z1 in TRAILS)


def blank(width=TILE, height=TILE):
    return pygame.Surface((width, height), pygame.SRCALPHA)


def drawn(*parts):
    rows = " ".join(parts).split()
    image = blank(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            image.set_at((x, y), PAINTS.get(letter, (0, 0, 0, 0)))
    return image


def along(side, step, depth):
    """The pixel `step` along one side of a tile, and `depth` in from it."""
    far = TILE - 1 - depth
    return {"n": (step, depth), "s": (step, far), "w": (depth, step), "e": (far, step)}[side]


def shade(image, rect):
    image.fill((185, 185, 215, 255), rect, special_flags=pygame.BLEND_RGBA_MULT)


def grass(x, z):
    top, image, rng = height_at(x, z), blank(), random.Random((x * 7 + z * 13 + x * z) % 6)
    dark, plain, light = GRASS[top]
    around = {side: height_at(x + dx, z + dz) for side, (dx, dz) in SIDES.items()}
    image.fill(SAND[1] if is_trail(x, z) else plain)
    for _ in range(3):
        a, b = rng.randrange(2, 12), rng.randrange(3, 13)
        if is_trail(x, z):
            image.fill(SAND[0], (a, b, 2, 1))
            continue
        colour = rng.choice((dark, light))
        for spot in ((a, b), (a + 1, b + 1), (a + 2, b), (a + 2, b - 1)):
            image.set_at(spot, colour)
    if not is_trail(x, z) and (x * 5 + z * 11) % 17 == 0:
        for a, b, petal in ((4, 5, "white"), (10, 10, "#ffb3c7")):
            image.fill(petal, (a - 1, b, 3, 1))
            image.fill(petal, (a, b - 1, 1, 3))
            image.set_at((a, b), PAINTS["y"])
    for side, (dx, dz) in SIDES.items():
        for step in range(TILE):
            if is_trail(x, z) and not is_trail(x + dx, z + dz) and around[side] == top:
                ragged = 1 + (step * 5 % 7 < 3)
                for depth in range(ragged + 1):
                    image.set_at(along(side, step, depth), plain if depth < ragged else SAND[0])
    for side in (side for side in SIDES if around[side] < top):
        for step in range(TILE):
            image.set_at(along(side, step, 1), light)
    for side in (side for side in SIDES if around[side] < top):
        for step in range(TILE):
            image.set_at(along(side, step, 0), light if side == "s" else "#2c5a48")
    if BRIDGE[0] <= x < BRIDGE[0] + BRIDGE[2] and 0 <= z - 2 - BRIDGE[1] < BRIDGE[3]:
        shade(image, image.get_rect())
    elif around["w"] > top:
        shade(image, (0, 0, 5, TILE))
    elif around["n"] > top:
        shade(image, (0, 0, TILE, 3))
    return image


def cliff(x, z, y):
    """The tile of a column's south face that reaches up to `y`."""
    image, top = blank(), height_at(x, z)
    image.fill(ROCK[0])
    for row, shift in ((0, 0), (5, 4), (11, 1 + 5 * ((x + y) % 2))):
        for left in range(shift - 8, TILE, 8):
            stone = pygame.Rect(left, row, 7, 4 + (row == 5))
            pygame.draw.rect(image, ROCK[1], stone.inflate(0, 1), border_radius=1)
            pygame.draw.rect(image, ROCK[2], (left, row, 6, stone.h - 1), border_radius=1)
            pygame.draw.line(image, ROCK[3], (left + 1, row), (left + 3, row))
    if y == top:
        for step in range(TILE):
            length = (2, 3, 4, 3, 2, 2, 3, 2)[step % 8]
            image.fill(ROCK[0], (step, 0, 1, length + 1))
            image.fill(GRASS[top][0], (step, 0, 1, length))
    if y == height_at(x, z + 1) + 1:
        shade(image, (0, 12, TILE, 4))
    for column, beside in ((0, x - 1), (TILE - 1, x + 1)):
        if height_at(beside, z) < y:
            image.fill(INK, (column, 0, 1, TILE))
    if y == 0:
        for step in range(TILE):
            image.fill(SEA[3], (step, 14 + step // 3 % 2, 1, 2))
    return image


def sea(x, z):
    image, variant = blank(), (x * 3 + z * 5 + x * z) % 7
    image.fill(SEA[1])
    if variant < 3:
        a, b = 2 + 3 * variant, 4 + 4 * variant
        pygame.draw.lines(
            image, SEA[2], False, [(a, b), (a + 1, b + 1), (a + 3, b + 1), (a + 4, b)]
        )
    if height_at(x, z - 1) >= 0:
        image.fill(SEA[0], (0, 0, TILE, 4))
        for step in range(0, TILE, 4):
            image.fill(SEA[2], (step, 0, 3, 1))
            image.fill(SEA[0], (step, 4, 2, 1))
    return image


def stairs():
    image = blank(STAIRS[2] * TILE, STAIRS[3] * TILE)
    width, height = image.get_size()
    for top in range(0, height, 8):
        for colour, row, rows in ((2, 0, 4), (3, 3, 1), (1, 4, 3), (0, 7, 1)):
            image.fill(STONE[colour], (0, top + row, width, rows))
        image.fill(STONE[0], (6 + top * 11 % 19, top + 4, 1, 3))
    for left in (0, width - 1):
        image.fill(INK, (left, 0, 1, height))
    return image


def bridge():
    image = blank(BRIDGE[2] * TILE, BRIDGE[3] * TILE)
    width, height = image.get_size()
    for left in range(0, width, 8):
        plank = pygame.Rect(left, 1 + left // 8 % 2, 7, height - 2)
        image.fill(WOOD[0], plank)
        image.fill(WOOD[2 - (left % 24 == 16)], (left, plank.y + 1, 6, plank.h - 4))
        image.fill(WOOD[3], (left, plank.y + 1, 1, plank.h - 4))
        image.fill(WOOD[1], (left + 3, 9 + left * 5 % 11, 1, 5))
    for row in (4, height - 8):
        image.fill(WOOD[0], (0, row + 1, width, 1))
        image.fill(SAND[1], (0, row, width, 1))
    return image


def lift():
    image = blank(LIFT[2] * TILE, LIFT[3] * TILE)
    whole = image.get_rect()
    pygame.draw.rect(image, INK, whole, border_radius=3)
    pygame.draw.rect(image, STONE[1], whole.inflate(-2, -2), border_radius=2)
    pygame.draw.rect(image, STONE[3], (1, 1, 30, 27), border_radius=2)
    pygame.draw.rect(image, STONE[2], (3, 3, 26, 23))
    for row in (8, 14):
        for colour, drop in ((STONE[0], 1), ("#5ff0e0", 0)):
            points = [(9, row + 6 + drop), (15, row + drop), (16, row + drop), (22, row + 6 + drop)]
            pygame.draw.lines(image, colour, False, points, 2)
    return image


def tree():
    image, leaves = blank(32, 40), ("#1f4a48", "#2b6e4f", "#429456", "#72bd60")
    pygame.draw.ellipse(image, (30, 30, 70, 70), (5, 33, 22, 7))
    pygame.draw.rect(image, INK, (12, 24, 8, 14), border_radius=2)
    image.fill(WOOD[1], (13, 24, 6, 13))
    image.fill(WOOD[0], (17, 24, 2, 13))
    clumps = [(16, 9, 8), (9, 15, 7), (23, 15, 7), (10, 21, 7), (22, 21, 7), (16, 17, 8)]
    for x, y, radius in clumps:
        pygame.draw.circle(image, INK, (x, y), radius + 1)
    for x, y, radius in clumps:
        for tone, colour in enumerate(leaves):
            pygame.draw.circle(
                image, colour, (x - tone // 2, y - tone), radius - tone * 2 + (tone > 0)
            )
    return image


def flag():
    image = blank(16, 30)
    pygame.draw.rect(image, INK, (3, 25, 9, 5), border_radius=2)
    image.fill(STONE[2], (4, 26, 7, 2))
    image.fill(INK, (6, 1, 3, 25))
    image.fill(WOOD[3], (7, 3, 1, 24))
    pygame.draw.polygon(image, INK, [(8, 3), (15, 7), (15, 9), (8, 14)])
    pygame.draw.polygon(image, PAINTS["r"], [(9, 5), (14, 8), (9, 12)])
    image.fill(PAINTS["Y"], (6, 0, 3, 3))
    return image


def hero():
    """A row for each of east, south, west and north. In each: standing, and then two strides."""
    sheet = blank(3 * TILE, 4 * 18)
    for row, way in enumerate(("east", "south", "west", "north")):
        for column, legs in enumerate(LEGS):
            frame = drawn(CAP, FACES.get(way, FACES["east"]), COAT, legs)
            sheet.blit(
                pygame.transform.flip(frame, way == "west", False), (column * TILE + 1, row * 18)
            )
    return sheet


class Tileset:
    """Gives each different tile a number."""

    def __init__(self):
        self.tiles, self._numbers = [], {}

    def number(self, image, kind=""):
        key = pygame.image.tobytes(image, "RGBA"), kind
        if key not in self._numbers:
            self.tiles.append((image, kind))
            self._numbers[key] = len(self.tiles)
        return self._numbers[key]

    def sheet(self):
        sheet = blank(SHEET_COLUMNS * TILE, -(-len(self.tiles) // SHEET_COLUMNS) * TILE)
        for index, (image, _) in enumerate(self.tiles):
            sheet.blit(image, (index % SHEET_COLUMNS * TILE, index // SHEET_COLUMNS * TILE))
        return sheet


def paint_layers(tileset):
    """Each layer's tiles by column and row. A top is painted as many rows up as it is high."""
    layers = {name: {} for name in ("Backdrop", *(f"Level {y}" for y in (-1, *GRASS)), "Details")}
    for x in range(len(HEIGHTS[0])):
        layers["Backdrop"][x, 0] = tileset.number(sea(x, -1))  # The sea begins one row down.
        for z in range(len(HEIGHTS)):
            top = height_at(x, z)
            layer = layers[f"Level {top}"]
            image, kind = (sea(x, z), "hazard") if top < 0 else (grass(x, z), "")
            layer[x, z - top] = tileset.number(image, kind)
            for y in range(top, height_at(x, z + 1), -1):
                layer[x, z + 1 - y] = tileset.number(cliff(x, z, y), "cliff")
    for (left, top, width, depth), image in (
        (STAIRS, stairs()),
        (BRIDGE, bridge()),
        (LIFT, lift()),
    ):
        for x in range(width):
            for row in range(depth):
                tile = image.subsurface(x * TILE, row * TILE, TILE, TILE)
                layers["Details"][left + x, top + row] = tileset.number(tile)
    return layers


def object_lines(first_prop):
    def area(kind, x, row, width, depth, **properties):
        listed = "".join(
            f'<property name="{k}" type="float" value="{v}"/>' for k, v in properties.items()
        )
        place = f'x="{x * TILE}" y="{row * TILE}" width="{width * TILE}" height="{depth * TILE}"'
        return f'type="{kind}" {place}><properties>{listed}</properties></object>'

    def prop(index, x, row, width, height):
        place = f'x="{round(x * TILE - width / 2)}" y="{round(row * TILE)}"'
        return f'gid="{first_prop + index}" {place} width="{width}" height="{height}"/>'

    lines = [
        f'type="start" x="{8 * TILE}" y="{15 * TILE}"><point/></object>',
        area("stairs", STAIRS[0], STAIRS[1] + 2, STAIRS[2], 2, steps=8),
        area("bridge", *BRIDGE, elevation=2),
        area("lift", *LIFT, rise=3, speed=28, pause=1.5),
        prop(1, 22, 2.8, 16, 30),
        *(prop(0, x, row, 32, 40) for x, row in TREES),
        *(prop(2, x, row, 8, 7) for x, row in GEMS),
    ]
    return [f'  <object id="{number}" {line}' for number, line in enumerate(lines, 1)]


def map_lines(tileset, layers):
    width, rows, (across, down) = len(HEIGHTS[0]), len(HEIGHTS), tileset.sheet().get_size()
    size, count = f'width="{width}" height="{rows}"', across * down // TILE**2
    grid = f'tilewidth="{TILE}" tileheight="{TILE}"'
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield f'<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} {grid}>'
    sheet = f'tilecount="{count}" columns="{SHEET_COLUMNS}"'
    yield f' <tileset firstgid="1" name="tiles" {grid} {sheet}>'
    yield f'  <image source="tiles.png" width="{across}" height="{down}"/>'
    yield from (
        f'  <tile id="{n}" type="{kind}"/>' for n, (_, kind) in enumerate(tileset.tiles) if kind
    )
    yield f""" </tileset>
 <tileset firstgid="{count + 1}" name="props" tilewidth="32" tileheight="40" columns="0">
  <tile id="0" type="solid">
   <image source="tree.png" width="32" height="40"/>
   <objectgroup><object id="1" x="10" y="30" width="12" height="8"/></objectgroup>
  </tile>
  <tile id="1" type="goal"><image source="flag.png" width="16" height="30"/></tile>
  <tile id="2" type="gem"><image source="gem.png" width="8" height="7"/></tile>
 </tileset>"""
    for name, cells in layers.items():
        yield f' <layer name="{name}" {size}><data encoding="csv">'
        yield ",\n".join(
            ",".join(str(cells.get((x, row), 0)) for x in range(width)) for row in range(rows)
        )
        yield " </data></layer>"
    yield ' <objectgroup name="Objects">'
    yield from object_lines(count + 1)
    yield " </objectgroup>\n</map>\n"


if __name__ == "__main__":
    tileset = Tileset()
    text = "\n".join(map_lines(tileset, paint_layers(tileset)))
    (FOLDER / "island.tmx").write_text(text, encoding="utf-8", newline="\n")
    images = {"tiles": tileset.sheet(), "tree": tree(), "flag": flag(), "gem": drawn(GEM)}
    for name, image in {**images, "hero": hero()}.items():
        pygame.image.save(image, FOLDER / f"{name}.png")
