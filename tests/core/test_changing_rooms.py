"""Rooms in one level, and a character that moves to another simulation."""

import pickle

import pytest

from surefoot import Box, Feel, InvalidValueError, Level, Room, Rule, Simulation

FLAT = Level.from_text("\n".join(["." * 20] * 8 + ["P" + "." * 19, "#" * 20]))


def test_it_knows_its_room_and_reports_each_entry():
    rooms = [Room("west", (0, 0, 0, 5, 10, 0)), Room("east", (5, 0, 0, 9, 10, 0), {"music": 2})]
    sim = Simulation(FLAT.replace(rooms=rooms))
    player = sim.spawn()
    assert player.room == rooms[0]
    player.control(x=1)
    entered = []
    for _ in range(120):
        sim.step()
        entered += [
            (e.name, round(e.position[0])) for e in player.events if e.kind == "entered_room"
        ]
    assert (entered, player.room) == ([("west", 1), ("east", 5)], None)
    player.teleport((6, 1))
    assert player.room.properties == {"music": 2}


@pytest.mark.parametrize("ticks_before", [1, 4, 12, 30])
@pytest.mark.parametrize("release_at", [5, 99])
def test_an_adopted_character_moves_as_if_nothing_had_happened(ticks_before, release_at):
    feel = Feel(air_jumps=1, dash_charges=1)
    here, there, control = Simulation(FLAT), Simulation(FLAT), Simulation(FLAT)
    there.advance(0.2)
    player, twin = here.spawn(feel), control.spawn(feel)
    for tick in range(70):
        if tick == ticks_before:
            there.adopt(player, player.position)
        for each in (player, twin):
            each.control(x=1, jump=tick < release_at, dash=tick > 27)
        for sim in (here, there, control):
            sim.step()
        assert player.position == twin.position
    assert (here.characters, there.characters) == ((), (player,))


def test_it_takes_its_items_and_the_rest_of_a_boost_along():
    rules = [Rule("star", feel={"run_speed": 9}, gives="star", lasts=1)]
    here = Simulation(FLAT.replace(shapes=[Box(0, 1, 1, 1, role="zone", name="star")], rules=rules))
    player, there = here.spawn(), Simulation(FLAT)
    for _ in range(31):
        here.step()
    there.adopt(player, (9, 1))
    speeds = []
    for _ in range(31):
        speeds.append(player.feel.run_speed)
        there.step()
    assert (speeds, player.items, player.spawn_point) == ([9] * 30 + [6], {"star": 1}, (9, 1, 0))
    assert pickle.loads(pickle.dumps(here)).characters == ()


def test_it_gets_what_it_has_paid_for_and_the_old_room_still_changes():
    buy = Rule("shop", spends="coin", gives="hat", feel={"air_jumps": 1}, removes="self", after=0.1)
    here = Simulation(FLAT.replace(shapes=[Box(0, 1, 1, 1, role="zone", name="shop")], rules=[buy]))
    player, there = here.spawn(), Simulation(FLAT)
    player.items["coin"] = 1
    here.step()
    there.adopt(player)
    here.adopt(player)
    here.advance(0.2)
    assert (player.items, player.feel.air_jumps, dict(here.world.shapes)) == ({"hat": 1}, 1, {})


def test_a_river_carries_it_on_into_a_room_that_has_one():
    river = FLAT.replace(
        shapes=[Box(0, 1, 20, 8, role="zone", name="river", wind=(2, 0), feel={"swim_speed": 4})]
    )
    here, there, dry = Simulation(river), Simulation(river), Simulation(FLAT)
    player, twin = here.spawn(), here.spawn()
    here.advance(0.1)
    there.adopt(player, player.position)
    here.advance(0.1)
    there.advance(0.1)
    assert (player.position, player.events) == (twin.position, [])
    dry.adopt(player)
    dry.advance(0.25)
    assert (player.x, player.pose) == (0.5, "idle")


def test_a_restore_takes_it_back():
    here, there = Simulation(FLAT), Simulation(FLAT)
    player = here.spawn()
    before = here.snapshot()
    there.adopt(player, (9, 1))
    here.restore(before)
    assert (here.characters, there.characters, player.x) == ((player,), (), 0.5)


def test_it_cannot_move_to_another_kind_of_simulation():
    player = Simulation(FLAT).spawn()
    with pytest.raises(InvalidValueError, match="one tick rate"):
        Simulation(FLAT, 30).adopt(player)
