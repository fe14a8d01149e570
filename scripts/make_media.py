"""Remake the demo's bundled runs, and from them the pictures in docs/media.

    python scripts/make_media.py          # the runs and the pictures
    python scripts/make_media.py --runs   # only the runs

A pilot plays each level by watching the character, so the runs survive a change to the physics.
"""

import argparse
import math
from collections.abc import Callable
from pathlib import Path

from surefoot import Feel, Level
from surefoot._playground.check_picture import picture_of
from surefoot._playground.demo import FOLDER, bundled_run, load_world
from surefoot._playground.game import Game
from surefoot._playground.gif import Shot, write_gif
from surefoot.check import check_level

MEDIA = Path(__file__).parents[1] / "docs" / "media"
SHOTS = {
    "side": Shot((720, 360), 30, zoom=1, seconds=(13.9, 19.8), pinned_on=(100, 10.3, 0)),
    "height": Shot((720, 360), 30, zoom=0.85, seconds=(0.1, 5.7), pinned_on=(17.5, 1, 15.8)),
}
# One of each thing that the checker reports: easy and tight jumps, a trap, a ledge out of reach.
CHECKED = r"""
....................................
.......###..........................
....................................
..................................G.
................................####
.....................---..###...####
..........................###...####
......./###.....###.......###...####
.P..../####.....###.......###...####
###..######.....###^^^^^^^###...####
###..######.....####################
"""
PATIENCE_TICKS = 900


class Pilot:
    """A target is x in a side view, and (x, z) on a height map."""

    def __init__(self, world: str) -> None:
        loaded = load_world(world)
        self.game = Game(loaded.level, loaded.feel)
        self.player = self.game.player

    def hold(self, until: Callable[[], bool], *target: float, **buttons: bool) -> None:
        for _ in range(PATIENCE_TICKS):
            self.game.step(self._steering(target) | buttons)
            if self.game.attempt.falls:
                raise SystemExit(f"The pilot fell on the way to {target}.")
            if until():
                return
        raise SystemExit(f"The pilot is stuck on the way to {target}: {self.player}")

    def wait(self, seconds: float, *target: float, **buttons: bool) -> None:
        end = self.game.seconds + seconds
        self.hold(lambda: self.game.seconds >= end, *target, **buttons)

    def walk(self, *target: float, **buttons: bool) -> None:
        self.hold(lambda: math.hypot(*self._offset(target)) < 0.3, *target, **buttons)

    def land(self, *target: float, **buttons: bool) -> None:
        self.hold(lambda: self.player.grounded, *target, **buttons)

    def rise(self, *target: float, until_speed: float = 0) -> None:
        self.wait(0, *target)
        self.hold(lambda: self.player.vy <= until_speed, *target, jump=True)

    def jump(self, *target: float, twice: bool = False, dash: bool = False) -> None:
        if twice:
            self.rise(*target, until_speed=-3)
        self.rise(*target)
        self.land(*target, dash=dash, jump=True)

    def await_platform(self, index: int, stop: int) -> None:
        """Until one of the level's moving platforms rests at its start (0) or its far end (1)."""
        world = self.game.sim.world
        key, box = [each for each in world.shapes.items() if getattr(each[1], "route", None)][index]
        way = math.hypot(*box.route.offsets[0]) * stop
        self.hold(lambda: abs(math.dist(world.position_of(key), box.bounds[:3]) - way) < 0.05)

    def _offset(self, target: tuple[float, ...]) -> list[float]:
        return [to - at for to, at in zip(target, (self.player.x, self.player.z), strict=False)]

    def _steering(self, target: tuple[float, ...]) -> dict[str, float]:
        """As on a keyboard: each axis is pushed fully, or not at all."""
        offsets = zip("xz", self._offset(target), strict=False)
        return {axis: math.copysign(1, offset) for axis, offset in offsets if abs(offset) > 0.2}


def fly_side(pilot: Pilot) -> None:
    player = pilot.player
    pilot.wait(0.4)
    for run_up, landing in ((8, 11), (11.9, 15), (16.6, 21.5), (50, 52.5)):
        pilot.walk(run_up)
        pilot.jump(landing)
    pilot.jump(53.5)
    pilot.jump(56)
    pilot.walk(58.5)
    pilot.hold(lambda: player.y >= 17, up=True)
    pilot.walk(64.5)
    pilot.wait(0.1, down=True)
    pilot.land(64.5)
    pilot.walk(73)
    pilot.jump(78)
    pilot.walk(80.3)
    pilot.walk(86.8, down=True)
    pilot.walk(89)
    pilot.jump(89.5)
    pilot.walk(95)
    pilot.hold(lambda: player.y > 10, 95.5)
    pilot.land(99)
    pilot.walk(101.8)
    pilot.jump(110.5, twice=True)
    pilot.walk(113.8)
    pilot.jump(126, twice=True, dash=True)
    for platform, (dock, aboard) in enumerate(((145, 147.5), (162, 164.5))):
        pilot.walk(dock)
        pilot.await_platform(platform, 0)
        pilot.walk(aboard)
        pilot.await_platform(platform, 1)
    pilot.walk(172)
    pilot.land(172.5)
    for wall in (175, 169):
        pilot.rise(wall, until_speed=2)
        pilot.hold(lambda: player.touching_wall or player.grounded, wall, jump=True)
    pilot.jump(175.5)
    for run_up, landing in ((176, 179), (179.9, 182.3), (183.6, 188)):
        pilot.walk(run_up)
        pilot.jump(landing)
    for run_up, landing in ((196.5, 200), (200.6, 204), (204.6, 208), (208.6, 212)):
        pilot.walk(run_up)
        pilot.jump(landing)
    pilot.walk(217)
    pilot.hold(lambda: "key" in player.items, 222.5, down=True)
    pilot.hold(lambda: player.pose == "float", 224, up=True)
    pilot.jump(226.5)
    pilot.walk(236.3)


def fly_height(pilot: Pilot) -> None:
    player = pilot.player
    pilot.wait(0.4)
    for run_up, landing in ((6.6, 8.5), (9.3, 10.7), (11.8, 15.5), (22, 25.5)):
        pilot.walk(run_up, 17)
        pilot.jump(landing, 17)
    pilot.walk(33.4, 17)
    pilot.walk(35.4, 17, down=True)
    for place in ((41, 17), (43, 14), (43, 6.5), (41.4, 5)):
        pilot.walk(*place)
    pilot.hold(lambda: player.y > 6, 41, 5)
    pilot.land(38, 5)
    pilot.walk(36.1, 5)
    pilot.jump(30.5, 5, twice=True)
    pilot.walk(28.8, 5)
    pilot.await_platform(0, 0)
    pilot.walk(27, 5)
    pilot.await_platform(0, 1)
    for place in ((20, 5), (19, 7), (19, 9.3)):
        pilot.walk(*place)
    pilot.jump(19, 12.5)
    for place in ((19, 29.5), (21, 31), (32, 31)):
        pilot.walk(*place)
    pilot.wait(2)  # For the planks to come back.
    for place in ((17.5, 31), (16.1, 31)):
        pilot.walk(*place)
    pilot.jump(8, 31, twice=True, dash=True)
    pilot.walk(5.8, 31)
    pilot.await_platform(1, 0)
    pilot.walk(4, 31)
    pilot.await_platform(1, 1)
    pilot.walk(1.5, 30.5)
    pilot.hold(lambda: player.x > 50, 1.5, 28)
    for place in ((54.5, 28.5), (57.3, 28.5)):
        pilot.walk(*place)
    pilot.jump(59, 28)
    pilot.jump(59.7, 25.5)


def make_runs() -> None:
    for world, fly in (("side", fly_side), ("height", fly_height)):
        pilot = Pilot(world)
        fly(pilot)
        if pilot.game.attempt.finished_at is None:
            raise SystemExit(f"The pilot did not reach the goal of {world}.toml.")
        pilot.game.as_replay().save(FOLDER / f"{world}.replay")
        print(f"{world}.replay: {pilot.game.seconds:.1f} s")


def make_pictures() -> None:
    MEDIA.mkdir(exist_ok=True)
    for world, shot in SHOTS.items():
        write_gif(bundled_run(world), MEDIA / f"{world}.gif", shot)
    report = check_level(Level.from_text(CHECKED), Feel(), min_window=0.1)
    picture_of(report).save(MEDIA / "check.png")
    for path in sorted(MEDIA.iterdir()):
        print(f"{path.name}: {path.stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", action="store_true", help="remake only the bundled runs")
    only_runs = parser.parse_args().runs
    make_runs()
    if not only_runs:
        make_pictures()
