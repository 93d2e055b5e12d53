import pytest

from tests.support.lexicons import mention, record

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
