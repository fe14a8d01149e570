"""The names, classes and custom properties of Tiled's layers, tiles and objects."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from surefoot._base.errors import brief
from surefoot._formats import limits
from surefoot._formats.json_node import Node
from surefoot._formats.scene import Label
from surefoot._formats.tiled.project import TiledProject


class LabelReader:
    def __init__(self, project: TiledProject, budgets: limits.Budgets) -> None:
        self._project = project
        self._budget = budgets.properties

    def own(self, node: Node, *, typed: bool = True, base: Label | None = None) -> Label:
        """What `node` sets itself, over what it inherits from a tile or a template in `base`.

        Tiled 1.9 wrote `class` where the versions around it write `type`. On a layer, `type` is
        something else, so layers are not `typed`.
        """
        base = base or Label()
        kind = node.text("class") or (node.text("type") if typed else "") or base.kind
        label = Label(node.text("name") or base.name, kind, tags=base.tags)
        return self._merged(label, base, self._read(_entries(node)))

    def with_defaults(self, label: Label, *uses: str) -> Label:
        """`label` over the defaults of its class, if the class is for one of `uses`."""
        members = self._project.members(label.kind, *uses)
        return self._merged(label, self._read(members), label) if members else label

    def _merged(self, label: Label, under: Label, over: Label) -> Label:
        properties = {**under.properties, **over.properties}
        kept = (pair for pair in under.references if pair[0] not in over.properties)
        self._budget.spend(len(under.properties) + len(under.references))
        return replace(label, properties=properties, references=(*kept, *over.references))

    def _read(self, entries: Iterable[Node]) -> Label:
        properties, references = {}, list[tuple[str, str]]()
        for entry in entries:
            name, ids = entry.text("name"), list[str]()
            properties[name] = self._value(entry.content, ids, depth=0)
            references += ((name, each) for each in ids)
        return Label(properties=properties, references=tuple(references))

    def _value(self, entry: dict[str, Any], ids: list[str], depth: int) -> Any:
        """A property's plain value. The objects that it refers to are added to `ids`."""
        self._budget.spend()
        if depth > limits.MAX_NESTING:
            limits.refuse("levels of nesting", limits.MAX_NESTING)
        value = entry.get("value")
        if isinstance(value, list):
            items = (each if _is_entry(each) else {"value": each} for each in value)
            return [self._value(item, ids, depth + 1) for item in items]
        if isinstance(value, dict):
            members = self._members(Node(entry), value)
            return {name: self._value(each, ids, depth + 1) for name, each in members.items()}
        value = _typed(entry, value) if isinstance(value, str) else value
        if entry.get("type") == "object":
            ids.append(str(value or ""))
        return value

    def _members(self, entry: Node, given: dict[str, Any]) -> dict[str, dict[str, Any]]:
        """The entries of a class property. A map holds only those that differ from the class's."""
        kind = entry.text("propertytype") or entry.text("propertyType")
        members = {m.text("name"): m.content for m in self._project.members(kind, "property")}
        typed = {each.text("name"): each.content for each in entry.children("properties")}
        for name, value in given.items():
            default = members.get(name, {})
            if isinstance(value, dict) and isinstance(default.get("value"), dict):
                value = default["value"] | value
            members[name] = default | typed.get(name, {}) | {"value": value}
        return members


def _typed(entry: dict[str, Any], text: str) -> object:
    """A value that is written as text, as all are in XML, as the type that its entry declares."""
    kind = entry.get("type")
    if kind == "bool":
        return text.lower() in ("true", "1")
    if kind not in ("int", "object", "float"):
        return text
    try:
        return (float if kind == "float" else int)(text or "0")
    except ValueError:
        return Node(entry, f"property {brief(entry.get('name'))}").number("value")


def _is_entry(item: object) -> bool:
    return isinstance(item, dict) and "type" in item and "value" in item


def _entries(node: Node) -> Iterable[Node]:
    if isinstance(node.content.get("properties"), dict):  # As JSON had them before Tiled 1.2.
        pairs = node.child("properties").content.items()
        return (Node({"name": name, "value": value}) for name, value in pairs)
    return node.children("properties")
