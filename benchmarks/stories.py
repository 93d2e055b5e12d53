"""`names` and `check` on one story and on a novel: `python -m benchmarks.stories`. Commands include their start-up."""

import tarfile
import tempfile
from functools import partial
from pathlib import Path

import yinyi
from benchmarks.measure import YINYI, report, time_call, time_command
from benchmarks.slips import translations
from yinyi.training.shared_data import DATA


def main() -> None:
    # A story with an unknown name is the slow case, as it needs the speller.
    unknown = (
        each for each in translations() if each[2] and any("by sound" in name.evidence for name in yinyi.names(each[0]))
    )
    english, chinese, _ = max(unknown, key=lambda story: len(story[0]))
    with (
        tempfile.TemporaryDirectory() as name,
        tarfile.open(DATA / "bilingual" / "pride-and-prejudice.tar.xz") as novel,
    ):
        folder = Path(name)
        novel.extractall(folder, filter="data")
        story, draft = folder / "story.txt", folder / "draft.txt"
        story.write_text(english, "utf-8")
        draft.write_text(chinese, "utf-8")
        original, translation = sorted(folder.glob("*/*.txt"))
        commands = {
            "names, an English story": (["names", story], 1),
            "names, a Chinese story": (["names", draft], 1),
            "check, a story": (["check", draft, "--region", "cn"], 1),
            "check, a story beside its source": (["check", draft, "--source", story], None),
            "names, an English novel": (["names", original], 3),
            "names, a Chinese novel": (["names", translation], 3),
            "check, a novel": (["check", translation, "--region", "cn"], 3),
        }
        for work, (arguments, target) in commands.items():
            cost = time_command([*YINYI, *arguments], repeats=2)
            report(f"{work} ({cost.cpu:.2f} CPU)", cost.wall, "s", at_most=target)
    calls = {
        "names, an English story": partial(yinyi.names, english),
        "names, a Chinese story": partial(yinyi.names, chinese),
        "check, a story": partial(yinyi.check, chinese, region="cn"),
        "check, a story beside its source": partial(yinyi.check, chinese, source=english),
    }
    for work, call in calls.items():
        cost = time_call(call)
        report(f"{work}, models loaded ({1000 * cost.cpu:.0f} CPU)", 1000 * cost.wall, "ms", at_most=100)


if __name__ == "__main__":
    main()
