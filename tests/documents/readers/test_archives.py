import bz2
import datetime
import gzip
import random
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.archives import gzipped_one_by_one, response_record, warc_record, wat_record
from yinyi.documents.document import Anchor, Document
from yinyi.documents.readers.mediawiki import plain_wikitext
from yinyi.documents.sources import read_documents
from yinyi.documents.streams import cutting, pieces
from yinyi.documents.streams.files import File

TEXT = "美國前總統歐巴馬（Barack Obama）"
PAGE = f"<p>{TEXT}".encode()
CAPTURED = datetime.date(2024, 5, 18)
DUMP_START = b"<mediawiki><siteinfo><base>https://zh.wikipedia.org/wiki/Main</base></siteinfo>\n"


@pytest.fixture
def read(tmp_path):
    def documents(content):
        (tmp_path / "archive").write_bytes(content)
        return list(read_documents([str(tmp_path / "archive")]))

    return documents


def wiki_page(title, text, extra="<ns>0</ns>"):
    revision = f"<revision><timestamp>2024-05-18T01:00:00Z</timestamp><text>{escape(text)}</text></revision>"
    return f"  <page><title>{title}</title>{extra}{revision}</page>\n".encode()


@pytest.mark.parametrize(
    "record",
    [
        response_record("http://a/", PAGE),
        response_record("<http://a/>", f"<p>{TEXT}".encode("big5"), "content-type: text/html; charset=big5"),
        response_record("http://a/", gzip.compress(PAGE), "Content-Encoding: gzip"),
        response_record("http://a/", b"%x\r\n%b\r\n0\r\n\r\n" % (len(PAGE), PAGE), "Transfer-Encoding: chunked"),
        response_record("http://a/", PAGE, "Content-Encoding: gzip\r\nTransfer-Encoding: chunked"),
        warc_record("resource", "http://a/", PAGE, "text/html"),
        warc_record("conversion", "http://a/", TEXT.encode(), "text/plain"),
    ],
    ids=["plain", "big5", "gzip", "chunked", "stale headers", "resource", "wet"],
)
def test_a_page_among_other_records(read, record, caplog):
    others = [
        warc_record("request", "http://a/", b"GET / HTTP/1.1\r\n\r\n", "application/http; msgtype=request"),
        response_record("http://a/gone", PAGE, status="404 Not Found"),
        response_record("http://a/logo", b"\x89PNG", "Content-Type: image/png"),
    ]
    assert read(gzipped_one_by_one([*others, record])) == [Document("http://a/", TEXT, "http://a/", CAPTURED)]
    assert not caplog.messages


def test_wat_gives_anchors(read):
    [document] = read(wat_record("http://a/x/", [("../p?a=1&amp;b=2", "O&#39;Neil"), ("#top", "top"), ("q", "")], "題"))
    assert (document.text, document.anchors) == ("題", (Anchor("http://a/p?a=1&b=2", "O'Neil"),))


@pytest.mark.parametrize("pack", [b"".join, gzipped_one_by_one])
@pytest.mark.parametrize("missing", [20, 60, 170, 230])
def test_a_truncated_archive_gives_its_whole_records(read, caplog, pack, missing):
    archive = pack([response_record(f"http://a/{number}", PAGE) for number in range(3)])
    assert [document.id for document in read(archive[:-missing])] == ["http://a/0", "http://a/1"]
    assert "cut off or damaged" in caplog.text


def test_a_bad_record_costs_only_itself(read, caplog):
    records = [
        response_record("http://a/1", PAGE),
        response_record("http://a/binary", random.Random(0).randbytes(3000)),
        response_record("http://a/bomb", gzip.compress(b"a" * (40 << 20)), "Content-Encoding: gzip"),
        b"junk between records\r\n\r\n",
        response_record("http://a/2", PAGE),
    ]
    assert [document.id for document in read(b"".join(records))] == ["http://a/1", "http://a/2"]
    assert [message.rpartition(": ")[2][:12] for message in caplog.messages][:2] == ["not text", "larger than "]
    assert len(caplog.messages) == 3


@pytest.mark.parametrize("kind", ["warc", "warc in one gzip", "multistream dump"])
def test_the_pieces_of_a_large_archive_hold_each_record_once(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(cutting, "LARGEST_WHOLE_FILE", 1000)
    monkeypatch.setattr(cutting, "RANGE_BYTES", 1_100_000)
    chance = random.Random(0)
    texts = [chance.randbytes(20_000).hex() for _ in range(110)]
    records = [warc_record("conversion", "http://a/", text.encode(), "text/plain") for text in texts]
    if kind == "multistream dump":
        archive = b"".join(map(bz2.compress, [DUMP_START, *(wiki_page("", text) for text in texts), b"</mediawiki>"]))
    else:
        archive = gzipped_one_by_one(records if kind == "warc" else [b"".join(records)])
    (tmp_path / "a").write_bytes(archive)
    for send_local in (False, True):
        cuts = list(cutting.cut(File(str(tmp_path / "a"), len(archive)), send_local=send_local))
        assert len(cuts) > 3
        assert isinstance(cuts[0], pieces.Block if "one gzip" in kind else pieces.Stored)
        found = (each for piece in cuts for each in pieces.piece_documents(piece, False, every_page=True))
        assert [each.text.strip() for each in found] == texts


@pytest.mark.parametrize("damage", ["cut", "changed"])
def test_damage_in_a_range_of_a_large_archive_is_reported(read, monkeypatch, caplog, damage):
    monkeypatch.setattr(cutting, "LARGEST_WHOLE_FILE", 1000)
    chance = random.Random(0)
    archive = gzipped_one_by_one(
        response_record("http://a/", chance.randbytes(20_000).hex().encode()) for _ in range(60)
    )
    assert (len(read(archive)), caplog.messages) == (60, [])
    assert len(read(archive[:-9000] + (b"!" + archive[-8999:] if damage == "changed" else b""))) == 59
    assert "cut off or damaged" in caplog.text


def mined_part(tmp_path, record, details=False):
    (tmp_path / "a").write_bytes(record)
    [piece] = cutting.cut(File(str(tmp_path / "a"), len(record)))
    [document] = pieces.piece_documents(piece, details)
    return document


@pytest.mark.parametrize(
    ("url", "body", "is_read"),
    [
        ("http://a/", b"<p>Plain &#8217; &#x2019; &#233;", False),
        ("http://a/garden/", "<p>Nguyễn’s café\u3000😀 <link hreflang=fr>".encode(), False),
        *[("http://a/", f"<p>{'x' * before}蔡{'x' * 200}".encode(), True) for before in range(75, 90)],
        ("http://a/", "<meta charset=iso-2022-jp><p>Tsai (蔡)".encode("iso2022_jp"), True),
        *[("http://a/", f"<p>Tsai ({name})".encode(), True) for name in ("蔡", "𠮷", "ツ", "차", "Цай", "ไช่", "ცაი")],
        ("http://a/", "<meta charset=gbk><p>Tsai (蔡)".encode("gbk"), True),
        ("http://a/", b"<p>Tsai (&#34081;)", True),
        ("http://a/", b"<p>Tsai (&#x8521;)", True),
        ("http://a/en-US/news", b"<p>A twin", True),
        ("http://a/", b'<link hreflang="zh-TW" href=/b><p>A twin', True),
    ],
)
def test_a_page_that_can_give_no_pair_is_not_parsed(tmp_path, url, body, is_read):
    assert bool(mined_part(tmp_path, response_record(url, body)).text) == is_read


def test_a_latin_page_keeps_the_link_texts_that_may_pair(tmp_path):
    body = b"<a href=1>Ludwig van Beethoven</a> <a href=2>read more</a> <a href=3>Why prices keep rising</a>"
    document = mined_part(tmp_path, response_record("http://a/", body), details=True)
    assert (document.text, document.anchors) == ("", (Anchor("http://a/1", "Ludwig van Beethoven"),))
    assert not mined_part(tmp_path, warc_record("conversion", "http://a/", b"Words", "text/plain")).text


def test_each_segment_of_a_page_is_read(read):
    segments = [warc_record("continuation", "http://a/", rest, "") for rest in (PAGE + b"</p>", b"\0\1" * 99)]
    assert [document.text for document in read(b"".join([response_record("http://a/", PAGE), *segments]))] == [TEXT] * 2


def test_a_dump_gives_its_articles(read, caplog):
    pages = [
        wiki_page("巴 馬", "'''歐巴馬'''（{{lang|en|Obama}}）"),
        wiki_page("Talk:x", "talk", "<ns>1</ns>"),
        wiki_page("y", "#REDIRECT", '<ns>0</ns><redirect title="x"/>'),
        wiki_page("z", "cut")[:-30],
    ]
    url = "https://zh.wikipedia.org/wiki/%E5%B7%B4_%E9%A6%AC"
    assert read(DUMP_START + b"".join(pages)) == [Document(url, "巴 馬\n歐巴馬（Obama）", url, CAPTURED)]
    assert "a page cut off" in caplog.text


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        (
            "-{zh-cn:奥巴马; zh-tw:歐巴馬;}-（Obama）來了。他說。",
            "奥巴马（Obama）來了。\n歐巴馬（Obama）來了。\n他說。",
        ),
        ("-{A|zh-hans:布什;zh-hant:布希;zh-hk:布殊}-", "布什\n布希\n布殊"),
        ("-{zh-tw:歐巴馬}-（{{lang|en|Obama}}）", "歐巴馬（Obama）"),
        ("-{H|zh-cn:甲;zh-tw:乙}-托-{里}-", "托里"),
        ("[[貝拉克·奧巴馬|歐巴馬]]（{{lang-en|'''Barack Obama'''}}）", "歐巴馬（Barack Obama）"),
        ("[[巴黎]]（{{langx|fr|Paris|italic=no}}）{{lang|en|2=A=B}}", "巴黎（Paris）A=B"),
        ("{{link-en|約翰|John}}、{{le|瑪麗|Mary|她}}、{{tsl|en|Tom|湯姆}}", "約翰（John）、瑪麗（Mary）、湯姆（Tom）"),
        ("Tsai Ing-wen ({{zh|t=蔡英文|p=Cài}})", "Tsai Ing-wen (蔡英文)"),
        ("一<ref name=a>{{cite|t=x}}</ref><ref name=a /><!-- 註 -->{{fact|{{y}}}}二&amp;", "一二&"),
        ("[[File:a.jpg|thumb|[[歐巴馬]]像]][[Category:人]][http://a/ 網站]", "歐巴馬像\n網站"),
        ("{{Infobox person\n| name = 歐巴馬<br>Obama\n| image = \n}}", "歐巴馬 Obama"),
        (
            '== 名 ==\n* 項\n{| class="x"\n|-\n| Obama || align=left | 歐巴馬\n|-\n| Bush\n| 布希\n|}',
            "名\n項\nObama\t歐巴馬\nBush\t布希",
        ),
        (
            "{{ill|海明威|en|Hemingway (writer)}}、{{ill2|湯姆|fr|Tom}}、{{ill|en|Mary|瑪麗}}",
            "海明威（Hemingway）、湯姆（Tom）、瑪麗（Mary）",
        ),
        ("{{仮リンク|トム|en|Tom|label=彼}}と{{ill2|某人|en}}", "トム（Tom）と某人"),
        ("歐巴馬（{{en|Obama}}）、오바마({{llang|en|Obama}})", "歐巴馬（Obama）、오바마(Obama)"),
        ("{{nihongo|村上春樹|村上 春樹|Murakami Haruki}}", "村上春樹（Murakami Haruki）"),
        ("{{Nihongo|Haruki Murakami|村上 春樹}}", "Haruki Murakami（村上春樹）"),
        ("（{{jpn|j=東京|hg=とうきょう|rm=Tōkyō}}）", "（東京，Tōkyō）"),
        ("Lee Jae-myung ({{Korean|hangul=이재명|hanja=李在明}})", "Lee Jae-myung (이재명，李在明)"),
        (
            "{{NoteTA|G1=People|T=zh-cn:甲;zh-tw:乙|1=zh-cn:奥巴马; zh-tw:歐巴馬}}奥巴马（Obama）來了。奥巴马說。",
            "奥巴马（Obama）來了。\n歐巴馬（Obama）來了。\n奥巴马說。",
        ),
        ("壞{{的[[括號", "壞的括號"),
    ],
)
def test_wikitext(wikitext, text):
    assert plain_wikitext(wikitext) == text


@given(
    st.lists(
        st.sampled_from(
            ["{{", "}}", "[[", "]]", "-{", "}-", "|", "lang", "langx", "NoteTA", "H", "zh-tw:", "字", "。", "\n"]
        )
    )
)
def test_any_wikitext_leaves_no_marks_of_ours(parts):
    assert plain_wikitext("".join(parts)).replace("\n", "").replace("\t", "").isprintable()


@pytest.mark.parametrize(
    ("name", "count", "words"),
    [
        ("commoncrawl-2020-34-sample.warc.gz", 6, "上海聚一行工艺礼品有限公司"),
        ("warcio-example-iana.org-chunked.warc", 1, "Internet Assigned Numbers Authority"),
        ("warcio-example.warc", 1, "Example Domain"),
        ("whirlwind.warc.wet.gz", 1, "Escopete"),
        ("zhwiki-20150423-one-page.xml.bz2", 1, "数学（Mathematics）"),
    ],
)
def test_real_archives(shared, name, count, words, caplog):
    documents = list(read_documents([str(shared / "data/archives" / name)]))
    assert len(documents) == count
    assert any(words in document.text for document in documents)
    assert not caplog.messages
