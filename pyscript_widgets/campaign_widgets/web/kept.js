// Small values that this browser keeps. Saves are larger, and go to widget/storage.js.
import { storageName } from "./site.js";

/** A value that outlasts the tab. `owner` is as for `storageName`. */
export const keptByBrowser = (name, owner) => kept("localStorage", storageName(name, owner));

/** A value that outlasts a reload, but not the tab. */
export const keptByTab = (name, owner) => kept("sessionStorage", storageName(name, owner));

// A store goes by its name, since even reaching a blocked one throws.
function kept(store, key) {
  let unsaved;
  return {
    key,
    get saved() {
      return unsaved === undefined;
    },
    read() {
      try {
        return this.saved ? JSON.parse(window[store].getItem(key)) : unsaved;
      } catch {
        return null; // Storage is blocked.
      }
    },
    write(value) {
      try {
        if (value === null) window[store].removeItem(key);
        else window[store].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value; // Storage is blocked or full, so it lasts as long as the page.
      }
    },
  };
}
