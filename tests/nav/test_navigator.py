"""A navigator gets there by every kind of move, and lives."""

import copy
import pickle

import pytest

from surefoot import Box, Feel, InvalidValueError, Level, Route, Rule, Simulation
from surefoot.nav import NavGraph, Navigator

SKY = "\n".join(["." * 16] * 4) + "\n"
COURSE = SKY + "..............##\n..........--..##\nP....#........##\n###..###^^######"
SHAFT = "#..#....\n#..#....\n" + "#..#####\n" * 7 + "#P.#####\n########"


def side(text, **changes):
    return Level.from_text(text).replace(**changes)


def flat(*shapes, floor="################", **changes):
    return side(SKY * 2 + "P...............\n" + floor, shapes=shapes, **changes)


def travel(sim, guide, seconds=15, until=("arrived",)):
    for _ in range(seconds * sim.tick_rate):
        sim.step()
        assert not {"hit_hazard", "fell_out"} & {event.kind for event in guide.character.events}
        if guide.status in until:
            break
    return guide.status


def sent(level, target, feel=None, rate=60):
    sim = Simulation(level, rate)
    guide = Navigator(sim.spawn(feel))
    guide.go_to(target)
    return sim, guide


LEDGE, WIDE_PIT = Box(10, 1, 6, 5), "###..........###"
LAKE = Box(3, 1, 10, 4.7, role="zone", name="water")
BANKS = Box(0, 1, 3, 5), Box(13, 1, 3, 5)
SWIMMER = Feel(swim_speed=5)
PLANKS = [Box(x, 0.7, 2, 0.3, name="plank") for x in range(3, 13, 2)]
CRUMBLE = Rule("plank", when="stand", removes="self", after=0.6, lasts=2)
PATROL = Box(3, 1, 1, 1, role="hazard", route=Route([(8, 0)], speed=3))
PORTALS = (
    Box(4, 1, 1, 1.5, role="zone", name="in"),
    Box(8, 1, 1, 20),
    Box(12, 1, 1, 1.5, role="zone", name="out"),
)
TWO_WAY = [Rule("in", teleport="out"), Rule("out", teleport="in")]


def meadow(*shapes, **changes):
    return Level.from_heights([[0] * 10] * 3, start=(0.5, 0, 1.5)).replace(shapes=shapes, **changes)


ISLANDS = Level.from_heights(
    [[0, 0, None, 0, 1, 2], [0, 0, None, 0, 1, 2], [0, 0, None, 0, 0, 0]], start=(0.5, 0, 0.5)
)
TRIPS = {
    "jumps": (side(COURSE), Feel(), (15, 4), "jump"),
    "a heavy feel": (side(COURSE), Feel.preset("classic"), (15, 4), "jump"),
    "air jump": (flat(LEDGE), Feel.preset("floaty"), (13, 6), "air_jump"),
    "dash": (flat(floor=WIDE_PIT), Feel.preset("precise"), (15, 1), "dash"),
    "wall jumps": (
        side(SHAFT.replace("#..#....", "#.......")),
        Feel(wall_jump=True),
        (6, 9),
        "wall_jump",
    ),
    "drop": (flat(Box(0, 3, 16, 1, role="one_way"), start=(1, 4)), Feel(), (4, 1), "drop"),
    "under a ledge": (
        flat(Box(4, 5, 12, 1), floor="....############", start=(9, 6)),
        Feel(),
        (9, 1),
        "drop",
    ),
    "ladder": (flat(Box(10, 1, 6, 7), Box(9, 1, 1, 7, role="ladder")), Feel(), (13, 8), "climb"),
    "bumper": (flat(LEDGE, Box(8, 1, 1, 0.5, role="bumper")), Feel(), (13, 6), "bounce"),
    "platform": (
        flat(Box(3, 0.5, 2, 0.5, route=Route([(0, 0), (8, 0)], speed=3)), floor=WIDE_PIT),
        Feel(),
        (15, 1),
        "ride",
    ),
    "teleport": (
        flat(
            Box(7, 1, 1, 20),
            Box(4, 1, 1, 2, role="zone", name="portal"),
            Box(10, 1, 1, 2, role="zone", name="exit"),
            rules=[Rule("portal", teleport="exit")],
        ),
        Feel(),
        (14, 1),
        "teleport",
    ),
    "ledge grab": (flat(Box(10, 1, 6, 4)), Feel(jump_height=3.2, ledge_grab=True), (13, 5), "jump"),
    "crouch": (flat(Box(6, 2, 3, 20)), Feel(height=1.5, crouch_height=0.8), (13, 1), "walk"),
    "under a wall in a lake": (
        flat(LAKE, *BANKS, Box(7, 3, 2, 20), start=(1, 6)),
        SWIMMER,
        (15, 6),
        "swim",
    ),
    "to the bed of a lake": (flat(LAKE, *BANKS, start=(1, 6)), SWIMMER, (8.5, 1), "swim"),
    "against the wind": (
        flat(Box(0, 0, 16, 9, role="zone", wind=(-2, 0)), floor="######..########", start=(2, 1)),
        Feel(),
        (13, 1),
        "jump",
    ),
    "through a slow zone": (
        flat(Box(3, 0, 9, 9, role="zone", feel={"run_speed": 1.5}), Box(7, 1, 1, 1)),
        Feel(),
        (14, 1),
        "jump",
    ),
    "past a saw": (
        flat(Box(7, 1, 2, 4, role="hazard", route=Route([(0, 4)], speed=4, phase=0.5))),
        Feel(),
        (14, 1),
        "walk",
    ),
    "over a saw that patrols the floor": (flat(PATROL), Feel(), (15, 1), "walk"),
    "down a shaft past a saw": (
        flat(Box(0, 1, 4, 9), Box(4, 3, 1, 1, role="hazard", route=Route([(0, 3)])), start=(3, 10)),
        Feel(),
        (4.5, 1),
        "drop",
    ),
    "over a pit and then spikes": (
        flat(Box(8, 1, 2, 1, role="hazard"), floor="#####...########"),
        Feel(air_jumps=2),
        (14, 1),
        "air_jump",
    ),
    "crouched under spikes": (
        flat(Box(5, 2, 3, 20, role="hazard")),
        Feel(height=1.5, crouch_height=0.8),
        (13, 1),
        "walk",
    ),
    "over a portal": (flat(*PORTALS, rules=TWO_WAY[:1], start=(1, 1)), Feel(), (6.5, 1), "jump"),
    "a portal overhead": (
        flat(Box(2, 3.5, 1, 1, role="zone", name="in"), *PORTALS[1:], rules=TWO_WAY[:1]),
        Feel(),
        (14, 1),
        "teleport",
    ),
    "a long fall": (flat(Box(0, 40, 4, 1), start=(1, 41)), Feel(), (15, 1), "drop"),
    "a long leap": (
        Level((30, 9), shapes=[Box(0, 0, 6, 1), Box(23, 0, 5, 1)], start=(1, 1)),
        Feel(run_speed=14, air_jumps=2),
        (25, 1),
        "air_jump",
    ),
    "far under a ledge": (
        flat(Box(4, 8, 12, 1), floor=".....###########", start=(9, 9)),
        Feel(),
        (9, 1),
        "drop",
    ),
    "a shaft that it only just fits": (
        flat(Box(0, 5, 7, 2), Box(9, 5, 7, 2), start=(2, 7)),
        Feel(width=1.9),
        (8, 1),
        "drop",
    ),
    "crumbling planks": (flat(*PLANKS, floor=WIDE_PIT, rules=[CRUMBLE]), Feel(), (15, 1), "walk"),
    "a ladder from above": (
        meadow(Box(6, 0, 4, 4, z=0, depth=3), Box(5.7, 0, 0.3, 4, z=1, role="ladder")),
        Feel.preset("top_down"),
        (8.5, 4, 1.5),
        "climb",
    ),
    "a bumper from above": (
        meadow(
            Box(6, 0, 4, 3, z=0, depth=3), Box(4, 0, 1, 0.5, z=1, role="bumper", throw_height=4)
        ),
        Feel.preset("top_down"),
        (8.5, 3, 1.5),
        "bounce",
    ),
    "a lift from above": (
        meadow(
            Box(6, 0, 4, 4, z=0, depth=3),
            Box(4, 0, 2, 0.25, z=0, depth=2, route=Route([(0, 3.75, 0)], speed=3, pause=0.5)),
        ),
        Feel.preset("height_map"),
        (8.5, 4, 1.5),
        "ride",
    ),
    "a moat from above": (
        Level.from_heights([[3, 3, *[0] * 9, 3, 3]] * 2, start=(0.5, 3, 0.5)).replace(
            shapes=[Box(2, 0, 9, 2.8, z=0, depth=2, role="zone", name="water")]
        ),
        Feel.preset("height_map").replace(swim_speed=4),
        (12.5, 3, 1.5),
        "swim",
    ),
    "height map": (ISLANDS, Feel.preset("height_map"), (5.5, 2, 0.5), "jump"),
    "auto-jumps": (
        ISLANDS,
        Feel.preset("top_down").replace(manual_jump=False),
        (5.5, 2, 0.5),
        "jump",
    ),
}


@pytest.mark.parametrize(("level", "feel", "target", "kind"), TRIPS.values(), ids=TRIPS)
def test_it_arrives_by(level, feel, target, kind):
    sim, guide = sent(level, target, feel)
    path = NavGraph(sim, feel).path(guide.character.position, target)
    assert kind in [link.kind for link in path.links]
    assert travel(sim, guide) == "arrived"
    assert guide.character.position[: len(target)] == pytest.approx(target, abs=0.5)


@pytest.mark.parametrize("rate", [30, 144])
def test_any_tick_rate(rate):
    assert travel(*sent(side(COURSE), (15, 4), rate=rate)) == "arrived"


def test_with_no_route_it_goes_near_and_stands_still_until_a_door_opens():
    sim, guide = sent(flat(Box(9, 1, 1, 20, name="door")), (14, 1))
    assert NavGraph(sim).path((0.5, 1), (14, 1)) is None
    assert travel(sim, guide, 3) == "no_route"
    place = guide.character.position
    assert place[0] > 8
    for _ in range(60):
        sim.step()
        assert guide.character.position == place
    sim.world.remove("door")
    assert travel(sim, guide) == "arrived"


def test_an_edit_renews_only_the_links_near_it():
    sim = Simulation(side("P" + "." * 59 + "\n" + "#" * 60))
    graph = NavGraph(sim)
    graph.build()
    far = [link for link in graph.links if link.start[0] < 30]
    sim.world.add(Box(55, 1, 1, 1))
    assert "jump" in [link.kind for link in graph.path((50, 1), (58, 1)).links]
    assert [link for link in graph.links if link.start[0] < 30] == far != []


def test_it_follows_at_a_distance_and_stops_when_the_target_goes():
    sim = Simulation(flat())
    player, guide = sim.spawn(at=(8, 1)), Navigator(sim.spawn())
    guide.go_to(player, distance=3)
    for x in (8, 15):
        player.teleport((x, 3))
        travel(sim, guide, 2, until=())
        assert guide.status == "arrived"
        assert 1 < x - guide.character.x <= 3.5
    sim.remove(player)
    assert travel(sim, guide, 1, until=("idle",)) == "idle"


@pytest.mark.parametrize("tick", [10, 25, 40, 70])
def test_it_recovers_from_knock_back(tick):
    sim, guide = sent(flat(Box(6, 1, 2, 2), Box(-1, 0, 1, 20)), (15, 1))
    for _ in range(tick):
        sim.step()
    guide.character.knock_back((-8, 8))
    assert travel(sim, guide) == "arrived"


def test_it_makes_for_where_a_target_in_the_air_will_land():
    sim = Simulation(flat(Box(11, 1, 5, 2)))
    player, guide = sim.spawn(at=(13, 25)), Navigator(sim.spawn(at=(6, 1)))
    guide.go_to(player)
    while not player.grounded:
        sim.step()
    assert guide.character.x > 9
    assert travel(sim, guide) == "arrived"
    assert guide.character.position == pytest.approx(player.position, abs=0.3)


@pytest.mark.parametrize("by_point", [False, True])
def test_it_keeps_up_with_a_target_that_runs_and_jumps(by_point):
    sim, leader = sent(side(COURSE), (15, 4))
    guide = Navigator(sim.spawn())
    for _ in range(300):
        guide.go_to(leader.character.position if by_point else leader.character, distance=1)
        sim.step()
        assert "fell_out" not in [event.kind for event in guide.character.events]
    assert (leader.status, guide.status) == ("arrived", "arrived")
    assert guide.character.position == pytest.approx((15, 4, 0), abs=1.6)


def test_it_does_not_hop_under_a_target_that_is_out_of_reach():
    sim = Simulation(flat(Box(8, 8, 3, 1)))
    guide = Navigator(sim.spawn())
    guide.go_to(sim.spawn(at=(9.5, 9)))
    for _ in range(240):
        sim.step()
        assert guide.character.grounded
    assert (guide.status, guide.character.x) == ("no_route", pytest.approx(9.5, abs=0.6))


def test_while_a_long_search_goes_on_it_comes_nearer_over_obstacles():
    steps = [Box(x, 6, 1, 1) for x in range(3, 200, 4)]
    level = Level((200, 20), shapes=[Box(0, 0, 200, 1), Box(0, 5, 199, 1), *steps])
    sim, guide = sent(
        level.replace(start=(185, 6), shapes=[*level.shapes, Box(192, 17, 2, 1)]), (193, 18)
    )
    assert travel(sim, guide, 2) == "planning"
    assert guide.character.x > 190


def test_a_door_that_a_rule_opens_lets_it_through():
    shapes = Box(9, 1, 1, 20, name="door"), Box(12, 1, 1, 1, role="zone", name="switch")
    sim = Simulation(flat(*shapes, rules=[Rule("switch", removes="door")]))
    player, guide = sim.spawn(at=(15, 1)), Navigator(sim.spawn())
    guide.go_to(player)
    assert travel(sim, guide, 2) == "no_route"
    player.teleport((12.5, 1))
    assert travel(sim, guide, 3) == "arrived"


def test_it_takes_a_platform_that_the_game_adds():
    sim, guide = sent(flat(floor=WIDE_PIT), (15, 1))
    assert travel(sim, guide, 1) == "no_route"
    sim.world.add(Box(3, 0.5, 2, 0.5, route=Route([(8, 0)], speed=4)))
    assert travel(sim, guide) == "arrived"


def test_it_keeps_its_distance_only_on_firm_ground():
    sim = Simulation(flat(*PLANKS, floor=WIDE_PIT, rules=[CRUMBLE]))
    guide = Navigator(sim.spawn())
    guide.go_to(sim.spawn(at=(15, 1)), distance=5)
    assert travel(sim, guide, 5, until=()) == "arrived"
    assert guide.character.x > 12.5


def test_in_the_path_of_a_moving_hazard_it_gives_way_and_comes_back():
    saw = Box(12, 1, 1, 1, role="hazard", route=Route([(-5, 0)], speed=3))
    sim, guide = sent(flat(saw), (8.5, 1))
    for _ in range(2):
        assert travel(sim, guide) == "arrived"
        assert guide.character.x == pytest.approx(8.5, abs=0.3)
        assert travel(sim, guide, until=("moving",)) == "moving"


def test_it_stays_out_of_a_portal_that_its_leader_stands_by():
    sim = Simulation(flat(Box(4.7, 1, 1, 2, role="zone", name="in"), *PORTALS[1:], rules=TWO_WAY))
    guide = Navigator(sim.spawn())
    guide.go_to(sim.spawn(at=(4.2, 1)))
    for _ in range(90):
        sim.step()
        assert guide.character.x < 4.5
    assert guide.status == "arrived"


def test_a_portal_that_a_rule_opens_lets_it_through():
    switch = Box(14, 1, 1, 1, role="zone", name="switch")
    sim, guide = sent(flat(*PORTALS, switch, rules=[*TWO_WAY, Rule("switch", adds="in")]), (10, 1))
    assert travel(sim, guide, 1) == "no_route"
    sim.spawn(at=(14.5, 1))
    assert travel(sim, guide) == "arrived"


@pytest.mark.parametrize("distance", [0, 2])
def test_it_crosses_a_moving_platform_to_its_target(distance):
    raft = Box(3, 0.5, 8, 0.5, route=Route([(4, 0)], speed=1))
    sim = Simulation(flat(raft, floor="###............."))
    player, guide = sim.spawn(at=(10.5, 1)), Navigator(sim.spawn())
    guide.go_to(player, distance=distance)
    assert travel(sim, guide, 3, until=()) == "arrived"
    assert distance - 1 < player.x - guide.character.x < distance + 0.3


def test_it_waits_beside_a_target_that_keeps_bouncing():
    sim = Simulation(flat(Box(5, 1, 1, 0.5, role="bumper")))
    guide = Navigator(sim.spawn())
    guide.go_to(sim.spawn(at=(5.5, 3)))
    assert travel(sim, guide) == "arrived"
    assert travel(sim, guide, 2, until=("no_route", "moving")) == "arrived"


def test_on_a_large_map_it_says_no_route_before_it_has_looked_everywhere(monkeypatch):
    monkeypatch.setattr("surefoot.nav._field_search._HOPE", 20_000)
    tops = [[9 if (x, z) == (4, 4) else 0 for x in range(64)] for z in range(64)]
    level = Level.from_heights(tops, start=(0.5, 0, 0.5))
    sim, guide = sent(level, (4.5, 9, 4.5), Feel.preset("height_map"))
    assert travel(sim, guide, 4, until=("no_route",)) == "no_route"


def test_it_does_not_say_no_route_while_its_search_is_getting_nearer(monkeypatch):
    monkeypatch.setattr("surefoot.nav._field_search._HOPE", 20_000)
    islands = [Box(x, 0, 2, 1 + x % 3) for x in range(0, 500, 4)]
    sim, guide = sent(Level((500, 8), shapes=islands, start=(1, 1)), (497, 2))
    assert travel(sim, guide, 30, until=("no_route", "moving")) == "moving"


@pytest.mark.parametrize(
    "mover",
    [Box(0, 0, 16, 9, role="zone", wind=(3, 0)), Box(0, 1, 16, 0.1, conveyor=3)],
    ids=["wind", "belt"],
)
def test_it_holds_its_place_in(mover):
    sim, guide = sent(flat(mover, start=(1, 1.1)), (8, 1.1))
    assert travel(sim, guide) == "arrived"
    travel(sim, guide, 1, until=())
    place = guide.character.position
    assert travel(sim, guide, 2, until=()) == "arrived"
    assert guide.character.position == pytest.approx(place, abs=0.01)


def test_a_move_of_the_games_own_does_not_throw_it_off():
    class Glide:
        def tick(self, motor):
            motor.set_velocity(y=max(motor.velocity[1], -2))

    sim = Simulation(side(COURSE))
    guide = Navigator(sim.spawn(moves=[Glide()]))
    guide.go_to((15, 4))
    assert travel(sim, guide) == "arrived"


def test_shots_and_a_feel_that_keeps_changing_do_not_stop_it():
    sim, guide = sent(side(COURSE), (15, 4))

    @sim.on_tick
    def meddle(sim):
        guide.character.feel = Feel(run_speed=6 + sim.tick / 1000)
        shot = sim.world.add(Box(sim.tick % 8, 9, 0.3, 0.3, role="hazard"))
        if sim.tick > 1:
            sim.world.remove(shot - 1)

    assert travel(sim, guide) == "arrived"


def test_it_jumps_spikes_that_the_game_puts_in_its_way():
    sim, guide = sent(flat(), (15, 1))
    travel(sim, guide, 1)
    sim.world.add(Box(guide.character.x + 1.5, 1, 1, 0.5, role="hazard"))
    assert travel(sim, guide) == "arrived"


@pytest.mark.parametrize("cliff", [5, 11])
def test_it_does_not_dive_onto_spikes(cliff):
    pool = Box(4, 1, 12, 3.5, role="zone", name="water"), Box(4, 1, 10, 0.5, role="hazard")
    level = flat(Box(0, 1, 4, cliff), *pool, start=(1, cliff + 1))
    assert travel(*sent(level, (15.5, 1), SWIMMER), 6) in ("arrived", "no_route")


def test_a_power_up_opens_new_ways():
    boots = Box(7, 1, 3, 1, role="zone", name="boots")
    level = flat(LEDGE, boots, rules=[Rule("boots", feel={"air_jumps": 1}, removes="self")])
    assert travel(*sent(level, (13, 6), Feel(jump_height=3.2))) == "arrived"


def test_it_prefers_a_forgiving_jump_and_keeps_how_to_make_it():
    path = NavGraph(Simulation(flat(floor="######...#######"))).path((0.5, 1), (15.5, 1))
    (jump,) = [link for link in path.links if link.kind == "jump"]
    first, last = jump.takeoff_span
    assert jump.window_ticks >= 6
    assert first[0] < last[0] < 7.5
    assert path.seconds == pytest.approx(15 / Feel().run_speed, rel=0.4)


@pytest.mark.parametrize("world", ["side view", "height map"])
def test_it_steers_a_body_of_the_pygame_adapter(world):
    engine = pytest.importorskip("surefoot.engines.pygame")
    if world == "side view":
        game, feel, place = engine.Platformer(side(COURSE)), Feel(), (15, 4)
    else:
        game, feel, place = engine.TopDown(ISLANDS), Feel.preset("top_down"), (5.5, 2, 0.5)
    player, enemy = game.spawn(feel), game.spawn(feel)
    player.character.teleport(place)
    Navigator(enemy).go_to(player)
    for _ in range(150):
        game.advance(1 / 37)
    assert enemy.rect.colliderect(player.rect)


def test_it_changes_nothing_for_anyone_else():
    sims = [Simulation(flat(Box(3, 3, 2, 0.5, route=Route([(8, 0)], speed=3)))) for _ in range(2)]
    players = [sim.spawn(at=(4, 3.5)) for sim in sims]
    Navigator(sims[0].spawn()).go_to(players[0])
    for _ in range(90):
        for sim in sims:
            sim.step()
        assert players[0].position == players[1].position


def test_planning_sets_off_no_rule():
    coin = Box(4, 1, 1, 1, role="zone", name="coin")
    sim = Simulation(
        flat(coin, Box(6, 1, 1, 2), rules=[Rule("coin", gives="coin", removes="self")])
    )
    sim.spawn()
    before = sim.checksum()
    NavGraph(sim).build()
    assert sim.checksum() == before


def future(sim, ticks=90):
    return [(sim.step(), sim.checksum()) for _ in range(ticks)]


@pytest.mark.parametrize("tick", [0, 3, 40])
def test_a_restore_or_a_pickle_gives_the_same_future(tick):
    sim, guide = sent(side(COURSE), (15, 4))
    future(sim, tick)
    snapshot, saved, twin = sim.snapshot(), pickle.dumps((guide, sim)), copy.deepcopy(sim)
    expected = future(sim)
    sim.world.add(Box(6, 1, 1, 3))
    NavGraph(sim).build()
    sim.restore(snapshot)
    assert sim.snapshot() == snapshot
    NavGraph(sim).path((0.5, 1), (15, 4))
    other_guide, other = pickle.loads(saved)
    assert future(sim) == future(other) == future(twin) == expected
    assert other_guide.status == guide.status != "idle"


def test_the_frame_rate_changes_nothing():
    ends = []
    for frames in (20, 144):
        sim, guide = sent(side(COURSE), (15, 4))
        for _ in range(frames):
            sim.advance(1 / frames)
        ends.append((sim.tick, guide.character.position))
    assert ends[0] == ends[1]


def test_stopping_in_a_jump_finishes_it():
    sim, guide = sent(side(COURSE), (15, 4))
    while guide.character.grounded:
        sim.step()
    guide.stop()
    assert travel(sim, guide, 2) == "idle"
    assert guide.character.grounded


def test_bad_orders_are_refused():
    _, guide = sent(flat(), (3, 1))
    for target in (guide.character, Simulation(flat()).spawn(), "home"):
        with pytest.raises(InvalidValueError, match="target"):
            guide.go_to(target)
    with pytest.raises(InvalidValueError, match="distance"):
        guide.go_to((3, 1), distance=-1)
    with pytest.raises(InvalidValueError, match="spawned"):
        Navigator("goblin")
    with pytest.raises(InvalidValueError, match="simulation"):
        NavGraph(flat())
    with pytest.raises(InvalidValueError, match="end"):
        NavGraph(Simulation(flat())).path((1, 1), (float("nan"), 1))
