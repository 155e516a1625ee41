"""The course as a student meets it: `boltzlab lab`, JupyterLab and Chromium."""

from io import BytesIO
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import numpy as np
import pytest
from PIL import Image

import boltzlab as bl
from boltzlab import demos
from boltzlab.plots.picture import pixels_of

pytestmark = pytest.mark.slow

TYPE_SIZES = """demo => [...demo.querySelector('.boltzlab-picture').shadowRoot.querySelectorAll('text')].map(text =>
    parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b))"""


@pytest.fixture(scope="module")
def browser():
    from tools import browser  # playwright is installed by make test-all only

    return browser


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with browser.server(browser.lab_command(tmp_path_factory.mktemp("work"))) as lab:
        yield lab


@pytest.fixture
def show(browser, lab, page, request):
    """Runs some cells in a notebook of their own, and returns the last one's picture."""

    def show(*cells):
        start = "import boltzlab as bl\nfrom boltzlab import demos, plots"
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in (start, *cells)])
        book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(book, f"{lab['root_dir']}/{request.node.name}.ipynb")
        browser.open_and_run(page, lab, f"{request.node.name}.ipynb")
        browser.show_cell(page, cells[-1])
        browser.shown(picture := page.locator(".boltzlab").last)
        return picture

    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack) if "blob:" in (error.stack or "") else None)
    yield show
    assert not errors


def seen(locator):
    return Image.open(BytesIO(locator.screenshot())).convert("RGB")


def test_lab_opens_on_the_start_page_behind_a_token_and_shows_it_the_next_day(browser, page, tmp_path):
    trust = {"JUPYTER_DATA_DIR": str(tmp_path / "data")}  # JupyterLab tries widgets only in a notebook that it signed
    with browser.server(browser.lab_command(tmp_path), **trust) as lab:
        assert lab["hostname"] == "localhost" and len(lab["token"]) >= 32
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{lab['url']}api/contents")
        page.goto(f"{lab['url']}?token={lab['token']}")
        browser.wait_for_notebook(page, "00_start_here.ipynb")
        browser.run_all(page)
        demo = browser.show_cell(page, "demos.hidden_picture").locator(".boltzlab-demo")
        demo.get_by_label("Play").click()
        demo.get_by_text("temperature 2.").wait_for()
        page.keyboard.press("Control+s")
        page.wait_for_function(f"!{browser.PANEL}.model.dirty")
        demo.get_by_role("slider").press("Home")
        assert browser.shown(demo) == [0]  # saving leaves the open page alive
    with browser.server(browser.lab_command(tmp_path), **trust) as lab:
        page.goto(f"{lab['url']}?token={lab['token']}")
        browser.wait_for_notebook(page, "00_start_here.ipynb")
        cell = browser.show_cell(page, "demos.hidden_picture")
        assert page.evaluate(f"{browser.PANEL}.content.activeCell.model.trusted")
        assert cell.locator(".jp-OutputArea img").evaluate("image => image.naturalWidth") == 1800
        assert "widget" not in cell.inner_text()


def test_the_annealing_controls_give_the_picture_that_python_draws(browser, show):
    demo, own = show('demos.annealing({"trap": bl.trap})'), demos.annealing({"trap": bl.trap})
    browser.drag(demo.get_by_label("cooling rate"), 0)
    browser.drag(demo.get_by_label("starting temperature"), 1)
    demo.get_by_label("starting temperature").press("ArrowLeft")
    demo.get_by_label("schedule", exact=True).press("ArrowDown")
    assert browser.shown(demo) == [9, 0, 1, 0, 0]
    assert demo.locator(".boltzlab-readout").all_inner_texts() == ["1.5", "0.002"]
    run = bl.anneal_exact(bl.trap, np.geomspace(1.5, 0.01, 751), steps_each=1)
    assert demo.locator("figcaption").inner_text().endswith(f"minimum: {run.success:.3f}")

    # Chromium's drawing of the SVG against Agg's of the figure, in blocks that are too coarse to show smoothing.
    def blocks(image):
        return np.asarray(image.resize((90, 34), Image.BOX, (0, 0, image.width, image.width * 3.4 / 9)), float)

    live = blocks(seen(demo.locator(".boltzlab-picture")))
    gaps = [
        np.abs(live - blocks(pixels_of(own.picture(start=1.5, rate=rate, schedule="geometric").figure))).max()
        for rate in (0.002, 0.05)
    ]
    assert gaps[0] < 50 and gaps[1] > 100
    demo.get_by_text("Reset").click()
    assert browser.shown(demo) == [8, 8, 0, 0, 0]


def test_reset_during_play_leaves_picture_and_controls_together(browser, page, show):
    demo = show("demos.flows(bl.trap)")
    first = demo.locator("figcaption").inner_text()
    for wait in range(60, 400, 37):
        demo.get_by_label("Play").click()
        page.wait_for_timeout(wait)
        demo.get_by_text("Reset").click()
        page.wait_for_timeout(120)
        assert browser.shown(demo) == [2, 8, 1] and demo.get_by_label("step").input_value() == "2"
        assert demo.locator("figcaption").inner_text() == first


@pytest.mark.parametrize("ending", ["shutdown", "restart"])
def test_pictures_outlive_the_kernel(browser, page, show, ending):
    demo = show("demos.flows(bl.trap)")
    page.wait_for_timeout(3000)
    page.evaluate(f"{browser.PANEL}.sessionContext.session.kernel.{ending}()")
    page.wait_for_timeout(1000)
    demo.get_by_label("step").press("End")
    assert browser.shown(demo) == [40, 8, 1] and not demo.get_by_role("status").inner_text()
    demo.get_by_label("temperature T").press("Home")
    demo.get_by_label("start").press("End")
    demo.get_by_text("run the lesson again").wait_for()
    assert float(demo.locator(".boltzlab-picture").evaluate("p => getComputedStyle(p).opacity")) < 0.5
    demo.get_by_text("Reset").click()
    assert browser.shown(demo) == [2, 8, 1] and not demo.get_by_role("status").inner_text()


def test_pixels_answer_clicks_keys_and_a_fast_drag(browser, page, show):
    demo = show('demos.recall({"heart": bl.pictures["heart"]}, 1)')
    demo.get_by_label("pixels flipped", exact=True).press("Home")
    corner, end = (demo.get_by_label(f"row 1, column {k}", exact=True) for k in (1, 10))

    def cue():
        browser.shown(demo)
        page.mouse.move(0, 0)
        return np.asarray(seen(demo.locator(".boltzlab-pixels")).resize((10, 10), Image.NEAREST))[..., 0] < 128

    heart = np.reshape(bl.pictures["heart"], (10, 10)) > 0
    assert (cue() == heart).all()
    corner.click()
    assert np.flatnonzero(cue() != heart).tolist() == [0]
    corner.press(" ")
    assert (cue() == heart).all()
    corner.hover()
    page.mouse.down()
    end.hover(force=True)  # in a single jump
    page.mouse.up()
    assert np.flatnonzero(cue() != heart).tolist() == list(range(10))


def test_labels_and_errors_stay_text(browser, page, show):
    label = '<img src=x onerror="document.title=1"> $a_b$ 温度 x="0.123456" #222222'
    demo = show(
        f"plots.curves([0, 1], {label!r}, 'y', {{'_' + {label!r}: [0, 1]}})",
        "from boltzlab.demos.controls import choice\nfrom boltzlab.plots import marks, style\n"
        "def paint(axes, pick):\n    marks.caption(axes[0], pick)\n    assert pick != 'b', '<b>no</b>'\n"
        f"demos.Demo('A test.', lambda figure: style.panels(figure), paint, pick=choice('pick', [{label!r}, 'b']))",
    )
    assert {label, "_" + label} <= set(page.locator(".boltzlab-still text").all_text_contents())
    assert demo.locator("figcaption").inner_text() == label and not page.locator(".boltzlab img").count()
    demo.get_by_label("pick").press("End")
    demo.get_by_text("AssertionError: <b>no</b>").wait_for()


def test_on_a_phone_and_in_the_dark(browser, page, show):
    demo = show('demos.annealing({"trap": bl.trap})')
    assert demo.get_by_role("img", name="A cooling schedule").bounding_box()["width"] == demo.bounding_box()["width"]
    page.set_viewport_size({"width": 390, "height": 1200})
    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.locator(".boltzlab.narrow").wait_for()
    assert min(demo.evaluate(TYPE_SIZES)) >= 11
    browser.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_function(
        "document.body.dataset.jpThemeLight == 'false' && !document.querySelector('#jupyterlab-splash')"
    )
    brightness = np.asarray(seen(demo.locator(".boltzlab-picture")).convert("L"))
    assert np.median(brightness) < 40 and (brightness > 200).mean() > 0.003
    browser.command(page, "apputils:change-theme", theme="JupyterLab Light")


def test_running_a_cell_again_lets_its_old_viewer_go(browser, page, show):
    count = "import gc\nfrom boltzlab.plots._screen.widget import Viewer\ngc.collect()\n"
    count += "print('alive:', sum(Viewer in type(x).__mro__ for x in gc.get_objects()))"
    show(count, "display(plots.network(bl.trap))\ndemos.flows(bl.trap)")
    for _ in range(3):
        browser.run_all(page)
    assert "alive: 2" in browser.show_cell(page, "alive:").inner_text()
