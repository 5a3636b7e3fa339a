"""A small JSON file of named facts in the data folder, which running copies share."""

import json
from collections.abc import Mapping

from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import FromNewerRelease, RopoError

VERSION = 1
_LIMIT = 32 << 20


class Facts:
    def __init__(self, name: str, storage: Storage) -> None:
        self.path, self._storage = storage.data_folder() / name, storage

    def read(self) -> dict[str, object]:
        """A file that is missing, damaged or from a newer release gives no facts."""
        try:
            return self._stored() or {}
        except (RopoError, OSError):
            return {}

    def update(self, changes: Mapping[str, object]) -> None:
        """A damaged file is set aside first."""
        lock = self._storage.locked(self.path.with_suffix(".lock"))
        with files.errors(self.path, "cannot save"), lock:
            if (stored := self._stored()) is None:
                files.set_aside(self.path)
            facts = {"version": VERSION, **(stored or {}), **changes}
            files.save(self.path, json.dumps(facts).encode())

    def _stored(self) -> dict[str, object] | None:
        """None means damage."""
        if not self.path.exists():
            return {}
        try:
            facts = json.loads(files.read_limited(self.path, _LIMIT, "one of our files"))
            if facts["version"] > VERSION:
                raise FromNewerRelease(self.path)
            return dict(facts)
        except (LookupError, TypeError, ValueError, RecursionError):
            return None
