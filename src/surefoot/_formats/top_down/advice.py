"""Tell a map that is seen from above from a side view, to say how to open it."""

from contextlib import suppress

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.request import HeightsOption
from surefoot._formats.roles.words import words_of
from surefoot._formats.scene import Layer, Scene
from surefoot._formats.top_down.height_layer import height_layers, is_named_for_heights
from surefoot._formats.top_down.storeys import storey_layers, with_storeys
from surefoot._formats.wording import some

_STOREY_WORDS = frozenset({"level", "floor", "storey", "story", "height", "elevation", "terrace"})
# From above, ground fills most of a map. In a side view, much of it is air.
_FILLED = 0.5


def fitting_option(scene: Scene, of_project: HeightsOption) -> HeightsOption:
    """A project's `heights`, as far as this one of its levels has what that takes."""
    if of_project == "layers" and storey_layers(with_storeys(scene)):
        return "layers"
    return bool(of_project and height_layers(scene))


def reading_advice(scene: Scene) -> str:
    """The option that reads this scene as a height map, if it looks like one."""
    for layer in height_layers(scene):
        is_filled = layer.kind == "tiles" and scene.share_filled(layer) >= _FILLED
        if is_filled or (is_named_for_heights(layer) and not layer.path[-1].isdigit()):
            return (
                f"layer {brief(layer.path)} holds heights. If the map is seen from above, add "
                "--heights (in Python, heights=True)"
            )
    layers: list[Layer] = []
    with suppress(InvalidValueError):
        layers = storey_layers(with_storeys(scene))
    has_cliffs = any(tile.is_face for layer in layers for tile in layer.tiles.values())
    is_filled = sum(map(scene.share_filled, layers)) >= _FILLED
    signs = has_cliffs, is_filled, any(layer.storey == 0 for layer in layers)
    are_several = len({layer.storey for layer in layers}) > 1
    if are_several and sum(signs) + 2 * all(map(_is_called_storey, layers)) >= 3:
        return (
            f"the layers {some(brief(layer.path) for layer in layers)} look like storeys. If the "
            'map is seen from above, add --height-layers (in Python, heights="layers")'
        )
    return ""


def with_advice(problem: str, advice: str) -> str:
    return f"{problem}\nOr else: {advice}." if advice else problem


def _is_called_storey(layer: Layer) -> bool:
    labels = (layer.label, *layer.groups)
    has_property = any(x.get(name) is not None for x in labels for name in ("height", "elevation"))
    return has_property or not _STOREY_WORDS.isdisjoint(words_of(layer.path))
