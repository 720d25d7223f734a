"""FASERIP characters from rosters, stat blocks and Foundry, and their old logs."""

from offpanel.core.records import Character
from offpanel.mechanics.importing.importer import Account, Importer
from offpanel.systems.faserip.importing.actor import FOUNDRY
from offpanel.systems.faserip.importing.blocks import read_blocks
from offpanel.systems.faserip.importing.printed import Printed, settle
from offpanel.systems.faserip.importing.roster import ROSTER
from offpanel.systems.faserip.rules import FaseripBooks
from offpanel.systems.faserip.sheet import KARMA, RP, sheet_of
from offpanel.systems.faserip.wealth import means_of


def _starting_karma(books: FaseripBooks, hero: Character) -> int:
    return 0 if hero.is_team else sheet_of(books, hero).starting_karma.whole


IMPORTER = Importer(
    sheet=Printed,
    settle=settle,
    roster=ROSTER,
    foundry=FOUNDRY,
    text=read_blocks,
    accounts=[
        Account(KARMA, usual=_starting_karma),
        Account(
            RP, ("Resource Points", "Resources", "Money"), lambda books, hero: means_of(books, hero).weekly
        ),
    ],
)
