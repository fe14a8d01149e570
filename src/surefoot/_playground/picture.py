"""A still picture of a level's collision, with a legend. It needs Pillow, and no window."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from surefoot._base.errors import FileError
from surefoot._formats.files import FilePath, write_atomically
from surefoot._world import tiles
from surefoot._world.level import Level, drawn_shapes
from surefoot._world.outlines import prisms_of, side_outline, slope_outline
from surefoot._world.shapes import Box, Polyline, Shape
from surefoot.engines._role_colours import ROLE_COLOURS, Colour

COLOURS: dict[str, Colour] = {
    **ROLE_COLOURS,
    "moving_platform": (64, 208, 214),
    "object": (200, 204, 214),
    "start": (90, 225, 120),
}
_BACKGROUND, _SKY, _INK = (14, 16, 22), (28, 32, 44), (230, 232, 238)
_LOWEST, _HIGHEST = (52, 66, 92), (206, 216, 228)
_LONGEST_SIDE = 4096
_MOST_PIXELS = 6_000_000
_LARGEST_TILE = 32
_MARGIN = 8
_LEGEND_ROW = 22
_NARROWEST = 360
# A cell with several roles shows the last of them.
_CELL_ROLES = ("ladder", "solid", "bumper", "goal", "hazard")


class LevelPicture:
    """The level from the side, or a height map from above. `scale` is in pixels a tile.

    Draw more on `draw` at `to_pixels(...)`, name it with `add_to_legend`, and `save`.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        width, height = level.size
        fit = min(_LONGEST_SIDE / max(width, height), math.sqrt(_MOST_PIXELS / (width * height)))
        self.scale = min(_LARGEST_TILE, math.floor(fit)) or fit
        self._extent = max(1, round(width * self.scale)), max(1, round(height * self.scale))
        self.image = Image.new("RGB", self._extent, _SKY)
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        self.font = ImageFont.load_default()
        self._legend: dict[str, Colour] = {}
        if level.heights is not None:
            self._draw_heights(level.heights)
        elif level._cells:
            self._draw_cells()
        self._draw_objects()
        for _, shape in sorted(drawn_shapes(level), key=lambda each: each[1].role != "solid"):
            self._draw_shape(shape)
        if level.start is not None:
            self.mark(level.start, self._colour("start"))

    def to_pixels(self, x: float, y: float, z: float = 0.0) -> tuple[float, float]:
        """Where a position in tiles is in `image`."""
        down = z if self.level.is_height_map else self.level.size[1] - y
        return x * self.scale, down * self.scale

    def mark(self, feet: Sequence[float], colour: Colour) -> None:
        """Draw a dot that stands at a position."""
        x, y = self.to_pixels(*feet)
        radius = max(4, self.scale * 0.4)
        y -= 0 if self.level.is_height_map else radius
        self.draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour, _BACKGROUND)

    def add_to_legend(self, label: str, colour: Colour) -> None:
        self._legend[label] = colour

    def with_legend(self) -> Image.Image:
        """`image` in a frame, with the legend below it."""
        width = max(self.image.width + 2 * _MARGIN, _NARROWEST)
        x, y, entries = _MARGIN, self.image.height + 2 * _MARGIN, []
        for label, colour in self._legend.items():
            length = 32 + round(self.font.getlength(label))
            if x > _MARGIN and x + length > width:
                x, y = _MARGIN, y + _LEGEND_ROW
            entries.append((x, y, label, colour))
            x += length
        page = Image.new("RGB", (width, y + _LEGEND_ROW), _BACKGROUND)
        page.paste(self.image, (_MARGIN, _MARGIN))
        draw = ImageDraw.Draw(page)
        for x, y, label, colour in entries:
            draw.rectangle((x, y, x + 12, y + 12), colour)
            draw.text((x + 18, y), label, _INK, self.font)
        return page

    def save(self, path: FilePath) -> None:
        """Write the picture with its legend, in the format that the file's name ends with."""
        kind = Image.registered_extensions().get(Path(path).suffix.lower())
        if kind not in ("PNG", "JPEG", "GIF", "BMP", "WEBP"):
            raise FileError(f"{path}: a picture's name must end in .png (or .jpg, .gif, .bmp)")
        data = io.BytesIO()
        self.with_legend().save(data, kind)
        write_atomically(path, data.getvalue())

    def _colour(self, role: str) -> Colour:
        self.add_to_legend(role.replace("_", " "), COLOURS[role])
        return COLOURS[role]

    def _paste(self, shades: bytes, palette: Sequence[Colour], flip: bool) -> None:
        """Draw one colour a cell, at a cost that does not grow with the scale."""
        cells = Image.frombytes("P", self.level.size, shades)
        cells.putpalette([part for colour in palette for part in colour])
        cells = cells.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if flip else cells
        method = Image.Resampling.NEAREST if self.scale >= 1 else Image.Resampling.BOX
        self.image.paste(cells.convert("RGB").resize(self._extent, method))

    def _draw_cells(self) -> None:
        cells, palette = self.level._cells, [_SKY] * 256
        detailed = self.scale >= 4
        partial = {"slope_up": "solid", "slope_down": "solid", "one_way": "one_way"}
        shown = ({} if detailed else partial) | {role: role for role in _CELL_ROLES}
        for bits in sorted(set(cells)):
            for role, colour in shown.items():
                if bits & tiles.BITS[role]:
                    palette[bits] = self._colour(colour)
        self._paste(cells, palette, flip=True)
        for index, bits in enumerate(cells) if detailed else ():
            if bits & (tiles.SLOPE_UP | tiles.SLOPE_DOWN | tiles.ONE_WAY):
                self._draw_partial_cell(*divmod(index, self.level.size[0]), bits)

    def _draw_partial_cell(self, y: int, x: int, bits: int) -> None:
        for role in tiles.SLOPE_RISES:
            if bits & tiles.BITS[role]:
                corners = [self.to_pixels(*corner) for corner in slope_outline(x, y, role)]
                self.draw.polygon(corners, self._colour("solid"))
        if bits & tiles.ONE_WAY:
            ledge = self.to_pixels(x, y + 1) + self.to_pixels(x + 1, y + 0.75)
            self.draw.rectangle(ledge, self._colour("one_way"))

    def _draw_heights(self, heights: Sequence[Sequence[float | None]]) -> None:
        tops = sorted(top for top in set().union(*heights) if top is not None) or [0.0]
        span = (tops[-1] - tops[0]) or 1
        shades: dict[float | None, int] = {
            top: 1 + int(254 * (top - tops[0]) / span) for top in tops
        }
        shades[None] = 0
        palette = [_BACKGROUND, *(_blend(step / 254) for step in range(255))]
        self._paste(bytes(shades[top] for row in heights for top in row), palette, flip=False)
        for top in (tops[0], tops[-1]):
            self.add_to_legend(f"height {top:g}", palette[shades[top]])
        if any(None in row for row in heights):
            self.add_to_legend("hole", (0, 0, 0))
        for z, row in enumerate(heights) if self.scale >= 24 else ():
            for x, height in enumerate(row):
                if height is not None and (x == 0 or row[x - 1] != height):
                    ink = _BACKGROUND if shades[height] > 128 else _INK
                    self.draw.text(self.to_pixels(x + 0.1, 0, z), f"{height:.3g}", ink, self.font)

    def _draw_objects(self) -> None:
        for thing in self.level.objects if self.scale >= 4 else ():
            x, y = self.to_pixels(thing.x, thing.y + thing.height / 2, thing.z)
            self.draw.ellipse((x - 2, y - 2, x + 2, y + 2), self._colour("object"))

    def _draw_shape(self, shape: Shape) -> None:
        route = shape.route if isinstance(shape, Box) else None
        colour = self._colour("moving_platform" if route and shape.role != "hazard" else shape.role)
        is_opaque = shape.role == "solid" and not self.level.is_height_map
        for outline in self._outlines(shape):
            corners = [self.to_pixels(*corner) for corner in outline]
            if isinstance(shape, Polyline):
                self.draw.line(corners, colour, 2)
            else:
                self.draw.polygon(corners, (*colour, 255 if is_opaque else 130), colour)
        if route:
            x, y, z, right, top, front = shape.bounds
            centre = (x + right) / 2, (y + top) / 2, (z + front) / 2
            stops = [(0, 0, 0), *route.offsets, *([(0, 0, 0)] if route.loop else [])]
            path = [self.to_pixels(*map(sum, zip(centre, (*s, 0), strict=False))) for s in stops]
            self.draw.line(path, colour, 2)

    def _outlines(self, shape: Shape) -> Sequence[Sequence[Sequence[float]]]:
        """From above, each step of stairs has its own."""
        if not self.level.is_height_map:
            return [side_outline(shape)]
        return [[(x, 0, z) for x, z in prism.corners] for prism in prisms_of(shape)]


def _blend(share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(_LOWEST, _HIGHEST, strict=True))
    return red, green, blue
