from hypothesis import given
from hypothesis import strategies as st

from yinyi.documents.streams.blocks import Boundary, blocks

BOUNDARY = Boundary(b"ab", b"c")


@given(st.lists(st.lists(st.sampled_from([b"a", b"b", b"c", b"abc"])).map(b"".join)), st.integers(1, 8))
def test_blocks_lose_nothing_and_do_not_depend_on_the_chunks(chunks, size):
    found = list(blocks(chunks, BOUNDARY, "name", size))
    assert b"".join(found) == b"".join(chunks)
    assert found == list(blocks([b"".join(chunks)], BOUNDARY, "name", size))
    assert all(block.endswith(b"ab") for block in found[:-1])
    assert all(block.startswith(b"c") for block in found[1:])
