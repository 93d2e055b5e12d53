"""What a worker does for `mine`: from a shard, or a batch of stored pages, to rows for the database."""

from itertools import groupby
from operator import itemgetter

from yinyi.db.crawl.page_batch import PageBatch
from yinyi.jobs.execution.shards import BatchMiner, Shard, ShardCounts, mine_shard
from yinyi.lexicons.build.evidence import Evidence, pack_evidence


def mine_files(shard: Shard, miner: BatchMiner) -> tuple[dict[int, list[Evidence]], ShardCounts]:
    """The evidence of each piece, by its number. A piece of which nothing could be read is left out."""
    counts = ShardCounts()
    evidence: dict[int, list[Evidence]] = {}
    for batch in mine_shard(shard, miner, counts, details=True):
        for number, found in groupby(batch, itemgetter(0)):
            _, documents, mentions = zip(*found, strict=True)
            evidence.setdefault(number, []).append(pack_evidence(documents, mentions))
    for number in range(len(shard.pieces)):
        if number not in counts.damaged_pieces:
            evidence.setdefault(number, [])
    return evidence, counts


def mine_pages(batch: PageBatch, miner: BatchMiner) -> tuple[Evidence, ShardCounts]:
    documents = batch.documents()
    findings = miner.mine(documents)
    return pack_evidence(documents, findings.mentions), ShardCounts(len(documents), findings.drops)
