from yinyi.documents.document import Reading, SkippedError
from yinyi.documents.readers.catalogues import BAD_ENTRY, memory_documents, po_documents

PO = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

#, c-format
msgctxt "menu"
msgid "female^Elf"
msgstr "精灵"

#, fuzzy
#| msgid "Old"
msgid "Stale"
msgstr "旧的"

msgid "Broken"
msgstr "少了引号

msgid ""
"A <i>long</i> "
"\"line\"\n"
msgid_plural "Lines"
msgstr[0] "很长的"
"一行"

msgid "Untranslated"
msgstr ""

#~ msgid "Gone"
#~ msgstr "没了"
"""


def read(reader, text):
    *errors, document = reader(text.encode(), Reading("file"))
    assert all(isinstance(error, SkippedError) for error in errors)
    return document.text.split("\n"), [error.reason for error in errors]


def test_a_bad_entry_of_po_is_counted_and_passed_over():
    assert read(po_documents, PO) == (["Elf\t精灵", 'A long "line"\t很长的一行'], [BAD_ENTRY])


def test_xliff_2_and_inline_markup():
    xliff = """<?xml version="1.0" encoding="Big5"?><xliff xmlns="urn:oasis:names:tc:xliff:document:2.0"><unit>
    <segment><source>Meet <pc>Anna</pc><ph>%s</ph></source><target>去见安娜</target></segment>
    <segment><source>Alone</source></segment></unit></xliff>"""
    assert read(memory_documents, xliff) == (["Meet Anna\t去见安娜"], [])


def test_a_bad_unit_of_tmx_does_not_cost_the_next():
    unit = '<tu><tuv xml:lang="ja"><seg>{}</seg></tuv><tuv xml:lang="EN-US"><seg>{}</seg></tuv></tu>\n'
    tmx = f"<tmx><body>{unit.format('一', 'Tom <b>Jerry')}{unit.format('アンナ', 'Anna')}</body></tmx>"
    lines, errors = read(memory_documents, tmx)
    assert "Anna\tアンナ" in lines
    assert set(errors) == {BAD_ENTRY}


def test_po_with_other_spacing_and_several_lines_of_flags():
    text = 'msgid\t"Anna"\nmsgstr\t"安娜"\n\n  msgid"Bob"\n  msgstr"鲍勃"\n\n'
    text += '#, c-format\n#, fuzzy\nmsgid "A"\nmsgstr "错"\n'
    assert [each.text for each in po_documents(text.encode(), Reading("a.po"))] == ["Anna\t安娜\nBob\t鲍勃"]


def test_a_bare_ampersand_costs_nothing():
    sources = ("R&D&nbsp;Lab", 'Tom &amp;<x id="1"/>Jerry', "<![CDATA[AT&T]]>")
    text = "".join(f"<trans-unit><source>{source}</source><target>名</target></trans-unit>" for source in sources)
    (document,) = memory_documents(f"<xliff>{text}</xliff>".encode(), Reading("a.xlf"))
    assert document.text == "R&D Lab\t名\nTom & Jerry\t名\nAT&T\t名"
