"""Messages for the terminal, on a page."""

import ast
import re
from pathlib import Path

import pytest
from markupsafe import Markup

import offpanel
from offpanel import systems
from offpanel.commands import catalog
from offpanel.demo import make_demo
from offpanel.web.pages import views
from offpanel.web.wording import page_for, plainly

TERMINAL = re.compile(r"`[a-z][^`]*`| --[a-z]\S*|standard (?:input|output)")


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("`bring-in NAME` puts them in play.", "<b>Bring in</b> puts them in play."),
        ("Add --drop-impossible.", "Add <b>Drop impossible</b>."),
        ("Use `reroll Volt 2 --karma`.", "Use <b>Reroll</b> Volt 2 with <b>Karma</b>."),
        ("`offpanel new` starts one.", "<b>Start a campaign</b> starts one."),
        ("<i>Zap</i> `zz` --zz is paid for.", "&lt;i&gt;Zap&lt;/i&gt; `zz` --zz is paid for."),
    ],
)
def test_commands_and_options_read_as_forms_label_them(message, shown):
    assert plainly(message) == shown


def test_a_hint_links_to_the_form_that_it_names(table, site):
    design = {"hero": "Volt", "name": "Blaster", "abilities": "range=Ex\ndamage=Rm", "size": "pocket"}
    assert '<a href="/do/pay">Pay</a>' in site(table, "Volt").post("/do/invent", data=design).text


def messages():
    """Each string in the code that a page may show, with an X for whatever is filled in."""
    for path in sorted(Path(offpanel.__file__).parent.rglob("*.py")):
        if path.parent.name not in ("cli", "web") and path.name != "words.py":
            tree = ast.parse(path.read_text("utf-8"))
            refusals = (
                node for node in ast.walk(tree) if getattr(getattr(node, "func", 0), "id", 0) == "Refusal"
            )
            for node in (argument for refusal in refusals for argument in refusal.args):
                parts = node.values if isinstance(node, ast.JoinedStr) else [node]
                yield "".join(part.value if isinstance(part, ast.Constant) else "X" for part in parts)


def test_no_refusal_keeps_its_command_line_spelling():
    shown = [plainly(message) for message in messages()]
    assert len(shown) > 300 and not [message for message in shown if TERMINAL.search(message)]


@pytest.mark.parametrize("system", systems.NAMES)
def test_no_page_keeps_its_command_line_spelling(tmp_path, site, system):
    judge = site(make_demo(tmp_path / "demo.offpanel", system))
    paths = [f"/{view.name}" for view in views(system) if view.icon]
    for path in [*paths, "/rules?find=e", *map(page_for, catalog.commands(system))]:
        text = Markup(judge.get(path).text).striptags()
        assert not TERMINAL.findall(text), path
