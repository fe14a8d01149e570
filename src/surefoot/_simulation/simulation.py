"""The clock and the characters in one level."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, Self, TypeVar, overload
from weakref import WeakValueDictionary

from surefoot._base import values
from surefoot._base.copying import attributes_of, give_attributes
from surefoot._base.errors import InvalidValueError, brief
from surefoot._base.values import Point
from surefoot._collision.level_state import LevelState
from surefoot._motion.feel import Feel, checked_feel
from surefoot._motion.feel_per_tick import Tuning
from surefoot._motion.jump_timers import SLACK
from surefoot._motion.move import Move, checked_moves
from surefoot._simulation import placement
from surefoot._simulation.actor import Actor
from surefoot._simulation.character import Character, Vector
from surefoot._simulation.snapshot import (
    Snapshot,
    checksum_of,
    load_actor,
    save_actor,
)
from surefoot._simulation.stepper import Stepper
from surefoot._simulation.world import World
from surefoot._world.level import Level, checked_position
from surefoot._world.shapes import Box
from surefoot._world.units import to_tiles, to_units

C = TypeVar("C", bound=Character)
Callback = TypeVar("Callback", bound=Callable[[Any], object])

MAX_TICK_RATE = 1_000
_MOST_TUNINGS = 64


class Simulation:
    """Moves characters through a level in fixed ticks. Equal controls give equal paths anywhere.

    After a hitch, `advance` catches up by at most `max_catch_up` seconds.

    >>> sim = Simulation(Level.from_text("P.......\\n########"))
    >>> player = sim.spawn()
    >>> player.control(x=1, jump=True)
    >>> sim.advance(0.1)
    6
    >>> [event.kind for event in player.events]
    ['jumped', 'left_ground']
    """

    _tick_callbacks: tuple[Callable[[Any], object], ...] = ()
    _navigation: Any = None  # `surefoot.nav` sets it, when it is first used.

    def __init__(self, level: Level, tick_rate: int = 60, *, max_catch_up: float = 0.25) -> None:
        values.instance("level", level, Level, "Make one with load_level or Level.from_text.")
        self._level = level
        self._tick_rate = values.whole_number("tick_rate", tick_rate, 1, MAX_TICK_RATE)
        seconds = values.number("max_catch_up", max_catch_up, 0, 60)
        self._most_ticks = max(1, round(seconds * self._tick_rate))
        self._characters: list[Character] = []
        self._spawned = 0
        self._owed = 0.0  # The part of a tick that `advance` has been given and not yet run.
        self._world = World(self)
        self._build()

    def _build(self) -> None:
        """Make what is never copied or pickled, as it may be compiled."""
        self._level_state = LevelState(self._level, self._tick_rate)
        self._stepper = Stepper(self._level_state)
        self._world._level_state = self._level_state
        self._set_callbacks(self._tick_callbacks)
        self._tunings: dict[Feel, Tuning] = {}
        # Every character that anyone still holds: a copy must keep removed ones readable too.
        self._known: WeakValueDictionary[int, Character] = WeakValueDictionary()

    @property
    def level(self) -> Level:
        """The level as it was given. Changes to it are in `world`."""
        return self._level

    @property
    def world(self) -> World:
        """The level as it is now, to ask about and to change."""
        return self._world

    @property
    def tick_rate(self) -> int:
        """Ticks a second."""
        return self._tick_rate

    @property
    def tick(self) -> int:
        """How many ticks have run."""
        return self._level_state.tick

    @property
    def characters(self) -> tuple[Character, ...]:
        """Those that are in it now, in order of spawning."""
        return tuple(self._characters)

    @overload
    def spawn(
        self, feel: Feel | None = None, at: Point | None = None, *, moves: Iterable[Move] = ()
    ) -> Character: ...

    @overload
    def spawn(
        self,
        feel: Feel | None = None,
        at: Point | None = None,
        *,
        moves: Iterable[Move] = (),
        cls: type[C],
    ) -> C: ...

    def spawn(
        self,
        feel: Feel | None = None,
        at: Point | None = None,
        *,
        moves: Iterable[Move] = (),
        cls: type[Character] = Character,
    ) -> Character:
        """Add a character: `at` a place, or the level's start, or else the first floor.

        `cls` is your own subclass of `Character`, which is called with no arguments.
        """
        if not (isinstance(cls, type) and issubclass(cls, Character)):
            raise InvalidValueError(f"cls must be a subclass of Character, not {brief(cls)}")
        place = self._level.start if at is None else checked_position("at", at, self._level)
        actor = self._new_actor(checked_feel(feel), checked_moves(moves))
        actor.locked = self._level_state.things.locked_at_first
        character = cls()
        self._welcome(character, actor, self._place_for(actor, place))
        character.respawn()
        return character

    def adopt(self, character: Character, at: Point | None = None) -> None:
        """Take a character over from another simulation, for games that have one for each room.

        It keeps its velocity, its jump, the buttons that it holds, its items, feel and moves. It
        is put `at` a place, or else at the level's start, and that is its new `spawn_point`.
        Its `events` stay behind. What a rule was yet to give it `after` a time, it gets now.
        """
        values.instance("character", character, Character)
        source = getattr(character, "_simulation", self)
        if source is self:
            raise InvalidValueError(f"{brief(character)} is not from another simulation")
        if (source.tick_rate, source.level.is_height_map) != (
            self.tick_rate,
            self._level.is_height_map,
        ):
            raise InvalidValueError(
                "both simulations must have one tick rate, and both be side views or height maps"
            )
        given = self._level.start if at is None else checked_position("at", at, self._level)
        actor = self._new_actor(character.feel, ())
        place = self._place_for(actor, given)
        placement.carry_over(actor, character._actor, *map(to_units, place))
        source._stepper.rules.pay_out(character._number, actor)
        self._stepper.rules.arrive(actor)
        source._release(character)
        self._welcome(character, actor, place)

    def remove(self, character: Character) -> None:
        """Take a character out of the simulation."""
        if not self._take_out(character):
            raise InvalidValueError(f"{brief(character)} is not in this simulation")

    def characters_in(self, box: Box | int | str) -> list[Character]:
        """Those that overlap a box, in order of spawning. Touching is not overlapping.

        Given the id or name of the world's boxes, it asks about where those are now.
        """
        found = map(self._stepper.overlapping, self._world._all_bounds(box))
        return [self._characters[index] for index in sorted(set().union(*found))]

    def on_tick(self, callback: Callback) -> Callback:
        """Call `callback(simulation)` after every tick, and never for a look ahead.

        Game rules written there behave the same at any frame rate: during the call, a character's
        `events` are those of that one tick. Returns the callback, so it serves as a decorator.
        """
        if not callable(callback):
            raise InvalidValueError(f"callback must be a function, not {brief(callback)}")
        self._set_callbacks((*self._tick_callbacks, callback))
        return callback

    def off_tick(self, callback: Callable[[Any], object]) -> None:
        """Stop calling a callback that was given to `on_tick`."""
        if callback not in self._tick_callbacks:
            raise InvalidValueError(f"{brief(callback)} was not given to on_tick")
        self._set_callbacks(tuple(each for each in self._tick_callbacks if each != callback))

    def step(self) -> None:
        """Run exactly one tick."""
        self._world._blend = 1.0
        self._stepper.run(1)

    def advance(self, dt: float) -> int:
        """Run as many ticks as `dt` seconds hold, and return how many. The rest is kept."""
        owed = self._owed + min(values.number("dt", dt, 0), 1e6) * self._tick_rate
        ticks = int(owed + SLACK)
        self._owed = owed - ticks
        self._world._blend = max(0.0, self._owed)
        ticks = min(ticks, self._most_ticks)
        self._stepper.run(ticks)
        return ticks

    def snapshot(self) -> Snapshot:
        """Everything that `restore` needs to come back to this moment."""
        return self._snapshot_of(self._characters)

    def restore(self, snapshot: Snapshot) -> None:
        """Go to a snapshot of this simulation, or of another with the same level and tick rate.

        Characters spawned since are removed, and removed ones come back. With a snapshot from
        elsewhere they are matched in order of spawning, and any that are missing are made.
        """
        values.instance("snapshot", snapshot, Snapshot)
        if snapshot._level != (self._level._fingerprint, self._tick_rate):
            raise InvalidValueError("this snapshot is of another level, or another tick rate")
        level_state = self._level_state
        level_state.restore(snapshot._edits)
        level_state.tick = snapshot.tick
        self._spawned = snapshot._spawned
        self._owed, self._world._blend = snapshot._clock

        taken_by, *owners = snapshot._owners or (None,)
        if taken_by is not self:
            present = {character._number: character for character in self._characters}
            owners = [present.get(saved.number, Character()) for saved in snapshot._characters]
        self._revive(owners, snapshot)
        if snapshot._navigation is not None:
            snapshot._navigation.restore_in(self)
        elif self._navigation is not None:
            self._set_navigation(None)

    def checksum(self) -> int:
        """Equal for equal states: on any machine and in either build of one release."""
        return checksum_of(self.snapshot())

    def _set_callbacks(self, callbacks: tuple[Callable[[Any], object], ...]) -> None:
        self._tick_callbacks = callbacks
        self._stepper.after_tick = self._call_back if callbacks or self._navigation else None

    def _set_navigation(self, navigation: Any) -> None:
        self._navigation = navigation
        self._set_callbacks(self._tick_callbacks)

    def _call_back(self) -> None:
        if self._navigation is not None:
            self._navigation.tick()
        for callback in self._tick_callbacks:
            callback(self)

    def _snapshot_of(self, characters: list[Character]) -> Snapshot:
        level_state = self._level_state
        return Snapshot(
            level_state.tick,
            (self._level._fingerprint, self._tick_rate),
            [save_actor(each._number, each._spawn_point, each._actor) for each in characters],
            level_state.saved_edits(),
            self._spawned,
            (self._owed, self._world._blend),
            [each._actor.own_moves for each in characters],
            (self, *characters),
            self._navigation and self._navigation.save(),
        )

    def _revive(self, characters: Sequence[Character], snapshot: Snapshot) -> None:
        self._characters, self._stepper.actors = [], []
        self._stepper.may_have_disturbed = True
        for character, saved, moves in zip(
            characters, snapshot._characters, snapshot._moves, strict=True
        ):
            actor: Actor | None = getattr(character, "_actor", None)
            if actor is not None and actor.level_state is not self._level_state:
                character._simulation._release(character)  # It has been adopted since.
                actor = None
            if actor is None:
                actor = self._new_actor(saved.feel, moves)
                self._known[id(character)] = character
            elif actor.own_tuning.feel is not saved.feel:
                actor.own_tuning = self._tuning(saved.feel)
            actor.own_moves = moves
            load_actor(actor, saved)
            character._spawn_point = saved.spawn_point
            self._enrol(character, saved.number, actor)

    def _place_for(self, actor: Actor, place: Sequence[float] | None) -> Vector:
        if place is None:
            place = tuple(map(to_tiles, placement.first_standing_place(actor)))
        return values.in_space(tuple(place))

    def _welcome(self, character: Character, actor: Actor, spawn_point: Vector) -> None:
        character._spawn_point = spawn_point
        self._enrol(character, self._spawned, actor)
        self._known[id(character)] = character
        self._spawned += 1

    def _take_out(self, character: Character) -> bool:
        # Characters are numbered as they spawn, so the list is in order of number.
        number = getattr(character, "_number", -1)
        index = bisect_left(self._characters, number, key=attrgetter("_number"))
        if index == len(self._characters) or self._characters[index] is not character:
            return False
        del self._characters[index], self._stepper.actors[index]
        return True

    def _release(self, character: Character) -> None:
        """Let another simulation have it."""
        self._take_out(character)
        self._known.pop(id(character), None)

    def _enrol(self, character: Character, number: int, actor: Actor) -> None:
        actor.number = number
        if actor.boosts:
            self._stepper.runs_rules = True
        character._simulation, character._number, character._actor = self, number, actor
        self._characters.append(character)
        self._stepper.actors.append(actor)

    def _new_actor(self, feel: Feel, moves: tuple[Move, ...]) -> Actor:
        actor = Actor(self._level_state, self._tuning(feel), moves)
        actor.tune()
        actor.log = []
        return actor

    def _tuning(self, feel: Feel) -> Tuning:
        """Characters of one feel share one, which keeps a crowd in the processor's cache."""
        if feel not in self._tunings:
            if len(self._tunings) >= _MOST_TUNINGS:
                self._tunings.clear()
            self._tunings[feel] = Tuning(feel, self._tick_rate)
        return self._tunings[feel]

    def __copy__(self) -> Self:
        raise TypeError("a shallow copy would share characters: use copy.deepcopy or snapshot()")

    def __getstate__(self) -> tuple[Any, ...]:
        built = ("_level_state", "_stepper", "_tunings", "_known", "_navigation")
        present = set(map(id, self._characters))
        removed = [each for key, each in self._known.items() if key not in present]
        return attributes_of(self, built), self.snapshot(), removed, self._snapshot_of(removed)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        attributes, snapshot, removed, last_seen = state
        give_attributes(self, attributes)
        self._build()
        characters = self._characters
        self._revive(removed, last_seen)
        self._revive(characters, snapshot)
        self.restore(snapshot)
