import numpy as np
import pytest

from yinyi.mining.whole_names.shapes import ShapedText
from yinyi.mining.whole_names.telling_kernel import ZONES
from yinyi.mining.whole_names.telling_words import SORTS, telling_features


def told(sentence, latin, native):
    text = ShapedText.of(["總統", sentence, "公司"])
    edges = [edge for side in (latin, native) for edge in (text.text.index(side), text.text.index(side) + len(side))]
    found = telling_features(text, np.array([edges])).reshape(len(ZONES), len(SORTS))
    return {(ZONES[zone], SORTS[sort]) for zone, sort in np.argwhere(found) if ZONES[zone] != "around"}


@pytest.mark.parametrize(
    ("sentence", "latin", "native", "expected"),
    [
        (
            "維拉大學（Vela University）",
            "Vela University",
            "維拉大學",
            {("native head", "body"), ("latin head", "body")},
        ),
        ("維拉（Banks of Vela）", "Banks of Vela", "維拉", {("latin head", "firm")}),
        ("維拉（Bankside）", "Bankside", "維拉", set()),
        ("品牌維拉（Vela）", "Vela", "維拉", {("before", "brand")}),
        ("品牌。維拉（Vela）法國", "Vela", "維拉", set()),
        ("ベラ（Vela）は、日本の映画である。", "Vela", "ベラ", {("after", "work"), ("clause end", "work")}),
        ("в газете Партия Вела (Vela)", "Vela", "Партия Вела", {("before", "press"), ("native head", "body")}),
    ],
)
def test_telling_words_are_found_by_zone_and_only_in_their_own_text(sentence, latin, native, expected):
    assert told(sentence, latin, native) == expected
