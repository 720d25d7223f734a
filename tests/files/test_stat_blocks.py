"""FASERIP stat blocks, in each layout."""

import pytest

from offpanel import Refusal

NUMBERS = [10, 20, 6, 30, 40, 50, 4]
LAYOUTS = {
    "a word to a line": """{}
Fighting: GOOD
Agility: EXCELLENT (20)
Strength: TYPICAL
Endurance: REMARKABLE
Reasoning: INCREDIBLE (40)
Intuition: AMAZING
Psyche: POOR
Health: 66
Karma: 90
Resources: GOOD (10)
Popularity: -5""",
    "letter, number and code": """{}
F  10  Gd    Health = 66
A  20  Ex
S   6  Ty    Karma = 90
E  30  Rm
R  40  In    Resources = Gd (10)
I  50  Am
P   4  Pr    Popularity = -5""",
    "letter and bracket": """{}

F) Gd10
A) Ex20
S) Ty6
E) Rm30
R) In40
I) Am50
P) Pr4

Health: 66 Karma: 90
Resources: Gd Pop: -5

Known Powers:""",
    "code with number": """Name: {}
Fighting:  Gd(10)
Agility:   Ex(20)
Strength:  Ty( 6)
Endurance: Rm(30)
Reason:    In(40)
Intuition: Am(50)
Psyche:    Pr( 4)
Health: 66, Karma: 90, Resources: Gd(10), Popularity: -5""",
    "grid": "{}\nF  A  S  E  R  I  P\nGd Ex Ty Rm In Am Pr\nHealth Karma Res Pop\n66 90 Gd -5",
    "grid with tabs": "{}\nF\tA\tS\tE\tR\tI\tP\nGd\tEx\tTy\tRm\tIn\tAm\tPr\nHealth 66 Karma 90 Res Gd Pop -5",
    "grid over numbers": "{}\nF A S E R I P\nGd Ex Ty Rm In Am Pr\n10 20 6 30 40 50 4\nKarma: 90 Res: Gd Pop: -5",
    "Markdown": """# {}
## Abilities
_f_: Gd
_a_: Ex
_s_: Ty
- **E**: Rm
* **Reason:** In
*i*: Am
_p_: Pr
## Combat
**Health**: 66
**Karma**: 90
_Res_: Gd
_Pop_: -5
_Powers_: {{}}""",
    "Markdown table": "## {}\n\n| F | A | S | E | R | I | P |\n|---|---|---|---|---|---|---|\n"
    "| Gd | Ex | Ty | Rm | In | Am | Pr |\n\nKarma: 90 Res: Gd Pop: -5",
    "all on a line": "{}\nF: Gd, A: Ex, S: Ty, E: Rm, R: In, I: Am, P: Pr, Karma: 90, Res: Gd, Pop: -5",
    "bare line": "{}\nGd Ex Ty Rm In Am Pr\nKarma: 90 Res: Gd Pop: -5",
    "bare line with totals": "{}\nGd Ex Ty Rm In Am Pr Karma: 90 Res: Gd Pop: -5",
    "bare line after a name": "{}: Good, Ex, 6, Rm(30), In, Am, Pr\nKarma: 90 Res: Gd Pop: -5",
}
NAMES = ["Moth", "Agent X", "The Amazing Dr. Fell"]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n\r\n-----\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_characters(new_table, bring, layout, between):
    report = bring(new_table(), between.join(map(LAYOUTS[layout].format, NAMES)))
    assert [c.name for c in report.characters] == NAMES
    for hero in report.characters:
        assert list(hero.abilities.values()) == NUMBERS
        assert (hero.health, hero.karma, hero.resources, hero.popularity, hero.notes) == (
            66,
            90,
            "Good",
            -5,
            {},
        )
    assert not report.skipped


def test_layouts_mix_in_one_file(new_table, bring):
    report = bring(
        new_table(), "\n\n".join(text.format(f"Moth {n}") for n, text in enumerate(LAYOUTS.values()))
    )
    assert [c.name for c in report.characters] == [f"Moth {n}" for n in range(len(LAYOUTS))]


def test_prose_is_kept_as_notes_and_never_read_as_ranks(new_table, bring):
    moth = LAYOUTS["letter and bracket"].format("Moth\nDana Reyes")
    prose = """
Flight: Rm
Strength: Un
Dust: In every round, Am damage.
I am in the dark, as a rule.

Talents: Pilot, Martial Arts A
Contacts: None

History: A moth bit her.
"""
    first, second = bring(new_table(), moth + prose + "\n" + LAYOUTS["grid"].format("Wasp")).characters
    assert (first.name, second.name, list(first.abilities.values())) == ("Moth", "Wasp", NUMBERS)
    assert (first.powers, first.talents, first.contacts) == ({"Flight": 30}, ("Pilot", "Martial Arts A"), ())
    assert first.notes == {
        "Notes": "Dana Reyes",
        "Powers": "Strength: Un\nDust: In every round, Am damage.\nI am in the dark, as a rule.",
        "History": "A moth bit her.",
    }


def test_a_number_beats_its_code_with_a_warning(new_table, bring):
    report = bring(new_table(), LAYOUTS["letter and bracket"].format("Moth").replace("Gd10", "Gd30"))
    assert report.characters[0].abilities["fighting"] == 30
    assert "Moth: Fighting is Gd30, but 30 is Remarkable. The number is used." in report.warnings


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Shift X", 150),
        ("Sh-0", 0),
        ("ShY250", 250),
        ("Class 1000", 1000),
        ("CL3000(3000)", 3000),
        ("Sh150", 150),
    ],
)
def test_the_high_ranks(new_table, bring, text, number):
    for block in (f"Gd Ex {text} Rm In Am Pr", LAYOUTS["letter and bracket"].format("").replace("Ty6", text)):
        (hero,) = bring(new_table(), block).characters
        assert (hero.name, hero.abilities["strength"]) == ("Unnamed 1", number)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_block_with_a_bad_rank_is_listed_and_spoils_no_other(new_table, bring, layout):
    bad = LAYOUTS[layout].format("Moth")
    for rank in ("REMARKABLE", "30  Rm", "Rm(30)", "Rm30", "Rm"):
        bad = bad.replace(rank, "Aw")
    report = bring(
        new_table(), f"{LAYOUTS['grid'].format('Ant')}\n\n{bad}\n\n{LAYOUTS['grid'].format('Wasp')}"
    )
    assert [(c.name, c.notes) for c in report.characters] == [("Ant", {}), ("Wasp", {})]
    assert [(skip.row, skip.name, "Endurance" in skip.reason) for skip in report.skipped] == [
        (7, "Moth", True)
    ]


@pytest.mark.parametrize(
    "text", ["Gd Ex Ty Rm In Am", "Gd Ex Ty Rm In Am Pr Gd", "I am in a good, excellent mood"]
)
def test_what_is_not_seven_ranks_is_no_character(new_table, bring, text):
    with pytest.raises(Refusal):
        bring(new_table(), text)


def test_a_line_of_too_few_ranks_among_others_is_listed(new_table, bring):
    report = bring(new_table(), "Ant Gd Ex Ty Rm In Am Pr\nMoth Gd Ex Ty Rm In\nWasp Gd Ex Ty Rm In Am")
    assert ([c.name for c in report.characters], [skip.row for skip in report.skipped]) == (["Ant"], [2, 3])
