import pytest

from surefoot import Box, Feel, InvalidValueError, Level, Polygon, Polyline, Ramp, Route

pygame = pytest.importorskip("pygame")

from surefoot.engines.pygame import Controls, Platformer  # noqa: E402

RECTS = [pygame.Rect, *([pygame.FRect] if hasattr(pygame, "FRect") else [])]
FLOOR = (-1000, 100, 2000, 20)
INSTANT = Feel(acceleration=1e9, braking=1e9)


class Thing(pygame.sprite.Sprite):
    def __init__(self, *rect):
        super().__init__()
        self.rect = pygame.Rect(rect)


def start(*solids, feel=INSTANT, **options):
    """A sprite of 20 x 40 that stands on the floor, with its left at 0."""
    game = Platformer.from_rects([FLOOR, *solids], **options)
    return game, game.spawn(feel, at=Thing(0, 60, 20, 40))


def run(game, player, ticks, **controls):
    player.control(**controls)
    events = []
    for _ in range(ticks):
        game.step()
        events += player.events
    return events


@pytest.mark.parametrize("rect_type", RECTS)
@pytest.mark.parametrize("width", [20, 21])
@pytest.mark.parametrize("left", [0, -300, 301])
def test_scenario_24_left_is_as_fast_as_right(rect_type, width, left):
    paths = {}
    for way in (1, -1):
        game, rect = Platformer.from_rects([FLOOR]), rect_type(left, 60, width, 40)
        player = game.spawn(INSTANT.replace(run_speed=2.4 * 60 / 32), at=rect)
        paths[way] = []
        for _ in range(100):
            run(game, player, 1, x=way)
            paths[way].append((rect.x - left) * way)
        assert paths[way][-1] == pytest.approx(240)
    assert paths[1] == pytest.approx(paths[-1], abs=1e-3)


def test_a_text_level_has_its_top_left_at_the_origin():
    game = Platformer(Level.from_text("....\n.P..\n####"), tile_size=16)
    player = game.spawn()
    assert game.rect == (0, 0, 64, 48)
    assert player.rect == (18, 8, 12, 24)
    assert player.position == (24, 32)
    assert game.to_tiles((24, 32)) == (1.5, 1)
    assert game.to_pixels(player.character.position) == (24, 32)
    assert game.spawn(at=pygame.Vector2(40, 32)).rect.midbottom == (40, 32)


def test_tiles_take_the_levels_size_and_need_not_be_square():
    assert Platformer(Level((4, 3), tile_size=(16, 8))).rect.size == (64, 24)


def test_a_jump_goes_up_the_screen_by_the_feels_height():
    game, player = start(feel=Feel(jump_height=3), tile_size=20)
    run(game, player, 1, jump=True)
    assert player.velocity.y < 0
    tops = []
    for _ in range(60):
        player.velocity = 0, player.velocity.y
        run(game, player, 1, jump=True)
        tops.append(player.rect.bottom)
    assert (min(tops), tops[-1], player.grounded) == (40, 100, True)


def test_velocity_is_in_pixels_a_second():
    game, player = start(feel=Feel(braking=0, air_braking=0))
    player.velocity = pygame.Vector2(120, -300)
    assert player.velocity == (120, -300)
    run(game, player, 5)
    assert player.rect.left == 10
    assert player.rect.bottom < 85


def test_the_rect_moves_evenly_when_frames_and_ticks_differ():
    game, player = start(feel=INSTANT.replace(run_speed=4.5))  # A pixel a frame.
    player.control(x=1)
    lefts = []
    for _ in range(40):
        game.advance(1 / 144)
        lefts.append(player.rect.left)
    assert lefts[5:] == list(range(lefts[5], lefts[5] + 35))


def test_the_game_can_move_or_replace_the_rect():
    game = Platformer.from_rects([FLOOR])
    sprite = Thing(0, 60, 20, 40)
    player = game.spawn(at=sprite)
    sprite.rect.topleft = 300, 60
    game.step()
    assert player.position == (310, 100)
    sprite.rect = pygame.Rect(295, 70, 30, 30)  # Another frame of its animation.
    game.step()
    assert (player.position, sprite.rect.midbottom) == ((310, 100), (310, 100))
    player.position = -50, 100
    assert sprite.rect.midbottom == (-50, 100)
    player.respawn()
    assert sprite.rect.midbottom == (10, 100)


def test_every_role_and_the_sprite_behind_an_event():
    spikes, flag = Thing(100, 90, 10, 10), Thing(200, 0, 10, 100)
    game, player = start(hazard=[spikes], goal=flag, one_way=(-20, 50, 60, 5))
    run(game, player, 60, jump=True)
    assert player.rect.bottom == 50
    run(game, player, 1, down=True)
    run(game, player, 30)
    met = {event.kind: game.source_of(event.shape) for event in run(game, player, 90, x=1)}
    assert met == {"hit_hazard": spikes, "reached_goal": flag}
    assert game.source_of(None) is None


def test_a_group_is_followed_as_it_changes():
    door, wall = Thing(100, 0, 10, 100), Thing(200, 0, 10, 100)
    group = pygame.sprite.Group(door, Thing(*FLOOR))
    game = Platformer.from_rects(group)
    player = game.spawn(at=(0, 100))
    run(game, player, 90, x=1)
    assert player.rect.right == 100
    door.kill()
    group.add(wall)
    run(game, player, 90, x=1)
    assert player.rect.right == 200
    game.remove(group)
    assert "fell_out" in [event.kind for event in run(game, player, 90)]


def test_add_and_remove():
    game, player = start()
    gate = pygame.Rect(100, 0, 10, 100)
    game.add(gate, name="gate")
    assert [event.name for event in run(game, player, 60, x=1)] == ["gate"]
    with pytest.raises(InvalidValueError, match="very object"):
        game.remove(gate.copy())
    assert game.rects("gate") == [gate]
    game.remove(gate)
    assert game.rects("gate") == []
    run(game, player, 30, x=1)
    assert player.rect.left > 110
    game.remove(player)
    assert game.simulation.characters == ()


@pytest.mark.parametrize("rate", [30, 60, 62.5, 144])
def test_a_rider_stays_put_on_a_platform_that_the_game_moves(rate):
    lift = Thing(-20, 100, 80, 10)
    game = Platformer.from_rects(moving_platform=lift, area=(-500, -500, 1000, 1000))
    player = game.spawn(at=pygame.Rect(0, 60, 20, 40))
    for frame in range(90):
        lift.rect.move_ip((2, -1) if frame < 45 else (-3, 2))
        game.advance(1 / rate)
        assert (player.rect.left - lift.rect.left, player.rect.bottom) == (20, lift.rect.top)
    lift.rect.x += 400  # Put somewhere else, which is no ride.
    game.step()
    assert (player.grounded, player.rect.left < 0) == (False, True)


def test_only_an_area_has_walls():
    for way, side in ((1, "right"), (-1, "left")):
        area = pygame.Rect(-45, 0, 150, 120)
        game, player = start(area=area)
        run(game, player, 60, x=way)
        assert getattr(player.rect, side) == getattr(area, side)
    game = Platformer.from_rects([(0, 100, 50, 10)])
    assert "fell_out" in [e.kind for e in run(game, game.spawn(at=(25, 100)), 90, x=1)]


def test_rects_and_draw_show_the_level_as_it_is_now():
    shapes = [
        Box(0, 3, 1, 1, route=Route([(2, 0)], speed=2)),
        Ramp(4, 1, 1, 1, rises="-x", steps=2, name="stairs"),
        Polygon([(5, 3), (6, 3), (6, 4)], role="goal"),
        Polyline([(3, 2.5), (4, 2.5)], role="one_way"),
    ]
    game = Platformer(Level.from_text("......\n......\n./....\n######", shapes=shapes), 10)
    game.simulation.world.set_tile(2, 0, None)
    for _ in range(30):
        game.step()
    assert game.rects(view=(15, 0, 20, 40)) == [
        (10, 30, 10, 10), (30, 30, 10, 10), (10, 20, 10, 10), (10, 0, 10, 10),
    ]  # fmt: skip

    surface = pygame.Surface((50, 40))
    colors = {"solid": "white", "stairs": "red", "goal": "green", "one_way": "blue"}
    game.draw(surface, camera=(10, 0), colors=colors)
    seen = {
        "white": [(5, 35), (8, 28), (5, 5)],
        "black": [(15, 35), (1, 21), (38, 22), (41, 1)],
        "red": [(32, 22), (38, 28)],
        "green": [(48, 8)],
        "blue": [(25, 15)],
    }
    for color, places in seen.items():
        assert [surface.get_at(place) for place in places] == [pygame.Color(color)] * len(places)


def test_a_name_that_the_level_lacks_matches_nothing():
    game, surface = Platformer(Level((2, 1), shapes=[Box(0, 0, 2, 1)]), 4), pygame.Surface((8, 4))
    assert game.rects("door") == game.rects("ladders") == game.rects("") == []
    game.draw(surface, colors={"door": "gold", "solid": "red"})
    assert surface.get_at((1, 1)) == pygame.Color("red")


def test_a_bodys_own_rect_shrinks_as_it_crouches():
    game = Platformer(Level.from_text("..\nP.\n##"), 16)
    player = game.spawn(Feel(crouch_height=0.5))
    run(game, player, 2, down=True)
    assert player.rect == (2, 24, 12, 8)


def test_rects_finds_what_lies_outside_the_level_or_was_driven_far():
    game, _ = start()
    far, lift = pygame.Rect(-9000, -9000, 10, 10), Thing(0, 0, 40, 10)
    game.add(far, "goal")
    game.add(lift, "one_way", moving=True)
    for _ in range(100):
        lift.rect.x += 50
        game.step()
    assert game.rects("goal") == [far]
    assert game.rects("one_way", view=lift) == [lift.rect]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Platformer(Level.from_heights([[0]])), "side view"),
        (lambda: Platformer("level.tmx"), "load_level"),
        (lambda: Platformer(Level((2, 2)), tile_size=0), "tile_size"),
        (lambda: Platformer.from_rects([object()]), "expected a Rect"),
        (lambda: Platformer.from_rects([pygame.sprite.Sprite()]), "expected a Rect"),
        (lambda: start()[0].spawn(Thing(0, 0, 9, 9)), r"spawn\(at="),
        (lambda: start()[0].rects(None), "role"),
        (lambda: start()[0].add(FLOOR, "lava"), "unknown role"),
        (lambda: Controls(jump="space"), "K_SPACE"),
        (lambda: Controls(gamepad=0), "Joystick"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises(InvalidValueError, match=message):
        mistake()


def test_checkpoints_and_knock_back_are_in_pixels():
    game = Platformer(Level.from_text(".....\n.....\nP....\n#####"), tile_size=10)
    player = game.spawn()
    player.spawn_point = 35, 30
    player.respawn()
    player.knock_back((-40, -90))
    assert (player.position, player.spawn_point, player.velocity) == (
        (35, 30),
        (35, 30),
        (-40, -90),
    )


def test_a_body_forwards_its_floor_facing_and_charges():
    game, player = start(feel=Feel(air_jumps=1))
    for held in (True, False, True):
        run(game, player, 5, jump=held)
    assert (player.floor_y, player.character.air_jumps_left) == (100, 0)
    player.refill()
    player.facing = -1
    assert (player.character.air_jumps_left, player.character.facing) == (1, -1)
    run(game, player, 1, x=1)
    assert player.facing == 1
    player.position = 5000, 0
    assert player.floor_y is None


def test_a_press_can_be_dropped():
    game, player = start()
    player.control(jump=True)
    player.drop_presses()
    assert run(game, player, 5, jump=True) == []


def test_a_game_keeps_its_own_attributes_of_those_names():
    game, player = start()
    player.floor_y, player.facing = 7, "left"
    run(game, player, 1, x=1)
    assert (player.floor_y, player.facing, player.character.facing) == (7, "left", 1)
