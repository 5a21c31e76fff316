// Bundles scripts into the current folder: esbuild.mjs NODE_MODULES SETTINGS_JSON MAIN MODULE...
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, settings, main, ...entryPoints] = process.argv.slice(2);
const { buildSync } = createRequire(import.meta.url)(join(modules, "esbuild"));

const runtime = readFileSync(settings, "utf8");

const shared = {
  outdir: ".",
  entryNames: "[name]",
  bundle: true,
  // One piece of syntax that an old browser cannot read would stop a whole script.
  target: "es2020",
  supported: { "regexp-lookbehind-assertions": false },
  // Minifying also drops the comments that name this machine's folders.
  minify: true,
  nodePaths: [modules],
  external: ["*.woff2"],
  logLevel: "error",
};

buildSync({
  ...shared,
  entryPoints,
  format: "esm",
  define: { RUNTIME: runtime },
});

// A page opened from a file may load no module, so the pages' script is a plain one.
buildSync({
  ...shared,
  entryPoints: [main],
  format: "iife",
  define: {
    "import.meta.url": "SCRIPT_URL",
    "RUNTIME.relays": JSON.stringify(JSON.parse(runtime).relays),
  },
  banner: { js: '"use strict";{const SCRIPT_URL=document.currentScript.src;' },
  footer: { js: "}" },
});
