"""One long run through every feature. It needs only Surefoot, so that it runs in Pyodide too."""

import zlib

from surefoot import Box, Feel, Level, Polygon, Polyline, Ramp, Room, Route, Rule, Simulation

PINNED = 314610516

SIDE = """
    #..............................#
    #......--H--.........##........#
    #........H...............---...#
    #...##...H.....................#
    #........H........../#\\......G.#
    #.P......H...B...../###\\..^.####
    #######################.########
"""
SHARED = [
    Box(11, 1, 2, 0.25, z=1, depth=3, route=Route([(0, 3), (4, 3, 1)], speed=3, pause=0.2)),
    Box(5, 1, 2, 0.2, z=4, depth=3, grip=0.1),
    Box(14, 1, 3, 0.1, z=2, depth=4, conveyor=(-3, 1)),
    Box(3, 4, 2, 1, z=2, depth=4, route=Route([(0, -3)], speed=2)),
    Box(6, 1, 5, 3, z=0, depth=5, role="zone", name="mist"),
    Box(1, 1, 4, 2.5, z=0, depth=5, role="zone", name="water"),
    Box(26, 3, 3, 0.5, z=3, depth=2, name="raft"),
    Ramp(16, 1, 2, 1, z=5, depth=2, steps=4),
    Box(12, 1, 4, 5, depth=4, role="zone", name="pool", wind=(1, 2, 1), feel={"max_fall_speed": 3}),
    Box(4, 1, 1, 4, depth=3, role="zone", name="key"),
    Box(10, 3, 1, 1, depth=8, name="door"),
]
RULES = [
    Rule("key", gives="key", removes="self", lasts=4, checkpoint=True),
    Rule("door", spends="key", removes="self", after=0.2, lasts=2),
    Rule("pool", when="action", teleport="key", feel={"air_jumps": 2}, lasts=3),
]
SIDE_ONLY = [
    Polygon([(7, 1), (7.3, 2.2), (8, 1.6), (8.5, 1)]),
    Polyline([(13, 5), (17, 6), (19, 5.5)], role="one_way"),
]
HEIGHTS_ONLY = [
    Ramp(8, 1, 3, 1, z=5, depth=2, rises="+z"),
    Box(19, 1, 1, 3, z=3, role="ladder"),
    Box(2, 0, 2, 1, z=6, role="bumper"),
    Box(24, 1, 1, 1, z=6, role="hazard"),
]
EVERYTHING = {"air_jumps": 1, "auto_jump_ledges": True, "auto_jump_edges": True}
FEELS = [
    Feel(),
    Feel.preset("precise"),
    Feel.preset("classic").replace(auto_jump_ledges=True, auto_jump_delay=0.1, stop_at_edges=True),
    Feel.preset("floaty").replace(auto_jump_edges=True, auto_jump_needs_landing=True),
    Feel.preset("height_map").replace(**EVERYTHING, wall_jump=True, drop_needs_jump=True),
    Feel.preset("top_down").replace(wall_jump=True, wall_jump_once=True),
    Feel(ledge_grab=True, swim_speed=4),
]


class Glide:
    def tick(self, motor):
        if motor.held("action") and motor.velocity[1] < -2:
            motor.set_velocity(y=-2)
            motor.memory["ticks"] = motor.memory.get("ticks", 0) + 1


def dice(seed):
    while True:
        seed = (seed * 1_103_515_245 + 12_345) % 2**31
        yield seed >> 16


def long_run(ticks=6_000):
    """The checksum of the checksums along the way, and the kinds of event and jump that came."""
    tops = [1, 1, 1, 1, 1, 1.25, 2, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, None]
    heights = [[tops[(x * 7 + z * 5) % len(tops)] for x in range(32)] for z in range(8)]
    levels = [
        Level.from_text(SIDE, shapes=SHARED + SIDE_ONLY),
        Level.from_heights(heights, shapes=SHARED + HEIGHTS_ONLY, start=(2.5, 3, 0.5)),
    ]
    total, seen, rolls = 0, set(), dice(7)
    for level in levels:
        sim = Simulation(level.replace(rules=RULES, rooms=[Room("west", (0, 0, 0, 9, 9, 9))]))
        players = [sim.spawn(feel, moves=[Glide()]) for feel in FEELS]
        for tick in range(ticks):
            if tick % 500 == 250:
                sim.world.move("raft", (20 + next(rolls) % 8, 3, 3), seconds=2)
                players[next(rolls) % len(players)].knock_back((9, 12, -3))
                change = sim.world.set_height if level.is_height_map else sim.world.set_tile
                change(9 + next(rolls) % 9, 2, None)
            for player in players:
                steer(player, rolls)
            sim.step()
            for player in players:
                kinds = {event.jump or event.kind for event in player.events}
                seen |= kinds
                if kinds & {"fell_out", "reached_goal", "hit_hazard"}:
                    player.respawn()
            if tick % 50 == 0:
                total = zlib.crc32(str(sim.checksum()).encode(), total)
    return total, seen


def steer(player, rolls):
    if next(rolls) % 12 == 0:
        x, z = (-1, -0.4, 0, 1, 1, 1)[next(rolls) % 6], next(rolls) % 3 - 1
        odds = {"jump": 2, "dash": 6, "up": 4, "down": 6, "action": 8}
        player.control(x, z, **{name: next(rolls) % one_in == 0 for name, one_in in odds.items()})


if __name__ == "__main__":
    import sys

    from surefoot import COMPILED

    checksum = long_run()[0]
    print(sys.version.split()[0], sys.platform, "compiled" if COMPILED else "uncompiled", checksum)
    if checksum != PINNED:
        sys.exit(f"expected {PINNED}")
