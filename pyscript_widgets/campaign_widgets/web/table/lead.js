// Of the GM's tabs, one speaks to the players: the one that the GM last used.
import { storageName } from "../site.js";

const LOCK = storageName("lead");

export class Lead {
  held = false;
  #onChange;
  #claim = null;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  take() {
    // Only a secure page has locks. Any other serves its own browser's windows alone.
    if (!navigator.locks) this.held = true;
    else if (!this.held && !this.#claim?.steal) this.#request(true);
  }

  release() {
    this.#claim?.end();
    [this.held, this.#claim] = [false, null];
  }

  #request(steal) {
    this.release();
    this.#claim = claim(steal);
    const { signal } = this.#claim;
    const hold = () => {
      if (signal.aborted) return;
      // A forgotten tab must not show its chase just because another has closed.
      if (!steal && document.hidden) return this.release();
      this.held = true;
      this.#onChange();
      return new Promise((resolve) => signal.addEventListener("abort", resolve));
    };
    navigator.locks.request(LOCK, steal ? { steal } : { signal }, hold).catch((error) => {
      if (signal.aborted) return;
      if (error.name === "AbortError") this.#request(false);
      else this.held = true; // Storage is blocked, so the tabs share no chase or invitation.
      this.#onChange();
    });
  }
}

function claim(steal) {
  const ending = new AbortController();
  return { steal, signal: ending.signal, end: () => ending.abort() };
}
