import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.sites import page

DEMO = Path(__file__).parents[2] / "examples" / "demo.py"
PAGES = {"/": page("首頁", "/cna/1", "/cna/2"), "*": page("美國前總統歐巴馬（Barack Obama）今天抵達。")}


def test_the_demo_prints_pairs_from_every_encoding_and_from_link_texts():
    done = subprocess.run([sys.executable, DEMO], capture_output=True, encoding="utf-8", check=True)
    pairs = {tuple(re.split(r"\s{2,}", line)[:2]) for line in done.stdout.splitlines()}
    assert {("Obama", "歐巴馬"), ("Obama", "奥巴马"), ("Chungli", "中壢"), ("Lisbon", "里斯本")} <= pairs
    assert not {"Mozart", "WHO"} & {pair[0] for pair in pairs}


def test_init_then_crawl_then_schedule_then_status(cli, serve, tmp_path):
    cli("init", "nightly/job.toml", serve(PAGES).url)
    assert "already exists" in cli("init", "nightly/job.toml", status=2).stderr
    job = tmp_path / "nightly" / "job.toml"
    job.write_text(job.read_text("utf-8") + "[[source]]\npattern = '/cna/'\nregion = 'hk'\n", "utf-8")
    assert "The limit of 2 pages is reached" in cli("crawl", job, "--max-pages", 2, "--delay", 0).stderr

    command = [sys.executable, "-m", "yinyi", "schedule", job, "--now"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        announcement = next(line for line in process.stderr if line.startswith("The next run"))
        process.send_signal(signal.SIGTERM)
    assert ("02:30" in announcement, process.returncode) == (True, 0)
    assert re.search("Obama\t歐巴馬.*\thk", job.with_name("lexicon.tsv").read_text("utf-8"))
    assert json.loads(job.with_name("report.json").read_bytes())["new_entries"] == 2  # and Barack Obama, whole

    records = cli("status", "--db", job.with_name("yinyi.db"), "--format", "jsonl").stdout.splitlines()
    values = {(each["run"], each["section"], each["name"]): each["value"] for each in map(json.loads, records)}
    assert (values[None, "stored", "pages"], values[1, "pages", "new"], values[2, "run", "state"]) == (3, 2, "finished")


def test_the_report_lists_an_export_that_came_out_empty(cli, tmp_path):
    (tmp_path / "news.txt").write_text("美國前總統歐巴馬（Barack Obama）今天抵達。", "utf-8")
    (tmp_path / "job.toml").write_text("files = ['news.txt']\n[[export]]\npath = 'done.tbx'\nstatus = ['verified']\n")
    assert re.search(r"Exported:\n +0  .*done\.tbx", cli("run", "job.toml").stderr)


def test_fetching_nothing_is_exit_status_1(cli, serve):
    site = serve({"/robots.txt": "User-agent: *\nDisallow: /"})
    assert "no page was fetched: disallowed by robots.txt" in cli("crawl", site.url, "--delay", 0, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "news"], "not a web address"),
        (["run", "urls.txt"], "not a web address"),
        (["run", "."], "a folder; mine it with `yinyi mine`"),
        (["run", "absent.toml"], "absent.toml"),
        (["crawl", "127.0.0.1:1", "--delay", "soon"], "not a duration"),
        (["status"], "no such database"),
    ],
)
def test_a_wrong_call_is_exit_status_2_and_leaves_no_database(cli, tmp_path, arguments, message):
    assert message in cli(*arguments, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_job_file_serves_each_command(cli, tmp_path):
    (tmp_path / "desk").mkdir()
    (tmp_path / "desk" / "news.txt").write_text("美國前總統歐巴馬（Barack Obama）今天抵達。", "utf-8")
    (tmp_path / "desk" / "job.toml").write_text("files = ['news.txt']\ndb = 'news.db'\nreport = 'report.json'\n")
    assert re.search(r" 1  file\n", cli("mine", "desk/job.toml").stderr)
    assert re.search(r" 1  document\n", cli("count", "desk/job.toml").stderr)
    assert "Obama\t歐巴馬" in cli("export", "--db", "desk/job.toml").stdout
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == ["job.toml", "news.db", "news.txt"]
    assert "To use desk/news.db, name it with --db" in cli("status", "--db", "desk/nwes.db", status=2).stderr


STOPPED_IN_A_FINALISER = """
import signal, time
from yinyi.cli.main import main
from yinyi.jobs import runner

class Garbage:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

def run_job(*_):
    Garbage()
    time.sleep(10)

runner.run_job = run_job
main()
"""


def test_a_stop_that_arrives_during_garbage_collection_is_not_lost(tmp_path):
    command = [sys.executable, "-c", STOPPED_IN_A_FINALISER, "crawl", "http://localhost/"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stderr.split()[0]) == (130, "Stopped.")
