"""Numbers, dates and dice as people type them."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offpanel import Refusal
from offpanel.core.amounts import read_number
from offpanel.core.dates import read_date
from offpanel.core.dice import read_faces
from offpanel.core.text import figure, percent


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,200", 1200),
        ("+3", 3),
        (".5", Fraction(1, 2)),
        ("-1 1/4", Fraction(-5, 4)),
        ("1¼", Fraction(5, 4)),
        ("4/2", 2),
    ],
)
def test_numbers(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("text", ["", "-", "1,5", "1/0", "1e9", "nan", "1.2.3", "2²", "9" * 50])
def test_what_is_no_number(text):
    with pytest.raises(Refusal):
        read_number(text)


@given(st.fractions(-(10**9), 10**9, max_denominator=1000))
def test_a_figure_reads_back(number):
    assert read_number(figure(number)) == number


@pytest.mark.parametrize("read", [read_number, read_date, lambda text: read_faces(text, 10, 2)])
@given(text=st.text("0123456789 ,./-:Jan¼²٣", max_size=14) | st.text(max_size=8))
def test_any_text_gives_a_value_or_a_refusal(read, text):
    try:
        assert read(text) is not None
    except Refusal as refusal:
        assert str(refusal)


def test_a_zero_is_ten_on_a_d10():
    assert read_faces("0, 8", 10, 2) == (10, 8)


def test_a_percentage_never_rounds_to_a_certainty():
    chances = [0, Fraction(1, 10**6), Fraction(1, 3), 1 - Fraction(1, 10**6), 1]
    assert list(map(percent, chances)) == ["0%", "under 0.1%", "33.3%", "over 99.9%", "100%"]
