"""Properties that hold in every system, over seeded random play with undos and retcons."""

import sqlite3
from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from offpanel import Log, Overview, Refusal, Verify, systems
from offpanel.commands import words
from playbook import Playbook, pick
from table import plain

STEPS = 80


def books(table):
    """All that the game master can see of the present, of one past day, and of what happened."""
    present = table("table --all")
    entries = [
        e for e in table("log --limit 10000").entries if not e.undone and e.kind not in ("undo", "retcon")
    ]
    past = table(f"table --all --date {entries[len(entries) // 2].lines[-1].at.date()}")
    return plain(present), plain(past), [plain(entry.lines) for entry in entries]


def derived_tables(table):
    with closing(sqlite3.connect(table.campaign.path)) as db:
        queries = (
            "balances WHERE tally != X'7B7D'",
            "records",
            "story",
            "marks",
            "word_places",
        )
        return [sorted(db.execute(f"SELECT * FROM {query}"), key=repr) for query in queries]


def check_purses(table):
    with table.campaign.session(write=False) as session:
        purses, balances = session.system.purses, Counter()
        for entry in session.store.journal.entries():
            moved = Counter()
            for posting in (posting for event in entry.outcome.events for posting in event.postings):
                balances[posting.account] += posting.amount
                moved[purses[posting.purse].unit] += posting.amount * (posting.flow == "moved")
            assert not any(moved.values()), f"entry {entry.number} loses what it transfers"
            assert all(n >= 0 or purses[a.partition(":")[2]].overdraws for a, n in balances.items())


def check_pages(campaign, names):
    if not campaign.player:
        assert len(campaign.do(Log(limit=9999)).entries) == campaign.do(Verify()).entries, (
            "an entry says nothing"
        )
    for name in names:
        whole = campaign.do(Log(name, limit=9999)).entries
        pages = [campaign.do(Log(name, limit=40, page=page + 1)) for page in range(len(whole) // 40 + 1)]
        assert [entry for page in reversed(pages) for entry in page.entries] == whole


class Game:
    """Plays at random, and keeps the lines that should still stand."""

    def __init__(self, table, playbook, seed):
        self.table, self.rng = table, Random(seed)
        self.templates = playbook.moves + playbook.hidden
        opening = [pick([line], self.rng) for line in playbook.opening]
        self.story = [(table(line).entry, line) for line in opening]
        self.opening = len(self.story)
        self.done = Counter()

    def step(self):
        move = self.rng.choices([self.act, self.undo, self.retcon, self.change_and_undo], [12, 3, 1, 1])[0]
        with suppress(Refusal):
            move() if len(self.story) > self.opening else self.act()
            self.done[move.__name__] += 1

    def act(self):
        line = pick(self.templates, self.rng)
        self.story.append((self.table(line).entry, line))

    def undo(self):
        index = self.rng.randrange(self.opening, len(self.story))
        self.table(f"undo {self.story[index][0]}")
        del self.story[index]

    def retcon(self):
        index, line = self.rng.randrange(self.opening, len(self.story)), pick(self.templates, self.rng)
        insert = self.rng.random() < 0.5
        retold = self.table(
            f"retcon {self.story[index][0]} --yes --drop-impossible {'--insert' * insert} -- {line}"
        )
        self.story[index : index + (not insert)] = [(retold.entry - 1, line)]
        dropped = {consequence.entry for consequence in retold.impossible}
        self.story = [told for told in self.story if told[0] not in dropped]

    def change_and_undo(self):
        story = list(self.story)
        self.rng.choice([self.undo, self.retcon])()
        try:
            self.table(f"undo {self.table('verify').entries}")
        except Refusal as refusal:
            pytest.fail(f"the latest correction cannot be undone: {refusal}")
        self.story = story


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("system", systems.NAMES)
def test_the_books_are_those_of_a_campaign_played_straight(new_table, system, seed):
    game = Game(new_table(system), Playbook(system), seed)
    for _ in range(2):
        for _ in range(STEPS):
            game.step()
        straight = new_table(system)
        straight(*(line for _, line in game.story))
        assert books(game.table) == books(straight)
        assert not game.table("verify").repaired
        check_purses(game.table)
    assert game.done["act"] > STEPS / 3
    assert game.done["undo"]
    for reader in (game.table.campaign, game.table.campaign.as_player(Playbook(system).player)):
        check_pages(reader, ["", *(profile.name for profile in reader.do(Overview()).characters)])
    before = derived_tables(game.table)
    game.table("rebuild")
    assert derived_tables(game.table) == before


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_move_in_the_playbook_is_well_formed(system):
    playbook = Playbook(system)
    for template in playbook.moves + playbook.hidden + playbook.looks:
        assert words.parse(words.split(pick([template], Random(0))), system, None).command
