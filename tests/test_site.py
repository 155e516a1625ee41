"""The static site and the printable book, in Chromium with every outside request blocked."""

import json
import os
import re
import subprocess
import sys
import threading
import zipfile
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlparse

import numpy as np
import pytest

from boltzlab.exercises import check, exercise
from tools.notebooks import NOTEBOOKS, ROOT, after_run_all, read, tags

from .test_browser import TYPE_SIZES

pytestmark = pytest.mark.slow

LOADED = "[...document.querySelectorAll('.mount')].every(mount => mount.querySelector('[data-shown]:not(.stale)'))"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def served(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@pytest.fixture(params=["sub-path", "disk"])
def base(request, site, served):
    return served if request.param == "sub-path" else site.as_uri()


def pages(site):
    return [path.relative_to(site).as_posix() for path in sorted(site.rglob("*.html")) if path.parent.name != "slides"]


def visit(page, address):
    page.goto(address)
    page.wait_for_function(LOADED)


def test_every_page_renders_and_every_control_works_by_keyboard(site, base, offline):
    from tools.browser import shown

    for name in pages(site):
        visit(offline, f"{base}/{name}")
        assert offline.locator(".math:not(:has(.katex))").count() == 0 == offline.locator("details[open]").count()
        assert "$" not in " ".join(offline.locator(":is(article, section) :is(p, li, td, h2, h3)").all_text_contents())
        for demo in offline.locator("article .boltzlab-demo").all():
            first = shown(demo)
            for k, control in enumerate(demo.locator("input, select").all()):
                control.press("Home")
                assert shown(demo)[k] == 0
                control.press("End")
                assert shown(demo)[k] > 0
            demo.get_by_role("button", name="Reset").press("Enter")
            assert shown(demo) == first


def test_a_folder_of_ones_own_slides_is_left_alone(tmp_path):
    (mine := tmp_path / "slides/talk.html").parent.mkdir()
    mine.write_text("mine")
    refused = subprocess.run([sys.executable, "-m", "tools.site", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert "left alone" in refused.stderr and mine.read_text() == "mine"


def test_play_and_search(base, offline):
    visit(offline, f"{base}/index.html")
    offline.get_by_label("Play").click()
    offline.get_by_text("temperature 2.").wait_for()
    offline.goto(f"{base}/search.html?q=Hajek")
    offline.locator("#search-results a[href*='04_annealing']").first.wait_for()


def in_kernel(demos, seen):
    """Whether each live demo has the page's controls, and gives the page's picture at the values that it shows."""
    same = []
    for demo, (offered, chosen, caption, marks) in zip(demos.values(), seen, strict=True):
        controls = list(demo.controls.values())
        shot = demo.shot(False, [control.shown.index(words) for control, words in zip(controls, chosen)])
        same.append([len(control.shown) for control in controls] == offered and shot.caption == caption)
        same.append(re.findall(r' (?:d|xlink:href)="([^#][^"]*)"', shot.marks) == marks)
    return same


READ_DEMO = """demo => {
    const controls = [...demo.querySelectorAll('input, select')]
    const picture = demo.querySelector('.boltzlab-picture').shadowRoot
    const marks = picture.querySelectorAll('style + svg > g + g :is(path, image)')
    return [
        controls.map(c => c.length ?? +c.max + 1), controls.map(c => c.ariaValueText ?? c.value),
        demo.querySelector('figcaption').textContent, [...marks].map(m => m.getAttribute('d') ?? m.href.baseVal)]
}"""


@pytest.mark.parametrize("name", ["01_hopfield", "03_transition_table", "04_annealing", "10_sigmoid_belief_nets"])
def test_the_picture_is_the_live_one_at_the_values_shown(site, offline, name):
    from tools.browser import shown

    visit(offline, (site / f"notebooks/{name}.html").as_uri())
    seen = []
    for demo in offline.locator(".boltzlab-demo").all():
        for control in demo.locator("input, select").all():
            control.press("End")
            control.press("ArrowLeft" if control.get_attribute("type") else "ArrowUp")
        shown(demo)
        seen.append(demo.evaluate(READ_DEMO))
    assert all(after_run_all(read(ROOT / f"notebooks/{name}.ipynb"), "tests.test_site.in_kernel", seen))


def test_the_site_is_small_and_a_page_is_light(site, served, page):
    sizes = []
    page.route("**", lambda route: route.continue_())  # routing turns the cache off
    page.on("response", lambda response: sizes.append((response.url, int(response.headers["content-length"]))))
    for name in pages(site):
        sizes.clear()
        visit(page, f"{served}/{name}")
        later = r"pictures/.*/.*\.js" if name == "book.html" else r"pictures/.*/\d-\d+\.js"  # the text does not wait
        assert sum(size for address, size in sizes if not re.search(later, address)) < 1e6, name
    assert sum(path.stat().st_size for path in site.rglob("*")) < 40e6


# What sticks out of the window, other than inside something that scrolls and has a shadow to show it.
OVERHANG = """() => [...document.querySelectorAll('article *, section *')].filter(element => {
    if (element.getBoundingClientRect().right <= innerWidth + 1) return false
    if (element.closest('.katex-mathml, .katex svg')) return false
    for (let box = element; box; box = box.parentElement)
        if (getComputedStyle(box).backgroundAttachment.includes('local'))
            return box.getBoundingClientRect().right > innerWidth
    return true
}).map(element => element.outerHTML.slice(0, 100)).slice(0, 3)"""


def test_no_page_is_wider_than_its_window(site, offline):
    for name in pages(site):
        visit(offline, f"{site.as_uri()}/{name}")
        for width in (1920, 1440, 1366, 1313, 1280, 1073, 1024, 1009, 800, 737, 600, 390, 360):
            offline.set_viewport_size({"width": width, "height": 800})
            offline.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert offline.evaluate("document.documentElement.scrollWidth") <= width, (name, width)
            assert not offline.evaluate(OVERHANG), (name, width)
        offline.wait_for_function("!document.querySelector('.boltzlab:not(.narrow)')")
        for picture in offline.locator("article .boltzlab").all():
            assert min(picture.evaluate(TYPE_SIZES)) >= 11, name


def test_no_page_asks_for_what_it_cannot_do(site, offline):
    for name in pages(site):
        if not name.startswith("docs/"):
            offline.goto(f"{site.as_uri()}/{name}")
            words = " ".join(offline.locator(":is(article, section) :is(p, li)").all_text_contents())
            assert not re.findall(r"Run All|[Cc]lick|Paste|Shift\+|[Rr]un (?:this|the) cell|Put any|edit the", words), (
                name
            )


def test_numbers_are_checked_on_the_page_as_python_checks_them(site, offline):
    checked = []
    for path in site.glob("notebooks/*.html"):
        offline.goto(path.as_uri())
        for form in offline.locator("form.check").all():
            checked.append(number := form.get_attribute("aria-label").split()[1])
            right = (exercise(number).ranges[0].low + exercise(number).ranges[0].high) / 2
            last_wrong = np.append(right[:-1], right[-1] + 123)
            for answer in [right, right + 0.005, right + 123, last_wrong, *exercise(number).slips.values()]:
                for box, value in zip(form.locator("input").all(), np.broadcast_to(answer, right.shape)):
                    box.fill(f"{value:.6f}")
                box.press("Enter")
                expected = check(number, np.broadcast_to(answer, right.shape).round(6).squeeze())
                assert form.locator("output").inner_text() == expected.message.strip()
    stubs = [cell.source for path in NOTEBOOKS[1:] for cell in read(path).cells if "exercise" in tags(cell)]
    numbers = [re.search(r'check\("(.*)"', stub)[1] for stub in stubs]
    assert sorted(checked) == sorted(number for number in numbers if exercise(number).ranges) and len(checked) > 20


@pytest.mark.parametrize(
    "typed, said",
    [
        *((text, "Correct") for text in ["-0.1", " − 0.1\u00a0", "－０．１", "-1/10", "-.1\u200b", "-1E-1", "-10 %"]),
        ("-0,1", "has a comma"),
        *((text, "is not a number") for text in ["-0.1 0", "1/0", "<b>x</b>", "1½", "2³", "0x10"]),
        ("", "type a number"),
    ],
)
def test_a_number_is_read_as_people_type_it(site, offline, typed, said):
    offline.goto((site / "notebooks/01_hopfield.html").as_uri())
    form = offline.get_by_label("Exercise 1.1")
    form.get_by_label("Your answer").fill(typed)
    form.get_by_text("Check").click()
    assert said in form.locator("output").inner_text() and not form.locator("output *").count()
    form.get_by_label("Your answer").press("5")
    assert not form.locator("output").inner_text()  # a verdict belongs to what is in the box


def test_the_book_has_every_figure_and_keeps_answers_for_the_back(site, offline):
    visit(offline, (site / "book.html").as_uri())
    cells = [cell for path in NOTEBOOKS if path.name[0].isdigit() for cell in read(path).cells]
    cells = [cell for cell in cells if cell.metadata.get("site") != "omit"]
    assert offline.locator(".boltzlab").count() == sum(json.dumps(c.get("outputs")).count('"alt"') for c in cells)
    folded = sum(bool({"answer", "hint", "solution"} & set(tags(cell))) for cell in cells)
    assert offline.locator("#back h3").count() == offline.locator(".see").count() == folded
    assert "Equilibrium is busy two-way" in offline.locator("#back").inner_text()
    assert 80 < offline.pdf(format="A4").count(b"/Type /Page\n") < 250


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.targets, self.ids = [], {""}
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.targets += [urlparse(value) for name, value in attributes if name in ("href", "src")]
        self.ids |= {value for name, value in attributes if name == "id"}


def test_no_link_is_broken_and_each_notebook_can_be_downloaded(site):
    found = {path: Links(path) for path in site.rglob("*.html")}
    for path, links in found.items():
        for target in (target for target in links.targets if not target.scheme):
            file = (path.parent / unquote(target.path)).resolve() if target.path else path
            assert file.exists() and (file not in found or unquote(target.fragment) in found[file].ids), (path, target)
    assert sorted(p.read_bytes() for p in site.rglob("*.ipynb")) == sorted(p.read_bytes() for p in NOTEBOOKS[1:])
    linked = {target.path for target in found[site / "index.html"].targets}
    assert {"book.html", *(f"slides/{path.name}" for path in site.glob("slides/*.html"))} <= linked


def test_the_front_pages_download_installs_the_course(site, offline, tmp_path):
    offline.goto((site / "index.html").as_uri())
    wheel = site / offline.locator("a[download]").get_attribute("href")
    assert f"pip install {wheel.name}" in offline.locator("article").inner_text()
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path, wheel], check=True)
    subprocess.run(
        [sys.executable, tmp_path / "bin/boltzlab", "handouts", "out"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        cwd=tmp_path,
    )
    assert len(list(tmp_path.glob("out/*.ipynb"))) == len(NOTEBOOKS)
    assert any(name.endswith("jupyter_server_config.d/boltzlab.json") for name in zipfile.ZipFile(wheel).namelist())
