"""What pyproject.toml and the notice promise to those who install the package."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NOTICE = (ROOT / "NOTICE.md").read_text("utf-8")
LINUX, INTEL_MAC, WINDOWS_ARM = ("linux", "x86_64"), ("darwin", "x86_64"), ("win32", "ARM64")


def may_be_installed(name, version, platform):
    environment = dict(zip(("sys_platform", "platform_machine"), platform, strict=True))
    requirements = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name == name]
    asked = [each for each in requirements if not each.marker or each.marker.evaluate(environment)]
    return bool(asked or not requirements) and all(version in each.specifier for each in asked)


@pytest.mark.parametrize(
    ("name", "version", "platform"),
    [
        pytest.param("numba", "0.63.0", INTEL_MAC, id="numba has no wheel"),
        pytest.param("cryptography", "49.0.0", INTEL_MAC, id="cryptography has no wheel"),
        pytest.param("isal", "1.9.1", WINDOWS_ARM, id="isal has no wheel"),
        pytest.param("protego", "0.6.0", LINUX, id="protego applies other robots' rules"),
        pytest.param("wcwidth", "0.2.12", LINUX, id="wcwidth miscounts jamo"),
        pytest.param("scrapy", "2.21.0", LINUX, id="scrapy may turn on new services"),
    ],
)
def test_a_release_that_does_not_serve_is_ruled_out(name, version, platform):
    assert not may_be_installed(name, version, platform)


def test_the_licence_field_and_the_notice_cover_the_share_alike_files():
    section = NOTICE.partition("## Files under CC BY-SA")[2].partition("\n## ")[0]
    files = re.findall(r"`(yinyi/[^`]+)`", section)
    assert files
    assert [file for file in files if not any(ROOT.glob(file))] == []
    assert "CC-BY-SA-4.0" in PROJECT["license"]
    assert "https://creativecommons.org/licenses/by-sa/4.0/" in NOTICE


def test_each_source_s_terms_lead_to_their_text():
    terms = [row.split("|")[2] for row in NOTICE.partition("## Sources\n")[2].splitlines() if row.startswith("| ")][1:]
    assert [each for each in terms if re.search("MIT|BSD|Apache|CC BY", each) and "[" not in each] == []
    assert [name for name in re.findall(r"\((licences/[^)]+)\)", NOTICE) if not (ROOT / name).is_file()] == []
