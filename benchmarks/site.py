"""The built site's size and moves, and the time to rebuild a lecture: python -m benchmarks.site [FOLDER]"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tools import browser
from tools.notebooks import ROOT

from .sliders import CLOCK, moves

if __name__ == "__main__":
    site, found = Path(sys.argv[1] if sys.argv[1:] else ROOT / "site").resolve(), []
    with browser.chromium() as page:
        for path in sorted(site.glob("notebooks/*.html")):
            page.goto(path.as_uri())
            page.evaluate(f"() => {{ {CLOCK} }}")
            for demo in page.locator(".mount:has(.boltzlab-demo)").all():
                demo.hover()
                page.wait_for_timeout(1000)
                found += moves(demo, 6)
    print(f"Median move {median(move['ms'] for move in found):.0f} ms.", end=" ")
    print(f"{sum(move['next'] for move in found)} of {len(found)} were in the next screen frame.")
    print(f"The site is {sum(path.stat().st_size for path in site.rglob('*')) / 1e6:.0f} MB.")
    with tempfile.TemporaryDirectory() as folder:
        for lesson in ("01", "03", "04", "11"):  # those with most pictures, and the one that runs longest
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "tools.site.lectures", lesson, folder], check=True, capture_output=True
            )
            print(f"Lecture {lesson} is rebuilt in {time.perf_counter() - start:.0f} s.")
