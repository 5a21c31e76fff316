// Loads Pyodide and our bytecode inside the worker, with every download under way at once.
import { isWebKit, refuseWasmGC } from "./webkit.js";

const address = (path) => new URL(path, import.meta.url).href;

/** Resolves to the Python module `app`'s functions. `report` is given the progress, from 0 to below 1. */
export async function load(report) {
  if (isWebKit(navigator.userAgent)) refuseWasmGC();
  const download = downloader(report);
  const wasm = WebAssembly.compileStreaming(download("wasm"));
  const library = download("library").then(gunzip);
  const widgets = download("widgets").then((response) => gunzip(response).arrayBuffer());
  // A failed download is reported from here, and Pyodide is left waiting, not run without it.
  const parts = [wasm, library, widgets];
  const delivered = parts.map((part) => part.catch(() => new Promise(() => {})));
  // A stored start counts no bytes, so on a busy device only its stages show that it is not stuck.
  Promise.all(delivered).then(() => report(0.9));
  const [pyodide] = await Promise.all([start(...delivered), ...parts]);
  report(0.95);
  // Each look-up makes a proxy, which lingers until it is collected, so there is only this one.
  const app = pyodide.pyimport("campaign_widgets.app");
  return { handle: app.handle, work: app.work, warm: app.warm, kinds: RUNTIME.kinds };
}

function downloader(report) {
  const total = Object.values(RUNTIME.downloads).reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  let reported = 0;
  const count = (chunk) => {
    received += chunk.length;
    if (performance.now() - reported < 50) return;
    reported = performance.now();
    report(0.9 * Math.min(1, received / total));
  };
  // A damaged file may be in the browser's cache, so a retry goes past it.
  const cache = self.name === "retry" ? "reload" : "default";
  return async (name) => {
    const response = await fetch(address(RUNTIME.downloads[name].url), { cache }).catch(() => {
      throw new Error("the connection failed");
    });
    if (response.status === 404) throw new Error("the site has changed, so reload the page");
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (self.name === "stored") return response; // Nothing is downloading, so counting is waste.
    // A copy is counted, since the browser caches compiled wasm only for an untouched response.
    const counter = new WritableStream({ write: count });
    response
      .clone()
      .body.pipeTo(counter)
      .catch(() => {});
    return response;
  };
}

function gunzip(response) {
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Left alone, loadPyodide downloads its wasm without showing progress, and hangs if that fails. It
 * has no option for either, so while it loads, the two functions that it calls hand it what is
 * already on its way. That saves 0 to 5% of start-up: it is here for the progress and the errors.
 */
function start(wasm, library, widgets) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    self.fetch = (url) => (`${url}`.endsWith(".wasm") ? wasm : library);
    WebAssembly.instantiateStreaming = (_, imports) =>
      wasm
        .then(async (module) => ({
          module,
          instance: await WebAssembly.instantiate(module, imports),
        }))
        .catch(reject);
    const indexURL = address(RUNTIME.pyodide);
    Promise.all([import(`${indexURL}pyodide.js`), import(`${indexURL}pyodide.asm.js`)])
      .then(([{ loadPyodide }, emscripten]) =>
        loadPyodide({
          indexURL,
          createPyodideModule: emscripten.default,
          lockFileContents: { info: RUNTIME.lock, packages: {} },
          env: { PYTHONPATH: "/widgets.zip" },
          fsInit: async (FS) => FS.writeFile("/widgets.zip", new Uint8Array(await widgets)),
        }),
      )
      .then(resolve, reject);
  }).finally(() => {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}
