"""Rules and rooms as tables of a level or settings file, read and written side by side."""

from surefoot._formats import limits
from surefoot._formats.toml.reading import Table
from surefoot._formats.toml.shape_tables import check_feel, properties_from, savable
from surefoot._formats.toml.writing import tidy
from surefoot._world.rooms import Room
from surefoot._world.rules import KEYS, Rule, as_written


def rules_from(document: Table) -> tuple[Rule, ...]:
    if isinstance(document.get("rules"), list) and len(document["rules"]) > limits.MAX_RULES:
        raise document.error(
            "rules", f"there are more rules than the limit of {limits.MAX_RULES:,}"
        )
    return tuple(map(_rule_from, document.tables("rules")))


def _rule_from(table: Table) -> Rule:
    table.allow(KEYS, "key of a rule")
    if "on" not in table:
        raise table.error(None, 'a rule must say what it is on, as in on = "door"')
    check_feel(table)
    for key in table.content:  # One at a time, so that an error has its own line.
        with table.at(key):
            Rule(**{"on": "any", key: table[key]})
    with table.at():
        return Rule(**table.content)


def rule_table(rule: Rule) -> object:
    return tidy(as_written(rule))


def room_from(table: Table) -> Room:
    table.allow(("name", "bounds", "properties"))
    table.require("name", "bounds")
    with table.at():
        return Room(table["name"], table["bounds"], properties_from(table))


def room_table(room: Room) -> object:
    table = {"name": room.name, "bounds": tidy(room.bounds)}
    return table | ({"properties": savable(room.properties)} if room.properties else {})
