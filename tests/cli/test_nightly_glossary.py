import os
import re
import subprocess
import sys
from pathlib import Path

from examples.demo import serve_example_site

HOW_TO = Path(__file__).parents[2] / "docs" / "how-to" / "nightly-glossary.md"


def test_the_how_to_runs_as_it_stands(tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", HOW_TO.read_text("utf-8"), re.DOTALL))
    with serve_example_site() as url:
        script = f'yinyi() {{ "$PYTHON" -m yinyi "$@"; }}\n{script.replace("http://127.0.0.1:8000/", url)}'
        environment = {**os.environ, "PYTHON": sys.executable, "no_proxy": "127.0.0.1"}
        done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Obama\t奥巴马" in done.stdout

    folder = tmp_path / "glossary"
    terms = re.findall("<term>(.*?)</term>", (folder / "glossary.tbx").read_text("utf-8"))
    assert sorted(terms) == ["Chungli", "Lisbon", "Obama", "中壢", "歐巴馬", "里斯本"]
    assert "Obama\t歐巴馬" in (folder / "glossary.txt").read_text("utf-8")
    mined = {tuple(line.split("\t")[:2]) for line in (folder / "lexicon.tsv").read_text("utf-8").splitlines()}
    assert {("Einstein", "愛因斯坦"), ("Einstein", "爱因斯坦")} <= mined
    assert ("Obama", "奥巴马") not in mined
