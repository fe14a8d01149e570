"""The public face of a character that finds its own way."""

from surefoot import Character, InvalidValueError, Simulation
from surefoot._base import values
from surefoot._base.errors import brief
from surefoot._base.values import Point
from surefoot.nav._nav_graph import checked_place
from surefoot.nav._navigation import navigation_of
from surefoot.nav._records import Order, Quarry, Status


class Navigator:
    """Steers a character to a place or after another, on every tick, through its controls alone.

    >>> from surefoot import Level
    >>> sim = Simulation(Level.from_text("........\\n........\\n........\\nP.......\\n###..###"))
    >>> guide = Navigator(sim.spawn())
    >>> guide.go_to((6.5, 1))
    >>> for _ in range(120):
    ...     sim.step()
    >>> guide.status
    'arrived'
    """

    def __init__(self, character: Character) -> None:
        self._character = _character_of("character", character)

    @property
    def character(self) -> Character:
        """The one that it steers."""
        return self._character

    @property
    def status(self) -> Status:
        """One of idle, planning, moving, arrived and no_route."""
        order = self._order()
        return "idle" if order is None else order.status

    def go_to(self, target: Character | Point, *, distance: float = 0) -> None:
        """Go to a point, or keep following a character. It stops within `distance` tiles.

        With no route it goes as near as it can. Giving the same order again costs nothing.
        """
        character, simulation = self._character, self._character._simulation
        distance = values.number("distance", distance, 0)
        if character not in simulation._characters:
            raise InvalidValueError(f"{brief(character)} has been removed from its simulation")
        goal: Quarry
        if isinstance(getattr(target, "character", target), Character):
            other = _character_of("target", target)
            if other is character or other not in simulation._characters:
                raise InvalidValueError("target must be another character of the same simulation")
            goal = other._number
        else:
            goal = checked_place("target", target, simulation)
        navigation = navigation_of(simulation)
        order = self._order() or Order(navigation.graph_number(character.feel))
        navigation.orders[character._number] = order
        if (order.quarry, order.distance) != (goal, distance):
            navigation.tell(order, goal, distance)

    def stop(self) -> None:
        """Finish the move that it is making, so as not to fall, and let go of the controls."""
        if order := self._order():
            navigation_of(self._character._simulation).tell(order, None, 0.0)

    def _order(self) -> Order | None:
        simulation: Simulation = self._character._simulation
        if simulation._navigation is None:
            return None
        return navigation_of(simulation).orders.get(self._character._number)


def _character_of(name: str, given: object) -> Character:
    """An engine's body stands for its character."""
    character = given if isinstance(given, Character) else getattr(given, "character", given)
    if not isinstance(character, Character) or not hasattr(character, "_actor"):
        raise InvalidValueError(f"{name} must be a character that was spawned, not {brief(given)}")
    return character
