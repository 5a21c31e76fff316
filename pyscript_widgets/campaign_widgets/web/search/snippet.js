// The part of a hit's text that shows why it was found.

import { stem } from "./forms.js";
import { words } from "./spelling.js";

const LENGTH = 26; // In words.
const SPAN = 2 * LENGTH; // In pieces: words, and the gaps between them.
const LEAD_IN = 5;
const PIECES = /([\p{L}\p{M}\p{N}]+(?:['’][\p{L}]+)?)/u;

const forms = new Map(); // Every key marks twenty texts, which repeat their words.

/** The term that a piece of text was found by, if any. */
function termOf(piece, terms) {
  if (!forms.has(piece)) {
    const found = words(piece).flatMap((word) => [word, stem(word)]);
    forms.set(piece, found);
  }
  return forms.get(piece).find((term) => terms.has(term));
}

/** Text as `[piece, term]` pairs. The odd ones are words, and those that were found have a term. */
export function marked(text, terms) {
  return text.split(PIECES).map((piece, at) => mark(piece, at, terms));
}

const mark = (piece, at, terms) => [piece, at % 2 ? termOf(piece, terms) : undefined];

export function snippet(record, terms) {
  const inName = new Set(marked(record.name, terms).map(([, term]) => term));
  const news = (pieces) =>
    new Set(pieces.map(([, term]) => term).filter((t) => t && !inName.has(t)));
  const alias = record.aliases.find((other) => news(marked(other, terms)).size);
  const opening = record.summary || record.text;

  // The opening says what the rule is. Another stretch is shown only if it has more of the query.
  let shown = stretch((alias ? `Also: ${alias}. ${opening}` : opening).split(PIECES), 0, terms);
  let most = news(shown).size;
  const body = record.text.split(PIECES);
  const finds = [];
  for (let at = 1; at < body.length; at += 2) {
    const term = termOf(body[at], terms);
    if (term && !inName.has(term)) finds.push({ at, term });
  }
  let first = 0;
  for (const { at } of finds) {
    const start = Math.max(0, at - 2 * LEAD_IN);
    while (finds[first].at < start) first++;
    const inside = finds.slice(first, first + LENGTH + 1).filter((find) => find.at <= start + SPAN);
    const { size } = new Set(inside.map(({ term }) => term));
    if (size > most) [shown, most] = [stretch(body, start, terms), size];
  }
  return shown;
}

function stretch(pieces, start, terms) {
  const end = start + SPAN + 1;
  const from = start > 1 ? start : 0;
  return [
    ...(from ? [["…"]] : []),
    ...pieces.slice(from, end).map((piece, at) => mark(piece, from + at, terms)),
    ...(end < pieces.length ? [["…"]] : []),
  ];
}
