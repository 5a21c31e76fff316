// The order of hits: the thing that the query names, then things that mention it.

import { stem } from "./forms.js";
import { FIELDS, FORM, FRAMING } from "./index.js";
import { words } from "./spelling.js";

// A manual heading that is the whole query still scores under a rule that only mentions it.
const KINDS = { entry: 1, table: 0.94, section: 0.9, page: 0.8, ruling: 0.29, tool: 0.25 };
const MANUAL = 0.18;

const WHOLE_NAME = 0.6; // Added when the query is the record's name.
const NEARLY_SPELT = 0.85; // The least that a name is worth when spelt with a slip or two.
const FRAMING_IN_NAME = 0.2; // The weight of "of" in a name, where other words have 1.
const WORTH_OF_NAMED_TOOL = 0.8; // With less, the query only mentions the tool.

// The concordance's score only breaks ties: it adds at most this, and half of it at this relevance.
const MOST_TIE_BREAK = 0.04;
const HALFWAY_RELEVANCE = 10;

const NOISE_SHARE = 0.3; // Of the share of the query that the fullest hit has.
const TELLING_WEIGHT = 0.08; // A lighter word is marked only in a hit that it names.

/** The best hits, each a record and the terms to mark in it, and how many there are in all. */
export function rank(matches, most) {
  const hits = matches.map(scored);
  // Once something has all the words, what has few of them is noise. The manual has no such say.
  const own = hits.filter((hit) => hit.match.record.kind in KINDS);
  const fullest = (own.length ? own : hits).reduce((top, hit) => Math.max(top, hit.share), 0);
  const kept = hits
    .filter((hit) => hit.share > fullest * NOISE_SHARE)
    .sort((a, b) => b.score - a.score || a.match.id - b.match.id);
  return {
    total: kept.length,
    hits: kept.slice(0, most).map(({ match: { record, found, weights } }) => {
      const telling = found.filter(
        (find, at) => find && (weights[at] > TELLING_WEIGHT || find.named),
      );
      return { record, terms: new Set(telling.flatMap((find) => closest(find.terms))) };
    }),
  };
}

function scored(match) {
  const { record, found, weights, spelt } = match;
  let worth = 0;
  let share = 0;
  let relevance = 0;
  for (let at = 0; at < found.length; at++) {
    const find = found[at];
    if (!find) continue;
    worth += weights[at] * find.worth;
    share += weights[at];
    relevance += find.relevance;
  }
  let named = found.some((find) => find?.named) ? nameMatch(match) : 0;
  if (spelt) {
    worth = Math.max(worth, NEARLY_SPELT);
    named = Math.max(named, NEARLY_SPELT);
    share = 1;
  }
  const kind = asksForTool(match, worth) ? 1 : (KINDS[record.kind] ?? MANUAL);
  const tieBreak = (MOST_TIE_BREAK * relevance) / (relevance + HALFWAY_RELEVANCE);
  // A name that explains only part of the query must not beat a rule that has all of it.
  const score = (worth + WHOLE_NAME * named * share + tieBreak) * Math.sqrt(share) * kind;
  return { match, share, score };
}

/** "pursuit tracker" does. "pursuit" and "tracker" ask for rules. */
function asksForTool({ record, found }, worth) {
  if (record.kind !== "tool" || found.length < 2 || worth < WORTH_OF_NAMED_TOOL) return false;
  return found.some((find) => find?.terms.has(words(record.name).at(-1)));
}

/** The terms to mark in a hit: no guesses where it has something nearer. */
function closest(terms) {
  const least = Math.min(FORM, Math.max(...terms.values()));
  return [...terms.keys()].filter((term) => terms.get(term) >= least);
}

/** How fully the query spells out the record's name, or one of its aliases: from 0 to 1. */
function nameMatch({ record, names, found }) {
  const closeness = (word) => {
    const root = stem(word);
    let most = 0;
    for (const find of found) {
      if (find) most = Math.max(most, find.terms.get(word) ?? find.terms.get(root) ?? 0);
    }
    return most;
  };
  // Each half of "Grapple/Ungrapple" is a name too.
  const halves = record.name.includes("/") ? record.name.split("/").map(words) : [];
  const matches = [...names, ...halves].map((name, which) => {
    const pairs = name.slice(1).map((word, at) => closeness(name[at] + word));
    let got = 0;
    let whole = 0;
    name.forEach((word, at) => {
      const weight = FRAMING.has(word) ? FRAMING_IN_NAME : 1;
      got += weight * Math.max(closeness(word), pairs[at - 1] ?? 0, pairs[at] ?? 0);
      whole += weight;
    });
    return (got / (whole || 1)) ** 2 * (which ? FIELDS.aliases : 1);
  });
  return Math.max(...matches);
}
