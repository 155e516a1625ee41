"""What the viewer is sent. A shot is a frame that many pictures share, the marks on it, and a caption."""

import gzip
import json
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple, Protocol

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .svg import svg
from .words import Caption


class Shot(NamedTuple):
    """One picture, in the parts that travel separately."""

    frame: dict[str, Any]
    marks: str
    caption: str


class Source(Protocol):
    """Something that the viewer can show: a still picture or a demo."""

    def spec(self) -> dict[str, Any]:
        """Its `alt` text and its `controls`."""

    def shot(self, narrow: bool, positions: list[Any]) -> Shot:
        """The picture for the position of each control."""


def caption_of(figure: Figure) -> tuple[str, float]:
    """The figure's caption, and the height in points of the strip that it has at the foot of a file."""
    found = [artist for ax in figure.axes for artist in ax.get_children() if isinstance(artist, Caption)]
    return "\n".join(c.texts[0] for c in found), max((2 * 72 * c.at[0, 1] - 6 for c in found), default=0)


def frame_of(figure: Figure, foot: float) -> dict[str, Any]:
    """The figure as it stands, less a strip at its foot. `panels` are fractions: left, top, width and height."""
    drawn: list[Artist] = [artist for artist in figure.get_children() if artist is not figure.patch]
    elements, (width, height) = svg(figure, drawn), figure.bbox.size
    size = [round(width, 1), round(height - foot, 1)]
    boxes = [(ax.bbox.x0, height - ax.bbox.y1, ax.bbox.width, ax.bbox.height) for ax in figure.axes]
    panels = [[round(part / whole, 4) for part, whole in zip(box, 2 * size)] for box in boxes]
    return {"name": sha256(elements.encode()).hexdigest()[:12], "svg": elements, "size": size, "panels": panels}


def attempt(source: Source, key: str) -> Shot | str:
    """The shot for a key, which is [narrow, position, ...] in JSON; or why there is none."""
    narrow, *positions = json.loads(key)
    try:
        return source.shot(bool(narrow), positions)
    except Exception as error:  # the viewer shows it, where Jupyter would hide it in a log
        return f"No picture at these settings. {type(error).__name__}: {error}"


def key_of(narrow: bool, positions: Iterable[Any]) -> str:
    """A key, spelt as the viewer spells it."""
    return json.dumps([int(narrow), *positions], separators=(",", ":"))


def parcel(shots: Mapping[str, Shot | str], held: Collection[str] = ()) -> bytes:
    """Shots by key, compressed, with those of their frames that the viewer does not hold."""
    frames = {shot.frame["name"]: shot.frame for shot in shots.values() if isinstance(shot, Shot)}
    content = {
        "frames": [frame for name, frame in frames.items() if name not in held],
        "shots": {
            key: {"error": shot} if isinstance(shot, str) else shot._asdict() | {"frame": shot.frame["name"]}
            for key, shot in shots.items()
        },
    }
    return gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 6, mtime=0)
