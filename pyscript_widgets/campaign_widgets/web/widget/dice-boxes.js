// Typing real dice, one box after another, without a tap between them.

let movedTo;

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

/** A tap on the action leaves the cursor among the dice, so a phone's keyboard stays up. */
export function keepKeyboard(event) {
  if (event.target.closest("[data-primary]") && document.activeElement.matches(".cc-die input")) {
    event.preventDefault();
  }
}

/** After dice were played, the next ones can be typed at once. */
export function readyForDice(form) {
  if (!form.querySelector("[data-focus]")) form.querySelector(".cc-die input")?.focus();
}
