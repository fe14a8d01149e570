"""Turn Tiled's XML into the shape of its JSON, so that one reader serves both."""

from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from surefoot._base.errors import InvalidValueError
from surefoot._formats import limits
from surefoot._formats.json_node import Node

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {
    "tile": "tiles",
    "object": "objects",
    "tileset": "tilesets",
    "chunk": "chunks",
    "objecttype": "objecttypes",
}


@dataclass(slots=True)
class _Element:
    tag: str
    content: dict[str, Any]
    text: list[str] = field(default_factory=list)


class _Converter:
    """Folds each element into its parent as it closes, so no tree of elements is ever held."""

    def __init__(self) -> None:
        self.open = [_Element("", {})]
        self._objects = limits.Budget("objects", limits.MAX_OBJECTS)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > limits.MAX_NESTING:
            limits.refuse("levels of nesting", limits.MAX_NESTING)
        self._objects.spend(tag == "object")
        self.open.append(_Element(tag, attributes))

    def text(self, text: str) -> None:
        if self.open[-1].tag in ("data", "chunk", "property", "item"):
            self.open[-1].text.append(text)

    def end(self, _: str) -> None:
        element = self.open.pop()
        parent = self.open[-1]
        if element.tag in ("data", "chunk"):
            element.content["data"] = element.content.get("data") or "".join(element.text)
        if parent.tag:
            _attach(element, parent)
        else:
            parent.content = element.content | {"type": element.tag}


def parse_xml(text: str) -> Node:
    """The map, tileset or template in `text`. Its `type` is the root element's name."""
    converter = _Converter()
    parser = expat.ParserCreate("utf-8")  # Decoded already, whatever the declaration says.
    parser.buffer_text = True
    parser.StartElementHandler = converter.start
    parser.EndElementHandler = converter.end
    parser.CharacterDataHandler = converter.text
    parser.EntityDeclHandler = _refuse_entity
    parser.AttlistDeclHandler = _refuse_entity
    document = text.lstrip()
    try:
        parser.Parse(document.encode(errors="replace"), True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(document))
        is_cut = not text.rstrip().endswith(("</map>", "</tileset>", "</template>"))
        raise InvalidValueError(
            f"line {line}, column {error.offset + 1}: not valid XML: "
            f"{expat.ErrorString(error.code)}{'. Is the file cut short?' if is_cut else ''}"
        ) from None
    return Node(converter.open[0].content)


def _refuse_entity(*_: object) -> None:
    raise InvalidValueError(
        "XML entity and attribute declarations are refused, because they can expand without "
        "limit. Tiled writes none: remove the DOCTYPE."
    )


def _attach(element: _Element, parent: _Element) -> None:
    tag, content, into = element.tag, element.content, parent.content
    if tag == "tile" and parent.tag in ("data", "chunk"):
        _append(into, "data", Node(content, "a tile").integer("gid", 0))
    elif parent.tag in ("template", "tile") and tag in ("object", "tileset", "objectgroup"):
        into[tag] = content
    elif tag in _LAYER_TYPES:
        _append(into, "layers", content | {"type": _LAYER_TYPES[tag]})
    elif tag in _LISTS:
        _append(into, _LISTS[tag], content)
    elif tag == "property":
        _append(into, "properties", _property(element))
    elif tag == "item":
        _append(into, "items", _property(element))
    elif tag == "properties" or (tag == "data" and parent.tag == "layer"):
        into.update(content)
    elif tag == "image":
        into.update(image=content.get("source"), transparentcolor=content.get("trans"))
        into.update(imagewidth=content.get("width"), imageheight=content.get("height"))
    elif tag in ("polygon", "polyline"):
        pairs = (point.partition(",") for point in Node(content).text("points").split())
        into[tag] = [{"x": x, "y": y} for x, _, y in pairs]
    elif tag in ("ellipse", "capsule", "point"):
        into[tag] = True
    elif tag in ("text", "tileoffset"):
        into[tag] = content


def _append(into: dict[str, Any], key: str, value: object) -> None:
    if not isinstance(into.get(key), list):
        into[key] = []
    into[key].append(value)


def _property(element: _Element) -> dict[str, Any]:
    node = Node(element.content, "a property")
    kind, text = node.text("type"), node.text("value", node.text("default", "".join(element.text)))
    value: object = text
    if kind == "class":
        value = {each.text("name"): each.content["value"] for each in node.children("properties")}
    elif kind == "list":
        value = node.items("items")
    return element.content | {"type": kind, "value": value}
