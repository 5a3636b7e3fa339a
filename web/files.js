// Keeps one folder of Python's file system in IndexedDB, which every tab shares.

export const FOLDER = "/browser/ropo-dos";
const WORTH_KEEPING = 200; // After so many changes we ask to be kept for good, which may prompt.
const REVISION = "revision"; // This key holds a count of the changes. Every other key is a path.

/** @typedef {{ path: string, revision: number, data: Uint8Array }} Stored */

/** @returns {Promise<IDBDatabase | null>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("ropo-dos", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  }).catch(() => null);
}

/** A timer would do too, but a hidden tab delays those. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).then(() => port1.close());
}

export class Files {
  /** This is unique, and other tabs can see a lock of this name for as long as this tab is open. */
  tab = `ropo-dos ${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;
  /** Whether all that the last round wrote is in the database. */
  stored = true;
  #database = openDatabase();
  #revision = 0;
  /** @type {Map<string, number>} Each stored file has the revision that last wrote it. */
  #known = new Map();
  /** @type {Map<string, number>} Each stored file has been given a time that no other has. */
  #times = new Map();
  #lastTime = 0;

  constructor() {
    navigator.locks?.request(this.tab, () => new Promise(() => {})).catch(() => {});
  }

  /**
   * Takes in what other tabs have stored, calls `work`, and stores what it changed. That is one
   * transaction, so tabs take turns and a closed tab leaves either all of a round or none.
   * @param {Python["FS"]} fs
   * @param {(openTabs: string[]) => void} work It is called even if nothing can be stored.
   */
  async round(fs, work) {
    const locks = await navigator.locks?.query().catch(() => undefined);
    /** @type {unknown[]} */
    const faults = [];
    let worked = false;
    const once = () => {
      if (worked) return;
      worked = true;
      try {
        work(locks?.held?.map((lock) => lock.name ?? "") ?? []);
      } catch (fault) {
        faults.push(fault);
      }
    };
    fs.mkdirTree(FOLDER);
    this.stored = await this.#transact(fs, once).catch(() => {
      this.#database = openDatabase(); // A phone may close it while the tab is in the background.
      return false;
    });
    if (!worked) await nextTask(); // Keys and frames must get their turn between rounds.
    once();
    if (faults.length) throw faults[0];
  }

  /**
   * @param {Python["FS"]} fs
   * @param {() => void} work
   * @returns {Promise<boolean>}
   */
  async #transact(fs, work) {
    const database = await this.#database;
    if (!database) return false;
    const transaction = database.transaction("files", "readwrite");
    const store = transaction.objectStore("files");
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    let confirm = () => {};
    const finish = () => {
      work();
      confirm = this.#push(fs, store);
      transaction.commit();
    };
    const count = store.get(REVISION);
    count.onsuccess = () => {
      if ((count.result?.revision ?? 0) === this.#revision) return finish();
      // Our unstored files and another tab's newer ones must not replace each other.
      if (!this.stored) return transaction.abort();
      const all = store.getAll();
      all.onsuccess = () => {
        if (!all.result.length) this.#known.clear(); // The browser's data was cleared.
        this.#pull(fs, all.result);
        finish();
      };
    };
    if (!(await ended)) return false;
    confirm();
    return true;
  }

  /**
   * @param {Python["FS"]} fs
   * @param {Stored[]} files
   */
  #pull(fs, files) {
    const before = this.#known;
    this.#known = new Map();
    this.#revision = 0;
    for (const { path, revision, data } of files) {
      if (path === REVISION) {
        this.#revision = revision;
        continue;
      }
      this.#known.set(path, revision);
      if (before.get(path) === revision) continue;
      fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      fs.writeFile(path, data);
      this.#mark(fs, path);
    }
    for (const path of before.keys()) if (!this.#known.has(path)) fs.unlink(path);
  }

  /**
   * Returns what to call once the transaction has succeeded.
   * @param {Python["FS"]} fs
   * @param {IDBObjectStore} store
   */
  #push(fs, store) {
    const times = new Map(timesUnder(fs, FOLDER));
    const changed = [...times.keys()].filter(
      (path) => !this.#known.has(path) || times.get(path) !== this.#times.get(path),
    );
    const gone = [...this.#known.keys()].filter((path) => !times.has(path));
    if (!changed.length && !gone.length) return () => {};
    const revision = this.#revision + 1;
    for (const path of changed) store.put({ path, revision, data: fs.readFile(path) });
    for (const path of gone) store.delete(path);
    store.put({ path: REVISION, revision });
    return () => {
      this.#revision = revision;
      if (revision === WORTH_KEEPING) navigator.storage?.persist?.();
      for (const path of gone) this.#known.delete(path);
      for (const path of changed) {
        this.#known.set(path, revision);
        this.#mark(fs, path);
      }
    };
  }

  /**
   * The time is long past, so a write shows however soon it comes, and so does a renaming.
   * @param {Python["FS"]} fs
   * @param {string} path
   */
  #mark(fs, path) {
    this.#times.set(path, ++this.#lastTime);
    fs.utime(path, this.#lastTime, this.#lastTime);
  }
}

/**
 * @param {Python["FS"]} fs
 * @param {string} folder
 * @returns {Generator<[path: string, time: number]>}
 */
function* timesUnder(fs, folder) {
  for (const name of fs.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    const { mode, mtime } = fs.stat(path);
    if (fs.isDir(mode)) yield* timesUnder(fs, path);
    else yield [path, Number(mtime)];
  }
}
