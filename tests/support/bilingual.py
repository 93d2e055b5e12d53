"""A made-up story in English and Chinese, in the formats that translations come in."""

import random

STORY = [
    ("Is that you, Marisa?", "是你吗，玛丽莎？"),
    ("Dorian sent me to fetch you from the castle.", "多里安派我来城堡接你。"),
    ("We sail for London with 12 ships at dawn.", "我们天一亮就带12艘船驶往伦敦。"),
    ("Does Captain Halloran know about the money?", "哈洛伦船长知道这笔钱吗？"),
    ("Nobody tells Halloran anything about the war.", "没人会把战争的事告诉哈洛伦。"),
    ("Then why should I trust Dorian?", "那我凭什么相信多里安？"),
    ("Because he saved Winterhold from the fire in 1848.", "因为他在1848年从大火中救下了凛冬堡。"),
    ("My name is Marisa Kendrick, and I bring a letter.", "我叫玛丽莎·肯德里克，我带来一封信。"),
    ("The road to Winterhold is closed until spring.", "通往凛冬堡的路要到春天才开。"),
    ("The last Kendrick left the island 30 years ago.", "最后一个肯德里克30年前就离开了这座岛。"),
    ("She was born in Winterhold, like her mother.", "她和母亲一样出生在凛冬堡。"),
    ("Give me the letter, Marisa.", "把信给我，玛莉莎。"),
]
NAMES = {("Marisa", "玛丽莎"), ("Dorian", "多里安"), ("Halloran", "哈洛伦"), ("Kendrick", "肯德里克")}
ENGLISH, CHINESE = zip(*STORY, strict=True)
UNRELATED = [
    "今天的天气很好，适合出门散步。",
    "超市里的水果又涨价了。",
    "请在下班前关掉电脑。",
    "他每天早上都去公园跑步。",
] * 3


def srt(lines, *, shift=0):
    def moment(seconds):
        return f"00:{seconds // 60:02}:{seconds % 60:02},000"

    cues = enumerate(lines, 1)
    return "\n".join(f"{n}\n{moment(5 * n + shift)} --> {moment(5 * n + 4 + shift)}\n{line}\n" for n, line in cues)


def html(lines, head=""):
    return f"<html><head><meta charset=utf-8>{head}</head><body>{''.join(f'<p>{line}</p>' for line in lines)}"


def ledger(size, seed=0):
    """Sentence pairs that share only their numbers."""
    draw = random.Random(seed)
    numbers = [(draw.randrange(10_000), draw.randrange(300), draw.randrange(1, 5)) for _ in range(size)]
    return [(f"Item {a} cost {b}{', and so on' * n}.", f"第{a}项花了{b}{'，如此这般' * n}。") for a, b, n in numbers]
