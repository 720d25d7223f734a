"""A progress bar for work that turns out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from offpanel.mechanics.progress import watched

PATIENCE = 0.5
"""Seconds before it appears."""


@contextmanager
def shown() -> Iterator[None]:
    """On a terminal's standard error, and gone when the work is."""
    started = time.monotonic()

    @cache
    def bar() -> tuple[Any, Any]:
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn

        columns = (SpinnerColumn("line"), *Progress.get_default_columns())
        progress = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
        return progress, progress.add_task("")

    def watch(stage: str, done: int, total: int) -> None:
        if time.monotonic() - started >= PATIENCE and sys.stderr.isatty():
            progress, task = bar()
            # Never quite finished, so that the spinner turns while the entry is saved.
            progress.update(task, description=stage, completed=done, total=total + 1)

    with ExitStack() as stack, watched(watch):
        yield
