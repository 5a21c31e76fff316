// Where each word of a query occurs, in any form or near spelling. MiniSearch holds the terms.

import { MEASURES, stem } from "./forms.js";
import { words } from "./spelling.js";
import MiniSearch from "minisearch";

export const FIELDS = {
  name: 1,
  aliases: 0.92,
  starts: 0.6,
  summary: 0.5,
  text: 0.42,
  place: 0.36,
};
const NAMES = ["name", "aliases", "starts"];
const REPEATED = 0.6; // The cells of a table that only repeats its entries.

// How close a term is to the word that was typed.
export const FORM = 0.92;
const PREFIX = 0.75;
const TYPO = 0.62;

// These frame a question, so they count for little beside other words. None is dropped, and one
// that names a rule, as "Will" may, counts in full.
export const FRAMING = new Set(
  words(`a about am an and are at be by can could did do does for from get go going
    happens has have how I if in is it me my of on or our rule rules should that the their them
    there they this to use was we were what when where which who why will with work works would
    you your`),
);
const MOST_WORDS = 12;
const LONGEST_WORD = 40;

const phrase = (found) => ` ${found.map(stem).join(" ")} `;

function terms(text, field) {
  if (field === "spelt") return text.split("\n").map((name) => words(name).join(""));
  const found = words(text);
  if (field === "starts") {
    // The beginnings of names, so that a typo is forgiven before the word is finished.
    return found.flatMap((word) => [5, 6, 7].map((length) => word.slice(0, length)));
  }
  if (NAMES.includes(field)) {
    found.push(...found.slice(1).map((word, at) => found[at] + word)); // "seaanchor"
  }
  return [...found, ...found.map(stem).filter((root, at) => root !== found[at])];
}

/** The word with each pair of neighbours swapped: one slip, which MiniSearch counts as two. */
function swaps(word) {
  return Array.from(
    word.slice(1),
    (letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2),
  );
}

export class SearchIndex {
  #records;
  #index;
  #framing = new Set(FRAMING);
  #questions = []; // The names that are all framing words, as "what can I do" is.
  #recent = new Map();

  constructor(records) {
    this.#records = records;
    this.#index = new MiniSearch({
      fields: [...Object.keys(FIELDS), "spelt"],
      tokenize: terms,
      processTerm: (term) => term,
      searchOptions: { fields: Object.keys(FIELDS), tokenize: (word) => [word] },
    });
    for (const [id, record] of records.entries()) {
      const names = [record.name, ...record.aliases].join("\n");
      const aliases = record.aliases.join(" ");
      this.#index.add({ ...record, id, aliases, starts: names, spelt: names });
      if (record.kind === "entry") this.#framing.delete(words(record.name).join(" "));
      for (const name of names.split("\n").map(words)) {
        const isQuestion = name.length > 1 && name.every((word) => FRAMING.has(word));
        if (isQuestion) this.#questions.push({ id, name: phrase(name) });
      }
    }
  }

  /**
   * Each record that has any of the query. `found` has a find, or nothing, for each word.
   * `weights` add up to 1: the rarer a word, the more it says about what is wanted.
   */
  matches(query) {
    const asked = [...new Set(words(query))]
      .slice(0, MOST_WORDS)
      .map((word) => word.slice(0, LONGEST_WORD));
    if (!asked.length) return [];
    const finds = asked.map((word, at) => this.#find(word, at === asked.length - 1));
    // "break away" is also read as "breakaway".
    const joined = asked.slice(1).map((word, at) => this.#lookUp(asked[at] + word, "joined"));
    const rarities = finds.map(({ count }, at) => {
      if (!count) return joined[at]?.count || joined[at - 1]?.count ? 1 : 0;
      if (this.#framing.has(asked[at])) return 0.08;
      return Math.log(1 + this.#records.length / Math.max(count, 3));
    });
    const sum = rarities.reduce((a, b) => a + b) || 1;
    const weights = rarities.map((rarity) => rarity / sum);

    const spelt = this.#spelt(asked);
    // A record named for the question is the answer, if it has what the question is about.
    const subjects = finds.filter((_, at) => !this.#framing.has(asked[at]));
    for (const { id, name } of this.#questions) {
      const hasSubjects = subjects.every(({ places }) => places.has(id));
      if (hasSubjects && phrase(words(query)).includes(name)) spelt.add(id);
    }
    const ids = [...finds, ...joined].flatMap(({ places }) => [...places.keys()]);
    return Array.from(new Set([...ids, ...spelt]), (id) => ({
      record: this.#records[id],
      spelt: spelt.has(id),
      weights,
      found: finds.map(({ places }, at) =>
        best(places.get(id), joined[at]?.places.get(id), joined[at - 1]?.places.get(id)),
      ),
    }));
  }

  /** The records whose name the query spells, spaces aside. A slip may make another real word. */
  #spelt(asked) {
    const letters = asked.join("");
    const slips = letters.length > 8 ? 2 : letters.length > 4 ? 1 : 0;
    const fuzzy = asked.length > 1 && !/\p{N}/u.test(letters) && slips;
    return new Set(this.#index.search(letters, { fields: ["spelt"], fuzzy }).map(({ id }) => id));
  }

  #find(word, last) {
    return this.#lookUp(word, last ? "last" : this.#framing.has(word) ? "framing" : "inner");
  }

  /** Each keystroke changes one word, so the rest are remembered. */
  #lookUp(word, role) {
    const key = `${role} ${word}`;
    if (!this.#recent.has(key)) {
      if (this.#recent.size > 100) this.#recent.clear();
      this.#recent.set(key, this.#places(word, role));
    }
    return this.#recent.get(key);
  }

  /** Where a word occurs in any form: for each record, the best find. */
  #places(word, role) {
    const places = new Map();
    const root = stem(word);
    const known = new Set(); // Where the word itself is, with no guessing.
    const add = (term, guess, options = {}) => {
      for (const { id, match, score } of this.#index.search(term, options)) {
        if (!places.has(id)) {
          places.set(id, { worth: 0, relevance: 0, named: false, terms: new Map() });
        }
        const find = places.get(id);
        find.relevance = Math.max(find.relevance, score * guess);
        for (const [matched, fields] of Object.entries(match)) {
          const closeness = matched === word ? 1 : matched === root ? FORM : guess;
          if (closeness >= FORM) known.add(id);
          if (!find.terms.has(matched)) find.terms.set(matched, closeness);
          for (const field of fields) {
            const repeated = field === "text" && this.#records[id].derived ? REPEATED : 1;
            find.worth = Math.max(find.worth, closeness * FIELDS[field] * repeated);
            find.named ||= NAMES.includes(field);
          }
        }
      }
    };

    if (root !== word) add(root, FORM);
    if (role === "framing" || role === "joined") {
      add(word, PREFIX, { fields: NAMES, prefix: role === "joined" && word.length > 4 });
      if (role === "joined") add(word, 1);
      return { places, count: places.size };
    }

    if (MEASURES.has(root)) add(MEASURES.get(root), TYPO);
    // A letter or two begins half the words in any text, and a real word is seldom a typo, so
    // those guesses are tried on names only.
    if (word.length < 3 || role === "inner") add(word, 1);
    const begins = role === "inner" && known.size ? PREFIX * 0.6 : PREFIX;
    add(word, begins, { prefix: true, ...(word.length < 3 && { fields: NAMES }) });
    const begun = places.size;
    if (!/\p{N}/u.test(word) && !this.#framing.has(word) && word.length > 2) {
      const slip = begun ? TYPO * 0.35 : TYPO;
      const where = begun ? { fields: NAMES } : {};
      for (const swapped of swaps(word)) {
        add(swapped, slip, where);
        if (stem(swapped) !== swapped) add(stem(swapped), slip * FORM, where);
      }
      if (word.length > 3 || !begun) add(word, slip, { ...where, fuzzy: 1 });
      if (root !== word && root.length > 3) add(root, slip * FORM, { ...where, fuzzy: 1 });
      // Two slips match a great deal, so in a short word they are the last resort.
      if (word.length > (places.size ? 6 : 4)) add(word, slip * 0.6, { ...where, fuzzy: 2 });
    }
    return { places, count: known.size || begun || places.size };
  }
}

function best(...finds) {
  return finds.reduce((top, find) => (find && (!top || find.worth > top.worth) ? find : top));
}
