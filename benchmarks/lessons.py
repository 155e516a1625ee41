"""Each lesson on one core, with its kernel's memory: python -m benchmarks.lessons [NAME ...]"""

import os
import re
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from tools.notebooks import ONE_THREAD, after_run_all, chosen, read


def _megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


def in_kernel(demos: dict[int, Any]) -> tuple[float, float, float]:
    """When Run All ended, the peak memory, and how much memory 1,000 further pictures took."""
    ended = time.time()
    rng, resident = np.random.default_rng(0), []
    for count in (300, 1000):
        for demo in islice(cycle(demos.values()), count):
            demo.shot(False, [int(rng.integers(len(control.values))) for control in demo.controls.values()])
        resident.append(_megabytes("VmRSS"))
    return ended, _megabytes("VmHWM"), resident[1] - resident[0]


def first_picture(path: Path) -> float:
    """Seconds from no kernel to the end of the first cell that draws."""
    book = read(path)
    drawn = ["image/png" in str(cell.get("outputs")) for cell in book.cells]
    book.cells = book.cells[: drawn.index(True) + 1]
    start = time.time()
    return after_run_all(book, "benchmarks.lessons.now", env=ONE_THREAD) - start


def now(_: Any) -> float:
    return time.time()


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| lesson | first picture (s) | Run All (s) | peak (MB) | 1,000 pictures (MB) |\n|---|--:|--:|--:|--:|")
    for path in chosen(sys.argv[1:]):
        first, start = first_picture(path), time.time()
        ended, peak, growth = after_run_all(read(path), "benchmarks.lessons.in_kernel", env=ONE_THREAD)
        print(f"| {path.stem} | {first:.1f} | {ended - start:.1f} | {peak:.0f} | {growth:+z.0f} |", flush=True)
