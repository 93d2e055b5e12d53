import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.korean.api import read_korean
from yinyi.korean.numbers.numerals import DIGITS, sino

CASES = """
0 | 영
110,000,001 | 일억 천만 일
1억 1만 원 | 일억 일만 원
5천여 명 | 오천여 명
21명 | 스물한 명
100명 | 백 명
3개월 | 삼 개월
2시간 30분 | 두 시간 삼십 분
13시 | 십삼 시
제3장 | 제삼 장
1번째와 20번째 | 첫 번째와 스무 번째
2째 | 둘째
3번 출구 | 삼 번 출구
3번 읽었다 | 세 번 읽었다
30대 남자 | 삼십 대 남자
3대 요소 | 삼 대 요소
차량 3대 | 차량 세 대
송신기가 2대 있다 | 송신기가 두 대 있다
98학번 | 구팔 학번
2024-06-01 | 이천이십사 년 유월 일 일
2024. 10. 9. | 이천이십사 년 시월 구 일.
6·25 전쟁 | 육이오 전쟁
3.1절 | 삼일절
1·2위 | 일·이 위
오후 3:05 | 오후 세 시 오 분
2:1로 이겼다 | 이 대 일로 이겼다
3/4 | 사분의 삼
1½컵 | 일과 이분의 일 컵
2/4분기 | 이사분기
0.05 | 영 점 영오
v1.2.3 | 브이 일 점 이 점 삼
3~4개 | 세 개에서 네 개
10~20% | 십에서 이십 퍼센트
3~5만 원 | 삼만에서 오만 원
2~30대 | 이십에서 삼십 대
-5 | 마이너스 오
-5℃ | 영하 오 도
1+2=3 | 일 더하기 이는 삼
$3.5M | 삼백오십만 달러
₩1,500을 | 천오백 원을
€20을 | 이십 유로를
100km/h | 시속 백 킬로미터
84㎡ | 팔십사 제곱미터
5mg/dL | 오 밀리그램 퍼 데시리터
10² | 십의 제곱
02-123-4567 | 공이 일이삼 사오육칠
041(334)7112 | 공사일 삼삼사 칠일일이
119에 신고 | 일일구에 신고
007 | 공공칠
147-23번지 | 백사십칠 다시 이십삼 번지
MP3 | 엠피쓰리
3D | 쓰리디
A4용지 | 에이포 용지
G20 | 지 이십
제2FM | 제이 에프엠
어벤져스2 | 어벤져스투
1st | 퍼스트
10/30/2024 | 이천이십사 년 시월 삼십 일
29/12/2000 | 이천 년 십이월 이십구 일
1.5.2024 | 이천이십사 년 오월 일 일
3/4(월) | 삼월 사 일 월요일
3월 3일(日) | 삼월 삼 일 일요일
1월1일(월)~3일(수)은 | 일월 일 일 월요일에서 삼 일 수요일은
5~9일(월~금) | 오에서 구 일 월요일에서 금요일
NT$100 | 백 대만 달러
100 CHF | 백 스위스 프랑
CAD 2개 | 캐드 두 개
인증번호: 482913 | 인증번호: 사팔이구일삼
마지막 4자리 7890 | 마지막 네 자리 칠팔구공
등번호 10 | 등번호 십
긴급전화 112 | 긴급전화 일일이
신고 112건 | 신고 백십이 건
코로나19로 | 코로나 일구로
코로나 19명 | 코로나 열아홉 명
플러스3도 | 플러스 삼 도
1m85cm | 일 미터 팔십오 센티미터
3kg200g | 삼 킬로그램 이백 그램
2과3/4L | 이와 사분의 삼 리터
(987) 654-3210 | 구팔칠 육오사 삼이일공
321.654.0987 | 삼이일 육오사 공구팔칠
１２３ | 백이십삼
"""


@pytest.mark.parametrize(("written", "said"), [line.split(" | ") for line in CASES.strip().splitlines()])
def test_numbers_by_context(written, said):
    assert read_korean(written, "hangul") == said


@given(st.integers(1, 10**24 - 1))
def test_sino_korean_words_add_up_to_the_number(number):
    total = 0
    for group, myriad in re.findall("([^ 만억조경해]*)([만억조경해]?)", sino(str(number))):
        places = re.findall("([일이삼사오육칠팔구]?)([천백십]?)", group)
        value = sum(DIGITS.index(d or "일") * 10 ** " 십백천".index(p or " ") for d, p in places if d or p)
        total += (value or bool(myriad)) * 10_000 ** " 만억조경해".index(myriad or " ")
    assert total == number
