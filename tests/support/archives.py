"""Small archives and corpora, written by hand so that the readers are not tested against themselves."""

import gzip
import json
import random

PAIRS = [("Obama", "歐巴馬"), ("Clinton", "柯林頓"), ("Robinson", "羅賓遜"), ("Anderson", "安德森"), ("Martin", "馬丁")]


def warc_record(kind, url, content, content_type):
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2024-05-18T01:58:10Z\r\n"
        f"Content-Type: {content_type}\r\nContent-Length: {len(content)}\r\n\r\n"
    )
    return head.encode() + content + b"\r\n\r\n"


def response_record(url, body, headers="Content-Type: text/html", status="200 OK"):
    content = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body
    return warc_record("response", url, content, "application/http; msgtype=response")


def wat_record(url, links, title=""):
    page = {"Head": {"Title": title}, "Links": [{"path": "A@/href", "url": href, "text": text} for href, text in links]}
    content = {"Envelope": {"Payload-Metadata": {"HTTP-Response-Metadata": {"HTML-Metadata": page}}}}
    return warc_record("metadata", url, json.dumps(content).encode(), "application/json")


def gzipped_one_by_one(records):
    return b"".join(gzip.compress(record, 1) for record in records)


def news_lines(count, filler=0, seed=0):
    """JSON Lines with one pair in each record, and `filler` bytes that no compressor shrinks much."""
    chance = random.Random(seed)
    for number in range(count):
        latin, native = PAIRS[number % len(PAIRS)]
        text = f"第{number}天，美國學者{native}（{latin}）表示同意。"
        record = {"id": f"doc-{number}", "text": text, "filler": chance.randbytes(filler // 2).hex()}
        yield json.dumps(record, ensure_ascii=False).encode() + b"\n"
