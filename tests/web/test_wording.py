"""Messages for the terminal, on a page."""

import pytest

from offpanel.web.wording import plainly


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
