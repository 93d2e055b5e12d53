import json
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from tests.support.lexicons import entries_of, glossed, mention, record, seen
from tests.support.mining import stored_lexicon
from yinyi.db.engine.connection import open_database
from yinyi.db.lexicon.mentions import SAMPLED_PASSAGES
from yinyi.db.lexicon.shards import ShardKey
from yinyi.db.lexicon.stale import ALL_KEYS, Round, partitions
from yinyi.db.schema import entries
from yinyi.documents.document import Anchor, Document
from yinyi.lexicons.build import pooling
from yinyi.lexicons.build.evidence import pack_evidence, passage_ids
from yinyi.lexicons.build.recorder import Recorder
from yinyi.lexicons.build.tally import StoredMention, tally
from yinyi.lexicons.entry import TRUSTED
from yinyi.lexicons.exports.export import export_lexicon
from yinyi.lexicons.exports.layout import Layout
from yinyi.lexicons.query.citations import citations
from yinyi.lexicons.query.ranking import group_variants
from yinyi.lexicons.query.variants import variants_of


def test_an_entry_has_its_counts_dates_and_region(newsroom):
    found = entries_of(newsroom)
    obama = found["Obama", "歐巴馬"]
    assert (obama.count, obama.sites, obama.status, obama.region, obama.first_seen) == (
        4,
        1,
        "mined",
        "tw",
        "2020-01-02",
    )
    assert obama.score > obama.best_score == 0.95
    assert found["Trump", "特朗普"].regions == {"cn": 6}
    assert found["Blue", "藍"].status == "doubtful"
    assert found["Harris", "賀錦麗"].status == "suggested"


def test_whole_names_and_their_words_are_entries_but_single_characters_are_not(engine):
    tsai = mention("Tsai Ing-wen", "蔡英文", parts=[("Tsai", "蔡"), ("Ing-wen", "英文")])
    record(engine, [tsai, mention("Hong Kong", "香港", parts=[("Hong", "香"), ("Kong", "港")]), mention("Shan", "撣")])
    assert set(entries_of(engine)) == {
        ("Tsai Ing-wen", "蔡英文"),
        ("Ing-wen", "英文"),
        ("Hong Kong", "香港"),
        ("Shan", "撣"),
    }
    assert set(entries_of(engine, names="words")) == {("Ing-wen", "英文"), ("Shan", "撣")}
    assert ("Ing-wen", "英文") not in entries_of(engine, names="whole")


def test_one_character_of_a_longer_term_is_an_entry_only_as_a_surname(engine):
    lam = mention("Lam", "林", origin="cantonese", term="Carrie Lam")
    record(engine, [lam, mention("Kong", "港", origin="cantonese", term="Hong Kong")])
    assert list(entries_of(engine)) == [("Lam", "林")]


def test_a_footer_and_its_twin_in_the_other_script_are_one_passage(engine):
    footer = seen(3, "Berlin", "柏林", context="「總部」設於柏林（Berlin）。")
    record(engine, footer, site="a.org")
    record(engine, [mention("BERLIN", "柏林", context="“总部”设于柏林 (BERLIN)。")], site="b.org")
    [entry] = entries_of(engine).values()
    assert (entry.latin, entry.count, entry.sites) == ("Berlin", 1, 1)


@pytest.mark.parametrize(
    ("right", "wrong", "details"),
    [
        (("Capra", "卡普拉"), ("Capra", "演卡普拉"), {"context": "導演卡普拉（Capra）"}),
        (("Pahang", "彭亨"), ("Pahang", "彭亨州"), {}),
        (("Trump", "特朗普"), ("Trump", "朗普"), {"context": "總統特朗普（Trump）"}),
        (("Merkel", "默克尔"), ("Merkel", "理默克"), {"context": "總理默克爾（Merkel）"}),
        (("Obama", "歐巴馬"), ("Barack Obama", "歐巴馬"), {}),
        (("von der Leyen", "馮德萊恩"), ("Leyen", "馮德萊恩"), {"term": "Ursula von der Leyen"}),
    ],
)
def test_a_wrong_boundary_seen_once_loses_to_the_right_one_seen_often(engine, right, wrong, details):
    record(engine, [mention(*wrong, 0.9999, **details)])
    assert set(entries_of(engine, TRUSTED)) == {wrong}
    record(engine, seen(3, *right), file="often")
    assert set(entries_of(engine, TRUSTED)) == {right}
    record(engine, [], file="often")
    assert set(entries_of(engine, TRUSTED)) == {wrong}


def test_real_variants_stand_however_rare(engine):
    often = [("Trump", "特朗普"), ("Obama", "歐巴馬"), ("Robert", "羅伯特"), ("Richard", "理查"), ("Roberts", "羅伯茲")]
    rare = [
        ("Trump", "川普"),
        ("Barack Obama", "巴拉克·歐巴馬"),
        ("Robert", "羅伯"),
        ("Richard", "理查德"),
        ("Robert", "羅伯茲"),
    ]
    record(engine, [each for pair in often for each in seen(12, *pair)] + [mention(*pair, 0.995) for pair in rare])
    assert set(entries_of(engine, TRUSTED)) == {*often, *rare}


def test_repeating_a_doubtful_pair_does_not_prove_it(engine):
    for site in "abcde":
        record(engine, seen(20, "Facebook", "臉書", 0.3), site=f"{site}.org")
    assert entries_of(engine)["Facebook", "臉書"].status == "doubtful"


def test_sites_count_for_more_than_passages(engine):
    record(engine, [*seen(2, "Paris", "巴黎", 0.7), mention("Lyon", "里昂", 0.7), mention("Nice", "尼斯", 0.7)])
    record(engine, [mention("Lyon", "里昂", 0.7)], site="other.org")
    scores = {latin: entry.score for (latin, _), entry in entries_of(engine).items()}
    assert scores["Nice"] < scores["Paris"] < scores["Lyon"]


def whole_names(times, *pair, kind="mixed", type="organisation", **details):
    return [each._replace(kind=kind, type=type, whole_name=True) for each in seen(times, *pair, **details)]


def columns(engine, *names):
    with engine.connect() as connection:
        rows = connection.execute(select(*entries.c[("latin", "native", *names)]))
        return {row[:2]: row[2:] for row in rows}


def test_whole_names_neither_change_nor_lose_to_the_pairs_by_sound(engine):
    record(engine, [*seen(9, "Harvard", "哈佛"), *seen(9, "Obama", "歐巴馬"), mention("Facebook", "臉書", 0.3)])
    before = entries_of(engine)["Obama", "歐巴馬"]
    record(engine, [*whole_names(1, "Harvard", "哈佛大學"), *whole_names(1, "Facebook", "臉書", kind="meaning")])
    for latin, times in (("Obama", 20), ("Barack Obama", 1)):
        record(engine, whole_names(times, latin, "歐巴馬", kind="sound", type="person"))
    after = entries_of(engine)["Obama", "歐巴馬"]
    assert (after.count, after.score) == (before.count, before.score)
    assert columns(engine, "status", "by_sound", "whole_name", "kind", "types") == {
        ("Harvard", "哈佛"): ("mined", True, False, "sound", "organisation"),
        ("Harvard", "哈佛大學"): ("mined", False, True, "mixed", "organisation"),
        ("Obama", "歐巴馬"): ("mined", True, True, "sound", "person"),
        ("Barack Obama", "歐巴馬"): ("mined", False, True, "sound", "person"),
        ("Facebook", "臉書"): ("mined", False, True, "meaning", "organisation"),
    }


def test_a_name_has_every_type_that_it_is_often_seen_as(engine):
    for times, type in ((7, "place"), (3, "person"), (1, "work")):
        record(engine, whole_names(times, "Washington", "華盛頓", type=type))
    assert columns(engine, "types") == {("Washington", "華盛頓"): ("place person",)}


def test_variants_are_grouped_from_both_sides_and_never_chained(engine):
    pairs = [("Price", "普萊斯"), ("Price", "萊斯"), ("Rice", "萊斯"), ("Rice", "莱斯"), ("Rice", "賴斯")]
    record(engine, [mention(*pair) for pair in pairs])
    found = entries_of(engine)
    with engine.connect() as connection:
        rice, other = (variants_of(connection, found["Rice", native]) for native in ("萊斯", "賴斯"))
    assert {entry.native for entry in rice.natives} == {"莱斯", "賴斯"}
    assert [entry.latin for entry in rice.latins] == ["Price"]
    assert other.latins == []
    groups = group_variants(entry for (latin, _), entry in found.items() if latin == "Rice")
    assert [({entry.native for entry in group.entries}, group.count) for group in groups] == [
        ({"萊斯", "莱斯"}, 2),
        ({"賴斯"}, 1),
    ]


def test_the_lexicon_does_not_depend_on_order_or_batches(tmp_path, monkeypatch):
    choose = random.Random(0).choice
    latins, natives = ["Capra", "CAPRA", "Frank Capra"], ["卡普拉", "演卡普拉", "普拉", "卡普拉导", "卡普拉導"]
    contexts = ["導演卡普拉導演（Frank Capra）", "{}導演卡普拉导演（Frank Capra）"]
    mentions = [
        mention(choose(latins), choose(natives), choose([0.3, 0.6, 0.9]), context=choose(contexts)) for _ in range(90)
    ]
    lexicons = []
    for seed, (batch, transaction) in enumerate([(90, 5000), (7, 5000), (20, 1)]):
        monkeypatch.setattr(pooling, "ENTRIES_A_TRANSACTION", transaction)
        monkeypatch.setattr(pooling, "FIRST_ENTRIES", transaction)
        engine = open_database(str(tmp_path / f"{seed}.db"), create=True)
        random.Random(seed).shuffle(mentions)
        for start in range(0, len(mentions), batch):
            record(engine, mentions[start : start + batch])
        lexicons.append(entries_of(engine))
    assert lexicons[0] == lexicons[1] == lexicons[2]


stored_mentions = st.builds(
    StoredMention,
    score=st.sampled_from([0.25, 0.6, 0.99]),
    latin=st.sampled_from(["Li", "LI"]),
    native=st.just("李"),
    origin=st.sampled_from(["mandarin", "korean", "unmatched"]),
    term=st.sampled_from(["Li", "Jet Li"]),
    surroundings=st.just(""),
    kind=st.sampled_from(["sound", "mixed"]),
    type=st.sampled_from(["", "person", "place"]),
    language=st.just("zh"),
    entry_id=st.just(1),
    passage=st.integers(0, 3),
    site=st.sampled_from("ab"),
    region=st.sampled_from([None, "tw", "hk"]),
    date=st.sampled_from([None, "2020-01-01", "2021-01-01"]),
)


@settings(suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(stored_mentions, min_size=1, max_size=6), st.randoms())
def test_a_tally_ignores_order_and_repeats(found, shuffler):
    assert tally(shuffler.sample(found * 2, 2 * len(found))) == tally(found)


@given(st.lists(st.text(max_size=8), min_size=1, max_size=4))
def test_a_passage_id_does_not_depend_on_its_batch(sentences):
    assert passage_ids(sentences) == [passage_ids([sentence])[0] for sentence in sentences]


def test_passages_differ_by_word_order_and_not_by_script():
    ids = passage_ids(["美國總統川普", "美国总统川普", "川普美國總統"])
    assert ids[0] == ids[1] != ids[2]


def test_workers_that_commit_and_pool_at_once_make_the_lexicon_of_one_writer(postgresql, tmp_path):
    choose = random.Random(1).choice
    latins, natives = ["Capra", "Frank Capra", "Kapra"], ["卡普拉", "演卡普拉", "普拉", "卡普拉导"]
    shards = []
    for number in range(8):
        pairs = [(choose(latins[: number + 1]), choose(natives[: number + 1]), choose([0.3, 0.9])) for _ in range(40)]
        found = [[mention(*pair, context="{}導演卡普拉导演（Frank Capra）")] for pair in pairs]
        menu = tuple(Anchor(f"http://a.example/{n}", f"Link {n}") for n in range(number, 250))
        pages = [Document("", "", f"http://{choose('abc')}.example/", anchors=menu) for _ in found]
        shards.append((ShardKey("news", "hash", str(number), "test"), pack_evidence(pages, found).documents))
    alone, shared = (open_database(db, create=True) for db in (str(tmp_path / "a.db"), postgresql.new_database()))
    with Recorder(alone, "test") as recorder:
        for shard in shards:
            recorder.record_shards([shard])
    with ThreadPoolExecutor(4) as pool:
        for some in (shards[:3], shards * 2):
            list(pool.map(lambda shard: Recorder(shared, "test").record_shards([shard]), some))
            for round in Round:
                list(pool.map(partial(pooling.pool_partition, shared, round), partitions(5)))
    assert stored_lexicon(shared) == stored_lexicon(alone)
    assert any(entry.score < entry.best_score / 2 for entry in entries_of(shared).values())
    with Recorder(shared, "test") as recorder:
        recorder.drop_files([shards[0][0].known_file])
    assert stored_lexicon(shared)[1:] == ([], [])
    shared.dispose()


def test_a_famous_name_keeps_its_counts_and_a_sample_of_its_sentences(engine):
    record(engine, seen(300, "Obama", "歐巴馬", 0.99), site="big.example", file="big")
    record(engine, seen(30, "Obama", "歐巴馬", 0.9), site="small.example")
    sentences = [context for *_, context in stored_lexicon(engine)[1] if context]
    assert (entries_of(engine)["Obama", "歐巴馬"].count, len(sentences)) == (330, SAMPLED_PASSAGES + 1)
    record(engine, [], file="big")
    [obama] = entries_of(engine).values()
    with engine.connect() as connection:
        assert (obama.count, [each.site for each in citations(connection, obama.id)]) == (30, ["small.example"])


def test_a_delta_between_two_rounds_misses_no_removal(postgresql, tmp_path):
    engine = open_database(postgresql.new_database(), create=True)
    found = [*seen(5, "Pahang", "彭亨"), mention("Pahang", "彭亨州")]
    evidence = pack_evidence([Document("", "")], [found])
    Recorder(engine, "test").record_shards([(ShardKey("a", "b", "all", "test"), evidence.documents)])
    deltas = []
    for round in (Round.TALLY, Round.LATIN_FORM):
        pooling.pool_partition(engine, round, ALL_KEYS)
        export_lexicon(engine, tmp_path / "delta.jsonl", layout=Layout(since="last"))
        rows = map(json.loads, (tmp_path / "delta.jsonl").read_text("utf-8").splitlines())
        deltas.append({row["native"]: row["change"] for row in rows})
    assert deltas == [{"彭亨": "added", "彭亨州": "added"}, {"彭亨州": "removed"}]
    engine.dispose()


@pytest.mark.parametrize(
    ("latin", "native", "origin"),
    [("Putin", "蒲亭", "foreign"), ("Vladimir Putin", "蒲亭", "foreign"), ("Tsai Ing-wen", "蔡英文", "mandarin")],
)
@pytest.mark.parametrize("times", [1, 2])
def test_a_foreigner_whose_name_reads_as_mandarin_stays_foreign(engine, latin, native, origin, times):
    record(engine, seen(times, latin, native, origin="mandarin"))
    with engine.connect() as connection:
        assert connection.scalar(select(entries.c.origin)) == origin


@pytest.mark.parametrize(
    ("word", "whole_name", "its_type", "own_type"),
    [
        (("Maryland", "馬里蘭"), ("University of Maryland", "馬里蘭大學"), "organisation", "place"),
        (("Nobel", "諾貝爾"), ("Nobel Prize", "諾貝爾獎"), "other", "person"),
        (("Harvard", "哈佛"), ("Harvard University", "哈佛大學"), "organisation", "organisation"),
        (("Paris", "巴黎"), ("Paris Hilton", "巴黎·希爾頓"), "person", "person"),
        (("Johns", "約翰"), ("Johns Hopkins University", "約翰霍普金斯大學"), "organisation", "organisation"),
        (("Zorvak", "佐瓦克"), ("Zorvak Bank", "佐瓦克銀行"), "organisation", "organisation"),
    ],
)
@pytest.mark.parametrize("times", [1, 2])
def test_a_famous_name_keeps_its_type_inside_another(engine, word, whole_name, its_type, own_type, times):
    record(engine, [glossed(*word, *whole_name, "mixed", its_type) for _ in range(times)])
    types = {pair: entry.types for pair, entry in entries_of(engine).items()}
    assert types == {word: (own_type,), whole_name: (its_type,)}


def test_a_famous_name_with_no_typed_mention_has_its_type(engine):
    record(engine, [mention("Lisbon", "里斯本")])
    assert entries_of(engine)["Lisbon", "里斯本"].type == "place"
