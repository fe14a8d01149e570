"""The page in Chromium. These skip without it, or without Playwright: `.ci/run page` has both."""

import shutil
from itertools import combinations

import pytest
from page.shown_levels import BLUE, HOSTILE, RED, locked, long_walk, painted, pit, png, wall

from surefoot import Level
from surefoot._html.page import CheckedLevel, page_of
from surefoot.check import check_level

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")

# Keeps the words on the map, each with its box. Setting a canvas's width begins a frame.
WATCH_WORDS = """
const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "width");
Object.defineProperty(HTMLCanvasElement.prototype, "width", {
  ...width, set(value) { this.words = []; width.set.call(this, value); },
});
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  this.canvas.words.push([text, x, y, this.measureText(text).width]);
  fillText.call(this, text, x, y);
};
"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium.new_context(viewport={"width": 1100, "height": 700})


@pytest.fixture
def show(browser, tmp_path):
    """Opens levels from a file. Any error, or any request for something else, fails the test."""
    tab, faults = browser.new_page(), []
    path = tmp_path / "report.html"
    tab.set_default_timeout(15_000)
    tab.add_init_script(WATCH_WORDS)
    tab.on("pageerror", lambda error: faults.append(error.stack))
    tab.on("console", lambda said: said.type != "error" or faults.append(said.text))
    tab.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))

    def open_page(*levels):
        path.write_text(page_of(levels), "utf-8")
        tab.goto(path.as_uri())
        return tab

    yield open_page
    tab.close()
    assert faults == []


def words(tab):
    """Where each of the map's words is."""
    tab.evaluate(TWO_FRAMES)
    return {text: tuple(box) for text, *box in tab.locator("#map").evaluate("(map) => map.words")}


def test_names_stay_text(show):
    tab = show(locked(HOSTILE), CheckedLevel(HOSTILE, "skip", message=HOSTILE))
    for place in ("#name", "#order", "#rooms", "#levels", "#findings"):
        assert HOSTILE in tab.locator(place).text_content()
    tab.keyboard.press("n")
    assert tab.locator("#summary").text_content() == HOSTILE
    assert tab.locator("img").count() == 0


def test_scrubbing_takes_the_key_and_opens_the_door(show):
    tab = show(locked())
    assert {"key", "door"} <= words(tab).keys()
    tab.get_by_role("button", name="1. key").click()
    assert {"key", "door"} & words(tab).keys() == {"door"}
    assert tab.locator("#items").text_content() == "Has key"
    tab.locator("#scrub").press("End")
    assert not {"key", "door"} & words(tab).keys()
    tab.locator("#scrub").press("Home")
    assert {"key", "door"} <= words(tab).keys()


def test_space_plays_to_the_end(show):
    tab = show(locked())
    tab.keyboard.press("Space")
    playwright.expect(tab.locator("#order .done")).to_have_count(3)


def test_choosing_a_finding_goes_to_it(show):
    tab = show(long_walk())
    assert "trap" in words(tab)
    assert tab.locator("#way").text_content() == "The way into the trap"
    for _ in range(6):
        tab.keyboard.press("ArrowRight")
    assert "trap" not in words(tab)
    tab.keyboard.press("j")
    assert any(text.startswith("press jump: ") for text in words(tab))
    assert tab.locator("#way").text_content() == "The route"


def test_the_pointer_pans_and_zooms(show):
    tab = show(pit())
    x, y, _ = words(tab)["T"]
    tab.mouse.move(700, 300)
    tab.mouse.down()
    tab.mouse.move(740, 320)
    tab.mouse.up()
    assert words(tab)["T"][:2] == pytest.approx((x + 40, y + 20))
    tab.mouse.wheel(0, 200)
    assert words(tab)["T"][:2] != pytest.approx((x + 40, y + 20))


def test_a_fix_is_drawn_in_place_with_its_route(show):
    tab = show(pit(), wall())
    assert tab.locator("#name").text_content() == "wall"
    tab.keyboard.press("r")
    assert "−" not in words(tab)
    tab.get_by_role("button", name="remove 1 tile").press("Enter")
    assert "−" in words(tab)
    assert tab.locator("#way").text_content() == "The route with fix 1"


def test_labels_do_not_pile_up(show):
    tab = show(locked())
    for _ in range(3):
        boxes = words(tab).values()
        assert len(boxes) > 2
        for (x, y, width), (a, b, other) in combinations(boxes, 2):
            assert abs(y - b) >= 20 or abs(x - a) >= (width + other) / 2
        tab.keyboard.press("-")


def test_a_room_can_be_chosen(show):
    tab = show(locked())
    before = words(tab)["door"][0]
    tab.get_by_label("Go to a room").select_option("yard")
    assert words(tab)["door"][0] < before


def test_a_height_map_shows_its_heights(show):
    level = Level.from_heights([[0, 0, 1.5], [0, None, 1.5]], start=(0.5, 0, 0.5))
    tab = show(CheckedLevel("hill", "pass", check_level(level, goal=(2.5, 0.5), quick=True)))
    assert {"0", "1.5"} <= words(tab).keys()


def test_art_is_flipped_as_in_the_editor(show, tmp_path):
    image = png(*[[BLUE] * 5 + [RED] * 5] * 5, *[[BLUE] * 10] * 5)  # Red at the top right.
    tab = show(painted(tmp_path, image))
    read = """(map, [x, y]) => [...map.getContext("2d")
        .getImageData(map.width / 2 + (x - 2) * 64, map.height / 2 + (y - 1.5) * 64, 1, 1).data]"""

    def is_red(x, y):
        return tuple(tab.locator("#map").evaluate(read, [x, y])[:3]) == RED

    tab.wait_for_function(
        f"() => ({read})(document.getElementById('map'), [0.75, 2.25])[0] === 255"
    )
    corners = [(x / 2 + 0.25, y) for x in range(6) for y in (2.25, 2.75)]
    assert [at for at in corners if is_red(*at)] == [(0.75, 2.25), (1.25, 2.25), (2.25, 2.75)]
    tab.keyboard.press("a")
    tab.evaluate(TWO_FRAMES)
    assert not is_red(0.75, 2.25)


def test_art_that_the_browser_cannot_read_is_said_to_be_missing(show, tmp_path):
    tab = show(painted(tmp_path, png([RED])[:20]))
    playwright.expect(tab.locator("#findings")).to_contain_text("cannot read its image")
