"""`yinyi review --host 0.0.0.0` behind a TLS proxy. The test makes a network namespace, which has no way out."""

import asyncio
import shutil
import ssl
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.review.page.desks import PUTIN, Desk
from tests.support.lexicons import entries_of

ADDRESS, NAME, TOKEN = "192.0.2.1", "review.example", "a-token-of-enough-length"
NAMESPACE = ["unshare", "--net", "--map-root-user"]


def test_a_team_reviews_through_a_tls_proxy(lexicon, engine, db):
    pytest.importorskip("playwright", reason="needs Playwright (pip install playwright)")
    if missing := [name for name in ("chromium", "ip", "openssl", "unshare") if not shutil.which(name)]:
        pytest.skip(f"needs {', '.join(missing)} installed")
    if subprocess.run([*NAMESPACE, "ip", "link", "set", "lo", "up"], capture_output=True).returncode:
        pytest.skip("needs permission to make a network namespace")
    command = [*NAMESPACE, sys.executable, "-m", "tests.review.page.test_proxy", db]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])
    assert done.returncode == 0, done.stderr
    assert list(entries_of(engine, ("verified",))) == [("Putin", "蒲亭")]


def start_proxy(folder, port):
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={NAME}"]
    subprocess.run(["openssl", *request, "-keyout", key, "-out", certificate], check=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)

    async def copy(reader, writer):
        while data := await reader.read(1 << 16):
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        server_reader, server_writer = await asyncio.open_connection(ADDRESS, port)
        await asyncio.gather(copy(reader, server_writer), copy(server_reader, writer), return_exceptions=True)

    loop = asyncio.new_event_loop()
    loop.run_until_complete(asyncio.start_server(relay, ADDRESS, 443, ssl=tls))
    threading.Thread(target=loop.run_forever, daemon=True).start()


def review_in_the_namespace(db):
    from playwright.sync_api import expect, sync_playwright

    for change in (["link", "set", "lo", "up"], ["address", "add", ADDRESS, "dev", "lo"]):
        subprocess.run(["ip", *change], check=True)
    start_proxy(Path(db).parent, 8734)
    expect.set_options(timeout=30_000)
    command = [sys.executable, "-m", "yinyi", "review", "--db", db, "--host", "0.0.0.0", "--token", TOKEN]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
        try:
            assert server.stdout.readline().strip().endswith(f":8734/#token={TOKEN}")
            settings = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules=MAP {NAME} {ADDRESS}"]
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=settings)
            desk = Desk(browser.new_page(ignore_https_errors=True), None)
            desk.page.goto(f"https://{NAME}/?order=frequency#token={TOKEN}")
            desk.answer("cai")
            desk.shows(PUTIN)
            desk.press("a", "h")
            desk.see(".steps li").to_contain_text("cai")
            unsigned = "fetch('api/count', {method: 'POST'}).then((response) => response.status)"
            assert desk.page.evaluate(unsigned) == 401
            assert desk.errors == []
        finally:
            server.terminate()


if __name__ == "__main__":
    review_in_the_namespace(sys.argv[1])
