"""The tutorial's game can be won by its level's rules."""

import re
from pathlib import Path

import pytest

pytest.importorskip("pygame")

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"


def play(run, frames, **controls):
    for _ in range(frames):
        run.update(1 / 60, controls)


def test_the_flag_saves_and_the_coins_open_the_door(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = PAGE.read_text(encoding="utf-8"), {}
    for name, content in re.findall(r'```toml title="(.*?)"\n(.*?)```', text, re.DOTALL):
        Path(name).write_text(content)
    exec(
        next(
            code
            for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL)
            if "class Run" in code
        ),
        names,
    )
    run = names["Run"]()
    *coins, flag = (
        run.game.to_pixels((each.x, each.y))
        for each in sorted(names["level"].objects, key=lambda each: each.name)
    )
    player = run.player

    player.position = flag
    play(run, 1)
    player.position = run.game.rects("hazard")[0].midtop
    play(run, 10)
    assert player.position == flag

    before_door = run.game.rects("goal")[0].move(-240, 0).midbottom
    player.position = before_door
    play(run, 90, x=1)
    assert not run.won
    for coin in coins:
        player.position = coin
        play(run, 1)
    player.position = before_door
    play(run, 90, x=1)
    assert run.won
