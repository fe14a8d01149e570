"""How the tuning panel looks, as a pygame_gui theme."""

from typing import Any

from surefoot._playground.layout import UiScale
from surefoot._playground.view import colours
from surefoot._playground.view.colours import Colour

BUTTON_FONT = 12


def _colours(**named: Colour) -> dict[str, str]:
    return {name: f"#{bytes(colour).hex()}" for name, colour in named.items()}


def theme(px: UiScale) -> dict[str, Any]:
    def font(size: int, bold: bool = False) -> dict[str, str]:
        return {"name": "noto_sans", "size": str(px(size)), "bold": str(int(bold))}

    flat = {"border_width": "0", "shadow_width": "0"}
    rounded = flat | {"shape": "rounded_rectangle", "shape_corner_radius": str(px(6))}
    unpadded = {"text_horiz_alignment_padding": "0", "text_vert_alignment_padding": "0"}
    left = unpadded | {"text_horiz_alignment": "left"}
    quiet = _colours(normal_text=colours.MIST)
    return {
        "defaults": {
            "colours": _colours(
                dark_bg=colours.NIGHT,
                normal_bg=colours.DUSK,
                hovered_bg=colours.lighter(colours.DUSK, 0.15),
                active_bg=colours.GOLD,
                selected_bg=colours.GOLD,
                normal_text=colours.CREAM,
                hovered_text=colours.WHITE,
                active_text=colours.INK,
                selected_text=colours.INK,
            )
        },
        "panel": {"misc": flat},
        "button": {"font": font(BUTTON_FONT), "misc": rounded | unpadded},
        "#heading": {"font": font(16, True), "misc": left},
        "#name": {"font": font(14, True), "misc": left},
        "#unit": {"font": font(12), "colours": quiet, "misc": left},
        "text_entry_line": {
            "font": font(14),
            "colours": _colours(
                dark_bg=colours.DUSK, normal_text=colours.GOLD, text_cursor=colours.WHITE
            ),
            "misc": flat | {"padding": f"{px(5)},0"},
        },
        "text_box": {
            "font": font(12),
            "colours": quiet,
            "misc": flat | {"padding": "0,0", "line_spacing": "1.0"},
        },
        "horizontal_slider": {
            "colours": _colours(dark_bg=colours.DUSK),
            "misc": rounded | {"enable_arrow_buttons": "0", "sliding_button_width": str(px(22))},
        },
        "horizontal_slider.#sliding_button": {
            "colours": _colours(
                normal_bg=colours.GOLD, hovered_bg=colours.CREAM, active_bg=colours.CREAM
            ),
            "misc": rounded,
        },
        "vertical_scroll_bar": {"misc": flat | {"enable_arrow_buttons": "0"}},
        "vertical_scroll_bar.#sliding_button": {"misc": rounded | {"shape_corner_radius": "6"}},
    }
