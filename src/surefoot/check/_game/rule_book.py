"""What a level's rules mean to the search: which of them matter, and which are real choices."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from surefoot import Feel
from surefoot._simulation.probe import Settings
from surefoot._world.level import Level
from surefoot._world.rules import Rule
from surefoot._world.things import ItemCounts, ThingIndex, Trigger, lends_items

_MOST_CACHED = 10_000
_FEW = 8  # An item with more pickups than this is counted, as coins are.
# Settings that only add to what a character can do: more of these, and these from nothing.
_MORE_IS_BETTER = ("air_jumps", "dash_charges")
_OFF_AT_ZERO = ("wall_jump", "ledge_grab", "crouch_height", "climb_speed", "swim_speed")
_SAFE_TO_ADD = ("one_way", "ladder", "goal")
_SAFE_TO_REMOVE = ("solid", "hazard")


class GameState(NamedTuple):
    """All that rules have changed for good, but for the checkpoint."""

    items: ItemCounts = ()
    changed: frozenset[int] = frozenset()  # The things that have gone or come since the start.
    settings: Settings = ()
    unlocked: frozenset[str] = frozenset()


class RuleBook:
    """`triggers` are those whose firing the search watches, and are known by their index there.

    It leaves out what soon undoes itself and touches nothing else, as a crumbling plank does. That
    is simply part of a move. Without `has_moves`, which could sense anything, `level` also drops
    the rules that bear on no movement.
    """

    def __init__(self, level: Level, feel: Feel, has_moves: bool) -> None:
        self.level, self._feel = level, feel
        self.things = ThingIndex(level)
        relevant = self._relevant(list(self.things.triggers()))
        # A rule that adds something keeps it absent, even if it never fires.
        adders = (number for number, rule in enumerate(level.rules) if rule.adds)
        numbers = sorted({trigger.number for trigger in relevant}.union(adders))
        if len(numbers) < len(level.rules) and not has_moves:
            self.level = level.replace(rules=[level.rules[number] for number in numbers])
            self.things = ThingIndex(self.level)
            relevant = self._relevant(list(self.things.triggers()))

        self.absent_at_first = frozenset(self.things.absent_at_first())
        self.changeable = {
            key
            for key in self.absent_at_first.union(*map(_changed_by, relevant))
            if self._is_terrain(key)
        }
        self._needs = Counter(item for each in relevant for item, _ in each.needs)
        self.triggers = [each for each in relevant if not self._is_local(each)]
        self.has_local_rules = len(self.triggers) < len(relevant)
        self._has_rules = {each.thing.key for each in relevant}
        self._most_of = self._most_worth_holding()
        givers = Counter(item for each in self.triggers for item, _ in each.gives)
        self.counted = self._those(
            self._is_pickup(each) and all(givers[item] > _FEW for item, _ in each.gives)
            for each in self.triggers
        )
        self.teleports = self._those(each.teleport is not None for each in self.triggers)
        self.power_ups = self._those(bool(t.rule.feel or t.rule.unlocks) for t in self.triggers)
        self.checkpoints = self._those(each.rule.checkpoint for each in self.triggers)
        # What is gone only for a time, in some state.
        self.fleeting = {key for each in relevant if each.rule.lasts for key in _changed_by(each)}
        self.fleeting -= {key for each in self.triggers for key in _changed_by(each)}
        self.timed = self._those(map(_is_timed, self.triggers))
        self.only_open = self.counted | self._those(map(self._only_opens, self.triggers))
        self.only_open -= self._arming_a_choice()
        self._with_effects = lru_cache(_MOST_CACHED)(self._apply)

    @property
    def matters(self) -> bool:
        return bool(self.triggers or self.has_local_rules or self.changeable)

    @property
    def milestones(self) -> set[Rule]:
        """The rules that are worth naming in the order of events."""
        return {each.rule for each in self.triggers}

    def is_present(self, key: int, state: GameState) -> bool:
        return (key in state.changed) == (key in self.absent_at_first)

    def has_effect(self, index: int, state: GameState) -> bool:
        """Whether a trigger would fire if it were met, and to any purpose."""
        trigger = self.triggers[index]
        if not self.is_present(trigger.thing.key, state):
            return False
        after = self.after(state, [index])
        always = index in self.timed or index in self.teleports or index in self.checkpoints
        return after is not None and (always or after != state)

    def block_dug(self, fired: Sequence[int]) -> int | None:
        """The thing that these remove, if that is all that they do."""
        triggers = [self.triggers[index] for index in fired if index not in self.counted]
        for each in triggers:
            is_alone = each.removes == (each.thing.key,) and _changed_by(each) == {each.thing.key}
            if not is_alone or each.needs or each.gives or _changes_character(each):
                return None
        return triggers[-1].thing.key if triggers and not triggers[-1].rule.lasts else None

    def is_afforded(self, trigger: Trigger, state: GameState) -> bool:
        held = dict(state.items) if trigger.needs else {}
        return all(held.get(item, 0) >= count for item, count in trigger.needs)

    def after(self, state: GameState, fired: Sequence[int]) -> GameState | None:
        """The state once these have fired and their time is up. None if it cannot afford one."""
        before = state
        for index in fired:
            trigger = self.triggers[index]
            if index in self.counted and not self._is_worth_taking(trigger, before):
                continue
            if not self.is_afforded(trigger, state):
                return None
            state = self._with_effects(state, index)
        return state

    def groups(self) -> dict[str, frozenset[int]]:
        """The triggers that give each item that is needed, and each power-up, by its name."""
        groups: dict[str, frozenset[int]] = {}
        for index, trigger in enumerate(self.triggers):
            names = [item for item, _ in trigger.gives if item in self._needs]
            names += [trigger.thing.name] if index in self.power_ups else []
            for name in names:
                groups[name] = groups.get(name, frozenset()) | {index}
        return groups

    def roles_of(self, key: int) -> set[str]:
        return {self.level.shapes[owner].role for owner in self.things.things[key].shapes}

    def _apply(self, state: GameState, index: int) -> GameState:
        trigger = self.triggers[index]
        rule, held = trigger.rule, Counter(dict(state.items))
        held.subtract(dict(trigger.spends))
        held.update(() if lends_items(trigger) else dict(trigger.gives))
        capped = ((item, min(count, self._most_of[item])) for item, count in held.items())
        state = state._replace(items=tuple(sorted(each for each in capped if each[1])))
        if rule.lasts:
            return state
        for keys, wanted in ((trigger.removes, False), (trigger.adds, True)):
            flipped = {key for key in keys if self.is_present(key, state) != wanted}
            state = state._replace(changed=state.changed ^ flipped)
        return GameState(
            state.items,
            state.changed.symmetric_difference(trigger.toggles),
            tuple(sorted((dict(state.settings) | dict(rule.feel)).items())),
            state.unlocked.union(rule.unlocks),
        )

    def _is_worth_taking(self, pickup: Trigger, state: GameState) -> bool:
        held = dict(state.items)
        is_short = any(held.get(item, 0) < self._most_of[item] for item, _ in pickup.gives)
        return is_short and self.is_present(pickup.thing.key, state)

    def _most_worth_holding(self) -> Counter[str]:
        """More than this opens nothing, so a well of coins makes no endless run of states."""
        most: Counter[str] = Counter()
        spent: Counter[str] = Counter()
        supply: Counter[str] = Counter()
        for trigger in self.triggers:
            most |= Counter(dict(trigger.needs)) - Counter(dict(trigger.spends))
            spent.update(dict(trigger.spends))
            supply.update(dict(trigger.gives))
        for trigger in self.triggers:
            if not _fires_once(trigger):  # A toll may be paid again and again.
                spent |= Counter({item: supply[item] for item, _ in trigger.spends})
        return most + spent

    # Sorting the triggers.

    def _those(self, chosen: Iterable[bool]) -> frozenset[int]:
        return frozenset(index for index, is_chosen in enumerate(chosen) if is_chosen)

    def _relevant(self, triggers: list[Trigger]) -> list[Trigger]:
        """Those that change movement or terrain, and those that bear on them, and so on."""
        relevant: list[Trigger] = []
        while True:
            needed = {item for each in relevant for item, _ in each.needs}
            bearers = {each.thing.key for each in relevant}
            found = [
                each
                for each in triggers
                if _changes_character(each)
                or each.rule.refill
                or any(item in needed for item, _ in each.gives + each.spends)
                or any(key in bearers or self._is_terrain(key) for key in _changed_by(each))
            ]
            if len(found) == len(relevant):
                return found
            relevant = found

    def _is_terrain(self, key: int) -> bool:
        shapes = (self.level.shapes[owner] for owner in self.things.things[key].shapes)
        return any(shape.role != "zone" or shape.feel or any(shape.wind) for shape in shapes)

    def _is_local(self, trigger: Trigger) -> bool:
        moves_items = trigger.needs or any(item in self._needs for item, _ in trigger.gives)
        changed = _changed_by(trigger)
        undoes_itself = not changed or (trigger.rule.lasts and changed == {trigger.thing.key})
        return bool(undoes_itself) and not moves_items and not _changes_character(trigger)

    def _is_pickup(self, trigger: Trigger) -> bool:
        key = trigger.thing.key
        is_plain = not (trigger.needs or _changes_character(trigger) or _is_timed(trigger))
        takes_itself = trigger.removes == (key,) and _changed_by(trigger) == {key}
        return is_plain and bool(trigger.gives) and takes_itself and not self._is_terrain(key)

    def _only_opens(self, trigger: Trigger) -> bool:
        """Whether a player is never worse off for it, unless it removes something to stand on."""
        rule = trigger.rule
        if trigger.toggles or not all(map(self._only_adds, rule.feel.items())):
            return bool(rule.lasts) and not trigger.spends
        if trigger.spends and not _fires_once(trigger):
            return False
        if any(self._needs[item] > 1 for item, _ in trigger.spends):
            return False
        return bool(rule.lasts) or (
            all(self._is_plain(key, _SAFE_TO_ADD) for key in trigger.adds)
            and all(
                self._is_plain(key, _SAFE_TO_REMOVE, ignoring=trigger.thing.key)
                for key in trigger.removes
            )
        )

    def _only_adds(self, setting: tuple[str, Any]) -> bool:
        name, value = setting
        own = getattr(self._feel, name)
        is_alone = {each.rule.feel.get(name, value) for each in self.triggers} == {value}
        is_gain = value > own and (name in _MORE_IS_BETTER or (name in _OFF_AT_ZERO and not own))
        return is_alone and bool(is_gain)

    def _is_plain(self, key: int, roles: tuple[str, ...], ignoring: int | None = None) -> bool:
        """Whether a thing has no rule, and is of these roles or else no terrain at all."""
        if key in self._has_rules and key != ignoring:
            return False
        return not self._is_terrain(key) or self.roles_of(key).issubset(roles)

    def _arming_a_choice(self) -> frozenset[int]:
        """An item is no pure gain if it can set off something that lies in the way."""
        risky = {
            item
            for index, each in enumerate(self.triggers)
            if each.rule.when != "action" and "solid" not in self.roles_of(each.thing.key)
            if index not in self.only_open or each.teleport is not None
            for item, _ in each.needs
        }
        arming = self._those(any(item in risky for item, _ in each.gives) for each in self.triggers)
        return arming - self.counted


def _changed_by(trigger: Trigger) -> set[int]:
    return {*trigger.removes, *trigger.adds, *trigger.toggles}


def _changes_character(trigger: Trigger) -> bool:
    rule = trigger.rule
    return bool(rule.feel or rule.unlocks or rule.checkpoint or trigger.teleport is not None)


def _fires_once(trigger: Trigger) -> bool:
    return trigger.thing.key in trigger.removes and not trigger.rule.lasts


def _is_timed(trigger: Trigger) -> bool:
    """Whether it starts a clock that a player may have to beat."""
    rule = trigger.rule
    only_returns = _changed_by(trigger) == {trigger.thing.key} and not trigger.needs
    return bool(rule.after or (rule.lasts and (rule.feel or rule.unlocks or not only_returns)))
