// Draws from the data that the build compiled. `rendering/dice.py` says what it means.

const MOST_SHOWN = 20; // Dice of one kind.
const SIGNS = {
  "+": ["+", (a, b) => a + b],
  "-": ["−", (a, b) => a - b],
  "*": ["×", (a, b) => a * b],
  "/": ["÷", (a, b) => Math.floor(a / b)],
};

export const signed = (number) => `${number}`.replace("-", "−");

/** A flat list, in groups of `size`. */
export const inGroups = (list, size) =>
  Array.from({ length: list.length / size }, (_, at) => list.slice(at * size, (at + 1) * size));

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
export const weightOf = ([low, high, each]) => (high - low + 1) * each;

function pick(runs) {
  let left = Math.random() * sum(runs.map(weightOf));
  for (const run of runs) {
    if (left < weightOf(run)) return run[0] + Math.floor(left / run[2]);
    left -= weightOf(run);
  }
  return runs.at(-1)[1];
}

function picks({ n, of, keep = [0, n], count }) {
  const runs = inGroups(of, 3);
  const all = Array.from({ length: n }, () => pick(runs));
  const rising = [...all.keys()].sort((a, b) => all[a] - all[b]);
  const chosen = new Set(rising.slice(...keep));
  const [kept, dropped] = [true, false].map((is) => all.filter((_, at) => chosen.has(at) === is));
  const total = count ? kept.filter((it) => count[0] <= it && it <= count[1]).length : sum(kept);
  if (n > MOST_SHOWN) return { total, how: signed(total) };
  let how = kept
    .map(signed)
    .join(count ? ", " : " + ")
    .replaceAll("+ −", "− ");
  if (dropped.length) how += `, dropped ${dropped.map(signed).join(", ")}`;
  if (count) how = `${total} of ${how}`;
  return { total, how, isSum: kept.length > 1, isList: Boolean(count || dropped.length) };
}

/** Its `total`, and `how` that came about, such as "4 + 5 + 3". */
export function draw(data) {
  if (typeof data === "number") return { total: data, how: signed(data) };
  if (!Array.isArray(data)) return picks(data);
  const [[shown, apply], left, right] = [SIGNS[data[0]], draw(data[1]), draw(data[2])];
  const isSum = "+-".includes(data[0]);
  const part = ({ how, isList }, loose) => (isList || loose ? `(${how})` : how);
  const looseRight = right.isSum ? data[0] !== "+" : !isSum && Array.isArray(data[2]);
  return {
    total: apply(left.total, right.total),
    how: `${part(left, left.isSum && !isSum)} ${shown} ${part(right, looseRight)}`,
    isSum,
  };
}

/** Such as "2d6+3: 12 (4 + 5 + 3)". */
export const explained = (name, { total, how }) =>
  `${name}: ${signed(total)}${how === signed(total) ? "" : ` (${how})`}`;
