"""What every layer needs: the error type and the bundled data folders."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


class RopoError(Exception):
    """Trouble that the user can act on. The message names the file or value, and the cause."""


def bundled(name: str) -> Path:
    """Find a file under `fonts/` or `original_data/`, in a wheel or in a checkout."""
    packed = _PACKAGE / "_data"
    return (packed if packed.is_dir() else _PACKAGE.parent) / name


def reason(error: OSError) -> str:
    """The system's words for a failure, without Python's decoration."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]
