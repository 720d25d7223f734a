"""What every action on an item needs: the lock, secrecy, and moving things in and out of an Armory."""

from collections.abc import Iterator, Sequence
from itertools import count as numbers
from typing import Annotated

from msgspec.structs import replace

from offpanel.core.books import R
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.text import figure, folded, stacked
from offpanel.systems.hero.designs import MOST_COUNT
from offpanel.systems.hero.items import PARTS, Filling, Item, adventure_of
from offpanel.systems.hero.pools import kit_points, pools_of
from offpanel.systems.hero.rules import HeroBooks, HeroDraft

Holder = Annotated[str, Arg("The hero or party", names=Character, own=True)]
Thing = Annotated[str, Arg("The item", names=Item, of="holder")]
Things = Annotated[Sequence[str], Arg("One or more items", names=Item, of="holder")]
Some = Annotated[int | None, Opt("How many, if not all of them", least=1)]


def titled(item: Item) -> str:
    return stacked(item.name, item.count)


def details(item: Item) -> str:
    """All that identifying an item tells."""
    facts = [
        item.true_name,
        {"item": "a magic item", "gear": "plain gear"}.get(item.form, f"a {item.form}"),
        *(power.name for power in item.powers),
        f"{figure(item.active)} Active" if item.active else "",
        f"{figure(item.real)} Real" if item.real else "",
        "" if item.price is None else f"worth {figure(item.price)} gp",
        item.about,
    ]
    return ", ".join(filter(None, facts))


def check_known(item: Item) -> Item:
    """Call this before anything else that looks at an item, so that no refusal depends on its secrets."""
    if not item.identified:
        raise Refusal(f"{item.name} is not identified yet. Use `identify` first.")
    return item


def locked(books: HeroBooks) -> bool:
    return adventure_of(books).state == "running"


def check_unlocked(books: HeroBooks, holder: Character) -> None:
    if locked(books):
        raise Refusal(
            f"{holder.name}'s Kit is locked until the adventure ends, or the game master declares a pause."
        )


def called(books: HeroBooks, kind: type[R], holder: Character, name: str) -> R | None:
    return next((record for record in books.named(kind, name) if record.owner == holder.id), None)


def _numbered(name: str) -> Iterator[str]:
    return (name if number == 1 else f"{name} {number}" for number in numbers(1))


def free_name(books: HeroBooks, holder: Character, name: str, but: str = "") -> str:
    """A name that none of the holder's other things has."""
    return next(n for n in _numbered(name) if not (item := called(books, Item, holder, n)) or item.id == but)


def stow(books: HeroDraft, holder: Character, item: Item, parts: Sequence[Item] = ()) -> Item:
    """Add to a holder's things: on a stack of the same if it can go there, or else under a name of its own."""
    for name in _numbered(item.name):
        if not (twin := called(books, Item, holder, name)):
            break
        if not parts and _stacks(books, holder, twin, item):
            stack = replace(twin, count=twin.count + item.count, spent=twin.spent + item.spent)
            if stack.place == "armory" or _fits(books, holder, twin, stack):
                books.put(stack)
                return _noting_name(books, stack, item.name)
    whole = _put_new(books, holder, replace(item, name=name))
    for part in parts:
        _put_new(books, holder, replace(part, place=whole.place, part_of=whole.id))
    return _noting_name(books, whole, item.name)


def _noting_name(books: HeroDraft, item: Item, asked: str) -> Item:
    if folded(item.name) != folded(asked):
        books.warn(f"{books.name(item.owner)} already has something called {asked}, so this is {item.name}.")
    return item


def _put_new(books: HeroDraft, holder: Character, item: Item) -> Item:
    name = free_name(books, holder, item.name)
    new = replace(item, id=books.new_id(), owner=holder.id, name=name, source_id="")
    books.put(new)
    return new


def _stacks(books: HeroBooks, holder: Character, twin: Item, item: Item) -> bool:
    if not (twin.identified and item.identified) or twin.count + item.count > MOST_COUNT:
        return False
    if twin.innate or item.innate or twin.part_of or (twin.place == "kit" and locked(books)):
        return False
    same = ("form", "pool", "powers", "doses", "arcana", "found_in", "free", "verified")
    agrees = item.about in ("", twin.about) and item.price in (None, twin.price)
    alike = agrees and all(getattr(twin, field) == getattr(item, field) for field in same)
    return alike and not parts_of(books, holder, [twin])


def _fits(books: HeroBooks, holder: Character, twin: Item, stack: Item) -> bool:
    more = (kit_points(stack, books.rules) or 0) - (kit_points(twin, books.rules) or 0)
    return more <= pools_of(books, holder)[stack.pool].free


def take(books: HeroDraft, item: Item, count: int | None, *, used_first: bool = False) -> Item:
    """Remove some or all of a stack from its holder."""
    count = count or item.count
    if count > item.count:
        raise Refusal(f"{books.name(item.owner)} has only {item.count:,} of {item.name}.")
    spent = min(item.spent, count * item.doses) if used_first else max(0, count * item.doses - item.left)
    rest = replace(item, count=item.count - count, spent=item.spent - spent)
    if rest.count:
        books.put(rest)
    else:
        for gone in (item, *parts_of(books, books.character(item.owner), [item])):
            books.remove(gone)
    if (spent or not rest.count) and (filling := books.get(Filling, item.id)):
        books.remove(filling)
        books.warn(f"What {item.name} was filled with is poured away.")
    return replace(item, count=count, spent=spent, place="armory")


def parts_of(books: HeroBooks, holder: Character, items: Sequence[Item]) -> list[Item]:
    """The slots and members that go with these things."""
    ids = {item.id for item in items}
    return [part for part in books.pile(PARTS, holder) if part.part_of in ids]


def check_whole(books: HeroBooks, item: Item) -> None:
    if whole := item.part_of and books.get(Item, item.part_of):
        raise Refusal(f"{item.name} goes with {whole.name}. Name that instead.")


def check_can_leave(books: HeroBooks, item: Item) -> None:
    """Refuse to sell or hand over what is part of a character, or of a locked Kit."""
    holder = books.character(item.owner)
    check_whole(books, item)
    if item.innate:
        raise Refusal(f"{item.name} is a part of {holder.name}, and cannot change hands.")
    if item.place == "kit":
        check_unlocked(books, holder)
