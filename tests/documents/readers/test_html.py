import datetime
import random
import tarfile
from itertools import islice

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from w3lib.encoding import html_to_unicode

from yinyi.documents.document import Anchor, SkippedError
from yinyi.documents.readers.html import page_document, parse_page
from yinyi.text.cleaning import mended_text
from yinyi.text.tracing import Traced

URL = "https://news.example/world/a.html"
SENTENCE = "美國前總統歐巴馬（Barack Obama）今天抵達台北，並且發表了一場演說。"


def text_of(html, content_type=None):
    return page_document(html if isinstance(html, bytes) else html.encode(), URL, content_type, details=False).text


def reference_characters(html):
    soup = BeautifulSoup(html.replace("\0", ""), "lxml")
    title = soup.title.get_text() if soup.title else ""
    for element in soup(["script", "style", "template", "svg", "iframe", "noembed", "noframes", "rp", "title"]):
        element.decompose()
    return "".join(mended_text(Traced(title + soup.get_text()), None).text.split())


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<title>題</title><h1>一</h1><p>二<br>三</p>四", "題\n一\n二\n三\n四"),
        ("<p>歐<b>巴</b><!-- x --><my-tag>馬</my-tag> <i>Oba</i>ma", "歐巴馬 Obama"),
        ("<p>Barack\n   Obama&nbsp;歐巴\n  馬", "Barack Obama 歐巴馬"),
        ("<table><tr><td>Obama <td> 歐巴馬<tr><th>Bush<td>布希</table>完", "Obama\t歐巴馬\nBush\t布希\n完"),
        ("<table><tr><td><p>Obama</p></td><td><div>歐巴馬</div></td><td></td><tr><td><td>布希", "Obama\t歐巴馬\n布希"),
        ("<ruby>歐巴馬<rp>(</rp><rt>Obama</rt><rp>)</rp></ruby>說", "歐巴馬（Obama）說"),
        ("<ruby><rb>北</rb><rt>Bei</rt>\n<b>京</b><rt>jing</rt></ruby>", "北京（Bei jing）"),
        ("<ruby>北京</ruby>", "北京"),
        ("<pre>一\r二\r\n三</pre>歐巴\r\n馬&#" + "1" * 5000, "一\n二\n三\n歐巴馬"),
        ("""<p title='a>b' x=it's y = "'>">1 < 2<!--><!-- <p> -- -->3<SCRIPT>'</p>'</Script >4<a b""", "1 < 234"),
        ("<ruby>北<rt>Bei</ruby> <ruby>京<rt>jing</ruby>市", "北京（Bei jing）市"),
        ("<ruby>牛<rt>ㄋㄧㄡˊ</rt></ruby><ruby>頓<rt>ㄉㄨㄣˋ</rt></ruby>（Newton）", "牛頓（Newton）"),
        ("毕<ruby>加<rt>jia</rt></ruby>索（Picasso）", "毕加索（Picasso）"),
        ("<ruby>毕<rt>Bì</rt>加<rt>jiā</rt></ruby>索（Picasso）", "毕加索（Picasso）"),
        ("<ruby>饕餮<rt>tāo tiè</rt></ruby>、<ruby>村上<rt>むらかみ</rt></ruby>", "饕餮、村上"),
        ("<P>一<Br/>二</P>三<param>四<pre-x>五", "一\n二\n三四五"),
        (
            "<?xml version='1.0'?><html><title/><script src='a'/><p><![CDATA[歐巴馬<b>（Obama）]]></p>",
            "歐巴馬（Obama）",
        ),
        ("<p>⾼爾&#8203;基（Ｇｏｒｋｙ）<p>梅 克 爾", "高爾基（Gorky）\n梅克爾"),
        ("<pre>Obama 歐巴馬\n<b>Bush</b> 布希</pre>", "Obama 歐巴馬\nBush 布希"),
        ("一<script>x</script><style>y</style><template>z</template><svg><title>t</title></svg>二", "一二"),
        ("<a><div>一</div><div>二</div></a>", "一\n二"),
        ("<p>Schwarzen&shy;egger &amp; O\0ba\0ma &#x99AC;", "Schwarzenegger & Obama 馬"),
        ("<title>框</title><frameset><frame src=a></frameset>", "框"),
        ("", ""),
    ],
)
def test_text(html, text):
    assert text_of(html) == text


@pytest.mark.parametrize("label", [None, "its own", '"><', "nonsense"])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("big5hkscs", SENTENCE + "裏邨"),
        ("gb18030", "美国前总统奥巴马（Barack Obama）今天抵达北京，会见了朱镕基和其他的领导人。"),
        ("utf-8", SENTENCE),
        ("utf-8-sig", SENTENCE),
        ("utf-16", SENTENCE),
    ],
)
def test_a_page_reads_right_with_a_true_label_or_none_that_means_anything(encoding, text, label):
    if label == "its own":
        label = {"big5hkscs": "big5", "gb18030": "gb2312"}.get(encoding, encoding)
    assert text_of(f"<p>{text}".encode(encoding), label and f"text/html; charset={label}") == text
    if label != '"><':
        assert text_of(f'<meta charset="{label}"><p>{text}'.encode(encoding)) == text


def test_a_label_decides_where_the_bytes_do_not():
    assert text_of("<meta charset=iso-8859-2><p>Wałęsa".encode("iso-8859-2")) == "Wałęsa"
    assert text_of("<p>オバマ".encode("iso2022_jp"), "text/html; charset=iso-2022-jp") == "オバマ"


def test_a_page_that_its_label_garbles_is_reported():
    with pytest.raises(SkippedError, match="not in the encoding that it declares"):
        text_of(f"<meta charset=utf-8><p>{SENTENCE}".encode("big5"))


@pytest.mark.parametrize("encoding", ["utf-8", "big5"])
def test_stray_bytes_cost_only_themselves(encoding):
    line = f"<p>{SENTENCE}</p>".encode(encoding)
    assert text_of(line * 10 + b"\xff \x81 " + line * 10, f"text/html; charset={encoding}").count(SENTENCE) == 20


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (random.Random(0).randbytes(5000), "not text"),
        (b"%PDF-1.4 words", "not text"),
        (b"<div>" * 100_000, "nested"),
        (b"<div>" * 100_000 + b"</div>" * 100_000, "nested"),
        (b"<span><div></span>" * 50_000, "nested"),
        (b"<\0div>" * 100_000, "nested"),
        (b"<span>" * 30_000 + b"</b>" * 300_000, "nested"),
        (b"<br>" * 700_000, "tags"),
        (b"x" * (33 << 20), "larger than 32 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_costly_pages_are_refused(body, reason):
    with pytest.raises(SkippedError, match=reason):
        parse_page(body, URL)


def test_long_and_sloppy_pages_are_read():
    assert text_of("<table>" + "<tr><td><font color=red>Obama<td><b>歐巴馬" * 10_000).count("Obama\t歐巴馬") == 10_000
    assert text_of("<p><font size=2>一行" * 10_000).count("一行") == 10_000
    assert text_of("".join(f"<p><font color={number}>x" for number in range(5000))).count("x") == 5000
    assert text_of(f"<p {' '.join(f'a{number}' for number in range(200_000))}>x") == "x"
    page = parse_page("".join(f"<a href={number}><div>x" for number in range(10_000)).encode(), URL)
    assert len(page.document.anchors) == 10_000


def test_links_and_anchors():
    page = parse_page(
        """<link rel=alternate type="application/rss+xml" href="/feed"><link rel=stylesheet href="/a.css">
        <a href="b.html"> 歐巴<b>馬</b> </a><a href="../人 物?q=1#top">Obama</a><a href="b.html">歐巴馬</a>
        <a href="//Other.example:443" rel="external NOFOLLOW">ad</a><a href="mailto:a@b">mail</a><a href="#x">x</a>
        <a href="javascript:go()">js</a><a href="http://[">bad</a><a href="file:///notes">file</a><a>none</a>
        <a href="?page=2"><img></a><iframe src="/frame"></iframe><a href="http://me:secret@c.example/">c</a>""".encode(),
        URL,
    )
    assert page.links == (
        "https://news.example/world/b.html",
        "https://news.example/%E4%BA%BA%20%E7%89%A9?q=1",
        "https://news.example/world/a.html?page=2",
        "http://c.example/",
        "https://news.example/feed",
        "https://news.example/frame",
    )
    assert page.document.anchors == (
        Anchor("https://news.example/world/b.html", "歐巴馬"),
        Anchor("https://other.example/", "ad"),
        Anchor("http://c.example/", "c"),
    )


def test_base_refresh_and_robots():
    page = parse_page(b'<base href="/x/"><meta http-equiv=Refresh content="0; URL=\'z\'"><a href=y>y</a>', URL)
    assert page.links == ("https://news.example/x/y", "https://news.example/x/z")
    assert (page.noindex, page.nofollow) == (False, False)
    page = parse_page(b'<meta name=ROBOTS content="NoIndex"><meta name=robots content=nofollow><a href=y>y</a>', URL)
    assert (page.links, page.noindex, page.nofollow) == ((), True, True)


@pytest.mark.parametrize(
    ("html", "url"),
    [
        ('<meta property="article:published_time" content="2024-11-17T23:16:59+08:00"><time datetime=2020-01-01>', URL),
        ('<meta name="pubdate" content="2024年11月17日">', URL),
        ('<script type="application/ld+json">{"datePublished": "2024-11-17"}</script>', URL),
        ('<meta name=date content=soon><time datetime="2024/11/17">', URL),
        ("", "https://news.example/2024/11/17/a.html"),
    ],
)
def test_date(html, url):
    assert parse_page(html.encode(), url).document.date == datetime.date(2024, 11, 17)


def test_plain_text_is_not_parsed():
    assert text_of("a <b> c\r\nd", "text/plain") == "a <b> c\nd"


TREES = st.recursive(
    st.text("ab 歐馬\n", max_size=5),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag}>",
        st.sampled_from(["div", "span", "b", "section", "pre", "blockquote"]),
        st.lists(inner, max_size=4),
    ),
)
SOUP = "<table> <tr> <td> </td> <ruby> <rt> <rp> </ruby> <pre> <svg> <title> <a\thref=\xff> <p> </p> <\xff> x \xff"


@given(TREES)
def test_the_characters_are_those_that_beautiful_soup_finds(html):
    assert "".join(text_of(html).split()) == reference_characters(html)


@given(st.lists(st.sampled_from(SOUP.split(" ")), max_size=20))
def test_any_markup_gives_tidy_lines(parts):
    text = parse_page("\ufeff歐巴馬說".encode() + "".join(parts).encode("latin-1"), URL).document.text
    assert "歐巴馬說" in text
    assert all(line and line == line.strip() and line.replace("\t", "").isprintable() for line in text.split("\n"))


@pytest.mark.filterwarnings("ignore::bs4.XMLParsedAsHTMLWarning")
@pytest.mark.parametrize("site", ["agora-news", "caochangqing", "pycon-taiwan", "debian-handbook"])
def test_real_pages_agree_with_beautiful_soup(shared, site):
    with tarfile.open(shared / f"data/sites/{site}.tar.xz", "r|xz") as archive:
        pages = [archive.extractfile(member).read() for member in islice(archive, 20, 300, 10) if member.isfile()]
    assert len(pages) > 20
    for page in pages:
        assert "".join(text_of(page).split()) == reference_characters(html_to_unicode(None, page)[1])
