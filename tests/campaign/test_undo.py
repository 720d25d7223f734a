import pytest

from offpanel.core.dice import Dice
from table import plain


def test_one_undo_after_another_walks_back(table):
    table("award Volt --karma 1", "award Volt --karma 20", "undo")
    assert table("undo", "show Volt").karma == 100


def test_nothing_is_deleted_and_an_undo_can_be_undone(table):
    award = table("award Volt --karma 5").entry
    undo = table("undo").entry
    table.refuses(f"undo {award}", f"undo entry {undo}")
    assert table(f"undo {undo}", "show Volt").karma == 105
    assert table("verify").entries == undo + 1


@pytest.mark.parametrize(
    ("later", "because"),
    [
        ("advance Volt reason", "would be refused: Volt has 100 Karma"),
        ("penalty Volt --karma 150", "would come out differently"),
    ],
)
def test_undo_names_the_later_action_that_depends_on_it(table, later, because):
    award = table("award Volt --karma 100").entry
    blocker = table(later).entry
    assert f"entry {blocker} (" in table.refuses(f"undo {award}", because)


def test_a_roll_that_would_change_colour_blocks_an_undo(table):
    edit = table("edit Volt --set agility=Rm").entry
    table("roll Volt agility --dice 38")
    table.refuses(f"undo {edit}", "differently")


def test_chores_are_recomputed(table):
    spent = table("adjust Volt rp 80 --reason windfall", "spend Volt 50").entry
    table("wait 3w", f"undo {spent}")
    assert table("show Volt").rp == 100
    paydays = table("log Volt --kind wait").entries[0].lines
    assert [[movement.balance for movement in line.movements] for line in paydays] == [[100], [], []]


def test_undoing_a_wait_turns_the_clock_back(table):
    wait = table("wait 2w").entry
    table("award Volt --karma 5", f"undo {wait}")
    assert (str(table("table").date), table("show Volt").rp, table("show Volt").karma) == (
        "1986-01-06",
        10,
        105,
    )


def test_later_entries_follow_a_character_and_not_a_name(table):
    rename = table("rename Volt Livewire").entry
    table("advance Livewire intuition", f"undo {rename}")
    assert table("show Volt").abilities["intuition"] == 11


def test_later_entries_keep_their_dice(table):
    award = table("award Sage --karma 5").entry
    rolls = [table("roll Volt agility").lines[0].text for _ in range(5)]
    table(f"undo {award}")
    assert table.told("log --kind roll") == rolls


def test_the_past_forgets_an_undone_entry(table):
    award = table("award Volt --karma 5", "buy Volt camera", "award Volt --karma 900").entry
    table("wait 10d", "discard Volt camera", f"undo {award}")
    then = table("show Volt --date 1986-01-12")
    assert (then.karma, then.rp, then.possessions[0].name) == (105, 3, "Camera")
    assert table("show Volt --date 1986-01-13").rp == 13
    table.refuses("show Volt --date 1986-02-01", "The books run from")


def test_what_cannot_be_undone(new_table):
    table = new_table()
    table.refuses("undo", "nothing to undo")
    table.refuses("undo 1", "starts the campaign")
    table.refuses("undo 7", "The journal ends at 1")


def test_a_retcon_previews_then_writes_and_can_be_undone(table):
    award = table("award Volt --karma 100").entry
    table("penalty Volt --karma 150", "award Volt --karma 5")
    before, books = table.campaign.path.read_bytes(), plain(table("table"))
    preview = table(f"retcon {award} -- award Volt --karma 30")
    assert [(d.name, d.before, d.after) for d in preview.balances] == [("Volt", 55, 5)]
    assert [consequence.entry for consequence in preview.different] == [award + 1]
    assert (preview.written, table.campaign.path.read_bytes()) == (False, before)
    assert table(f"retcon {award} --yes -- award Volt --karma 30").balances == preview.balances
    assert table(f"log --entry {award}").entries[0].lines[0].movements[0].amount == 100
    assert plain(table("undo", "table")) == books


def test_a_retcon_names_what_becomes_impossible_and_offers_to_drop_it(table):
    award = table("award Sage --karma 200").entry
    advance = table("advance Sage reason").entry
    assert [consequence.entry for consequence in table(f"retcon {award}").impossible] == [advance]
    table.refuses(f"retcon {award} --yes", f"entry {advance} (Sage advances")
    hero = table(f"retcon {award} --yes --drop-impossible", "show Sage")
    assert (hero.karma, hero.abilities["reason"]) == (100, 14)


def test_a_retcon_uses_the_house_rules_of_each_day(table):
    first = table("award Volt --lives 1").entry
    table("set-rule karma.per-life 50", "wait 2w", "award Volt --lives 1")
    assert table(f"retcon {first} --yes -- award Volt --lives 2", "show Volt").karma == 190
    assert table(f"retcon {first + 3} --yes --insert -- penalty Volt --kill", "show Volt").karma == 50
    assert table("show Volt --date 1986-01-19").karma == 140


def test_a_replaced_character_keeps_their_later_history(table):
    table("award Volt --karma 5", 'retcon 2 --yes -- add Spark --abilities "Gd Gd Gd Gd Gd Gd Gd"')
    assert table("show Spark").karma == 35


def test_new_dice_in_a_retcon_fall_as_its_preview_showed(table):
    line = f"retcon {table('award Volt --karma 5').entry} --insert"
    assert table(f"{line} -- roll Volt agility").lines == table(f"{line} --yes -- roll Volt agility").lines


def test_only_an_action_can_be_written_into_the_past(table):
    table.refuses("retcon 3 --yes -- show Volt", "a command that changes the books")
    table.refuses("retcon 3 --yes", "Only the Judge", player="Volt")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("set-rule karma.per-life 25", "adopt-rules players-book"),
        ("edit Volt --talent Law", "edit Volt --talent Guns"),
        ("annotate Volt Home Queens", "annotate Volt Job Electrician"),
    ],
)
def test_a_later_change_to_another_part_of_a_record_blocks_no_undo(table, new_table, earlier, later):
    straight = new_table()
    straight('add Volt --abilities "Gd Ex Ty Rm Ex Gd Ty" --karma 100 --resources Gd --power Lightning=Rm')
    straight(later)
    entry = table(earlier).entry
    table(later, f"undo {entry}")
    assert [plain(table(look)) for look in ("show Volt", "rules")] == [
        plain(straight(look)) for look in ("show Volt", "rules")
    ]


def test_a_retcon_goes_by_todays_names(table):
    award = table("award Volt --karma 5").entry
    table("rename Volt Livewire", "rename Sage Volt", f"retcon {award} --yes -- award Volt --karma 7")
    assert (table("show Livewire").karma, table("show Volt").karma) == (100, 107)
    table.refuses("retcon 3 --insert -- award Anvil --karma 7", "before entry 3: There is no character")


def test_a_retcon_names_someone_whom_it_writes_out(table):
    assert [(d.name, d.purse, d.after) for d in table("retcon 4").balances] == [
        ("Anvil", "karma", 0),
        ("Anvil", "rp", 0),
    ]


def test_a_retcon_heeds_a_note_or_a_dry_run_at_the_end_of_the_line(table):
    line = f"retcon {table('award Volt --karma 5').entry} --yes -- award Volt --karma 7"
    assert table(f"{line} --dry-run", "show Volt").karma == 105
    assert table(f"{line} --note miscounted", "log").entries[-1].note == "miscounted"


def test_as_many_recorded_dice_stand_as_can():
    def roll(sides, count):
        return Dice(lambda _: 1, {"test": (9, 4)}, {"test": (3,)}).roll("test", sides, count)

    assert [roll(10, 1), roll(10, 2), roll(10, 3), roll(8, 1)] == [(9,), (9, 4), (9, 4, 1), (3,)]


def test_dice_that_a_retcon_made_needless_come_back_with_its_undo(table):
    entry = table("adjust Volt rp 5000 --reason windfall", "invent Volt Zapper range=In damage=Am").entry

    def dice():
        with table.campaign.session(write=False) as session:
            return session.store.story.page_of(entry).outcome.dice.get("secret feat", ())

    rolled = dice()
    table(f"retcon {entry} --insert --yes -- edit Volt --set reason=Un")
    assert (len(rolled), dice()) == (1, ())
    table("undo")
    assert dice() == rolled
