import pytest

from webapp.game.typed import InputError, parse_name, parse_rounds, parse_seed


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
