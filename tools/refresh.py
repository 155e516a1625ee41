"""Run the lessons again and save them in their normal form: python -m tools.refresh [NAME ...]"""

import sys
from typing import Any

import nbformat

from boltzlab.course.editions import EDITION

from .notebooks import chosen, execute, read

METADATA = {
    "boltzlab": {"edition": EDITION},
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"},
}


def normalise(book: Any) -> Any:
    """Remove what belongs to one run or one editor. A saved widget view would hide the demo's picture."""
    book.metadata = nbformat.from_dict(METADATA)
    for cell in book.cells:
        cell.metadata = {key: cell.metadata[key] for key in ("site", "slides", "tags") if cell.metadata.get(key)}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return book


if __name__ == "__main__":
    for path in chosen(sys.argv[1:]):
        nbformat.write(normalise(execute(read(path))), path)
        print("refreshed", path.name)
