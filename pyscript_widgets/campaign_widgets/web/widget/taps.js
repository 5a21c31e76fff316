// The second half of a double tap must not land on whatever the first half drew.
//
// A clear patch covers the spot until the answer has been on show for a moment. Nothing else is
// held up: a tap elsewhere, the keyboard and `button.click()` all pass, and a browser driver waits
// for a covered button by itself.
import { element } from "../element.js";

const SETTLE_MS = 350;

const patch = element("div", { class: "cc-tap-cover" });
// Focus stays where the first tap put it, and no text is selected.
patch.addEventListener("mousedown", (event) => event.preventDefault());
let taps = 0;

/** Cover the spot of this click until `answered` has settled. */
export async function coverSpot(click, answered) {
  if (!click.detail) return; // No pointer made it.
  const mine = ++taps;
  patch.style.translate = `${click.clientX}px ${click.clientY}px`;
  document.body.append(patch);
  await answered;
  setTimeout(() => mine === taps && patch.remove(), SETTLE_MS);
}
