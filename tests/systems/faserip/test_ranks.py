from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offpanel import Refusal, calculate
from offpanel.systems.faserip import SYSTEM, Odds

LADDER = SYSTEM.rulebook.rules().ladder


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Good", 10),
        ("gd", 10),
        ("Gd(14)", 14),
        ("Ty( 6)", 6),
        ("Ex20", 20),
        ("14", 14),
        ("Sh-0", 0),
        ("SHIFT x", 150),
        ("Monsterous", 75),
        ("C1k", 1000),
        ("CL3000", 3000),
    ],
)
def test_a_rank_as_people_type_it(text, number):
    assert LADDER.read(text) == (number, "")


def test_a_number_beats_its_code():
    assert LADDER.read("Gd(20)") == (20, "Gd(20) says Good, but 20 is Excellent. The number is used.")


@pytest.mark.parametrize(
    "text",
    [
        "Sh",
        "CL",
        "Fantastic",
        "",
        "-3",
        "Beyond",
        "Gd(x)",
        "1.5",
        "9" * 30,
        "Ex-1",
        "10-20",
        "2 0",
        "Gd(-14)",
    ],
)
def test_what_is_no_rank_number(text):
    with pytest.raises(Refusal):
        LADDER.number(text)


@given(st.text(max_size=12))
def test_any_text_is_a_rank_or_a_refusal(text):
    try:
        assert LADDER.number(text) >= 0
    except Refusal as refusal:
        assert str(refusal)


def test_the_edges_of_ranks():
    names = [
        LADDER.of(number).code for number in (0, 1, 7, 8, 15, 16, 62, 63, 125, 126, 350, 351, 999, 1000, 9999)
    ]
    assert " ".join(names) == "Sh0 Fe Ty Gd Gd Ex Am Mn Un ShX ShY ShZ ShZ CL1000 CL5000"


@pytest.mark.parametrize(
    ("rank", "shift", "column"),
    [
        ("Ex", -3, "Poor"),
        ("Fe", -4, "Shift 0"),
        ("Un", 9, "Shift Z"),
        ("CL1000", -1, "Class 1000"),
        ("Beyond", -1, "Beyond"),
    ],
)
def test_shifts_stop_and_class_ranks_never_shift(rank, shift, column):
    assert calculate(Odds(rank, shift)).column == column


def test_the_odds_are_those_of_counting_every_roll():
    for rank in LADDER.ranks:
        chances = calculate(Odds(rank.name))
        for colour, chance in chances.exactly.items():
            assert chance == Fraction(sum(rank.colour(die) == colour for die in range(1, 101)), 100)
    assert calculate(Odds("Pr")).at_least == {
        "green": Fraction(9, 20),
        "yellow": Fraction(3, 20),
        "red": Fraction(1, 100),
    }


@pytest.mark.parametrize(("intensity", "need"), [("Ex", "green"), ("Rm", "yellow"), ("In", "red")])
def test_an_intensity_sets_the_colour(intensity, need):
    assert calculate(Odds("Rm", intensity=intensity)).need == need
