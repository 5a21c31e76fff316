// Runs a Python script under Pyodide, in the current folder: run.mjs PYODIDE SCRIPT STDLIB_ZIP
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, script, stdLibURL] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
  // The same sources compile to the same bytes, with line numbers but no columns.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ indexURL, stdLibURL, env });
  pyodide.mountNodeFS("/job", process.cwd());
  pyodide.FS.chdir("/job");
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
