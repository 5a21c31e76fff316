// The controls of a table or a list that rolls.

import { button, element } from "../element.js";
import { inGroups, sum, weightOf } from "./draw.js";
import { remember } from "./recent-rolls.js";
import { columnsOf, loadLinked, rowsOf, spansOf, Tap } from "./table-results.js";

let percent; // Slow to make, so it waits for the first tap.

function chanceOf(row, runs, modifier) {
  const within = ([from, to]) =>
    runs.map(([low, high, each]) => {
      const shared = [Math.max(low, from - modifier), Math.min(high, to - modifier), each];
      return Math.max(0, weightOf(shared));
    });
  return sum(spansOf(row).flatMap(within)) / sum(runs.map(weightOf));
}

function chancesButton(table, modifier) {
  const toggle = button("Chances");
  const runs = inGroups(JSON.parse(table.dataset.odds), 3);
  let shown = false;
  function show() {
    toggle.setAttribute("aria-pressed", shown);
    for (const row of rowsOf(table)) {
      const { dataset } = row.cells?.[0] ?? row;
      if (shown) dataset.chance = percent.format(chanceOf(row, runs, wholeNumber(modifier)));
      else delete dataset.chance;
    }
  }
  toggle.setAttribute("aria-pressed", shown);
  toggle.addEventListener("click", () => {
    percent ??= new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
    shown = !shown;
    show();
  });
  modifier.addEventListener("input", show);
  return toggle;
}

const wholeNumber = (field) => (field.validity.valid ? Number(field.value) : 0);

export function rollingTools(table) {
  const rollButton = button(`Roll ${table.dataset.roll}`.trim(), "cc-primary");
  const modifier = element("input", {
    type: "number",
    placeholder: "±0",
    "aria-label": "Modifier",
    title: "Modifier",
  });
  const columns = columnsOf(table).filter(Boolean);
  const options = [new Option("All columns", ""), ...columns.map((it) => new Option(it, it))];
  const column = element("select", { "aria-label": "Column" }, ...options);
  const output = element("output", { class: "cc-rolled" });

  async function roll() {
    if (!modifier.reportValidity()) return;
    const tap = new Tap();
    const asked = { modifier: wholeNumber(modifier), column: column.value };
    const { row, words, done } = tap.roll(table, asked);
    for (const other of rowsOf(table)) other.classList.toggle("cc-hit", other === row);
    const how = element("small", {}, tap.steps.join("; "));
    output.replaceChildren(words, " ", how);
    await done;
    how.textContent = tap.steps.join("; ");
    remember(words.textContent, how.textContent, rollButton);
  }
  rollButton.addEventListener("click", roll);
  modifier.addEventListener("keydown", ({ key }) => key === "Enter" && roll());
  loadLinked(table);

  return element(
    "div",
    { class: "cc-table-tools cc-roll-tools" },
    rollButton,
    table.dataset.roll ? modifier : "",
    table.dataset.odds ? chancesButton(table, modifier) : "",
    columns.length > 1 ? column : "",
    output,
  );
}
