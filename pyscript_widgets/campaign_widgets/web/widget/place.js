// Where the user had got to in a widget, kept by the tab for a reload or the Back button.
// What Python asks to keep for the next visit is kept by the browser.
import { root } from "../site.js";

// Each edition has its own, since they can name a secret check.
const KEPT = `campaign-companion:${new URL(root).pathname}:inputs`;

let returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
addEventListener("popstate", () => {
  returning = true;
});
addEventListener(
  "click",
  (event) => {
    if (event.target.closest?.("a[href]")) returning = false;
  },
  { capture: true },
);

export class Place {
  #widget;
  #key;
  #sizes = new ResizeObserver(([{ contentRect }]) => this.#write("height", contentRect.height));

  constructor(widget) {
    this.#widget = widget;
    this.#key = `campaign-companion:${location.pathname}#${widget.id}`;
  }

  /** Python's memory of all that was typed, chosen or opened. */
  get memory() {
    return this.#read("memory");
  }

  set memory(memory) {
    this.#write("memory", memory);
  }

  get kept() {
    return read("localStorage", KEPT);
  }

  keep(inputs) {
    write("localStorage", KEPT, { ...this.kept, ...inputs });
  }

  /** Scroll to where the user left off, or to the start of a widget that a link is `aimed` at. */
  arrive(aimed, first) {
    const height = this.#read("height");
    if (returning && height) {
      // The page's own view may be too short to scroll that far, until Python has redrawn it.
      Object.assign(this.#widget.style, { minHeight: `${height}px`, overflowAnchor: "none" });
      if (history.state?.y) scrollTo(0, history.state.y);
    } else if (aimed && !returning) {
      // Material takes a fragment for a heading. Finding none, it keeps the last page's offset.
      if (first) scrollTo(0, 0);
      if (this.#widget.getBoundingClientRect().top > innerHeight / 2 || !first) {
        this.#widget.scrollIntoView();
      }
      history.replaceState({ x: 0, y: scrollY }, "");
    }
    this.#sizes.observe(this.#widget);
  }

  /** The view is whole again, and needs no room held for it. */
  release() {
    Object.assign(this.#widget.style, { minHeight: "", overflowAnchor: "" });
  }

  leave() {
    this.#sizes.disconnect();
  }

  #read(name) {
    return read("sessionStorage", `${this.#key}:${name}`);
  }

  #write(name, value) {
    write("sessionStorage", `${this.#key}:${name}`, value);
  }
}

// A store goes by its name, since even reaching a blocked one throws.
function read(store, key) {
  try {
    return JSON.parse(window[store].getItem(key));
  } catch {
    return null; // Storage is blocked.
  }
}

function write(store, key, value) {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    // Storage is blocked or full. Play goes on.
  }
}
