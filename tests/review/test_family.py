import pytest

from tests.support.lexicons import glossed, mention, record

CONTEXT = "导演蒂姆·罗宾斯（Tim Robbins）说。"


@pytest.fixture
def misread(engine):
    """A name whose left edge was mined one character too early."""
    parts = [("Tim", "演蒂姆"), ("Robbins", "罗宾斯")]
    record(engine, [mention("Tim Robbins", "演蒂姆·罗宾斯", context=CONTEXT, parts=parts)])


def test_a_family_is_judged_in_one_step_that_spares_earlier_verdicts(newsroom, api):
    api.act("verdict", "Obama 歐巴馬", verdict="verified", reviewer="bob")
    api.act("verdict", "Barack Obama 巴拉克·歐巴馬", verdict="rejected", family=True, key="all")
    assert [api.card(pair)["row"]["status"] for pair in ("Barack 巴拉克", "Obama 歐巴馬")] == ["rejected", "verified"]
    api.act("undo", of="all")
    assert api.browse(status="rejected") == []


@pytest.mark.parametrize(
    ("pair", "latin", "native"),
    [("Tim Robbins 演蒂姆·罗宾斯", "Tim Robbins", "蒂姆·罗宾斯"), ("Tim 演蒂姆", "Tim", "蒂姆")],
)
@pytest.mark.parametrize("at_once", [True, False])
def test_the_family_follows_a_correction(misread, api, pair, latin, native, at_once):
    api.act("edit", pair, latin=latin, native=native, family=at_once)
    if not at_once:
        api.act("verdict", f"{latin} {native}", verdict="verified", family=True)
    assert sorted(api.browse(status="verified")) == ["Robbins 罗宾斯", "Tim Robbins 蒂姆·罗宾斯", "Tim 蒂姆"]
    assert sorted(api.browse(status="rejected")) == ["Tim Robbins 演蒂姆·罗宾斯", "Tim 演蒂姆"]


def test_a_respelt_name_leaves_the_other_spelling_of_its_word_open(misread, api):
    api.act("edit", "Tim Robbins 演蒂姆·罗宾斯", latin="Tim Robbins", native="提姆·罗宾斯", family=True)
    assert sorted(api.browse(status="verified")) == ["Robbins 罗宾斯", "Tim Robbins 提姆·罗宾斯", "Tim 提姆"]
    assert api.browse(status="open") == ["Tim 演蒂姆"]


BIDEN = ("Biden", "拜登", "Joe Biden", "拜登")
JOURNAL = ("Wall", "華爾", "Wall Street Journal", "華爾街日報", "mixed", "organisation")


@pytest.mark.parametrize(("pair", "twin"), [("Biden 拜登", "Joe Biden 拜登"), ("Joe Biden 拜登", "Biden 拜登")])
def test_a_person_glossed_by_the_surname_is_accepted_once(engine, api, pair, twin):
    record(engine, [glossed(*BIDEN)])
    card = api.card(pair)
    assert (api.pairs(card["family"]), card["twins"], card["latins"]) == ([twin], [api.id(twin)], [])
    api.act("verdict", pair, verdict="verified", key="both")
    assert api.browse(status="open") == []
    api.act("undo", of="both")
    api.act("verdict", pair, verdict="rejected")
    assert api.browse(status="open") == [twin]


@pytest.mark.parametrize(
    "gloss",
    [("Fox", "福斯", "Fox News", "福斯", "sound", "organisation"), ("Locke", "駱家", "Gary Locke", "駱家輝", "mixed")],
)
def test_other_names_are_accepted_apart_from_their_words(engine, api, gloss):
    record(engine, [glossed(*gloss)])
    assert api.act("verdict", " ".join(gloss[2:4]), verdict="verified")["size"] == 1


def test_a_surname_takes_the_twins_of_every_sentence_on_its_card(engine, api):
    record(engine, [mention("Biden", "拜登", 0.99), glossed(*BIDEN), glossed("Biden", "拜登", "Jill Biden", "拜登")])
    assert len(api.card("Biden 拜登")["twins"]) == 2
    api.act("verdict", "Biden 拜登", verdict="verified")
    assert api.browse(status="open") == []


def test_a_family_holds_together_where_its_sentence_was_cut_in_two_ways(engine, api):
    word, whole = glossed(*JOURNAL)
    record(engine, [[word, whole._replace(context=whole.context + "後文")]])
    assert api.pairs(api.card("Wall 華爾")["family"]) == ["Wall Street Journal 華爾街日報"]
    assert api.pairs(api.card("Wall Street Journal 華爾街日報")["family"]) == ["Wall 華爾"]


def test_a_longer_rendering_of_the_same_words_is_a_variant(engine, api):
    record(engine, [glossed("Hong Kong", "香港", "Hong Kong", "香港事件", "mixed", "other")])
    assert api.act("verdict", "Hong Kong 香港事件", verdict="rejected", family=True)["size"] == 1


@pytest.mark.parametrize(
    ("gloss", "pair", "correction", "others"),
    [
        (JOURNAL, "Wall 華爾", "Wall Street 華爾街", ["Wall Street Journal 華爾街日報"]),
        (("Biden", "統拜登", "Joe Biden", "統拜登"), "Joe Biden 統拜登", "Joe Biden 拜登", ["Biden 拜登"]),
        (("Biden", "統拜登", "Joe Biden", "統拜登"), "Biden 統拜登", "Biden 拜登", ["Joe Biden 拜登"]),
        (("Blinken", "林肯", "Antony Blinken", "林肯"), "Antony Blinken 林肯", "Antony Blinken 布林肯", []),
    ],
)
def test_a_correction_verifies_no_wrong_pair_of_a_whole_name(engine, api, gloss, pair, correction, others):
    record(engine, [glossed(*gloss)])
    latin, native = correction.rsplit(" ", 1)
    api.act("edit", pair, latin=latin, native=native, family=True)
    assert set(api.browse(status="verified")) == {correction, *others}
