/** Runs site_python.py in Pyodide, with the build's scratch folder as /build. */
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/build", process.argv[2]);
python.runPython(readFileSync(new URL("site_python.py", import.meta.url), "utf-8"));
