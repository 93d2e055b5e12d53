import pytest

from yinyi.korean.api import read_korean


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("CPU UN OECD YWCA", "씨피유 유엔 오이씨디 와이더블유씨에이"),
        ("NATO UNESCO RAM", "나토 유네스코 램"),
        ("IT 기업", "아이티 기업"),
        ("U.S.A", "유에스에이"),
        ("TOEIC JSON", "토익 제이슨"),
        ("10 am, Wi-Fi", "십 에이엠, 와이파이"),
        ("루이 XIV", "루이 십사"),
        ("dvd", "디브이디"),
        ("OpenAI", "오픈에이아이"),
        ("K-pop", "케이팝"),
        ("R&D", "알앤디"),
        ("C++와 C#", "씨 플러스플러스와 씨 샵"),
        ("Rocky II", "로키 투"),
        ("THE LAST MAN", "더 라스트 맨"),
        ("I love you", "아이 러브 유"),
        ("café", "카페"),
        ("ＴＶ", "티브이"),
        ("α와 β", "알파와 베타"),
        ("R&amp;B", "알앤비"),
        ("abc@test.com", "에이비씨 골뱅이 테스트 닷 컴"),
    ],
)
def test_latin_words(written, said):
    assert read_korean(written, "hangul") == said


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("file가 file와 file으로", "파일이 파일과 파일로"),
        ("game로 data으로", "게임으로 데이터로"),
        ("'file'는", "'파일'은"),
        ("game였다", "게임이었다"),
        ("game라는", "게임이라는"),
        ("3를 2을", "삼을 이를"),
        ("TV과학", "티브이과학"),
        ("TV이야기", "티브이이야기"),
        ("PC은행", "피씨은행"),
        ("사과을", "사과을"),
    ],
)
def test_only_particles_after_rewritten_words_agree(written, said):
    assert read_korean(written, "hangul") == said
