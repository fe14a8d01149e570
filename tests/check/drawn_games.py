"""Draw a level with rules, and play a report's inputs as a game would."""

from textwrap import dedent

from surefoot import Box, Level, Simulation

FATAL = {"hit_hazard", "fell_out", "crushed", "stuck"}


def game(text, rules, **things):
    """Each letter is a thing: `k="key"` a zone, `D=("door", "solid")`. A stack is one."""
    rows = dedent(text).strip("\n").split("\n")
    shapes = []
    for letter, thing in things.items():
        name, role = (thing, "zone") if isinstance(thing, str) else thing
        cells = {
            (x, y) for y, row in enumerate(rows[::-1]) for x, c in enumerate(row) if c == letter
        }
        for x, y in sorted(cells):
            if (x, y - 1) not in cells:
                height = next(n for n in range(1, 99) if (x, y + n) not in cells)
                shapes.append(Box(x, y, 1, height, name=name, role=role))
        rows = [row.replace(letter, ".") for row in rows]
    return Level.from_text("\n".join(rows), shapes=shapes).replace(rules=rules)


def play(report, inputs, moves=()):
    """The player afterwards, and the kinds of event on the way. Death respawns."""
    sim = Simulation(report.level, report.tick_rate)
    player, kinds = sim.spawn(report.feel, moves=moves), set()
    for controls in inputs:
        player.control(**controls)
        sim.step()
        now = {event.kind for event in player.events}
        kinds |= now
        if now & FATAL:
            player.respawn()
    return player, kinds
