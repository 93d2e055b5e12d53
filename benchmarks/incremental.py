"""Three runs over agora-news: the first, one with nothing changed, and one after ten pages change or appear."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.archived_site import serve_archive
from benchmarks.measure import report
from yinyi.crawler.plan import Plan
from yinyi.jobs.config.job import Job
from yinyi.jobs.runner import run_job

START = "/pen/2411/"


def main() -> None:
    site, elsewhere = serve_archive("agora-news")
    with tempfile.TemporaryDirectory() as folder:
        job = Job(crawl=Plan((site.url + START,), delay=0), db=str(Path(folder, "agora.db")))
        _run("first run", job, site, expected=7340)
        _run("unchanged site", job, site, expected=0)
        _change_five_and_add_five(site.pages)
        _run("ten pages later, --revisit all", replace(job, crawl=replace(job.crawl, revisit="all")), site, expected=10)
    report("requests that left the site", elsewhere.requests.total(), "requests", at_most=0)


def _run(name: str, job: Job, site: Any, expected: int) -> None:
    site.requests.clear()
    run = run_job(job).run
    bodies = sum(count for (_, status), count in site.requests.items() if status == 200)
    report(f"{name}: downloaded", bodies, "bodies", at_least=expected, at_most=expected)
    report(f"{name}: mined", run.mined["documents"], "pages", at_least=expected, at_most=expected)
    report(f"{name}: asked", site.requests.total(), "requests")


def _change_five_and_add_five(pages: dict[str, bytes]) -> None:
    articles = sorted(path for path in pages if path.startswith(f"{START}dw/2024/"))
    for number, path in enumerate(articles[:5]):
        added = f"{START}added-{number}.html"
        pages[added] = f"<p>第{number}篇：探險家阿蒙森（Amundsen）抵達南極。</p>".encode()
        pages[path] = pages[path].replace(b"</p>", f'<a href="{added}">後續報導</a></p>'.encode(), 1)


if __name__ == "__main__":
    main()
