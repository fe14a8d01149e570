"""What a step costs in a world of rooms, against the same step in one room by itself."""

import sys
import tempfile
from pathlib import Path

from workloads import HOLD, best_times, controls

from surefoot import COMPILED, Simulation, load_level, load_rooms

ROOT = Path(__file__).parents[1]
SAMPLE = "shared/data/levels/ldtk/app/extraFiles/samples/WorldMap_GridVania_layout.ldtk"
CROWDS = (1, 100)


def settings_in_docs():
    text = (ROOT / "docs" / "rooms.md").read_text(encoding="utf-8")
    return text.split('```toml title="surefoot.toml"\n')[1].split("```")[0]


def floors_of(level):
    width, height = level.size
    return [
        (x + 0.5, y)
        for x in range(1, width - 1)
        for y in range(1, height - 1)
        if level.roles_at(x, y - 1) and not (level.roles_at(x, y) or level.roles_at(x, y + 1))
    ]


def stepping(level, places, corner):
    """Every run starts afresh, and is short, so that few characters leave their room."""
    sim = Simulation(level)
    players = [sim.spawn(at=(corner[0] + x, corner[1] + y)) for x, y in places]
    script, start = controls(len(players), 6), sim.snapshot()

    def run():
        for _ in range(max(1, 20 // len(players))):
            sim.restore(start)
            for held in script:
                for player, (x, _, jump) in zip(players, held, strict=True):
                    player.control(x=x, jump=jump)
                for _ in range(HOLD):
                    sim.step()
        return 1

    return run


def main(path, settings):
    world = load_rooms(path, settings=settings)
    alone = {r.name: load_level(path, level=r.name, settings=settings) for r in world.rooms}
    print(f"A step in {len(alone)} joined rooms, against each alone (goal: at most 1.2×):")
    for count in CROWDS:
        times = []
        for room in world.rooms:
            floors = floors_of(alone[room.name])
            places = [floors[(len(floors) // 2 + 7 * n) % len(floors)] for n in range(count)]
            runs = {
                "world": stepping(world, places, room.bounds),
                "alone": stepping(alone[room.name], places, (0, 0)),
            }
            times.append(best_times(runs, repeats=15))
        ratio = sum(each["world"] for each in times) / sum(each["alone"] for each in times)
        worst = max(each["world"] / each["alone"] for each in times)
        print(f"  a crowd of {count:<4}{ratio:>6.2f}×, and {worst:.2f}× in the worst room")


if __name__ == "__main__":
    project = Path(sys.argv[1]) if sys.argv[1:] else ROOT.parent / SAMPLE
    if not COMPILED:
        sys.exit("This needs the compiled build. Run: python run.py bench rooms")
    if not project.is_file():
        sys.exit(f"There is no {project}. Give the path of an LDtk project.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "surefoot.toml").write_text(settings_in_docs(), encoding="utf-8")
        main(project, Path(folder, "surefoot.toml"))
