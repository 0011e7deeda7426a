// Run a Python program under Pyodide, beside the wheels in the current folder.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("node_modules/pyodide/pyodide.mjs"));
const pyodide = await loadPyodide();
for (const wheel of ["attrs.whl", "dnup.whl"]) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel");
}
pyodide.runPython(readFileSync(process.argv[2], "utf8"));
