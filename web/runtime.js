// Downloads and starts Python. The large files are packed, so that no host need compress them.
import { element } from "./common.js";

const progress = element("progress", HTMLProgressElement);
/** @type {Promise<Site>} */
const site = fetched("site.json").then((response) => response.json());

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} is missing (${response.status}).`);
  return response;
}

/**
 * Fetches files under one progress bar.
 * @param {string[]} names
 */
async function streams(names) {
  const [{ sizes }, ...responses] = await Promise.all([site, ...names.map(fetched)]);
  progress.max = 1.25 * names.reduce((sum, name) => sum + sizes[name], 0); // The rest is to start.
  progress.value = 0;
  /** @type {Transformer<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>} */
  const counting = {
    transform(chunk, following) {
      progress.value += chunk.length;
      following.enqueue(chunk);
    },
  };
  return responses.map((response) => response.body?.pipeThrough(new TransformStream(counting)));
}

/** @returns {Promise<Python>} */
export async function startPython() {
  const types = {
    "pyodide.mjs.pack": "text/javascript",
    "pyodide.asm.mjs.pack": "text/javascript",
    "pyodide.asm.wasm.pack": "application/wasm",
    "library.zip.pack": "application/zip",
    "games.zip.pack": "application/zip",
  };
  const blobs = await Promise.all(
    (await streams(Object.keys(types))).map((stream, at) => {
      const headers = { "content-type": Object.values(types)[at] };
      return new Response(stream?.pipeThrough(new DecompressionStream("gzip")), { headers }).blob();
    }),
  );
  const urls = blobs.map((blob) => URL.createObjectURL(blob));
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(urls[0]);
  const python = await loadPyodide({
    createPyodideModule: (await import(urls[1])).default,
    indexURL: `${urls[2]}#`, // Pyodide adds the file's name to this, where it does no harm.
    stdLibURL: urls[3],
    lockFileContents: fetched("pyodide-lock.json").then((response) => response.json()),
    packageBaseUrl: new URL(".", location.href).href,
  });
  python.unpackArchive(await blobs[4].arrayBuffer(), "zip", { extractDir: python.FS.cwd() });
  urls.forEach(URL.revokeObjectURL);
  return python;
}

/** @param {Python} python */
export async function loadNumpy(python) {
  const { numpy } = await site;
  const [stream] = await streams([numpy]);
  const url = URL.createObjectURL(await new Response(stream).blob());
  await python.loadPackage(`${url}#/${numpy}`, { messageCallback() {} });
  URL.revokeObjectURL(url);
  python.pyimport("numpy"); // loadPackage reports a failure only on the console.
}
