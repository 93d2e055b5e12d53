"""The real command, with waitress and the miner."""

import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from yinyi.errors import InputError
from yinyi.review import server
from yinyi.review.server import listen, review_server


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "test.db")


@contextmanager
def running(db):
    command = [sys.executable, "-m", "yinyi", "review", "--db", db, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


def call(url, name, **fields):
    request = Request(f"{url}api/{name}", json.dumps(fields).encode(), {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)


def test_a_verdict_makes_the_database_and_survives_a_kill_and_ctrl_c_stops_quietly(db):
    with running(db) as (_, url):
        assert url.startswith("http://127.0.0.1:")
        assert (call(url, "count")["count"], Path(db).exists()) == (0, False)
        (row,) = call(url, "act", kind="add", latin="Chungli", native="中壢", reviewer="ann", key="one")["rows"]
    with running(db) as (process, url):
        assert call(url, "card", id=row["id"])["history"][0]["reviewer"] == "ann"
        while not (sounds := call(url, "sounds", latin="Chungli", native="中壢")):
            time.sleep(0.2)
        assert (sounds["units"], sounds["scheme"]) == ([["chung", "中"], ["li", "壢"]], "wade-giles")
        assert call(url, "sounds", latin="Tsim Sha Tsui", native="尖沙咀")["reading"] == "zim saa zeoi"
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
        assert process.returncode == 0


def test_a_stopped_server_leaves_only_the_database(cli, tmp_path):
    cli("import", stdin="latin,native\nObama,歐巴馬\n")
    with running(str(tmp_path / "yinyi.db")) as (process, url):
        call(url, "act", kind="add", latin="Trump", native="川普", key="one", reviewer="ann")
        process.terminate()
        assert process.wait(60) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["yinyi.db"]
    assert "verified\t2" in cli("status").stdout
    assert [path.name for path in tmp_path.iterdir()] == ["yinyi.db"]


def test_beyond_loopback_there_is_always_a_token(engine, monkeypatch):
    monkeypatch.setattr(server, "is_loopback", lambda address: False)
    with review_server(engine, port=0) as serving:
        assert len(serving.url.partition("#token=")[2]) >= server.SHORTEST_TOKEN
    with pytest.raises(InputError, match="16 or more"), review_server(engine, port=0, token="short"):
        pass


def test_a_taken_port_is_an_error_only_if_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}: Address already in use"):
            listen("127.0.0.1", port)
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port
