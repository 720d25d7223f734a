"""A roster: a header, and a character to each row."""

from collections.abc import Iterable

from offpanel.core.records import Role, Status
from offpanel.core.refusal import Refusal
from offpanel.core.text import folded, listed, squashed
from offpanel.files.grids import Grid, Header, Row, headers
from offpanel.mechanics.importing.cells import ZERO, ungrouped, unpacked
from offpanel.mechanics.importing.harvest import Found, Harvest
from offpanel.mechanics.importing.importer import Column, Roster
from offpanel.mechanics.progress import tracked

NAME = Column("Name", ("Character name", "Hero name", "Codename", "Character", "Hero", "Who"), example="Volt")
ROLE, STATUS = Column("Role", example="hero"), Column("Status")
ROLE_WORDS: dict[Role, tuple[str, ...]] = {
    "hero": ("hero", "superhero", "pc", "player", "playercharacter"),
    "villain": ("villain", "supervillain", "enemy", "foe", "antagonist"),
    "npc": ("npc", "nonplayer", "nonplayercharacter"),
}
ROLES = {word: role for role, words in ROLE_WORDS.items() for word in words}
STATUSES: dict[str, Status] = {"active": "active", "reserve": "reserve", "retired": "retired"}
TOTALS = ("total", "totals", "sum", "grand total", "subtotal")


def _missing(header: Header, roster: Roster) -> list[str]:
    required = [column for column in roster.columns if column.required]
    # With no columns of its own to go by, a roster is known by its names and any one more.
    return [column.title for column in required or [NAME] if column.title not in header.places]


def _candidates(grids: Iterable[Grid], roster: Roster) -> list[Header]:
    found = headers(grids, [NAME, ROLE, STATUS, *roster.columns])
    return [header for header in found if any(column.title in header.places for column in roster.columns)]


def header_in(grids: Iterable[Grid], roster: Roster | None) -> Header | None:
    return next((h for h in _candidates(grids, roster) if not _missing(h, roster)), None) if roster else None


def may_be_grid(header: Header) -> bool:
    """Whether this could be the grid within a stat block, which has the name above it and no other columns."""
    known = len(header.places) == sum(map(bool, header.headings))
    return known and NAME.title not in header.places and header.grid.separator in ("\t", "|")


def near_miss(grids: Iterable[Grid], roster: Roster | None) -> str:
    """What the likeliest header lacks, if there is one."""
    for header in _candidates(grids, roster) if roster else ():
        if roster and NAME.title in header.places:
            return f"has a header in row {header.number} with no column for {listed(_missing(header, roster), 'or')}."
    return ""


def read(header: Header, roster: Roster, harvest: Harvest) -> None:
    rows = list(header.rows())
    topics = _topics(header, rows, harvest)
    for place, topic in list(topics.items()):
        if topic in roster.derived:
            del topics[place]
            harvest.warnings.append(f"The column {topic} is for reading only, so it is left out.")
        else:
            topics[place] = topic.removesuffix(" (note)")
    for title in dict.fromkeys(header.doubled):
        used = header.places[title]
        harvest.warnings.append(
            f'More than one column means {title}. Column {used + 1}, "{header.headings[used]}", is used, '
            "and any other is kept as a note."
        )
    whole = (
        {c.title for c in roster.columns if not c.fractions} if header.dots_mark_thousands(rows) else set()
    )
    for row in tracked(rows, "Reading"):
        cells = {title: row.cells[place] for title, place in header.places.items() if row.cells[place]}
        cells |= {title: ungrouped(cells[title]) for title in whole & cells.keys()}
        name = cells.pop(NAME.title, "")
        with harvest.character(row.number, name) as found:
            _check(row, name, header.grid.separator)
            _read_standing(cells, found)
            if not cells and sum(map(bool, row.cells)) == 1 and len(header.headings) > 1:
                raise Refusal("Only one cell is filled in, so it looks like a heading or a remark.")
            roster.read(cells, found, harvest.rules)
            for place, topic in topics.items():
                if row.cells[place]:
                    found.note(topic, unpacked(row.cells[place]))


def _check(row: Row, name: str, separator: str) -> None:
    if row.fault:
        raise Refusal(row.fault)
    if separator and "\n" in name and separator in name:
        raise Refusal('A quotation mark (") in the name runs this row into the next. Close it or remove it.')
    if folded(name).rstrip(":") in TOTALS:
        raise Refusal("It looks like a row of totals.")


def _read_standing(cells: dict[str, str], found: Found) -> None:
    """Other rosters use these headings for other things, which are notes."""
    role, status = cells.pop(ROLE.title, ""), cells.pop(STATUS.title, "")
    found.role, found.status = ROLES.get(squashed(role)), STATUSES.get(squashed(status))
    if role and not found.role:
        found.warnings.append("Role is not hero, villain or npc, so it is a note and hides nobody.")
    found.note(ROLE.title, "" if found.role else role)
    found.note(STATUS.title, "" if found.status else status)


def _topics(header: Header, rows: list[Row], harvest: Harvest) -> dict[int, str]:
    """The columns that become notes: all but the known ones, a row index, and those with nothing but 0."""
    topics, zeros, known = {}, [], set(header.places.values())
    for place, heading in enumerate(header.headings):
        values = set() if place in known else {row.cells[place] for row in rows} - {""}
        index = not place and heading in ("", "#", "Unnamed: 0") and all(map(str.isdigit, values))
        if values and all(map(ZERO.fullmatch, values)) and not index:
            zeros.append(heading or f"Column {place + 1}")
        elif values and not index:
            topics[place] = heading or f"Column {place + 1}"
    if zeros:
        harvest.warnings.append(f"Left out, for holding nothing but 0: {listed(zeros)}.")
    return topics
