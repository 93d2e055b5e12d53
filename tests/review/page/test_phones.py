import pytest

from tests.review.page.desks import PUTIN

IN_REACH = """(elements) => elements.filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && right > left;
  return !inside || !each.contains(document.elementFromPoint((left + right) / 2, bottom - 4));
}).map((each) => each.textContent)"""


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_a_sentence_and_every_action_are_in_reach(lexicon, visit, width, height):
    desk = visit(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
    desk.shows(PUTIN)
    usual = "figure:first-child blockquote, #toolbar .main button, nav button, #more-filters"
    assert desk.page.locator(usual).evaluate_all(IN_REACH) == []
    desk.page.get_by_text("More", exact=True).tap()
    desk.see("#toolbar button:visible").to_have_count(24)
    assert desk.page.locator(f"{usual}, #toolbar button").evaluate_all(IN_REACH) == []
    desk.page.get_by_title("Accept a whole name and its words").tap()
    assert desk.verdicts() == {"蒲亭": "verified"}
