"""The commands that hand over a file. Each format's writer is loaded only when it is asked for."""

import datetime as dt
from typing import Annotated, Literal

from offpanel import systems
from offpanel.campaign.log import Log
from offpanel.campaign.session import Errand, Session
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Download

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ledger": "text/plain; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
}


def _download(stem: str, suffix: str, data: bytes) -> Download:
    return Download(name=f"{stem}.{suffix}", media_type=MEDIA_TYPES[suffix], data=data)


class Export(Errand[Download], frozen=True, tag="export"):
    """Take the campaign out, as JSON, spreadsheets, a ledger journal or a recap for the group's chat.

    `restore` turns the JSON back into the same campaign. csv holds the sheets or the journal, and
    xlsx both. A recap is Markdown, of the last night played unless told otherwise, and holds only
    what players may see. So does any export by a player.

    Example: export json -o backup.json
    Example: export csv --journal --name Volt -o volt.csv
    Example: export recap --night thursday
    """

    format: Annotated[Literal["json", "csv", "xlsx", "ledger", "recap"], Arg("The kind of file")]
    journal: Annotated[bool, Opt("For csv: the journal, and not the sheets")] = False
    name: Annotated[str, Opt("Only this character or team", names=Character)] = ""
    since: Annotated[dt.date | None, Opt("The journal or recap from this game date")] = None
    until: Annotated[dt.date | None, Opt("The journal or recap up to this game date")] = None
    night: Annotated[str, Opt("The journal or recap of one real evening: a date, a weekday or last")] = ""

    def run(self, session: Session) -> Download:
        from offpanel.files import backup, ledger, recap, spreadsheets, tables

        stem = f"{session.system.name}-{session.books.now.date()}"
        log = Log(self.name, self.since, self.until, self.night)
        dated = bool(self.since or self.until or self.night)
        if self.since and self.until and self.since > self.until:
            raise Refusal(f"{self.since} is after {self.until}. Give the earlier date as since.")
        if self.format in ("json", "ledger") and (dated or self.name):
            raise Refusal(
                f"A {self.format} export is of the whole campaign. For a part, use csv, xlsx or recap."
            )
        if self.format == "json":
            return _download(stem, "json", backup.written(session))
        if self.format == "ledger":
            return _download(stem, "ledger", ledger.written(session))
        if self.format == "recap":
            log = log if dated else Log(self.name, night="last")
            return _download(f"{stem}-recap", "md", recap.written(session, log))
        sheets, journal = tables.sheets(session, self.name), tables.journal(session, log)
        if self.format == "xlsx":
            return _download(stem, "xlsx", spreadsheets.as_xlsx({"Sheets": sheets, "Journal": journal}))
        if self.journal or dated:
            return _download(f"{stem}-journal", "csv", spreadsheets.as_csv(journal))
        return _download(f"{stem}-sheets", "csv", spreadsheets.as_csv(sheets))


class Template(Errand[Download], frozen=True, tag="template"):
    """Get a roster to fill in and import, with this game's columns and one example row.

    After a game's name, it needs no campaign.

    Example: template xlsx -o roster.xlsx
    """

    format: Annotated[Literal["csv", "xlsx"], Arg("The kind of file")] = "csv"

    def run(self, session: Session) -> Download:
        return self.for_game(session.system.name)

    def for_game(self, system: str) -> Download:
        from offpanel.files import spreadsheets, tables

        game = systems.load(system)
        rows = tables.template(game)
        data = spreadsheets.as_csv(rows) if self.format == "csv" else spreadsheets.as_xlsx({"Roster": rows})
        return _download(f"{game.name}-roster", self.format, data)
