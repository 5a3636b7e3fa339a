"""What the commands do around a host, which here only sends some keys and closes."""

from ropo_dos.games.rodeo.options import EDITION
from tests.support.commands import linux_only
from tests.support.hosting import all_settings


def test_registered_is_remembered(ropo, host):
    assert ropo("--registered").status == 0
    assert all_settings()[EDITION] == "registered"
    host.keys += ["c", " "]
    ropo()
    assert "JOKERS?" in host.shown[-1]


def test_a_stated_layout_is_used_and_remembered(ropo, host, tmp_path):
    rows = [b"%-20s%7d%7d\r\n" % (b"Tex", 999 * n, 77 * n) for n in range(7, 0, -1)]
    (tmp_path / "ROPO.DAT").write_bytes(b"".join(rows))
    for more in (["--layout", "2"], []):
        host.keys += ["c", " ", "1", "1", "n", "esc", "enter"]
        ropo("--dir", tmp_path, *more)
        assert "539" in host.shown[-1]


def test_the_viewer_turns_pages_both_ways_and_stops_at_the_ends(ropo, host, tmp_path):
    (tmp_path / "a.txt").write_text("ONE" + "\n" * 25 + "TWO\n")
    host.keys += ["pgup", "pgdn", "pgdn", "pgup"]
    assert ropo("screen", tmp_path / "a.txt").status == 0
    assert [text[:3] for text in host.shown] == ["ONE", "ONE", "TWO", "TWO", "ONE"]


@linux_only
def test_with_no_display_no_file_is_made(ropo, caribstud, home):
    assert ropo().refused("no display")
    assert caribstud().refused("no display")
    assert not home.exists()
