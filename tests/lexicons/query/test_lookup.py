import subprocess
import sys

import pytest

from tests.support.lexicons import mention, record, seen
from yinyi import Lexicon, lookup
from yinyi.lexicons.query.attestation import look_up
from yinyi.lexicons.query.selection import Selection


@pytest.fixture
def lexicon(db, newsroom):
    with Lexicon(db) as lexicon:
        yield lexicon


def matches(engine, term):
    with engine.connect() as connection:
        return [f"{each.entry.latin} {each.entry.native} {each.how}" for each in look_up(connection, term, Selection())]


def test_either_side_in_any_case_accents_and_script(lexicon):
    for term, natives in {
        "TRUMP": ["特朗普", "川普"],
        "川普": ["川普", "特朗普"],
        "欧巴马": ["歐巴馬", "欧巴马"],
        "ｏｂａｍａ": ["歐巴馬", "欧巴马"],
        "walesa": ["瓦文萨"],
        " barack-obama ": ["巴拉克·歐巴馬"],
        "巴拉克‧欧巴马": ["巴拉克·歐巴馬"],
        **{nothing: [] for nothing in ("", "%", "\0", "Blue", "Harris", "a" * 5000)},
    }.items():
        assert [entry.native for entry in lexicon.lookup(term)] == natives, term


def test_across_schemes(engine):
    places = [("Zhongli", "中壢"), ("Taipei", "臺北"), ("Xiamen", "廈門"), ("Beijing", "北京"), ("Hsinchu", "新竹")]
    record(engine, [mention(*pair, origin="mandarin") for pair in places] + [mention("Bali", "峇里")])
    for term in ("Chungli", "Chung-li", "Jhongli", "Jungli"):
        assert matches(engine, term) == ["Zhongli 中壢 scheme"], term
    for term, latin in {"Taibei": "Taipei", "Amoy": "Xiamen", "Peking": "Beijing", "Sinjhu": "Hsinchu"}.items():
        assert [match.split()[0] for match in matches(engine, term)] == [latin], term
    assert matches(engine, "Pali") == matches(engine, "Chongli") == []


def test_variants_are_those_of_the_same_name(engine):
    romanised = [("Kowloon", "九龍"), ("Jiulong", "九龍"), ("Taoyuan", "桃園"), ("Taoyuan", "桃源")]
    foreign = [("Rice", "萊斯"), ("Price", "萊斯"), ("Price", "普萊斯")]
    record(engine, [mention(*pair, origin="mandarin") for pair in romanised] + [mention(*pair) for pair in foreign])
    assert matches(engine, "Kowloon") == ["Kowloon 九龍 term", "Jiulong 九龍 variant"]
    assert matches(engine, "桃園") == ["Taoyuan 桃園 term"]
    assert matches(engine, "Rice") == ["Rice 萊斯 term"]
    assert matches(engine, "普萊斯") == ["Price 普萊斯 term", "Price 萊斯 variant"]


def test_verdicts_order_and_link_entries(lexicon):
    with lexicon.reviewing("ann") as step:
        step.set_usage(step.add("Putin", "普丁"), "preferred")
        step.set_usage(step.add("Trump", "特朗普"), "deprecated")
        step.link(step.add("Firenze", "斐冷翠"), step.add("Florence", "弗羅倫斯"))
        step.add("Jhongli", "中坜")
    assert [entry.native for entry in lexicon.lookup("Putin")] == ["普丁", "蒲亭"]
    assert matches(lexicon.engine, "Firenze") == ["Firenze 斐冷翠 term", "Florence 弗羅倫斯 linked"]
    assert [entry.latin for entry in lexicon.lookup("Chungli")] == ["Jhongli", "Zhongli"]
    found = lexicon.attested(["trump", "Putin", "Nobody"])
    assert {name: [each.native for each in found[name]] for name in found} == {
        "trump": ["川普"],
        "Putin": ["普丁", "蒲亭"],
    }
    assert list(lexicon.attested(["Obama", "Putin"], verified_only=True)) == ["Putin"]
    assert lexicon.undo("ann")
    assert "Firenze" not in lexicon


def test_a_lexicon_is_a_collection_with_evidence(lexicon):
    assert len(lexicon) == len(list(lexicon)) == 10
    assert next(iter(lexicon)).latin == "Barack"
    record(lexicon.engine, seen(1, "Trump", "川普", 0.6), site="other.org")
    trump = lexicon.lookup("川普")[0]
    cited = lexicon.citations(trump, 2)
    assert [each.site for each in cited] == ["news.tw", "other.org"]
    assert all(each.context[each.native_start :].startswith("川普") for each in cited)
    assert [entry.native for entry in lexicon.variants(trump).natives] == ["特朗普"]


@pytest.mark.parametrize(
    ("term", "native"),
    [
        ("Zelenskyi", "澤倫斯基"),
        ("Qadhafi", "格達費"),
        ("Putin, Vladimir", "弗拉迪米爾·蒲亭"),
        ("Jinping Xi", "習近平"),
        ("Путин", "蒲亭"),
        ("Netanyhau", "尼坦雅胡"),
    ],
)
def test_a_near_match_is_found_with_no_database_and_marked(term, native, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = lookup(term, region="tw")[0]
    assert (found.native, found.match, found.source) == (native, "near", "established")


def test_with_no_region_each_spelling_is_in_the_script_of_those_who_use_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert {("奥巴马", "cn"), ("歐巴馬", "tw"), ("奧巴馬", "hk")} <= {
        (each.native, each.region) for each in lookup("Obama")
    }
    assert [(each.native, each.match) for each in lookup("川普", region="cn") if each.latin == "Trump"][:2] == [
        ("川普", "term"),
        ("特朗普", "variant"),
    ]
    assert lookup("Kamala Harris", region="tw")[0].adopted
    assert lookup("Xqzzyk") == lookup("") == lookup("%") == []


def test_the_lexicon_comes_before_the_table_and_its_own_names_are_forgiven_too(lexicon):
    with lexicon.reviewing("ann") as step:
        step.set_usage(step.add("Putin", "普丁"), "preferred")
        step.add("Ngozi Quarshiegah", "夸希加")
        step.decide([step.add("Obama", "奧巴馬")], "rejected")
    assert [(each.native, each.source) for each in lookup("Putin", db=lexicon, region="tw")[:2]] == [
        ("普丁", "verified"),
        ("蒲亭", "mined"),
    ]
    assert not {"奧巴馬", "奥巴马"} & {each.native for each in lookup("Obama", db=lexicon)}
    for term in ("Quarshiegah, Ngozi", "Ngozi Kuarshiega"):
        assert [(each.native, each.match) for each in lookup(term, db=lexicon)] == [("夸希加", "near")]
    assert lexicon.lookup("Nvidia") == []


def test_a_whole_name_has_its_own_count_and_region_and_not_its_surnames(engine):
    record(engine, seen(5, "Biden", "拜登"), site="news.tw")
    record(engine, seen(2, "Joe Biden", "乔·拜登"), site="news.cn")
    best = lookup("Joe Biden", db=Lexicon(engine))[0]
    assert (best.native, best.entry.count, best.region) == ("乔·拜登", 2, "cn")


def test_the_command_takes_several_names_and_loads_no_database_without_one(cli, tmp_path):
    rows = [line.split("\t") for line in cli("lookup", "Seoul", "Laos", "--region", "tw").stdout.splitlines()[1:]]
    assert {(row[-1], row[1]) for row in rows} >= {("Seoul", "首爾"), ("Laos", "寮國")}
    assert "喬·拜登" in cli("lookup", "Joe", "Biden", "--region", "tw").stdout
    command = [sys.executable, "-X", "importtime", "-m", "yinyi", "lookup", "Zelenskyi"]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert not [name for name in ("sqlalchemy", "numpy") if name in imports]
    assert not list(tmp_path.iterdir())
