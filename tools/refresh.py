"""Run the lessons again and save them in their normal form: python -m tools.refresh [NAME ...]"""

import sys
from typing import Any

import nbformat

from boltzlab.course.editions import EDITION

from .notebooks import chosen, execute, read

# For lecture mode. JupyterLab leaves a screenful of room to scroll past the last cell, and jupyterlab-deck
# scrolls slides away into it; these rules take that room back, and make the type larger.
PRESENTING = {
    "--jp-content-font-size1": "17px",
    "--jp-content-line-height": "1.45",
    "& .jp-WindowedPanel-outer::after, & .jp-WindowedPanel-inner::after, & .jp-Notebook-footer": {"display": "none"},
    "& > .jp-Toolbar": {"display": "none"},
    "& .jp-Notebook": {"top": "0 !important", "height": "100% !important"},
}
METADATA = {
    "boltzlab": {"edition": EDITION},
    "@deathbeds/jupyterlab-fonts": {"styles": {":root": {"[data-jp-deck-mode='presenting'] &": PRESENTING}}},
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"},
}


def normalise(book: Any) -> Any:
    """Remove what belongs to one run or one editor. A saved widget view would hide the demo's picture."""
    book.metadata = nbformat.from_dict(METADATA)
    for cell in book.cells:
        cell.metadata = {key: cell.metadata[key] for key in ("slideshow", "tags") if cell.metadata.get(key)}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return book


if __name__ == "__main__":
    for path in chosen(sys.argv[1:]):
        nbformat.write(normalise(execute(read(path))), path)
        print("refreshed", path.name)
