"""An Armory has no limit, so everyday work reads only a part of it, and the gauge is a running total."""

from contextlib import suppress
from random import Random

import pytest

from offpanel import Refusal
from offpanel.campaign import store
from offpanel.campaign.view import PlayerView
from offpanel.core.books import Books
from offpanel.systems.hero.items import PILES, Item
from offpanel.systems.hero.magic_points import MagicPoints, item_points, magic_points
from playbook import Playbook, pick

RULINGS = ["set-rule points.independent {1..3}", "{reserve|bring-in} Bram", "undo"]
LINES = [
    "show",
    "allowance 1/2",
    "gauge",
    "treasure",
    "afford Tamsin potion",
    "identify-odds Bram Tamsin/Rod",
]
LINES += ["pack Tamsin Ring", "load-kit Tamsin Usual", "give Tamsin Ring Bram", "sell Bram Ring"]
LINES += ["adventure start", "find Tamsin Gem --real 3", "adventure end"]


@pytest.mark.parametrize("seed", range(3))
def test_piles_and_the_running_gauge_agree_with_all_that_is_owned(new_table, seed):
    table, playbook, rng = new_table("hero"), Playbook("hero"), Random(seed)
    table(*(pick([line], rng) for line in playbook.opening))
    for _ in range(120):
        with suppress(Refusal):
            table(pick(playbook.moves + playbook.hidden + RULINGS * 2, rng))
        with table.campaign.session(write=False) as session:
            for books in (session.books, Books(PlayerView(session.books), session.system)):
                for holder in books.source.cast():
                    items = books.all(Item, holder)
                    points = [item_points(item, books.rules) for item in items]
                    summed = MagicPoints(sum(filter(None, points)), points.count(None))
                    assert magic_points(books, holder) == summed
                    for pile in PILES:
                        assert books.source.pile(pile, holder.id, slice(1, 4)) == pile.among(
                            items, slice(1, 4)
                        )


def test_everyday_commands_read_no_more_of_a_bigger_armory(new_table, monkeypatch):
    def records_read(hoard):
        table, read = new_table("hero"), []
        table("add Tamsin", "add Bram", "save-kit Tamsin Usual", "acquire Tamsin Ring --real 9 --active 9")
        table("find Tamsin Rod --unidentified --real 4")
        table(*(f"acquire Tamsin Wand{number} --real 3" for number in range(hoard)))
        with monkeypatch.context() as patch:
            patch.setattr(store, "stored", lambda *a, decode=store.stored: read.append(1) or decode(*a))
            for line in LINES:
                table(line)
        return len(read)

    assert records_read(25) == records_read(60) > 0


def test_a_gauges_working_sums_up_the_rest_of_a_big_armory(table):
    table(*(f"acquire Bram Wand{number} --real 3" for number in range(25)))
    working = table("gauge").characters[0].working
    assert (len(working.steps), str(working.steps[-1]), working.total) == (
        21,
        "the rest of the Armory: 5",
        25,
    )
