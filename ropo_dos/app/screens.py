"""Opens whatever a user names as a screen."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ropo_dos.app.replays import open_replay
from ropo_dos.app.scenes import scene_demo, scene_names
from ropo_dos.engine.demo import Demo, head_of, is_demo, parse_demo, read_demo
from ropo_dos.games.rodeo.saves.reading import SCR
from ropo_dos.hosts.media import read_png
from ropo_dos.legacy import identify, sources
from ropo_dos.legacy.screens import Pages, parse_screen
from ropo_dos.original.diff import Specimen
from ropo_dos.original.screenshot import ADVICE, recover
from ropo_dos.storage.files import read_limited
from ropo_dos.support.errors import RopoError, errors_at
from ropo_dos.support.system import user_path

_LIMIT = 32 << 20


class ScreenFile(NamedTuple):
    page: Specimen
    pages: Pages
    note: str | None


def open_specimen(name: str, look: str | None = None) -> Specimen:
    """A file comes before a scene of the same name."""
    file = user_path(name)
    scene = None if file.is_file() else scene_demo(name.lower(), look)
    if scene:
        return _last_frame(parse_demo(scene, f"our {name.lower()}"), look)
    if not file.exists():
        raise RopoError(f"{name}: no such file, and our scenes are {', '.join(scene_names())}")
    if is_demo(head_of(file)):
        return replace(_last_frame(read_demo(file), look), file=file)
    return open_screen(file).page


def open_screen(file: Path, page: int = 1) -> ScreenFile:
    """A screenshot, a screen file, or the ROPO.SCR in a folder or ZIP."""
    if shot := _screenshot(file):
        pages = Pages("screenshot", 1, lambda _: shot.screen)
        _check_page(file, pages, page)
        return ScreenFile(replace(shot, file=file), pages, shot.unsure_note)
    member, data = _screen_file(file)
    with errors_at(member.label):
        pages = parse_screen(data)
    _check_page(file, pages, page)
    note = pages.note and f"{member.label}: {pages.note}"
    specimen = Specimen(str(file), pages.page(page - 1), file=member.file, raw=pages.raw, note=note)
    if release := identify.release_name(data):
        note = f"{member.label}: {identify.release_note(release)}"
    return ScreenFile(specimen, pages, note)


def _check_page(file: Path, pages: Pages, page: int) -> None:
    if not 1 <= page <= pages.total:
        have = f"pages 1 to {pages.total}" if pages.total > 1 else "only page 1"
        raise RopoError(f"{file}: there is no page {page}. It has {have}.")


def _screenshot(file: Path) -> Specimen | None:
    """Returns None if the file is not a picture."""
    head = head_of(file)
    if identify.kind_of(head) != identify.PICTURE:
        return None
    if not head.startswith(b"\x89PNG"):
        raise RopoError(f"{file}: this picture is not a PNG. {ADVICE}")
    data = read_limited(file, _LIMIT, "a screenshot")
    with errors_at(str(file)):
        return recover(read_png(data), str(file))


def _screen_file(file: Path) -> tuple[sources.Member, bytes]:
    with contextlib.ExitStack() as stack:
        member: sources.Member | None = sources.loose_file(file)
        if sources.is_container(file):
            member = sources.pick(stack.enter_context(sources.game_files(file, (SCR,))), SCR)
        assert member  # `game_files` refuses a source without it.
        return member, member.read(sources.MEMBER_LIMIT, "a screen")


def _last_frame(demo: Demo, look: str | None) -> Specimen:
    replay = open_replay(demo, look=look)
    replay.playback.run()
    return Specimen(demo.source, replay.frame(), replay.adapter if replay.adapter.mono else None)
