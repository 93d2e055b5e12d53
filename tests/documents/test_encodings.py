import logging

import pytest

from yinyi.documents import encodings
from yinyi.documents.encodings import decoded, files_in
from yinyi.documents.readers.plain_text import read_text
from yinyi.documents.sources import read_documents
from yinyi.documents.tables.reader import read_table
from yinyi.errors import InputError

LINE = "他是美國前總統歐巴馬（Barack Obama），今天抵達台北，並且發表了一場演說。\n"
RUSSIAN = "Президент Франции Макрон (Macron) сегодня утром прибыл в Берлин на переговоры.\n"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("big5", "Obama\t歐巴馬"),
        ("big5", "Chungli,中壢\n"),
        ("big5hkscs", "香港的屋邨（Estate）裏面有很多人居住。"),
        ("gbk", "Obama\t奥巴马\nBush\t布什\n"),
        ("gbk", "前总理朱镕基（Zhu Rongji）"),
        ("cp949", "오바마(Obama) 대통령이 서울에 왔다."),
        ("cp949", "latin,native\nObama,오바마\n"),
        ("cp932", "オバマ（Obama）大統領が東京に来た。"),
        ("cp1251", "Президент Обама (Obama)"),
        ("koi8-r", "Президент Макрон (Macron) прибыл в Берлин."),
        ("koi8-r", RUSSIAN * 90 + "\xa0"),
        ("cp866", RUSSIAN),
        ("cp1256", "وصل الرئيس الفرنسي ماكرون (Macron) إلى برلين صباح اليوم لإجراء محادثات.\n"),
        ("cp1252", "Hsüeh\nFrançois\n"),
        ("utf-8", "<meta charset=big5> 是繁體網頁的寫法"),
        ("utf-8-sig", "林"),
        ("utf-16", "林"),
        ("utf-8", ""),
    ],
)
def test_short_files(encoding, text):
    assert decoded(text.encode(encoding), "name") == text


@pytest.mark.parametrize(("encoding", "line"), [("big5", LINE), ("cp1251", RUSSIAN)])
def test_much_markup_is_no_reason_for_doubt(encoding, line):
    text = f'<trans-unit approved="yes" xml:space="preserve"><target state="final">{line}</target></trans-unit>' * 50
    assert decoded(text.encode(encoding), "name") == text


@pytest.mark.parametrize("before", [b"", b"English first. " * 1000])
def test_a_cut_character_in_utf_8_costs_only_itself(before):
    assert decoded(before + "美".encode()[:2] + LINE.encode() * 200, "name").count("歐巴馬") == 200


@pytest.mark.parametrize(
    "content",
    [
        LINE.encode("big5") * 200 + b"\xff\n",
        "Tunstall,タンストール\nHudnut,ハドナット\nKabit,カビト\n".encode("cp932"),
        f'{{"text": "{LINE.strip()}"}}\n'.encode("big5") + b"\x81\x98\xff\n",
    ],
    ids=["damaged big5", "katakana alone", "records"],
)
def test_what_cannot_be_guessed_is_refused_by_name(tmp_path, content):
    (tmp_path / "names").write_bytes(content)
    with pytest.raises(InputError, match=r"names.*: in an encoding that cannot be told .*--encoding"):
        list(read_documents([str(tmp_path / "names")]))


@pytest.mark.parametrize(
    ("label", "codec", "name"),
    [
        ("euc-kr", "cp949", "똠"),
        ("GB2312", "gb18030", "镕𠮷"),
        ("big5", "big5hkscs", "邨"),
        ("utf-16", "utf-16-le", "林"),
    ],
)
def test_a_given_encoding_is_used_by_every_reader(tmp_path, label, codec, name):
    def saved(text):
        (tmp_path / "a").write_bytes(text.encode(codec))
        return str(tmp_path / "a")

    with files_in(label):
        assert read_text(saved(name)) == name
        assert read_table(saved(f"latin,native\nA,{name}")).columns["native"] == [name]
        for text in (name, f'{{"text": "{name}"}}', f"<meta charset=koi8-r><p>{name}"):
            assert [document.text for document in read_documents([saved(text)])] == [name]


def test_a_byte_order_mark_goes_before_a_given_encoding(tmp_path):
    (tmp_path / "a").write_bytes(f"<meta charset=gbk>{LINE}".encode("utf-8-sig"))
    with files_in("big5"):
        assert [document.text for document in read_documents([str(tmp_path / "a")])] == [LINE.strip()]


@pytest.mark.parametrize("label", ["nonsense", "zip"])
def test_an_unknown_encoding_is_a_wrong_call(label):
    with pytest.raises(InputError, match="no encoding is called"), files_in(label):
        pass


def test_a_guess_is_announced_once_for_each_file(caplog):
    encodings._noticed.clear()
    with caplog.at_level(logging.INFO):
        for encoding in ("utf-8", "utf-16", "big5", "big5"):
            decoded("歐巴馬".encode(encoding), "a.txt")
    assert ["a.txt is not UTF-8, and is read as big5" in message for message in caplog.messages] == [True]
