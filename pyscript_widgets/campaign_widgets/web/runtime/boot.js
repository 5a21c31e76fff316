// Loads Pyodide and our bytecode inside the worker. Each step runs while the next one's files arrive.
import { address, Downloads, pythonIsStored } from "./downloads.js";
import { isWebKit, refuseWasmGC } from "./webkit.js";

const GAMES = [...new Set(Object.values(RUNTIME.kinds))];
const never = () => new Promise(() => {});

/**
 * Resolves to the Python module `app`'s functions, ready for one kind of widget, and `addGame`.
 * `report` is given the progress, from 0 to below 1.
 */
export async function load(kind, report) {
  if (isWebKit(navigator.userAgent)) refuseWasmGC();
  const game = RUNTIME.kinds[kind];
  const needed = ["wasm", "python", "library", "widgets", game, "extras"];
  const downloads = new Downloads(needed, await pythonIsStored(), report);
  const packs = (...names) =>
    Promise.all(downloads.queue(...names).map(async (got) => gunzip(await got).arrayBuffer()));

  const [binary, zipped] = downloads.queue("wasm", "python");
  const [wasm, python] = [WebAssembly.compileStreaming(binary), zipped.then(gunzip)];
  const [shared, own, extras] = [packs("library", "widgets"), packs(game), packs("extras")];
  // A failed download is reported at once, and Pyodide is left waiting, not run without it.
  const failure = Promise.all([wasm, python, shared, own, extras]).then(never);
  const delivered = [wasm, python].map((part) => part.catch(never));
  // A stored start counts no bytes, so on a busy device only its stages show that it is not stuck.
  Promise.all(delivered).then(() => report(downloads.progress));
  const pyodide = await Promise.race([start(...delivered), failure]);
  report(downloads.progress);

  const importer = pyodide.pyimport("_packs");
  const add = async (arriving) => {
    for (const pack of await arriving) importer.arrived(pack);
  };
  importer.expect(GAMES.join(" "));
  await add(shared);
  // Each look-up makes a proxy, which lingers until it is collected, so there is only this one.
  const { handle, work, warm } = pyodide.pyimport("campaign_widgets.app");
  await add(own);
  warm(kind).destroy();
  await add(extras);
  report(0.95);

  const added = new Map([[game, Promise.resolve()]]);
  const addGame = (name) => {
    const forget = (error) => {
      added.delete(name);
      throw error;
    };
    if (!added.has(name)) added.set(name, add(packs(name)).catch(forget));
    return added.get(name);
  };
  return { handle, work, warm, addGame };
}

function gunzip(response) {
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Left alone, loadPyodide downloads its wasm without showing progress, and hangs if that fails. It
 * has no option for either, so while it loads, the two functions that it calls hand it what is
 * already on its way. That saves 0 to 5% of start-up: it is here for the progress and the errors.
 */
function start(wasm, library) {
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
        }),
      )
      .then(resolve, reject);
  }).finally(() => {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}
