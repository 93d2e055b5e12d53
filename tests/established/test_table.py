import pytest

from yinyi.established.name import ADOPTED, WHOLE, Form, Name
from yinyi.established.table import OPEN_NAMES, EstablishedNames, established_names
from yinyi.established.table_file import TableFile, packed_table
from yinyi.text.folding import latin_form, native_form


def name(latin, native, fame=10, aliases=()):
    form = Form("zh", native, native, WHOLE, (0.9, 0.5, 0.0), (3, 0, 0), fame, ("cldr", "press"))
    return Name(latin, "place", fame, False, "", aliases, (form,))


def test_names_come_back_as_written_across_blocks_and_an_earlier_file_holds(tmp_path):
    many = [name(f"Town {number // 3}", f"村{number}") for number in range(2000)]
    old, new = name("Kyiv", "基夫", aliases=("Kiev",)), name("Kyiv", "基甫", 40, ("Kiev", "KYV"))
    for file, names in (("first", [new]), ("second", [*many, old])):
        (tmp_path / file).write_bytes(packed_table(names))
    table = EstablishedNames([tmp_path / "first", tmp_path / "second"])
    assert [each for number in range(667) for each in table.by_latin(f"town{number}")] == many
    assert all(table.by_native(each.forms[0].simplified) == [(each, each.forms[0])] for each in many)
    assert table.by_latin("Kiev") == table.by_latin("KYV") == table.by_latin("K.Y.V.") == [new]
    assert table.by_latin("Kyv") == table.by_latin("") == table.by_native("基夫") == []
    assert table.by_latins(["Kyiv", "Lviv"]) == {"Kyiv": [new]}


@pytest.mark.parametrize(
    ("latin", "spellings"),
    [
        ("Trump", ["特朗普", "川普", "特朗普"]),
        ("Sydney", ["悉尼", "雪梨", "悉尼"]),
        ("David Beckham", ["大卫·贝克汉姆", "大衛·貝克漢", "大衛·碧咸"]),
        ("Nvidia", ["英伟达", "輝達", "英偉達"]),
        ("Star Wars", ["星球大战", "星際大戰", "星球大戰"]),
        ("Kishida Fumio", ["岸田文雄"] * 3),
        ("Marco Polo", ["马可·波罗", "馬可·波羅", "馬可·波羅"]),
        ("San Diego", ["圣迭戈", "聖地牙哥", "聖地牙哥"]),
        ("Somerset", ["萨默塞特", "薩莫塞特", "森麻實"]),
        ("Brussels", ["布鲁塞尔", "布魯塞爾", "布魯塞爾"]),
        ("Tencent", ["腾讯", "騰訊", "騰訊"]),
        ("Lakers", ["湖人"] * 3),
        ("Shohei Ohtani", ["大谷翔平"] * 3),
        ("U.N.", ["联合国", "聯合國", "聯合國"]),
    ],
)
def test_each_region_has_its_own_spelling(latin, spellings):
    found = established_names().by_latin(latin)[0]
    assert [found.spellings(region)[0].written(region) for region in ("cn", "tw", "hk")] == spellings


def test_namesakes_stay_apart_and_forms_say_what_they_are():
    table = established_names()
    assert [each.spellings("cn")[0].simplified for each in table.by_latin("Georgia")[:2]] == ["格鲁吉亚", "佐治亚州"]
    harris, form = table.by_native("贺锦丽")[0]
    assert (harris.latin, harris.type, form.role) == ("Kamala Harris", "person", ADOPTED)
    assert "press" in form.sources


def test_a_famous_name_does_not_take_the_type_of_a_namesake():
    types = {"Munich": "place", "Canada": "place", "Taylor Swift": "person", "Toyota": "organisation"}
    types |= dict.fromkeys(["MIT", "Nokia", "Yale", "Wikipedia"], "organisation") | {"Napoleon": "person"}
    types |= dict.fromkeys(["Moscow", "Minsk", "Liverpool", "Honduras", "Siberia", "Black Sea"], "place")
    assert {latin: established_names().by_latin(latin)[0].type for latin in types} == types


def test_initials_bring_no_other_body_s_spellings():
    (institute,) = established_names().by_latin("Massachusetts Institute of Technology")
    assert "MIT" in institute.aliases
    assert all("麻省" in form.simplified for form in institute.spellings("tw"))


def test_the_open_file_stands_alone_and_has_no_share_alike_source():
    assert {"cc-cedict", "jmnedict", "wikipedia-regions"}.isdisjoint(TableFile(OPEN_NAMES).sources)
    assert EstablishedNames([OPEN_NAMES]).by_latin("Trump")[0].spellings("tw")[0].traditional == "川普"


def test_the_shipped_order_is_that_of_the_present_folding():
    """A change to `latin_form` or `native_form` needs the table built again."""
    file = TableFile(OPEN_NAMES)
    latins, natives = list(map(latin_form, file.column("names"))), file.column("natives")
    assert latins == sorted(latins)
    assert [each for each in natives[::7] if native_form(each) != each] == []
