// Saved records, in IndexedDB. Python decides what they hold; this only reads and writes them.
import { scope } from "../site.js";
import { openDB } from "idb";

// One owner's GitHub Pages sites share an origin, so each site has its own database.
const NAME = `campaign-companion:${scope}`;
const STORE = "records";

class BrowserStorage extends EventTarget {
  /** Why writes are not being saved: "", "full", "blocked" or "conflict". */
  trouble = "";
  persistent = false;
  #database = null;
  #asked = false;
  #lastRead = {};
  // Writes that storage refused stay here, with what each key held before, until it takes them.
  #unsaved = new Map();
  #expected = new Map();
  #tabs = new BroadcastChannel(NAME);

  constructor() {
    super();
    this.#tabs.onmessage = () => this.dispatchEvent(new Event("change"));
  }

  #open() {
    this.#database ??= openDB(NAME, 1, { upgrade: (db) => db.createObjectStore(STORE) });
    return this.#database;
  }

  /** Every record whose key is in one of these [first, last] spans, as of one moment. */
  async read(spans) {
    if (!spans.length) return {};
    try {
      const { store } = (await this.#open()).transaction(STORE);
      const ranges = spans.map(([first, last]) => IDBKeyRange.bound(first, last));
      const found = await Promise.all(
        ranges.map((range) => Promise.all([store.getAllKeys(range), store.getAll(range)])),
      );
      const pairs = found.flatMap(([keys, texts]) => keys.map((key, i) => [key, texts[i]]));
      this.#lastRead = Object.fromEntries(pairs);
      if (!this.#unsaved.size) this.trouble = "";
    } catch (error) {
      this.#fail(error);
    }
    const records = { ...this.#lastRead };
    for (const [key, text] of this.#unsaved) {
      if (text === null) delete records[key];
      else if (spans.some(([first, last]) => first <= key && key <= last)) records[key] = text;
    }
    return records;
  }

  /** Store all of `writes` or none. False means that another tab changed what was `read`. */
  async write(writes, read) {
    const behind = this.#unsaved.size > 0;
    for (const [key, text] of Object.entries(writes)) {
      if (key in read && !this.#unsaved.has(key)) this.#expected.set(key, read[key]);
      this.#unsaved.set(key, text);
    }
    if (!this.#unsaved.size) return true;
    try {
      const stored = await this.#commit();
      this.trouble = !stored && behind ? "conflict" : "";
      if (!this.trouble) {
        this.#unsaved.clear();
        this.#expected.clear();
      }
      return stored || behind;
    } catch (error) {
      this.#fail(error);
      return true;
    } finally {
      // Listening only while there is something to lose keeps the back button's cache usable.
      const listen = this.#unsaved.size ? addEventListener : removeEventListener;
      listen("beforeunload", askBeforeLeaving);
    }
  }

  async #commit() {
    const transaction = (await this.#open()).transaction(STORE, "readwrite");
    const { store, done } = transaction;
    done.catch(() => {});
    const expected = [...this.#expected];
    const current = await Promise.all(expected.map(([key]) => store.get(key)));
    if (expected.some(([, text], i) => text !== current[i])) return false;
    try {
      for (const [key, text] of this.#unsaved) {
        (text === null ? store.delete(key) : store.put(text, key)).catch(() => {});
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await done;
    this.#tabs.postMessage("change");
    if (!this.#asked) {
      this.#asked = true;
      navigator.storage?.persist().then((granted) => {
        this.persistent = granted;
      });
    }
    return true;
  }

  #fail(error) {
    this.trouble = error.name === "QuotaExceededError" ? "full" : "blocked";
    this.#database?.then((db) => db.close()).catch(() => {});
    this.#database = null;
  }
}

function askBeforeLeaving(event) {
  event.preventDefault();
}

export const storage = new BrowserStorage();
