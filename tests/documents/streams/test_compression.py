import bz2
import gzip
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.documents.streams.compression import compression_of, decompressed


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lambda data: lzma.compress(data, preset=0)])
@given(members=st.lists(st.binary(max_size=30), min_size=1, max_size=3), size=st.integers(1, 40))
def test_members_are_read_however_the_chunks_fall(compress, members, size):
    packed = b"".join(map(compress, members)) + b"\0" * 4
    chunks = [packed[start : start + size] for start in range(0, len(packed), size)]
    assert b"".join(decompressed(chunks, compression_of(packed), "name")) == b"".join(members)


@pytest.mark.parametrize("has_isal", [True, False])
def test_a_gzip_header_with_a_file_name_may_fall_across_chunks(tmp_path, monkeypatch, has_isal):
    monkeypatch.setattr("yinyi.documents.streams.compression._HAS_ISAL", has_isal)
    with gzip.open(tmp_path / "a-long-name.gz", "wb") as file:
        file.write(b"text" * 200_000)
    packed = (tmp_path / "a-long-name.gz").read_bytes() * 2
    for size in (1, 7, 13, len(packed)):
        chunks = [packed[start : start + size] for start in range(0, len(packed), size)]
        assert b"".join(decompressed(chunks, "gzip", "name")) == b"text" * 400_000
