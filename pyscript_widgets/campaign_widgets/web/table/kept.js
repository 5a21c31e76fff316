import { scope } from "../site.js";

/** A value that this browser keeps for this site. `shelf` is the name of the storage. */
export function kept(name, shelf = "localStorage") {
  const key = `campaign-companion:${scope}:${name}`;
  let unsaved;
  return {
    key,
    get saved() {
      return unsaved === undefined;
    },
    read() {
      try {
        return this.saved ? JSON.parse(window[shelf].getItem(key)) : unsaved;
      } catch {
        return null; // Storage is blocked.
      }
    },
    write(value) {
      try {
        if (value === null) window[shelf].removeItem(key);
        else window[shelf].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value; // Storage is blocked or full, so it lasts as long as the page.
      }
    },
  };
}
