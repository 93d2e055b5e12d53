import datetime
import re
from dataclasses import replace

import pytest

from yinyi.crawler.plan import Outlet, Plan
from yinyi.errors import InputError
from yinyi.jobs.config.job_file import TEMPLATE, load_job
from yinyi.jobs.config.quantities import parse_duration, parse_size

SEEDS = 'seeds = ["https://news.example/國際/"]\n'


@pytest.fixture
def load(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "job.toml").write_bytes(text.encode(encoding))
        return load_job(tmp_path / "job.toml")

    return read


def test_every_line_of_the_template_is_valid_and_its_defaults_are_the_real_ones(load, tmp_path):
    template = TEMPLATE.read_text("utf-8").replace("seeds = []\n", SEEDS)
    plain, full = load(template), load(re.sub(r"(?m)^#(?=\S)", "", template))
    assert (
        replace(full.crawl, include=(), exclude=(), outlets=(), contact=None) == plain.crawl == Plan(plain.crawl.seeds)
    )
    assert full.crawl.outlets == (Outlet("/cna/", "CNA", "tw"),)
    assert (full.db, full.files) == (str(tmp_path / "yinyi.db"), (str(tmp_path / "archive"),))
    assert (full.time_budget, full.exports[1].selection.regions) == (7200, ("tw",))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it(load, encoding):
    assert load(SEEDS.replace("\n", "\r\n"), encoding) == load(SEEDS)


def test_forgiving_spellings(load):
    job = load(
        'Seeds = "news.example"\nmax-pages = 5\ndb = "postgresql://ann@host/names"\n'
        '[export]\npath = "a.tsv"\nformat = "CSV"\nseen_from = 2024-11-01\nreverse = true'
    )
    assert (job.crawl, job.db) == (Plan(("news.example",), max_pages=5), "postgresql://ann@host/names")
    export = job.exports[0]
    assert (export.format, export.selection.seen_from, export.layout.reverse) == (
        "csv",
        datetime.date(2024, 11, 1),
        True,
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("contact = me@example.org", 'put text in "quotes"'),
        ("contact = “me@example.org”", "“ is not ASCII"),
        ("files = ['a'，'b']", "， is not ASCII"),
        ('files = ["C:\\Users"]', "a Windows path in 'single quotes'"),
        ("max_page = 3", "unknown key 'max_page'; did you mean 'max_pages'?"),
        ("[[exports]]\npath = 'a.tsv'", "did you mean 'export'?"),
        ("[[export]]\npth = 'a.tsv'", "export: unknown key 'pth'; did you mean 'path'?"),
        ("[[export]]\npath = 'a.tsv'\ndelay = 1", "it belongs at the top of the file"),
        ("[[export]]\npath = 'a.tsv'\n[[export]]\nformat = 'csv'", "export: table 2 of 2: needs a path"),
        ("min_count = 2", "it belongs under [[export]]"),
        ("[limits]\nmax_pages = 3", "remove the line [limits]"),
        ("zzz = 1", "the keys here are seeds, files"),
        ("max_pages = '3'", "max_pages: expected a whole number"),
        ("max_pages = true", "max_pages: expected a whole number"),
        ("max_pages = 0", "max_pages: 0 is not between 1 and"),
        ("max_pages = 1\nmax-pages = 2", "given twice"),
        ("delay = nan", "delay: nan is not between"),
        ("time_budget = '1h30'", "time_budget: '1h30' is not a duration"),
        ("sitemaps = 'no'", "sitemaps: expected true or false"),
        ("exclude = ['*.php']", "for any text write .* and not *"),
        ('exclude = ["\\d"]', "'single quotes'"),
        ("schedule = 'nightly'", "schedule: 'nightly' needs five fields"),
        ("[[source]]\npattern = '/a/'\nregion = 'Taiwan'", "source: region: 'taiwan' is not a two-letter code"),
        ("[[source]]\nname = 'CNA'", "source: needs a pattern"),
        ("[[export]]\npath = 'a.tsv'\norigin = 'english'", "origin: 'english' is not one of foreign"),
        ("export = 'a.tsv'", "export: expected a table"),
        ("db = postgresql://ann:sesame@host/names", "not valid TOML: Invalid value (at line 2"),
        pytest.param("files = " + "[" * 5000, "", id="deep nesting"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(load, lines, message):
    with pytest.raises(InputError, match=f"job.toml: .*{re.escape(message)}") as caught:
        load(SEEDS + lines)
    assert "sesame" not in str(caught.value)


def test_a_job_needs_something_to_do(load):
    with pytest.raises(InputError, match="give seeds, files or both"):
        load(TEMPLATE.read_text("utf-8"))


def test_durations_and_sizes():
    assert [parse_duration(text) for text in ("0", ".5", "250ms", "1h 30m", "2 Hours")] == [0, 0.5, 0.25, 5400, 7200]
    assert [parse_size(text) for text in ("900", "1.5 MB", "2KiB")] == [900, 1_500_000, 2048]
    for wrong in ("", "-1", "1,5", "1 000", "1.2.3", "3 weeks"):
        with pytest.raises(InputError):
            parse_duration(wrong)
