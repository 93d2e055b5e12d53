"""Naming a page's source and region from its URL."""

import re
from collections.abc import Sequence

from yinyi.crawler.plan import Outlet
from yinyi.documents.urls import matches


def outlet_of(outlets: Sequence[Outlet], url: str) -> tuple[str | None, str | None]:
    """The source and the region, each from the first outlet that matches and names one."""
    found = [outlet for outlet in outlets if matches(re.compile(outlet.pattern), url)]
    name = next((outlet.name for outlet in found if outlet.name), None)
    return name, next((outlet.region for outlet in found if outlet.region), None)
