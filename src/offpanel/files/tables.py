"""The sheets and the journal as rows, for any kind of spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Sequence

from offpanel.campaign.log import Log
from offpanel.campaign.logged import Logged
from offpanel.campaign.session import Session
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Profile
from offpanel.core.system import AnySystem
from offpanel.files.rosters import NAME, ROLE, STATUS
from offpanel.mechanics.importing.importer import Roster, importer_of
from offpanel.mechanics.progress import tracked

Rows = Iterator[Sequence[object]]
"""A header, and then cells of text, exact amounts and dates."""
MOST_NOTE_COLUMNS = 200


def standing(session: Session, log: Log) -> Iterator[Logged]:
    """Only the entries that stand, so that sums over them come out right."""
    entries = tracked(log.read(session), "Writing", session.store.journal.length)
    return (logged for logged in entries if logged.stands)


def journal(session: Session, log: Log) -> Rows:
    """A row for each change to a balance, and for each line that changes none."""
    judge = not session.reader.hero
    head = [
        "Date",
        "Time",
        "Who",
        "Balance of",
        "Change",
        "Balance",
        "What",
        "Working",
        "Kind",
        "By",
        "Played",
    ]
    yield [*head, "Note", *["Entry", "Secret"] * judge]
    for logged in standing(session, log):
        for line in logged.lines:
            when = [line.at.date(), f"{line.at.hour:02}:{line.at.minute:02}"]
            told = [line.text, "; ".join(map(str, line.working)), logged.kind, logged.by, logged.night]
            told += [logged.note, *[logged.entry, line.secret or ""] * judge]
            for moved in [[m.name, m.label, m.amount, m.balance] for m in line.movements] or [[""] * 4]:
                yield [*when, *moved, *told]


def sheets(session: Session, only: str = "") -> Rows:
    """A row for each character, under the headings that an import reads."""
    books, roster = session.reader.books, importer_of(session.system.name).roster
    characters = [books.character(only)] if only else books.all(Character)
    profiles = [books.system.profile(books, character) for character in tracked(characters, "Adding up")]
    rows = [_cells(profile, roster) for profile in profiles]
    head = list(dict.fromkeys([NAME.title, *(title for row in rows for title in row)]))
    counts = Counter(topic for profile in profiles for topic in profile.notes)
    topics = dict(counts.most_common(MOST_NOTE_COLUMNS))
    spare = len(counts) > len(topics)
    yield [*head, *(f"{t} (note)" if t in head else t for t in topics), *["Other notes"] * spare]
    for profile, row in zip(profiles, rows, strict=True):
        others = "\n".join(f"{topic}: {text}" for topic, text in profile.notes.items() if topic not in topics)
        notes = [profile.notes.get(topic, "") for topic in topics]
        yield [*(row.get(title, "") for title in head), *notes, *[others] * spare]


def _cells(profile: Profile, roster: Roster | None) -> dict[str, object]:
    return {
        NAME.title: profile.name,
        **(roster.write(profile) if roster else profile.summary()),
        ROLE.title: profile.role,
        STATUS.title: profile.status,
        **({} if profile.members is None else {"Members": "; ".join(profile.members)}),
    }


def template(game: AnySystem) -> Rows:
    roster = importer_of(game.name).roster
    if roster is None:
        raise Refusal(f"{game.title} has no roster.")
    columns = [NAME, *roster.columns, ROLE]
    yield [column.title for column in columns]
    yield [int(column.example) if column.example.isdigit() else column.example for column in columns]
