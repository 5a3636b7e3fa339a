// Starts the game, gives it turns, and shows what it asks for.
import { element } from "./common.js";
import { listen, showPrompt, toggleFullScreen } from "./controls.js";
import { Files, FOLDER } from "./files.js";
import { carryOut, listenToMenu } from "./menu.js";
import { openMonitor } from "./monitor.js";
import { loadNumpy, startPython } from "./runtime.js";
import { play, wakeSpeaker } from "./speaker.js";

const NOT_STORING =
  "This browser is not storing your games, so they will be lost when this tab closes. " +
  "To keep them, choose Share & files, and download your data.";

const canvas = element("screen", HTMLCanvasElement);
const files = new Files();
/** @type {{ python: Python, game: Game } | undefined} It is missing after a fault too. */
let running;
/** @type {ReturnType<typeof openMonitor> | undefined} */
let monitor;
let [ready, working, timer] = [false, false, 0];

/** @type {Act} */
function act(action) {
  if (!running || !ready) return;
  try {
    const result = action(running.game);
    turn();
    return result;
  } catch (fault) {
    stop(fault);
  }
}

function turn() {
  if (!running) return;
  /** @type {News} */
  const news = JSON.parse(running.game.turn());
  if (news.monitor) {
    monitor = openMonitor(canvas, news.monitor);
    document.documentElement.classList.toggle("mono", news.monitor.mono);
  }
  if (news.frame) {
    monitor?.draw(news.frame);
    element("screen-text").textContent = news.frame.text;
    if (!ready) becomeReady();
  }
  if (news.tune && !document.hidden) play(news.tune);
  if (news.prompt) showPrompt(news.prompt);
  if (news.said) element("said").textContent = news.said;
  if (news.game) {
    document.title = news.game.title;
    history.replaceState(null, "", location.href.split("#")[0] + news.game.fragment);
  }
  carryOut(news);
  clearTimeout(timer);
  if (news.wait !== undefined && !document.hidden) {
    timer = setTimeout(() => act(() => {}), Math.ceil(news.wait * 1000));
  }
  if (news.busy && !working) work(news.needsNumpy).catch(stop);
}

async function work(needsNumpy = false) {
  if (!running) return;
  const { python, game } = running;
  working = true;
  if (needsNumpy) {
    ready = element("loading").hidden = false;
    await loadNumpy(python);
  }
  await files.round(python.FS, (openTabs) => game.work(openTabs));
  if (files.stored) element("warning").hidden = true;
  else warn(NOT_STORING);
  working = false;
  turn();
}

function becomeReady() {
  ready = element("loading").hidden = true;
  element("tools").inert = false;
  // The rest is fetched for playing offline once the game is under way. It needs https.
  setTimeout(() => navigator.serviceWorker?.register("offline.js").catch(() => {}), 2000);
}

/** @param {string} text */
function warn(text) {
  element("warning").textContent = text;
  element("warning").hidden = false;
}

/** @param {unknown} fault */
function stop(fault) {
  console.error(fault);
  running = undefined;
  element("loading").hidden = true;
  const cause = String(fault)
    .trim()
    .split("\n")
    .pop()
    ?.replace(/^[\w.]*Error: /, "");
  const advice = "Reload the page to go on from what was last stored.";
  warn(`The game ${ready ? "has stopped" : "could not start"}: ${cause} ${advice}`);
}

listen(act);
listenToMenu(act);
element("full-screen").hidden = !document.fullscreenEnabled;
element("full-screen").onclick = toggleFullScreen;
new ResizeObserver(() => monitor?.enlarge()).observe(canvas);
for (const type of ["keydown", "pointerup", "touchend"])
  window.addEventListener(type, wakeSpeaker, true);
window.addEventListener("blur", () => act((game) => game.look_away(false)));
window.addEventListener("hashchange", () => act((game) => game.follow(location.hash.slice(1))));
document.addEventListener("visibilitychange", () => {
  if (document.hidden) play({ notes: [], volume: 0 });
  act((game) => document.hidden && game.look_away(true));
});
window.addEventListener("beforeunload", (event) => {
  if (running && ready && !files.stored) event.preventDefault();
});

try {
  const python = await startPython();
  const { WebPage } = python.pyimport("ropo_dos.app.web_page");
  running = { python, game: WebPage(FOLDER, files.tab, location.hash.slice(1)) };
  turn();
} catch (fault) {
  stop(fault);
}
