"""The edges of the game's map, as plain records. Triggers are given by their index."""

from collections.abc import Container
from typing import NamedTuple

from surefoot.check._arrivals import Arrival


class Waypoint(NamedTuple):
    """Where one leg of a route ends: on `place`, having set off `fired`, by way of `corridor`."""

    place: int
    fired: tuple[int, ...] = ()
    corridor: tuple[int, ...] = ()
    is_wait: bool = False  # It gets there by standing still until every timer has run out.
    alike: Container[int] = ()  # Other places on which it may land after setting those off.


class Edge(NamedTuple):
    """A way from one place to another, to the destination or to a death, that sets off `fired`.

    One that starts a clock is several moves, which go through `waypoints` before the time is up.
    One to the destination has no `fired`, as the game is over. It sets things off `in_passing`.
    """

    source: int
    target: int
    fired: tuple[int, ...]
    ticks: int
    waypoints: tuple[Waypoint, ...] = ()
    in_passing: tuple[int, ...] = ()

    @property
    def sets_off(self) -> tuple[int, ...]:
        return self.fired + self.in_passing


def chain_to(arrival: Arrival) -> list[Arrival]:
    """From the start of its search."""
    chain = [arrival]
    while chain[-1].previous is not None:
        chain.append(chain[-1].previous)
    return chain[::-1]
