// The one record of an unlocked device: `{ lock, cipher, index, previous }`.
// `index` names the sealed list of files in use, and `previous` the one before it.
import { openDB } from "idb";

const STORE = "key";

export class Keyring {
  #name;

  constructor(name) {
    this.#name = name;
  }

  read() {
    return this.#with((db) => db.get(STORE, STORE));
  }

  write(held) {
    return this.#with((db) => db.put(STORE, held, STORE));
  }

  /** Use another list of files. If a tab has locked the edition meanwhile, it stays locked. */
  advance({ lock }, index) {
    return this.#with(async (db) => {
      const { store, done } = db.transaction(STORE, "readwrite");
      const held = await store.get(STORE);
      if (held?.lock === lock && held.index !== index) {
        await store.put({ ...held, index, previous: held.index }, STORE);
      }
      await done;
    });
  }

  clear() {
    return this.#with((db) => db.clear(STORE));
  }

  async #with(use) {
    const db = await openDB(this.#name, 1, { upgrade: (made) => made.createObjectStore(STORE) });
    return use(db).finally(() => db.close());
  }
}
