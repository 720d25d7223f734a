"""The Awards page: a whole night's wrap-up."""

from offpanel.campaign.log import Log
from offpanel.systems.faserip.karma import Pool
from offpanel.systems.faserip.rules import Rules
from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit

FOES_OFFERED = 6
LIVES_OFFERED = 5
ENTRIES_SHOWN = 8


@page("Awards", icon="star", who="judge", order=25)
def awards(visit: Visit) -> Context:
    rules: Rules = visit.rules
    foes = [rank for rank in rules.ladder.numbered if rank.standard >= rules.karma.weakest_foe]
    return {
        "foes": foes[:FOES_OFFERED],
        "lives": range(1, LIVES_OFFERED + 1),
        "pools": visit.books.all(Pool),
        "tonight": visit.ask(Log(night="tonight", limit=ENTRIES_SHOWN)),
    }
