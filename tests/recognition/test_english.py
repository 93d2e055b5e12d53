import random

import pytest

from yinyi.recognition.english.finder import english_referents


def found(text):
    return "|".join(referent.text for referent in english_referents(text))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("US President Donald Trump spoke on Monday.", "US|Donald Trump"),
        ("He met Secretary of State Mike Pompeo and Moon Jae-in.", "Mike Pompeo|Moon Jae-in"),
        ("Then Mrs May called Bashar al-Assad.", "May|Bashar al-Assad"),
        ("Police said the Japanese firm left in May.", ""),
        ("The Bank of England and Zorbin University's staff agreed.", "Bank of England|Zorbin University"),
        ("A London-based group backed the Russia-Ukraine talks.", "London|Russia|Ukraine"),
        ("They won the Ryder Cup before Hurricane Florence came.", ""),
        ("Why Zorbin Is Leaving The Big City\nThe move was made by Ann Zorbin.", "Ann Zorbin"),
        ("It hit the Southern District of New York.", "Southern District of New York"),
        ("It hit the Gulf Coast of the U.S. As it did, we left.", "Gulf Coast of the U.S."),
        ("And I said YOU AGREE, but the WHO did not.", "WHO"),
    ],
)
def test_names_are_cut_out_of_their_titles_and_neighbours(text, names):
    assert found(text) == names


def test_a_short_mention_joins_the_full_name_last_before_it():
    text = "Johnson visit\nWe saw Boris Johnson. Johnson left. Then Magic Johnson came, and Johnson sang."
    assert [(each.text, len(each.occurrences)) for each in english_referents(text)] == [
        ("Boris Johnson", 3),
        ("Magic Johnson", 2),
    ]


def test_a_family_s_surname_stands_by_itself():
    text = "We saw Jane Zorbin, Mary Zorbin and Lydia Zorbin. Mr. Zorbin said the Zorbins were well."
    assert [(each.text, len(each.occurrences)) for each in english_referents(text)][-1] == ("Zorbin", 2)


@pytest.mark.parametrize(("text", "kind"), [("It rained in Jordan.", "place"), ("Mr Jordan said so.", "person")])
def test_the_words_around_a_name_tell_its_type(text, kind):
    assert [each.type for each in english_referents(text)] == [kind]


def test_any_run_of_words_gives_spans_that_hold_their_names():
    words = [
        "Mr.",
        "of",
        "the",
        "and",
        "Bank",
        "U.S.",
        "al-Assad",
        "King",
        "May",
        "'s",
        "I",
        "New",
        "York-based",
        "St.",
        "O'Neil",
        "&",
        "Inc",
        "Jr.",
        "South",
        "Korean",
        ".",
        "\n",
        '"',
        "of",
    ]
    chance = random.Random(0)
    for _ in range(400):
        text = " ".join(chance.choices(words, k=chance.randint(1, 12)))
        spans = sorted(each for referent in english_referents(text) for each in referent.occurrences)
        assert all(text[start:end] == written != "" for start, end, written in spans), text
