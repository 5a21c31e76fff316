// The order of cells by what they mean: 1/8 before 1/2, 5 cp before 2 gp, d8 before 3d4.

let collator; // Slow to make, so it waits for the first sort.

/** Each in the smallest unit of its kind. */
const UNITS = [
  [/^(cp|copper)\b/, "coins", 1],
  [/^(sp|silver)\b/, "coins", 10],
  [/^(ep|electrum)\b/, "coins", 50],
  [/^(gp|gold)\b/, "coins", 100],
  [/^(pp|platinum)\b/, "coins", 1000],
  [/^(ft|foot|feet)\b/, "length", 1],
  [/^(mi|miles?)\b/, "length", 5280],
  [/^(oz|ounces?)\b/, "weight", 1],
  [/^(lbs?|pounds?)\b/, "weight", 16],
  [/^rounds?\b/, "time", 6],
  [/^(min|minutes?)\b/, "time", 60],
  [/^(hrs?|hours?)\b/, "time", 3600],
  [/^days?\b/, "time", 86400],
  [/^weeks?\b/, "time", 604800],
];
const DICE = /^(\d*)d(\d+|%)(?:\s*([-+])\s*(\d+)(?![\dd]))?/;
const NUMBER = /^([-+]?)(?:(?:(\d+) +)?(\d+)\/([1-9]\d*)|(\d*\.?\d+))[\s-]*/;

export const textOf = (cell) => cell?.textContent.trim() ?? "";
export const isBlank = (text) => /^[-–—]*$/.test(text);

function amount(text) {
  const dice = DICE.exec(text);
  if (dice) {
    const [, count, sides, sign, plus] = dice;
    const mean = ((count || 1) * (1 + (sides === "%" ? 100 : +sides))) / 2;
    return { kind: "", number: mean + (plus ? +(sign + plus) : 0) };
  }
  const found = NUMBER.exec(text);
  if (!found) return { kind: "", number: Number.NaN };
  const [all, sign, whole, above, below, plain] = found;
  const size = plain ? +plain : +(whole ?? 0) + above / below;
  const rest = text.slice(all.length);
  const [unit, kind, worth] = UNITS.find(([name]) => name.test(rest)) ?? [null, "", 1];
  // As in 1 gp 5 sp.
  const more = unit && amount(rest.replace(unit, "").replace(/^[\s.,]+/, ""));
  const total = size * worth + (more?.kind === kind ? more.number : 0);
  return { kind, number: sign === "-" ? -total : total };
}

export function sortKey(text) {
  const figure = text
    .slice(0, 80)
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/⁄/g, "/")
    .replace(/[−–]/g, "-")
    .replace(/([1-9]\d*),(?=\d{3}(?!\d))|(\d),(?=\d{3},|000)/g, "$1$2")
    .replace(/(\d),(?=\d)/, "$1.")
    .replace(/^\s*(dc|cr|up to|[<>≤≥~$£€])?\s*/, "");
  return { text, ...amount(figure) };
}

/** Amounts by value, then words. Blanks come last in either direction. */
export function compare(a, b, direction = 1) {
  collator ??= new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
  const blanks = isBlank(a.text) - isBlank(b.text);
  const wordy = Number.isNaN(a.number) - Number.isNaN(b.number);
  const byAmount = wordy || collator.compare(a.kind, b.kind) || a.number - b.number;
  return blanks || direction * (byAmount || collator.compare(a.text, b.text));
}
