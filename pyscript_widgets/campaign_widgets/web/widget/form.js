// Reading a widget's form, and drawing Python's HTML into it without disturbing the user.
import { Idiomorph } from "idiomorph";
import { boxForEnter } from "./dice-boxes.js";

const FILLED_BY_THE_SHELL = ["companion-invitation", "companion-presence"];

const isField = (control) => control.name && control.type !== "file";

function fieldValue(control) {
  if (control.type === "radio" || "many" in control.dataset) {
    const group = [...control.form.elements].filter((c) => c.name === control.name && c.checked);
    const values = group.map((c) => c.value);
    return control.type === "radio" ? (values[0] ?? "") : values;
  }
  if (control.type === "checkbox") return control.checked ? "yes" : "no";
  return control.value;
}

/** The values on show whose names start with `prefix`. */
export function fieldsUnder(form, prefix) {
  const controls = [...form.elements].filter((c) => isField(c) && c.name.startsWith(prefix));
  return Object.fromEntries(controls.map((c) => [c.name, fieldValue(c)]));
}

/** Note a control's value in `edits`, and in its attributes so that morphing can compare them. */
export function noteEdit(control, edits) {
  edits.set(control.name, fieldValue(control));
  for (const c of control.type === "radio" ? control.form.elements : [control]) {
    if (c.name !== control.name) continue;
    if (c.options) for (const option of c.options) option.defaultSelected = option.selected;
    else if (c.type === "text") c.defaultValue = c.value;
    else c.defaultChecked = c.checked;
  }
}

/** Controls that were changed before this script arrived. */
export function changedControls(form) {
  return [...form.elements].filter((c) => {
    if (!isField(c)) return false;
    if (c.options) return [...c.options].some((o) => o.selected !== o.defaultSelected);
    return c.type === "text" ? c.value !== c.defaultValue : c.checked !== c.defaultChecked;
  });
}

/** Morph `html` into or onto `target`. Fields named in `edits` keep what was typed since. */
export function draw(target, html, morphStyle, edits) {
  // Another screen has nothing to keep, and replacing is several times quicker than morphing.
  const screen = morphStyle === "innerHTML" && target.firstElementChild.id;
  if (screen && !html.includes(` id="${screen}"`)) {
    target.innerHTML = html;
    return;
  }
  Idiomorph.morph(target, html, {
    morphStyle,
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        if (FILLED_BY_THE_SHELL.includes(old.localName)) return false;
        if (fresh.dataset && "keep" in fresh.dataset && old.id === fresh.id) {
          old.toggleAttribute("data-keep", true);
          // Restyling it now would slow the answer, which is usually moments away.
          setTimeout(() => old.toggleAttribute("inert", "keep" in old.dataset), 400);
          return false;
        }
        return !(edits.has(old.name) && old.name === fresh.name) && !old.isEqualNode(fresh);
      },
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}

/** After a tap, bring a question or a message into view, and keep the keyboard's place. */
export function guide(form, hadFocus, asked) {
  const prompt = form.querySelector("[data-focus]");
  const wrong = form.querySelector('[data-focus] [aria-invalid="true"]');
  if (wrong || (prompt && prompt.id !== asked)) {
    const field = wrong ?? prompt.querySelector("input, button");
    field.focus({ preventScroll: true });
    // The rolls so far may fill the prompt, with the field below them.
    for (const part of [wrong ?? prompt, field]) part.scrollIntoView({ block: "nearest" });
  } else if (hadFocus && !form.contains(document.activeElement)) {
    const next =
      form.querySelector("[data-primary]:enabled") ?? form.querySelector("button:enabled");
    next?.focus({ preventScroll: true });
  }
  form.querySelector("[data-reveal] > *")?.scrollIntoView({ block: "nearest" });
}

/** Enter does what the field's own button does; the arrow keys step a number. */
export function onKey(event) {
  const control = event.target;
  // A held key would go on to press whatever its first press drew.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (control.tagName !== "INPUT" || control.type === "file") return;
  if (event.key === "Enter") {
    event.preventDefault();
    // A blank die would be rolled by the page, so Enter first visits each one.
    const blank = boxForEnter(control);
    if (blank) return blank.focus();
    const buttons = [...control.form.querySelectorAll("[data-enter]")];
    buttons.find((button) => control.name.startsWith(button.dataset.enter))?.click();
  }
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (step && "number" in control.dataset && Number.isInteger(Number(control.value))) {
    event.preventDefault();
    control.value = Number(control.value) + step;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
