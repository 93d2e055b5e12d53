import datetime
import gzip
import ipaddress
import socket
import ssl
import threading
import zlib
from contextlib import suppress

import brotli
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.sites import Answer, page
from yinyi.errors import YinyiError


@pytest.fixture
def certificate(tmp_path):
    """A self-signed one for 127.0.0.1, in one file with its key."""
    key, now = rsa.generate_private_key(65537, 2048), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(days=1)
    addresses = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    signed = unsigned.add_extension(addresses, critical=False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, tmp_path / "certificate.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + secret)
    return path


def test_a_certificate_is_checked(serve, crawl, certificate, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    site = serve({"/": page("首頁")}, tls=tls)
    with pytest.raises(YinyiError, match="bad TLS certificate"):
        crawl(site.url)
    assert site.log == []
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert crawl(site.url).pages == {"new": 1}


@pytest.mark.parametrize("cipher", ["AES128-GCM-SHA256", "ECDHE-RSA-AES128-SHA"])
def test_an_older_server_that_browsers_accept_is_crawled(serve, crawl, certificate, monkeypatch, cipher):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    tls.set_ciphers(cipher)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert crawl(serve({"/": page("首頁")}, tls=tls).url).pages == {"new": 1}


def test_a_python_without_root_certificates_uses_the_system_s(serve, crawl, certificate, monkeypatch, tmp_path):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    site = serve({"/": page("首頁")}, tls=tls)
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    with pytest.raises(YinyiError, match="bad TLS certificate"):
        crawl(site.url)
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(certificate)])
    assert crawl(site.url).pages == {"new": 1}


def test_a_proxy_needs_no_scheme_and_alone_sees_its_password(serve, crawl, certificate, monkeypatch):
    def relay(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)

    def tunnel(handler):
        logins.append(handler.headers["Proxy-Authorization"])
        handler.start(200, {})
        with socket.create_connection(site.server_address) as far:
            threading.Thread(target=relay, args=(far, handler.connection), daemon=True).start()
            relay(handler.connection, far)

    tls, logins = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    tls.load_cert_chain(certificate)
    site, proxy = serve({"/": page("首頁")}, tls=tls), serve({})
    monkeypatch.setattr(proxy.RequestHandlerClass, "do_CONNECT", tunnel, raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("https_proxy", proxy.url.replace("http://", "ann:sesame@"))
    monkeypatch.setenv("no_proxy", "")
    assert crawl(site.url).pages == {"new": 1}
    assert set(logins) == {"Basic YW5uOnNlc2FtZQ=="}
    assert not any("Proxy-Authorization" in asked.headers for asked in site.log)


def test_every_content_encoding_that_is_asked_for_is_read(serve, crawl, stored):
    codecs = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "none": bytes}
    body = page("歐巴馬").encode()
    pages = {f"/{name}": Answer(encode(body), 200, {"Content-Encoding": name}) for name, encode in codecs.items()}
    crawl(serve({"/": page("", *pages), **pages}).url)
    assert [stored()[path] for path in pages] == ["歐巴馬"] * len(pages)
