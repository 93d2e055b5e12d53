"""Commands under the locales, pipes and closed streams that shells and schedulers give them."""

import os
import subprocess
import sys

import pytest

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture
def shell(tmp_path):
    def run(line, **environment):
        script = f'yinyi() {{ "$0" -m yinyi "$@"; }}; {line}'
        done = subprocess.run(
            ["bash", "-c", script, sys.executable],
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | environment,
        )
        assert "Traceback" not in done.stderr
        return done

    return run


def test_the_help_is_printed_under_a_code_page_that_has_no_chinese(shell):
    assert "歐巴馬" in shell("yinyi --help", PYTHONIOENCODING="cp1252").stdout


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("yinyi detect Lü", "Lü\thanyu\tlv"),
        ("yinyi explain Obama 歐巴馬", "accepted, as foreign"),
        ("yinyi transliterate --to latin --scheme hanyu 中壢", "中壢\tZhongli"),
        ("echo Obama,歐巴馬 | yinyi import && yinyi lookup 歐巴馬", "Obama\t歐巴馬"),
    ],
)
def test_names_typed_in_utf_8_are_read_under_an_ascii_locale(shell, line, expected):
    assert expected in shell(line, **ASCII_LOCALE).stdout


def test_a_name_in_no_known_encoding_is_a_wrong_call(shell):
    done = shell(r"yinyi explain Obama $'\xbc\xda'")
    assert (done.returncode, done.stdout) == (2, "")
    assert "UTF-8" in done.stderr


def test_closed_streams_count_as_empty(shell):
    assert shell("yinyi detect <&-").stdout == "latin\tscheme\tsyllables\talternatives\n"
    assert shell("yinyi detect Taipei >&-").returncode == 0


def test_a_workbook_that_cannot_be_written_gives_one_line(shell):
    done = shell("echo Obama,歐巴馬 | yinyi import 2> /dev/null && yinyi export --format xlsx > /dev/full")
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1


def test_mine_waits_for_a_slow_pipe(shell):
    done = shell("(sleep 2; echo '美國前總統歐巴馬（Barack Obama）') | yinyi mine && yinyi export")
    assert "Obama\t歐巴馬" in done.stdout


def test_messages_keep_their_chinese_under_a_code_page_that_has_none(shell):
    assert "歐巴馬.txt" in shell("yinyi detect --encoding 歐巴馬.txt", PYTHONIOENCODING="cp1252").stderr


def test_a_given_encoding_reaches_the_workers_and_mines_a_file_again(shell, tmp_path):
    (tmp_path / "a.txt").write_bytes("Президент Обама (Obama)".encode("koi8-r"))
    done = shell("yinyi mine a.txt --encoding cp1251; yinyi mine a.txt --encoding koi8-r --jobs 2 && yinyi export")
    assert "Obama\tОбама" in done.stdout
