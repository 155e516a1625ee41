"""Pictures read back from their pixels and their files, against numbers worked out here."""

import gzip
import json
import re
import warnings
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from PIL import Image, ImageSequence

import boltzlab as bl
from boltzlab import demos, plots
from boltzlab.plots._screen import fonts, widget
from boltzlab.plots._screen.shots import key_of
from boltzlab.plots.picture import pixels_of
from boltzlab.plots.style import STATES
from boltzlab_saving import WIDGET, keep_pictures

LETTER_F = np.array([[1, 1, 1, 0], [1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 0, 0]])  # no flip or turn leaves it the same


def saved(shown):
    """The PNG that a notebook stores."""
    return np.asarray(Image.open(BytesIO(shown._repr_mimebundle_()[0]["image/png"])).convert("RGB"), float)


def cells(pixels, ax, rows, columns):
    """The colour at the middle of each cell of the axes' box, from its top left: whichever way its axes run."""
    left, bottom, width, height = ax.get_position().bounds
    y = (1 - bottom - height + height * (np.arange(rows) + 0.5) / rows) * len(pixels)
    x = (left + width * (np.arange(columns) + 0.5) / columns) * pixels.shape[1]
    return pixels[np.ix_(y.astype(int), x.astype(int))]


def texts(shot):
    return [
        text.text
        for text in ElementTree.fromstring(f"<g xmlns:xlink='x'>{shot.frame['svg']}{shot.marks}</g>").iter("text")
    ]


def test_an_image_is_the_right_way_round():
    picture = plots.images({"F": LETTER_F.ravel()})
    assert np.array_equal(cells(saved(picture), picture.figure.axes[0], 4, 4)[..., 0] < 128, LETTER_F)


def test_an_image_tells_matplotlib_where_it_is():
    (ax,) = plots.images({"F": LETTER_F.ravel()}).figure.axes
    assert np.abs(ax.images[0].get_window_extent().size) == pytest.approx(ax.bbox.size)


def test_a_sheet_runs_along_its_rows():
    states = np.array([LETTER_F.ravel(), 1 - LETTER_F.ravel(), LETTER_F.T.ravel()])
    picture = plots.sheet(states, "three", columns=2)
    dark = cells(saved(picture), picture.figure.axes[0], 9, 9)[..., 0] < 128
    assert np.array_equal([dark[:4, :4].ravel(), dark[:4, 5:].ravel(), dark[5:, :4].ravel()], states)


def test_the_browser_is_sent_one_pixel_for_each_entry():
    elements = plots.images({"F": LETTER_F.ravel()}).shot(False, []).frame["svg"]
    assert Image.open(BytesIO(b64decode(re.search(r'base64,([^"]*)', elements)[1]))).size == (4, 4)
    assert "pixelated" in elements


def test_a_phone_loses_no_states_name():
    for shown in (plots.network(bl.trap), demos.false_settling(bl.trap).picture(), demos.descent(bl.trap).picture()):
        names = [
            sorted(words for words in texts(shown.shot(narrow, [])) if re.fullmatch(r"S\d", words)) for narrow in (0, 1)
        ]
        assert names[0] == names[1] != []


def test_negative_numbers_are_not_drawn_as_zero():
    picture = plots.images({"signs": [-2, -1, 0, 2]})
    low, less, zero, high = cells(saved(picture), picture.figure.axes[0], 2, 2).reshape(4, 3)
    assert low[0] < less[0] < zero[0] and low[2] > low[0] + 80 and high[0] > high[2] + 80


@pytest.mark.parametrize("T", [0.3, 2])
def test_each_bar_is_as_high_as_its_states_probability(T):
    weights = np.exp(-np.array([0, -0.2, -0.1, 0.6, -0.9, -0.1, 0.5, 2.2]) / T)
    picture = demos.temperature(bl.trap).picture(T=T)
    columns = cells(saved(picture), picture.figure.axes[1], 400, 8)
    coloured = np.abs(columns - 255 * np.array(list(map(to_rgb, STATES)))).max(axis=-1) < 12
    assert 1.02 * coloured.mean(axis=0) == pytest.approx(weights / weights.sum(), abs=0.008)
    assert coloured[-4, 4] and not coloured[4].any()  # they stand on the foot of the axes


def test_the_transition_table_has_rows_from_and_columns_to():
    picture = demos.transition_entry(bl.lecture).picture()
    shade = 255 - cells(saved(picture), picture.figure.axes[1], 40, 72)[1::5, 1::9, 0]  # beside each number
    assert shade[0] / 153 == pytest.approx([0.4379, 0.1419, 0.1833, 0, 0.2370, 0, 0, 0], abs=0.06)
    assert shade[4, 0] < shade[0, 4] - 15


def test_a_picture_saves_in_three_kinds_after_it_is_relabelled(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    picture = plots.distributions({"mine": bl.equilibrium(bl.trap, 1)}, bl.equilibrium(bl.trap, 1))
    before = saved(picture)
    picture.figure.axes[0].set_ylabel("Wahrscheinlichkeit")
    for name in ("a.svg", "a.PNG", "a.pdf"):
        picture.save(f"~/{name}")
    words = [text.text for text in ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")]
    assert {"Wahrscheinlichkeit", "The level lines are the Boltzmann distribution."} <= set(words)
    assert all("Wahrscheinlichkeit" in texts(picture.shot(narrow, [])) for narrow in (True, False))
    assert Image.open(tmp_path / "a.PNG").size == (1800, 620) and (saved(picture) != before).any()
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "name, values, cause",
    [
        ("a", {}, "end the name with .svg"),
        ("no/a.svg", {}, "no folder"),
        ("a.gif", {}, "Play button"),
        ("a.png", {"T": 0.31}, "T cannot be 0.31"),
    ],
)
def test_a_save_that_cannot_work_says_why_and_writes_nothing(tmp_path, name, values, cause):
    with pytest.raises(ValueError, match=cause):
        demos.temperature(bl.trap).save(tmp_path / name, **values)
    assert not list(tmp_path.iterdir())


def test_a_gif_is_the_film_at_the_values_given(tmp_path):
    demo = demos.descent(bl.trap)
    demo.save(tmp_path / "a.gif", start="S7 111")
    frames = [np.asarray(f.convert("RGB"), float) for f in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))]
    stills = [np.asarray(pixels_of(demo.picture(update=k, start="S7 111").figure, 100)) for k in range(7)]
    assert [np.argmin([np.abs(frame - still).mean() for still in stills]) for frame in frames] == list(range(7))


LABELLED = {
    "curves": lambda s: plots.curves([0, 1], s, s, {s: [0, 1]}, mark={s: 0.5}, bands={s: (0, 1)}),
    "runs": lambda s: plots.runs([0, 1], {s: [[0, 1]]}, s, s),
    "spread": lambda s: plots.spread({s: [1, 2]}, "x"),
    "images": lambda s: plots.images({s: [0, 1, 1, 0]}),
    "sheet": lambda s: plots.sheet(np.eye(4), s),
    "distributions": lambda s: plots.distributions({s: np.ones(2) / 2}, np.ones(2) / 2),
    "explaining away": lambda s: demos.explaining_away(bl.BeliefNet(np.zeros((3, 3)), [0, 0, 0]), (s, s, s)).picture(),
    "depth": lambda s: demos.depth(np.arange(2), {(s, 3): np.ones((1, 2))}).picture(),
}


@pytest.mark.parametrize("kind", LABELLED)
@pytest.mark.parametrize("label", [r"_$\x^$", '</text><a d="1.2345">&amp; #222222 -b'])
def test_a_label_stays_as_it_was_typed(kind, label):
    picture = LABELLED[kind](label)
    assert label in texts(picture.shot(False, [])) and saved(picture).size


@settings(max_examples=12)
@given(st.text(st.sampled_from(list("$\\{}_^<>&\"'%#a1.θ温")), min_size=1, max_size=12))
def test_any_label_stays_text(label):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # on a machine with no Chinese font
        assert texts(LABELLED["curves"](label).shot(False, [])).count(label) >= 5


@pytest.mark.parametrize("kind", ["curves", "explaining away"])
def test_chinese_is_drawn_in_a_file(kind, tmp_path):
    if len(fonts.families("温")) == 1:
        pytest.skip("needs a Chinese font, such as fonts-wqy-microhei")
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # matplotlib warns of each character that it draws as a box
        for name in ("a.png", "a.pdf"):
            LABELLED[kind]("温度").save(tmp_path / name)
    assert (saved(LABELLED[kind]("温度")) != saved(LABELLED[kind]("度温"))).any()


def test_only_an_awaited_picture_is_drawn_while_a_cell_runs(monkeypatch):
    demo, keys = demos.temperature(bl.trap), [key_of(False, [k]) for k in range(5)]

    def sent(**request):
        return json.loads(gzip.decompress(widget.answer(demo, keys, seconds=60, **({"held": []} | request))))

    parcel = sent(awaited=False)
    assert list(parcel["shots"]) == keys and len(parcel["frames"]) == 1
    assert not sent(awaited=False, held=[parcel["frames"][0]["name"]])["frames"]
    monkeypatch.setattr(widget.CELLS, "running", True)
    assert not sent(awaited=False)["shots"] and list(sent(awaited=True)["shots"]) == keys[:1]


def test_saving_drops_our_widgets_and_no_others():
    data, metadata = plots.network(bl.trap)._repr_mimebundle_()
    outputs = [
        {"data": data, "metadata": metadata},
        {"data": {WIDGET: {}, "image/png": ""}, "metadata": {}},
        {"text": ""},
    ]
    keep_pictures({"type": "notebook", "content": {"cells": [{"outputs": outputs}, {"source": "words"}]}})
    keep_pictures({"type": "file", "content": "words"})
    assert set(data) == {"image/png", "text/plain"} and WIDGET in outputs[1]["data"]
