"""Which pieces of which files are still to be mined, by the markers that finished ones leave in the database."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Engine

from yinyi.db.lexicon.shards import ShardKey, finished_shards
from yinyi.documents.document import SkippedError
from yinyi.documents.skips import Skips
from yinyi.documents.streams.cutting import cut
from yinyi.documents.streams.files import File, content_hash, hash_of
from yinyi.documents.streams.opening import is_url, public_name
from yinyi.documents.streams.pieces import WHOLE, Block, Piece
from yinyi.jobs.execution.shards import Shard
from yinyi.lexicons.build.evidence import Evidence

_FILES_A_QUERY = 500
_BYTES_A_QUERY = 32 << 20


class ShardLedger:
    """Each piece has a marker. That of the span `WHOLE` says that all of a file is done."""

    def __init__(self, engine: Engine, model: str, skips: Skips, passed_over: Callable[[int], None]) -> None:
        self.engine, self.model, self.skips, self.passed_over = engine, model, skips, passed_over
        self.counts: Counter[str] = Counter()
        self.finished_files: list[ShardKey] = []
        self._hashes: set[str] = set()
        self._begun: dict[tuple[str, str], ShardKey] = {}

    def unfinished(self, files: Iterable[File], *, send_local: bool) -> Iterator[Piece]:
        for keys in self._hashed(files):
            finished = self._finished([key for _, key in keys if key])
            for file, key in keys:
                if key and (key in finished or key.content_hash in self._hashes):
                    self.finished_files.append(key)
                    self._pass_over("unchanged files", file.size or 0)
                    continue
                self.counts["files"] += 1
                self._hashes.add(key.content_hash if key else "")
                yield from self._unfinished_pieces(cut(file, send_local=send_local), key)

    def finish(
        self, shard: Shard, evidence: Mapping[int, Sequence[Evidence]]
    ) -> list[tuple[ShardKey, Sequence[Evidence]]]:
        """What to record for a mined shard. A piece that could not be read has no evidence, not even an empty one."""
        records = []
        for number, piece in enumerate(shard.pieces):
            key = self._begun.pop((piece.name, piece.span), None)
            if key is None or number not in evidence:
                continue
            if key.span == WHOLE:
                if not piece.weight and any(name == piece.name for name, _ in self._begun):
                    continue  # An earlier piece was lost with its workers.
                self.finished_files.append(key)
            records.append((key, evidence[number]))
        return records

    def _unfinished_pieces(self, pieces: Iterator[Piece], file_key: ShardKey | None) -> Iterator[Piece]:
        for piece in pieces:
            key = replace(file_key, span=piece.span) if file_key else self._stream_key(piece)
            if key and piece.span != WHOLE and self._finished([key]):
                self._pass_over("finished shards", piece.size)
                continue
            if key:
                self._begun[piece.name, piece.span] = key
            yield piece

    def _stream_key(self, piece: Piece) -> ShardKey | None:
        """Today's standard input is no new version of yesterday's, so each block is a file of its own."""
        if not isinstance(piece, Block):
            return None
        digest = hash_of([piece.data])
        return ShardKey(f"{piece.name} {digest}", digest, WHOLE, self.model)

    def _hashed(self, files: Iterable[File]) -> Iterator[list[tuple[File, ShardKey | None]]]:
        keys: list[tuple[File, ShardKey | None]] = []
        size = 0
        for file in files:
            place = public_name(file.source if is_url(file.source) else os.path.abspath(file.source))  # noqa: PTH100
            try:
                digest = content_hash(file)
            except SkippedError as error:
                self.skips.add(error)
                continue
            keys.append((file, ShardKey(place, digest, WHOLE, self.model) if digest else None))
            size += file.size or 0
            if len(keys) == _FILES_A_QUERY or size >= _BYTES_A_QUERY:
                yield keys
                keys, size = [], 0
        yield keys

    def _finished(self, keys: Sequence[ShardKey]) -> set[ShardKey]:
        with self.engine.connect() as connection:
            return finished_shards(connection, keys)

    def _pass_over(self, what: str, size: int) -> None:
        self.counts[what] += 1
        self.passed_over(size)
