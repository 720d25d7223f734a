"""Forms and live updates, in a real browser."""

from playwright.sync_api import expect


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
