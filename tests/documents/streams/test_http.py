import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.archives import news_lines
from yinyi.documents.sources import read_documents
from yinyi.documents.streams import http
from yinyi.documents.streams.opening import read_bytes
from yinyi.errors import YinyiError

BODY = b"".join(news_lines(100, filler=1000))


class Handler(BaseHTTPRequestHandler):
    """Serves the server's `body`, and does to each request what comes next in its `faults`."""

    def do_GET(self):
        server = self.server
        fault = server.faults.pop(0) if server.faults else None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.ranges else 0
        server.requests.append((self.path, start, self.headers["Authorization"]))
        if fault == "busy":
            return self.send_error(503)
        self.send_response(206 if server.ranges else 200)
        self.send_header("Content-Range", f"bytes {start}-{len(server.body) - 1}/{len(server.body)}")
        self.send_header("Content-Length", str(len(server.body) - start))
        self.send_header("ETag", '"2"' if fault == "changed" else '"1"')
        self.end_headers()
        self.wfile.write(server.body[start : start + 30_000 if fault in ("drop", "stall") else None])
        return time.sleep(1.5 * (fault == "stall"))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(http, "PAUSES", (0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.ranges, server.faults, server.requests = BODY, True, [], []
        server.url = f"http://127.0.0.1:{server.server_port}/a.jsonl"
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_dropped_download_goes_on_from_where_it_was(server):
    server.faults = ["busy", "drop", "drop", "busy", "drop"]
    assert read_bytes(server.url) == BODY
    assert [start for _, start, _ in server.requests] == [0, 0, 30_000, 60_000, 60_000, 90_000]


def test_only_silence_has_a_time_limit(server, monkeypatch):
    monkeypatch.setattr(http, "SILENCE", 1)
    server.faults = ["stall"]
    assert read_bytes(server.url) == BODY


def test_a_server_without_ranges_is_read_past_what_came(server):
    server.faults, server.ranges = ["drop"], False
    assert read_bytes(server.url) == BODY


@pytest.mark.parametrize(("faults", "cause"), [(["changed"], "may have changed"), (["busy"] * 2, "Unavailable")])
def test_a_download_that_cannot_be_finished_fails(server, faults, cause):
    server.faults = ["drop", *faults]
    with pytest.raises(YinyiError, match=rf"a\.jsonl: reading failed .*{cause}"):
        read_bytes(server.url + "?api_key=secret")


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_a_proxy_is_used(server, monkeypatch, scheme):
    monkeypatch.setenv("http_proxy", f"{scheme}127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "")
    assert len(list(read_documents([server.url.replace("//", "//me:secret@")]))) == 100
    assert server.requests[0] == (server.url, 0, "Basic bWU6c2VjcmV0")


def test_the_system_decides_which_certificates_are_trusted(server, monkeypatch, tmp_path):
    pem = tmp_path / "server.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    server.get_request = lambda: (context.wrap_socket(server.socket.accept()[0], server_side=True), ("127.0.0.1", 0))
    monkeypatch.setattr(http, "_tls_context", http.tls_context)
    monkeypatch.setenv("no_proxy", "*")
    with pytest.raises(YinyiError, match="certificate"):
        read_bytes(server.url.replace("http", "https"))
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    assert read_bytes(server.url.replace("http", "https")) == BODY
