from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.analysis import odds
from webapp.game import Deck
from webapp.game.notation import read_cards
from webapp.game.typed import InputError
from webapp.game.typed_cards import parse_cards

some_cards = st.lists(st.sampled_from(Deck().deck), unique=True)


@pytest.mark.parametrize(
    "text",
    [
        *["10S,AH", " 10s  ah ", "10S, Ah,", "10S;AH", "10S\tAH\r\n", "10S\u3001AH"],
        *["10♠\ufe0f A♥", "10♤ A❤\ufe0f", "10 ♠ A ♥", "10 S A H", "\ufeff10S\u00a0AH"],
        *["10 A", "T a", "10-A", "10/A", "10+A", "10A", "ta", "10 AH", "10sA"],
        *["10sah", "TsAh", "10♠A♥", "\uff11\uff10\uff33\uff0c\uff21\uff28"],
        *["10 of Spades, Ace of Hearts", "10 of Spades and A of Hearts", "ten & ace"],
        *["TEN OF SPADES ace heart", "[10 of Spades, A of Hearts]", "10spades Ahearts"],
    ],
)
def test_cards_as_people_type_them(text):
    assert parse_cards(text) == read_cards("10S AH")


@given(some_cards, st.sampled_from(["code", "long_name"]), st.sampled_from([" ", ",", ", ", ";"]))
def test_whatever_we_print_reads_back(cards, spelling, between):
    assert list(parse_cards(between.join(getattr(card, spelling) for card in cards))) == cards
    assert list(parse_cards("".join(card.code for card in cards))) == cards
    assert list(parse_cards(str(cards))) == cards


@given(some_cards, st.sets(st.integers(0, 51)))
def test_bare_ranks_get_unused_suits_and_named_cards_stay(cards, bare):
    typed = [card.short_rank if place in bare else card.code for place, card in enumerate(cards)]
    found = parse_cards(" ".join(typed))

    assert len(set(found)) == len(cards)
    assert all(
        word in (card.code, card.short_rank) for word, card in zip(typed, found, strict=True)
    )


def test_a_link_with_bare_ranks_always_deals_the_same_cards(browser):
    page = browser.start("Bob", cards="10 6 K 7")

    assert page.player.hand == "Bob's hand: 10 of Spades, 6 of Hearts"
    assert page.dealer.hand == "Dealer's hand: King of Diamonds, 7 of Clubs"


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("a 10", [1, 10]),
        ("A and 6", [1, 6]),
        ("2 8s", [2, 8]),
        ("two eight", [2, 8]),
        ("a 10 k 7", [1, 10, 13, 7]),
        ("A 10, K 7", [1, 10, 13, 7]),
        ("a,10,a,6", [1, 10, 1, 6]),
        ("6 and a", [6, 1]),
        ("ace king", [1, 13]),
    ],
)
def test_what_is_no_article_or_count_keeps_its_meaning(text, ranks):
    assert [card.rank for card in parse_cards(text)] == ranks


def test_a_bare_rank_leaves_the_other_hand_its_cards():
    assert odds("K K", "KS KH") == odds("KS KH", "K K") == odds("KC KD", "KS KH")
    with pytest.raises(ValueError, match="a fifth Ace"):
        odds("A A A", "A A")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("K K KS K king", "a fifth King"),
        ("7C 7 of clubs", "7C is repeated"),
        ("1 6", "Write A for an Ace"),
        *[(number, "not the total") for number in ("11", "16", "20", "22", "106", "210")],
        *[(run, "more than one way") for run in ("AKs", "K7d")],
        ("\u041aS", "the Cyrillic letter “\u041a”"),
        ("10\u0397", "the Greek letter “\u0397”"),
        ("10 of Cups", "“10 of Cups” is not a card"),
        *[
            (count, "is a count, not a card.*: 8 8")
            for count in ("two 8s", "Two 10's", "K, three 7s", "two kings", "2 sixes", "jacks")
        ],
        ("a pair of 8s", "is a count"),
        *[
            (article, "may mean one card or an Ace.*: 10 6")
            for article in ("a 10 and a 6", "A 10, a 6", "10 and a 6", "a K & 6", "an ace, 6")
        ],
        *[
            (article, "may mean one card")
            for article in ("a king", "a 10 of spades", "a 9 and 2 3")
        ],
        ("10S H", "“10S H” is not a card"),
        ("K S10", "“S10” is not a card"),
        ("K, S", "“S” is not a card"),
        ("10.6", "“10.6” is not a card"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(text)


@given(st.text() | st.text("10269atjkqcdhs♠\u017f\u212a of,"))
def test_any_text_gives_different_cards_or_a_message(text):
    with suppress(InputError):
        cards = parse_cards(text)
        assert len(set(cards)) == len(cards)
