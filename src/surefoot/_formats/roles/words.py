"""What the usual names of layers, objects, classes and properties mean."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from surefoot._formats.scene import Label


class Hint(Enum):
    """What a name suggests. The first eight are roles; the rest depend on what else is there."""

    MOVING_PLATFORM = auto()
    ONE_WAY = auto()
    LADDER = auto()
    HAZARD = auto()
    BUMPER = auto()
    GOAL = auto()
    ZONE = auto()
    START = auto()
    COLLISION = auto()
    GROUND = auto()
    PLATFORM = auto()
    MATERIAL = auto()
    PICKUP = auto()
    PASSABLE = auto()

    @property
    def role(self) -> str | None:
        return self.name.lower() if self.value <= Hint.START.value else None


_COLLIDING = (Hint.GROUND, Hint.MATERIAL, Hint.START)


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLER = _set(
    "and area base box can entity grid int intgrid is layer level location main map marker mask "
    "obj object point pos position region shape sprite static the tile tilemap trigger zone "
    "hidden invisible"
)
_SCENERY = _set(
    "art back backdrop background bg deco decor decoration decorative detail fake light no non "
    "nocollide not parallax scenery shading shadow sky texture visual"
)
_FOR_OTHERS = _set("ai boss bullet camera enemy mob monster npc")
_ROUTES = _set("moving path patrol route waypoint")
_ANYONES_PLACES = _set("end spawn spawnpoint start startpoint")
_COLLISION_NOUNS = _set("collision collider")
# With these, a word for ground names an art layer: "ForeGround", "behind walls".
_DEPTHS = _set("above behind fore mid middle over")
# A "ladder sign" is no ladder, and an "elevator button" no elevator.
_ACCESSORIES = _set("button counter label lever sign switch text warning")
_SIGNS = _set("label sign signpost text")
_OBSTACLES = _set("block ceiling obstacle ramp slope")
_DOORS = _set("barrier door gate")
_BLOCKERS = _DOORS | _set(
    "block boulder brick bridge cage crate drawbridge fence floor forcefield grate hatch plank "
    "platform portcullis trapdoor wall"
)
_WATERS = _set("water river lake pond sea ocean")
HOLES = _set("hole pit void abyss chasm")
# Each of these may be a hazard or a decoration, so it gets a note and no role.
_DANGERS = HOLES | _set(
    "acid blade crusher damage electric fire flame harm hurt laser magma poison saw "
    "thorn toxic trap"
)
_WALLS = _set("block obstacle wall")
# On a layer of walls, an object with one of these words in its name is one more wall.
_STRUCTURES = _OBSTACLES | _set(
    "barrel barrier border boulder bound boundary box bridge building column door edge fence gate "
    "house ledge pillar roof side stair step table tree"
)
_TERRAIN_WORDS = _set(
    "blocker ceiling collider collision floor ground obstacle one oneway platform ramp slope solid "
    "terrain wall way"
)
# These decide wherever they stand in a name, and the first that is found wins.
_ANYWHERE = {
    Hint.MOVING_PLATFORM: _set("movingplatform movingplat platformmoving elevator"),
    Hint.ONE_WAY: _set(
        "oneway onesided semisolid semicollision jumpthrough jumpthru passthrough dropthrough "
        "fallthrough solidtop topsolid semiplatform softplatform thinplatform"
    ),
    Hint.LADDER: _set("ladder climbable"),
    Hint.HAZARD: _set(
        "hazard spike lava kill killzone killbox death deathzone deadly lethal danger dangerous "
        "donttouch"
    ),
    Hint.BUMPER: _set("bumper trampoline jumppad bouncepad springboard"),
    Hint.COLLISION: _set(
        "collision collider collide collidable solid blocker blocking blocked impassable "
        "colision colisione collison kollision kollisionen"
    ),
}
# These decide as the last word: "stone walls" are walls, and "wall torches" are not.
_LAST = {
    Hint.GOAL: _set("goal exit finish"),
    Hint.GROUND: _set("ground terrain wall floor obstacle slope ramp"),
    Hint.PLATFORM: _set("platform"),
    Hint.PICKUP: _set(
        "coin gem item pickup collectible collectable powerup key enemy mob monster npc"
    ),
    Hint.PASSABLE: _set("water air empty none liquid checkpoint sensor"),
}
# These decide only as the whole name.
_ALONE = {
    Hint.MOVING_PLATFORM: _set("lift"),
    Hint.LADDER: _set("climb"),
    Hint.HAZARD: _set("saw sawblade trap acid thorn damage hurt hurtbox"),
    Hint.BUMPER: _set("spring bouncer bounce bouncy"),
    Hint.GOAL: _set("end flag win levelend finishline endflag goalflag exitdoor"),
    Hint.START: _set(
        "player hero start spawn spawnpoint startpoint playerstart playerspawn playerspawnpoint "
        "playerspawner startplayer spawnplayer herostart herospawn mainplayer starting "
        "playerstarting"
    ),
    Hint.GROUND: _set("block ceiling"),
    Hint.MATERIAL: _set("dirt stone rock brick earth soil metal wood ice concrete pipe crate"),
}
_CLASS_PROPERTIES = _set("type class kind role")
_EXEMPTIONS = _set("nocollide nocollision sensor issensor istrigger")
_ON, _OFF = _set("true yes 1"), _set("false no 0")


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a name, in lower case and singular, however they were joined."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['\u2019]", "", name[:200]))
    words = re.findall(r"[^\W\d_]+", spaced.casefold())
    return tuple(re.sub(r"(?<=...)(?<!s)s$", "", re.sub("ies$", "y", word)) for word in words)


@lru_cache(maxsize=4096)
def hint_of(name: str) -> Hint | None:
    every = words_of(name)
    words = [word for word in every if word not in _FILLER]
    if not words or words[-1] in _ACCESSORIES:
        return None
    if not _SCENERY.isdisjoint(words):
        return Hint.PASSABLE
    if not _FOR_OTHERS.isdisjoint(words[:-1]):
        return Hint.PASSABLE
    hint = _look_up(words, map("".join, pairwise(every)))
    if hint is Hint.COLLISION and not _COLLISION_NOUNS.isdisjoint(words):
        return _owner_of_collision([word for word in words if word not in _COLLISION_NOUNS])
    return None if hint is Hint.GROUND and not _DEPTHS.isdisjoint(words) else hint


def names_player(label: Label) -> bool:
    words = "".join(words_of(f"{label.name} {label.kind}"))
    return "player" in words or "hero" in words


def mentions_ground(label: Label) -> bool:
    """Whether any word of its name is a word for ground, as in "Ground top" or "Rocks"."""
    return any(hint_of(word) in (Hint.GROUND, Hint.MATERIAL) for word in words_of(label.name))


def mentions_collision(label: Label) -> bool:
    return not _COLLISION_NOUNS.isdisjoint(words_of(label.name))


def names_obstacle(label: Label) -> bool:
    """Whether it is called something that stands on the terrain, and is not the terrain."""
    return not _OBSTACLES.isdisjoint(words_of(f"{label.name} {label.kind}"))


def names_wall(label: Label) -> bool:
    """Whether it is called something that is in the way, even when seen from above."""
    return not _WALLS.isdisjoint(words_of(" ".join((label.name, label.kind, *label.tags))))


def names_scenery(label: Label) -> bool:
    return not _SCENERY.isdisjoint(words_of(label.name))


def allows_auto_jump(*labels: Label, default: bool = True) -> bool:
    """The property `auto_jump` of the first label that has it."""
    for label in labels:
        for name, value in label.properties.items():
            if "".join(words_of(name)) == "autojump" and value is not None:
                return is_set(value)
    return default


def names_structure(label: Label) -> bool:
    """Whether it is called something that one could stand on or walk into."""
    name = f"{label.name} {label.kind}"
    return mentions_ground(Label(name)) or not _STRUCTURES.isdisjoint(words_of(name))


def names_only_terrain(label: Label) -> bool:
    """Whether it has no name, or one that says no more than "wall" or "one-way platform" does."""
    words = (word for name in (label.name, label.kind) for word in words_of(name))
    return _TERRAIN_WORDS.issuperset(set(words) - _FILLER)


def names_door(label: Label) -> bool:
    """By the last word, so that a "boss door" is one, and a "door key" is not."""
    return any(not _DOORS.isdisjoint(words_of(name)[-1:]) for name in (label.name, label.kind))


def names_blocker(label: Label) -> bool:
    """Whether it is called a door, a wall or a floor of some kind. A "door key" is none."""

    def blocks(name: str) -> bool:
        words = words_of(name)
        is_other = hint_of(name) in (Hint.PICKUP, Hint.ZONE) or not _ACCESSORIES.isdisjoint(words)
        return not is_other and not _BLOCKERS.isdisjoint(words)

    return blocks(label.kind) or (blocks(label.name) and hint_of(label.kind) is not Hint.PICKUP)


def names_water(label: Label) -> bool:
    return not _WATERS.isdisjoint(words_of(" ".join((label.name, label.kind, *label.tags))))


def names_danger(label: Label) -> bool:
    """Whether its names, or a property that is set, suggest that it hurts."""
    marks = (name for name, value in label.properties.items() if is_set(value))
    names = (label.name, label.kind, *label.tags, *marks)
    return any(not _DANGERS.isdisjoint(words_of(name)) for name in names)


def is_harmless(label: Label, hint: Hint | None) -> bool:
    """Whether it needs no role, as it cannot affect movement. Never true of a door."""
    is_sign = hint is None and not _SIGNS.isdisjoint(words_of(label.kind or label.name)[-1:])
    is_passable = is_sign or hint in (Hint.PICKUP, Hint.PASSABLE, Hint.START, Hint.ZONE)
    return is_passable and not names_door(label)


def is_place_of_others(label: Label, layer: Label) -> bool:
    """Whether it is where an enemy spawns, or where a path starts or ends."""
    classes = (str(label.properties.get(name, "")) for name in sorted(_CLASS_PROPERTIES))
    own = words_of(" ".join((label.name, label.kind, *classes)))
    if _ANYONES_PLACES.isdisjoint(own) or names_player(label) or names_player(layer):
        return False
    return not (_FOR_OTHERS | _ROUTES).isdisjoint((*own, *words_of(layer.name)))


def _owner_of_collision(words: list[str]) -> Hint:
    """What "coin collision" or "exit collider" means, from the words that say whose it is."""
    if not _FOR_OTHERS.isdisjoint(words):
        return Hint.PASSABLE
    owner = _look_up(words, ()) if words else None
    return owner if owner and owner not in _COLLIDING else Hint.COLLISION


def _look_up(words: list[str], pairs: Iterable[str]) -> Hint | None:
    phrases = {*words, *pairs, *(word[:10] for word in words if word.startswith("movingplat"))}
    for table, found in ((_ANYWHERE, phrases), (_ALONE, {"".join(words)}), (_LAST, {words[-1]})):
        for hint, known in table.items():
            if not known.isdisjoint(found):
                return hint
    return None


def read_label(label: Label) -> tuple[Hint, str] | None:
    """What a label suggests, and the evidence. A particular role beats a mere 'solid'."""
    clues = list(_clues(label))
    if words_of(label.kind) == ("zone",):  # Last, so that a zone named "exit" is still the goal.
        clues.append((Hint.ZONE, f"the class {label.kind[:40]!r}"))
    return next((clue for clue in clues if clue[0].role), clues[0] if clues else None)


def is_set(value: object) -> bool:
    """Whether a property is on. Old files hold "false" as text, and mere marks as ""."""
    if isinstance(value, str):
        return value.strip().casefold() not in _OFF
    return isinstance(value, dict) or bool(value)


def _clues(label: Label) -> Iterator[tuple[Hint, str]]:
    for name, value in label.properties.items():
        if hint := _property_hint(name, value):
            yield hint, f"the property {name[:40]}"
    names = (("name", label.name), ("class", label.kind), *(("tag", tag) for tag in label.tags))
    for what, name in reversed(names):
        if name and (hint := hint_of(name)):
            yield hint, f"the {'name' if name == label.name else what} {name[:40]!r}"


def _property_hint(name: str, value: object) -> Hint | None:
    words = words_of(name)
    if "".join(words) == "bodytype":
        return Hint.COLLISION if str(value).casefold() == "static" else Hint.PASSABLE
    hint, text = hint_of(name), str(value).strip().casefold()
    if isinstance(value, str) and text and text not in _ON | _OFF:
        is_class = hint is Hint.COLLISION or "".join(words) in _CLASS_PROPERTIES
        return hint_of(value) if is_class else None
    if not isinstance(value, str | int) or value not in (0, 1, str(value)):
        return None
    if "".join(words) in _EXEMPTIONS:
        return Hint.PASSABLE if is_set(value) else None
    # A longer name, such as "ladder_speed", is about something else.
    is_long = len([w for w in words if w not in _FILLER]) > (2 if hint is Hint.ONE_WAY else 1)
    if hint is None or (is_long and "".join(words) not in _ANYWHERE.get(hint, ())):
        return None
    if not is_set(value):
        return Hint.PASSABLE if hint is Hint.COLLISION else None
    if hint in (Hint.GROUND, Hint.COLLISION):
        return Hint.COLLISION
    # Elsewhere a 1 is more likely an amount, as in "damage".
    is_switch = hint in (Hint.ONE_WAY, Hint.LADDER) or text in ("true", "yes")
    return hint if is_switch and (hint.role or hint is Hint.PLATFORM) else None
