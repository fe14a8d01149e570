"""A level's art as plain data. The images go in as they are, and the browser decodes them."""

import base64
import re
from collections.abc import Iterator
from pathlib import Path

from surefoot import Level, SurefootError
from surefoot._formats.art import Sprite, art_layers, drawn_items, sprite_of
from surefoot._formats.files import read_bytes
from surefoot._html.map_data import Data, rounded
from surefoot._world.things import object_key

_MOST_SPRITES = 300_000
_MOST_MEGABYTES = 32
# By content, so that no other kind of file that a level names gets into a page that is shared.
_SIGNATURES = {
    "png": rb"\x89PNG\r\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
    "bmp": rb"BM....\0\0\0\0",
}


class ImageStore:
    """Holds each image once, however many levels use it."""

    def __init__(self) -> None:
        self.urls: list[str] = []
        self._found: dict[Path, int | str] = {}
        self._numbers: dict[bytes, int] = {}
        self._size = 0

    def add(self, path: Path) -> int | str:
        """The image's place in `urls`, or why it is left out."""
        if path not in self._found:
            self._found[path] = self._read(path)
        return self._found[path]

    def _read(self, path: Path) -> int | str:
        try:
            content = read_bytes(path)
        except SurefootError:
            return "cannot be read"
        if content in self._numbers:
            return self._numbers[content]
        kinds = [kind for kind, start in _SIGNATURES.items() if re.match(start, content, re.DOTALL)]
        if not kinds:
            return "is not a PNG, JPEG, GIF, WebP or BMP"
        if self._size + len(content) > _MOST_MEGABYTES * 2**20:
            return f"would take the page's images past {_MOST_MEGABYTES} MB"
        self._size += len(content)
        self._numbers[content] = len(self.urls)
        self.urls.append(f"data:image/{kinds[0]};base64,{base64.b64encode(content).decode()}")
        return self._numbers[content]


def art_data(level: Level, images: ImageStore) -> tuple[Data | None, list[str]]:
    """The art, and notes on what is left out.

    A stamp is a sprite with no place. `sprites` are (stamp, x, y), and an object's has its key.
    """
    if sum(layer.counts.total() + len(layer.items) for layer in art_layers(level)) > _MOST_SPRITES:
        return None, [f"The art is left out: it has over {_MOST_SPRITES:,} tiles."]
    keys = {each.id: object_key(index) for index, each in enumerate(level.objects) if each.id}
    stamps: dict[Sprite, int] = {}
    sprites, notes = [], {}
    for sprite, name in _sprites(level):
        if isinstance(fault := images.add(sprite.image), str):
            notes[sprite.image] = f"Art is left out: {sprite.image.name} {fault}."
            continue
        stamp = stamps.setdefault(sprite._replace(x=0, y=0), len(stamps))
        owner = [keys[name]] if name in keys else []
        sprites.append([stamp, *rounded((sprite.x, sprite.y)), *owner])
    art = {"stamps": [_stamp(each, images) for each in stamps], "sprites": sprites}
    return art if sprites else None, list(notes.values())


def _sprites(level: Level) -> Iterator[tuple[Sprite, str]]:
    """From the back, each with the id of the object that it shows, if any."""
    for layer in art_layers(level):
        for left, top, value in layer.cells():
            if picture := layer.tiles[value].picture:
                yield sprite_of(level, layer, picture, left, top), ""
        for item in drawn_items(layer):
            if item.picture:
                yield sprite_of(level, layer, item.picture), item.id


def _stamp(sprite: Sprite, images: ImageStore) -> Data:
    return {
        "image": images.add(sprite.image),
        "source": sprite.source,
        "size": (sprite.width, sprite.height),
        "flip": (-1 if sprite.flip_x else 1, -1 if sprite.flip_y else 1),
        "transposed": sprite.transposed,
        "rotation": sprite.rotation,
        "opacity": sprite.opacity,
        "colourKey": sprite.colour_key,
    }
