from yinyi.korean.normalise.hanja import HanjaTable
from yinyi.training.korean.hanja import learn, read_word_list

WORD_LIST = "#comment 락:樂: 악:樂: 음:音: 쾌:快: 원:園: 음악:音樂: 쾌락:快樂: 오락:娛樂: 낙원:樂園: 락원:樂園:"


def test_contexts_are_kept_only_where_the_rules_fail(tmp_path):
    learn(read_word_list(WORD_LIST.split())).save(tmp_path / "hanja.npz")
    table = HanjaTable.load(tmp_path / "hanja.npz")
    assert [table.read(run) for run in ("音樂園", "快樂", "樂園")] == ["음악원", "쾌락", "낙원"]
    assert {**table.before, **table.after, **table.words} == {"音樂": "악"}
