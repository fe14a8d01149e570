"""What a frame of the playground costs, on each demo level and on one ten times its size.

    python benchmarks/playground.py

The bundled run is played in a 1280 x 720 window that SDL keeps off screen. The larger level is the
same one repeated to the right, so both show the same picture. Exits with 1 if a ratio passes 1.25.
"""

import dataclasses
import os
import statistics
import sys
import time

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from surefoot import Level, Polygon, Polyline, Shape
from surefoot._playground.demo import WORLDS, bundled_run
from surefoot._playground.session import Session
from surefoot._playground.watched_level import LoadedLevel, WatchedLevel
from surefoot._playground.window import Window

FRAMES = 900
WORST_RATIO = 1.25


def shifted(shape: Shape, dx: int) -> Shape:
    if isinstance(shape, Polygon | Polyline):
        return dataclasses.replace(shape, points=[(x + dx, y) for x, y in shape.points])
    return dataclasses.replace(shape, x=shape.x + dx)


def repeated(level: Level, times: int) -> Level:
    width, rows = level.size
    shifts = range(0, width * times, width)
    lines = (level._cells[start : start + width] for start in range(0, len(level._cells), width))
    return level.replace(
        size=(width * times, rows),
        heights=level.heights and [row * times for row in level.heights],
        shapes=[shifted(shape, dx) for dx in shifts for shape in level.shapes],
        objects=[dataclasses.replace(o, x=o.x + dx) for dx in shifts for o in level.objects],
        _cells=b"".join(line * times for line in lines),
    )


def frame_costs(world: str, with_tools: bool) -> list[float]:
    """Mean CPU milliseconds a frame, small level then large. They take turns, to share noise."""
    run, windows = bundled_run(world), []
    for times in (1, 10):
        loaded = LoadedLevel(repeated(run.level, times), run.feel, script=run.inputs)
        session = Session([WatchedLevel(world, lambda loaded=loaded: loaded)])
        session.show_overlay = session.show_panel = with_tools
        windows.append(Window(session))
    costs: list[list[float]] = [[], []]
    for _ in range(FRAMES):
        for window, spent in zip(windows, costs, strict=True):
            before = time.process_time()
            window.frame(1 / 60)
            spent.append(1000 * (time.process_time() - before))
    return [statistics.mean(spent[1:]) for spent in costs]


def main() -> int:
    print(f"{'level':<8}{'overlay and panel':<19}{'ms at 1x':>9}{'ms at 10x':>11}{'ratio':>7}")
    ratios = []
    for world in WORLDS:
        for with_tools in (False, True):
            small, large = frame_costs(world, with_tools)
            ratios.append(large / small)
            shown = "on" if with_tools else "off"
            print(f"{world:<8}{shown:<19}{small:>9.2f}{large:>11.2f}{ratios[-1]:>7.2f}")
    return int(max(ratios) > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
