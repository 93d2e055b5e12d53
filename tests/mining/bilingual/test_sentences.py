import pytest

from tests.support.bilingual import CHINESE, ENGLISH, ledger
from yinyi.mining.bilingual.sentences import align_sentences, split_sentences
from yinyi.mining.miner import load_miner
from yinyi.text.scripts import HAN


def aligned(latins, natives):
    beads = align_sentences(latins, natives, HAN, "zh", load_miner())
    return {(" ".join(latins[b.first : b.last]), "".join(natives[b.start : b.end])) for b in beads}


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Darcy met J. R. Smith.", "“Is it you?” she asked.", "It cost 3.5 pounds!"],
        ["他说：“走吧！”", "她没有回答。"],
    ],
)
def test_sentences_end_at_their_marks_but_not_at_abbreviations(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_two_sentences_may_be_one():
    natives = [*CHINESE[:2], CHINESE[2] + CHINESE[3], *CHINESE[4:]]
    assert {(" ".join(ENGLISH[2:4]), natives[2]), (ENGLISH[-1], CHINESE[-1])} <= aligned(ENGLISH, natives)


def test_a_long_text_with_an_omitted_and_a_moved_passage():
    pairs = ledger(1500)
    translated = [*pairs[:200], *pairs[900:1100], *pairs[350:900], *pairs[1100:]]
    found = aligned([latin for latin, _ in pairs], [native for _, native in translated])
    assert len(found & set(translated)) >= 0.98 * len(translated)
    assert len(found - set(translated)) <= 10


@pytest.mark.parametrize(("latins", "natives"), [(0, 5), (5, 0), (1, 1), (1, 700), (700, 1), (3000, 60), (60, 3000)])
def test_sides_of_any_sizes(latins, natives):
    pairs = ledger(max(latins, natives))
    found = aligned([latin for latin, _ in pairs[:latins]], [native for _, native in pairs[:natives]])
    assert len(found & set(pairs)) >= min(latins, natives) - 2
