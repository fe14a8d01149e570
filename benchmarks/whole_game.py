"""What checking a whole game costs, against the same world with everything open.

Run `python benchmarks/whole_game.py` on the compiled build. It exits with 1 if the bound is passed.
Each world has 20 rooms, 5 keys and their doors, 3 power-ups and 100 coins.
"""

import random
import sys
import time

from surefoot import Box, Feel, Level, LevelObject, Room, Rule
from surefoot.check import check_level

MOST_RATIO = 5
COLUMNS, ROWS, WIDTH, HEIGHT = 5, 4, 26, 13
POWERS = {"boots": {"air_jumps": 1}, "cloak": {"dash_charges": 1}, "helmet": {"crouch_height": 0.8}}
RULES = [
    Rule("coin", gives="coin", removes="self"),
    Rule("key", gives="@colour", removes="self"),
    Rule("door", spends="@colour", removes="self"),
    *(Rule(name, feel=feel, removes="self") for name, feel in POWERS.items()),
]


class World:
    """The rooms snake upwards. What opens each barrier is on a ledge, some rooms before it."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.cells = [["."] * (COLUMNS * WIDTH) for _ in range(ROWS * HEIGHT)]
        self.objects, self.doors, self.rooms = [], [], []
        barriers = [*POWERS, "red", "green", "blue", "gold", "white"]
        rng.shuffle(barriers)
        barred = sorted(rng.sample([n for n in range(1, 19) if n % COLUMNS != COLUMNS - 1], 8))
        self.barriers, self.prizes = dict(zip(barred, barriers, strict=True)), {}
        for room, barrier in self.barriers.items():
            free = [n for n in range(room + 1) if n not in self.prizes]
            self.prizes[rng.choice(free[-4:])] = barrier
        for number in range(COLUMNS * ROWS):
            self.add_room(number)

    def add_room(self, number):
        row, along = divmod(number, COLUMNS)
        left, floor = (COLUMNS - 1 - along if row % 2 else along) * WIDTH, row * HEIGHT
        self.rooms.append(Room(f"room {number}", (left, floor, 0, left + WIDTH, floor + HEIGHT, 0)))

        def column(x):
            """Counted from the side by which the room is entered."""
            return left + (WIDTH - 1 - x if row % 2 else x)

        def fill(xs, ys, cell="#"):
            for x in xs:
                for y in ys:
                    self.cells[floor + y][column(x)] = cell

        def put(kind, x, y, **more):
            self.objects.append(LevelObject(kind, column(x) + 0.5, floor + y, **more))

        fill(range(WIDTH), [0, HEIGHT - 1])
        fill([WIDTH - 1], range(1 if along == COLUMNS - 1 else 4, HEIGHT))
        step = self.rng.randint(4, 6)
        for tier in range(3):
            fill(range(step + 3 * tier, step + 3 * tier + 2), [2 + 2 * tier], "-")
            put("coin", step + 3 * tier, 3 + 2 * tier)
        put("coin", 3, 1)
        put("coin", self.rng.randint(8, 13), 1)
        if prize := self.prizes.get(number):
            name, properties = (prize, {}) if prize in POWERS else ("key", {"colour": prize})
            put(name, step + 7, 7, properties=properties)

        barrier = self.barriers.get(number)
        if barrier == "boots":
            fill(range(20, 23), range(1, 5))
            fill([17], range(4, HEIGHT))
        elif barrier == "cloak":
            fill(range(18, 23), [0], "^")
            fill([17], range(4, HEIGHT))
            fill(range(17, WIDTH), [4])
        elif barrier == "helmet":
            fill(range(20, WIDTH), range(2, HEIGHT))
        elif barrier:
            self.doors.append(Box(column(WIDTH - 1), floor + 1, 1, 3, name="door"))
            put("door", WIDTH - 1, 1, properties={"colour": barrier}, shapes=self.doors[-1:])
        if along == COLUMNS - 1:
            fill([WIDTH - 3], range(1, HEIGHT) if row < ROWS - 1 else [1], "HG"[row == ROWS - 1])
        if along == 0:
            fill([2], [0 if row else 1], "H" if row else "P")

    def level(self, is_open):
        text = "\n".join("".join(row) for row in reversed(self.cells))
        level = Level.from_text(text).replace(rooms=self.rooms)
        if is_open:
            return level.replace(objects=[each for each in self.objects if each.name != "door"])
        return level.replace(shapes=self.doors, objects=self.objects, rules=RULES)


def timed(level, feel):
    start = time.process_time()
    report = check_level(level, feel)
    return report, time.process_time() - start


def main(seeds):
    strong = Feel(**{name: value for each in POWERS.values() for name, value in each.items()})
    worst = 0
    for seed in seeds:
        world = World(seed)
        plain, plain_seconds = timed(world.level(is_open=True), strong)
        whole, seconds = timed(world.level(is_open=False), Feel())
        ratio = seconds / plain_seconds
        worst = max(worst, ratio if whole.passable and whole.exhausted else float("inf"))
        print(
            f"World {seed}: {ratio:.1f} times the open world's time, and "
            f"{whole.ticks_searched / plain.ticks_searched:.1f} times its ticks ({seconds:.1f} s)"
        )
        print(f"  {whole.summary}. {', '.join(whole.order)}")
    return worst > MOST_RATIO


if __name__ == "__main__":
    sys.exit(main(range(int(sys.argv[1]) if len(sys.argv) > 1 else 5)))
