// Which records hold each term in one field. MiniSearch's tree finds the terms that are near.

import { stem } from "./forms.js";
import SearchableMap from "minisearch/SearchableMap";

// The score is BM25+, with MiniSearch's constants and its weights for a prefix and a slip.
const [SATURATION, LENGTH_SHARE, FLOOR] = [1.2, 0.7, 0.5];
const prefixWeight = (term, more) => (0.375 * term.length) / (term.length + 0.3 * more);
const slipWeight = (term, slips) => (0.45 * term.length) / (term.length + slips);

// A mention is three numbers: the record, how often it has the term, and the term's mention before.
const [RECORD, TIMES, EARLIER, MENTION] = [0, 1, 2, 3];

/**
 * Mentions share one array of numbers. A large vault has a million of them, and MiniSearch's own
 * index would take seconds to make. The fields are public since the bundler makes private ones slow.
 */
export class Concordance {
  terms = new Map();
  tree = new SearchableMap();
  mentions = new Uint32Array(1024);
  end = MENTION; // Place 0 stands for no mention.
  lengths = []; // How many different terms each record has.

  /** `wordsOf` gives a record's words. With `roots`, each also counts as its root. */
  constructor(records, wordsOf, { roots }) {
    for (const [id, record] of records.entries()) {
      const start = this.end;
      for (const word of wordsOf(record)) {
        const term = this.term(word);
        this.mention(term, id);
        if (!roots) continue;
        term.root ??= this.term(stem(word));
        if (term.root !== term) this.mention(term.root, id);
      }
      this.lengths.push((this.end - start) / MENTION);
    }
  }

  /** Calls `visit(id, term, score)` for each record that has the word, or a term near it. */
  search(word, { prefix, fuzzy }, visit) {
    const { mentions, lengths } = this;
    const usualLength = (this.end / MENTION - 1) / lengths.length;
    for (const [term, weight] of this.near(word, prefix, fuzzy)) {
      const { latest, holders } = this.terms.get(term);
      const rarity = Math.log(1 + (lengths.length - holders + 0.5) / (holders + 0.5));
      for (let at = latest; at; at = mentions[at + EARLIER]) {
        const id = mentions[at + RECORD];
        visit(id, term, weight * rarity * stress(mentions[at + TIMES], lengths[id] / usualLength));
      }
    }
  }

  *near(word, prefix, fuzzy) {
    if (this.terms.has(word)) yield [word, 1];
    for (const term of prefix ? this.tree.atPrefix(word).keys() : []) {
      if (term !== word) yield [term, prefixWeight(term, term.length - word.length)];
    }
    for (const [term, [, slips]] of fuzzy ? this.tree.fuzzyGet(word, fuzzy) : []) {
      if (slips) yield [term, slipWeight(term, slips)];
    }
  }

  term(word) {
    let term = this.terms.get(word);
    if (!term) {
      term = { latest: 0, record: -1, holders: 0, root: null };
      this.terms.set(word, term);
      this.tree.set(word, true);
    }
    return term;
  }

  mention(term, id) {
    if (term.record !== id) {
      if (this.end + MENTION > this.mentions.length) {
        const full = this.mentions;
        this.mentions = new Uint32Array(2 * full.length);
        this.mentions.set(full);
      }
      this.mentions[this.end + RECORD] = id;
      this.mentions[this.end + EARLIER] = term.latest;
      term.record = id;
      term.latest = this.end;
      term.holders++;
      this.end += MENTION;
    }
    this.mentions[term.latest + TIMES]++;
  }
}

/** Each further mention says less, and so does one in a field that is longer than usual. */
function stress(times, length) {
  const halfway = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * length);
  return FLOOR + (times * (SATURATION + 1)) / (times + halfway);
}
