import pytest

from ropo_dos.storage.text import dos_text, text_before_ctrl_z
from tests.support.commands import SAMPLES

TEXT = "José ╚═╗\r\n"  # In UTF-16, one byte of ╚ is that of Ctrl-Z.
ENCODINGS = ["cp437", "utf-8", "utf-8-sig", "utf-16"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_gives_the_same_text(encoding):
    assert dos_text(TEXT.encode(encoding)) == TEXT
    assert text_before_ctrl_z(f"{TEXT}\0\x1aé".encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_stale_bytes_after_ctrl_z_do_not_change_the_encoding(encoding):
    assert text_before_ctrl_z("José\r\n".encode(encoding) + b"\x1a\xff\x82") == "José\r\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf16_is_refused_by_name(ropo, tmp_path, encoding):
    text, path = (SAMPLES / "ledgers/write.dat").read_bytes().decode("cp437"), tmp_path / "a"
    path.write_bytes(text.encode(encoding))
    assert ropo("ledger", path).refused("byte order mark")
    assert ropo("screen", path, "--bin", tmp_path / "b").refused("byte order mark")
