// One roll on a table or a list, with the dice and the tables in its result.
// A linked table is read from its own published page, so a roll can show nothing that is withheld.

import { element } from "../element.js";
import { draw, explained, inGroups, signed } from "./draw.js";
import { page, rebase } from "./pages.js";
import { textOf } from "./table-order.js";

const MOST_TABLE_ROLLS = 50; // For one tap.
const MOST_LOADED_EARLY = 8; // Pages.

export const rowsOf = (table) =>
  [...(table.rows ?? table.children)].filter((row) => row.dataset.totals);

export const spansOf = (row) =>
  inGroups(JSON.parse(row.dataset.totals), 2).map(([low, high]) => [
    low ?? -Infinity,
    high ?? Infinity,
  ]);

const results = (table, row) => [...row.cells].slice("numbered" in table.dataset ? 1 : 0);

export function columnsOf(table) {
  const headings = table.rows?.[0];
  return headings && !headings.dataset.totals ? results(table, headings).map(textOf) : [];
}

const addressOf = (url) => url.origin + url.pathname;
const isHere = (url) => url.pathname === location.pathname;

/** So that a tap need not wait. */
export function loadLinked(scope) {
  const urls = [...scope.querySelectorAll("a[data-table]")].map((link) => new URL(link.href));
  const addresses = new Set(urls.filter((it) => !isHere(it)).map(addressOf));
  for (const address of [...addresses].slice(0, MOST_LOADED_EARLY)) {
    page(address).catch(() => {}); // The tap tries again, and says if it fails.
  }
}

/** The first thing that rolls, from the link's anchor on. */
async function tableAt(url) {
  const source = isHere(url) ? document : await page(addressOf(url));
  const start = source.getElementById(decodeURIComponent(url.hash.slice(1)));
  const follows = (it) => start.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING;
  const tables = [...source.querySelectorAll("article [data-roll]")];
  return tables.find((it) => !start || it === start || follows(it));
}

/** All that one tap rolls. `steps` explains each throw of the dice. */
export class Tap {
  steps = [];
  #left = MOST_TABLE_ROLLS;

  /** `words` has the result at once, and that of each linked table when it is `done`. */
  roll(table, { modifier = 0, column = "", trail = [], address, name = "" } = {}) {
    const rolled = draw(JSON.parse(table.dataset.draw));
    if (modifier) {
      rolled.total += modifier;
      rolled.how += ` ${modifier < 0 ? "−" : "+"} ${Math.abs(modifier)}`;
    }
    this.steps.push(explained(`${name} ${table.dataset.roll || "row"}`.trim(), rolled));
    const holds = ([low, high]) => low <= rolled.total && rolled.total <= high;
    const row = rowsOf(table).find((it) => spansOf(it).some(holds));
    // The players' edition lacks the GM-only rows.
    const words = element("span", {}, ...(row ? this.#read(table, row, column) : ["Ask the GM"]));
    if (address) rebase(words, address);
    for (const part of words.querySelectorAll("[id]")) part.removeAttribute("id");
    const done = this.#fill(words, { column, trail: [...trail, table.dataset.id ?? table] });
    return { row, words, done };
  }

  #read(table, row, column) {
    const cells = row.cells ? results(table, row) : [row];
    const titles = columnsOf(table).map((title) => title.toLowerCase());
    const chosen = column && cells[titles.indexOf(column.toLowerCase())];
    const shown = chosen ? [chosen] : cells.filter((it) => textOf(it) || it.children.length);
    return shown.flatMap((cell, at) => [at ? " · " : "", ...cell.cloneNode(true).childNodes]);
  }

  async #fill(words, options) {
    for (const tools of words.querySelectorAll(".cc-roll-tools")) tools.remove();
    for (const button of words.querySelectorAll(":not(.cc-table-link) > .cc-dice")) {
      const rolled = draw(JSON.parse(button.dataset.draw));
      this.steps.push(explained(button.textContent, rolled));
      button.replaceWith(element("b", {}, signed(rolled.total)));
    }
    for (const link of words.querySelectorAll("a[data-table]")) {
      const roller = link.closest(".cc-table-link");
      const found = await this.follow(link, options);
      if (roller) roller.replaceWith(...(found.length ? found : [link]));
      else if (found.length) link.after(" (", ...found, ")");
    }
  }

  /** The results of a link's table. There are none if that table is being rolled already. */
  async follow(link, { column = "", trail = [] } = {}) {
    const url = new URL(link.href);
    const table = await tableAt(url).catch(() => null);
    if (!table) return ["could not load"];
    if (trail.includes(table.dataset.id ?? table)) return [];
    const roller = link.closest(".cc-table-link");
    const times = roller ? draw(JSON.parse(roller.lastElementChild.dataset.draw)).total : 1;
    const found = [];
    for (let time = 0; time < times && --this.#left > 0; time++) {
      const { words, done } = this.roll(table, {
        column: roller?.dataset.column || column,
        trail,
        address: addressOf(url),
        name: link.textContent,
      });
      await done;
      found.push(time ? "; " : "", words);
    }
    return found;
  }
}
