"""Where derived files go, and how they are written."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(kind: str) -> Path:
    return Path(os.environ.get("SCENEPARSE_CACHE") or user_cache_path("sceneparse")) / kind


@contextmanager
def replacing(path: Path, durably: bool = False) -> Iterator[Path]:
    """Yields a temporary name that becomes `path` on success, so no reader meets half a file.

    `durably` holds that through a power cut too.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield temporary
        if durably:
            with temporary.open("r+b") as written:
                os.fsync(written)
        temporary.replace(path)
    except OSError as error:
        if error.filename in (None, str(temporary)):
            error.filename = str(path)
        raise
    finally:
        temporary.unlink(missing_ok=True)


def remove_leftovers(folder: Path) -> None:
    """The temporary files of a process that was killed."""
    for path in folder.rglob(f".{'[0-9a-f]' * 32}.*"):
        path.unlink()


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
