import pytest

from webapp.analysis.strategies import parse_strategy
from webapp.classroom.codes import clean_code
from webapp.game.typed import (
    InputError,
    parse_again,
    parse_move,
    parse_name,
    parse_rounds,
    parse_seed,
)
from webapp.game.typed_cards import parse_cards


@pytest.mark.parametrize(
    "name",
    [
        "O'Neil",
        "Anne-Marie",
        "José",
        "李雷",
        "محمد",
        "ज़ोया",
        "👩‍👩‍👧",
        "علی\u200cرضا",
        "Dealer",
        "x" * 32,
    ],
)
def test_names_in_any_script(name):
    assert parse_name(f" {name}\u00a0\n") == name


def test_an_accent_counts_the_same_however_it_was_typed():
    assert parse_name("e\u0301" * 32) == "é" * 32


@pytest.mark.parametrize(
    ("name", "message"),
    [
        *[(f"Bob{gap}Brown", "ERROR Must only be 1 word") for gap in " \t\n\u00a0\u3000\u200b"],
        ("", "ERROR Must only be 1 word"),
        ("   ", "ERROR Must only be 1 word"),
        ("x" * 33, "ERROR Must be at most 32 characters"),
        *[
            (f"B{bad}b", "ERROR Must not contain control characters")
            for bad in "\0\x1b\u202e\uffff"
        ],
        *[(blank, "ERROR Must have a visible character") for blank in "\u200b\u200d\u3164\u0301"],
    ],
)
def test_bad_names(name, message):
    with pytest.raises(InputError) as raised:
        parse_name(name)

    assert str(raised.value) == message


@pytest.mark.parametrize("text", ["1234", " 1234 ", "+1234", "1,234", "1 234", "01234", "١٢٣٤"])
def test_numbers_as_people_type_them(text):
    assert parse_seed(text) == 1234


@pytest.mark.parametrize("text", ["-1", "1.234", "1,5", "1e3", "²", "five", str(2**32), "9" * 5000])
def test_bad_seeds_are_named(text):
    with pytest.raises(InputError) as raised:
        parse_seed(text)

    assert f"“{text[:24]}" in str(raised.value)
    assert len(str(raised.value)) < 120


def test_blank_means_the_default():
    assert (parse_seed(" "), parse_rounds(" ")) == (None, 1)


MARKS = "\u200e\u200f\u061c\u202a\u202b\u202c\u2066\u2067\u2068\u2069"


def wide(text):
    return "".join("\u3000" if char == " " else chr(ord(char) + 0xFEE0) for char in text)


@pytest.mark.parametrize("mark", MARKS, ids=ascii)
def test_a_pasted_name_loses_its_direction_marks_and_keeps_its_joiner(mark):
    assert parse_name(f"{mark}سلمى {mark}") == "سلمى"
    assert parse_name(f"علی\u200c{mark}رضا") == "علی\u200cرضا"


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_move, "Stand"),
        (parse_again, "yes"),
        (parse_seed, "1,000"),
        (parse_cards, "K, 7."),
        (parse_strategy, "Best"),
        (clean_code, "k7m-p4x"),
    ],
)
def test_every_parser_reads_wide_letters_and_pasted_marks_alike(parse, text):
    for typed in (wide(text), f"{MARKS}\u00a0{text[0]}\u200f{text[1:]}\u200b{MARKS}"):
        assert parse(typed) == parse(text)


def test_a_name_keeps_its_wide_letters():
    assert parse_name(wide("Bob")) == wide("Bob")


@pytest.mark.parametrize("text", ["K, 7.", "(K, 7)", "{K; 7}", "K. 7.", "K\u30017\u3002"])
def test_cards_in_a_sentence_or_in_brackets(text):
    assert parse_cards(text) == parse_cards("K 7")


def test_a_full_stop_within_a_number_is_not_guessed_at():
    with pytest.raises(InputError, match="is not a card"):
        parse_cards("10.6")


def test_a_refused_name_that_is_sent_again_is_refused_again(lesson):
    refused = lesson.join("B\u202eob")

    assert refused.submit("#name-form").error == refused.error
    assert lesson.join("\u200fسلمى x").submit("#name-form").status == 422
    assert lesson.join("\u200fسلمى").text("#own-name") == "سلمى"
