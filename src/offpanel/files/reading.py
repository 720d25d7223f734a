"""Telling what a file is, from its contents, and handing it to the game's reader."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from offpanel import systems
from offpanel.core.books import AnyBooks
from offpanel.core.refusal import Refusal, choose
from offpanel.core.system import AnySystem
from offpanel.core.text import listed, shortened
from offpanel.files import documents, grids, rosters
from offpanel.files.disk import DATABASE_START
from offpanel.files.grids import Grid
from offpanel.mechanics.harvest import Harvest
from offpanel.mechanics.importer import Importer, importer_of

if TYPE_CHECKING:
    from offpanel.files.importing import Import

JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\[\]])')
XML_START = re.compile(r"\s*<[?!\w]")
OTHER_FILES = {
    DATABASE_START: "is a database, perhaps a campaign. Open a campaign with -c",
    b"%PDF": "is a PDF. Copy its text into a text file, and import that",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file. Save it as xlsx or CSV",
}


def harvested(asked: "Import", books: AnyBooks) -> Harvest:
    """All that a file holds for this campaign."""
    file, game = asked.file, books.system
    harvest, importer = Harvest(books.rules, file.name), importer_of(game.name)
    for start, complaint in OTHER_FILES.items():
        if file.data.startswith(start):
            raise Refusal(f"{file.name} {complaint}.")
    if file.data.startswith(b"PK\x03\x04"):
        _read_workbook(asked, harvest, books)
        return harvest
    text = file.text().lstrip("\ufeff")
    if not text.strip():
        raise Refusal(f"{file.name} is empty.")
    if XML_START.match(text):
        _read_xml(text, harvest, game)
    elif JSON_START.match(text):
        _read_actors(text, harvest, game)
    elif not _read_text(text, harvest, importer):
        _refuse_if_foreign(
            file.name, game, lambda other, rules: _read_text(text[:100_000], Harvest(rules), other)
        )
        raise _unreadable(file.name, game, grids.readings(text))
    return harvest


def _read_text(text: str, harvest: Harvest, importer: Importer[Any]) -> bool:
    header = rosters.header_in(grids.readings(text), importer.roster)
    # A stat block may have a grid of its own, under the name.
    if importer.text and not (header and rosters.NAME.title in header.places):
        importer.text(text, harvest)
    if header and importer.roster and not harvest.found:
        rosters.read(header, importer.roster, harvest)
    return bool(header or harvest.found)


def _read_workbook(asked: "Import", harvest: Harvest, books: AnyBooks) -> None:
    from offpanel.files.workbooks import sheets_of

    sheets = {grid.title: grid for grid in sheets_of(asked.file)}
    if asked.sheet:
        sheets = {title: sheets[title] for title in [choose("sheet", asked.sheet, sheets)]}
    roster, unread = importer_of(books.system.name).roster, []
    for title, grid in sheets.items():
        if roster and (header := rosters.header_in([grid], roster)):
            rosters.read(header, roster, harvest)
        else:
            unread.append(title)
    if len(unread) == len(sheets):
        _refuse_if_foreign(
            harvest.file, books.system, lambda other, _: rosters.header_in(sheets.values(), other.roster)
        )
        raise _unreadable(harvest.file, books.system, list(sheets.values()))
    harvest.warnings += [f'The sheet "{title}" is no roster, so it is not read.' for title in unread]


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


def _others(game: AnySystem) -> Iterator[AnySystem]:
    for name in systems.NAMES:
        if name != game.name and any((systems.FOLDER / name).glob("importing*")):
            yield systems.load(name)


def _refuse_if_foreign(file: str, game: AnySystem, reads: Callable[[Importer[Any], Any], object]) -> None:
    for other in _others(game):
        if reads(importer_of(other.name), other.rulebook.rules()):
            raise Refusal(
                f"{file} is for {other.title}, and this campaign plays {game.title}. "
                f"Import it into a campaign made with --system {other.name}."
            )


def _unreadable(file: str, game: AnySystem, readings: list[Grid]) -> Refusal:
    roster = importer_of(game.name).roster
    if roster and (near := rosters.near_miss(readings, roster)):
        return Refusal(f"{file} {near} `offpanel template` shows a roster's columns.")
    return Refusal(f"There are no characters to be found in {file}. {_takes(game)}")


def _takes(game: AnySystem) -> str:
    importer = importer_of(game.name)
    kinds = {
        "a roster laid out like `offpanel template`": importer.roster,
        "stat blocks": importer.text,
        "a Foundry actor": importer.foundry,
        f"a {importer.xml.title if importer.xml else ''} file": importer.xml,
    }
    return f"A {game.title} campaign takes {listed((kind for kind, read in kinds.items() if read), 'or')}."
