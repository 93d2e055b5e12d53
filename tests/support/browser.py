"""`browser` is the system's Chromium, under Playwright."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    """For one module at a time: Playwright's event loop keeps any other from running in this thread."""
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright (pip install playwright)")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium installed (apt install chromium)")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--no-proxy-server"])
        yield chromium
        chromium.close()
