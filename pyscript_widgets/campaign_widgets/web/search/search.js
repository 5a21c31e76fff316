// The search dialog: opened by the `/` key or any `.cc-search-open`, answered by a worker.

import { closedByBack } from "../back.js";
import { button, element, modal } from "../element.js";
import { root } from "../site.js";
import "../reference/header.js";

const BADGES = { table: "Table", ruling: "Ruling", tool: "Tool", manual: "Manual" };
const FIELD = "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";
const HINT = "Type a name, a number or any words from a rule.";
const FROM_FILE =
  "Search is off, because a page opened as a file may not read the site’s other files. " +
  "Open the published site, or run mkdocs serve.";

const input = element("input", {
  type: "search",
  role: "combobox",
  placeholder: "Search the rules",
  maxlength: 200,
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
  enterkeyhint: "go",
  "aria-label": "Search the rules",
  "aria-controls": "cc-hits",
  "aria-autocomplete": "list",
  "aria-expanded": "false",
});
const status = element("p", { class: "cc-search-status", role: "status" }, HINT);
const list = element("div", { id: "cc-hits", role: "listbox", "aria-label": "Results" });
const close = button("Close", "cc-close");
const dialog = modal(
  { class: "cc-search", "aria-label": "Search" },
  element("div", { class: "cc-search-bar" }, input, close),
  status,
  list,
);
const showDialog = closedByBack(dialog);

/** Settles when search needs the network no more. */
export let searchDownloaded;
let worker;
let waiting = false;
let openWhenAnswered = false;

/** One question at a time: keys typed meanwhile become the next one. */
function ask() {
  if (location.protocol === "file:") {
    status.textContent = FROM_FILE;
    return;
  }
  if (waiting) return;
  waiting = true;
  worker ??= start();
  worker.postMessage(input.value);
}

function start() {
  // A page with no widget starts one in its head, so that it indexes while the theme's script runs.
  const started =
    window.earlySearch ??
    new Worker(new URL("search-worker.js", import.meta.url), { type: "module" });
  delete window.earlySearch;
  searchDownloaded = new Promise((resolve) => {
    started.onmessage = ({ data }) => resolve(data.failed ? fail() : answer(data));
    started.onerror = () => resolve(fail());
  });
  status.textContent = "Loading…";
  return started;
}

function fail() {
  worker.terminate();
  worker = undefined;
  waiting = openWhenAnswered = false;
  status.textContent = "Search could not load. Check your connection, then type again.";
}

function answer({ query, hits, total }) {
  waiting = false;
  list.replaceChildren(...hits.map(option));
  list.scrollTop = 0;
  list.dataset.query = query;
  input.setAttribute("aria-expanded", hits.length > 0);
  select(list.firstElementChild);
  status.textContent = query.trim() ? count(hits.length, total, query) : HINT;
  if (query !== input.value) ask();
  else if (openWhenAnswered) openSelected();
}

function count(shown, total, query) {
  if (!total) return `Nothing matches “${query.trim()}”.`;
  if (shown < total) return `The best ${shown} of ${total} results`;
  return total === 1 ? "1 result" : `${total} results`;
}

function option({ url, kind, place, name, snippet }, at) {
  const text = (pieces) =>
    pieces.map(([piece, term]) => (term ? element("mark", {}, piece) : piece));
  const link = element(
    "a",
    { id: `cc-hit-${at}`, role: "option", tabindex: -1, href: new URL(`./${url}`, root) },
    element("strong", {}, ...text(name)),
    BADGES[kind] ? element("span", { class: "cc-badge" }, BADGES[kind]) : "",
    element("small", {}, place),
    element("span", { class: "cc-snippet" }, ...text(snippet)),
  );
  link.normalize();
  return link;
}

const selected = () => list.querySelector("[aria-selected]");

function select(hit) {
  selected()?.removeAttribute("aria-selected");
  hit?.setAttribute("aria-selected", "true");
  if (hit) input.setAttribute("aria-activedescendant", hit.id);
  else input.removeAttribute("aria-activedescendant");
}

/** Enter can outrun the worker, and must not open a hit for half the word. */
function openSelected() {
  openWhenAnswered = waiting;
  if (!waiting && dialog.open) selected()?.click();
}

function open() {
  showDialog();
  input.select();
  if (!worker) ask();
}

input.addEventListener("input", () => {
  openWhenAnswered = false;
  ask();
});

input.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "ArrowDown") select(selected()?.nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") select(selected()?.previousElementSibling ?? list.lastChild);
  else if (event.key === "Enter") openSelected();
  // In a search field, the first Escape would only clear the text.
  else if (event.key === "Escape") dialog.close();
  else return;
  event.preventDefault();
  selected()?.scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", (event) => {
  if (event.target.closest(".cc-search-open")) open();
});

// Captured, to come before the theme's own shortcut.
window.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
    // A field in a dialog that has just closed keeps the focus until the next frame.
    if (event.target.matches(FIELD) && !event.target.closest("dialog:not([open])")) return;
    event.preventDefault();
    event.stopPropagation();
    open();
  },
  { capture: true },
);

// Where Python is starting, it has the network and the processor first.
if (!document.querySelector("companion-widget")) ask();
