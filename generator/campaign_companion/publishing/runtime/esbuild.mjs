// Bundles scripts into the current folder: esbuild.mjs NODE_MODULES SETTINGS_JSON ENTRY...
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, settings, ...entryPoints] = process.argv.slice(2);
const { buildSync } = createRequire(import.meta.url)(join(modules, "esbuild"));

buildSync({
  entryPoints,
  outdir: ".",
  bundle: true,
  format: "esm",
  // Minifying also drops the comments that name this machine's folders.
  minify: true,
  nodePaths: [modules],
  define: { RUNTIME: readFileSync(settings, "utf8") },
  logLevel: "error",
});
