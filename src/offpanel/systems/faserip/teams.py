"""Teams, and the Karma that they pool."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import Actor, NewName, RoleOption, distinct, introduce
from offpanel.mechanics.purses import split
from offpanel.systems.faserip.heroes import StartingRP, open_purse
from offpanel.systems.faserip.karma import Pool, need_pool, pool_of
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft, rank_names
from offpanel.systems.faserip.sheet import KARMA, Sheet, read_ranks, sheet_of

TeamName = Annotated[str, Arg("The team", names=Character, team=True)]


def team_called(books: FaseripBooks, id: str) -> tuple[Character, list[Character]]:
    team = books.character(id)
    if team.members is None:
        raise Refusal(f"{team.name} is not a team. `team` forms one.")
    return team, [books.character(member) for member in team.members]


def _check_poolless(books: FaseripBooks, heroes: list[Character]) -> None:
    for hero in heroes:
        if other := pool_of(books, hero):
            raise Refusal(
                f"{hero.name} already shares the pool of {other.name}, and can have only one. Leave it first."
            )


def _open_pool(books: FaseripDraft, team: Character, members: list[Character]) -> None:
    if len(members) < 2:
        raise Refusal("A Karma pool takes two or more heroes.")
    _check_poolless(books, members)
    books.tell(f"{team.name} opens a Karma pool", team)
    books.put(Pool(id=team.id, owner=team.id))


def _share_out(books: FaseripDraft, team: Character, takers: list[Character], ways: int) -> None:
    share = split(Working([Step("the pool", books.balance(team, KARMA))]), ways)
    for taker in takers:
        books.tell(f"{taker.name} takes a share of the pool of {team.name}", taker, team, working=share)
        books.move(team, taker, KARMA, share.total)


def _dissolve_pool(books: FaseripDraft, team: Character, members: list[Character]) -> None:
    _share_out(books, team, members, len(members))
    dropped = books.balance(team, KARMA)
    books.tell(f"The pool of {team.name} is dissolved{', and its remainder dropped' * bool(dropped)}", team)
    books.post(team, KARMA, -dropped, "lost")
    books.remove(books.need(Pool, team.id))


class FormTeam(Action[Receipt], frozen=True, tag="team"):
    """Form a team. It can pool Karma, and have Resources and a purse that its members draw on.

    Example: team "Night Shift" Volt Sage --pool --resources Ex
    """

    name: NewName
    members: Annotated[Sequence[str], Arg("Its members", names=Character)]
    pool: Annotated[bool, Opt("They share a Karma pool")] = False
    resources: Annotated[str, Opt("The team's own Resources rank", choices=rank_names)] = ""
    rp: StartingRP = None
    role: RoleOption = "hero"

    def decide(self, books: FaseripDraft) -> Receipt:
        members = distinct(books, self.members)
        if self.rp is not None and not self.resources:
            raise Refusal("A team needs a Resources rank to hold RP. Give --resources too.")
        team = introduce(books, self.name, self.role, members=tuple(self.members))
        for member in members:
            sheet_of(books, member)
            books.tell(f"{member.name} joins {team.name}", member, team)
        if self.pool:
            _open_pool(books, team, members)
        if self.resources:
            (number,) = read_ranks([self.resources], books.rules, books.warnings)
            books.tell(f"{team.name} has {books.rules.ladder.of(number)} Resources", team)
            books.put(Sheet(id=team.id, owner=team.id, scores={"resources": number}))
            open_purse(books, team, self.rp)
        return DONE


class Join(Action[Receipt], frozen=True, tag="join"):
    """Add a hero to a team, and to its pool.

    Example: join Anvil "Night Shift"
    """

    hero: Actor
    team: TeamName

    def decide(self, books: FaseripDraft) -> Receipt:
        hero, (team, members) = books.character(self.hero), team_called(books, self.team)
        sheet_of(books, hero)
        if hero in members:
            raise Refusal(f"{hero.name} is already in {team.name}.")
        if books.get(Pool, team.id):
            _check_poolless(books, [hero])
        books.tell(f"{hero.name} joins {team.name}", hero)
        books.put(replace(team, members=tuple(member.id for member in [*members, hero])))
        return DONE


class Leave(Action[Receipt], frozen=True, tag="leave"):
    """Take a hero out of a team, with an even share of its pool. A pool of one dissolves.

    Example: leave Sage "Night Shift"
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    team: TeamName

    def decide(self, books: FaseripDraft) -> Receipt:
        hero, (team, members) = books.character(self.hero), team_called(books, self.team)
        if hero not in members:
            raise Refusal(f"{hero.name} is not in {team.name}.")
        staying = [member for member in members if member != hero]
        books.tell(f"{hero.name} leaves {team.name}", hero)
        books.put(replace(team, members=tuple(member.id for member in staying)))
        if books.get(Pool, team.id):
            _share_out(books, team, [hero], len(members))
            if len(staying) == 1:
                _dissolve_pool(books, team, staying)
        return DONE


class OpenPool(Action[Receipt], frozen=True, tag="open-pool"):
    """Start a Karma pool for a team that has none.

    Example: open-pool "Night Shift"
    """

    team: TeamName

    def decide(self, books: FaseripDraft) -> Receipt:
        team, members = team_called(books, self.team)
        if books.get(Pool, team.id):
            raise Refusal(f"{team.name} already has a Karma pool.")
        _open_pool(books, team, members)
        return DONE


class DissolvePool(Action[Receipt], frozen=True, tag="dissolve-pool"):
    """Share out a team's Karma pool evenly, and close it.

    Example: dissolve-pool "Night Shift"
    """

    team: TeamName

    def decide(self, books: FaseripDraft) -> Receipt:
        team, members = team_called(books, self.team)
        if not books.get(Pool, team.id):
            raise Refusal(f"{team.name} has no Karma pool. `open-pool` starts one.")
        _dissolve_pool(books, team, members)
        return DONE


class Contribute(Action[Receipt], frozen=True, tag="contribute"):
    """Put some of a hero's own Karma into the team's pool.

    Example: contribute Volt 20
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    karma: Annotated[int, Arg("How much", least=1)]

    def decide(self, books: FaseripDraft) -> Receipt:
        hero = books.character(self.hero)
        team = need_pool(books, hero)
        books.tell(f"{hero.name} puts Karma in the pool of {team.name}")
        books.move(hero, team, KARMA, self.karma)
        return DONE
