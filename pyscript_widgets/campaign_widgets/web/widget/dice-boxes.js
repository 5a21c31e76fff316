// Typing real dice, one box after another, without a tap between them.

let movedTo;
/** The GM has typed a die, and has touched nothing but the turn's controls since. */
let typing = false;

addEventListener("pointerdown", ({ target }) => {
  if (!target.closest?.(".cc-turn")) typing = false;
});

addEventListener("beforeinput", ({ target, inputType }) => {
  if (!target.matches(".cc-die input")) return;
  typing = true;
  // A phone may have filled the box under the cursor, and a digit must not join its number.
  const roll = target.closest(".cc-offered");
  if (roll && inputType === "insertText") target.select();
  roll?.classList.remove("cc-offered");
});

/** The next box that is empty. */
function blankAfter(control) {
  const dice = [...control.form.querySelectorAll(".cc-die input")];
  return dice.slice(dice.indexOf(control) + 1 || dice.length).find((die) => !die.value);
}

/** Move on once a number is in range and no further digit could be. */
export function moveOn({ target, inputType }) {
  if (inputType !== "insertText" || !target.matches(".cc-die input")) return;
  const { low, high } = target.closest("[data-high]")?.dataset ?? {};
  const value = Number(target.value);
  if (value >= low && value <= high && value * 10 > high) {
    movedTo = blankAfter(target);
    movedTo?.focus();
  }
}

/** Where Enter goes, if not to the action. One that ends a number must not skip the next box. */
export function boxForEnter(control) {
  const endsNumber = control === movedTo && !control.value;
  movedTo = undefined;
  return endsNumber ? control : blankAfter(control);
}

/** A tap on an action leaves the cursor among the dice, so a phone's keyboard stays up. */
export function keepKeyboard(event) {
  if (
    event.target.closest(".cc-turn .cc-button") &&
    document.activeElement.matches(".cc-die input")
  ) {
    event.preventDefault();
  }
}

/** After dice were played, the next ones can be typed at once, even past a step that has none. */
export function readyForDice(form) {
  if (typing && !form.querySelector("[data-focus]")) form.querySelector(".cc-die input")?.focus();
}
