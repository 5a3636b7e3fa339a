// What only the browser can do: choosing and dropping files, downloads, and the clipboard.
import { bytes, element } from "./common.js";

// All of a drop is read into memory. Python then applies the limit for each kind of file.
const MOST_BYTES = 256 << 20;
const MOST_FILES = 20_000;

const menu = element("menu", HTMLDialogElement);
const toCopy = element("to-copy", HTMLTextAreaElement);

/** @param {Act} act */
export function listenToMenu(act) {
  /** @param {Promise<[path: string, file: File][]> | [path: string, file: File][]} finding */
  async function open(finding) {
    try {
      const files = await finding;
      const size = files.reduce((sum, [, file]) => sum + file.size, 0);
      if (size > MOST_BYTES || files.length > MOST_FILES) {
        throw new Error("it is too large. Choose just the game's own file or folder.");
      }
      /** @type {[string, Uint8Array][]} */
      const read = [];
      for (const [path, file] of files) read.push([path, new Uint8Array(await file.arrayBuffer())]);
      act((game) => game.drop(read));
    } catch (error) {
      alert(`That cannot be opened: ${error instanceof Error ? error.message : error}`);
    }
  }

  element("open-menu").onclick = () => {
    act((game) => game.look_away(true));
    menu.showModal();
  };
  element("share").onclick = () => act((game) => game.share());
  element("download").onclick = () => act((game) => game.download());
  for (const kind of ["file", "folder"]) {
    const input = element(kind, HTMLInputElement);
    element(`open-${kind}`).onclick = () => input.click();
    input.onchange = () => {
      open([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
      input.value = "";
    };
  }
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    menu.close();
    const items = [...(event.dataTransfer?.items ?? [])];
    open(filesIn(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile())));
  });
  element("copy").onclick = async () => {
    toCopy.select();
    element("copy").textContent = (await copied(toCopy.value)) ? "Copied" : "Copy it by hand";
  };
  element("send").hidden = !navigator.share;
  element("send").onclick = () => navigator.share({ text: toCopy.value }).catch(() => {});
}

/**
 * @param {(FileSystemEntry | File | null)[]} queue
 * @returns {Promise<[path: string, file: File][]>}
 */
async function filesIn(queue) {
  /** @type {[string, File][]} */
  const files = [];
  for (const entry of queue) {
    if (files.length > MOST_FILES) break;
    if (entry instanceof File) {
      files.push([entry.name, entry]);
    } else if (entry?.isFile) {
      const found = /** @type {FileSystemFileEntry} */ (entry);
      files.push([entry.fullPath.slice(1), await new Promise((ok, no) => found.file(ok, no))]);
    } else if (entry) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      for (let more = true; more; ) {
        /** @type {FileSystemEntry[]} */
        const batch = await new Promise((ok, no) => reader.readEntries(ok, no));
        queue.push(...batch);
        more = batch.length > 0;
      }
    }
  }
  return files;
}

/** @param {string} text */
async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} text */
function offer(text) {
  toCopy.value = text;
  element("copy").textContent = "Copy";
  element("copying", HTMLDialogElement).showModal();
  toCopy.select();
  toCopy.scrollTop = 0;
}

/** @param {News} news */
export async function carryOut({ download, link, copy, openMenu }) {
  if (download) {
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(new Blob([bytes(download.data)]));
    anchor.download = download.name;
    anchor.click();
  }
  if (link) offer(new URL(`#${link}`, location.href).href);
  if (copy && !(await copied(copy))) offer(copy);
  if (openMenu) menu.showModal();
}
