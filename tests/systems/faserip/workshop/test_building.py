"""Paying for inventions, and the work on them."""

import datetime as dt

BLASTER = "Blaster range=Ex damage=Rm --size pocket"
DART, SLED = "Dart range=Fe damage=Fe", "Sled body=Fe control=Fe speed=Pr"


def status(table, *names):
    return [table(f"project {name}").status for name in names]


def test_work_takes_eight_hours_a_day_and_wait_says_when_it_finished(lab):
    lab(f"invent Volt {BLASTER}", "wait 68d")
    assert (status(lab, "Blaster"), lab("project Blaster").progress.done) == (["building"], 544)
    (finished,) = (line for line in lab("wait 1w").lines if "finished" in line.text)
    assert finished.at == dt.datetime(1986, 3, 15, 18)
    assert [thing.name for thing in lab("show Volt").possessions] == ["Blaster"]


def test_one_inventors_projects_queue_and_finish_when_foretold(lab):
    lab(f"invent Volt {SLED}", f"invent Volt {DART}", "invent Sage Lamp --power Light=Fe")
    assert status(lab, "Sled", "Dart", "Lamp") == ["building", "queued", "building"]
    foretold = lab("project Dart").progress.ends
    assert [line.at for line in lab("wait 1mo").lines if "Dart is finished" in line.text] == [foretold]
    assert foretold == dt.datetime(1986, 1, 21)


def test_an_unpaid_project_holds_nothing_up(lab):
    lab(f"invent Volt {SLED} --pay 0", f"invent Volt {DART}", "pay Sled")
    assert status(lab, "Sled", "Dart") == ["queued", "building"]


def test_pausing_keeps_the_hours_and_lets_the_next_start(lab):
    lab(f"invent Volt {SLED}", f"invent Volt {DART}", "wait 2d", "pause Sled", "wait 1d", "resume Sled")
    assert status(lab, "Sled", "Dart") == ["queued", "building"]
    lab("resume Sled --first")
    assert [lab(f"project {name}").progress.done for name in ("Sled", "Dart")] == [16, 8]
    assert status(lab, "Sled", "Dart") == ["building", "queued"]
    lab.refuses("resume Sled", "not paused")


def test_helpers_come_and_go(lab):
    lab(f"invent Volt {SLED}", "wait 2d", "crew Sled 4", "wait 1d", "crew Sled 2")
    progress = lab("project Sled").progress
    assert (progress.done, progress.ends) == (48, dt.datetime(1986, 1, 11))


def test_a_new_working_day_applies_from_now_on(lab):
    lab(f"invent Volt {SLED}", "wait 2d", "set-rule inventions.hours-a-day 16", "wait 1d")
    assert lab("project Sled").progress.done == 32


def test_work_stops_while_the_inventor_is_out_of_play(lab):
    lab(f"invent Volt {SLED}", "wait 1d", "retire Volt", "wait 1mo", "bring-in Volt", "wait 1d")
    assert lab("project Sled").progress.done == 16


def test_abandoning_returns_nothing_and_frees_the_bench_and_the_name(lab):
    lab(f"invent Volt {SLED}", f"invent Volt {DART}")
    lab.refuses(f"invent Volt {SLED}", "already has an invention")
    lab("abandon Sled")
    assert (status(lab, "Sled", "Dart"), lab("show Volt").rp) == (["abandoned", "building"], 4880)
    lab("set-rule inventions.refund 1/2", "invent Volt Sled", "abandon Sled")
    assert lab("show Volt").rp == 4840


def test_the_builder_pays_what_he_has_and_any_willing_purse_the_rest(lab):
    lab(f"invent Sage {BLASTER}")
    assert (lab("show Sage").rp, lab("project Blaster").owed) == (0, 460)
    lab.refuses("pay Blaster", "Sage has no RP")
    lab.refuses("pay Blaster 461 --from Volt", "Only 460 RP is owed")
    lab("pay Blaster --from Volt")
    assert (status(lab, "Blaster"), lab("show Volt").rp) == (["building"], 4540)
    lab.refuses("pay Blaster", "nothing is owed")


def test_a_player_pays_only_from_their_own_purse(lab):
    lab(f"invent Volt {BLASTER} --pay 0")
    lab.refuses("pay Blaster --from Volt", "cannot act for Volt", player="Sage")
    lab.refuses("abandon Blaster", "cannot act for Volt", player="Sage")
    lab("pay Blaster 5", "instalment Blaster 3", player="Sage")
    lab("wait 1w")
    assert (lab("show Sage").rp, lab("show Volt").rp, lab("project Blaster").paid) == (92, 5075, 8)


def test_instalments_leave_one_point_and_stop_when_it_is_paid_for(lab):
    lab("invent Sage Gun range=Ty damage=Ty --weekly", "wait 3w")
    assert (lab("show Sage").rp, lab("project Gun").owed) == (1, 1)
    lab("wait 2w")
    assert (lab("show Sage").rp, lab("show Sage").resources) == (20, "Good")
    assert (status(lab, "Gun"), lab("project Gun").instalments) == (["building"], [])


def test_instalments_leave_the_rent_too(lab):
    lab('rent Sage "two-story house"', f"invent Sage {BLASTER} --weekly", "wait 6mo")
    assert not [text for text in lab.told() if "falls" in text]
    assert lab("project Blaster").paid > 100


def test_instalments_hold_back_only_what_income_will_not_cover(lab):
    lab('rent Sage "one-story house"', f"invent Sage {BLASTER} --weekly")
    assert [lab("wait 1w", "show Sage").rp for _ in range(5)] == [1, 1, 2, 12, 1]


def test_limited_instalments_come_first_and_then_the_nearest_to_paid(lab):
    lab(*(f"invent Sage {name} armor={rank} --pay 0" for name, rank in zip("ABC", (30, 10, 50), strict=True)))
    lab("instalment A", "instalment B", "instalment C 4", "wait 1w")
    assert [lab(f"project {name}").paid for name in "ABC"] == [0, 95, 4]


def test_instalments_can_be_stopped(lab):
    lab(f"invent Sage {BLASTER} --weekly", "instalment Blaster --stop", "wait 2w")
    assert lab("show Sage").rp == 21


def test_designs_are_saved_combined_and_built_again(lab):
    lab(f"save-design Volt {BLASTER}", "save-design Volt Walker body=Ex speed=Pr control=Ty --size room")
    lab(
        "invent Volt Tank --design Walker --design Blaster",
        "invent Volt Blaster",
        "invent Volt Twin --like Tank",
    )
    assert [lab(f"project {name}").cost for name in ("Tank", "Blaster", "Twin")] == [950, 550, 950]
    assert (lab("project Tank").columns, lab("project Tank").progress.work) == (["Good"], 950)
    lab.refuses(f"save-design Volt {BLASTER}", "already has a design")
    assert [design.name for design in lab("drop-design Walker", "designs").designs] == ["Blaster"]


def test_only_the_judge_sets_a_complexity_or_a_secret_roll(lab):
    lab.refuses("invent Volt Scope --complexity Gd", "Only the Judge", player="Volt")
    lab.refuses(f"invent Volt {BLASTER} --secret-roll 99", "Only the Judge", player="Volt")
    lab("save-design Volt Scope --complexity Gd")
    lab("invent Volt Scope --dice 4,8", player="Volt")
    assert lab("project Scope").cost == 220


def test_a_kitbash_takes_karma_only_for_what_is_lacking(lab):
    lab(f"invent Sage {BLASTER} --kitbash", f"invent Volt {DART} --kitbash")
    assert (lab("show Sage").rp, lab("show Sage").karma, lab("show Volt").karma) == (0, 40, 100)
    assert status(lab, "Blaster", "Dart") == ["ready", "ready"]
    lab.refuses("invent Sage Gun range=Pr damage=Fe --kitbash", "It takes 20 more Karma")


def test_a_kitbash_is_never_refused_for_dice_that_offpanel_rolled(lab):
    lab.refuses("invent Sage Scope --complexity In --kitbash", "can cost 600 RP")
    assert lab("invent Sage Scope --complexity In --kitbash --dice 1,1", "project Scope").cost == 420


def test_without_points_a_resource_feat_pays_for_it(lab):
    lab("set-rule resources.points off", f"invent Sage {BLASTER} --resource-roll 75")
    assert status(lab, "Blaster") == ["funding"]
    lab.refuses("pay Blaster", "this week's Resource FEAT")
    lab.refuses("instalment Blaster", "without Resource Points")
    lab("wait 1w", "pay Blaster --dice 76", f"invent Volt {DART}")
    assert status(lab, "Blaster", "Dart") == ["building", "building"]


def test_without_points_a_richer_friend_can_pay_and_a_kitbash_draws_on_spare_cash(lab):
    receipt = lab("set-rule resources.points off", "invent Sage Suit armor=Un")
    assert "Someone richer" in receipt.warnings[0]
    lab("pay Suit --from Volt", "invent Sage Spare --like Suit --kitbash")
    assert (status(lab, "Suit", "Spare"), lab("show Sage").karma) == (["building", "ready"], 460)
