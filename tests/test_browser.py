"""The built site in real Chromium, under a path of its own on a plain static server."""

import base64
import io
import json
import shutil
import subprocess
import threading
import zipfile

import filelock
import numpy as np
import pytest
import web

from ropo_dos.app import links
from ropo_dos.app.replays import open_replay
from ropo_dos.engine.demo import read_demo
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.hosts.media import write_png
from ropo_dos.hosts.sdl import pygame
from ropo_dos.pc import raster
from ropo_dos.pc.adapters import ADAPTERS
from tests.support.browser import DESKTOP, ON_ITS_SIDE, UPRIGHT, Player
from tests.support.commands import SAMPLES, needs
from tests.support.tabs import SCORE, SCORING, SEED

pytestmark = needs("chromium", "node", "npm")

RELEASED = SAMPLES / "released"
ROW = SCORING.partition(" n ")[2]


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """It is built once, however many processes run the tests."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "host/any/path"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(folder.with_suffix(".lock")):
        if not (folder / "site.json").exists():
            web.build(folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def server(site):
    with web.server_for(site.parent.parent) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def player(browser, server):
    """Makes players. None of them may meet a fault, or ask anything of another host."""
    address, players = f"http://127.0.0.1:{server.server_port}/any/path/", []

    def make(device=DESKTOP):
        players.append(Player(browser, address, SEED, device))
        return players[-1]

    yield make
    for each in players:
        each.context.close()
        assert each.faults == []
        assert [url for url in each.requests if not url.startswith((address, "blob:"))] == []


def sign(tab, name, keys="esc +40 enter"):
    tab.keys(keys)
    tab.sees("CALL YOU")
    tab.page.keyboard.type(name)
    tab.keys("enter")
    tab.sees("is now legend")


def old_ledger(folder, score):
    (folder / "ROPO.DAT").write_bytes(ledger.encode([ledger.Entry("Old Hand", score)]))
    return folder / "ROPO.DAT"


def saved_names(tab, path):
    with zipfile.ZipFile(tab.download(path)) as archive:
        demos = sum(name.endswith(".demo") for name in archive.namelist())
        entries = ledger.decode(archive.read("ROPO.DAT"))
    return sorted(entry.name for entry in entries if entry.score == SCORE), demos


@pytest.mark.parametrize("command", ["tsc", "biome check --error-on-warnings"])
def test_the_javascript_passes_its_checks(site, command):
    program, *arguments = command.split()
    program = shutil.which(program, path=web.SOURCE / "node_modules/.bin")
    ran = subprocess.run([program, *arguments], cwd=web.SOURCE, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_a_game_by_keys_outlives_a_reload_and_is_shared_as_a_link(player, site):
    tex = player()
    tex.context.add_init_script(
        """window.pitches = [];
        const set = AudioParam.prototype.setValueAtTime;
        AudioParam.prototype.setValueAtTime = function (value, time) {
          pitches.push(value);
          return set.call(this, value, time);
        };"""
    )
    tab = tex.tab()
    fetched = {url.removeprefix(tex.address) or "index.html" for url in tex.requests}
    fetched = [site / name for name in fetched if not name.startswith("blob:")]
    assert 6e6 < sum(path.stat().st_size for path in fetched) <= 8e6
    tab.keys(SCORING)
    assert tab.page.evaluate("pitches.length") > 5
    before = tab.text.splitlines()
    tab.reload().sees(f"{SCORE} points after 6 cards")
    tab.keys("r")
    tab.sees("PAUSED")
    tab.keys("space")
    assert tab.text.splitlines()[:-1] == before[:-1]
    tab.keys("esc")
    tab.stored()
    tab.ticks(40)
    tab.sees("BUCKLE")  # Par has been worked out between frames.
    sign(tab, "<b>Tex</b>", "enter")
    assert (tab.page.locator("#screen-text b").count(), "<b>Tex</b>" in tab.text) == (0, True)

    tab.button("Share & files").click()
    tab.button("Share my last game").click()
    tab.button("Copy").wait_for()
    link = tab.page.input_value("#to-copy").removeprefix(tex.address)
    friend = player().tab(link)
    friend.sees("A GAME TO WATCH")
    friend.keys("w +200")
    friend.sees("THE END")
    friend.keys(f"esc p {ROW}")
    assert ("PRACTICE" in friend.text, f" {SCORE} " in friend.text.splitlines()[2]) == (True, True)
    friend.page.evaluate("(link) => { location.hash = link; }", link[:-9])
    friend.sees("damaged or cut short")


def test_a_link_that_would_take_hours_to_open_can_be_stopped(player):
    saved = "ropo-demo 1\nmenu pointing\n0 set begin 1 luke\n0 p\n9999999 end\n"
    lines = "".join(f"0 set resume {json.dumps(f'{saved}#{n}')}\n" for n in range(1000))
    tab = player().tab()
    tab.page.clock.resume()  # A round of jobs ends by the clock.
    link = links.fragment_for(f"ropo-demo 1\n{lines}".encode())
    tab.page.evaluate("(link) => { location.hash = link; }", link)
    tab.sees("[ Stop ]")
    tab.keys("esc F1")
    tab.sees("SETUP")


def test_a_game_by_touch_on_a_phone_that_is_turned(player):
    phone = player(UPRIGHT)
    tab = phone.tab()
    fingers = phone.context.new_cdp_session(tab.page)

    def tap(label):
        box = tab.button(label).bounding_box()
        assert min(box["width"], box["height"]) >= 40
        tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def swipe(*points):
        for at, (x, y) in enumerate(points):
            kind = "touchMove" if at else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": 420 + x, "y": 100 + y}]}
            fingers.send("Input.dispatchTouchEvent", touch)
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    for label in ("Color", "Saddle up", "1", "Luke", "No"):
        tap(label)
    tab.keys("left left drop +3 left drop +3 drop +3", press=tap)
    tab.page.set_viewport_size(ON_ITS_SIDE["viewport"])
    for across in (35, 65):
        swipe((0, 0), (across, 4), (across + 2, 70))
        tab.ticks(3)
    tab.ticks(30)
    assert f" {SCORE} " in tab.text.splitlines()[2]
    tab.keys("Pause +9 Quit +40", press=tap)
    tab.page.locator("#choices button").first.tap()
    tab.page.get_by_placeholder("Tap to type").tap()
    tab.page.keyboard.insert_text("Texx")
    tab.page.fill("#typing", "José")
    tab.keys("enter")
    tab.sees("is now legend")
    assert "José " in tab.text


def test_two_tabs_and_a_closed_one_lose_nothing(player, tmp_path):
    both = player()
    first = both.tab()
    first.choose(old_ledger(tmp_path, 9))  # It takes the champions' place, which makes room.
    first.sees("Add these to your ledger?")
    first.keys("y")
    first.sees("Added: Old Hand")
    first.keys("enter")
    first.keys(f"{SCORING} p")
    second = both.tab()
    assert "WELCOME BACK" not in second.text  # The first tab still has that game.
    second.keys(SCORING)
    sign(second, "Ann")
    sign(first, "Tex")
    second.keys("f1 right esc")
    first.keys("p 1 2 n down +3")
    for tab in (first, second):
        tab.stored()
        tab.page.close()
    third = both.tab()
    third.sees("0 points after 2 cards")
    assert third.page.evaluate("document.querySelector('#screen').height") % 350 == 0  # EGA
    assert saved_names(third, tmp_path / "a.zip") == (["Ann", "Tex"], 2)


def test_both_games_are_played_offline_after_one_visit(player, server):
    away = player()
    tab = away.tab()
    tab.ticks(40)
    tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    errors = away.context.new_cdp_session(tab.page).send("Page.getAppManifest")["errors"]
    assert errors == []
    server.shutdown()
    server.server_close()
    tab.page.close()
    tab = away.tab("index.html?from=home")
    tab.keys("f2 c")
    tab.sees("BANKROLL")
    tab.keys("enter +30 d +30")
    tab.sees("$495")
    tab.reload().sees("$495")


def test_files_are_chosen_and_dropped_and_a_backup_comes_back(player, tmp_path):
    tab = player().tab()
    tab.choose(old_ledger(tmp_path, SCORE))
    tab.sees("Add these to your ledger?")
    tab.keys("y")
    tab.sees("Added: Old Hand")
    tab.keys("enter")
    for path, offer, outcome in (
        (RELEASED / "look-1", "is a look", "F1 switches back"),
        (RELEASED / "backup-1/ropo.zip", "is a backup", "Games added to your records: 1"),
    ):
        tab.choose(path) if path.is_dir() else tab.drop(path)
        tab.sees(offer)
        tab.keys("y")
        tab.sees(outcome)
        tab.keys("esc")
    tab.drop(RELEASED / "1/caribstud.demo")
    tab.sees("a game of CaribStud")
    tab.keys("w +200")
    assert "BANKROLL" in tab.text
    assert "look/look.toml" in tab.stored()
    assert saved_names(tab.reload(), tmp_path / "a.zip") == (["Old Hand", "Tex"], 1)


def test_a_browser_that_will_not_store_says_so_and_its_data_can_be_downloaded(player, tmp_path):
    private = player()
    private.context.add_init_script("indexedDB.open = () => { throw new DOMException('No'); };")
    tab = private.tab()
    assert "not storing" in tab.page.inner_text("#warning")
    tab.keys(SCORING)
    sign(tab, "Tex")
    assert saved_names(tab, tmp_path / "a.zip") == (["Tex"], 1)


def test_what_a_full_store_refused_is_stored_once_there_is_room(player):
    tab = player().tab()
    tab.page.evaluate(
        """() => {
          window.commit = IDBTransaction.prototype.commit;
          IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
        }"""
    )
    tab.keys(SCORING)
    sign(tab, "Tex")
    tab.page.get_by_text("not storing").wait_for()
    assert "records.db" not in tab.stored()
    tab.page.evaluate("() => { IDBTransaction.prototype.commit = commit; }")
    tab.keys("f1 right esc")
    tab.page.locator("#warning").wait_for(state="hidden")
    assert "records.db" in tab.stored()


def test_a_gamepad_plays_a_hidden_tab_pauses_and_the_browser_keeps_its_keys(player):
    tab = player().tab()
    tab.page.evaluate(
        """() => {
          window.pad = { axes: [0, 0], buttons: [{ pressed: false }] };
          navigator.getGamepads = () => [null, pad];
          dispatchEvent(new Event("gamepadconnected"));
          window.taken = [];
          addEventListener("keydown", (event) => event.defaultPrevented && taken.push(event.key));
        }"""
    )
    for change in ["pad.buttons[0].pressed = true", "pad.buttons[0].pressed = false"] * 5:
        tab.page.evaluate(change)
        tab.ticks(1)
    before = tab.text
    tab.page.evaluate("pad.axes[0] = -1")
    tab.ticks(1)
    assert ("GRANDMA" in before, tab.text != before) == (True, True)
    tab.keys("F5 F12 Control+l Alt+d left")
    assert tab.page.evaluate("taken") == ["ArrowLeft"]
    tab.page.evaluate(
        """Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));"""
    )
    assert "PAUSED" in tab.text


REPLAY = """
import json
from pathlib import Path
from ropo_dos.app.replays import open_replay
from ropo_dos.engine.demo import read_demo
from ropo_dos.hosts.web.output import PageOutput
from ropo_dos.hosts.web.platform import TabStorage
from ropo_dos.pc.adapters import Phase
from ropo_dos.storage.settings import Settings
from ropo_dos.ui.options import ADAPTER

def replay(data, adapter):
    Path("a.demo").write_bytes(bytes(data))
    opened, news = open_replay(read_demo(Path("a.demo")), adapter=adapter), {}
    opened.playback.run()
    settings = Settings(TabStorage(Path("none"), ""))
    settings.use(ADAPTER, adapter)
    PageOutput(settings, news).show(opened.frame(), Phase())
    return json.dumps({**news, "result": opened.result()})
replay
"""


def test_every_released_demo_ends_as_on_the_desktop_to_the_pixel(player, tmp_path):
    page = player().tab().page
    page.evaluate(
        """async (code) => {
          const { startPython, loadNumpy } = await import("./runtime.js");
          const python = await startPython();
          await loadNumpy(python);
          const replay = python.runPython(code);
          const { openMonitor } = await import("./monitor.js");
          window.replay = (data, adapter) => {
            const news = JSON.parse(replay(data, adapter));
            const canvas = document.querySelector("#screen");
            openMonitor(canvas, news.monitor).draw(news.frame);
            return [news.result, news.frame.cells, canvas.toDataURL().split(",")[1]];
          };
        }""",
        REPLAY,
    )
    demos = sorted(RELEASED.rglob("*.demo"))
    assert len(demos) >= 10
    for at, demo in enumerate(demos):
        adapter = list(ADAPTERS)[at % len(ADAPTERS)]
        here = open_replay(read_demo(demo), adapter=adapter)
        here.playback.run()
        given = list(demo.read_bytes()), adapter
        result, cells, png = page.evaluate("(given) => replay(...given)", given)
        assert result == json.loads(json.dumps(here.result())), demo
        assert base64.b64decode(cells) == bytes(here.frame()), demo
        write_png(tmp_path / "ours.png", raster.rgb(here.frame(), here.adapter))
        ours, canvas = (
            pygame.surfarray.array3d(pygame.image.load(file))
            for file in (tmp_path / "ours.png", io.BytesIO(base64.b64decode(png)))
        )
        across, down = (canvas.shape[axis] // ours.shape[axis] for axis in (0, 1))
        assert np.array_equal(canvas, ours.repeat(across, 0).repeat(down, 1)), demo
