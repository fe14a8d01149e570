"""Film a run as a GIF, with no window."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import pygame
from PIL import GifImagePlugin, Image, ImageChops

from surefoot import FileError, Move, Replay
from surefoot._formats.files import write_atomically
from surefoot._playground.game import Game
from surefoot._playground.tick_record import Vector
from surefoot._playground.view import colours
from surefoot._playground.view.renderer import Renderer

LONGEST_SECONDS = 600
_SIGNATURE = b"A run played by Surefoot"
_LINGER_SECONDS = 1.0
_UNCHANGED = 255  # The palette's transparent entry.
_SAMPLES = 8


@dataclass(frozen=True)
class Shot:
    """How to film. `seconds` are from and to, and a camera `pinned_on` a place does not follow."""

    size: tuple[int, int] = (480, 270)
    frame_ms: int = 40
    zoom: float = 1.2
    seconds: tuple[float, float] | None = None
    pinned_on: Vector | None = None


def write_gif(replay: Replay, path: Path, shot: Shot, moves: Sequence[Move] = ()) -> Game:
    """Film a replay. Returns the game as it then stands."""
    length = len(replay.inputs) / replay.tick_rate
    if shot.seconds is None and length > LONGEST_SECONDS:
        raise FileError(
            f"{path}: a GIF holds at most {LONGEST_SECONDS} s, and this replay takes "
            f"{length:,.0f} s. Record a shorter one."
        )
    first, last = shot.seconds or (0.0, length + _LINGER_SECONDS)
    samples = _frames(_lingering(replay, moves), shot, first, (last - first) / _SAMPLES)
    palette = _palette(list(islice(samples, _SAMPLES)))
    game, dt = _lingering(replay, moves), shot.frame_ms / 1000
    frames = islice(_frames(game, shot, first, dt), max(1, round((last - first) / dt)))
    write_atomically(path, b"".join(_encoded(frames, palette, shot.frame_ms)))
    return game


def is_own_gif(path: Path) -> bool:
    """Whether `write_gif` made this file."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _SIGNATURE in file.read(1_024)
    except OSError:
        return False


def _lingering(replay: Replay, moves: Sequence[Move]) -> Game:
    game = Game.of_replay(replay, moves)
    game.script = [*replay.inputs, *[{}] * round(_LINGER_SECONDS * replay.tick_rate)]
    return game


def _frames(game: Game, shot: Shot, first: float, dt: float) -> Iterator[Image.Image]:
    game.advance(first)
    game.take_events()
    # Smooth edges cost many bytes a frame, unless they stand still.
    renderer = Renderer(game, supersampling=2 if shot.pinned_on else 1)
    renderer.camera.pinned_on = shot.pinned_on
    surface = pygame.Surface(shot.size, depth=32)
    while True:
        renderer.update(game, game.take_events())
        renderer.draw(surface, dt, shot.zoom)
        pixels = pygame.image.tobytes(surface, "RGBX")
        yield Image.frombytes("RGB", shot.size, pixels, "raw", "RGBX")
        game.advance(dt)


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One palette for the whole film, from a few frames and the colours that they may miss."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(frame, (0, index * height))
    named = [value for value in vars(colours).values() if isinstance(value, tuple)]
    common = sheet.quantize(_UNCHANGED - len(named), Image.Quantize.MEDIANCUT)
    palette = Image.new("P", (1, 1))
    palette.putpalette([*chain(*named), *(common.getpalette() or ())][: 3 * _UNCHANGED])
    return palette


def _encoded(frames: Iterator[Image.Image], palette: Image.Image, ms: int) -> Iterator[bytes]:
    """Frame by frame, as Pillow's own writer holds them all in memory."""
    entries = palette.getpalette() or []
    before = None
    for frame in frames:
        indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
        indexed.putpalette(entries + [0] * (768 - len(entries)))
        indexes = Image.frombytes("L", indexed.size, indexed.tobytes())
        if before is None:
            about = {"loop": 0, "comment": _SIGNATURE, "optimize": False}
            yield from GifImagePlugin.getheader(indexed, None, about)[0]
        else:
            same = ImageChops.difference(indexes, before).point([255] + [0] * 255, "1")
            indexed.paste(_UNCHANGED, mask=same)
        yield from GifImagePlugin.getdata(indexed, duration=ms, transparency=_UNCHANGED, disposal=1)
        before = indexes
    yield b";"
