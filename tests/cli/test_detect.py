import json


def test_names_as_arguments(cli):
    header, *rows = (line.split("\t") for line in cli("detect", "Jhongli", "Smith").stdout.splitlines())
    assert header == ["latin", "scheme", "syllables", "alternatives"]
    assert rows == [["Jhongli", "tongyong", "zhong li", ""], ["Smith", "none", "", ""]]


def test_names_from_a_list_as_windows_saves_it(cli):
    done = cli("detect", "--format", "jsonl", stdin="\ufeffLüliang\r\n\r\n Chungli \r\n")
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["latin"], first["syllables"]) == ("Lüliang", "lv liang")
    assert "mps2: chong li" in second["alternatives"]
