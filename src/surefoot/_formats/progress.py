"""A game's progress as plain data, which outlives the release and the level that it is from."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._collision.level_state import LevelState
from surefoot._formats.addresses import AddressBook, described
from surefoot._formats.json_node import Node
from surefoot._formats.wording import some
from surefoot._formats.world_changes import changes_in, read_changes
from surefoot._motion.feel import Feel
from surefoot._simulation import belongings
from surefoot._simulation.actor import Actor
from surefoot._simulation.character import Character
from surefoot._simulation.rule_runner import FIRE, RuleRunner
from surefoot._world.level import Level
from surefoot._world.rules import MAX_COUNT
from surefoot._world.things import ItemCounts
from surefoot._world.units import to_tiles

PROGRESS_FORMAT = 1


def save_progress(player: Character) -> dict[str, Any]:
    """The player's items, feel, locked moves and checkpoint, and every change to its world.

    It is ready for `json.dump`. What lasts only for a time is saved as it will be afterwards.

    >>> from surefoot import Simulation
    >>> level = Level.from_text("P.\\n##")
    >>> player = Simulation(level).spawn()
    >>> player.items["key"] = 1
    >>> later = Simulation(level).spawn()
    >>> load_progress(later, save_progress(player)), later.items
    ([], {'key': 1})
    """
    actor = _settled(_actor_of(player))
    state, level = actor.level_state, actor.level_state.level
    book = AddressBook(level, state.things)
    settings = vars(actor.own_tuning.feel).items()
    return {
        "format": PROGRESS_FORMAT,
        "level": level.name,
        "world": _world_of(level),
        "items": dict(actor.items),
        "feel": {name: each for name, each in settings if isinstance(each, int | float | str)},
        "locked": list(actor.locked),
        "unlocked": [name for name in state.things.locked_at_first if name not in actor.locked],
        "checkpoint": _checkpoint_of(actor, player._spawn_point, book),
        **changes_in(state, book),
    }


def load_progress(player: Character, data: Mapping[str, Any]) -> list[str]:
    """Give the player and its world what `save_progress` saved, and respawn it at its checkpoint.

    Returns a note for each thing that no longer fits the level. Bad data changes nothing.
    """
    actor = _actor_of(player)
    state, simulation = actor.level_state, player._simulation
    book = AddressBook(state.level, state.things)
    notes: list[str] = []
    try:
        saved = _opened(data, state.level, notes)
        items = _items(saved)
        feel = _feel(saved, actor.own_tuning.feel, notes)
        locked = _locked(saved, state, notes)
        flag, place = _checkpoint(saved, book, state.level, notes)
        changes = read_changes(saved, state, book)
    except InvalidValueError as error:
        raise InvalidValueError(f"this progress cannot be loaded: {error}") from None

    changes.replace_those_in(state)
    for each in simulation._stepper.actors:
        each.disturbed = simulation._stepper.may_have_disturbed = True
    actor.items, actor.locked, actor.boosts = items, locked, ()
    actor.own_tuning = simulation._tuning(feel)
    actor.checkpoint = place if flag is None else _footing(state, flag)
    if state.level.start:  # With no checkpoint, it goes here and not to a later spawn point.
        player._spawn_point = values.in_space(tuple(state.level.start))
    player.respawn()
    if actor.checkpoint and player.stuck:
        notes.append("the checkpoint is now inside a solid, so the player is at the start")
        actor.checkpoint = ()
        player.respawn()
    return notes + changes.notes


def _actor_of(player: Character) -> Actor:
    values.instance("player", player, Character, "With pygame, give hero.character.")
    if not hasattr(player, "_actor"):
        raise InvalidValueError("the player must have been spawned in a simulation")
    return player._actor


def _world_of(level: Level) -> str:
    return "height_map" if level.is_height_map else "side_view"


def _footing(state: LevelState, key: int) -> tuple[float, ...]:
    return tuple(map(to_tiles, state.footing_of(key, (0, 0, 0))))


# Saving.


def _settled(actor: Actor) -> Actor:
    """The actor, or its copy in a copy of its world in which every timer has run out."""
    if not actor.level_state.timers and not actor.boosts:
        return actor
    state = LevelState(actor.level_state.level, actor.level_state.tick_rate)
    state.restore(actor.level_state.saved_edits())
    state.tick = actor.level_state.tick
    copy = Actor(state, actor.own_tuning, ())
    copy.copy_belongings(actor)
    runner = RuleRunner(state)
    while state.timers:
        state.tick = max(state.tick, state.timers[0][0])
        # Run with the actor only for delayed effects, as its body could block a thing's return.
        fires = any(due <= state.tick and kind == FIRE for due, kind, *_ in state.timers)
        runner.run([copy] if fires else [])
    belongings.end_boosts(copy, max([0, *(boost[0] for boost in copy.boosts)]))
    return copy


def _checkpoint_of(
    actor: Actor, spawn_point: tuple[float, ...], book: AddressBook
) -> dict[str, Any] | None:
    """None at the level's start, so that it follows the start if that is moved."""
    state = actor.level_state
    place = actor.checkpoint or spawn_point
    if state.level.start and place == values.in_space(tuple(state.level.start)):
        return None
    flags = (each.thing for each in state.things.triggers() if each.rule.checkpoint)
    flag = next((thing for thing in flags if _footing(state, thing.key) == place), None)
    return {"place": list(place)} | ({"thing": book.address_of(flag)} if flag else {})


# Loading. None of these changes anything.


def _opened(data: object, level: Level, notes: list[str]) -> Node:
    if not isinstance(data, Mapping) or not {"format", "world"} <= data.keys():
        raise InvalidValueError(f"it must be the dict that save_progress gave, not {brief(data)}")
    saved = Node(dict(data))
    if (number := saved.integer("format", low=1)) > PROGRESS_FORMAT:
        raise InvalidValueError(
            f"it has format {number}, from a newer Surefoot. This one reads up to format "
            f"{PROGRESS_FORMAT}. Upgrade Surefoot."
        )
    if saved.text("world") != _world_of(level):
        raise InvalidValueError(
            f"its world is {brief(saved.text('world'))}, and this level's is {_world_of(level)!r}"
        )
    if saved.text("level", level.name) != level.name:
        notes.append(
            f"it was saved in the level {brief(saved.text('level'))}, not {brief(level.name)}"
        )
    return saved


def _items(saved: Node) -> ItemCounts:
    counts = (
        (
            values.text("an item's name", item),
            values.whole_number(f"the count of {brief(item)}", count, 0, MAX_COUNT),
        )
        for item, count in saved.child("items").content.items()
    )
    return tuple(sorted(each for each in counts if each[1]))


def _feel(saved: Node, feel: Feel, notes: list[str]) -> Feel:
    """The saved feel. Settings that the data lacks, such as newer ones, stay as they are."""
    settings, known = saved.child("feel").content, {each.name for each in dataclasses.fields(feel)}
    if unknown := [brief(name) for name in settings if name not in known]:
        notes.append(f"the player's feel no longer has these settings: {some(unknown)}")
    return feel.replace(**{name: value for name, value in settings.items() if name in known})


def _locked(saved: Node, state: LevelState, notes: list[str]) -> tuple[str, ...]:
    """A move that a new rule unlocks starts locked, as it does in a new game."""
    locked, unlocked = (
        {values.text(f"each of {key}", name) for name in saved.items(key)}
        for key in ("locked", "unlocked")
    )
    at_first = set(state.things.locked_at_first)
    if stuck := sorted(locked - at_first):
        notes.append(f"these moves are locked, and no rule here unlocks them: {some(stuck)}")
    return tuple(sorted(locked | (at_first - unlocked)))


def _checkpoint(
    saved: Node, book: AddressBook, level: Level, notes: list[str]
) -> tuple[int | None, tuple[float, ...]]:
    """The key of its thing, if it has one, or else its place. No place means the start."""
    if "checkpoint" not in saved:
        return None, ()
    checkpoint = saved.child("checkpoint").called("checkpoint")
    place = values.in_space(values.point("the checkpoint's place", checkpoint.items("place")))
    if "thing" not in checkpoint:
        x, _, z = place
        if not level.side_walls or (0 <= x <= level.size[0] and 0 <= z <= level.size[1]):
            return None, place
    elif flag := book.find(checkpoint.child("thing"), set()):
        return flag.key, ()
    lost = f" {described(checkpoint.child('thing'))}" if "thing" in checkpoint else ""
    notes.append(f"the checkpoint{lost} is no longer in the level, so the player is at the start")
    return None, ()
