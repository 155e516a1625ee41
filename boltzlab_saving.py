"""A Jupyter server extension: a notebook is saved with its pictures, and without the widgets that showed them.

A widget dies with its kernel, and the next day JupyterLab would show an error in the picture's place. This file lies
outside the package so that the server does not load NumPy and SciPy, for which Binder has little room.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(model: dict[str, Any], **_: Any) -> None:
    """Drop the widget from each output that also has one of the course's described pictures."""
    if model.get("type") != "notebook":
        return
    for cell in (model.get("content") or {}).get("cells", []):
        for output in cell.get("outputs", []):
            if "alt" in output.get("metadata", {}).get("image/png", {}):
                output["data"].pop(WIDGET, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_pictures)
