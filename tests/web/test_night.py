"""A whole game night in Chromium, with a Judge and two players."""

from playwright.sync_api import expect


class Tap:
    """Wraps the app, and keeps every byte that it sends to anyone without the game master's key."""

    def __init__(self, app):
        self.app, self.sent = app, []

    async def __call__(self, scope, receive, send):
        async def note(message):
            if b"offpanel_key" not in dict(scope["headers"]).get(b"cookie", b""):
                self.sent.append(repr(message.get("headers", "")).encode() + message.get("body", b""))
            await send(message)

        overheard = scope["type"] == "http" and not scope["path"].startswith("/static/")
        await self.app(scope, receive, note if overheard else send)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_night_with_a_judge_and_two_players(table, serve, browse):
    table(
        'add Undertow --abilities "Ex Gd Rm In In Ex Rm" --role villain', "adjust Volt rp 90 --reason savings"
    )
    tap = serve(table, wrap=Tap).config.app
    judge, volt, sage = browse(table), browse(table, "Volt"), browse(table, "Sage")
    karma = volt.locator(".vitals .stat", has_text="Karma").locator("b")

    feats = volt.locator("#feats")
    volt.get_by_role("radio", name="Endurance").check()
    expect(feats.locator(".odds")).to_contain_text("66–94")  # noqa: RUF001
    feats.get_by_label("Declare Karma (10)").check()
    feats.get_by_label("Your own d100").fill("41")
    button(volt, "Roll").click()
    expect(volt.locator("#result")).to_contain_text("green")
    expect(karma).to_have_text("90")
    button(volt, "yellow for 15 Karma").click()
    expect(volt.locator("#result")).to_contain_text("raised to 66")
    expect(judge.locator(".hero-card", has_text="Volt")).to_contain_text("75")

    sage.get_by_role("link", name="Shop", exact=True).click()
    sage.get_by_label("Search").fill("camera")
    expect(sage.locator(".within")).to_have_count(1)
    button(sage, "Buy Camera").click()
    expect(sage.locator(".purse")).to_contain_text("13 RP")
    button(sage.locator("#toast"), "Undo").click()
    expect(sage.locator(".purse")).to_contain_text("20 RP")

    judge.get_by_role("link", name="Awards").click()
    earned = judge.locator("#earned")
    earned.get_by_label("Anvil").uncheck()
    button(earned, "Robbery +20").dblclick()
    button(earned, "2 lives +40").click()
    expect(earned.locator(".preview")).to_contain_text("80 split 2 ways")
    button(judge, "Post the award").click()
    expect(karma).to_have_text("115")
    expect(earned.get_by_label("Anvil")).not_to_be_checked()

    table("edit Volt --set reason=Ty", "invent Volt Zapper range=Ty damage=Ex --secret-roll 3")
    secret = next(line.secret for line in table("log").entries[-1].lines if line.secret)
    assert "flaw" in secret
    judge.get_by_role("link", name="Journal", exact=True).click()
    expect(judge.get_by_text(secret)).to_be_hidden()
    judge.locator(".entry", has_text="Zapper").get_by_text("Secret", exact=True).click()
    expect(judge.get_by_text(secret)).to_be_visible()

    judge.get_by_role("link", name="Table").click()
    button(judge, "Month").click()
    expect(judge.locator(".preview")).to_contain_text("Payday for Volt")
    button(judge, "Let it pass").click()
    for player in (volt, sage):
        expect(player.locator(".issue")).to_contain_text("6 February 1986")
    for path in (
        "/table",
        "/workshop",
        "/journal?text=flaw",
        "/journal",
        "/night",
        "/do/project?project=Zapper",
    ):
        volt.goto(path)
    assert "flawed" not in volt.request.get("/api/project?project=Zapper").json()

    judge.get_by_role("link", name="End the night").click()
    with judge.expect_download() as download:
        judge.get_by_role("link", name="Sheet to send for Volt").click()
    overheard = b"".join(tap.sent).decode() + download.value.path().read_text("utf-8")
    assert "Zapper" in overheard and "event: page" in overheard
    for hidden in (secret, "There is a flaw", "is flawed", "Undertow"):
        assert hidden not in overheard


def test_twin_campaigns_that_differ_in_secrets_send_a_player_the_same_pages(new_table, site):
    seen = []
    for roll, schemes in ((3, 0), (99, 4)):
        table = new_table()
        table('add Undertow --abilities "Ex Gd Rm In In Ex Rm" --role villain')
        table(*["award Undertow --karma 5"] * schemes, 'add Volt --abilities "Gd Ex Ty Rm Ty Gd Ty" --rp 50')
        table(f"invent Volt Zapper range=Fe damage=Ex --secret-roll {roll}", "wait 1mo")
        assert table("project Zapper").flawed is (roll == 3)
        table.campaign.path = table.campaign.path.replace(table.campaign.path.with_name("twin.offpanel"))
        volt = site(table, "Volt")
        paths = ("/table", "/hero", "/workshop", "/shop", "/journal", "/night", "/sheet", "/do/check")
        seen.append([volt.get(path).text for path in paths])
        seen[-1].append(volt.post("/do/buy", data={"buyer": "Volt", "item": "knife"}).text)
    assert seen[0] == seen[1]


def test_a_recap_of_part_of_a_night_gives_no_totals(table, site, monkeypatch):
    table("award Volt --karma 5", "award Volt --karma 7")
    assert "+112" in site(table).get("/night").text
    monkeypatch.setattr("offpanel.web.shared.night.MOST_ENTRIES", 4)
    page = site(table).get("/night").text
    assert 'class="stats"' not in page and "too long for one page" in page
