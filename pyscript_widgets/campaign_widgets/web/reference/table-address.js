// A table's filters live in the query, since headings and calculators have the hash.

import { onEachPage } from "../element.js";
import { words } from "../search/spelling.js";

export const keyOf = (text) => words(text).join("-");

/** Reads and writes one table's filters. A copy of a table, as in a preview, keeps none. */
export function inAddress(table) {
  const page = location.pathname;
  const all = [...document.querySelectorAll("article cc-table")];
  const onPage = all.includes(table) && !table.closest("dialog, [popover]");
  const nameOf = (other) => keyOf(other.dataset.name ?? "") || "table";
  const twins = all.slice(0, all.indexOf(table)).filter((it) => nameOf(it) === nameOf(table));
  const prefix = `${nameOf(table)}${twins.length ? twins.length + 1 : ""}.`;
  const isHere = () => onPage && location.pathname === page;
  return {
    isHere,
    read: (key) => new URLSearchParams(location.search).get(prefix + key) ?? "",
    write(key, value) {
      if (!isHere()) return;
      const url = new URL(location.href);
      if (value) url.searchParams.set(prefix + key, value);
      else url.searchParams.delete(prefix + key);
      history.replaceState(history.state, "", url);
    },
  };
}

// Material makes links absolute on arrival, so a heading's link holds the query of that moment.
let arrivedWith = "";
onEachPage(() => {
  arrivedWith = location.search;
});

// A link within the page keeps the filters, unless it has its own.
const carried = new WeakSet();
addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("a[href]");
    if (link?.origin !== location.origin || link.pathname !== location.pathname) return;
    if (link.search === location.search) return;
    if (link.hash && (carried.has(link) || ["", arrivedWith].includes(link.search))) {
      link.search = location.search;
      carried.add(link);
    } else {
      event.stopPropagation(); // Instant navigation would change the address, and not the table.
    }
  },
  true,
);
