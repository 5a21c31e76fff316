// The menus and the box that narrow a table down.

import { element } from "../element.js";
import { words } from "../search/spelling.js";
import { keyOf } from "./table-address.js";
import { compare, isBlank, sortKey, textOf } from "./table-order.js";

const FILTERS_FROM = 8; // Rows.
const MOST_CHOICES = 40;
const LONGEST_CHOICE = 40;

const matchesOf = (cell) => JSON.parse(cell.dataset.matches ?? "[]");

/** What a cell counts as: each item of a list. "Any" range stands for every range. */
function valuesOf(cell) {
  if (cell?.dataset.matches) return matchesOf(cell);
  const items = textOf(cell).split(/[,;]\s+(?![^(]*\))|[,;](?=\p{L})/u);
  return items.filter((item) => !isBlank(item));
}

/** A menu, if the column's few values recur. */
function menuFor(heading, cells) {
  const lists = cells.map(valuesOf);
  const declared = cells.some((cell, at) => cell?.dataset.matches && lists[at].length > 1);
  // The cell that stands for the most values has them in the rules' order.
  const all = [...lists].sort((a, b) => b.length - a.length).flat();
  let values = [...new Set(all)];
  const narrows = values.some((value) => lists.some((list) => !list.includes(value)));
  const recur =
    cells.length >= FILTERS_FROM &&
    values.length <= Math.min(MOST_CHOICES, all.length / 2) &&
    values.every((value) => value.length <= LONGEST_CHOICE);
  if (!declared && !(recur && narrows && textOf(heading))) return [];
  if (!declared) {
    const keys = values.map(sortKey).sort(compare);
    values = keys.map(({ text }) => text);
  }
  const options = values.map((value) => new Option(value, value));
  const field = element("select", {}, new Option("Show all", ""), ...options);
  const sieve = () => {
    const { value } = field;
    return (at) => !value || lists[at].includes(value);
  };
  return [{ title: textOf(heading), field, sieve }];
}

function searchBox(rows) {
  const field = element("input", { type: "search", autocomplete: "off" });
  let texts;
  const read = () => {
    texts ??= rows.map((row) => {
      const cells = [...row.cells].flatMap((cell) => [textOf(cell), ...matchesOf(cell)]);
      return ` ${words(cells.join(" ")).join(" ")}`;
    });
  };
  // A long table is read while the finger is on its way to the first key.
  field.addEventListener("focus", () => setTimeout(read));
  const sieve = () => {
    const starts = words(field.value).map((word) => ` ${word}`);
    if (starts.length) read();
    return (at) => starts.every((start) => texts[at].includes(start));
  };
  return { title: "Filter", field, sieve };
}

/** Returns a function that sets them from the address again. */
export function addFilters(table, headings, rows, address) {
  const cellsIn = (column) => rows.map((row) => row.cells[column]);
  const filters = headings.flatMap((heading, column) => menuFor(heading, cellsIn(column)));
  if (rows.length >= FILTERS_FROM) filters.push(searchBox(rows));
  if (!filters.length) return null;

  const status = element("p", { class: "cc-note", role: "status" });
  const name = `Filter ${table.dataset.name ?? "the table"}`;
  const tools = element("div", { class: "cc-table-tools", role: "group", "aria-label": name });
  tools.append(...filters.map(({ title, field }) => element("label", {}, title, field)), status);
  table.prepend(tools);

  function show() {
    const sieves = filters.map(({ sieve }) => sieve());
    for (const [at, row] of rows.entries()) {
      row.toggleAttribute("hidden", !sieves.every((keeps) => keeps(at)));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    const filtered = filters.some(({ field }) => field.value);
    status.textContent = filtered ? `${shown} of ${rows.length} rows` : "";
  }

  const keys = [];
  for (const [at, { title, field }] of filters.entries()) {
    const key = keyOf(title);
    keys.push(keys.includes(key) ? `${key}-${at}` : key);
    field.addEventListener("input", () => {
      show();
      address.write(keys[at], field.value);
    });
  }

  function restore() {
    if (!address.isHere()) return;
    for (const [at, { field }] of filters.entries()) {
      field.value = address.read(keys[at]);
      if (field.selectedIndex < 0) field.value = ""; // The link is older than the table.
    }
    show();
  }
  restore();
  return restore;
}
