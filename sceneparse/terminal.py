"""Progress and logs go to standard error, so that results alone are on standard output."""

import logging
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


@cache
def console() -> Console:
    from rich.console import Console

    return Console(stderr=True)


def tracked[T](items: Iterable[T], total: int, description: str) -> Iterable[T]:
    if total < 2 or not sys.stderr.isatty():
        return items
    return _with_bar(items, total, description)


def _with_bar[T](items: Iterable[T], total: int, description: str) -> Iterable[T]:
    from rich.progress import Progress

    # Lines for a terminal go above the bar; those for a pipe must stay in the pipe.
    with Progress(console=console(), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, total, description=description)


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time: a progress bar swaps the stream, to keep lines above itself.
        print(self.format(record), file=sys.stderr, flush=True)


@cache
def show_logs() -> None:
    logger = logging.getLogger("sceneparse")
    logger.setLevel(logging.INFO)
    logger.addHandler(_StandardError())
