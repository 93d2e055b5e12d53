import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.korean.api import read_korean
from yinyi.korean.pronounce.phonemes import from_jamo, to_jamo
from yinyi.korean.syllables import split

WORDS = st.text(st.characters(min_codepoint=ord("가"), max_codepoint=ord("힣")), min_size=1, max_size=5)
CASES = """
희망을 가져요 | 히망을 가저요
부엌과 닭을 | 부억꽈 달글
맑게 맑다 | 말께 막따
좋아요, 많고 싫네 | 조아요, 만코 실레
솥이 닫혀 | 소치 다처
옷 안 | 오 단
겉옷이 | 거도시
있어요 | 이써요
국물 독립 | 궁물 동닙
난로 생산량 | 날로 생산냥
신을 신고 간다 | 시늘 신꼬 간다
경찰에 신고를 | 경차레 신고를
머리를 감다 | 머리를 감따
갈등과 발견 | 갈뜽과 발견
갈 곳이 없다 | 갈 꼬시 업따
할 수 있다 | 할 쑤 읻따
먹을 것 | 머글 껃
책을 사다 | 채글 사다
작품을 사다 | 작푸믈 사다
역할 분담 | 여칼 분담
모를 수도 | 모를 쑤도
할수록, 할게 | 할쑤록, 할께
사람들과 | 사람들과
사건이 가능성을 | 사꺼니 가능썽을
눈송이가 물고기 | 눈쏭이가 물꼬기
산보다 | 산보다
웅덩이 불고기 | 웅덩이 불고기
색연필 솔잎 | 생년필 솔립
한 일 | 한 닐
받을 예정 | 바들 예정
태평양 | 태평양
마신다는, 안다고, 껴안다 | 마신다는, 안다고, 껴안따
외인부대 | 외인부대
'꽃'이 | '꼬'치
꽃, 이 | 꼳, 이
1등 8개 | 일 뜽 여덜 깨
16 | 심뉵
1.5 | 일 쩜 오
"""


@pytest.mark.parametrize(("written", "said"), [line.split(" | ") for line in CASES.strip().splitlines()])
def test_standard_rules(written, said):
    assert read_korean(written) == said


@given(WORDS)
def test_syllables_are_kept_and_only_seven_codas_are_said(word):
    said = read_korean(word)
    assert len(said) == len(word)
    assert {split(syllable).coda for syllable in said} <= set("-ㄱㄴㄷㄹㅁㅂㅇ")


def test_phonemes():
    assert read_korean("한국어, 신라!", symbols="ipa") == "hanɡuɡʌ, ɕilla!"
    assert read_korean("앞", symbols="jamo") == "\u1161\u11b8"


@given(WORDS)
def test_jamo_turn_back_into_the_word(word):
    assert from_jamo(to_jamo(word)) == word


def test_jamo_that_make_no_syllable_are_refused():
    assert from_jamo("\u1100\u1100\u1161") == ""
