// Python's files. Those needed first have the line first, so that they run while the others arrive.

export const address = (path) => new URL(path, import.meta.url).href;

/** A download lets the next begin when it has this many bytes left, to cover the round trip. */
const LEAD = 60_000;

// boot.js replaces the worker's own while Pyodide loads.
const { fetch } = self;

/** A service worker may be without Python: on a site of notes, or when data is being saved. */
export function pythonIsStored() {
  if (self.name !== "served") return false;
  const wasm = caches.match(address(RUNTIME.downloads.wasm.url), { ignoreVary: true });
  return wasm.then(Boolean, () => false);
}

export class Downloads {
  #stored;
  #report;
  #total;
  #received = 0;
  #reported = 0;
  #line = Promise.resolve();

  /** `report` is given the progress towards the files named in `first`, from 0 to below 1. */
  constructor(first, stored, report) {
    this.#stored = stored;
    this.#report = report;
    this.#total = first.reduce((sum, name) => sum + RUNTIME.downloads[name].size, 0);
  }

  get progress() {
    return this.#stored ? 0.9 : 0.9 * Math.min(1, this.#received / this.#total);
  }

  /** A promise of each file's response. They share the line, after all that were asked for before. */
  queue(...names) {
    const turn = this.#line;
    const responses = names.map((name) => turn.then(() => get(name)));
    // Nothing is downloading, so counting and taking turns are waste.
    if (this.#stored) return responses;
    const counted = responses.map(async (response, at) => this.#count(await response, names[at]));
    this.#line = Promise.allSettled(counted);
    return responses;
  }

  /** Resolves when the file is nearly here. */
  #count(response, name) {
    let left = RUNTIME.downloads[name].size;
    return new Promise((resolve) => {
      const write = ({ length }) => {
        left -= length;
        if (left < LEAD) resolve();
        this.#received += length;
        if (performance.now() - this.#reported < 50) return;
        this.#reported = performance.now();
        this.#report(this.progress);
      };
      // A copy is counted, since the browser caches compiled wasm only for an untouched response.
      response.clone().body.pipeTo(new WritableStream({ write })).then(resolve, resolve);
    });
  }
}

async function get(name) {
  // A damaged file may be in the browser's cache, so a retry goes past it.
  const cache = self.name === "retry" ? "reload" : "default";
  const response = await fetch(address(RUNTIME.downloads[name].url), { cache }).catch(() => {
    throw new Error("the connection failed");
  });
  if (response.status === 404) throw new Error("the site has changed, so reload the page");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}
