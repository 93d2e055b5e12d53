"""What a worker does for `mine`: from a shard, or a batch of stored pages, to rows for the database."""

from itertools import groupby
from operator import itemgetter

from yinyi.db.crawl.page_batch import PageBatch
from yinyi.jobs.execution.method import Method
from yinyi.jobs.execution.shards import Shard, Tally, mine_shard
from yinyi.lexicons.build.evidence import Evidence, pack_evidence


def mine_files(shard: Shard, method: Method) -> tuple[dict[int, list[Evidence]], Tally]:
    """The evidence of each piece, by its number. A piece of which nothing could be read is left out."""
    tally = Tally()
    evidence: dict[int, list[Evidence]] = {}
    for batch in mine_shard(shard, method, tally, details=True):
        for number, found in groupby(batch, itemgetter(0)):
            _, documents, mentions = zip(*found, strict=True)
            evidence.setdefault(number, []).append(pack_evidence(documents, mentions))
    for number in range(len(shard.pieces)):
        if number not in tally.damaged_pieces:
            evidence.setdefault(number, [])
    return evidence, tally


def mine_pages(batch: PageBatch, method: Method) -> tuple[Evidence, Tally]:
    documents = batch.documents()
    findings = method.mine(documents)
    return pack_evidence(documents, findings.mentions), Tally(len(documents), findings.drops)
