"""Tabs of real Chromium on the built site. A test moves their clock, so nothing is timed."""

import json
import re

from ropo_dos.pc.timer import TICK_HZ

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
_PHONE = {"device_scale_factor": 3, "is_mobile": True, "has_touch": True}
UPRIGHT = {"viewport": {"width": 390, "height": 664}, **_PHONE}
ON_ITS_SIDE = {"viewport": {"width": 844, "height": 340}, **_PHONE}
PATIENCE = 60_000  # These milliseconds pass only when a test fails.

_KEYS = {
    "esc": "Escape",
    **{name: f"Arrow{name.title()}" for name in ("left", "right", "up", "down")},
}
# A game's seed is the only request for six random bytes.
_FIX_SEED = """{
  const real = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) => array.length === 6 ? (array.set(%s), array) : real(array);
}"""
_STORED = """() => new Promise((resolve) => {
  indexedDB.open("ropo-dos").onsuccess = ({ target: { result: database } }) => {
    database.transaction("files").objectStore("files").getAllKeys().onsuccess = ({ target }) => {
      database.close();
      resolve(target.result);
    };
  };
})"""


class Player:
    """One person's browser, with its own stored data."""

    def __init__(self, browser, address, seed, device=DESKTOP):
        self.address, self.faults, self.requests = address, [], []
        self.context = browser.new_context(**device)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(_FIX_SEED % json.dumps(list(seed.to_bytes(6))))
        self.context.clock.install(time="2031-05-06T12:00")
        self.context.clock.pause_at("2031-05-06T13:00")
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("console", lambda m: m.type == "error" and self.faults.append(m.text))
        self.context.on("request", lambda request: self.requests.append(request.url))

    def tab(self, ending=""):
        page = self.context.new_page()
        page.goto(self.address + ending)
        return Tab(page).started()


class Tab:
    def __init__(self, page):
        self.page = page

    def started(self):
        self.page.locator("#loading").wait_for(state="hidden")
        assert self.text, self.page.inner_text("#warning")
        return self

    def reload(self):
        self.stored()
        self.page.reload()
        return self.started()

    @property
    def text(self):
        return self.page.text_content("#screen-text")

    def sees(self, text):
        try:
            exact = re.compile(re.escape(text))
            self.page.locator("#screen-text", has_text=exact).wait_for(state="attached")
        finally:
            print(self.text)  # A test that fails shows this.

    def ticks(self, count):
        self.page.clock.run_for(round(count * 1000 / TICK_HZ))

    def keys(self, line, press=None):
        """`+N` lets N ticks pass."""
        for word in line.split():
            if word[0] == "+":
                self.ticks(int(word))
            elif press:
                press(word)
            else:
                self.page.keyboard.press(_KEYS.get(word, word.title() if word[1:] else word))

    def button(self, label):
        exact = re.compile(rf"\b{label}\b", re.IGNORECASE)
        return self.page.get_by_role("button", name=exact)

    def stored(self):
        """The names of the stored files. Asking waits behind the round that is under way."""
        self.page.evaluate("navigator.locks.query().then(() => {})")
        return [path.removeprefix("/browser/ropo-dos/") for path in self.page.evaluate(_STORED)]

    def choose(self, *paths):
        self.button("Share & files").click()
        with self.page.expect_file_chooser() as chooser:
            self.button("Open a folder" if paths[0].is_dir() else "Open a file").click()
        chooser.value.set_files(paths)

    def drop(self, path):
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send(
                "Input.dispatchDragEvent", {"type": kind, "x": 400, "y": 200, "data": data}
            )

    def download(self, path):
        self.button("Share & files").click()
        with self.page.expect_download() as download:
            self.button("Download all my data").click()
        download.value.save_as(path)
        return path
