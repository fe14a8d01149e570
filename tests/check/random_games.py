"""Tiny random games: side views and height maps, with rules, platforms, zones and every move."""

import random

from surefoot import Box, Feel, Level, Route, Rule

MOVES = [
    {"air_jumps": 1},
    {"dash_charges": 1},
    {"dash_charges": 1, "dash_directions": 8},
    {"wall_jump": True, "wall_slide_speed": 3},
    {"crouch_height": 0.8},
    {"auto_jump_ledges": True, "auto_jump_edges": True, "manual_jump": False},
    {"ledge_grab": True},
]
ZONES = [
    {"wind": (-4, 0)},
    {"wind": (5, 0)},
    {"wind": (0, 8), "feel": {"max_fall_speed": 2}},
    {"feel": {"swim_speed": 4}},
    {"feel": {"jump_height": 4, "time_to_apex": 0.7}},
]


def random_game(seed):
    """A level and a feel. One in four is a height map."""
    rng = random.Random(seed)
    game = _HeightMap(rng) if seed % 4 == 3 else _SideView(rng)
    for add in rng.sample(FEATURES, rng.choice([0, 1, 1, 1, 2, 2])):
        add(game)
    settings = {}
    for move in rng.sample(MOVES, rng.choice([0, 0, 1, 1, 2])):
        settings |= move
    return game.level().replace(rules=game.rules), Feel(**settings | game.settings)


class _Game:
    """`tops[z][x]` is the ground, or None for a pit. The goal is in the last column."""

    def __init__(self, rng, tops):
        self.rng, self.tops, self.width = rng, tops, len(tops[0])
        self.shapes, self.rules, self.settings = [], [], {}
        self.start = rng.randrange(2), rng.randrange(len(tops))
        self.goal = self.width - 1, rng.randrange(len(tops))
        for x, z in self.start, self.goal:
            tops[z][x] = tops[z][x] or 1

    def box(self, name="", role="zone", lift=0, size=(1, 1), **more):
        """On the ground or `lift` above it, anywhere but at the start."""
        x = self.rng.choice([x for x in range(self.width - size[0]) if x != self.start[0]])
        z = self.rng.randrange(len(self.tops))
        y = (self.tops[z][x] or 1) + lift
        if role != "zone" and x < self.start[0]:
            size = 1, size[1]
        self.shapes.append(Box(x, y, *size, z=z, name=name, role=role, **more))

    def pickup(self, name):
        self.box(name, lift=self.rng.choice([0, 0, 0, 2, 3]))

    def wall(self, name):
        x = self.rng.choice([x for x in range(1, self.width - 1) if x != self.start[0]])
        y = min(row[x] or 0 for row in self.tops)
        self.shapes.append(Box(x, y, 1, 14 - y, depth=len(self.tops), name=name))

    def route(self):
        across, up = self.rng.choice([(3, 0), (-3, 0), (0, 3), (2, 2)])
        return Route([(across, up)], speed=self.rng.choice([2, 3, 6]))

    def start_point(self):
        x, z = self.start
        return x + 0.5, self.tops[z][x], z + 0.5


class _SideView(_Game):
    HEIGHT = 7

    def __init__(self, rng):
        tops = []
        while len(tops) < 8:
            tops += [rng.choice([None, 1, 1, 1, 2, 3, 4, 4])] * rng.randint(1, 3)
        super().__init__(rng, [tops[:8]])

    def level(self):
        rng, (tops,) = self.rng, self.tops
        cells = [["#" if y < (top or 0) else "." for top in tops] for y in range(self.HEIGHT)]
        for tile in rng.choices("###--^^HB/", k=rng.randint(0, 3)):
            x = rng.choice([x for x in range(self.width - 1) if x != self.start[0]])
            y = (tops[x] or 0) + (rng.randint(1, 2) if tile in "#-" else 0)
            for row in cells[y : y + (3 if tile == "H" else 1)]:
                row[x] = tile
        cells[tops[-1]][-1] = "G"
        text = "\n".join("".join(row) for row in [["#"] * self.width, *reversed(cells)])
        return Level.from_text(text, shapes=self.shapes, start=self.start_point()[:2])


class _HeightMap(_Game):
    def __init__(self, rng):
        heights = [None, 1, 1, 1, 2, 4, 5]
        across = rng.choices(heights, k=5)
        rows = [[rng.choice([top, top, top, rng.choice(heights)]) for top in across] for _ in "ab"]
        super().__init__(rng, rows)

    def level(self):
        x, z = self.goal
        goal = Box(x, self.tops[z][x], 1, 1, z=z, role="goal")
        return Level.from_heights(self.tops, shapes=[*self.shapes, goal], start=self.start_point())


def _keys_and_doors(game):
    for _ in range(game.rng.randint(1, 2)):
        game.wall("door")
    for _ in range(game.rng.randint(1, 2)):
        game.pickup("key")
    game.rules += [
        Rule("key", gives="key", removes="self"),
        Rule("door", spends="key", removes="self"),
    ]


def _switch(game):
    game.wall("gate")
    game.pickup("switch")
    when = game.rng.choice(["touch", "touch", "action"])
    change = game.rng.choice(["removes", "removes", "toggles", "adds"])
    lasts = game.rng.choice([0, 0, 0.7, 2])
    game.rules.append(Rule("switch", when=when, lasts=lasts, **{change: "gate"}))


def _bridge(game):
    game.box("bridge", "solid", lift=game.rng.randint(0, 2), size=(2, 0.5))
    game.pickup("lever")
    game.rules.append(Rule("lever", **{game.rng.choice(["adds", "toggles"]): "bridge"}))


def _plank(game):
    game.box("plank", "solid", lift=game.rng.randint(0, 2), size=(1, 0.5))
    lasts = game.rng.choice([0, 2])
    game.rules.append(Rule("plank", when="stand", removes="self", after=0.4, lasts=lasts))


def _power_up(game):
    game.pickup("boots")
    feel = game.rng.choice([*MOVES[:5], {"jump_height": 4.2}, {"jump_height": 1.2}])
    game.rules.append(Rule("boots", feel=feel, removes="self", lasts=game.rng.choice([0, 0, 1.5])))


def _crystal(game):
    game.box("crystal", lift=game.rng.randint(2, 4))
    game.settings |= game.rng.choice(MOVES[:3])
    game.rules.append(Rule("crystal", refill=True, removes="self", lasts=2))


def _teleport(game):
    game.pickup("portal")
    way_out = game.rng.choice(["portal", "exit"])
    game.box(way_out)
    game.rules.append(Rule("portal", teleport=way_out))


def _checkpoint(game):
    game.box("flag")
    game.rules.append(Rule("flag", checkpoint=True))


def _platform(game):
    role = game.rng.choice(["solid", "one_way"])
    game.box(role=role, lift=game.rng.randint(0, 1), size=(2, 0.5), route=game.route())


def _crusher(game):
    role = game.rng.choice(["solid", "hazard"])
    route = Route([(0, 3)], speed=game.rng.choice([3, 6]))
    game.box(role=role, size=(game.rng.randint(1, 2), 4), route=route)


def _zone(game):
    game.box(size=(game.rng.randint(1, 3), game.rng.randint(2, 4)), **game.rng.choice(ZONES))


FEATURES = [
    *(_keys_and_doors, _switch, _bridge, _plank, _power_up, _crystal, _teleport, _checkpoint),
    *(_platform, _crusher, _zone),
]
