"""Those in reserve or retired, to be found and brought into play."""

from offpanel.core.records import Character
from offpanel.core.text import folded
from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit

MOST_SHOWN = 250


@page("Bring in", who="judge")
def bench(visit: Visit) -> Context:
    wanted = folded(visit.query.get("find", ""))
    benched = [character for character in visit.books.all(Character) if character.status != "active"]
    found = [character for character in benched if wanted in folded(character.name)]
    return {"anyone": bool(benched), "found": found[:MOST_SHOWN], "left_out": len(found[MOST_SHOWN:])}
