"""Making files and folders so that they are whole after a race or a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def sync_file(path: Path) -> None:
    """Return once all that was written to the file is on the disk.

    Never use it on a database that this process has open: closing a file drops the locks on it.
    """
    with path.open("r+b", buffering=0) as file:  # Windows syncs only a file that is open to write.
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
            import fcntl

            with suppress(OSError):  # Not every kind of drive can do more.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def sync_folder(path: Path) -> None:
    """Put the names in a folder on the disk, where the system allows it, as SQLite does."""
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def make_private_folder(path: Path) -> None:
    missing = [folder for folder in (path, *path.parents) if not folder.exists()]
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    for folder in missing:
        sync_folder(folder.parent)


def make_private_file(path: Path, folder: Path) -> None:
    """Make an empty file that only its owner can read, or raise `FileExistsError`.

    If root makes it, it takes the owner of `folder`, so that it cannot shut that user's server out.
    """
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        if sys.platform != "win32" and os.geteuid() == 0:
            owner = folder.stat()
            with suppress(PermissionError):  # Some drives have no owners to change.
                os.fchown(file, owner.st_uid, owner.st_gid)
    finally:
        os.close(file)


def move_unless_taken(draft: Path, path: Path) -> None:
    """Rename the draft, unless a file is already there, such as a racing worker's key.

    A hard link would do that in one call, but exFAT has none.
    """
    if sys.platform == "win32":
        with suppress(FileExistsError):  # Only on Windows does renaming never replace a file.
            draft.rename(path)
    else:
        import fcntl

        folder = os.open(path.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            if not path.exists():
                draft.rename(path)
        finally:
            os.close(folder)
    sync_folder(path.parent)
