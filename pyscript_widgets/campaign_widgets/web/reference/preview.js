// Previews of links to rules and pages: a card on hover or focus, and a sheet on a tap.
// Every listener is on the document, because widgets replace their links at any moment.

import { closedByBack } from "../back.js";
import { button, element, modal } from "../element.js";
import { ruleAt } from "./preview-source.js";

const LINK = "a:is(.cc-rule, .cc-page)[href]";
const SHOW_AFTER = 250;
const HIDE_AFTER = 200; // Time for the pointer to cross from the link to the card.
const MARGIN = 8;

const target = (link) => new URL(link.getAttribute("href"), document.baseURI);

const card = element("div", { id: "cc-preview", class: "cc-preview md-typeset", role: "tooltip" });
card.hidden = true;
document.body.append(card);

let current; // The link that the card is for, and where it led at the time.
let timer;

function hide() {
  clearTimeout(timer);
  current?.link.removeAttribute("aria-describedby");
  current = undefined;
  card.hidden = true;
  card.replaceChildren();
}

function show(link) {
  if (current?.link === link && current.href === target(link).href) {
    if (!card.hidden) clearTimeout(timer);
    return;
  }
  hide();
  const request = { link, href: target(link).href };
  current = request;
  // A page that will not load has no preview. The link itself still says so when it is followed.
  const loading = ruleAt(target(link)).catch(() => null);
  timer = setTimeout(async () => {
    const rule = await loading;
    if (!rule || current !== request || !link.isConnected) return;
    card.replaceChildren(rule);
    card.hidden = false;
    place(link.getBoundingClientRect());
    link.setAttribute("aria-describedby", card.id);
  }, SHOW_AFTER);
}

/** Below the link, or above it where there is more room, and never over it. */
function place(link) {
  const { clientWidth, clientHeight } = document.documentElement;
  const [above, below] = [link.top, clientHeight - link.bottom].map((room) => room - 2 * MARGIN);
  card.style.cssText = "left: 0; top: 0";
  const up = card.offsetHeight > below && above > below;
  card.style.setProperty("--cc-room", `${up ? above : below}px`);
  const left = Math.max(MARGIN, Math.min(link.left, clientWidth - card.offsetWidth - MARGIN));
  const top = up ? link.top - card.offsetHeight - MARGIN : link.bottom + MARGIN;
  card.style.left = `${left + scrollX}px`;
  card.style.top = `${top + scrollY}px`;
}

/** A link that gets a card: those inside a preview do not. */
const linkAt = (node) => (node.closest(".cc-preview, .cc-peek") ? null : node.closest(LINK));

// It takes a move: a link that a widget draws under a resting mouse has not been asked about.
document.addEventListener("pointermove", (event) => {
  const link = event.pointerType !== "touch" && linkAt(event.target);
  if (link) show(link);
});

document.addEventListener("pointerover", (event) => {
  if (!current || current.link.contains(event.target) || current.link.matches(":focus-visible"))
    return;
  if (card.hidden) return hide();
  clearTimeout(timer);
  if (!card.contains(event.target)) timer = setTimeout(hide, HIDE_AFTER);
});

document.addEventListener("focusin", ({ target: focused }) => {
  if (linkAt(focused) && focused.matches(":focus-visible")) show(focused);
  else if (!card.contains(focused)) hide();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") hide();
});

const body = element("div", { class: "cc-peek-body md-typeset", tabindex: 0 });
const back = button("Back");
const toPage = element("a", { class: "cc-button" }, "Go to its page");
const close = button("Close", "cc-primary cc-close");
const sheet = modal(
  { class: "cc-peek", "aria-label": "Preview" },
  body,
  element("div", { class: "cc-peek-actions" }, back, toPage, close),
);
const showSheet = closedByBack(sheet);
const trail = []; // The rules that were opened in the sheet, one from another.

async function fillSheet() {
  const url = trail.at(-1);
  toPage.href = url;
  back.hidden = trail.length < 2;
  body.replaceChildren(element("p", {}, "Loading…"));
  const rule = await ruleAt(url).catch(() =>
    element("p", { role: "alert" }, "This could not load. Check your connection."),
  );
  if (url !== trail.at(-1)) return;
  body.replaceChildren(rule);
  body.scrollTop = 0;
}

back.addEventListener("click", () => {
  trail.pop();
  fillSheet();
  body.focus();
});

/** A list of rules or pages is there to be followed, and so is a link to further down. */
function isListed(link) {
  if (link.closest(".cc-index, .cc-cards")) return true;
  if (!link.matches(".cc-page")) return false;
  const item = link.closest("li, td, th, p");
  return (
    link.pathname === location.pathname || item?.textContent.trim().startsWith(link.textContent)
  );
}

// Safari reports every click as a mouse's, so the press before it is what tells.
let pressedBy;
document.addEventListener("pointerdown", (event) => (pressedBy = event.pointerType), true);

// Captured, to come before instant navigation.
document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("a[href]");
    if (!link) {
      if (!card.contains(event.target)) hide();
      return;
    }
    const tapped = event.detail > 0 && pressedBy !== "mouse";
    const peeking = sheet.open || (tapped && !isListed(link) && location.protocol !== "file:");
    if (!peeking || !link.matches(LINK)) {
      // Later, so that the link is still in the page for instant navigation.
      setTimeout(hide);
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (!sheet.open) trail.length = 0;
    trail.push(target(link));
    hide();
    fillSheet();
    showSheet();
    body.focus();
  },
  { capture: true },
);

window.addEventListener("popstate", hide);
