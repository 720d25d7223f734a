"""The import command: from a file's bytes to one entry, and a report of all that was not taken as it stood."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from offpanel.campaign.session import Errand, Session
from offpanel.core.blocks import Block, Table, Text
from offpanel.core.books import AnyBooks
from offpanel.core.codec import to_plain
from offpanel.core.commands import AnyCommand, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Role
from offpanel.core.refusal import Refusal
from offpanel.core.reports import MOST_LINES, Profile, Receipt, profiles_table
from offpanel.core.text import counted, listed, shortened
from offpanel.core.upload import Upload
from offpanel.mechanics.importing.arrivals import MOST_IN_PLAY, Arrival, Arrive, Balances, Kept, Skipped
from offpanel.mechanics.importing.harvest import Harvest
from offpanel.mechanics.progress import tracked


class Imported(Receipt, frozen=True, kw_only=True):
    written: bool
    """False for a dry run."""
    characters: list[Profile]
    added: int
    """How many of them are new to the campaign."""
    skipped: list[Skipped]
    kept: list[Kept]
    histories: list[str]
    """What each old log did to its balance."""

    def blocks(self) -> Iterator[Block]:
        if len(self.characters) == 1 and not self.histories:
            yield from self.characters[0].blocks()
        else:
            yield profiles_table("Name", self.characters[:MOST_LINES])
            yield from _more(len(self.characters))
        yield from map(Text, self.histories[:MOST_LINES])
        yield from (Text(shortened(warning, 400), "warning") for warning in self.warnings[:MOST_LINES])
        yield from _more(len(self.warnings))
        if self.skipped:
            yield Table(
                ["Row", "Name", "Why"], [[str(s.row), s.name, s.reason] for s in self.skipped], "Skipped"
            )
        if self.kept:
            rows = [[kept.name, kept.what, kept.held, kept.offered] for kept in self.kept]
            yield Table(["Name", "What", "In the books", "In the file"], rows, "Not overwritten")
            yield Text("To take the file's values instead, import it with --overwrite.", "faint")
        yield self._summary()

    def _summary(self) -> Text:
        counts = [
            ("add", "added", self.added, "character"),
            ("update", "updated", len(self.characters) - self.added, "character"),
            ("skip", "skipped", len(self.skipped), "row"),
        ]
        if self.written:
            return Text(
                f"{listed(f'{counted(n, noun)} {done}' for _, done, n, noun in counts if n)}.", "good"
            )
        would = listed(f"{do} {counted(n, noun)}" for do, _, n, noun in counts if n)
        return Text(f"Nothing is kept yet. The import would {would}.")


def _more(count: int) -> Iterator[Text]:
    if count > MOST_LINES:
        yield Text(f"... and {count - MOST_LINES:,} more.", "faint")


class Import(Errand[Imported], frozen=True, tag="import"):
    """Bring in characters from a roster, stat blocks or a character file, or an old log as history.

    It is one entry, so one undo takes it back. Someone who is already in the books has their sheet
    updated, and keeps their balances and whatever play has changed. More than 20 characters at once
    start in reserve.

    Example: import roster.csv --dry-run
    Example: import henchmen.txt --role villain
    Example: import old-log.xlsx --dates day-first --balances keep
    """

    who: ClassVar[Who] = "judge"
    writes: ClassVar[bool] = True
    file: Annotated[Upload, Arg("The file, or - for standard input")]
    name: Annotated[str, Opt("For a file about one character: their name in the campaign")] = ""
    role: Annotated[Role | None, Opt("What they all are; players see heroes only")] = None
    sheet: Annotated[str, Opt("For a workbook: the one sheet to read")] = ""
    overwrite: Annotated[bool, Opt("Let the file replace balances, and what play has changed")] = False
    purse: Annotated[str, Opt("For a log: the balance that its amounts belong to, such as karma")] = ""
    dates: Annotated[Literal["day-first", "month-first"] | None, Opt("For a log: how to read 3/4/1986")] = (
        None
    )
    balances: Annotated[
        Balances | None, Opt("For a log: add it to the balances, or keep them since they count it already")
    ] = None
    dry_run: Annotated[bool, Opt("Show it, and keep nothing")] = False

    def run(self, session: Session) -> Imported:
        from offpanel.files.reading import harvested

        if self.dry_run and not session.previewing:
            return session.preview(self, note=session.note)
        books = session.books
        harvest = harvested(self, books)
        arrivals = self._arrivals(harvest, books)
        skipped = [*harvest.skipped, *(Skipped(f.row, f.fault, f.name) for f in harvest.found if f.fault)]
        if not arrivals:
            causes = " ".join(f"Row {skip.row}: {skip.reason}" for skip in skipped[:3])
            raise Refusal(f"Nothing in {self.file.name} can be imported. {causes or 'It has no rows.'}")
        arrived = session.act(Arrive(arrivals, self.overwrite, self.balances))
        merges = arrived.merges
        remarks = [
            (merge.character.name, warning)
            for found, merge in zip((f for f in harvest.found if not f.fault), merges, strict=True)
            for warning in (*found.warnings, *merge.warnings)
        ]
        return Imported(
            entry=arrived.entry,
            date=arrived.date,
            lines=arrived.lines,
            warnings=[*harvest.warnings, *_grouped(remarks), *arrived.warnings],
            written=not session.previewing,
            characters=[
                books.system.profile(books, merge.character) for merge in tracked(merges, "Adding up")
            ],
            added=sum(merge.new for merge in merges),
            skipped=sorted([*skipped, *(s for merge in merges for s in merge.skipped)], key=lambda s: s.row),
            histories=[summary for merge in merges for summary in merge.summaries],
            kept=[kept for merge in merges for kept in merge.kept],
        )

    def offer(self, report: Imported) -> tuple[str, AnyCommand] | None:
        if not (report.kept and report.written):
            return None
        return "Overwrite those with the file's values?", replace(self, overwrite=True)

    def _arrivals(self, harvest: Harvest, books: AnyBooks) -> list[Arrival]:
        if self.name and len(harvest.found) > 1 and any(found.sheet for found in harvest.found):
            raise Refusal(f"{self.file.name} has {len(harvest.found):,} characters, so leave out the name.")
        for found in harvest.found:
            found.name = self.name if self.name and found.sheet is not None else found.name
        harvest.number_names()
        crowd = sum(not found.fault for found in harvest.found) > MOST_IN_PLAY
        arrivals = []
        for found in harvest.found:
            known = next(iter(books.named(Character, found.name)), None)
            if known and known.is_team and found.sheet is not None:
                found.fault = f"{known.name} is a team in this campaign. Rename one of the two."
            if not found.fault:
                arrivals.append(
                    Arrival(
                        name=found.name,
                        id=known.id if known else "",
                        role=self.role or found.role,
                        status="reserve" if crowd else found.status or "active",
                        sheet=to_plain(found.sheet),
                        notes=found.notes,
                        history=found.history,
                    )
                )
        if crowd and not all(arrival.id for arrival in arrivals):
            harvest.warnings.insert(
                0, f"More than {MOST_IN_PLAY} at once start in reserve. `bring-in NAME` puts them in play."
            )
        return arrivals


def _grouped(remarks: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Each warning once, with everyone that it is about."""
    names: dict[str, dict[str, None]] = {}
    for name, text in remarks:
        names.setdefault(text, {})[name] = None
    for text, about in names.items():
        if len(about) <= 3:
            yield f"{listed(about)}: {text}"
        else:
            yield f"{text} That goes for {len(about):,} characters: {listed(about)}."
