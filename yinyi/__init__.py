"""Mine transliteration pairs into bilingual lexicons.

Each name below is imported on first use, so that `import yinyi` loads no model and no heavy library.
"""

from importlib import import_module
from typing import Any

from yinyi.errors import InputError, YinyiError

_HOMES = {
    "Export": "jobs.config.job",
    "Job": "jobs.config.job",
    "Plan": "crawler.plan",
    "load_job": "jobs.config.job_file",
    "run_job": "jobs.runner",
    "Entry": "lexicons.entry",
    "Layout": "lexicons.exports.layout",
    "Lexicon": "lexicons.lexicon",
    "Selection": "lexicons.query.selection",
    "align": "mining.bilingual.api",
    "check": "lexicons.style.checking",
    "detect": "phonology.romanisation.detection",
    "explain": "mining.api",
    "extract": "mining.api",
    "forget": "jobs.steps.forgetting",
    "lookup": "lexicons.query.lookup",
    "names": "lexicons.style.naming",
    "read_korean": "korean.api",
    "romanise": "phonology.romanisation.romanise",
    "score": "mining.api",
    "transliterate": "lexicons.query.transliteration",
}
__all__ = ["InputError", "YinyiError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'yinyi' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"yinyi.{_HOMES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
