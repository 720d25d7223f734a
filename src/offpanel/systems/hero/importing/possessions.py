"""How a file's items meet those in the books. The file's changes come in, and play's are kept."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from offpanel.core.records import Character
from offpanel.core.text import counted, figure, listed, shortened
from offpanel.mechanics.importing.arrivals import Merge
from offpanel.systems.hero.belongings import free_name
from offpanel.systems.hero.importing.printed import Entry, LastImport, Printed
from offpanel.systems.hero.items import Filling, Item
from offpanel.systems.hero.rules import HeroDraft

EDITABLE = {
    "powers": "costs",
    "count": "number",
    "price": "price",
    "about": "notes",
    "form": "form",
    "pool": "pool",
}
"""The fields that both a file and play can change, and what users call them."""
REBUILT = "it was rebuilt in the file after its costs were typed in"


def settle_items(books: HeroDraft, hero: Character, printed: Printed, last: LastImport, merge: Merge) -> None:
    before = {entry.source_id: entry for entry in (*last.prefabs, *last.items)}
    held = {item.source_id: item for item in reversed(books.all(Item, hero)) if item.source_id}
    if printed.source == "character":
        _drop(books, hero, list(_dropped(held, printed, last, merge)), printed, merge)
    added = []
    # Frameworks come first, since their members refer to them.
    for entry in sorted(printed.items, key=lambda entry: bool(entry.part_of)):
        old, was = held.get(entry.source_id), before.get(entry.source_id)
        if not old and was and not merge.overwrites(entry.name, "gone", "still there"):
            continue
        item = _updated(old, was or entry, entry, merge) if old else _new(books.new_id(), hero, entry)
        if not old or (was and was.name != entry.name):
            item = replace(item, name=free_name(books, hero, entry.name, but=item.id))
        whole = held.get(entry.part_of)
        item = replace(item, part_of=whole.id, place=whole.place) if whole else replace(item, part_of="")
        held[entry.source_id] = item
        if item != old:
            books.put(item)
        added += [item] * (not old)
    if spells := sum(item.form == "spell" and not item.part_of for item in added):
        merge.warnings.append(f"The Armory has {counted(spells, 'new spell')}. `pack` those that are ready.")


def _new(id: str, hero: Character, entry: Entry) -> Item:
    fields = {field: getattr(entry, field) for field in (*EDITABLE, "name", "place", "source_id", "doubt")}
    return Item(id=id, owner=hero.id, verified=not entry.doubt, **fields)


def _updated(item: Item, was: Entry, entry: Entry, merge: Merge) -> Item:
    new = replace(item, place=entry.place) if item.place == was.place else item
    for field, word in EDITABLE.items():
        changed_in_play = getattr(item, field) != getattr(was, field)
        if changed_in_play and field == "powers" and entry.doubt:
            continue  # Costs that were typed in beat those in doubt.
        shown = _shown(item, field), _shown(entry, field)
        if not changed_in_play or merge.overwrites(f"{item.name}: {word}", *shown):
            new = replace(new, **{field: getattr(entry, field)})
    if new.powers == entry.powers and (new.powers != item.powers or entry.build != was.build):
        new = replace(new, verified=not entry.doubt, doubt=entry.doubt)
    elif entry.doubt and entry.build != was.build:
        new = replace(new, verified=False, doubt=REBUILT)
    return replace(new, spent=min(new.spent, new.count * new.doses))


def _shown(thing: Item | Entry, field: str) -> str:
    value = getattr(thing, field)
    if field == "powers":
        costs = (f"{figure(p.active or 0)} Active, {figure(p.real or 0)} Real" for p in thing.powers)
        return " + ".join(costs) or "none"
    return figure(value) if isinstance(value, int | Fraction) else value or "none"


def _dropped(held: dict[str, Item], printed: Printed, last: LastImport, merge: Merge) -> Iterator[Item]:
    """What an earlier file brought in and this one lacks, unless play has changed it."""
    ids = {entry.source_id for entry in printed.items}
    for was in last.items:
        if was.source_id in held and was.source_id not in ids:
            item = held[was.source_id]
            untouched = all(getattr(item, field) == getattr(was, field) for field in EDITABLE)
            if (untouched and item.place != "internalized") or merge.overwrites(item.name, "kept", "gone"):
                yield item


def _drop(books: HeroDraft, hero: Character, items: list[Item], printed: Printed, merge: Merge) -> None:
    # One that was made afresh in the file has a new id, and is not missed.
    remade = {entry.name for entry in printed.items}
    if names := shortened(listed(item.name for item in items if item.name not in remade), 300):
        merge.warnings.append(f"What the file no longer has is removed: {names}.")
        books.tell(f"{hero.name} no longer has {names}", hero)
    for item in items:
        books.remove(item)
        if filling := books.get(Filling, item.id):
            books.remove(filling)
