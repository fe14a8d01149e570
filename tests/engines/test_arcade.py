"""The replacement engine, beside arcade's own. Sprites need no window."""

import math
import random

import pytest

from surefoot import InvalidValueError

arcade = pytest.importorskip("arcade")

from surefoot.engines.arcade import PhysicsEnginePlatformer  # noqa: E402

BOTH = pytest.mark.parametrize("kind", [arcade.PhysicsEnginePlatformer, PhysicsEnginePlatformer])
HERO = ":resources:images/animated_characters/female_adventurer/femaleAdventurer_idle.png"


def block(left, bottom, width, height, **attributes):
    sprite = arcade.SpriteSolidColor(width, height, left + width / 2, bottom + height / 2)
    for name, value in attributes.items():
        setattr(sprite, name, value)
    return sprite


def ramp(left, bottom, width, height):
    sprite = block(left, bottom, width, height)
    points = [(-width / 2, -height / 2), (width / 2, -height / 2), (width / 2, height / 2)]
    sprite.hit_box = arcade.hitbox.HitBox(points, sprite.position)
    return sprite


def listed(*sprites):
    sprite_list = arcade.SpriteList()
    sprite_list.extend(sprites)
    return sprite_list


def floor():
    return block(-2000, -64, 4000, 64)


def start(*walls, at=(0, 0), kind=PhysicsEnginePlatformer, gravity_constant=1, **options):
    """A player of 32 x 48 with its left and bottom `at` a place, after one frame."""
    player = block(*at, 32, 48)
    engine = kind(player, walls=listed(*walls), gravity_constant=gravity_constant, **options)
    engine.update()
    return player, engine


def run(engine, frames):
    path = []
    for _ in range(frames):
        engine.update()
        path.append((engine.player_sprite.left, engine.player_sprite.bottom))
    return path


def peak(engine, frames=80):
    return max(y for _, y in run(engine, frames))


def press_jump(engine, speed=15):
    allowed = engine.can_jump()
    if allowed:
        engine.player_sprite.change_y = speed
    return allowed


@pytest.mark.parametrize(("speed", "jump", "gravity"), [(5, 20, 1), (-7, 23, 1.1), (3, 9.5, 0.5)])
def test_on_flat_ground_it_follows_arcades_own_path(speed, jump, gravity):
    paths = []
    for kind in (arcade.PhysicsEnginePlatformer, PhysicsEnginePlatformer):
        player, engine = start(floor(), kind=kind, gravity_constant=gravity)
        player.change_x = speed
        paths.append(run(engine, 10))
        assert press_jump(engine, jump)
        paths[-1] += run(engine, 60)
        assert (player.change_x, player.change_y) == (speed, 0)
    for theirs, ours in zip(*paths, strict=True):
        assert ours == pytest.approx(theirs, abs=0.3)


@pytest.mark.parametrize("speed", [2.4, -2.4, 0.3])
def test_fractions_of_a_pixel_are_kept(speed):
    player, engine = start(floor())
    player.change_x = speed
    assert run(engine, 100)[-1] == pytest.approx((100 * speed, 0))


@BOTH
def test_update_returns_what_was_hit_and_a_wall_leaves_change_x_alone(kind):
    ground, wall, roof = floor(), block(100, 0, 20, 100), block(-50, 100, 200, 20)
    player, engine = start(ground, wall, roof, kind=kind)
    assert engine.update() == [ground]
    player.change_x = 5
    run(engine, 30)
    assert engine.update() == [ground, wall]
    assert (player.right, player.change_x) == (100, 5)
    player.velocity = 0, 30
    assert [engine.update(), engine.update()] == [[], [roof]]
    assert player.change_y == 0


@pytest.mark.parametrize(("coyote_time", "late"), [(0.1, 5), (0.05, 2), (0, 0)])
def test_coyote_time(coyote_time, late):
    def jumps_on(air_frame):
        player, engine = start(block(-100, -64, 110, 64), coyote_time=coyote_time)
        player.change_x = 5
        while engine.update():
            pass
        run(engine, air_frame - 1)
        return press_jump(engine) and peak(engine) > 80

    assert [jumps_on(frame) for frame in range(1, 9)] == [frame <= late for frame in range(1, 9)]


def test_a_jump_uses_coyote_time_up():
    _, engine = start(floor())
    press_jump(engine)
    for _ in range(20):
        engine.update()
        assert not engine.can_jump()


def falling(frames_early, **options):
    """A player who will begin a frame on the ground after `frames_early` more updates."""
    player, engine = start(floor(), at=(0, 205), **options)  # 1 + 2 + ... + 20 is 210.
    run(engine, 19 - frames_early)
    return player, engine


@pytest.mark.parametrize("early", range(1, 9))
def test_an_early_press_jumps_from_the_ground_at_full_height(early):
    _, engine = falling(early)
    assert press_jump(engine) == (early <= 5)
    assert run(engine, early)[-1] == (0, 0)
    assert peak(engine, 40) == (105 if early <= 5 else 0)
    assert peak(engine) == 0


def test_the_buffer_can_be_turned_off():
    assert not falling(2, jump_buffer=0)[1].can_jump()


def test_asking_without_jumping_changes_nothing():
    asked, unasked = falling(4)[1], falling(4)[1]
    assert asked.can_jump()
    assert run(asked, 30) == run(unasked, 30)


def test_a_game_that_asks_on_every_frame_is_not_promised_a_landing_but_its_presses_are():
    player, engine = falling(10)
    for _ in range(7):
        engine.update()
        assert not engine.can_jump()
    assert press_jump(engine)
    run(engine, 3)
    assert player.bottom == 0
    assert peak(engine) == 105


def test_a_bounce_just_above_the_ground_is_not_held_back():
    player, engine = falling(3)
    height, player.change_y = player.bottom, 10
    assert run(engine, 1) == [(0, height + 9)]


@pytest.mark.parametrize("change", [{"change_y": -3}, {"center_x": 500}])
def test_a_held_jump_is_dropped_when_the_game_takes_over(change):
    player, engine = falling(3)
    press_jump(engine)
    engine.update()
    setattr(player, *change.popitem())
    heights = [y for _, y in run(engine, 30)]
    assert heights == sorted(heights, reverse=True)


@BOTH
def test_multi_jump(kind):
    _, engine = start(floor(), kind=kind)
    engine.enable_multi_jump(2)
    for _ in range(2):
        for count in (1, 2):
            assert engine.can_jump()
            engine.jump(15)
            run(engine, 8)
            assert engine.jumps_since_ground == count
        assert not engine.can_jump()
        run(engine, 60)


def test_a_buffered_jump_counts_as_the_first_of_a_multi_jump():
    player, engine = falling(3)
    engine.enable_multi_jump(2)
    engine.jumps_since_ground = 2
    assert engine.can_jump()
    engine.jump(15)
    run(engine, 6)
    assert (player.change_y, engine.jumps_since_ground) == (12, 1)


@BOTH
def test_a_ladder_turns_gravity_off(kind):
    player, engine = start(floor(), ladders=listed(block(0, 0, 32, 200)), kind=kind)
    assert engine.is_on_ladder()
    player.change_y = 4
    run(engine, 20)
    player.change_y = 0
    assert run(engine, 20)[-1] == (0, 80)
    player.change_x = 5
    assert run(engine, 40)[-1] == (200, 0)
    assert not engine.is_on_ladder()


@pytest.mark.parametrize("velocity", [(3, 0), (0, 2), (-2.5, -1.3), (9, 12)])
@pytest.mark.parametrize("make", [block, ramp])
def test_platforms_travel_as_in_arcade_and_keep_their_rider(velocity, make):
    tracks = []
    for kind in (arcade.PhysicsEnginePlatformer, PhysicsEnginePlatformer):
        lift = make(-50, -20, 200, 20)
        player, engine = start(platforms=listed(lift), kind=kind)
        run(engine, 10)
        lift.velocity, lift.boundary_left, lift.boundary_right = velocity, -120, 260
        lift.boundary_bottom, lift.boundary_top = -90, 75
        tracks.append([])
        seat = player.left - lift.left, player.bottom - lift.bottom
        for _ in range(200):
            hit = engine.update()
            tracks[-1] += lift.position
            if kind is PhysicsEnginePlatformer:
                assert hit == [lift]
                now = player.left - lift.left, player.bottom - lift.bottom
                assert now == pytest.approx(seat, abs=0.05)
    assert tracks[1] == pytest.approx(tracks[0])


def test_a_platform_of_several_sprites_carries_once():
    tiles = [block(x, -20, 20, 20, velocity=(2, 1)) for x in (-20, 0, 20, 40)]
    player, engine = start(at=(5, 1), platforms=listed(*tiles))
    before = player.left
    assert run(engine, 50)[-1] == pytest.approx((before + 100, tiles[0].top), abs=0.01)


def test_a_platform_pushes_and_a_wall_scrapes_a_rider_off():
    pusher = block(-60, 0, 40, 60, change_x=2)
    player, engine = start(floor(), platforms=listed(pusher))
    run(engine, 50)
    assert player.left == pytest.approx(pusher.right)

    ferry = block(-100, -20, 200, 20, change_x=2)
    player, engine = start(block(60, 0, 10, 100), platforms=listed(ferry))
    assert run(engine, 40)[-1] == pytest.approx((28, 0))


@BOTH
def test_a_wall_with_change_x_is_a_conveyor(kind):
    player, engine = start(block(-500, -64, 1000, 64, change_x=2), kind=kind)
    before = player.left
    assert run(engine, 10)[-1] == (before + 20, 0)


@pytest.mark.parametrize("speed", [0, 3, -3])
def test_a_conveyor_of_tiles_carries_as_arcades_does(speed):
    paths = []
    for kind in (arcade.PhysicsEnginePlatformer, PhysicsEnginePlatformer):
        belt = [block(x, -64, 64, 64, change_x=1.5) for x in range(-320, 320, 64)]
        player, engine = start(*belt, at=(0.25, 20), kind=kind)
        player.change_x = speed
        paths.append([x for x, _ in run(engine, 60)])
    assert paths[1] == pytest.approx(paths[0], abs=0.01)


def test_a_conveyor_never_pushes_into_a_wall():
    _, engine = start(block(-500, -64, 1000, 64, change_x=7), block(60, 0, 10, 100))
    assert run(engine, 20)[-1] == (28, 0)


def test_a_steep_face_is_reported_on_every_frame_that_it_stops_the_player():
    cliff = ramp(100, 0, 20, 400)
    player, engine = start(floor(), cliff)
    player.change_x = 5
    run(engine, 30)
    assert all(cliff in engine.update() for _ in range(5))


def test_it_runs_up_a_ramp_and_stays_on_it_going_down():
    player, engine = start(floor(), ramp(64, 0, 128, 128), block(192, 0, 200, 128))
    player.change_x = 5
    assert run(engine, 50)[-1] == pytest.approx((250, 128), abs=0.01)
    player.change_x = -5
    assert all(engine.update() for _ in range(50))
    assert (player.left, player.bottom) == pytest.approx((0, 0), abs=0.01)


@BOTH
@pytest.mark.parametrize(("height", "reached"), [(192, True), (215, False)])
def test_a_jump_of_190_gets_onto_three_tiles(kind, height, reached):
    player = arcade.Sprite(HERO, center_y=64)
    engine = kind(player, listed(floor(), block(64, 0, 2000, height)), 1)
    player.velocity = 5, 20
    assert run(engine, 60)[-1][1] == pytest.approx(height * reached, abs=0.3)


@pytest.mark.parametrize("velocity", [(900, 0), (0, -900), (0, 900), (-5000, 700)])
def test_nothing_is_too_fast_for_a_thin_wall(velocity):
    sides = [block(x, -200, 1, 400) for x in (-200, 200)]
    player, engine = start(*sides, *(block(-200, y, 400, 1) for y in (-200, 200)))
    player.velocity = velocity
    assert all(-199 <= x <= 168 and -199 <= y <= 152 for x, y in run(engine, 5))


@pytest.mark.parametrize("count", [1, 100])
def test_lists_that_change(count):
    player, engine = start(*(block(-500 - 70 * i, 0, 64, 64) for i in range(count)), floor())
    walls, wall = engine.walls[0], block(100, 0, 20, 100)
    player.change_x = 5
    walls.append(wall)
    assert run(engine, 30)[-1] == (68, 0)
    wall.left = 150
    assert run(engine, 30)[-1] == (118, 0)
    wall.remove_from_sprite_lists()
    assert run(engine, 10)[-1] == (168, 0)
    engine.walls.append(listed(block(220, 0, 20, 100)))
    assert run(engine, 10)[-1] == (188, 0)
    del engine.walls
    assert run(engine, 3)[-1] == (203, -6)


def test_a_list_that_starts_empty_is_kept():
    _, engine = start(at=(0, 30))
    engine.walls[0].append(floor())
    assert run(engine, 20)[-1] == (0, 0)


def test_every_way_to_give_the_lists():
    low, high = listed(floor()), listed(block(100, 0, 20, 100))
    for arguments in (
        {"walls": [low, high]},
        {"platforms": (low, high)},
        {"walls": iter([high, low])},
    ):
        player = block(0, 0, 32, 48, change_x=5)
        assert run(PhysicsEnginePlatformer(player, **arguments), 30)[-1] == (68, 0)


def test_a_teleport_leaves_no_coyote_time_and_a_buried_player_gets_out():
    player, engine = start(floor(), block(500, 0, 900, 900))
    player.position = 0, 500
    assert not engine.can_jump()
    engine.update()
    assert not engine.can_jump()
    player.position = 950, 450
    engine.update()
    assert not arcade.check_for_collision_with_lists(player, engine.walls)


def test_a_new_hit_box_is_used_at_once():
    player, engine = start(floor(), block(100, 30, 200, 100))
    player.change_x = 5
    assert run(engine, 30)[-1] == (68, 0)
    player.height = 24
    run(engine, 10)
    assert run(engine, 10)[-1][0] > 140
    player.left, player.change_x, player.height = 0, 0, 90
    assert run(engine, 1) == [(0, 0)]


@BOTH
def test_gravity_can_be_zero_or_upward(kind):
    player, engine = start(floor(), block(-500, 200, 1000, 20), kind=kind, gravity_constant=0)
    player.change_y = 2
    assert run(engine, 10)[-1] == (0, 20)
    engine.gravity_constant = -1
    run(engine, 40)
    assert player.top == pytest.approx(200, abs=1)
    assert engine.can_jump(y_distance=-5)


def test_it_can_fall_for_ever():
    player, engine = start(*(block(100 + 70 * i, 0, 64, 64) for i in range(40)))
    player.center_y = player.change_y = -1e9
    assert run(engine, 3)[-1][1] < -3e9


def test_far_walls_are_never_looked_at():
    class Watched(arcade.SpriteSolidColor):
        looks = 0

        @property
        def hit_box(self):
            Watched.looks += 1
            return super().hit_box

    _, engine = start(floor(), *(Watched(64, 64, 1000 + 64 * i, 32) for i in range(200)))
    Watched.looks = 0
    press_jump(engine)
    run(engine, 40)
    assert Watched.looks == 0


@pytest.mark.parametrize("seed", [0, 1, 2, 57, 63, 76])
def test_random_play_never_ends_a_frame_inside_a_wall(seed):
    chance = random.Random(seed)
    walls = [floor(), block(-420, 0, 20, 2000), block(400, 0, 20, 2000)]
    for _ in range(14):
        size = chance.randint(10, 120), chance.randint(10, 90)
        walls.append(chance.choice([block, ramp])(chance.uniform(-400, 300), 0, *size))
        walls[-1].center_y += chance.uniform(-20, 200)
        walls[-1].angle = chance.choice([0, 0, chance.uniform(0, 360)])
    lift = block(0, 90, 90, 15, velocity=(1.7, 1.1), boundary_left=-390, boundary_right=390)
    lift.boundary_bottom, lift.boundary_top = 0, 400
    player, engine = start(*walls, at=(0, 400), platforms=listed(lift))
    player.scale = 0.93
    for frame in range(400):
        if frame % 15 == 0:
            player.change_x = chance.uniform(-9, 9)
            press_jump(engine, chance.uniform(5, 20))
        engine.update()
        assert not arcade.check_for_collision_with_lists(player, engine.walls + engine.platforms)
        assert -400 < player.center_x < 400
        assert player.center_y > 0


def test_bad_arguments_are_named():
    with pytest.raises(InvalidValueError, match="walls must be a SpriteList"):
        PhysicsEnginePlatformer(floor(), walls=[floor()])
    with pytest.raises(InvalidValueError, match="coyote_time"):
        PhysicsEnginePlatformer(floor(), coyote_time=-1)
    player, engine = start(floor())
    player.change_x = math.nan
    with pytest.raises(InvalidValueError, match="change_x"):
        engine.update()


def test_arcades_own_games_and_maps(run_apart):
    run_apart("arcade_cases.py", ARCADE_HEADLESS="True")
