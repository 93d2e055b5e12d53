import datetime
import gzip
import ipaddress
import ssl
import zlib

import brotli
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.sites import Answer, page
from yinyi.errors import YinyiError


@pytest.fixture
def certificate(tmp_path):
    """A self-signed one for 127.0.0.1, in one file with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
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


def test_every_content_encoding_that_is_asked_for_is_read(serve, crawl, stored):
    codecs = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "none": bytes}
    body = page("歐巴馬").encode()
    pages = {f"/{name}": Answer(encode(body), 200, {"Content-Encoding": name}) for name, encode in codecs.items()}
    crawl(serve({"/": page("", *pages), **pages}).url)
    assert [stored()[path] for path in pages] == ["歐巴馬"] * len(pages)
