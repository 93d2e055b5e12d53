"""Imported by the process that the soak's commands are forked from, so that kills fall on work and not on start-up."""

import os
from importlib import import_module

os.environ["OPENBLAS_NUM_THREADS"] = "1"
COMMANDS = ("cli.main", "cli.run", "cli.import_", "cli.export")
for module in (*COMMANDS, "jobs.runner", "jobs.steps.crawling", "jobs.steps.mining"):
    import_module(f"yinyi.{module}")
import_module("tests.soak")
import_module("yinyi").extract("美國前總統歐巴馬（Barack Obama）今天抵達中壢（Chungli）。")
