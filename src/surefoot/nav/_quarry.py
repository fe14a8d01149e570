"""Find the spot to make for, to get to a point or to a character."""

from surefoot._simulation.trial import Actor
from surefoot.nav._graph_builder import GraphBuilder
from surefoot.nav._records import BUMPER, FLOOR, FieldSearch, Place, Spot
from surefoot.nav._spot_map import SpotMap, distance

_LONGEST_FALL_SECONDS = 1.5
_LOOK_COST = 5
_FIRM_WITHIN = 6  # In tiles: how far it may wait from a quarry that is not on firm ground.


def look_at(graph: GraphBuilder, search: FieldSearch, quarry: Actor | Place, now: int) -> int:
    """Set a search's goal, and return the ticks that this took.

    For a character in the air, the goal is where it is going to land. If it is going to die, the
    goal stays as it was.
    """
    if isinstance(quarry, tuple):
        _aim_at_point(graph.spots, search, quarry)
        return _LOOK_COST
    trial, body, spots = graph.live_trial, graph.live_trial.body, graph.spots
    trial.copy(quarry, now)
    last_tick = now + round(_LONGEST_FALL_SECONDS * graph.tuning.rate)
    while not trial.is_lost and trial.tick <= last_tick:
        if (spot := spots.spot_of(body)) and spot.support != BUMPER:
            x, _, z = spots.locate(spot, trial.tick) if spot.moves else (0, 0, 0)
            _aim_at(spots, search, spot, (body.x - x, body.y, body.z - z))
            break
        trial.step(body.input_x, body.input_z, body.held)
    else:
        if not trial.is_lost or search.goal is None:
            _aim_at_point(spots, search, (quarry.x, quarry.y, quarry.z))
    return _LOOK_COST + trial.tick - now


def _aim_at_point(spots: SpotMap, search: FieldSearch, point: Place) -> None:
    (x, _, z), spot = point, spots.spot_under(point)
    is_on_floor = spot.support == FLOOR and spots.can_stand((x, spot.y, z))
    _aim_at(spots, search, spot, (x, spot.y, z) if is_on_floor else spot.place)


def _aim_at(spots: SpotMap, search: FieldSearch, spot: Spot, place: Place) -> None:
    if not (spots.is_firm(spot) or spots.is_swept(spot)):
        firm = filter(spots.is_firm, spots.around(place, _FIRM_WITHIN, 1, 1))
        spot = min(firm, key=lambda each: distance(each, place), default=spot)
        place = spot.place
    search.goal, search.place = spot, Spot(*place, spot.support)
