/** An element with these attributes and children. Strings become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A button in the site's style. `style` is any further classes, such as `cc-primary`. */
export function button(label, style = "", attributes = {}) {
  const classes = `cc-button ${style}`.trim();
  return element("button", { type: "button", class: classes, ...attributes }, label);
}

/** A modal dialog that a tap beside it closes, as do Escape and its `.cc-close` button. */
export function modal(attributes, ...children) {
  const dialog = element("dialog", { tabindex: -1, ...attributes }, ...children);
  let pressed;
  // A drag that selects text may end outside, so it is the press that counts.
  dialog.addEventListener("pointerdown", (event) => {
    pressed = event.target;
  });
  dialog.addEventListener("click", ({ target }) => {
    if ((target === dialog && pressed === dialog) || target.closest(".cc-close")) dialog.close();
  });
  // Material's single-letter shortcuts would turn the page behind it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  return dialog;
}

/** Run now and for every page that instant navigation swaps in. */
export function onEachPage(run) {
  // Material announces no page that was opened from a file.
  if (window.document$ && location.protocol !== "file:") window.document$.subscribe(run);
  else run();
}
