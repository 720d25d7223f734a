"""The Workshop page, in a real browser."""

from playwright.sync_api import expect


def test_a_blaster_is_designed_built_checked_and_repaired(table, browse):
    table("edit Volt --resources Mn", "adjust Volt rp 2000 --reason inheritance")
    volt, judge = browse(table, "Volt"), browse(table)
    volt.goto("/workshop")
    board = volt.locator("#drawing-board")
    board.locator("#rank-range").select_option("range=Excellent")
    expect(board).to_contain_text("A weapon needs Range and Damage")
    board.locator("#rank-damage").select_option("damage=Remarkable")
    board.locator("[name=size]").select_option("pocket")
    expect(board.locator(".stat b")).to_have_text(["550", "550", "55%"])
    board.locator("[name=workers]").fill("5")
    expect(board.locator(".stat b")).to_have_text(["550", "110", "55%"])

    table("wait 1w")
    expect(board).to_contain_text("2,085 RP in hand")
    expect(board.locator("#rank-range")).to_have_value("range=Excellent")
    board.locator("[name=name]").fill("Blaster")
    board.get_by_role("button", name="Save design").click()
    expect(volt.get_by_role("heading", name="Saved designs")).to_be_visible()
    assert not table("projects").projects

    judge.goto("/workshop?hero=Volt")
    judge.get_by_role("checkbox", name="Blaster").check()
    judge.locator("#drawing-board [name=name]").fill("Blaster")
    judge.locator("#drawing-board").get_by_text("More options").click()
    judge.locator("#drawing-board [name=secret_roll]").fill("45")
    judge.get_by_role("button", name="Build it").click()
    expect(volt.get_by_text("0 of 550 hours")).to_be_visible()
    secret = judge.locator("main .secret", has_text="It is flawed.")
    expect(secret.get_by_text("It is flawed.")).to_be_hidden()
    secret.locator("summary").click()
    expect(secret.get_by_text("It is flawed.")).to_be_visible()

    table("wait 10w")
    volt.locator("summary", has_text="Double-check").click()
    volt.locator("[name=confidence]").select_option("80")
    expect(volt.get_by_text("takes 2 clean double-checks: 60 hours")).to_be_visible()
    assert "flawed" not in volt.content()
    assert volt.evaluate("document.documentElement.scrollWidth <= innerWidth")

    volt.goto("/hero")
    volt.get_by_role("button", name="Use for real").click()
    expect(volt.locator("#toast")).to_contain_text("a flaw shows")
    volt.goto("/workshop")
    volt.get_by_role("button", name="Repair").click()
    expect(volt.get_by_text("0 of 275 hours")).to_be_visible()


def test_a_players_pages_are_the_same_whatever_the_secret_rolls(new_table, site):
    pages = []
    for die in (1, 99):
        table = new_table()
        table(
            'add Volt --abilities "Gd Ex Ty Rm Ex Gd Ty" --resources Mn --rp 2000',
            f"invent Volt Suit armor=Rm reason=Fe --workers 99 --secret-roll {die}",
            "wait 1d",
            f"double-check Suit --secret-roll {100 - die}",
        )
        client = site(table, "Volt")
        replies = [client.get(path) for path in ("/workshop", "/hero")]
        assert all(reply.status_code == 200 for reply in replies)
        pages.append([reply.text.partition("<main")[2] for reply in replies])
    assert pages[0] == pages[1]
    assert all("Suit" in page for page in pages[0])
