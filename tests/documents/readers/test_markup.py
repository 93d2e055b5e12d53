import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.documents.readers.markup import without_markup
from yinyi.text.tracing import Traced

GLOSS = "總理梅克爾（Merkel）"


@pytest.mark.parametrize(
    ("name", "written", "text"),
    [
        ("a.md", '總理[梅克爾](https://a.example/wiki/M_(1) "題")（Merkel）', GLOSS),
        ("-", "總理[梅克爾](/wiki/M)（**Merkel**）", GLOSS),
        ("a.md.gz", "## 總理**_梅克爾_**[^1]（[Merkel][m]）\n[m]: https://a.example/", GLOSS + "\n"),
        ("a.md", "> 總理[![梅克爾](a.png)](b.md)（<em>Merkel</em>）<!-- x -->", GLOSS),
        ("a.md", "總理[[安格拉|梅克爾]]（`Merkel`）", GLOSS),
        ("a.md", "[梅克爾](Merkel) 2 * 3 * 4 snake_case_name", "[梅克爾](Merkel) 2 * 3 * 4 snake_case_name"),
        ("a.md", "| 名 | Name |\n|:--|--|\n| 梅克爾 | Merkel \\| M&amp;M |", "名\tName\n\n梅克爾\tMerkel | M&M"),
        ("a.md", "<ruby>梅克爾<rt>Merkel</rt></ruby>、毕<ruby>加<rt>jiā</rt></ruby>索", "梅克爾（Merkel）、毕加索"),
        ("a.tex", "總理\\textbf{梅克%note\n  爾}\\cite[p.~1]{m}\\index{m}（\\emph{Merkel}）", GLOSS),
        ("-", '\\emph{哥德爾}（Kurt~G\\"{o}del、Erd\\H os、{\\L}ukasz）', "哥德爾（Kurt Gödel、Erdős、Łukasz）"),
        ("a.tex", "總理梅克爾\\footnote{Merkel}", GLOSS),
        ("a.tex", "\\begin{tabular}{ll}\\href{http://a.example}{梅克爾} & Merkel 5\\% \\\\", "梅克爾\tMerkel 5% \n"),
        ("a.tex", "\\ruby{梅克爾}{Merkel}和\\ruby{毕}{bì}\\xpinyin{加}{jia1}索", "梅克爾（Merkel）和毕加索"),
        ("a.rst", "總理\\ `梅克爾 <https://a.example/>`_\\ （*Merkel*） [1]_\n=====", GLOSS + "\n"),
        ("-", "總理:ref:`梅克爾 <m>`（``Merkel``）", GLOSS),
        ("a.ass", "{\\fs14}艾瑪\\N{\\i1}Emma\\hW", "艾瑪\nEmma W"),
        ("a.txt", "a | b <b> {c} 50% `d` *e*", "a | b <b> {c} 50% `d` *e*"),
    ],
)
def test_markup_is_taken_out(name, written, text):
    assert without_markup(Traced(written), name).text == text


MARKS = "[ ] ( ) (/a) ** _ ` \\ \\emph{ { } % | <b> <ruby> </ruby> &amp; \n # 梅克爾"


@pytest.mark.parametrize("name", ["a.md", "a.tex", "a.rst", "a.srt"])
@given(parts=st.lists(st.sampled_from(MARKS.split(" ")), max_size=15))
def test_a_name_can_be_traced_to_its_place_in_the_file(name, parts):
    written = "".join(parts)
    text = without_markup(Traced(written), name)
    if (at := text.text.find("梅克爾")) >= 0:
        assert "梅克爾" in written[slice(*text.written_span(at, at + 3))]
