// The latest rolls, in a strip along the foot of the window. The page makes room for it.

import { element } from "../element.js";

const MOST_KEPT = 12;

const list = element("ol", { tabindex: 0, "aria-label": "Rolls, newest first" });
const spoken = element("span", { class: "cc-visually-hidden", "aria-live": "polite" });
const close = element("button", { type: "button", "aria-label": "Clear the rolls" }, "×");
const strip = element(
  "aside",
  { class: "cc-recent md-typeset", "aria-label": "Recent rolls" },
  list,
  close,
);

/** Setting the property restyles the whole page, so a page with no rolls goes without. */
function makeRoom() {
  const height = strip.parentNode === document.body ? `${strip.offsetHeight}px` : "";
  document.documentElement.style.setProperty("--cc-recent", height);
}
new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(strip);

close.addEventListener("click", () => {
  list.replaceChildren();
  strip.remove();
  makeRoom();
});

/** A modal preview would cover the strip, so it borrows it. */
function place(dialog) {
  const home = dialog ?? document.body;
  if (strip.parentNode === home) return;
  if (dialog) {
    dialog.insertBefore(strip, dialog.querySelector(".cc-peek-actions"));
    dialog.addEventListener("close", () => strip.isConnected && place(), { once: true });
  } else home.append(strip);
  home.append(spoken);
}

/** `result` and `how` are plain text. `button` is kept clear of the strip. */
export function remember(result, how, button) {
  const roll = element("li", {}, element("strong", {}, result), " ", element("small", {}, how));
  // A table shows its result in its own output, and reads it aloud.
  const shownOnlyHere = button.matches(".cc-dice");
  roll.classList.toggle("cc-in-full", shownOnlyHere);
  list.prepend(roll);
  list.children[MOST_KEPT]?.remove();
  place(button.closest("dialog"));
  list.scrollLeft = 0;
  makeRoom();
  const covered = button.getBoundingClientRect().bottom - strip.getBoundingClientRect().top;
  if (covered > 0 && strip.parentNode === document.body) scrollBy(0, covered + 8);
  if (shownOnlyHere) spoken.textContent = roll.textContent;
}
