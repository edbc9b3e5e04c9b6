"""Make the README's picture: lesson 05's tumour explorer, dragged in real JupyterLab.

uv run --group test tools/animate.py
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import Locator, sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from browser.lab import LAPTOP, Lab, launch_browser, stops  # noqa: E402
from servers import serving  # noqa: E402

ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])


def record(view: Locator) -> list[tuple[Image.Image, int]]:
    """Screenshots, each with its milliseconds. They lack the mouse pointer, so that is added."""
    page, box, frames = view.page, view.bounding_box() | {"width": 845}, []

    def move(x: float, y: float, time: int) -> None:
        page.mouse.move(x, y)
        shot = Image.open(BytesIO(page.screenshot(clip=box))).convert("RGB")
        corners = ARROW + np.array([x - box["x"], y - box["y"]])
        ImageDraw.Draw(shot).polygon(corners.ravel().tolist(), "white", "black")
        frames.append((shot, time))

    lanes = stops(view, 0)
    move(lanes["x"][50], lanes["y"][0], 900)
    page.mouse.down()
    for step in *range(52, 90, 2), *range(88, 31, -2), 31:
        move(lanes["x"][step], lanes["y"][0], 900 if step == 31 else 70)
    page.mouse.up()
    for metric in "precision", "recall":
        row = view.locator(f"[data-topic={metric}]").bounding_box()
        move(row["x"] + 0.45 * row["width"], row["y"] + row["height"] / 2, 1800)
    return frames


with TemporaryDirectory() as scratch, sync_playwright() as playwright:
    with serving(scratch, "start", "--expose-app-in-browser") as url:
        lab = Lab(launch_browser(playwright).new_page(viewport=LAPTOP), url)
        lab.open("05_precision_recall_f1.ipynb")
        lab.run_all()
        tumours = lab.views(3)[1]
        lab.reveal(tumours)
        tumours.evaluate("view => view.scrollIntoView({block: 'center'})")
        lab.page.wait_for_timeout(1000)
        shots, times = zip(*record(tumours), strict=True)
        lab.close()
    both = Image.fromarray(np.vstack([shots[0], shots[-1]]))
    palette = both.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    first.save(
        ROOT / "docs/explorer.gif", save_all=True, append_images=rest, duration=times, loop=0
    )
