"""Every page of every game fits a small phone, and axe finds nothing serious in it."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from offpanel import systems
from offpanel.demo import make_demo
from offpanel.web.pages import views

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """async () => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const faults = violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    return document.documentElement.scrollWidth > innerWidth ? [...faults, "it scrolls sideways"] : faults;
}"""


@pytest.fixture
def audit():
    if not AXE.exists():
        absent = pytest.fail if os.environ.get("OFFPANEL_NEED_BROWSER") else pytest.skip
        absent("The accessibility tests need axe-core. With npm at hand: make axe")

    def faults(page):
        page.evaluate(AXE.read_text("utf-8"))
        return [f"{page.url}: {fault}" for fault in page.evaluate(AUDIT)]

    return faults


@pytest.mark.parametrize("system", systems.NAMES)
def test_a_games_pages_on_a_phone(tmp_path, browse, audit, system):
    judge = browse(make_demo(tmp_path / "demo.offpanel", system), phone=True)
    own = [view.name for view in views(system) if view.kind == "page" and view.template.startswith(system)]
    faults = []
    for name in ["table", "hero", *own]:
        judge.goto(f"/{name}")
        for scheme in ("light", "dark") if name == "hero" else ("dark",):
            judge.emulate_media(color_scheme=scheme)
            faults += audit(judge)
    assert not faults, "\n".join(faults)


def test_the_shared_pages_on_a_phone(table, browse, audit):
    table("award Volt Sage --stop robbery --lives 2 --note Hooray", "wait 2w", "undo 5", "reserve Anvil")
    judge, faults = browse(table, phone=True), []
    shared = [f"/{v.name}" for v in views(table.system) if v.template.startswith("pages/") and v.icon]
    others = [
        "/start",
        "/calculators",
        "/retcon?entry=2",
        "/rules?section=feats",
        "/do/award",
        "/link/spent",
        "/bench",
    ]
    for path in [*shared, *others]:
        judge.goto(path)
        faults += audit(judge)
    assert not faults, "\n".join(faults)


def test_a_roll_by_keyboard_alone(table, browse, audit):
    volt = browse(table, "Volt", dark=True)
    volt.get_by_role("radio", name="Fighting").focus()
    volt.keyboard.press("ArrowRight")
    volt.locator("#feats").get_by_text("for green or better on Excellent").wait_for()
    for _ in range(5):
        volt.keyboard.press("Tab")
    volt.keyboard.type("95\n")
    assert "red" in volt.locator("#result h3").text_content()
    assert not audit(volt)


def test_the_longest_names_fit_a_phone(table, browse):
    name = "W" * 200
    table(f"rename Volt {name}", f"invent {name} {'M' * 200} range=Pr damage=Pr --size pocket")
    table(f"award {name} Sage --karma 10")
    judge, player = browse(table, phone=True), browse(table, name)
    visits = [(judge, path) for path in ("table", "awards", "journal", "night", "players")]
    visits += [(player, path) for path in ("hero", "shop", "workshop", "journal")]
    for page, path in visits:
        page.goto(f"/{path}")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


def test_the_answer_to_a_tap_comes_into_view(table, browse):
    volt = browse(table, "Volt")
    volt.goto("/shop")
    button = volt.get_by_role("button", name="When? Small Yacht")
    button.evaluate("button => button.scrollIntoView({ block: 'end' })")
    button.click()
    expect(volt.locator(".tap .report > *").first).to_be_in_viewport(ratio=1)
    expect(volt.locator(".tap .report > *").last).to_be_in_viewport()
