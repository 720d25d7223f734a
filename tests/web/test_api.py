"""The JSON API and its OpenAPI document."""

import json
import re

import pytest

from offpanel import systems
from offpanel.commands import catalog
from table import plain


@pytest.fixture
def bot(table, site, hosts):
    client = site(table, visitor=True)
    del client.headers["Origin"]
    client.headers["Authorization"] = f"Bearer {hosts(table).home.new_key()}"
    return client


def test_a_bot_gets_what_the_command_line_prints(table, bot):
    assert bot.get("/api/show?name=volt").json() == plain(table("show Volt"))
    assert bot.post("/api/show").json() == plain(table("show"))
    assert bot.get("/api/show?all=false").json() == plain(table("show"))
    assert bot.post("/api/odds", json={"rank": "Ex", "shift": -1}).json()["success"] == "11/20"
    assert bot.post("/api/fund", json={"hero": "Volt", "karma": 5, "for": "reason"}).json()["entry"] == 5


def test_previews_notes_and_retries(table, bot):
    award = {"heroes": ["Volt"], "karma": 5}
    assert "entry" not in bot.post("/api/award?preview=true", json=award).json()
    first, again = (
        bot.post("/api/award?note=hi", json=award, headers={"Idempotency-Key": "k"}) for _ in "12"
    )
    assert first.json() == again.json()
    assert (table("show Volt").karma, table("log").entries[-1].note) == (105, "hi")


@pytest.mark.parametrize(
    ("path", "body", "status", "said"),
    [
        ("award", '{"heroes": ["Vlot"], "karma": 5}', 422, "no character called"),
        ("award", '{"heroes": "Volt"}', 422, "Expected `array`"),
        ("award", '{"heroes": ["Volt"], "karmas": 5}', 422, 'Did you mean "karma"'),
        ("boost", '{"hero": "Volt", "roll": "1.1"}', 422, "no field of boost"),
        ("wait", "[", 422, "JSON object"),
        ("wait", '{"span": ' + "[" * 100_000, 422, "JSON object"),
        ("wait", "{}", 422, "span"),
        ("wiat", "{}", 404, "no command"),
    ],
    ids=range(8),
)
def test_bad_input_gets_one_sentence(bot, path, body, status, said):
    answer = bot.post(f"/api/{path}", content=body)
    assert answer.status_code == status and said in answer.json()["error"]


def test_get_never_changes_the_books(table, bot):
    assert bot.get("/api/wait?span=1w").status_code == 422
    assert str(table("show").date) == "1986-01-06"


def test_a_calculator_needs_no_token(site):
    answer = site(None, visitor=True, origin=False).post(
        "/api/calculators/faserip/quote", json={"dollars": 900}
    )
    assert answer.json()["rp"] == 15


@pytest.mark.parametrize("system", systems.NAMES)
def test_the_document_has_every_command_and_every_schema_that_it_names(site, system):
    document = site(None, visitor=True).get(f"/api/openapi.json?system={system}").json()
    assert {f"/api/{name}" for name in catalog.commands(system)} <= set(document["paths"])
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document)))
    assert named <= set(document["components"]["schemas"])
    assert document["components"]["schemas"]["WaitRequest"]["required"] == ["span"]
