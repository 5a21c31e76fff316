// The part of a hit's text that shows why it was found.

import { stem } from "./forms.js";
import { words } from "./spelling.js";

const LENGTH = 26; // In words.
const LEAD_IN = 5;
const PIECES = /([\p{L}\p{M}\p{N}]+(?:['’][\p{L}]+)?)/u;

/** The term that a piece of text was found by, if any. */
function termOf(piece, terms) {
  return words(piece)
    .flatMap((word) => [word, stem(word)])
    .find((term) => terms.has(term));
}

/** Text as `[piece, term]` pairs. The odd ones are words, and those that were found have a term. */
export function marked(text, terms) {
  return text.split(PIECES).map((piece, at) => [piece, at % 2 ? termOf(piece, terms) : undefined]);
}

export function snippet(record, terms) {
  const inName = new Set(marked(record.name, terms).map(([, term]) => term));
  const news = (pieces) =>
    new Set(pieces.map(([, term]) => term).filter((t) => t && !inName.has(t)));
  const alias = record.aliases.find((other) => news(marked(other, terms)).size);
  const opening = record.summary || record.text;

  // The opening says what the rule is. Another stretch is shown only if it has more of the query.
  let shown = stretch(marked(alias ? `Also: ${alias}. ${opening}` : opening, terms), 0);
  let most = news(shown).size;
  const body = marked(record.text, terms);
  for (const [at, [, term]] of body.entries()) {
    if (!term || inName.has(term)) continue;
    const candidate = stretch(body, Math.max(0, at - 2 * LEAD_IN));
    if (news(candidate).size > most) [shown, most] = [candidate, news(candidate).size];
  }
  return shown;
}

function stretch(pieces, start) {
  const end = start + 2 * LENGTH + 1;
  return [
    ...(start > 1 ? [["…"]] : []),
    ...pieces.slice(start > 1 ? start : 0, end),
    ...(end < pieces.length ? [["…"]] : []),
  ];
}
