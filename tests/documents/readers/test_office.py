import io
import quopri
import zipfile

import openpyxl
import pytest

from tests.support.packages import docx, epub, odt, pdf, zipped
from yinyi.documents.document import Document
from yinyi.documents.readers.plain_text import read_lines
from yinyi.errors import InputError

WORD = """<p><pPr><tabs><tab/></tabs></pPr><r><t>總理梅</t></r><del><r><delText>可</delText></r></del>
<ins><r><t>克</t></r></ins>
<r><instrText>HYPERLINK</instrText><t>爾&amp;</t><br/><ruby><rt><r><t>Obama</t></r></rt><rubyBase><r><t>歐巴馬</t>
</r></rubyBase></ruby></r></p><tbl><tr><tc><p><r><t>布希</t></r></p></tc><tc><p><r><t>Bush</t></r></p></tc></tr></tbl>"""
OPEN = """<p>總理<span>梅克</span>爾<note><note-citation>1</note-citation><note-body><p>註</p></note-body></note>&amp;
<line-break/><ruby><ruby-base>歐巴馬</ruby-base><ruby-text>Obama</ruby-text></ruby>
<annotation><p>no</p></annotation></p>
<table><table-row><table-cell><p>布希</p></table-cell><table-cell><p>Bush</p></table-cell></table-row></table>"""
TEXT = "總理梅克爾&\n歐巴馬（Obama）\n布希\tBush\n註"


@pytest.mark.parametrize(
    "content",
    [
        docx(WORD.replace("\n", ""), "<footnote><p><r><t>註</t></r></p></footnote>"),
        odt(OPEN.replace("\n", "")),
        epub(["<p>總理梅克爾&amp;<p>歐巴馬（Obama）", "<table><td>布希<td>Bush</table>註"]),
    ],
    ids=["docx", "odt", "epub"],
)
def test_the_text_of_a_package(read, content):
    assert read(content) == [Document("input", TEXT)]
    assert list(read_lines("input")) == TEXT.split("\n")


def test_every_sheet_of_a_workbook(read):
    workbook, stored = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["布希", None, "George\nBush", 43])
    workbook.create_sheet().append(["歐巴馬（Obama）"])
    workbook.save(stored)
    assert read(stored.getvalue()) == [Document("input", "布希\tGeorge Bush\t43\n歐巴馬（Obama）")]


def test_the_lines_of_a_pdf_are_joined(read):
    lines = ["名人錄", "美國的電動車大廠今天表示，它的名字是特", "斯拉，與哲學家叔本華（Schopen-", "hauer）無關。"]
    assert read(pdf(lines)) == [Document("input", f"名人錄\n{lines[1]}斯拉，與哲學家叔本華（Schopenhauer）無關。")]


def test_a_page_saved_as_one_file(read):
    head = "From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=B\r\n\r\n"
    part = (
        "--B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        "Content-Location: https://a.example/\r\n\r\n"
    )
    page = quopri.encodestring(f"<meta charset=big5><p>{'歐巴馬（Obama）' * 9}".encode("big5")).decode()
    content = f"{head}{part}{page}\r\n--B\r\nContent-Type: text/css\r\n\r\np {{}}\r\n--B--"
    assert read(content) == [Document("input", "歐巴馬（Obama）" * 9, "https://a.example/")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pdf([]), r"a scan with no text layer \(run OCR on it first\)$"),
        (b"%PDF-1.4 words", "cut off or damaged"),
        (docx("<p>")[:-30], "cut off or damaged"),
        (docx("<p>"), "cut off or damaged"),
        (odt(" " * (3 << 20) * 10), "inflates over 500 times"),
        (zipped({"mimetype": "", "content.xml": ""}, zipfile.ZIP_BZIP2), "not compressed by deflate"),
        (zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}), "not text .save it as"),
        (b"\xd0\xcf\x11\xe0", "not text .an old or encrypted Office file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_gets_one_line(read, content, message):
    with pytest.raises(InputError, match=f"^input: {message}"):
        read(content)
