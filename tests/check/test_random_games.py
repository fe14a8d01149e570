"""A few of the games that `cross_check.py` plays by the thousand."""

import pytest
from check.blind_player import BlindPlayer
from check.cross_check import FAULTS, findings
from check.drawn_games import game
from check.random_games import random_game

from surefoot import COMPILED, Feel, Rule
from surefoot.check import check_level

HARD_ROUTES = {
    "a hop under a crusher": 12,
    "a respawn inside the checkpoint": 64,
    "a diagonal dash from the ground": 245,
    "a slow step off an edge": 362,
    "a goal beside a hazard, after a rule": 5877,
    "a goal beside a hazard and a portal": 5414,
    "a move that a key in hand spoils": 5847,
    "a first landing that runs into spikes": 5916,
    "a crusher at the foot of a drop": 392,
    "steps that a quick search cannot join": 7072,
    "a crusher that only centred moves get past": 8445,
    "an auto-jump that is made only if steered away from spikes": 9482,
    "a second way to the goal, once one past a switch has failed": 926,
}
slow = pytest.mark.skipif(not COMPILED, reason="too slow uncompiled")


@slow
@pytest.mark.parametrize("seed", range(5))
def test_brute_force_finds_no_fault(seed):
    assert FAULTS.isdisjoint(findings(seed))


@slow
@pytest.mark.parametrize("kind", HARD_ROUTES)
def test_hard_routes_are_found(kind):
    level, feel = random_game(HARD_ROUTES[kind])
    report = check_level(level, feel, quick=True)
    assert BlindPlayer(level, feel, report.inputs).has_won


@slow
def test_an_input_is_not_centred_if_the_approach_then_dies():
    level, feel = random_game(10222)
    report = check_level(level, feel)
    assert report.passable == BlindPlayer(level, feel, report.inputs).has_won


@slow
def test_a_full_check_finds_the_way_over_bumpers_and_a_platform():
    assert check_level(*random_game(301)).passable


@slow
@pytest.mark.parametrize("seed", [5120, 6040])
def test_a_place_between_two_portals_is_no_trap(seed):
    assert check_level(*random_game(seed)).ok


@pytest.mark.parametrize(("row", "is_found"), [("k.P.D.G", True), ("..P.DkG", False)])
def test_brute_force_follows_rules(row, is_found):
    rules = [Rule("key", gives="key", removes="self"), Rule("door", spends="key", removes="self")]
    level = game(f"#######\n....D..\n{row}\n#######", rules, k="key", D=("door", "solid"))
    assert bool(BlindPlayer(level, Feel()).find_route(300)) == is_found
