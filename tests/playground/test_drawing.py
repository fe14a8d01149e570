"""What the camera shows."""

import math
import random
from itertools import pairwise

import pygame
import pytest

from surefoot import Box, Feel, Level, LevelObject, Polygon, Polyline, Ramp, Route, Rule
from surefoot._playground.game import Game
from surefoot._playground.view import colours
from surefoot._playground.view.goat_animation import GoatAnimation
from surefoot._playground.view.pen import AnchoredSprite
from surefoot._playground.view.renderer import Renderer


def film(level, feel=None, seconds=0, zoom=1):
    """A frame, and a function that gives the colour at a place in the level."""
    game = Game(level, feel or Feel())
    game.advance(seconds)
    renderer, surface = Renderer(game), pygame.Surface((520, 520))
    pen = renderer.draw(surface, 0, zoom)
    return surface, lambda *place: surface.get_at(pen.pixel(renderer.camera.project(*place)))[:3]


def wool_in(level):
    """How many of the character's own pixels show."""
    return pygame.mask.from_threshold(film(level)[0], colours.CREAM, (8, 8, 8)).count()


def field(*shapes, row=None, start=(4.5, 0, 4.5)):
    heights = [[4 if z == row else 0] * 9 for z in range(9)]
    return Level.from_heights(heights, shapes=shapes, start=start)


SLOW = Route([(0, 1, 0)], pause=9)


@pytest.mark.parametrize(
    "level",
    [
        field(row=5),
        field(Box(3, 0, 3, 4, 5, 1)),
        field(Box(3, 2, 3, 0.3, 1, 7)),
        field(Box(3, 2, 3, 0.3, 1, 7, route=SLOW)),
        field(Ramp(3, 0, 3, 6, 5, 2, rises="-z")),
    ],
    ids=["wall", "box", "bridge", "lift", "ramp"],
)
def test_what_is_in_front_or_overhead_leaves_a_silhouette(level):
    assert wool_in(level) == 0
    _, colour_at = film(level)
    assert sum(colour_at(4.5, 1, 4.5)) < 0.7 * sum(colour_at(3.3, 1, 4.5))


@pytest.mark.parametrize(
    "level",
    [
        field(row=3),
        field(Box(3, 2, 3, 0.3, 1, 7), start=(4.5, 2.3, 4.5)),
        field(Box(3, 2, 3, 0.3, 1, 7, route=SLOW), start=(4.5, 2.3, 4.5)),
        field(Ramp(2, 0, 5, 3, 2, 5, rises="+x"), start=(4.5, 1.5, 4.5)),
        field(Ramp(2, 0, 5, 3, 2, 5, rises="+z"), start=(4.5, 1.5, 4.5)),
        field(Ramp(2, 0, 5, 2, 2, 5, rises="-z", steps=10), start=(4.5, 1, 4.5)),
    ],
    ids=["wall", "bridge", "lift", "ramp across", "ramp towards", "stairs"],
)
def test_what_is_behind_or_underfoot_hides_nothing(level):
    assert wool_in(level) > 0.97 * wool_in(field()) > 300


def test_the_shadow_lies_on_what_the_character_would_land_on():
    crate = Box(3, 0, 3, 1, 3, 3)
    _, under = film(field(crate, start=(4.5, 4, 4.5)))
    _, away = film(field(crate, start=(7.5, 4, 4.5)))
    assert sum(under(4.5, 1, 4.5)) < 0.8 * sum(away(4.5, 1, 4.5))
    assert under(4.5, 0, 6.5) == away(4.5, 0, 6.5)


@pytest.mark.parametrize("has_depth", [False, True])
def test_a_door_goes_from_the_picture_and_comes_back_on_rewinding(has_depth):
    shapes = [Box(4, 0, 1, 1, 4, role="zone", name="switch"), Box(7, 0, 1, 2, 4, name="door")]
    level = field(*shapes) if has_depth else Level((9, 9), shapes=shapes, start=(4.5, 0))
    game = Game(level.replace(rules=[Rule("switch", removes="door")]), Feel())
    renderer, surface, seen = Renderer(game), pygame.Surface((520, 520)), []
    for change in (lambda: None, lambda: game.step({}), game.step_back):
        change()
        renderer.update(game, [])
        door = renderer.draw(surface, 0).pixel(renderer.camera.project(7.5, 1, 5))
        seen.append(surface.get_at(door))
    assert seen[0] == seen[2] != seen[1]


def test_heights_one_tile_apart_differ_plainly_however_tall_the_level():
    _, colour_at = film(Level.from_heights([range(20)] * 3, start=(0.5, 0, 0.5)), zoom=0.5)
    tops = [colour_at(x + 0.9, x, 2.2) for x in range(20)]
    assert min(math.dist(a, b) for a, b in pairwise(tops)) > 30


@pytest.mark.parametrize("has_depth", [False, True])
def test_water_is_blue_all_through(has_depth):
    def colour(*shapes):
        level = field(*shapes) if has_depth else Level((9, 9), shapes=shapes, start=(4.5, 0))
        return film(level)[1](2.1, 1, 2.1)

    red, green, blue = wet = colour(Box(1, 0, 3, 2, 1, 3, role="zone", name="Deep water"))
    assert blue > green > red
    assert math.dist(wet, colour()) > 70


@pytest.mark.parametrize("level", [field(), Level.from_text(".P" + "." * 60 + "\n" + "#" * 62)])
def test_a_levels_walls_show_and_an_open_side_has_none(level):
    def is_walled(level):
        return (
            math.dist(film(level)[1](-0.15, 0.6 if level.is_height_map else 3.2, 4.5), colours.WALL)
            < 20
        )

    assert (is_walled(level), is_walled(level.replace(side_walls=False))) == (True, False)


@pytest.mark.parametrize("side_walls", [False, True])
@pytest.mark.parametrize("has_depth", [False, True])
def test_zooming_out_centres_the_level(has_depth, side_walls):
    flat = Level((30, 20), shapes=[Box(0, 0, 30, 1)], start=(1, 1))
    level = Level.from_heights([[0] * 30] * 20, start=(1, 0, 1)) if has_depth else flat
    renderer = Renderer(Game(level.replace(side_walls=side_walls), Feel()))
    pen = renderer.draw(pygame.Surface((800, 600)), 0, zoom=0.25)
    middle = renderer.camera.project(*((15, 0, 10) if has_depth else (15, 10, 0)))
    assert math.dist(pen.pixel(middle), (400, 300)) < pen.scale


def test_the_camera_follows_a_jump_over_the_top_of_a_small_level():
    game = Game(Level.from_text("P.\n##"), Feel(jump_height=30, time_to_apex=1))
    renderer, surface = Renderer(game), pygame.Surface((200, 200))
    for _ in range(20):
        game.advance(0.1, lambda: {"jump": True})
        pen = renderer.draw(surface, 0.1)
        assert surface.get_rect().collidepoint(pen.pixel(game.feet))


def odd_shapes(chance, has_depth):
    for role in ("solid", "one_way", "ladder", "hazard", "bumper", "goal", "zone") * 3:
        x, y, z = (chance.uniform(-3, 9) for _ in range(3))
        width, height, depth = (chance.choice([0, 0.001, 0.3, 2, 1_500]) for _ in range(3))
        surface = {"role": role, "grip": chance.choice([0, 1]), "conveyor": chance.choice([0, 3])}
        surface["name"] = chance.choice(["", "door", "checkpoint", "breakable"])
        block = x, y, width, height, z, depth
        yield Box(*block, route=chance.choice([None, Route([(2, 1)])]), **surface)
        rises = chance.choice(["+x", "-x", "+z", "-z"][: 4 if has_depth else 2])
        yield Ramp(*block, rises=rises, steps=chance.choice([0, 3, 1_000]), **surface)
        if not has_depth:
            points = [(x, y), (x + width, y), (x + depth, y + height)]
            yield chance.choice([Polygon, Polyline])(points, **surface)


@pytest.mark.parametrize("seed", range(6))
def test_odd_levels_bodies_and_names_are_drawn(sit_down, seed):
    chance, has_depth = random.Random(seed), seed % 2
    shapes = chance.sample(list(odd_shapes(chance, has_depth)), 12)
    heights = [[chance.choice([None, 0, 1.5, -40, 9_000]) for _ in range(6)] for _ in range(6)]
    level = Level.from_heights(heights) if has_depth else Level((6, 6))
    text = "<b>\0\U0001f410" * 500
    sign = LevelObject("sign", 1, 1, properties={"text": text})
    level = level.replace(shapes=shapes, name=text, objects=[sign, LevelObject(text, 2, 2)])
    width, height = [(0.01, 100), (100, 0.01), (0.75, 1.5)][seed % 3]
    player = sit_down(level, Feel(width=width, height=height, auto_jump_ledges=True))
    player.press(pygame.K_RIGHT)
    player.tap(pygame.K_o, pygame.K_h, pygame.K_SPACE)
    player.wait(30)
    assert player.session.game.sim.tick == 31


def test_a_tiny_window_still_draws(sit_down):
    player = sit_down()
    pygame.display.set_mode((30, 20), pygame.RESIZABLE)
    player.tap(pygame.K_o, pygame.K_t, pygame.K_h)
    assert player.session.game.sim.tick == 1


@pytest.mark.parametrize("frame_rate", [60, 144])
@pytest.mark.parametrize("is_height_map", [False, True])
def test_a_rider_keeps_its_pixel_on_a_platform(is_height_map, frame_rate, monkeypatch):
    route = Route([(3, 2, 1) if is_height_map else (3, 2)], speed=1.3)
    lift, start = Box(3, 2, 3, 0.5, 3, 3, route=route), (4.3, 2.5, 4.4)
    level = (
        field(lift, start=start) if is_height_map else Level((9, 9), shapes=[lift], start=start[:2])
    )
    game, surface = Game(level, Feel()), pygame.Surface((300, 300))
    renderer, seats = Renderer(game), set()
    dot = AnchoredSprite(pygame.Surface((1, 1)), (0, 20))  # The goat would fidget.
    dot.image.fill("magenta")
    monkeypatch.setattr(GoatAnimation, "sprite", lambda *_: dot)
    for _ in range(40):
        game.advance(1 / frame_rate)
        renderer.draw(surface, 1 / frame_rate)
        (rider,), platform = (
            pygame.mask.from_threshold(surface, colour, (6, 6, 6)).get_bounding_rects()
            for colour in ("magenta", colours.ORANGE)
        )
        corner = platform[0].unionall(platform)
        seats.add((rider.x - corner.x, rider.y - corner.y))
    assert len(seats) == 1
