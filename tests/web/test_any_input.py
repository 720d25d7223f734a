"""Seeded random play and careless typing, in every game."""

from contextlib import suppress
from random import Random

import pytest

from offpanel import Refusal, systems
from offpanel.commands import catalog
from offpanel.core.params import params
from offpanel.web.pages import views
from playbook import Playbook, pick

TYPED = [
    "",
    " ",
    "0",
    "-1",
    "3",
    "1/2",
    "9" * 30,
    "on",
    "x",
    "Gd",
    "1986-01-07",
    "9999-12-31",
    "\0",
    "é\n²",
    "a=b",
]
PARAMETERS = [
    "hero",
    "name",
    "find",
    "night",
    "page",
    "entry",
    "since",
    "kind",
    "text",
    "section",
    "command",
    "how",
]


def pages(system):
    return [f"/{view.name}" for view in views(system) if view.kind == "page"]


@pytest.mark.parametrize("system", systems.NAMES)
def test_what_hidden_characters_do_changes_no_page_of_a_players(new_table, site, system):
    table, playbook, rng = new_table(system), Playbook(system), Random(1)
    table(*(pick([line], rng) for line in playbook.opening))
    judge, player = site(table), site(table, playbook.player)
    for _ in range(3):
        for _ in range(25):
            with suppress(Refusal):
                table(pick(playbook.moves, rng))
        assert all(judge.get(path).status_code < 500 for path in pages(system))
        before, journal = [player.get(path).text for path in pages(system)], judge.get("/journal").text
        for _ in range(8):
            with suppress(Refusal):
                table(pick(playbook.hidden, rng))
        assert judge.get("/journal").text != journal
        assert [player.get(path).text for path in pages(system)] == before


@pytest.mark.parametrize("system", systems.NAMES)
def test_careless_input_gets_an_answer_or_a_refusal(new_table, site, system):
    table, playbook, rng = new_table(system), Playbook(system), Random(2)
    judge, words = site(table), [*TYPED, *[playbook.player] * 5]
    answers = [judge.get(path) for path in pages(system)]
    table(*(pick([line], rng) for line in playbook.opening))
    clients = [judge, site(table, playbook.player)]
    for path in [*pages(system), "/sheet"] * 3:
        query = {name: rng.choice(words) for name in rng.sample(PARAMETERS, 3)}
        answers.append(rng.choice(clients).get(path, params=query))
    for name, command in catalog.commands(system).items():
        form = {p.field: rng.choice(words) for p in params(command) if p.required or rng.random() < 0.3}
        answers.append(rng.choice(clients).post(f"/{rng.choice(['do', 'preview'])}/{name}", data=form))
    for part in (view.name for view in views(system) * 3 if view.kind == "part"):
        answers.append(
            judge.post(f"/part/{part}", data={name: rng.choice(words) for name in ("hero", "ability")})
        )
    assert not [answer.url for answer in answers if answer.status_code >= 500]
