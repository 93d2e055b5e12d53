import tarfile
import zipfile
from pathlib import Path

import docx
import openpyxl
import pytest

from yinyi import InputError
from yinyi.lexicons.imports.agreement import agree
from yinyi.lexicons.imports.glossary import read_glossary

REPORTED = Path(__file__).with_name("reported")
TBX_2019 = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tbx [<!ENTITY secret SYSTEM "secret.txt">]>
<tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic"><text><body><conceptEntry id="c1">
<note>president&secret;</note>
<langSec xml:lang="fr"><termSec><term>Poutine</term></termSec></langSec>
<langSec xml:lang="en-GB"><termSec><term>Putin</term></termSec></langSec>
<langSec xml:lang="zh-TW"><termSec><term>普丁</term></termSec>
<termSec><term>蒲亭</term><termNote type="administrativeStatus">supersededTerm-admn-sts</termNote></termSec></langSec>
</conceptEntry></body></text></tbx>"""


@pytest.fixture
def read(tmp_path):
    def read(text, name="glossary.txt", encoding="utf-8", **options):
        (tmp_path / name).write_text(text, encoding)
        return read_glossary(str(tmp_path / name), **options)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("latin\tnative\nObama\t歐巴馬\n", "utf-8"),
        ("Obama\t歐巴馬", "utf-16"),
        ("歐巴馬,Obama\r\n", "utf-8-sig"),
        ("譯名對照表\n\n中文名稱;英文名稱;備註\n歐巴馬 ; Obama ;\n;;\n", "big5"),
        ("# Glossary in tab-separated format -*- coding: utf-8 -*-\nObama\t歐巴馬\tmined\n", "utf-8"),
        ('{"Source": "Obama", "Target": "歐巴\u200b馬"}\n', "utf-8"),
    ],
)
def test_a_glossary_as_people_save_it(read, text, encoding):
    glossary = read(text, encoding=encoding)
    assert [(each.latin, each.native, each.said.verdict) for each in glossary.claims] == [
        ("Obama", "歐巴馬", "verified")
    ]
    assert not glossary.bad_rows


def test_verdicts_in_peoples_words_and_a_blank_is_none(read):
    cells = ["Yes", "✓", "對", "NO", "0", "錯", "", " ", "?"]
    text = "latin,native,OK?\n" + "".join(f"Kent,肯特,{cell}\n" for cell in cells)
    assert [each.said.verdict for each in read(text).claims] == ["verified"] * 3 + ["rejected"] * 3 + [None] * 3
    assert [each.said.verdict for each in read(text, verify_all=True).claims][3:] == ["rejected"] * 3 + ["verified"] * 3


def test_several_spellings_in_a_cell_and_the_language_by_its_script(read):
    claims = read("Trump\t川普、特朗普\nObama\tОбама\nObama\t오바마\n").claims
    assert [(each.native, each.language) for each in claims] == [
        ("川普", "zh"),
        ("特朗普", "zh"),
        ("Обама", "ru"),
        ("오바마", "ko"),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Kent,,yes", "native side is empty"),
        ("Kent,Kent,yes", "no letter of another script"),
        ("Kent,肯特,x", "'x' is not understood"),
        ("Kent,肯\ufffd,yes", "not decoded"),
        ("<b>Kent</b>,肯特,yes", "holds markup"),
        ('Trump,"川普\n特朗普",yes', "a line break"),
        ("Rice|Price,萊斯/普萊斯,yes", "a row of its own"),
        ("#N/A,川普,yes", "error value"),
        ("Trump,#名前?,yes", "error value"),
        (f"{'K' * 201},肯特,yes", "more than 200"),
    ],
)
def test_a_bad_row_has_its_line_and_cause(read, row, cause):
    [(line, said)] = read(f"latin,native,verdict\nLyon,里昂,yes\n{row}\n").bad_rows
    assert line == 3
    assert cause in said


def test_tbx_of_2019_with_no_entity_resolved(read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secret.txt").write_text("LEAKED")
    claims = read(TBX_2019, "terms.tbx", "utf-16").claims
    assert [(each.line, each.latin, each.native, each.language, each.said.usage) for each in claims] == [
        (7, "Putin", "普丁", "zh", None),
        (8, "Putin", "蒲亭", "zh", "deprecated"),
    ]
    assert "LEAKED" not in claims[0].said.note


@pytest.mark.parametrize(
    ("text", "name", "cause"), [("latin,native\n", "a.csv", "no pairs"), ("<a>", "a.tbx", "line 1")]
)
def test_a_file_of_no_use(read, text, name, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(text, name)


def pairs(glossary):
    return "|".join(sorted(f"{claim.latin}={claim.native}" for claim in agree(glossary, False).claims.values()))


@pytest.mark.parametrize("row", (REPORTED / "expected.tsv").read_text("utf-8").splitlines()[1:])
def test_files_that_people_have_reported(row):
    file, expected, _ = row.split("\t")
    assert pairs(read_glossary(str(REPORTED / file))) == expected


@pytest.mark.parametrize(
    ("latin", "native", "expected"),
    [
        ("Trump", "川普／特朗普; 杜林普", "Trump=川普|Trump=杜林普|Trump=特朗普"),
        ("Kyiv / Kiev", "基輔", "Kiev=基輔|Kyiv=基輔"),
        ("Amoy/Xiamen", "廈門", "Amoy=廈門|Xiamen=廈門"),
        ("Burma|Myanmar", "緬甸", "Burma=緬甸|Myanmar=緬甸"),
        ("**M*A*S*H**", "`外科醫生`", "M*A*S*H=外科醫生"),
        ("Steins;Gate", "命運石之門", "Steins;Gate=命運石之門"),
        ("Frost/Nixon", "請問總統先生", "Frost/Nixon=請問總統先生"),
        ("client/server", "用戶端/伺服器", "client/server=用戶端/伺服器"),
        ("Guns, Germs and Steel", "槍炮、病菌與鋼鐵", "Guns, Germs and Steel=槍炮、病菌與鋼鐵"),
        ("Internet protocols", "TCP/IP協定", "Internet protocols=TCP/IP協定"),
        ("Ｍｅｒｋｅｌ", "安格拉‧梅克爾", "Merkel=安格拉·梅克爾"),
    ],
)
def test_only_a_list_of_spellings_is_split(read, latin, native, expected):
    assert pairs(read(f"latin\tnative\n{latin}\t{native}\n")) == expected


def test_a_break_in_a_markdown_cell_wraps_a_name_or_lists_spellings(read):
    rows = "| Barack<br>Obama | 巴拉克·<br>歐巴馬 |\n| Trump | 川普<br>特朗普 |"
    expected = "Barack Obama=巴拉克·歐巴馬|Trump=川普|Trump=特朗普"
    assert pairs(read(f"| SourceTerm | TargetTerm |\n|-|-|\n{rows}")) == expected


@pytest.mark.parametrize(
    ("native", "language"), [("坷官付", "ko"), ("Обама", "zh"), ("歐巴馬", "uk"), ("오바마", "ja")]
)
def test_a_script_that_contradicts_the_language_is_refused(read, native, language):
    [(_, cause)] = read(f"Obama\t{native}\n", language=language).bad_rows
    assert f"not in the script of the language {language}" in cause


def test_untranslated_rows_and_sentences_are_counted(read):
    glossary = read("source,target,tgt_lng\nGPT,\nLinux,Linux,zh-CN\nBond,债券,zh-CN\n")
    assert (pairs(glossary), glossary.passed_over) == ("Bond=债券", {"untranslated": 2})
    units = [("<bpt>&lt;b></bpt>Kent<ept>&lt;/b></ept>", "肯特"), ("He left.", "他走了。")]
    body = "".join(f'<tu><tuv lang="EN"><seg>{a}</seg></tuv><tuv lang="ZH"><seg>{b}</seg></tuv></tu>' for a, b in units)
    glossary = read(f"<tmx><body>{body}</body></tmx>")
    assert (pairs(glossary), glossary.passed_over.total()) == ("Kent=肯特", 1)
    with pytest.raises(InputError, match="both of its columns are in Latin letters"):
        read("source,target\nPutin,Poutine\n")


def test_each_regions_column_is_read(read):
    claims = agree(read("English,zh-CN,zh_TW\nObama,奥巴马,歐巴馬\nBush,布什,布什\n"), False).claims.values()
    assert {each.native: each.said.regions for each in claims} == {
        "奥巴马": {"cn"},
        "歐巴馬": {"tw"},
        "布什": {"cn", "tw"},
    }


def test_a_bad_row_of_an_archive_is_placed_in_its_file(tmp_path):
    with tarfile.open(path := tmp_path / "all.tar.gz", "w:gz") as archive:
        for name, text in {"a.csv": "Kent,肯特\n", "README.md": "Hello", "b.csv": "Lyon,里昂\n#REF!,尼斯\n"}.items():
            (tmp_path / name).write_text(text, "utf-8")
            archive.add(tmp_path / name, name)
    with pytest.raises(InputError, match=r"all\.tar\.gz, b\.csv, line 2: #REF!"):
        pairs(read_glossary(str(path)))


@pytest.mark.parametrize("name", ["suse-terminology.tbx.xz", "immersive-translate.tar.xz", "eldenring.json"])
def test_other_peoples_glossaries_have_no_bad_row(shared, name):
    assert len(agree(read_glossary(str(shared / "data/glossaries" / name)), False).claims) > 900


@pytest.mark.parametrize(
    ("latin", "native", "encoding", "language"),
    [
        ("Clinton", "克林顿", "gbk", "zh-CN"),
        ("Bakin", "바킨", "cp949", "ko"),
        ("Kuzum", "Кузум", "cp1251", "ru"),
        ("Linker", "Линкер", "cp866", "ru"),
        ("Zelensky", "Зеленський", "koi8-u", None),
        ("Macron", "ماكرون", "cp1256", None),
        ("Gallagher", "גלאגר", "cp1255", "he"),
    ],
)
def test_the_encoding_of_one_row_is_guessed_within_its_language(read, latin, native, encoding, language):
    (claim,) = read(f"{latin},{native}\r\n", encoding=encoding, language=language).claims
    assert (claim.latin, claim.native) == (latin, native)


@pytest.mark.parametrize(("encoding", "language"), [("gbk", "zh"), ("big5", None), ("cp949", None)])
def test_one_row_is_read_rightly_or_refused_by_name(read, encoding, language):
    korean = "Bakin,바킨 Obama,오바마 Selke,젤케 Romney,롬니 Kerry,케리 Chopin,쇼팽 Goethe,괴테 Hume,흄 Apple,사과"
    chinese = "Balogh,巴洛格 Bush,布什 Biden,拜登 Putin,普京 Lyon,里昂 Hume,休姆 Hugo,雨果 Dante,但丁 Oxford,牛津"
    refused = []
    for row in (korean if encoding == "cp949" else chinese).split():
        try:
            (claim,) = read(f"{row}\r\n", encoding=encoding, language=language).claims
            assert f"{claim.latin},{claim.native}" == row
        except InputError as error:
            refused.append(str(error))
    assert refused
    assert [message for message in refused if "glossary.txt" not in message or "--encoding" not in message] == []


def test_a_cell_that_is_yet_to_be_filled_verifies_nothing(read):
    glossary = read("latin,native\nN/A,拜登\nBush,待定\nMacron,同上\nTBD,普丁\nLyon,里昂\n")
    assert (list(map(str, glossary.claims)), glossary.passed_over) == (["Lyon = 里昂"], {"untranslated": 4})


def test_a_table_in_a_word_file_and_the_files_of_a_zip(tmp_path):
    document = docx.Document()
    document.add_heading("譯名表")
    table = document.add_table(0, 3)
    for row in [("備註", "英文", "中文"), ("", "Macron", "馬克宏"), ("城市", "Lyon", "里昂")]:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.add_paragraph("以上僅供參考。")
    document.save(tmp_path / "names.docx")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(tmp_path / "names.docx", "詞彙/names.docx")
        archive.writestr("詞彙/more.csv", "Kent,肯特\n")
        archive.writestr("README.md", "Hello")
        archive.writestr("__MACOSX/._more.csv", "\0\5")
    assert pairs(read_glossary(str(tmp_path / "names.docx"))) == "Lyon=里昂|Macron=馬克宏"
    assert pairs(read_glossary(str(tmp_path / "all.zip"))) == "Kent=肯特|Lyon=里昂|Macron=馬克宏"


def test_every_sheet_of_a_workbook_is_imported(tmp_path):
    workbook = openpyxl.Workbook()
    people, places = [("英文", "中文"), ("Macron", "馬克宏")], [("地名",), ("中文", "英文"), ("里昂", "Lyon")]
    for name, rows in {
        "人名": people,
        "說明": [("請勿修改",)],
        "地名": places,
        "舊": [people[0], ("Kent", "肯")],
    }.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook["舊"].sheet_state = "hidden"
    workbook.save(path := tmp_path / "names.xlsx")
    assert pairs(read_glossary(str(path))) == "Lyon=里昂|Macron=馬克宏"
    workbook["地名"].append(("尼斯", "#REF!"))
    workbook.save(path)
    with pytest.raises(InputError, match=r"names\.xlsx, table 4, line 4: #REF!"):
        pairs(read_glossary(str(path)))
