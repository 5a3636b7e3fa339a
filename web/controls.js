// Passes on the keyboard, the mouse, fingers and gamepads. Python decides what they mean.
import { element } from "./common.js";
import { COLUMNS, ROWS } from "./monitor.js";

const SWIPE_ACROSS = 28; // A finger moves the card one column for so many CSS pixels.
const SWIPE_UPRIGHT = 44;
const SETTLE_MS = 350; // A tap so soon after steering has ended was meant for the card.
const STICK_PUSHED = 0.6;
const STICK_LET_GO = 0.3;
const PAD_BUTTONS = { a: 0, b: 1, back: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };

const classes = document.documentElement.classList;
const screen = element("screen");
const typing = element("typing", HTMLInputElement);
/** @type {Act} */
let act;
let shown = "";
let typed = "";
let steeredAt = -Infinity;

const steering = () => classes.contains("steering");
const settling = () => !steering() && performance.now() - steeredAt < SETTLE_MS;

/** @param {Prompt} prompt */
export function showPrompt(prompt) {
  if (JSON.stringify(prompt) === shown) return;
  shown = JSON.stringify(prompt);
  if (steering()) steeredAt = performance.now();
  classes.toggle("steering", prompt.steering);
  typing.hidden = !(prompt.typing && classes.contains("touch"));
  typing.value = typed = "";
  element("choices").replaceChildren(
    ...prompt.buttons.map(([label, name]) => {
      const button = document.createElement("button");
      button.textContent = label;
      button.dataset.press = name;
      return button;
    }),
  );
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

/** @param {string} name */
function tap(name) {
  act((game) => {
    game.press(name);
    game.release(name);
  });
}

/** @param {Act} callGame */
export function listen(callGame) {
  act = callGame;
  classes.toggle("touch", matchMedia("(pointer: coarse)").matches);
  window.addEventListener("touchend", () => classes.add("touch"), { passive: true });
  listenToKeys();
  listenToButtons();
  listenToPicture();
  listenToGamepads();
}

function listenToKeys() {
  /** @type {Set<string>} */
  const ours = new Set();
  window.addEventListener("keydown", (event) => {
    const { key, code, target } = event;
    if (target === typing) {
      if (key === "Enter" && !event.isComposing) tap("enter");
      return;
    }
    if (event.altKey && key === "Enter" && !event.repeat) toggleFullScreen();
    const shortcut = event.ctrlKey || event.altKey || event.metaKey;
    // Shift+Tab leads to the page's buttons, where Tab, Enter and Space do as on any page.
    const onButton = target instanceof HTMLButtonElement && ["Tab", "Enter", " "].includes(key);
    if (shortcut && !event.getModifierState("AltGraph")) return;
    if (onButton || (key === "Tab" && event.shiftKey)) return;
    if (document.querySelector("dialog[open]")) return;
    if (!event.repeat) {
      ours.delete(code);
      if (act((game) => game.key(key, code, event.shiftKey))) ours.add(code);
    }
    if (!ours.has(code)) return;
    event.preventDefault();
    if (target instanceof HTMLButtonElement) target.blur(); // Any other key goes back to the game.
  });
  window.addEventListener("keyup", ({ code }) => act((game) => game.release(code)));
  typing.addEventListener("input", () => {
    const erased = [...typed].length;
    typed = typing.value;
    act((game) => game.retype(erased, typed));
  });
}

function listenToButtons() {
  const layout = element("layout");
  /** @param {Event} event */
  const buttonAt = ({ target }) => (target instanceof Element ? target.closest("button") : null);
  // A click must not move the focus, or the next Space would press that button again.
  layout.addEventListener("mousedown", (event) => buttonAt(event) && event.preventDefault());
  layout.addEventListener("click", (event) => {
    const name = buttonAt(event)?.dataset.press;
    if (name && !settling()) tap(name);
  });
  // The arrows act as the finger lands, and each finger holds its own.
  for (const button of layout.querySelectorAll("button")) {
    const name = button.dataset.hold;
    if (!name) continue;
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("click", ({ detail }) => detail === 0 && tap(name));
    button.addEventListener("pointerdown", () => {
      button.classList.add("held");
      if (!settling()) act((game) => game.press(name));
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      button.addEventListener(type, () => {
        button.classList.remove("held");
        act((game) => game.release(name));
      });
    }
  }
}

/** While a card falls, it follows a finger across. A flick down drops it, and one up jumps. */
function listenToPicture() {
  /** @type {{ id: number, x: number, y: number, jumped?: boolean } | undefined} */
  let finger;
  let beganSteering = false;
  screen.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    beganSteering = steering() || settling();
    finger = steering() ? { id: pointerId, x: clientX, y: clientY } : undefined;
  });
  screen.addEventListener("pointermove", ({ pointerId, buttons, clientX: x, clientY: y }) => {
    if (finger?.id !== pointerId || !buttons || !steering()) return;
    const [across, down] = [x - finger.x, y - finger.y];
    if (Math.abs(down) > Math.abs(across)) {
      if (Math.abs(down) < SWIPE_UPRIGHT) return;
      if (down > 0 || !finger.jumped) tap(down > 0 ? "down" : "up");
      finger = down > 0 ? undefined : { id: pointerId, x, y, jumped: true };
      return;
    }
    while (Math.abs(x - finger.x) >= SWIPE_ACROSS) {
      tap(across > 0 ? "right" : "left");
      finger = { id: pointerId, x: finger.x + Math.sign(across) * SWIPE_ACROSS, y };
    }
  });
  screen.addEventListener("click", ({ offsetX, offsetY }) => {
    /** @type {(place: number, size: number, cells: number) => number} */
    const cell = (place, size, cells) =>
      Math.max(Math.min(Math.floor((place / size) * cells), cells - 1), 0);
    const column = cell(offsetX, screen.clientWidth, COLUMNS);
    const row = cell(offsetY, screen.clientHeight, ROWS);
    if (!typing.hidden) typing.focus();
    else if (!beganSteering) act((game) => game.point(column, row));
  });
}

function listenToGamepads() {
  /** @type {Set<string>} */
  let held = new Set();
  let polling = false;
  function poll() {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    /** @type {Set<string>} */
    const now = new Set();
    for (const pad of pads) {
      for (const [name, number] of Object.entries(PAD_BUTTONS)) {
        if (pad.buttons[number]?.pressed) now.add(name);
      }
      const [x = 0, y = 0] = pad.axes;
      const upright = Math.abs(y) > 1.5 * Math.abs(x);
      for (const [name, push] of Object.entries({ left: -x, right: x, up: -y, down: y })) {
        const meant = upright === (name === "up" || name === "down");
        if (held.has(name) ? push > STICK_LET_GO : push > STICK_PUSHED && meant) now.add(name);
      }
    }
    for (const name of held) if (!now.has(name)) act((game) => game.release(`pad ${name}`));
    for (const name of now) if (!held.has(name)) act((game) => game.press(`pad ${name}`));
    held = now;
    polling = pads.length > 0;
    if (polling) requestAnimationFrame(poll);
  }
  window.addEventListener("gamepadconnected", () => polling || poll());
  window.addEventListener("gamepaddisconnected", () => act((game) => game.look_away(true)));
}
