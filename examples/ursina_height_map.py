"""A 3D character on a height map. WASD or arrows run, Space jumps, Shift dashes.

It hops up low ledges by itself. Ride the lift to the gold block.
"""

from ursina import Text, Ursina, Vec3, camera, color, lerp, time, window

from surefoot import Box, Feel, Level, Ramp, Route
from surefoot.engines.ursina import CharacterEntity, LevelEntity

_ = None  # A hole.
ROWS = [
    [1, 1, 2, 2, 2, 0, 0, 0, 0, 4, 4, 4],
    [1, 1, 2, 2, 2, 0, 0, 0, 0, 4, 4, 4],
    [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, _, _, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, _, _, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
]
SHAPES = [
    Ramp(0, 0, 1, 1, z=3, depth=2, rises="-z"),
    Box(7, 0, 2, 0.25, z=0, depth=2, route=Route([(0, 3.75, 0)], pause=1)),
    Box(10.5, 4, 0.6, 0.6, z=0.7, depth=0.6, role="goal"),
]

app = Ursina(title="Surefoot in ursina", size=(960, 540), development_mode=False, fullscreen=False)
window.color = color.hex("#1d2b53")
level = LevelEntity(Level.from_heights(ROWS, shapes=SHAPES, start=(3, 0, 6)), flip_z=True)
feel = Feel.preset("height_map").replace(auto_jump_ledges=True)
player = CharacterEntity(level, feel, color=color.orange, texture="white_cube")
message = Text("Reach the gold block", origin=(0, 0), y=0.45)

OFFSET = Vec3(0, 15, -18)
camera.position, camera.rotation_x = player.position + OFFSET, 36


def update():
    for event in player.events:
        if event.kind == "fell_out":
            player.respawn()
        elif event.kind == "reached_goal":
            message.text = "You made it!"
    camera.position = lerp(camera.position, player.position + OFFSET, min(1, 5 * time.dt))


if __name__ == "__main__":
    app.run()
