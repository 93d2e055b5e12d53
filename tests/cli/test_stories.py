import json

SUBTITLES = "1\r\n00:00:01,000 --> 00:00:02,000\r\n<i>我們的總統{}今天說，這是我們的決定。</i>\r\n\r\n"


def test_names_of_each_record_in_a_corpus(cli, tmp_path):
    records = [{"id": "en", "text": "Obama is in Sydney."}, {"id": "zh", "text": "歐巴馬在雪梨。"}]
    (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, records)))
    found = map(json.loads, cli("names", "news.jsonl", "--region", "tw", "--format", "jsonl").stdout.splitlines())
    assert [(each["doc"], each["latin"], each["native"]) for each in found] == [
        (doc, *pair) for doc in ("en", "zh") for pair in (("Obama", "歐巴馬"), ("Sydney", "雪梨"))
    ]
    assert "one of the files" in cli("names", "news.jsonl", "-o", "news.jsonl", status=2).stderr


def test_a_folder_is_one_work_and_its_copies_keep_their_form(cli, tmp_path):
    (tmp_path / "subs").mkdir()
    for name, trump in (("1.srt", "川普"), ("2.srt", "川普"), ("3.srt", "特朗普")):
        (tmp_path / "subs" / name).write_bytes(SUBTITLES.format(trump).encode("big5"))
    for _ in range(2):
        done = cli("check", "subs", "--fix", "--strict", "--encoding", "big5", status=1)
        assert done.stdout.splitlines()[1:] == ["subs/3.srt\t3\t9\t特朗普\t川普\tTrump\ttwo spellings"]
    assert sorted(path.name for path in (tmp_path / "subs").iterdir()) == ["1.srt", "2.srt", "3.fixed.srt", "3.srt"]
    assert (tmp_path / "subs" / "3.fixed.srt").read_bytes() == SUBTITLES.format("川普").encode("big5")
    assert "one of the drafts" in cli("check", "subs/3.srt", "--fix", "-o", "subs/3.srt", status=2).stderr
