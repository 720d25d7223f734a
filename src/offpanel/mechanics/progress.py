"""Letting whoever started a long job see how far it has come."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[str, int, int], None]
"""Is told the stage, how much of it is done, and how much there is."""
STRIDE = 100
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """Report the progress of any import, export, restore or rebuild within the block."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tracked(items: Iterable[T], stage: str, most: int = 0) -> Iterator[T]:
    """The same items. For those that have no length, `most` is how many there can be."""
    watcher, total = _watcher.get(), len(items) if isinstance(items, Sized) else most
    for done, item in enumerate(items, 1):
        yield item
        if watcher and (not done % STRIDE or done == total):
            watcher(stage, done, total)
