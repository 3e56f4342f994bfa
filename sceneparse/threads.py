"""Work that runs ahead of its consumer."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor


def cores() -> int:
    return os.process_cpu_count() or 1


def map_ahead[A, B](work: Callable[[A], B], items: Iterable[A], workers: int) -> Iterator[B]:
    """Like `map`, in order, with a bounded number of results computed in advance on threads."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(work, items, buffersize=2 * workers)
    finally:
        pool.shutdown(cancel_futures=True)
