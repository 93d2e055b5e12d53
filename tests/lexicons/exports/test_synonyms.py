import json

from tests.support.lexicons import exported, mention, record, reviewing, seen


def rules(engine, **layout):
    return exported(engine, "solr", **layout).splitlines()


def places(*pairs):
    return [each for times, pair in enumerate(reversed(pairs), 1) for each in seen(times, *pair, origin="mandarin")]


def test_the_spellings_of_a_name_are_equivalent_from_either_side(engine):
    record(engine, [*seen(2, "Trump", "川普"), mention("Trump", "特朗普")])
    record(engine, places(("Zhongli", "中壢"), ("Chungli", "中壢")))
    assert rules(engine) == ["Trump, 川普, 特朗普", "中壢, Zhongli, Chungli"]
    found = json.loads(exported(engine, "elasticsearch"))["synonyms_set"]
    assert [rule["synonyms"] for rule in found] == rules(engine)
    assert len({rule["id"] for rule in found}) == 2


def test_a_term_of_two_names_does_not_join_them(engine):
    record(engine, [*seen(2, "Price", "普萊斯"), mention("Price", "萊斯"), mention("Rice", "莱斯")])
    assert rules(engine) == [
        "Price, 普萊斯 => Price, 普萊斯, 萊斯",
        "萊斯 => 萊斯, Price",
        "Rice => Rice, 莱斯",
        "莱斯 => 莱斯, Rice",
    ]


def test_expansion_to_every_scheme_and_both_scripts(engine):
    record(engine, [*places(("Taitung", "臺東")), mention("Mali", "馬里")])
    mali, taitung = (rule.split(", ") for rule in rules(engine, expand=True))
    assert mali == ["Mali", "馬里", "马里"]
    assert {"臺東", "台東", "台东", "Taitung", "Taidong", "Taidung", "T'ai-tung"} <= set(taitung)


def test_a_spelling_that_expansion_gives_to_two_places_goes_one_way(engine):
    record(engine, places(("Zhongli", "中壢"), ("Chongli", "崇禮")))
    found = rules(engine, expand=True)
    assert all("=>" in rule and not ("中壢" in rule and "崇禮" in rule) for rule in found)
    assert {"Chungli => Chungli, 中壢, 中坜", "Chungli => Chungli, 崇禮, 崇礼"} <= set(found)


def test_an_imported_name_is_known_for_a_romanised_one(engine):
    record(engine, places(("Danshui", "淡水"), ("Jiulong", "九龍")))
    with reviewing(engine) as step:
        for pair in [("Tamsui", "淡水"), ("Kowloon", "九龍"), ("Lukashenko", "盧卡申科")]:
            step.add(*pair)
    assert rules(engine) == ["Lukashenko, 盧卡申科", "九龍, Kowloon, Jiulong", "淡水, Tamsui, Danshui"]


def test_syntax_in_a_name_is_escaped_and_links_are_rules(engine):
    with reviewing(engine) as step:
        step.link(step.add("Firenze", "斐冷翠"), step.add("#King, Jr => \\", "金恩"))
    assert r"\#King\, Jr \=> \\, 金恩" in rules(engine)
    assert all(term in rules(engine)[-1] for term in ("Firenze", "斐冷翠", "金恩"))
