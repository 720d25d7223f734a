"""The teams that a hero is in and, on a team's own page, its members."""

from offpanel.systems.faserip.karma import Pool
from offpanel.systems.faserip.sheet import KARMA, RP, Sheet
from offpanel.web.pages import Context, card
from offpanel.web.visit import Visit


@card("hero", order=40)
def teams(visit: Visit) -> Context:
    books, chosen = visit.books, visit.chosen
    # The Judge's screen may be in the players' sight, so a hero's page keeps quiet about a hidden team.
    joined = (team for team in visit.cast if chosen.id in (team.members or ()))
    shown = [chosen] if chosen.is_team else [team for team in joined if chosen.hidden or not team.hidden]
    return {
        "teams": [
            {
                "name": team.name,
                "karma": books.balance(team, KARMA) if books.get(Pool, team.id) else None,
                "rp": books.balance(team, RP) if books.get(Sheet, team.id) else None,
            }
            for team in shown
        ],
        "members": [books.character(member) for member in chosen.members or ()],
    }
