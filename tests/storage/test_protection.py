"""Files that are read-only, unreadable or linked are left as they are."""

import contextlib
import shutil

import pytest

from ropo_dos.engine.worker import Worker
from ropo_dos.games.caribstud.store import FileStore
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.hosts.threads import Threads
from ropo_dos.storage import disk
from ropo_dos.storage.disk import config_folder, data_folder
from ropo_dos.support.errors import RopoError
from tests.support.commands import SAMPLES, posix_only, snapshot
from tests.support.hosting import all_settings
from tests.support.permissions import forbid_reading

RELEASED = SAMPLES / "released/1"
TEX = Entry("Tex", 7000, "4", "B")


def placed(name, folder, called=None):
    folder.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(RELEASED / name, folder / (called or name))


@pytest.fixture(params=["read-only", "permission denied"])
def protected(request, monkeypatch):
    """Protects a file for a block, gives the cause to expect, and checks that nothing changed."""

    def files(folder):
        return {path: data for path, data in snapshot(folder).items() if data}  # locks are empty

    @contextlib.contextmanager
    def protect(path):
        before = files(path.parent)
        with monkeypatch.context() as patch:
            if request.param == "read-only":
                path.chmod(0o444)
            else:
                forbid_reading(patch, path)
            mode = path.stat().st_mode
            yield request.param
        assert (files(path.parent), path.stat().st_mode) == (before, mode)

    return protect


def test_settings(protected):
    path = placed("settings.toml", config_folder())
    with protected(path) as cause, pytest.raises(RopoError, match=cause):
        all_settings().save({"sound.volume": 1})


def test_a_caribstud_save(protected, tmp_path):
    worker = Worker(Threads())
    store = FileStore(tmp_path, worker)
    with protected(placed("CARIBSTD.SAV", tmp_path)) as cause, contextlib.ExitStack() as stack:
        store.lock(disk, stack)
        store.save(store.load())
        worker.wait()
    assert [cause in posted.text for posted in worker.inbox] == [True]


def test_ropo_new(protected, ropo, tmp_path):
    with protected(placed("ROPO.DAT", tmp_path, "ROPO.NEW")) as cause:
        with pytest.raises(RopoError, match=cause):
            GameFolder(tmp_path, all_settings()).add([TEX])
        assert ropo("import", SAMPLES / "ledgers/write.dat", "--dir", tmp_path).refused(cause)


def test_scores_go_beside_a_read_only_ledger(tmp_path):
    dat = placed("ROPO.DAT", tmp_path)
    dat.chmod(0o444)
    GameFolder(tmp_path, all_settings()).add([TEX])
    assert (dat.read_bytes(), dat.stat().st_mode & 0o222) == ((RELEASED / dat.name).read_bytes(), 0)
    assert (tmp_path / "ROPO.NEW").read_bytes() == ledger.encode([TEX])


@posix_only
def test_nothing_is_written_through_a_link_into_a_dos_folder(ropo, tmp_path):
    dos, mine, source = tmp_path / "dos", tmp_path / "mine", tmp_path / "source"
    placed("ROPO.DAT", dos)
    (dos / "Ropo.exe").write_bytes(b"MZ")
    (dos / "ROPO.SCR").write_text("THEIR TITLE")
    mine.mkdir()
    for name in ("ROPO.DAT", "ROPO.SCR"):
        (mine / name).symlink_to(dos / name)
    (mine / ".ROPO.NEW.tmp").symlink_to(dos / "Ropo.exe")
    placed("ROPO.DAT", source)
    (source / "ROPO.SCR").write_text("ANOTHER TITLE")
    before = snapshot(dos)
    GameFolder(mine, all_settings()).add([TEX])
    assert ropo("import", source, "--dir", mine, "--title").refused("ROPO.SCR", "link")
    assert (snapshot(dos), (mine / "ROPO.NEW").read_bytes()) == (before, ledger.encode([TEX]))


def test_no_champions_are_put_beside_the_original():
    data_folder().mkdir(parents=True)
    (data_folder() / "ROPO.EXE").write_bytes(b"MZ")
    GameFolder(None, all_settings()).prepare()
    assert not (data_folder() / "ROPO.DAT").exists()
