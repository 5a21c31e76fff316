// <cc-table>: a table that sorts, filters, rolls, and folds into cards where it cannot fit.

import { element, onEachPage } from "../element.js";
import { inAddress } from "./table-address.js";
import { addFilters } from "./table-filters.js";
import { compare, sortKey, textOf } from "./table-order.js";
import { rollingTools } from "./table-rolling.js";

const SORTS_FROM = 3; // Rows.

class RuleTable extends HTMLElement {
  #table;
  #headings;
  #rows;
  #resizes = new ResizeObserver(() => {
    if (this.clientWidth !== this.#width) requestAnimationFrame(() => this.fit());
  });
  #width;
  #filterAgain;
  #onBack = () => this.#filterAgain?.();

  connectedCallback() {
    if (!this.#table) this.#enhance();
    this.#resizes.observe(this);
    addEventListener("popstate", this.#onBack);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    removeEventListener("popstate", this.#onBack);
  }

  #enhance() {
    this.#table = this.querySelector("table");
    this.#headings = [...(this.#table.tHead?.rows[0].cells ?? [])];
    this.#rows = [...(this.#table.tBodies[0]?.rows ?? [])];
    // Browsers do not break "Grapple/Ungrapple" by themselves, and it would set the column's width.
    for (const link of this.querySelectorAll("tbody a")) {
      const [first, ...rest] = link.textContent.split("/");
      if (rest.length && !link.children.length)
        link.replaceChildren(first, ...rest.flatMap((it) => ["/", element("wbr"), it]));
    }
    if (!this.closest(".cc-screen")) {
      this.#filterAgain = addFilters(this, this.#headings, this.#rows, inAddress(this));
      if (this.#rows.length >= SORTS_FROM) this.#addSorting();
    }
    if ("roll" in this.#table.dataset) this.prepend(rollingTools(this.#table));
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
    const keyed = this.#rows.map((row) => ({
      row,
      ...sortKey(row.cells[column]?.dataset.sort ?? textOf(row.cells[column])),
    }));
    if (order) {
      heading.setAttribute("aria-sort", order);
      keyed.sort((a, b) => compare(a, b, order === "ascending" ? 1 : -1));
    }
    this.#table.tBodies[0].append(...keyed.map(({ row }) => row));
  }
}

customElements.define("cc-table", RuleTable);

/** A table typed in Markdown gets the same, and a list that rolls gets its button. */
export function addTools(scope) {
  for (const table of scope.querySelectorAll("table:is(:not([class]), [data-roll])")) {
    if (table.closest("companion-widget, cc-table")) continue;
    table.classList.add("cc-grid");
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.label = textOf(table.tHead?.rows[0].cells[cell.cellIndex]);
    }
    const old = table.closest(".md-typeset__scrollwrap") ?? table;
    const place = new Text();
    old.replaceWith(place);
    place.replaceWith(element("cc-table", { class: "cc-table" }, table));
  }
  for (const list of scope.querySelectorAll(":is(ul, ol)[data-roll]")) {
    if (!list.previousElementSibling?.matches(".cc-roll-tools")) list.before(rollingTools(list));
  }
}

onEachPage(() => document.querySelectorAll("article").forEach(addTools));
