"""Remake docs/media/report.png. It needs Chromium, and `pip install playwright`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
# The gap before the door is too wide.
KEEP = r"""
rules = [
  { on = "key", gives = "key", removes = "self" },
  { on = "door", spends = "key", removes = "self" },
]
shapes = [
  { box = [14, 8, 1, 1], role = "zone", name = "key" },
  { box = [29, 5, 1, 3], name = "door" },
]
map = '''
.............................#####
.............................#####
.............................#####
.............................#####
.............................#####
.............................#####
.............---..................
..................................
.........---....................G.
...........................#######
......./###...######.......#######
.P..../####...######.......#######
###..######...######.......#######
###..######^^^######^^^^^^^#######
'''
"""
SMALL_LEVELS = {
    "well.txt": "P.....G\n" + "##...##\n" * 3 + "#######\n",
    "meadow.txt": "P.........G\n####...####\n",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        levels = Path(folder, "levels")
        levels.mkdir()
        for name, text in {"keep.toml": KEEP, **SMALL_LEVELS}.items():
            (levels / name).write_text(text, "utf-8")
        check = "check", "levels", "--min-window", "100ms", "--suggest", "--html", "report.html"
        subprocess.run([sys.executable, "-m", "surefoot", *check], cwd=folder, check=False)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1280, "height": 680})
        tab.goto(Path(folder, "report.html").as_uri())
        tab.locator(".row:has(.fix)").first.dispatch_event("click")
        tab.wait_for_timeout(500)
        tab.screenshot(path=ROOT / "docs" / "media" / "report.png")


if __name__ == "__main__":
    main()
