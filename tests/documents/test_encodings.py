import logging

import pytest

from yinyi.documents import encodings
from yinyi.documents.encodings import decoded


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("big5", "Obama\t歐巴馬"),
        ("big5", "Chungli,中壢\n"),
        ("big5hkscs", "香港的屋邨（Estate）裏面有很多人居住。"),
        ("gbk", "Obama\t奥巴马\nBush\t布什\n"),
        ("gbk", "前总理朱镕基（Zhu Rongji）"),
        ("cp949", "오바마(Obama) 대통령이 서울에 왔다."),
        ("cp932", "オバマ（Obama）大統領が東京に来た。"),
        ("cp1251", "Президент Обама (Obama)"),
        ("cp1252", "Hsüeh\nFrançois\n"),
        ("utf-8", "<meta charset=big5> 是繁體網頁的寫法"),
        ("utf-8-sig", "林"),
        ("utf-16", "林"),
        ("utf-8", ""),
    ],
)
def test_short_files(encoding, text):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "big5"])
def test_a_stray_byte_in_a_long_file_costs_only_itself(encoding):
    lines = "美國前總統歐巴馬（Barack Obama）今天抵達台北。\n".encode(encoding) * 200
    assert decoded(b"English first. " * 1000 + lines + b"\xff\n" + lines).count("歐巴馬") == 400


def test_a_guess_is_announced_once(caplog):
    encodings._announced.cache_clear()
    with caplog.at_level(logging.INFO):
        for encoding in ("utf-8", "utf-16", "big5", "big5"):
            decoded("歐巴馬".encode(encoding))
    assert ["read as Big5" in message for message in caplog.messages] == [True]
