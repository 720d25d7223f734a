"""Piles: the records of one kind that a rule or a page needs, found without reading all the rest."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec import Struct

from offpanel.core.codec import to_plain
from offpanel.core.records import Record
from offpanel.core.text import folded

R = TypeVar("R", bound=Record)


class Pile(Struct, Generic[R], frozen=True):
    """The records that depart from the default in some fields, and keep it in others.

    The file has an index for each of a system's `piles`. No field that one names may be a secret, or
    share its name with a field that is nested in the record.
    """

    kind: type[R]
    having: tuple[str, ...] = ()
    lacking: tuple[str, ...] = ()

    def among(self, records: Iterable[R], rows: slice) -> tuple[list[R], int]:
        """`Source.pile`, for a source with no index."""
        found = sorted(filter(self._holds, records), key=lambda record: folded(record.name))
        return found[rows], len(found)

    def _holds(self, record: R) -> bool:
        stored = set(to_plain(record))
        return stored >= {*self.having} and stored.isdisjoint(self.lacking)
