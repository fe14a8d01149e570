"""What the route search's queue holds, as plain records."""

from typing import NamedTuple

from surefoot._search.links.generator import LinkGenerator
from surefoot._search.links.jobs import LinkJob
from surefoot._search.work_queue import Turn
from surefoot.check._arrivals import Arrival, Step


class Explore(NamedTuple):
    """Do one job of the generator that works from an arrival."""

    arrival: Arrival
    generator: LinkGenerator
    turn: Turn
    job: LinkJob


class Measure(NamedTuple):
    """Measure a step to a surface that had not been reached."""

    step: Step
    cost: int


class Revisit(NamedTuple):
    """Measure a step to a surface that has a better way, if its landing adds anything."""

    step: Step


class Claim(NamedTuple):
    """Settle a measured arrival if it is the first on its surface. Otherwise it waits."""

    arrival: Arrival


class Settle(NamedTuple):
    """Add an arrival to its surface, and explore from it."""

    arrival: Arrival
    only_if_new: bool


RouteTask = Explore | Measure | Revisit | Claim | Settle
