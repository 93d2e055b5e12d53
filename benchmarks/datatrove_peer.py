"""The `fast` baseline as a step of a datatrove pipeline, on one core: `python -m benchmarks.datatrove_peer WARC`."""

import runpy
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.readers import WarcReader

BASELINE = Path(__file__).parents[2] / "shared/tools/baseline.py"


def mine(pages: Iterator[Any], rank: int = 0, world_size: int = 1) -> Iterator[Any]:
    baseline = runpy.run_path(str(BASELINE))
    texts = ((page.id, baseline["page_text"](page.text.encode("utf-8-sig"), "fast")) for page in pages)
    baseline["extract"].__globals__["documents"] = lambda *_: texts
    baseline["extract"]("fast", [])
    yield from ()


if __name__ == "__main__":
    archive = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as logs:
        reader = WarcReader(str(archive.parent), glob_pattern=archive.name)
        LocalPipelineExecutor([reader, mine], tasks=1, logging_dir=logs).run()
