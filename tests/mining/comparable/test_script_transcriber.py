import pytest

import yinyi
from yinyi.mining.comparable.script_transcriber import Token, read_doclist, write_doclist

XML = """<?xml version="1.0" encoding="UTF-8"?>
<doclist><doc>
  <lang id="eng"><token count="3" morphs="Clinton's" prons="k l I n t &amp; n">Clinton</token></lang>
  <lang id="zho"><token count="2" morphs="" prons="kh &amp; l i n t u n ; k e l i n">克林頓</token>
    <token count="5">天氣</token></lang>
</doc></doclist>
"""


def test_tokens_are_read_and_written(tmp_path):
    (tmp_path / "in.xml").write_text(XML, encoding="utf-8")
    docs = read_doclist(str(tmp_path / "in.xml"))
    assert docs[0]["zho"][0] == Token("克林頓", 2, (), ("kh & l i n t u n", "k e l i n"))
    with (tmp_path / "out.xml").open("wb") as file:
        write_doclist(file, docs)
    assert read_doclist(str(tmp_path / "out.xml")) == docs


def test_one_file_holds_both_sides(tmp_path):
    (tmp_path / "in.xml").write_text(XML, encoding="utf-8")
    assert [(p.latin, p.native, p.count) for p in yinyi.align(tmp_path / "in.xml")] == [("Clinton", "克林頓", 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (XML.replace("</doc>", ""), "line 6: not well-formed"),
        (XML.replace("doclist", "docs"), "<doclist> is needed"),
        (XML.replace('"3"', '"many"'), "doc 1: the count of 'Clinton'"),
        (XML.replace(' id="zho"', ""), "has no id"),
        (XML.replace("zho", "eng"), "two languages"),
        (XML.replace("<doclist>", '<!DOCTYPE d [<!ENTITY a "b">]><doclist>'), "entities"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, text, message):
    (tmp_path / "in.xml").write_text(text, encoding="utf-8")
    with pytest.raises(yinyi.InputError, match=message):
        yinyi.align(tmp_path / "in.xml")
