"""What one reader may do, and what their names mean. `--as` and the web app both come through here."""

from typing import Any

from msgspec.structs import replace

from offpanel.core.books import AnyBooks
from offpanel.core.commands import Action, AnyCommand, CommandT
from offpanel.core.params import Param, params
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal


class Forbidden(Refusal):
    """It could be done, but not by this player."""


def admitted(command: CommandT, books: AnyBooks, hero: Character | None) -> CommandT:
    """The command with ids for its names, if the reader of these books may give it."""
    if hero:
        _check_player(command, books.system.game_master, hero)
        command = command.given_by_player()
    ids: dict[str, Any] = {}
    for param in params(type(command)):
        value = getattr(command, param.field)
        if param.names and value:
            owner = books.character(ids[param.of]) if param.of in ids else None
            found = [
                _resolved(param, name, books, owner, hero).id for name in (value if param.many else [value])
            ]
            ids[param.field] = tuple(found) if param.many else found[0]
        elif param.mine and hero:
            ids[param.field] = hero.id
    return replace(command, **ids)


def acts_for(hero: Character, holder: Character) -> bool:
    """A player acts for their hero and their hero's teams."""
    return holder.id == hero.id or hero.id in (holder.members or ())


def check_in_play(hero: Character, game_master: str) -> None:
    if hero.status != "active":
        raise Forbidden(f"{hero.name} is {hero.status}. The {game_master} can bring them back into play.")


def _check_player(command: AnyCommand, game_master: str, hero: Character) -> None:
    if command.who == "judge":
        raise Forbidden(f"Only the {game_master} can use {command.command_name()}.")
    if isinstance(command, Action):
        check_in_play(hero, game_master)
    for param in params(type(command)):
        if param.judge and getattr(command, param.field) != param.default:
            raise Forbidden(f"Only the {game_master} can give {param.label.lower()} here. Leave it out.")


def _resolved(
    param: Param, name: str, books: AnyBooks, owner: Character | None, hero: Character | None
) -> Record:
    assert param.names
    if hero and not owner and any(record.owner == hero.id for record in books.named(param.names, name)):
        owner = hero
    record = books.find(param.names, name, owner)
    if hero and param.own:
        holder = record if isinstance(record, Character) else books.get(Character, record.owner)
        if not holder or not acts_for(hero, holder):
            raise Forbidden(f"You play {hero.name}, so you cannot act for {(holder or record).name}.")
    return record
