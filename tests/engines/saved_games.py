"""Games that release 1 pickled into fixtures/, by running this file.

The engines' own objects are left out of the pickles and made afresh, so that the fixtures do not
depend on how one version of an engine stores them.
"""

import io
import pickle
from pathlib import Path

FIXTURES = Path(__file__).with_name("fixtures")


def dumps(game, parts):
    names, data = {id(part): name for name, part in parts.items()}, io.BytesIO()
    pickler = pickle.Pickler(data, 4)
    pickler.persistent_id = lambda thing: names.get(id(thing))
    pickler.dump(game)
    return data.getvalue()


def loads(data, parts):
    unpickler = pickle.Unpickler(io.BytesIO(data))
    unpickler.persistent_load = parts.__getitem__
    return unpickler.load()


def arcade_game():
    """Two engines: one holds a jump back until it lands, and one rides a lift."""
    import arcade

    from surefoot.engines.arcade import PhysicsEnginePlatformer

    parts = {
        "floor": arcade.SpriteSolidColor(400, 20, 0, -10),
        "lift": arcade.SpriteSolidColor(100, 20, 500, -10),
        "faller": arcade.SpriteSolidColor(20, 40, 0, 90),
        "rider": arcade.SpriteSolidColor(20, 40, 500, 20),
        "walls": arcade.SpriteList(),
        "platforms": arcade.SpriteList(),
    }
    parts["walls"].append(parts["floor"])
    parts["platforms"].append(parts["lift"])
    parts["lift"].velocity = 2, -1
    falling = PhysicsEnginePlatformer(parts["faller"], walls=parts["walls"])
    riding = PhysicsEnginePlatformer(parts["rider"], parts["platforms"])
    for _ in range(13):
        falling.update()
        riding.update()
    assert falling.can_jump()
    falling.jump(8)
    falling.update()
    return (falling, riding), parts


def pygame_game():
    """A sprite on a platform that the game moves, beside a door in a group."""
    import pygame

    from surefoot.engines.pygame import Platformer

    parts = {name: pygame.sprite.Sprite() for name in ("hero", "lift", "door")}
    parts["hero"].rect = pygame.Rect(0, 60, 20, 40)
    parts["lift"].rect = pygame.Rect(-100, 100, 400, 10)
    parts["door"].rect = pygame.Rect(100, 0, 10, 100)
    parts["doors"] = pygame.sprite.Group(parts["door"])
    game = Platformer.from_rects(parts["doors"], moving_platform=parts["lift"])
    body = game.spawn(at=parts["hero"])
    for _ in range(5):
        parts["lift"].rect.x += 2
        game.step()
    return (game, body), parts


def pymunk_game():
    """A jumper with a press in its buffer."""
    import pymunk

    from surefoot.engines.pymunk import BodyJumper

    space, body = pymunk.Space(), pymunk.Body(1, float("inf"))
    space.gravity, body.position = (0, -900), (0, 10)
    floor = pymunk.Segment(space.static_body, (-99, 0), (99, 0), 0)
    space.add(body, pymunk.Circle(body, 10), floor)
    jumper = BodyJumper(body)
    for _ in range(5):
        jumper.update(1 / 60)
        space.step(1 / 60)
    jumper.press()
    return jumper, {"space": space, "body": body, "floor": floor}


if __name__ == "__main__":
    for make in (arcade_game, pygame_game, pymunk_game):
        (FIXTURES / f"{make.__name__}.pickle").write_bytes(dumps(*make()))
