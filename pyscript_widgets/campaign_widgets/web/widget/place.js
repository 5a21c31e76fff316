// Where the user had got to in a widget, kept by the tab for a reload or the Back button.
// What Python asks to keep for the next visit is kept by the browser.
import { keptByBrowser, keptByTab } from "../kept.js";
import { root } from "../site.js";

// Each edition has its own, since they can name a secret check.
const keptInputs = keptByBrowser("inputs", new URL(root).pathname);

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
  #memory;
  #height;
  #sizes = new ResizeObserver(([{ contentRect }]) => this.#height.write(contentRect.height));

  constructor(widget) {
    this.#widget = widget;
    const address = `${location.pathname}#${widget.id}`;
    this.#memory = keptByTab("memory", address);
    this.#height = keptByTab("height", address);
  }

  /** Python's memory of all that was typed, chosen or opened. */
  get memory() {
    return this.#memory.read();
  }

  set memory(memory) {
    this.#memory.write(memory);
  }

  get kept() {
    return keptInputs.read();
  }

  keep(inputs) {
    keptInputs.write({ ...this.kept, ...inputs });
  }

  /** Scroll to where the user left off, or to the start of a widget that a link is `aimed` at. */
  arrive(aimed, first) {
    const height = this.#height.read();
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
}
