// The page's end of the Python worker. One worker serves every widget, on page after page.

/** How many seconds the worker may stay silent, while it loads and once it has. */
const PATIENCE = { loading: 45, ready: 15 };

class Python extends EventTarget {
  /** Whether this worker has answered yet. */
  ready = false;
  #worker = null;
  #calls = [];
  #silence = 0;
  #watch = 0;
  #failedToLoad = false;

  /** Resolves to Python's reply. Rejects if the worker is lost; the next call starts another. */
  call(request) {
    // A calculator's answer is slow work. A tracker's is only advice, so the tap is drawn first.
    const urgent = !request.kind.endsWith("-tracker");
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#spawn();
      this.#worker.postMessage({ kind: request.kind, request: JSON.stringify(request), urgent });
      this.#calls.push({ resolve, reject });
    });
  }

  #spawn() {
    const options = { type: "module", name: this.#failedToLoad ? "retry" : "python" };
    // A page with a widget starts one in its head, before any module can run.
    const worker =
      window.earlyWorker ?? new Worker(new URL("./worker.js", import.meta.url), options);
    delete window.earlyWorker;
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#lose(event.message || "its script could not be downloaded");
    };
    this.#silence = 0;
    // Ticks are counted, not time, so that a phone waking from sleep does not look like a hang.
    this.#watch = setInterval(() => {
      this.#silence = this.ready && !this.#calls.length ? 0 : this.#silence + 1;
      if (this.#silence > PATIENCE[this.ready ? "ready" : "loading"]) this.#lose("it is stuck");
    }, 1000);
    return worker;
  }

  #receive({ progress, reply, patches, failure }) {
    this.#silence = 0;
    if (failure !== undefined) this.#lose(failure);
    if (progress !== undefined) this.#tell("progress", progress);
    if (reply !== undefined) {
      this.#calls.shift().resolve(JSON.parse(reply));
      if (!this.ready) {
        this.ready = true;
        this.#tell("progress", 1);
      }
    }
    for (const patch of patches ?? []) this.#tell("patch", patch);
  }

  #lose(cause) {
    const error = new Error(`Python ${this.ready ? "stopped" : "did not load"}: ${cause}`);
    clearInterval(this.#watch);
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
    this.#failedToLoad = !this.ready;
    this.ready = false;
    for (const { reject } of this.#calls.splice(0)) reject(error);
    this.#tell("crash", error);
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export const python = new Python();
