"""Which pieces of which files are still to be mined, by the markers that finished ones leave in the database."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace

from sqlalchemy import Engine

from yinyi.db.engine.transactions import patiently
from yinyi.db.lexicon.files import STREAM
from yinyi.db.lexicon.shards import ShardKey, finished_shards
from yinyi.documents.document import SkippedError
from yinyi.documents.skips import Skips
from yinyi.documents.streams.cutting import cut
from yinyi.documents.streams.files import File, content_hash, hash_of
from yinyi.documents.streams.opening import is_url
from yinyi.documents.streams.pieces import WHOLE, Block, Piece
from yinyi.jobs.execution.shards import grouped
from yinyi.jobs.steps.mining_tasks import KeyedShard
from yinyi.lexicons.build.moves import machine_of, stamp_of

_FILES_A_QUERY = 500
_BYTES_A_QUERY = 32 << 20


class FileLedger:
    """One run's account of its files. Each piece has a marker, and that of `WHOLE` says that a file is done."""

    def __init__(self, engine: Engine, model: str, skips: Skips, passed_over: Callable[[int], None]) -> None:
        self.engine, self.model, self.skips, self.passed_over = engine, model, skips, passed_over
        self.counts: Counter[str] = Counter()
        self._machine = machine_of(engine)
        self._files: dict[str, list[ShardKey]] = {}
        """By content, the files that have it."""
        self._finished_contents: set[str] = set()
        self._begun: dict[tuple[str, str], ShardKey] = {}

    @property
    def finished_files(self) -> list[ShardKey]:
        """The files whose present content is wholly mined, by this run or an earlier one."""
        return [key for content in self._finished_contents for key in self._files[content]]

    def unfinished(self, files: Mapping[str, File], *, send_local: bool) -> Iterator[KeyedShard]:
        """The shards that these files, by their places, still need."""
        for shard in grouped(self._unfinished_pieces(files, send_local)):
            keys = (None if _ends_a_file(each) else self._begun.get((each.name, each.span)) for each in shard.pieces)
            yield KeyedShard(shard.pieces, tuple(keys))

    def finish(self, shard: KeyedShard, unreadable: Collection[int]) -> list[ShardKey]:
        """Take note of a shard that is committed, in order. Returns the markers of the large files that it ends."""
        ended = []
        for number, piece in enumerate(shard.pieces):
            key = self._begun.pop((piece.name, piece.span), None)
            if key is None or key.span != WHOLE or number in unreadable:
                continue
            if _ends_a_file(piece):
                if any(name == piece.name for name, _ in self._begun):
                    continue  # An earlier piece was lost with its workers.
                ended.append(key)
            self._files.setdefault(key.content_hash, [key])
            self._finished_contents.add(key.content_hash)
        return ended

    def _unfinished_pieces(self, files: Mapping[str, File], send_local: bool) -> Iterator[Piece]:
        for keys in self._hashed(files):
            finished = self._finished([key for _, key in keys if key])
            for file, key in keys:
                if key and not self._is_new(key, finished):
                    self._pass_over("unchanged files", file.size or 0)
                    continue
                self.counts["files"] += 1
                for piece in cut(file, send_local=send_local):
                    own = self._key_of(piece, key)
                    if own and own.id in (finished if key else self._finished([own])):
                        self._pass_over("finished shards", piece.size)
                        continue
                    if own:
                        self._begun[piece.name, piece.span] = own
                    yield piece

    def _is_new(self, key: ShardKey, finished: Collection[int]) -> bool:
        """Take note of a file, and say whether it is the first with a content that is still to be mined."""
        copies = self._files.setdefault(key.content_hash, [])
        copies.append(key)
        if key.id in finished:
            self._finished_contents.add(key.content_hash)
        return len(copies) == 1 and key.id not in finished

    def _key_of(self, piece: Piece, file: ShardKey | None) -> ShardKey | None:
        """A piece's marker. A stream has no hash until it ends, so each of its blocks is a file of its own."""
        if file:
            return file if piece.span == WHOLE else replace(file, span=piece.span)
        return ShardKey(STREAM, hash_of([piece.data]), WHOLE, self.model) if isinstance(piece, Block) else None

    def _hashed(self, files: Mapping[str, File]) -> Iterator[list[tuple[File, ShardKey | None]]]:
        keys: list[tuple[File, ShardKey | None]] = []
        size = 0
        for place, file in files.items():
            # A name that is not stored as it is written cannot be looked for again.
            stamp = None if is_url(file.source) else stamp_of(place)
            try:
                digest = content_hash(file)
            except SkippedError as error:
                self.skips.add(error)
                continue
            machine = self._machine if stamp else None
            keys.append((file, ShardKey(place, digest, WHOLE, self.model, machine, stamp) if digest else None))
            size += file.size or 0
            if len(keys) == _FILES_A_QUERY or size >= _BYTES_A_QUERY:
                yield keys
                keys, size = [], 0
        yield keys

    def _finished(self, keys: Collection[ShardKey]) -> set[int]:
        def look_up() -> set[int]:
            with self.engine.connect() as connection:
                return finished_shards(connection, [key.known_file.content_id for key in keys], self.model)

        return patiently(self.engine, look_up) if keys else set()

    def _pass_over(self, what: str, size: int) -> None:
        self.counts[what] += 1
        self.passed_over(size)


def _ends_a_file(piece: Piece) -> bool:
    """Whether this is the empty piece that ends a large file. Its marker waits for the others, so no worker sets it."""
    return type(piece) is Piece
