"""The colour of each role, wherever Surefoot draws a level: adapters, playground and pictures."""

Colour = tuple[int, int, int]

ROLE_COLOURS: dict[str, Colour] = {
    "solid": (128, 138, 166),
    "one_way": (218, 164, 100),
    "ladder": (160, 108, 70),
    "hazard": (236, 84, 84),
    "bumper": (246, 116, 184),
    "goal": (255, 212, 72),
    "zone": (86, 150, 250),
}
