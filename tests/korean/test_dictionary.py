import pytest

from yinyi.errors import InputError
from yinyi.korean.api import read_korean
from yinyi.korean.dictionary import read_dictionary


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("SQL를", "시퀄을"),
        ("sql", "에스큐엘"),
        ("New York", "뉴욕"),
        ("NEW", "새"),
        ("news", "뉴스"),
        ("C++11", "씨뿔뿔 일레븐"),
    ],
)
def test_the_longest_whole_entry_wins(written, said):
    entries = {"SQL": "시퀄", "new": "새", "new york": "뉴욕", "C++11": "씨뿔뿔 일레븐"}
    assert read_korean(written, "hangul", dictionary=entries) == said


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("SQL\t시퀄\nGIF\t지프\n", "utf-8"),
        ("Word,Reading\r\nSQL,시퀄\r\n\r\nGIF,지프\r\n", "utf-8-sig"),
        ("발음\t단어\n시퀄\tSQL\n지프\tGIF\n", "utf-16"),
    ],
)
def test_files_as_people_save_them(tmp_path, text, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes(text.encode(encoding))
    assert read_dictionary(str(path)) == {"SQL": "시퀄", "GIF": "지프"}


@pytest.mark.parametrize(
    ("rows", "message"), [("GIF\tjif\n", "line 3: expected"), ("SQL\t에스큐엘\n", "line 3: SQL is 에스큐엘 here")]
)
def test_a_bad_row_is_named(tmp_path, rows, message):
    path = tmp_path / "words.tsv"
    path.write_text(f"word\treading\nSQL\t시퀄\n{rows}", encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_dictionary(str(path))
