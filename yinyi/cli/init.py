"""`yinyi init`."""

import json
import logging
from pathlib import Path

import click

from yinyi.cli.options import is_job_file
from yinyi.errors import InputError

log = logging.getLogger(__name__)


@click.command("init")
@click.argument("words", nargs=-1, metavar="[JOB.toml] [URL]...")
def command(words: tuple[str, ...]) -> None:
    """Write a commented job file, job.toml unless another is named, with any URLs given as its seeds."""
    from yinyi.crawler.seeds import parse_seed
    from yinyi.jobs.config.job_file import TEMPLATE

    names = [word for word in words if is_job_file(word)]
    if len(names) > 1:
        raise click.UsageError("name one job file")
    seeds = [word for word in words if word not in names]
    for seed in seeds:
        parse_seed(seed)
    path = Path(names[0] if names else "job.toml")
    if path.exists():
        raise InputError(f"{path}: already exists; name another file")
    listed = json.dumps(seeds, ensure_ascii=False) if seeds else '[]  # Such as ["https://example.com/news/"]'
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(TEMPLATE.read_text("utf-8").replace("seeds = []", f"seeds = {listed}"), "utf-8")
    log.info("Wrote %s. %s: yinyi run %s", path, "Next" if seeds else "Fill in its seeds, then", path)
