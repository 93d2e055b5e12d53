import random

import numpy as np
import pytest

from yinyi.recognition.chinese.finder import chinese_referents
from yinyi.recognition.chinese.lattice import LONGEST, Lattice
from yinyi.recognition.chinese.name_odds import NameOdds


def found(text):
    return "|".join(referent.text for referent in chinese_referents(text))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("美國總統拜登今天在柏林表示", "美國|拜登|柏林"),
        ("他沒有宣布什麼，不但如此，還有一家酒吧。", ""),
        ("发言人佐尔宾斯基说，记者王腾毅也在场。", "佐尔宾斯基|王腾毅"),
        ("律师奥列格·佐尔宾-弗拉克曼表示", "奥列格·佐尔宾-弗拉克曼"),
        ("他住在佐尔宾斯克市，就读于佐尔宾大学。", "佐尔宾斯克市|佐尔宾大学"),
        ("美国国务院与联邦调查局都不回应。", "美国|国务院|联邦调查局"),
        ("南卡罗来纳州的消费者能源联盟批评联邦政府。", "南卡罗来纳州|消费者能源联盟"),
        ("他在英国伦敦网购，又去了英国剑桥大学。", "英国|伦敦|剑桥大学"),
        ("他们住在苏格兰高地。", "苏格兰高地"),
        ("议员安德里亚詹金斯表示", "安德里亚詹金斯"),
        ("干旱地区久逢甘露，我们可以为选举铺平道路。", ""),
        ("他读了《佐尔宾斯基》。", ""),
    ],
)
def test_known_and_unknown_names_are_found_whole(text, names):
    assert found(text) == names


def test_short_mentions_join_and_a_gloss_is_kept():
    (name,) = chinese_referents("特使奧列格·佐賓斯基（Oleg Zorbinsky）來了。佐賓斯基說，他很好。")
    assert (name.text, name.gloss, name.type, len(name.occurrences)) == (
        "奧列格·佐賓斯基",
        "Oleg Zorbinsky",
        "person",
        2,
    )


def test_a_long_text_teaches_its_own_names():
    assert found("吉英说，她很好。妹妹问吉英，吉英笑道，没有。母亲告诉吉英说，吉英认为不对。") == "吉英"


def test_the_cut_is_the_cheapest_of_all():
    text = "总统宣布什么名单"
    lattice = Lattice(text, NameOdds.shipped())
    costs = lattice._stretches[0].costs[:, LONGEST:]

    def total(edges):
        return sum(costs[end - start - 1, start] for start, end in zip(edges, edges[1:], strict=False))  # noqa: RUF007

    cuts = (
        [0, *(at for at in range(1, len(text)) if mask >> at & 1), len(text)] for mask in range(0, 1 << len(text), 2)
    )
    assert np.isclose(total([0, *lattice.cut({}).end]), min(map(total, cuts)))


def test_any_text_gives_spans_that_hold_their_names():
    parts = [
        "拜登",
        "斯基",
        "·",
        "-",
        "大学",
        "公司",
        "美国",
        "（Ann Lee）",
        "“",
        "”",
        "的",
        "𠮷",
        "\n",
        " ",
        "A.",
        "州",
        "德" * 250,
    ]
    chance = random.Random(0)
    for _ in range(150):
        text = "".join(chance.choices(parts, k=chance.randint(0, 10)))
        spans = sorted(each for referent in chinese_referents(text, misspelt=[]) for each in referent.occurrences)
        assert all(text[start:end] == written != "" for start, end, written in spans), text
        assert all(one.end <= other.start for one, other in zip(spans, spans[1:], strict=False)), text  # noqa: RUF007
