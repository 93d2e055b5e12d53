import pytest

from yinyi.documents.document import Document
from yinyi.documents.readers.subtitles import Cue, read_cues

SRT = """1
00:00:01,000 --> 00:00:03,000
{\\an8}<FONT color=red>我是艾瑪</FONT>
<i>I am</i>
Emma

2
00:00:04,000 --> 00:00:05,000
1984
"""
VTT = """WEBVTT

00:01.000 --> 00:03.000 align:start
<v Emma>我是<c.red>艾瑪</c>
I am<00:00:02.000> Emma

NOTE unseen

second
00:04.000 --> 00:05.000
1984
"""
ASS = """[Script Info]
[Events]
Dialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,我是艾瑪\\N{\\fn黑體\\fs14}I\\ham
Comment: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,unseen
Dialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,{\\p1}m 0 0 l 1 1
Dialogue: Marked=0,0:00:04.00,0:00:05.00,Default,,0,0,0,,1984
Dialogue: 0,0:00:01.00,0:00:03.00,English,,0,0,0,,Emma
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "big5"])
@pytest.mark.parametrize("text", [SRT, VTT, ASS], ids=["srt", "vtt", "ass"])
def test_what_is_on_screen_together_is_one_line(read, text, encoding):
    assert read(text.replace("\n", "\r\n").encode(encoding)) == [Document("input", "我是艾瑪\tI am Emma\n1984")]


def test_cues_keep_their_times():
    assert list(read_cues(SRT, "a")) == [Cue(1000, 3000, ("我是艾瑪", "I am", "Emma")), Cue(4000, 5000, ("1984",))]


def test_a_bad_event_costs_only_itself(read, caplog):
    assert read(ASS + "Dialogue: 0,0:00:0x\n") == read(ASS)
    assert "input: a cue cut off or damaged" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "1\n00:00:01,000 --> 00:00:02,000\n安娜\nAnna\n\n2\n00:05,000 --> 00:06,000\n鲍勃\nBob\n",
        "1\n00:00:01,000 --> 00:00:02,000\n安娜\nAnna\n\n2\n00：00：05，000 --> 00：00：06，000\n鲍勃\nBob\n",
        "[Script Info]\n[Events]\nFormat: Start, End, Style, Text\n"
        "Dialogue: 0:00:01.00,0:00:02.00,S,安娜\\NAnna\nDialogue: 0:00:05.00,0:00:06.00,S,鲍勃\\NBob\n",
        "[Script Info]\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,S,,0,0,0,,安娜\\NAnna\n"
        "Dialogue: 0,0:00:05.00,0:00:06.00,S,,0,0,0,,鲍勃\nDialogue: 0,0:00:05.04,0:00:05.92,S,,0,0,0,,Bob\n",
    ],
    ids=["no hours", "full-width marks", "other fields", "timed apart"],
)
def test_cues_as_people_time_them(read, text):
    assert read(text.encode()) == [Document("input", "安娜\tAnna\n鲍勃\tBob")]
