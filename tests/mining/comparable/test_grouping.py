import pytest

import yinyi
from tests.support.comparable import found

OBAMA = {("Obama", "Обама")}


@pytest.mark.parametrize(("day", "window", "pairs"), [(6, 0, OBAMA), (7, 1, OBAMA), (8, 1, set()), (8, 2, OBAMA)])
def test_dates_meet_within_the_window(day, window, pairs):
    english = [{"id": "a", "date": "2024-05-06", "text": "We saw Obama."}]
    russian = [
        {"id": "b", "date": "2024-05-06", "text": "Шёл дождь."},
        {"id": "c", "date": f"2024-05-0{day}", "text": "Там был Обама."},
    ]
    assert found(yinyi.align(english, russian, window=window)) == pairs


def test_feeds_that_number_their_items_are_grouped_by_date():
    english = [{"date": "2024-05-01", "text": "It rained."}, {"date": "2024-05-06", "text": "We saw Obama."}]
    russian = [{"date": "2024-05-06", "text": "Там был Обама."}, {"date": "2024-05-09", "text": "Шёл дождь."}]
    assert found(yinyi.align(english, russian)) == OBAMA


def test_text_files_are_parallel_by_line(tmp_path):
    (tmp_path / "en.txt").write_text("\nWe saw Obama.\n\nWe saw Merkel.\nIt rained.\n", encoding="utf-8")
    (tmp_path / "ru.txt").write_text("Новости\r\nТам был Обама.\r\n\r\nДождь.\r\nТам была Меркель.", encoding="utf-16")
    assert found(yinyi.align(tmp_path / "en.txt", tmp_path / "ru.txt")) == OBAMA


def test_folders_are_matched_by_file_name(tmp_path):
    texts = {"en/a": "We saw Obama.", "en/b": "We saw Merkel.", "ru/a": "Обама и Меркель", "ru/b": "Шёл дождь."}
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    assert found(yinyi.align(tmp_path / "en", tmp_path / "ru")) == OBAMA


@pytest.mark.parametrize(
    ("group", "message"), [("auto", "share no id"), ("id", "share no id"), ("line", "as many lines")]
)
def test_corpora_with_no_link_are_refused(group, message):
    english = [{"id": "a", "text": "Obama"}, {"id": "b", "text": "Merkel"}]
    with pytest.raises(yinyi.InputError, match=message):
        yinyi.align(english, [{"id": "c", "text": "Обама"}], group=group)
