"""The archived sites of ../shared, served on loopback from this process."""

import runpy
from typing import Any

from yinyi.training.shared_data import DATA, SHARED


def serve_archive(name: str) -> tuple[Any, Any]:
    """The site and the stand-in for every other host. Each has `url`, `pages`, and `requests` by (path, status)."""
    serve = runpy.run_path(str(SHARED / "tools" / "serve_site.py"))["serve"]
    site, elsewhere = serve(str(DATA / "sites" / f"{name}.tar.xz"))
    return site, elsewhere
