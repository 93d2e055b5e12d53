"""Which site a document is from, and which region its address suggests."""

import re
from functools import lru_cache

from yinyi.documents.urls import LONGEST_HOST

REGIONS = ("cn", "tw", "hk", "mo", "sg", "my")

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]*://(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]*)[^/?#]*(?:/([^/?#]*))?", re.IGNORECASE)
_EDITION = re.compile(rf"zh[-_](?:han[st][-_])?({'|'.join(REGIONS)})")
_PLAIN_CODES = ("cn", "tw", "hk", "sg")
"""The codes that mean a region wherever they stand, unlike the `my` of my.example.com."""


def url_provenance(url: str, source: str | None = None, region: str | None = None) -> tuple[str, str | None]:
    """The host without `www.`, and the region of its edition (/zh-tw/), domain (.tw) or subdomain (tw.).

    A source or region that is given goes before them.
    """
    address = _ADDRESS.match(url)
    site, suggested = _address_provenance(*address.groups("")) if address else ("", None)
    return source or site, region or suggested


@lru_cache(4096)
def _address_provenance(host: str, folder: str) -> tuple[str, str | None]:
    host, folder = host.lower(), folder.lower()
    labels = host.removeprefix("www.").split(".")
    if edition := _EDITION.fullmatch(folder):
        suggested: str | None = edition[1]
    elif labels[-1] in REGIONS:
        suggested = labels[-1]
    else:
        suggested = next((code for code in (labels[0], folder) if code in _PLAIN_CODES), None)
    return ".".join(labels)[-LONGEST_HOST:], suggested


def record_provenance(file: str, record: str, url: str | None) -> tuple[str, str | None]:
    """The site and region of a file's record: by its URL, or else by the file's name."""
    site, region = url_provenance(url) if url else ("", None)
    file_site, file_region = (site, region) if site and region else file_provenance(file, record)
    return site or file_site, region or file_region


def file_provenance(file: str, record: str) -> tuple[str, str | None]:
    """The site and region that a file's name gives (news-tw). The site of a file that is one document is its folder."""
    *folders, name = file.replace("\\", "/").split("/")
    is_whole_file = record.replace("\\", "/").rpartition("/")[2] == name
    return _named_site(folders[-1] if is_whole_file and folders else name.split(".")[0] or name)


@lru_cache(64)
def _named_site(name: str) -> tuple[str, str | None]:
    return name, next((word for word in re.split(r"[\W_]+", name.lower()) if word in _PLAIN_CODES), None)
