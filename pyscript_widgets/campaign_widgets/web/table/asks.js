// The rolls that the GM's tracker awaits from this player. The page knows no rule of dice.
import { button, element } from "../element.js";

function form(ask, offer) {
  const boxes = Array.from({ length: ask.boxes }, (_, index) =>
    element("input", {
      type: "number",
      // A phone's pad of digits has no minus.
      ...(ask.low < 0 ? {} : { inputmode: "numeric" }),
      min: ask.low,
      max: ask.high,
      required: "",
      placeholder: `${ask.low}–${ask.high}`,
      "aria-label": ask.boxes > 1 ? `Your die ${index + 1}` : "Your real roll",
    }),
  );
  const roll = button("Roll", "cc-primary cc-big");
  const typed = boxes.map((box) => element("span", { class: "cc-field" }, box));
  const send = element("button", { class: "cc-button" }, "Send");
  const made = element(
    "form",
    { class: "cc-ask", "data-ask": ask.id },
    element("p", {}, element("b", {}, ask.label), " ", element("span", { class: "cc-hint" })),
    element(
      "div",
      { class: "cc-actions" },
      roll,
      element("span", { class: "cc-hint" }, "or"),
      ...typed,
      send,
    ),
    element("p", { class: "cc-outcome", "aria-live": "polite" }),
  );
  roll.onclick = () => offer(ask.id, null);
  made.onsubmit = (event) => {
    event.preventDefault();
    offer(
      ask.id,
      boxes.map((box) => box.valueAsNumber),
    );
  };
  return made;
}

/** Keep one form in `place` for each ask. One that is there already keeps what was typed in it. */
export function showAsks(place, asks, follower) {
  const forms = new Map([...place.children].map((made) => [made.dataset.ask, made]));
  for (const [id, made] of forms) if (!asks.some((ask) => ask.id === id)) made.remove();
  for (const ask of asks) {
    const made =
      forms.get(ask.id) ?? place.appendChild(form(ask, (...roll) => follower.offer(...roll)));
    const sending = follower.offers.has(ask.id) ? "Sending…" : "";
    const outcome = ask.filled ? `The GM has ${ask.filled}.` : sending;
    const [heading, controls, words] = made.children;
    // The same roll adds something else when the GM picks another maneuver.
    heading.lastChild.textContent = ask.dice;
    controls.hidden = Boolean(outcome);
    made.toggleAttribute("data-filled", Boolean(ask.filled));
    if (words.textContent !== outcome) words.textContent = outcome;
  }
}
