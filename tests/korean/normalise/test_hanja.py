import pytest

from yinyi.korean.api import read_korean


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("樂園 樂器 娛樂", "낙원 악기 오락"),
        ("老人 元老", "노인 원로"),
        ("比率 確率 統率", "비율 확률 통솔"),
        ("不可 不足", "불가 부족"),
        ("自動車 自轉車", "자동차 자전거"),
        ("金屬 金大中 金 대통령", "금속 김대중 김 대통령"),
        ("金大中大統領 金融委員會 金 長官", "김대중대통령 금융위원회 김 장관"),
        ("\uf9bf", "요"),
        ("新女性", "신여성"),
        ("3年 경제力", "삼 년 경제력"),
        ("\uf98c史", "역사"),
        ("学校 国家", "학교 국가"),
        ("人々", "인인"),
        ("學校은", "학교는"),
    ],
)
def test_readings(written, said):
    assert read_korean(written, "hangul") == said


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("역사(歷史)를", "역사를"),
        ("조선 후기 실학(實學)", "조선 후기 실학"),
        ("歷史(역사)는", "역사는"),
        ("이순신(李舜臣, 장군)", "이순신(장군)"),
        ("버락 오바마(Barack Obama)는", "버락 오바마는"),
        ("NASA(나사)은", "나사는"),
        ("아미(ARMY)이며", "아미이며"),
        ("베이징(北京)", "베이징(북경)"),
        ("세계보건기구(WTO)", "세계보건기구(더블유티오)"),
    ],
)
def test_a_gloss_is_dropped_only_if_it_repeats(written, said):
    assert read_korean(written, "hangul") == said
