"""Real JupyterLab, driven in a real browser."""

import os
import re
import shutil

from playwright.sync_api import Error, expect

VIEW = ".beyond-accuracy-view"
FRAME, SENTENCE = ".ba-frame", ".ba-sentence"
LAPTOP = {"width": 1366, "height": 768}
RUNNING_AS_ROOT = ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def launch_browser(playwright):
    """Chromium from PATH, or else an installed Chrome. None if there is neither."""
    if path := shutil.which("chromium") or shutil.which("chromium-browser"):
        return playwright.chromium.launch(executable_path=path, args=QUIET)
    try:
        return playwright.chromium.launch(channel="chrome", args=QUIET)
    except Error:
        return None


class Lab:
    """One page of a JupyterLab that was started with --expose-app-in-browser."""

    def __init__(self, page, url):
        self.page = page
        self.root, self.token = re.fullmatch(r"(http://[^/]+)/.*token=(\w+)", url).groups()

    def open(self, name):
        self.page.goto(f"{self.root}/lab/tree/{name}?reset&token={self.token}")
        self.wait_for(name)

    def wait_for(self, name):
        self.page.wait_for_function(
            """name => {
                const context = window.jupyterapp?.shell.currentWidget?.context;
                const kernel = context?.sessionContext.session?.kernel;
                return context?.path === name && kernel?.status === 'idle';
            }""",
            arg=name,
            timeout=60_000,
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0, timeout=30_000)

    def do(self, command, **arguments):
        script = "async ([id, args]) => { await window.jupyterapp.commands.execute(id, args) }"
        self.page.evaluate(script, [command, arguments])

    def run_all(self):
        self.do("notebook:run-all-cells")

    def step(self):
        """Press Shift+Enter, and wait for the cell to finish."""
        at = self.active
        self.page.keyboard.press("Shift+Enter")
        self.page.wait_for_function(
            """at => {
                const {content} = jupyterapp.shell.currentWidget, {model} = content.widgets[at];
                const done = model.type !== 'code' || model.executionCount;
                return done && content.activeCellIndex > at;
            }""",
            arg=at,
            timeout=60_000,
        )

    @property
    def active(self):
        return self.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex")

    def cell(self, index):
        return self.page.locator(
            f'.jp-Notebook:visible .jp-Cell[data-windowed-list-index="{index}"]'
        )

    def text_on_screen(self):
        return self.page.evaluate(
            """() => [...document.querySelectorAll('.jp-Cell')].filter(cell => {
                const box = cell.getBoundingClientRect();
                return box.height && box.bottom > 0 && box.top < innerHeight;
            }).map(cell => cell.innerText).join(' ').replace(/\\s+/g, ' ')"""
        )

    def views(self, count):
        """The notebook's live views, once there are this many."""
        views = self.page.locator(VIEW)
        expect(views.locator(SENTENCE)).to_have_count(count, timeout=60_000)
        return views.all()

    def reveal(self, element):
        """Some versions of JupyterLab hide the cells that are off the screen."""
        element.evaluate(
            """async element => {
                const {content} = window.jupyterapp.shell.currentWidget;
                const index = content.widgets.findIndex(cell => cell.node.contains(element));
                await content.scrollToItem(index);
            }"""
        )
        element.scroll_into_view_if_needed()

    def close(self):
        self.page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
        self.page.close()


def counts(view):
    """The explorer's TN, FP, FN and TP, as they are drawn."""
    return view.locator(FRAME).nth(1).locator("text")


def drag(page, slider, share, steps=8):
    """Drag a slider's handle to this share of the way along its track."""
    slider.scroll_into_view_if_needed()
    track = slider.locator(".noUi-base").bounding_box()
    slider.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + share * track["width"], track["y"] + 2, steps=steps)
    page.mouse.up()


def stops(view, panel):
    """Where a panel's grips have their stops: page pixels, as a list for "x" and one for "y".

    Along a direction that does not count, the list has just the middle of the axes.
    """
    return (
        view.locator(".ba-panel")
        .nth(panel)
        .evaluate(
            """panel => {
                const svg = panel.firstChild, box = svg.getBoundingClientRect();
                const scale = box.width / svg.viewBox.baseVal.width;
                return Object.fromEntries(['x', 'y'].map((axis, i) => {
                    const [from, to] = JSON.parse(panel.dataset.area)[i];
                    const text = [...svg.querySelectorAll(`[data-${axis}]`)].at(-1)?.dataset[axis];
                    const along = text?.split(' ') ?? [(from + to) / 2];
                    return [axis, along.map(pixel => box[axis] + scale * pixel)];
                }));
            }"""
        )
    )


def layout_faults(view):
    """Text in a view that is clipped, tiny, or lying on other text."""
    return view.evaluate(
        """view => {
            const faults = [], texts = [];
            for (const text of view.querySelectorAll('svg text')) {
                if (!text.textContent.trim()) continue;
                const box = text.getBoundingClientRect(), svg = text.ownerSVGElement;
                const room = svg.getBoundingClientRect(), name = text.textContent;
                const scale = room.width / svg.viewBox.baseVal.width;
                if (box.left < room.left - 1 || box.right > room.right + 1 ||
                    box.top < room.top - 1 || box.bottom > room.bottom + 1)
                    faults.push(`clipped: ${name}`);
                if (parseFloat(getComputedStyle(text).fontSize) * scale < 10.5)
                    faults.push(`tiny: ${name}`);
                for (const [other, b] of texts)
                    if (Math.min(box.right, b.right) - Math.max(box.left, b.left) > 1 &&
                        Math.min(box.bottom, b.bottom) - Math.max(box.top, b.top) > 3)
                        faults.push(`overlap: ${name} and ${other}`);
                texts.push([name, box]);
            }
            for (const label of view.querySelectorAll('.widget-label'))
                if (label.clientWidth && label.scrollWidth > label.clientWidth)
                    faults.push(`cut: ${label.textContent}`);
            for (const radio of view.querySelectorAll('[type=radio]')) {
                const [box, room] = [radio, radio.parentNode].map(e => e.getBoundingClientRect());
                if (box.bottom > room.bottom + 1) faults.push('a hidden radio button');
            }
            for (const list of view.querySelectorAll('select:not([hidden])')) {
                const size = parseFloat(getComputedStyle(list).fontSize);
                if (list.clientWidth < 0.5 * size * list.selectedOptions[0].text.length + 20)
                    faults.push(`cut: ${list.selectedOptions[0].text}`);
            }
            return faults;
        }"""
    )


def upload(form, file):
    with form.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="or upload").click()
    chooser.value.set_files(file)
