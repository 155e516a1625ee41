"""Lecture mode: every lesson in jupyterlab-deck at 1280 x 720, in the pip and the conda environment."""

import os
import sys
from pathlib import Path

import pytest

from tools.notebooks import NOTEBOOKS, read

from .test_browser import after, drag

LESSONS = [path for path in NOTEBOOKS if path.name[0].isdigit()]

# The lowest and highest edge of what is showing, whether anything spills sideways, and what there is to see.
MEASURE = """async () => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))
    const cells = [...document.querySelectorAll('.jp-deck-mod-visible')]
    const folded = !cells.some(cell => cell.querySelector('details[open]'))
    const boxes = cells.map(cell => cell.getBoundingClientRect())
    const wide = cells.flatMap(c => [...c.querySelectorAll('.cm-scroller, .jp-OutputArea-output, .jp-MarkdownOutput')])
        .some(part => part.scrollWidth > part.clientWidth + 2)
    return {top: Math.min(...boxes.map(b => b.top)), bottom: Math.max(...boxes.map(b => b.bottom)), wide, folded,
        text: cells.map(cell => cell.innerText).join('').trim(),
        cell: jupyterapp.shell.currentWidget.content.activeCellIndex}
}"""


def kinds(path):
    return [cell.metadata.get("slideshow", {}).get("slide_type") for cell in read(path).cells]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_has_a_place_in_the_slides(path):
    assert kinds(path)[0] == "slide" and set(kinds(path)) <= {"slide", "fragment", "skip"}


@pytest.fixture(params=["pip", "conda"])
def python(request):
    return request.getfixturevalue("binder")[0] if request.param == "conda" else Path(sys.executable)


@pytest.mark.slow
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_no_slide_is_clipped_or_empty_and_sliders_are_live(path, python, page, tmp_path):
    from tools import browser

    page.set_viewport_size({"width": 1280, "height": 720})
    with browser.server(browser.lab_command(tmp_path, python)) as lab:
        browser.open_and_run(page, lab, path.name)
        page.locator(".jp-Notebook h1").click()
        browser.command(page, "deck:start")
        page.wait_for_timeout(1000)
        faults, moved, shown = [], False, [k for k, kind in enumerate(kinds(path)) if kind != "skip"]
        for k in shown:
            seen = page.evaluate(MEASURE)
            assert seen["cell"] == k
            if not (0 <= seen["top"] < seen["bottom"] <= 720 and seen["text"] and seen["folded"]) or seen["wide"]:
                faults.append(seen | {"text": seen["text"][:40]})
            if os.environ.get("SCREENSHOTS"):  # a folder, for looking at the slides yourself
                page.screenshot(path=f"{os.environ['SCREENSHOTS']}/{path.name[:2]}-{k:02}.png")
            demo = page.locator(".jp-mod-active .boltzlab-demo")
            if not moved and demo.count():
                slider = demo.locator(".widget-slider").first
                now, top = (
                    float(slider.locator(".noUi-handle").get_attribute(f"aria-value{x}")) for x in ("now", "max")
                )
                to = 0.9 if round(0.1 * top) == now else 0.1  # somewhere that the handle is not
                moved = after(page, demo.locator("img"), lambda: drag(page, slider, to))  # noqa: B023
                page.locator(".jp-Cell.jp-mod-active").focus()
            if k != shown[-1]:
                page.keyboard.press("ArrowDown")
        assert moved and not faults
