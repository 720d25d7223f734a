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
    matches = [character for character in benched if wanted in folded(character.name)]
    # Whoever was ticked before this search stays on the page, and so stays ticked.
    ticked = set(visit.values.get("characters", ()))
    others = [character for character in matches if character.name not in ticked]
    return {
        "anyone": bool(benched),
        "matched": bool(matches),
        "found": [character for character in benched if character.name in ticked] + others[:MOST_SHOWN],
        "left_out": len(others[MOST_SHOWN:]),
    }
