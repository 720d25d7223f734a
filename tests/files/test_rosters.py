"""Rosters, and the rules that every import follows."""

import pytest

from offpanel import Forbidden, Import, Refusal, Upload, systems
from offpanel.cli import render
from offpanel.mechanics.progress import watched
from table import plain

HEAD = "Name,F,A,S,E,R,I,P"
RANKS = "Gd,Ex,Ty,Rm,Ex,Gd,Ty"
CLEAN = f"{HEAD},H,K,Res,Pop,Origin\nZoë,{RANKS},66,36,Gd,5,Bogotá\nMoth,In,Gd,Am,Am,Pr,Ty,14,150,24,Pr,Gd,\n"
RESAVED = {
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "a Markdown table": "".join(
        f"| {r.replace(',', ' | ')} |\n" for r in CLEAN.replace("\n", "\n---,---\n", 1).split("\n")
    ).encode(),
    "a title": f"Our heroes, 1986\n\n{CLEAN}".encode(),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n").encode(),
    "another case": CLEAN.replace(HEAD, HEAD.lower()).replace(RANKS, RANKS.upper()).encode(),
    "full words": CLEAN.replace(
        HEAD, "Hero,Fighting,Agility,Strength,Endurance,Reasoning,Intuition,Psyche"
    ).encode(),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Macintosh lines": CLEAN.replace("\n", "\r").encode(),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 LE with no mark": CLEAN.encode("utf-16-le"),
    "UTF-16 BE with no mark": CLEAN.encode("utf-16-be"),
    "non-breaking spaces": CLEAN.replace(",", "\xa0,\xa0").encode(),
    "an index": "".join(f"{n or ''},{row}\n" for n, row in enumerate(CLEAN.splitlines())).encode(),
    "a repeated header": CLEAN.replace("Moth", f"{CLEAN.splitlines()[0]}\nMoth").encode(),
    "a chat's code fence": f"```csv\n{CLEAN}```\n".encode(),
    "exponents": CLEAN.replace("66,36", "6.6E+01,3.6E+01").encode(),
    "decimals": CLEAN.replace("66,36", "66.0,36.00").encode(),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(new_table, bring, way):
    clean, resaved = bring(new_table(), CLEAN), bring(new_table(), RESAVED[way])
    assert [(c.name, c.health, c.karma, c.popularity) for c in clean.characters] == [
        ("Zoë", 66, 36, 5),
        ("Moth", 150, 24, 10),
    ]
    assert plain(resaved) == plain(clean)


def test_a_workbook_reads_like_its_csv_and_names_the_sheets_it_leaves(new_table, bring, workbook):
    rows = [[int(c) if c.isdigit() else c for c in row.split(",")] for row in CLEAN.splitlines()]
    report = bring(new_table(), workbook(Maps=[["The docks"]], Cast=[["Heroes"], [], *rows]))
    assert report.characters == bring(new_table(), CLEAN).characters
    assert report.warnings == ['The sheet "Maps" is no roster or log, so it is not read.']


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Moth,Sh,Ex,Ty,Rm,Ex,Gd,Ty", 'Fighting is "Sh", which is cut short'),
        ("Moth,Gd,Ex,CL,Rm,Ex,Gd,Ty", 'Strength is "CL", which is cut short'),
        ("Moth,Gd,Ex,Ty,Rm,Aw,Gd,Ty", 'Reason is "Aw"'),
        ("Moth,Gd,Ex,Ty/Un,Rm,Ex,Gd,Ty", "no rank"),
        ("Moth,Gd,Ex,10-20,Rm,Ex,Gd,Ty", "not a number"),
        ("Moth,Gd,Ex,20/10,Rm,Ex,Gd,Ty", "not one whole number"),
        ("Moth,Gd,Ex,-4,Rm,Ex,Gd,Ty", "0 or more"),
        ("Moth,Gd,Ex,Beyond,Rm,Ex,Gd,Ty", "no rank number"),
        ("Moth,Gd,Ex,Ty,Rm", "no Reason, Intuition or Psyche"),
        (f"Moth,Gd,{RANKS}", "more cells than the header"),
        (f'"Moth,{RANKS}', "never closed"),
        (f'"Moth,{RANKS}\nWasp",{RANKS}', "runs this row into the next"),
        (f"{'M' * 300},{RANKS}", "A name takes at most"),
        ("Total,1,2,3,4,5,6,7", "totals"),
    ],
)
def test_a_row_that_cannot_be_read_is_listed_and_the_rest_come_in(new_table, bring, row, reason):
    report = bring(new_table(), f"{HEAD}\nZoë,{RANKS}\n\n{row}\n")
    assert [c.name for c in report.characters] == ["Zoë"]
    ((number, why),) = [(skip.row, skip.reason) for skip in report.skipped]
    assert number == 4
    assert reason in why


@pytest.mark.parametrize(
    ("printed", "health", "warning"),
    [
        ("66", 66, ""),
        ("-", 66, ""),
        ("70", 70, "sum is 66"),
        ("150*", 150, "sum is 66"),
        ("180/60", 66, "note"),
        ("Varies", 66, "note"),
    ],
)
def test_a_printed_total_is_kept_and_an_unclear_one_is_never_guessed(
    new_table, bring, printed, health, warning
):
    report = bring(new_table(), f"{HEAD},H,Res\nZoë,{RANKS},{printed},Gd")
    assert report.characters[0].health == health
    assert [warning in text for text in report.warnings] == [True] * bool(warning)
    assert (printed in report.characters[0].notes.values()) == (warning == "note")


def test_scraped_cells_give_ranked_powers_and_keep_their_prose(new_table, bring):
    powers = {
        "Flight": "Rm;",
        "Resist:Fire": "Mn",
        "Rage": "In every round, more",
        "Hide": "Am;Mn;",
        "Swim": 0,
    }
    talents = {"Pilot": 1, "Languages (French": 1, "Thai)": 1}
    report = bring(
        new_table(),
        f'{HEAD},Powers,Talents,Contacts,Gear\nZoë,{RANKS},"{powers}","{talents}","[\'Ann, Bo\']",{{}}',
    )
    (zoe,) = report.characters
    assert zoe.powers == {"Flight": 30, "Resist:Fire": 75}
    assert zoe.notes == {"Powers": "Rage: In every round, more\nHide: Am;Mn;\nSwim: 0"}
    assert (zoe.talents, zoe.contacts) == (("Pilot", "Languages (French, Thai)"), ("Ann", "Bo"))
    assert (zoe.resources, report.warnings) == (
        "Typical",
        ["Zoë: Resources is missing or unreadable, so it is Typical."],
    )


def test_a_roster_with_no_name_column_is_still_a_roster(new_table, bring):
    (hero,) = bring(new_table(), f"F,A,S,E,R,I,P,Hat\n{RANKS},Red").characters
    assert (hero.name, hero.notes) == ("Unnamed 1", {"Hat": "Red"})


def test_text_from_a_file_obeys_the_limits_on_typed_text(new_table, bring):
    report = bring(new_table(), f'{HEAD},Story\n"Zo\x1b[31m\në",{RANKS},{"word " * 5000}')
    assert report.characters[0].name == "Zo ë"
    assert len(report.characters[0].notes["Story"]) == 20_000
    assert "cut short" in report.warnings[0]


def test_blank_and_repeated_names_get_numbers_that_a_later_import_matches(new_table, bring):
    table, names = new_table(), ["Moth", "", "MOTH", "Moth 2", ""]
    text = "\n".join([HEAD, *(f"{name},{RANKS}" for name in names)])
    first = bring(table, text.replace("Moth,Gd", "Moth,??", 1))
    assert [c.name for c in first.characters] == ["Unnamed 1", "MOTH 3", "Moth 2", "Unnamed 2"]
    assert bring(table, text).added == 1
    assert len(table("table").characters) == 5


@pytest.mark.parametrize(("count", "status"), [(20, "active"), (21, "reserve")])
def test_more_than_twenty_start_in_reserve_and_one_undo_takes_them_back(table, bring, count, status):
    stages = set()
    with watched(lambda stage, done, total: stages.add((stage, done == total))):
        report = bring(table, "\n".join([HEAD, *(f"Moth {n},{RANKS}" for n in range(count))]))
    assert {c.status for c in report.characters} == {status}
    assert {("Reading", True), ("Entering", True)} <= stages
    assert ("Moth 1 joins the cast" in table.told(player="Volt")) == (status == "active")
    table("undo")
    assert len(table("table --all").characters) == 3


def test_importing_again_keeps_balances_and_what_play_raised_until_confirmed(table, bring):
    table("award Sage --karma 200", "advance Sage reason")
    text = f"{HEAD},K\nsage,Rm,Gd,Gd,Gd,14,Gd,Gd,34"
    report = bring(table, text)
    (sage,) = report.characters
    assert (sage.name, sage.abilities["fighting"], sage.abilities["reason"]) == ("Sage", 30, 15)
    assert (sage.karma, sage.resources, sage.popularity) == (160, "Excellent", 10)
    assert [(k.what, k.held, k.offered) for k in report.kept] == [
        ("Reason", "15", "14"),
        ("Karma", "160", "34"),
    ]
    assert "--overwrite" in "".join(render.lines(report.blocks(), 100))
    _, confirmed = Import(Upload("file.csv", text.encode())).offer(report)
    (sage,) = table.campaign.do(confirmed).characters
    assert (sage.abilities["reason"], sage.karma, sage.karma_earned) == (14, 34, 200)


def test_an_import_is_decided_again_from_its_rows_when_an_older_entry_is_undone(table, bring):
    award = table("award Volt --karma 5").entry
    bring(table, CLEAN)
    table(f"undo {award}", "verify")
    assert table("show Zoë").karma == 36


def test_a_dry_run_shows_all_and_keeps_nothing(table, bring):
    before = table.campaign.path.read_bytes()
    report = bring(table, CLEAN, dry_run=True)
    assert table.campaign.path.read_bytes() == before
    assert not report.written
    assert report.characters == bring(table, CLEAN).characters


def test_villains_stay_hidden_and_only_the_judge_imports(table, bring):
    bring(table, f"{HEAD},Role\nMoth,{RANKS},Villain\nZoë,{RANKS},Scout")
    bring(table, f"{HEAD}\nMoth,{RANKS}")
    bring(table, f"{HEAD}\n,{RANKS}", name="Wasp", role="npc")
    assert [c.name for c in table("table", player="Volt").characters] == ["Anvil", "Sage", "Volt", "Zoë"]
    assert (table("show Zoë").notes, table("show Wasp").role) == ({"Role": "Scout"}, "npc")
    with pytest.raises(Forbidden):
        table.campaign.as_player("Volt").do(Import(Upload("file.csv", CLEAN.encode())))


@pytest.mark.parametrize(
    ("data", "because"),
    [
        ("", "is empty"),
        (HEAD, "no rows"),
        (f"{HEAD}\nMoth,?,?,?,?,?,?,?", "Row 2: Fighting"),
        ("Name,F,A,S,E,R,I\nMoth,Gd,Gd,Gd,Gd,Gd,Gd", "no column for Psyche"),
        ("Dear diary, today", "no characters"),
        ("%PDF-1.7", "is a PDF"),
        (b"PK\x03\x04 and no more", "damaged workbook"),
        ("<html></html>", "XML of another kind"),
        ("<a><b>", "damaged XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("<a>" * 100 + "</a>" * 100, "64 deep"),
        ("[" * 100 + "]" * 100, "64 deep"),
        ("[" * 100_000, "64 deep"),
        ('{"name": 1}', "no Foundry actor"),
        (f"{HEAD}{',x' * 1000}\nMoth,{RANKS}", "1,000 columns"),
        (f"{HEAD}\nMoth,{RANKS}" + "\n" * 200_000, "200,000 rows"),
        ("x" + "\r" * 500_001, "500,000 lines"),
        (f"{HEAD}" + f"\nMoth,{RANKS}" * 30_001, "30,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_imported_is_refused_with_its_cause(new_table, bring, data, because):
    with pytest.raises(Refusal, match=because):
        bring(new_table(), data)


def test_a_workbook_with_a_far_off_cell_is_refused_before_it_is_laid_out(table, bring, workbook):
    with pytest.raises(Refusal, match="stray cell"):
        bring(table, workbook(Cast={0: ["Name"], 150_000: [*[None] * 900, "x"]}))


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize("system", systems.NAMES)
def test_a_template_imports_cleanly_into_its_own_game_and_no_other(new_table, bring, system, format):
    table = new_table(system)
    template = table(f"template {format}").data
    report = bring(table, template)
    assert (report.added, report.warnings, report.skipped) == (1, [], [])
    for other in set(systems.NAMES) - {system}:
        with pytest.raises(Refusal, match=f"--system is {system}"):
            bring(new_table(other), template)


def test_a_d616_roster_works_out_its_scores_and_takes_printed_ones_as_current(new_table, bring):
    table = new_table("d616")
    text = "Name,Rank,M,A,R,V,E,L,Health,Focus,Powers,Traits,Weapons\nSpark,4,5,7,3,3,0,-1,60/90,500,Mighty 1,Big,whip"
    report = bring(table, text)
    (spark,) = report.characters
    assert (spark.health, spark.current_health, spark.current_focus, spark.run) == (90, 60, 90, 7)
    assert (spark.multipliers["melee"], spark.notes) == (5, {"Weapons": "whip", "Printed Focus": "500"})
    table('edit Spark --rank 5 --power "Mighty 2"')
    again = bring(table, text)
    assert {kept.what for kept in again.kept} == {"Rank", "Mighty"}
    assert again.characters[0].multipliers["melee"] == 7


def test_a_new_salem_roster_keeps_fractions_and_a_level_gained_in_play(new_table, bring):
    table = new_table("newsalem")
    text = "Name;INT;CHA;Level;Cash;IP\nVera;15;11;1;1.200;\nMoth;15;9;2;1 200;0,5\nWasp;9;9;1;5.000;"
    report = bring(table, text)
    assert [(c.resources, str(c.inventing_points)) for c in report.characters] == [
        (1200, "3/2"),
        (1200, "1/2"),
    ]
    assert "thousands or decimals" in report.skipped[0].reason
    table("level-up Vera")
    assert bring(table, text).characters[0].level == 2


def test_a_roster_never_takes_a_decimal_point_for_thousands(new_table, bring):
    report = bring(new_table("hero"), "Name,GP\nVera,2.125\nMoth,3")
    assert [character.gp for character in report.characters] == [3]
    assert "thousands or decimals" in report.skipped[0].reason
    report = bring(new_table("newsalem"), "Name;INT;CHA;IP\nVera;15;11;1.125\nMoth;15;9;2")
    assert [row.name for row in report.skipped] == ["Vera"]


def test_a_hero_roster_gives_gold_experience_and_skills(new_table, bring):
    table = new_table("hero")
    text = 'Name,XP,Unspent XP,Gold,PRE,Skills\nTamsin,12,4,"5,000 gp",15,"Spellcraft 13-, Arcana=12, Riding"'
    text += "\nSaved on Monday"
    report = bring(table, text)
    (tamsin,) = report.characters
    assert (tamsin.xp, tamsin.unspent_xp, tamsin.gp, tamsin.pools["equipment"].size) == (12, 4, 5000, 62)
    assert (tamsin.skills, tamsin.notes) == ({"Spellcraft": 13, "Arcana": 12}, {"Skills": "Riding"})
    assert [skip.row for skip in report.skipped] == [3]
    with pytest.raises(Refusal, match="FASERIP"):
        bring(table, f"{HEAD},xp\nMoth,{RANKS},10")


def test_a_role_that_is_not_understood_is_not_passed_over_in_silence(table, bring):
    report = bring(
        table, "Name,F,A,S,E,R,I,P,Role\nMoth,6,6,6,6,6,6,6,Super-villain\nWren,6,6,6,6,6,6,6,Villian"
    )
    assert [character.role for character in report.characters] == ["villain", "hero"]
    assert any(warning.startswith("Wren: Role is not") for warning in report.warnings)


@pytest.mark.parametrize("tail", [b"\0,", b"\0,,"])
def test_a_stray_nul_is_not_taken_for_utf_16(table, bring, tail):
    with pytest.raises(Refusal, match="not a text file"):
        bring(table, CLEAN.encode() + tail)
