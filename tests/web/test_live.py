"""Forms and live updates, in a real browser."""

from playwright.sync_api import expect

from offpanel import Campaign, Wait


def test_a_change_shows_on_another_page_and_keeps_what_was_typed(table, browse):
    judge, volt = browse(table), browse(table, "Volt")
    volt.goto("/do/give")
    volt.get_by_label("Rp").fill("3")
    judge.goto("/do/wait")
    judge.get_by_label("Span").fill("1w")
    expect(judge.locator(".preview")).to_contain_text("13 January 1986")
    judge.get_by_role("button", name="Wait").click()
    expect(judge.locator("#toast")).to_contain_text("Posted")
    expect(volt.locator(".issue")).to_contain_text("13 January 1986")
    expect(volt.get_by_label("Rp")).to_have_value("3")
    table("wait 1d")
    expect(volt.locator(".issue")).to_contain_text("14 January 1986")


def settled(page):
    expect(page.locator("html")).to_have_attribute("data-live", "on")
    return page


def test_a_player_hears_nothing_of_a_hidden_change(table, browse):
    table('add Undertow --abilities "Ex Gd Rm In In Ex Rm" --role villain')
    judge, volt = browse(table), browse(table, "Volt")
    judge.goto("/journal")
    volt.add_init_script("window.updates = 0; document.addEventListener('redrawn', () => window.updates++)")
    volt.goto("/journal")
    settled(volt)
    table("award Undertow --karma 77")
    expect(judge.locator("main")).to_contain_text("+77 Karma")
    table("award Volt --karma 5")
    expect(volt.locator("main")).to_contain_text("+5 Karma")
    assert volt.evaluate("window.updates") == 1


def test_ticks_and_menus_survive_a_change_to_their_choices(table, browse):
    judge = browse(table)
    judge.goto("/do/give")
    judge.get_by_label("Giver").select_option("Volt")
    judge.get_by_label("Taker").select_option("Sage")
    table('add Aardvark --abilities "Gd Gd Gd Gd Gd Gd Gd"')
    expect(judge.get_by_label("Giver")).to_contain_text("Aardvark")
    expect(judge.get_by_label("Giver")).to_have_value("Volt")
    judge.get_by_label("Rp").fill("99")
    judge.get_by_role("button", name="Give").click()
    expect(judge.locator("form .refusal[role=alert]")).to_contain_text("Volt has 10 RP")
    expect(judge.get_by_label("Taker")).to_have_value("Sage")
    expect(judge.get_by_label("Rp")).to_have_value("99")


def test_a_double_tap_and_a_lost_answer_each_post_once(table, browse):
    sage = browse(table, "Sage")
    sage.goto("/shop")
    sage.get_by_role("button", name="Buy Knife").dblclick(delay=40)
    expect(sage.locator(".purse")).to_contain_text("19 RP")
    sage.route("**/do/buy", lambda route: (route.fetch(), route.abort()), times=1)
    sage.get_by_role("button", name="Buy Camera").click()
    expect(sage.locator("#toast")).to_contain_text("buys Camera")
    assert table("show Sage").rp == 12


def test_a_double_click_on_undo_does_not_undo_the_undo(table, browse):
    table("award Volt --karma 5")
    judge = browse(table)
    judge.goto("/journal")
    newest = judge.locator(".entry").first
    newest.get_by_role("button", name="Undo").click()
    expect(newest).to_contain_text("Undone: ")
    newest.get_by_role("button", name="Undo").hover()
    judge.mouse.down(click_count=2)
    judge.mouse.up(click_count=2)
    table("wait 1d")
    expect(newest).to_contain_text("Time passes")
    assert table("show Volt").karma == 100


def test_ticks_on_the_bench_outlast_a_search(table, browse):
    table("reserve Volt", "reserve Sage")
    judge = browse(table)
    judge.goto("/bench")
    judge.get_by_label("Volt").check()
    judge.get_by_label("Find by name").fill("nobody")
    expect(judge.get_by_text("None of them has that name")).to_be_visible()
    expect(judge.get_by_label("Sage")).to_have_count(0)
    judge.get_by_label("Find by name").fill("sa")
    judge.get_by_label("Sage").check()
    judge.get_by_role("button", name="Bring into play").click()
    expect(judge.get_by_text("Everyone is in play")).to_be_visible()


def test_a_hidden_tab_closes_its_stream_and_catches_up(table, browse, serve):
    volt, watcher = settled(browse(table, "Volt")), serve(table).config.app.state.watcher
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    volt.evaluate(hide, True)
    for _ in range(200):
        if watcher.streams:
            volt.wait_for_timeout(25)
    assert not watcher.streams
    table("wait 1d")
    volt.evaluate(hide, False)
    expect(volt.locator(".issue")).to_contain_text("7 January 1986")


def test_a_page_says_when_it_is_cut_off_and_picks_up_a_replaced_file(table, browse, serve, tmp_path):
    volt, path = settled(browse(table, "Volt")), table.campaign.path
    synced = Campaign(table.campaign.backup(tmp_path / "synced.offpanel"))
    synced.do(Wait("2d"))
    path.unlink()
    expect(volt.get_by_text("Not connected")).to_be_visible()
    synced.path.replace(path)
    expect(volt.locator(".issue")).to_contain_text("8 January 1986")
    expect(volt.get_by_text("Not connected")).to_be_hidden()
    serve(table).stop()
    expect(volt.get_by_text("Not connected")).to_be_visible()


def test_revoking_a_link_signs_an_open_page_out(table, browse):
    judge, volt = browse(table), settled(browse(table, "Volt"))
    judge.goto("/players")
    old = judge.get_by_label("Link for Volt").input_value()
    judge.get_by_role("button", name="Revoke for Volt").click()
    expect(volt.get_by_role("heading", name="You need a link")).to_be_visible()
    expect(judge.get_by_label("Link for Volt")).not_to_have_value(old)
    volt.goto(judge.get_by_label("Link for Volt").input_value())
    expect(volt.get_by_role("heading", name="Volt")).to_be_visible()


def test_from_the_first_page_to_an_import_a_house_rule_a_retcon_and_an_export(browse):
    judge = browse(None)
    judge.get_by_label("FASERIP").check()
    judge.get_by_label("Name", exact=True).fill("Thursdays")
    judge.get_by_role("button", name="Start").click()
    judge.get_by_role("link", name="Import your group").click()
    judge.get_by_label("Or paste it").fill("Name,F,A,S,E,R,I,P\nWisp,Gd,Gd,Gd,Gd,Gd,Gd,Gd")
    judge.get_by_role("button", name="Preview").click()
    expect(judge.locator(".preview")).to_contain_text("Wisp")
    judge.get_by_role("button", name="Confirm").click()
    expect(judge.locator("#toast")).to_contain_text("1 character added")
    roster = {"name": "more.csv", "mimeType": "text/csv", "buffer": b"Name;F;A;S;E;R;I;P\nMoth;2;2;2;2;2;2;2"}
    judge.get_by_label("Choose a file").set_input_files(roster)
    judge.get_by_role("button", name="Preview").click()
    judge.get_by_role("button", name="Confirm").click()
    expect(judge.locator("#toast")).to_contain_text("Moth")

    judge.goto("/do/add")
    judge.get_by_label("Name", exact=True).fill("Ember")
    for ability in ("Fighting", "Agility", "Strength", "Endurance", "Reason", "Intuition", "Psyche"):
        judge.get_by_label(ability, exact=True).fill("Shift X" if ability == "Psyche" else "14")
    judge.get_by_role("button", name="Add to the cast").click()
    expect(judge.locator("#toast")).to_contain_text("+178 Karma")

    judge.goto("/rules")
    judge.get_by_label("Find a setting").fill("life saved")
    judge.get_by_label("Per life", exact=True).fill("25")
    judge.get_by_role("button", name="Save Per life").click()
    expect(judge.get_by_text("House rule; usually 20")).to_be_visible()

    judge.goto("/journal")
    judge.get_by_role("link", name="Retcon entry 3").click()
    judge.get_by_label("It never happened").check()
    expect(judge.get_by_label("Action")).to_be_hidden()
    judge.get_by_role("button", name="Preview the change").click()
    judge.get_by_role("button", name="Confirm").click()
    expect(judge.get_by_text("Undone by #6")).to_be_visible()

    judge.goto("/files")
    with judge.expect_download() as download:
        judge.get_by_role("button", name="Save Sheets as CSV").click()
    sheets = download.value.path().read_text("utf-8")
    assert "Wisp" in sheets and "Moth" not in sheets and download.value.suggested_filename.endswith(".csv")


def test_the_first_page_offers_the_chosen_games_presets(browse, hosts):
    judge = browse(None)
    judge.get_by_role("radio", name="HERO System").check()
    judge.get_by_role("combobox", name="House rules").select_option("prose")
    judge.get_by_role("radio", name="FASERIP").check()
    judge.get_by_role("combobox", name="House rules").select_option("players-book")
    judge.get_by_placeholder("Thursdays").fill("By the book")
    judge.get_by_role("button", name="Start").click()
    expect(judge.get_by_text("No hero is in play yet")).to_be_visible()
    with hosts(None).campaign.session(write=False) as session:
        assert session.books.rules.crimes["misdemeanor"].arrest == 5


def test_open_pages_share_nothing_between_the_game_master_and_a_player(table, browse):
    table('add Undertow --abilities "Gd Gd Gd Gd Gd Gd Gd" --role villain')
    judge, volt = browse(table), browse(table, "Volt")
    volt.goto("/table")
    for karma in ("107", "114"):
        table("award Undertow --karma 5", "award Volt --karma 7")
        for page in (judge, volt):
            expect(page.locator(".hero-card", has_text="Volt")).to_contain_text(karma)
    assert "Undertow" in judge.content() and "Undertow" not in volt.content()
