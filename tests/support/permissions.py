"""Makes files unreadable or unwritable, even when the tests run as root."""

import errno
import os
from pathlib import Path


def forbid_reading(monkeypatch, forbidden):
    real_open = Path.open

    def guarded(path, *args, **settings):
        if path == forbidden:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *args, **settings)

    monkeypatch.setattr(Path, "open", guarded)


def forbid_writing(monkeypatch, folder, code=errno.EACCES):
    """Nothing under the folder can be written. Files can be deleted only if the disk is full."""
    real_open, real_unlink, real_access = Path.open, Path.unlink, os.access

    def refuse(path):
        if path.is_relative_to(folder):
            raise OSError(code, os.strerror(code))

    def guarded_open(path, mode="r", *args, **settings):
        if mode not in ("r", "rb"):
            refuse(path)
        return real_open(path, mode, *args, **settings)

    def guarded_unlink(path, **settings):
        refuse(path)
        real_unlink(path, **settings)

    def guarded_access(path, mode, **settings):
        return not Path(path).is_relative_to(folder) and real_access(path, mode, **settings)

    monkeypatch.setattr(Path, "open", guarded_open)
    if code != errno.ENOSPC:
        monkeypatch.setattr(Path, "unlink", guarded_unlink)
        monkeypatch.setattr(os, "access", guarded_access)
