"""Sound effects for the game's events, synthesised when first played."""

import io
import math
import os
import random
import sys
import wave
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import pygame

from surefoot import Event

_RATE = 22_050
_LOUDEST = 7_000
_HARD_LANDING = 25.0  # tiles/s


class _Note(NamedTuple):
    """A tone that slides from one pitch to another, in Hz, with a share of noise."""

    start: float
    end: float
    seconds: float
    noise: float = 0.0


def _tune(seconds: float, *pitches: float) -> list[_Note]:
    """An arpeggio whose last note rings on."""
    *first, last = pitches
    return [*(_Note(each, each, seconds) for each in first), _Note(last, last, seconds * 3)]


_EFFECTS = {
    "jumped": [_Note(280, 620, 0.12)],
    "air_jumped": [_Note(420, 700, 0.05), _Note(620, 1040, 0.11)],
    "landed": [_Note(140, 55, 0.09, noise=0.4)],
    "hit_ceiling": [_Note(190, 110, 0.06, noise=0.2)],
    "dashed": [_Note(900, 250, 0.16, noise=0.85)],
    "bounced": [_Note(220, 130, 0.05), _Note(150, 880, 0.24)],
    "grabbed_ladder": [_Note(330, 300, 0.04, noise=0.3)],
    "grabbed_ledge": [_Note(260, 200, 0.05, noise=0.5)],
    "started_swimming": [_Note(500, 160, 0.22, noise=0.9)],
    "stroked": [_Note(200, 380, 0.1, noise=0.3)],
    "died": [_Note(520, 380, 0.08, noise=0.3), _Note(380, 70, 0.3, noise=0.3)],
    "broke": [_Note(200, 70, 0.2, noise=0.8)],
    "opened": _tune(0.08, 196, 262, 330),
    "creaked": [_Note(110, 150, 0.12, noise=0.55)],
    "added": [_Note(240, 420, 0.07, noise=0.2)],
    "refused": [_Note(150, 140, 0.07), _Note(120, 100, 0.14)],
    "got_item": _tune(0.055, 988, 1319),
    "powered_up": _tune(0.06, 392, 523, 659, 784, 1047),
    "teleported": [_Note(900, 200, 0.12), _Note(200, 1200, 0.2)],
    "checkpoint": _tune(0.07, 523, 659, 784),
    "finished": _tune(0.11, 523, 659, 784, 1047, 784, 1047),
}


class Sounds:
    """Silent where there is no audio device."""

    def __init__(self) -> None:
        self._made: dict[str, pygame.mixer.Sound] = {}
        try:
            with _hushed():
                pygame.mixer.init(buffer=512)
            self.available = True
        except (pygame.error, NotImplementedError):
            self.available = False

    def play(self, events: Iterable[Event]) -> None:
        # Each once, or a switch that opens twenty doors would be twenty times as loud.
        named = {"air_jumped" if each.jump == "air" else each.kind: each for each in events}
        for name, event in named.items() if self.available else ():
            if name in _EFFECTS:
                if name not in self._made:
                    self._made[name] = pygame.mixer.Sound(_wave_file(_EFFECTS[name]))
                force = min(1.0, 0.2 + event.speed / _HARD_LANDING) if name == "landed" else 1.0
                self._made[name].set_volume(force)
                self._made[name].play()


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA prints a page of errors straight to the terminal."""
    if sys.platform != "linux" or sys.__stderr__ is None:
        yield
        return
    terminal = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


def _wave_file(notes: list[_Note]) -> io.BytesIO:
    """As a file, so that the mixer converts it to whatever the device plays."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes(array("h", (sample for note in notes for sample in _samples(note))))
    file.seek(0)
    return file


def _samples(note: _Note) -> Iterator[int]:
    count, chance = round(note.seconds * _RATE), random.Random(0)
    angle = hiss = 0.0
    for index in range(count):
        share = index / count
        angle += math.tau * note.start * (note.end / note.start) ** share / _RATE
        tone = 0.8 * math.sin(angle) + 0.2 * math.sin(3 * angle)
        hiss += (chance.uniform(-1.5, 1.5) - hiss) * 0.4
        envelope = min(1.0, index / 60) * (1 - share) ** 1.5  # The short rise avoids a click.
        yield round(_LOUDEST * envelope * (tone + (hiss - tone) * note.noise))
