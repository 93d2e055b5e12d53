import pytest

from yinyi import InputError
from yinyi.lexicons.imports.glossary import read_glossary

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
    assert [(each.latin, each.native, each.verdict) for each in glossary.claims] == [("Obama", "歐巴馬", "verified")]
    assert not glossary.bad_rows


def test_verdicts_in_peoples_words_and_a_blank_is_none(read):
    cells = ["Yes", "✓", "對", "NO", "0", "錯", "", " ", "?"]
    text = "latin,native,OK?\n" + "".join(f"Kent,肯特,{cell}\n" for cell in cells)
    assert [each.verdict for each in read(text).claims] == ["verified"] * 3 + ["rejected"] * 3 + [None] * 3
    assert [each.verdict for each in read(text, verify_all=True).claims][3:] == ["rejected"] * 3 + ["verified"] * 3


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
        ("AC/DC,交流/直流,yes", "a row of its own"),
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
    assert [(each.line, each.latin, each.native, each.language, each.usage) for each in claims] == [
        (7, "Putin", "普丁", "zh", None),
        (8, "Putin", "蒲亭", "zh", "deprecated"),
    ]
    assert "LEAKED" not in claims[0].note


@pytest.mark.parametrize(
    ("text", "name", "cause"), [("latin,native\n", "a.csv", "no pairs"), ("<a>", "a.tbx", "line 1")]
)
def test_a_file_of_no_use(read, text, name, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(text, name)
