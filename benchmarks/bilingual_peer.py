"""eflomal, handed sentence pairs and names, gives each name its commonest aligned span. It runs in the peers' venv."""

import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import eflomal
import jieba

_WORD = re.compile(r"\w+(?:['’](?!s\b)\w+)*|\S")


def main(task: Path, answers: Path) -> None:
    rows, names = json.loads(task.read_text("utf-8"))
    latins = [_WORD.findall(latin.lower()) for latin, _ in rows]
    natives = [[word for word in jieba.lcut(native) if word.strip()] for _, native in rows]
    with tempfile.NamedTemporaryFile("r") as forward, tempfile.NamedTemporaryFile("r") as reverse:
        sides = ([" ".join(words) + "\n" for words in side] for side in (latins, natives))
        eflomal.Aligner().align(*sides, links_filename_fwd=forward.name, links_filename_rev=reverse.name)
        links = [{*own.split(), *other.split()} for own, other in zip(forward, reverse, strict=True)]
    wanted = defaultdict(list)
    for name in names:
        words = _WORD.findall(name.lower())
        wanted[words[0]].append((name, words))
    spans: dict[str, Counter[str]] = defaultdict(Counter)
    for latin, native, linked in zip(latins, natives, links, strict=True):
        for at, first in enumerate(latin):
            for name, words in wanted.get(first, ()):
                pairs = (map(int, link.split("-")) for link in linked if latin[at : at + len(words)] == words)
                if own := [j for i, j in pairs if at <= i < at + len(words)]:
                    spans[name]["".join(native[min(own) : max(own) + 1])] += 1
    answers.write_text(json.dumps({name: found.most_common(1)[0][0] for name, found in spans.items()}), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
