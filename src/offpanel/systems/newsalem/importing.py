"""New Salem characters from rosters."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.amounts import Amount, exact
from offpanel.core.records import Character
from offpanel.mechanics.importing.arrivals import Merge
from offpanel.mechanics.importing.cells import amount_in, is_blank, names_in, needed, whole_in
from offpanel.mechanics.importing.harvest import Found, as_name
from offpanel.mechanics.importing.importer import Account, Column, Importer, Roster
from offpanel.systems.newsalem.heroes import each_once, enrol
from offpanel.systems.newsalem.profile import Profile
from offpanel.systems.newsalem.rules import Rules, SalemDraft
from offpanel.systems.newsalem.sheet import (
    MOST_AGE,
    MOST_LEVEL,
    MOST_SCORE,
    POINTS,
    RESOURCES,
    Sheet,
    sheet_of,
)

MONEY = ("Money", "Dollars", "Cash", "USD", "$")
COLUMNS = (
    Column("Intelligence", ("INT", "IQ"), required=True, example="15"),
    Column("Charisma", ("CHA", "CHR"), required=True, example="11"),
    Column("Level", ("Lvl", "Lv"), example="1"),
    Column("Resources", ("Res", *MONEY[:-1]), example="500"),
    Column("Inventing Points", ("IP", "Points"), fractions=True),
    Column("Knowledge", ("Knowledge areas",), example="Chemistry; City history"),
    Column("Powers", ("Super-abilities",), example="Smoke"),
    Column("Gimmick", example="Stage magic"),
    Column("Age", example="27"),
)


class Written(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """None is a value that the file does not give."""

    intelligence: int
    charisma: int
    level: int | None = None
    age: int | None = None
    resources: int | None = None
    points: Amount | None = None
    knowledge: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    gimmick: str = ""


def read_row(row: Mapping[str, str], found: Found, rules: Rules) -> None:
    cells = {title: text for title, text in row.items() if not is_blank(text)}
    needed(cells, COLUMNS)
    limits = {"Intelligence": MOST_SCORE, "Charisma": MOST_SCORE, "Level": MOST_LEVEL, "Age": MOST_AGE}
    numbers = {t: whole_in(cells[t], t, least=1, most=most) for t, most in limits.items() if t in cells}
    points = cells.get("Inventing Points")
    found.sheet = Written(
        intelligence=numbers["Intelligence"],
        charisma=numbers["Charisma"],
        level=numbers.get("Level"),
        age=numbers.get("Age"),
        resources=whole_in(cells["Resources"], "Resources") if "Resources" in cells else None,
        points=amount_in(points, "Inventing Points") if points else None,
        knowledge=each_once(*names_in(cells, "Knowledge", found)),
        powers=each_once(*names_in(cells, "Powers", found)),
        gimmick=as_name(cells.get("Gimmick", "")),
    )


def settle(books: SalemDraft, character: Character, written: Written, merge: Merge) -> None:
    blank = Sheet(id="", intelligence=written.intelligence, charisma=written.charisma)
    old = blank if merge.new else sheet_of(books, character)
    new = replace(
        old,
        intelligence=merge.raised("Intelligence", old.intelligence, written.intelligence),
        charisma=merge.raised("Charisma", old.charisma, written.charisma),
        level=merge.raised("Level", old.level, written.level or old.level),
        age=written.age or old.age,
        knowledge=each_once(*old.knowledge, *written.knowledge),
        powers=each_once(*old.powers, *written.powers),
        gimmick=written.gimmick or old.gimmick,
    )
    if merge.new:
        enrol(books, character, new)
    elif new != old:
        books.put(new)
        if new.level > old.level and written.points is None:
            merge.warnings.append("An imported level brings no Inventing Points. `adjust` can add them.")
    merge.balance(RESOURCES, written.resources)
    merge.balance(POINTS, None if written.points is None else exact(written.points))


def _cells(profile: Profile) -> dict[str, object]:
    return {
        "Intelligence": profile.intelligence,
        "Charisma": profile.charisma,
        "Level": profile.level,
        "Resources": profile.resources,
        "Inventing Points": profile.inventing_points,
        "Knowledge": "; ".join(profile.knowledge),
        "Powers": "; ".join(profile.powers),
        "Gimmick": profile.gimmick,
        "Age": profile.age or "",
        "Inventions": "; ".join(invention.name for invention in profile.inventions),
    }


IMPORTER = Importer(
    sheet=Written,
    settle=settle,
    roster=Roster(COLUMNS, read_row, _cells, derived=("Inventions",)),
    accounts=[Account(RESOURCES, MONEY)],
)
