import shutil

import pytest

from tests.review.page.desks import clear_the_queue, firefox


def test_a_queue_is_cleared_from_the_keyboard(lexicon, engine, server, tmp_path):
    pytest.importorskip("websockets", reason="needs websockets (pip install websockets)")
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox installed (apt install firefox-esr)")
    (tmp_path / "profile").mkdir()
    with firefox(program, tmp_path / "profile", engine) as desk:
        desk.open(f"{server.url}?order=frequency")
        clear_the_queue(desk)
