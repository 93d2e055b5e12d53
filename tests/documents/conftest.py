import pytest

from yinyi.documents.sources import read_documents


@pytest.fixture
def read(tmp_path, monkeypatch):
    """The documents of a file with some content."""
    monkeypatch.chdir(tmp_path)

    def documents(content, name="input"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_documents([name]))

    return documents
