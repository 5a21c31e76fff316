// <cc-table>: a table that sorts, filters, rolls, and folds into cards where it cannot fit.

import { element, onEachPage } from "./element.js";
import { words } from "./spelling.js";

const SORTS_FROM = 3; // Rows.
const FILTERS_FROM = 8;
const MOST_MENUS = 2;

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const textOf = (cell) => cell?.textContent.trim() ?? "";
const isBlank = (text) => /^[-–—]*$/.test(text);

/** What a cell counts as in a filter. "Any" range stands for every range. */
function valuesOf(cell) {
  if (cell?.dataset.matches) return JSON.parse(cell.dataset.matches);
  return isBlank(textOf(cell)) ? [] : [textOf(cell)];
}

function sortKey(cell) {
  const text = cell?.dataset.sort ?? textOf(cell);
  const figure = text.replace("−", "-").replace(/,(?=\d{3})/g, "");
  return { text, number: Number.parseFloat(figure.replace(/^(DC|[<>])\s*/, "")) };
}

/** Numbers by value, then words. Blanks come last in either direction. */
function compare(a, b, direction) {
  const blanks = isBlank(a.text) - isBlank(b.text);
  const wordy = Number.isNaN(a.number) - Number.isNaN(b.number);
  return blanks || direction * (wordy || a.number - b.number || collator.compare(a.text, b.text));
}

class RuleTable extends HTMLElement {
  #table;
  #headings;
  #rows;
  #resizes = new ResizeObserver(() => {
    if (this.clientWidth !== this.#width) requestAnimationFrame(() => this.fit());
  });
  #width;

  connectedCallback() {
    if (!this.#table) this.#enhance();
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
  }

  #enhance() {
    this.#table = this.querySelector("table");
    this.#headings = [...(this.#table.tHead?.rows[0].cells ?? [])];
    this.#rows = [...(this.#table.tBodies[0]?.rows ?? [])];
    // Browsers do not break "Grapple/Ungrapple" by themselves, and it would set the column's width.
    for (const link of this.querySelectorAll("tbody a:not(:has(*))")) {
      const halves = link.textContent.split(/(?<=\/)/);
      link.replaceChildren(...halves.flatMap((half) => [element("wbr"), half]).slice(1));
    }
    if (this.closest(".cc-screen")) return;
    if (this.dataset.roll) this.#addRoll();
    else this.#addFilters();
    if (this.#rows.length >= SORTS_FROM) this.#addSorting();
  }

  fit() {
    this.#width = this.clientWidth;
    this.dataset.layout = "columns";
    if (this.#table.offsetWidth > this.clientWidth + 1) this.dataset.layout = "cards";
  }

  #addSorting() {
    for (const [column, heading] of this.#headings.entries()) {
      if (!textOf(heading) || heading.querySelector("a")) continue;
      const button = element("button", { type: "button" }, ...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => this.#sort(column));
    }
  }

  /** Up, down, then back to the order that the rules give. */
  #sort(column) {
    const heading = this.#headings[column];
    const order = { null: "ascending", ascending: "descending" }[heading.getAttribute("aria-sort")];
    for (const other of this.#headings) other.removeAttribute("aria-sort");
    const keyed = this.#rows.map((row) => ({ row, ...sortKey(row.cells[column]) }));
    if (order) {
      heading.setAttribute("aria-sort", order);
      keyed.sort((a, b) => compare(a, b, order === "ascending" ? 1 : -1));
    }
    this.#table.tBodies[0].append(...keyed.map(({ row }) => row));
  }

  /** A menu for each column whose few values recur. */
  #menus() {
    const menus = this.#headings.flatMap((heading, column) => {
      const cells = this.#rows.map((row) => row.cells[column]);
      // The cell that stands for the most values has them in the rules' order.
      const lists = cells.map(valuesOf).sort((a, b) => b.length - a.length);
      const values = [...new Set(lists.flat())];
      const declared = lists[0]?.length > 1;
      const recur =
        cells.length >= FILTERS_FROM &&
        values.length > 2 &&
        values.length <= Math.min(12, lists.flat().length / 2) &&
        values.every((value) => value.length < 30 && /\p{L}/u.test(value));
      if (!declared && !recur) return [];
      const options = values.map((value) => new Option(value, value));
      const select = element("select", {}, new Option("Show all", ""), ...options);
      return [{ column, declared, select, label: element("label", {}, textOf(heading), select) }];
    });
    return menus.sort((a, b) => b.declared - a.declared).slice(0, MOST_MENUS);
  }

  #addFilters() {
    const menus = this.#menus();
    const input = element("input", { type: "search", autocomplete: "off" });
    const labels = menus.map(({ label }) => label);
    if (this.#rows.length >= FILTERS_FROM) labels.push(element("label", {}, "Filter", input));
    if (!labels.length) return;

    const status = element("p", { class: "cc-note", role: "status" });
    const name = `Filter ${this.dataset.name ?? "the table"}`;
    const tools = element("div", { class: "cc-table-tools", role: "group", "aria-label": name });
    tools.append(...labels, status);
    this.prepend(tools);

    let texts;
    tools.addEventListener("input", () => {
      texts ??= this.#rows.map((row) => {
        const cells = [...row.cells].flatMap((cell) => [textOf(cell), ...valuesOf(cell)]);
        return ` ${words(cells.join(" ")).join(" ")}`;
      });
      const typed = words(input.value);
      for (const [at, row] of this.#rows.entries()) {
        row.hidden = !(
          typed.every((word) => texts[at].includes(` ${word}`)) &&
          menus.every(
            ({ column, select }) =>
              !select.value || valuesOf(row.cells[column]).includes(select.value),
          )
        );
      }
      const shown = this.#rows.filter((row) => !row.hidden).length;
      const filtered = typed.length || menus.some(({ select }) => select.value);
      status.textContent = filtered ? `${shown} of ${this.#rows.length} rows` : "";
    });
  }

  #addRoll() {
    const [dice, sides, plus] = ["dice", "sides", "plus"].map((key) => +(this.dataset[key] ?? 0));
    const button = element("button", { type: "button", class: "cc-button cc-primary" });
    button.append(`Roll ${this.dataset.roll}`);
    const result = element("output", { class: "cc-rolled" });
    this.prepend(element("div", { class: "cc-table-tools" }, button, result));

    button.addEventListener("click", () => {
      const faces = Array.from({ length: dice }, () => 1 + Math.floor(Math.random() * sides));
      const total = faces.reduce((sum, face) => sum + face, plus);
      const hit = this.#rows.find(({ dataset }) => +dataset.low <= total && total <= +dataset.high);
      for (const row of this.#rows) row.classList.toggle("cc-hit", row === hit);
      const sum = [...faces, ...(plus ? [plus] : [])].join(" + ").replace("+ -", "− ");
      const cells = [...hit.cells].slice(1).filter(textOf);
      result.replaceChildren(
        element("strong", {}, `${total}`.replace("-", "−")),
        dice > 1 || plus ? element("small", {}, ` (${sum})`) : "",
        ...cells.flatMap((cell, at) => [at ? " · " : " ", ...cell.cloneNode(true).childNodes]),
      );
    });
  }
}

customElements.define("cc-table", RuleTable);

// A table typed in a Markdown page gets the same.
onEachPage(() => {
  for (const table of document.querySelectorAll("article table:not([class])")) {
    if (table.closest("companion-widget")) continue;
    table.className = "cc-grid";
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.label = textOf(table.tHead?.rows[0].cells[cell.cellIndex]);
    }
    const old = table.closest(".md-typeset__scrollwrap") ?? table;
    const place = new Text();
    old.replaceWith(place);
    place.replaceWith(element("cc-table", { class: "cc-table" }, table));
  }
});
