"""How a request leaves this machine: through which proxy, and trusting which certificates."""

import ssl
import sys
from urllib.request import getproxies, proxy_bypass

import truststore
from yarl import URL


def proxy_for(url: str) -> str | None:
    """The proxy that `http_proxy`, `https_proxy` and `no_proxy` name for a URL. Without a scheme it speaks HTTP."""
    target = URL(url)
    proxy = getproxies().get(target.scheme)
    if not proxy or proxy_bypass(target.host_port_subcomponent or ""):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def tls_context() -> ssl.SSLContext:
    """A context that accepts what browsers do, by the system's certificates and those in `SSL_CERT_FILE`."""
    # Where OpenSSL's file is the system's store, truststore would only read it again for each connection.
    is_own_store = sys.platform not in ("darwin", "win32") and ssl.get_default_verify_paths().cafile
    context = (ssl.SSLContext if is_own_store else truststore.SSLContext)(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()
    # Python's own list leaves out RSA key exchange and SHA-1 MACs, which are all that many older sites offer.
    context.set_ciphers("DEFAULT")
    return context
