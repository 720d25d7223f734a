"""Campaigns saved in each format must open whole. The fixtures are never made again."""

import json
import shutil
from pathlib import Path

import pytest

from offpanel import Campaign, Log, Overview, Rebuild, Undo, Verify, Wait, systems
from offpanel.campaign.database import FORMAT
from offpanel.campaign.session import actions_of
from offpanel.core.codec import decode
from table import plain

FOLDER = Path(__file__).parent / "fixtures"
FIXTURES = sorted(FOLDER.glob("*.offpanel"))


def seen(campaign):
    entries = campaign.do(Log(limit=10_000)).entries
    return plain(
        {"table": campaign.do(Overview(all=True)), "log": entries, "entries": campaign.do(Verify()).entries}
    )


def within(now, then):
    """What is seen now, without any keys that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: within(now[key], then[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(within, now, then))
    return now


def test_each_system_has_one_in_this_format():
    assert {FOLDER / f"{system}-{FORMAT}.offpanel" for system in systems.NAMES} <= set(FIXTURES)


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_it_opens_whole_and_plays_on(fixture, tmp_path):
    campaign = Campaign(shutil.copy(fixture, tmp_path))
    saved = json.loads(fixture.with_suffix(".json").read_bytes())
    assert within(seen(campaign), saved) == saved
    campaign.do(Rebuild())
    assert within(seen(campaign), saved) == saved
    with campaign.session(write=False) as session:
        actions = actions_of(session.system.name)
        for entry in session.store.journal.entries():
            assert entry.kind in ("new", "undo", "retcon") or decode(entry.action, actions[entry.kind])
    campaign.batch([Wait("1mo"), Undo()])
    assert within(seen(campaign)["table"], saved["table"]) == saved["table"]
