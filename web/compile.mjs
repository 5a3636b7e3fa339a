// Runs a Python script in Pyodide, with a folder of this computer at /build. tools/web.py uses it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/build", folder);
python.runPython(readFileSync(script, "utf8"));
