"""A hero's sheet as one file, for when the laptop has gone home."""

from typing import Any

from litestar import Response, get
from markupsafe import Markup

from offpanel.core.refusal import Refusal
from offpanel.core.reports import Download
from offpanel.mechanics.calendar import WhatIsDue
from offpanel.web.acting import attachment
from offpanel.web.home import UNSAFE_IN_NAMES
from offpanel.web.host import AnyRequest, Caller, host_of
from offpanel.web.html import STYLES, Widgets
from offpanel.web.pages import FOLDER
from offpanel.web.shared.night import recap
from offpanel.web.visit import Visit


@get("/sheet", sync_to_thread=True)
def sheet(request: AnyRequest) -> Response[Any]:
    host, url = host_of(request), f"/sheet?{request.url.query}"
    with host.session(Caller.of(request)) as session:
        hero = Visit(session, url, host=host).chosen
        if hero.hidden:
            raise Refusal(
                f"Players cannot see {hero.name}, so there is no sheet to send. Print the page instead."
            )
        session.play(hero)
        visit = Visit(session, url, host=host)
        styles = "".join(path.read_text("utf-8") for path in map((FOLDER / "static").joinpath, STYLES))
        html = Widgets(visit).render(
            "sheet.html",
            styles=Markup(styles),
            profile=visit.system.profile(visit.books, visit.chosen),
            due=[coming for coming in visit.ask(WhatIsDue()).due if coming.name == hero.name],
            recap=recap(session, visit.query.get("night", "")),
        )
        name = f"{UNSAFE_IN_NAMES.sub('-', hero.name)} {visit.books.now.date()}.html"
    return attachment(Download(name=name, media_type="text/html", data=html.encode()))


ROUTES = [sheet]
