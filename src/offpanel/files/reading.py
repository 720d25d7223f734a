"""Telling what a file is, from its contents, and handing it to the game's reader."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from offpanel import systems
from offpanel.core.books import AnyBooks
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.system import AnySystem
from offpanel.core.text import folded, listed, shortened
from offpanel.files import documents, grids, logs, rosters
from offpanel.files.disk import DATABASE_START
from offpanel.files.grids import Grid, Header
from offpanel.mechanics.importing.harvest import Harvest
from offpanel.mechanics.importing.importer import Importer, importer_of

if TYPE_CHECKING:
    from offpanel.files.importing import Import

JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\[\]])')
XML_START = re.compile(r"\s*<[?!\w]")
CODE_FENCE = re.compile(r"(?m)^```\w*(?=\r?$)")
"""Text copied from a chat comes with one."""
OTHER_FILES = {
    DATABASE_START: "is a database, perhaps a campaign. A campaign is opened, not imported",
    b"%PDF": "is a PDF. Copy its text into a text file, and import that",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as xlsx or CSV",
}


def harvested(asked: "Import", books: AnyBooks) -> Harvest:
    """All that a file holds for this campaign."""
    file, game = asked.file, books.system
    harvest = Harvest(books.rules, file.name)
    for start, complaint in OTHER_FILES.items():
        if file.data.startswith(start):
            raise Refusal(f"{file.name} {complaint}.")
    if file.data.startswith(b"PK\x03\x04"):
        _read_workbook(asked, harvest, books)
        return harvest
    text = CODE_FENCE.sub("", file.text().lstrip("\ufeff"))
    if not text.strip():
        raise Refusal(f"{file.name} is empty.")
    if XML_START.match(text):
        _read_xml(text, harvest, game)
    elif JSON_START.match(text):
        _read_actors(text, harvest, game)
    else:
        _read_text(text, asked, harvest, books)
    return harvest


def _read_text(text: str, asked: "Import", harvest: Harvest, books: AnyBooks) -> None:
    importer, readings = importer_of(books.system.name), grids.readings(text)
    roster, log = _headers(readings, harvest.file, books)
    tabular = not rosters.may_be_grid(roster) if roster else rosters.near_miss(readings, importer.roster)
    if importer.text and not log and not tabular:
        importer.text(text, harvest)
    if log:
        logs.LogReader(asked, books, harvest).read(log)
    elif roster and importer.roster and not harvest.found:
        rosters.read(roster, importer.roster, harvest)
    elif not harvest.found:
        raise _unreadable(harvest.file, books.system, readings, text)


def _read_workbook(asked: "Import", harvest: Harvest, books: AnyBooks) -> None:
    """Its rosters or, if it has none, its logs. A log is about characters who are already in the books."""
    from offpanel.files.workbooks import sheets_of

    sheets = {grid.title: grid for grid in sheets_of(asked.file)}
    if asked.sheet:
        sheets = {title: sheets[title] for title in [choose("sheet", asked.sheet, sheets)]}
    found = {title: _headers([grid], harvest.file, books) for title, grid in sheets.items()}
    if not any(map(any, found.values())):
        raise _unreadable(harvest.file, books.system, list(sheets.values()))
    layout = importer_of(books.system.name).roster
    reader = None if any(roster for roster, _ in found.values()) else logs.LogReader(asked, books, harvest)
    for title, (roster, log) in found.items():
        if roster and layout:
            rosters.read(roster, layout, harvest)
        elif log and reader:
            reader.read(log)
        elif log:
            harvest.warnings.append(
                f'The sheet "{title}" is a log. To bring it in next, set --sheet to "{title}".'
            )
        else:
            harvest.warnings.append(f'The sheet "{title}" is no roster or log, so it is not read.')


def _headers(readings: list[Grid], file: str, books: AnyBooks) -> tuple[Header | None, Header | None]:
    """The header of a roster, or else of a log."""
    importer = importer_of(books.system.name)
    roster = rosters.header_in(readings, importer.roster)
    if roster and _is_strict(importer):
        return roster, None
    names = (folded(character.name) for character in books.all(Character))
    if log := logs.header_in(readings, importer.accounts, names):
        return None, log
    if roster:
        # Another game's roster may well have an XP column too.
        _refuse_if_foreign(file, books.system, lambda other, _: rosters.header_in(readings, other.roster))
    return roster, None


def _read_xml(text: str, harvest: Harvest, game: AnySystem) -> None:
    root, xml = documents.xml_root(text, harvest.file), importer_of(game.name).xml
    if not xml or root.tag not in xml.roots:
        _refuse_if_foreign(harvest.file, game, lambda other, _: other.xml and root.tag in other.xml.roots)
        raise Refusal(f"{harvest.file} is XML of another kind (<{shortened(root.tag)}>). {_takes(game)}")
    xml.read(root, harvest)


def _read_actors(text: str, harvest: Harvest, game: AnySystem) -> None:
    from offpanel.files import actors

    found, foundry = actors.actors_in(text, harvest.file), importer_of(game.name).foundry
    if not foundry or not any(actors.plays(actor, foundry) for actor in found):
        _refuse_if_foreign(
            harvest.file, game, lambda other, _: other.foundry and actors.plays(found[0], other.foundry)
        )
        named = shortened(actors.system_of(found[0])) or "an unknown system"
        raise Refusal(f"{harvest.file} is a Foundry actor for another game ({named}). {_takes(game)}")
    actors.read(found, foundry, harvest)


def _is_strict(importer: Importer[Any]) -> bool:
    """Whether its roster is known by columns of its own, and not just by a name and any one more."""
    return bool(importer.roster and any(column.required for column in importer.roster.columns))


def _refuse_if_foreign(file: str, game: AnySystem, reads: Callable[[Importer[Any], Any], object]) -> None:
    names = sorted(set(systems.NAMES) - {game.name}, key=lambda n: (not _is_strict(importer_of(n)), n))
    for other in map(systems.load, names):
        if reads(importer_of(other.name), other.rulebook.rules()):
            raise Refusal(
                f"{file} is for {other.title}, and this campaign plays {game.title}. "
                f"Import it into a campaign whose --system is {other.name}."
            )


def _unreadable(file: str, game: AnySystem, readings: list[Grid], text: str = "") -> Refusal:
    def reads(other: Importer[Any], rules: Any) -> object:
        harvest = Harvest(rules)
        if other.text:
            other.text(text[:100_000], harvest)
        header = rosters.header_in(readings, other.roster) or logs.header_in(readings, other.accounts)
        return header or any(not found.fault for found in harvest.found)

    _refuse_if_foreign(file, game, reads)
    if near := rosters.near_miss(readings, importer_of(game.name).roster):
        return Refusal(f"{file} {near} `offpanel template` shows a roster's columns.")
    return Refusal(f"There are no characters to be found in {file}. {_takes(game)}")


def _takes(game: AnySystem) -> str:
    importer = importer_of(game.name)
    kinds = {
        "a roster laid out like `offpanel template`": importer.roster,
        "stat blocks": importer.text,
        "a log with a date and an amount": importer.accounts,
        "a Foundry actor": importer.foundry,
        f"a {importer.xml.title if importer.xml else ''} file": importer.xml,
    }
    return f"A {game.title} campaign takes {listed((kind for kind, read in kinds.items() if read), 'or')}."
