// Where each word of a query occurs, in any form or near spelling.

import { Concordance } from "./concordance.js";
import { MEASURES, stem } from "./forms.js";
import { words } from "./spelling.js";

// What a word is worth in each field of a record.
export const FIELDS = {
  name: 1,
  aliases: 0.92,
  starts: 0.6,
  summary: 0.5,
  text: 0.42,
  place: 0.36,
};
const EVERYWHERE = Object.keys(FIELDS);
const NAMES = ["name", "aliases", "starts"];
const REPEATED = 0.6; // The cells of a table that only repeats its entries.

// How close a term is to the word that was typed.
export const FORM = 0.92;
const PREFIX = 0.75;
const TYPO = 0.62;

// A guess keeps only this share of its closeness when a likelier reading exists.
const PREFIX_OF_FINISHED_WORD = 0.6;
const TYPO_OF_REAL_WORD = 0.35;
const SECOND_SLIP = 0.6;

// The fewest letters that each kind of guess needs.
const LETTERS_FOR = {
  prefixInText: 3,
  prefixOfJoinedWords: 5,
  anySlip: 3,
  slipInRealWord: 4,
  slipInRoot: 4,
  twoSlips: 7,
  twoSlipsAsLastResort: 5,
  slipInWholeName: 5,
  twoSlipsInWholeName: 9,
};
const START_LENGTHS = [5, 6, 7];

// These frame a question, so they count for little beside other words. None is dropped, and one
// that names a rule, as "Will" may, counts in full.
export const FRAMING = new Set(
  words(`a about am an and are at be by can could did do does for from get go going
    happens has have how I if in is it me my of on or our rule rules should that the their them
    there they this to use was we were what when where which who why will with work works would
    you your`),
);
const FRAMING_RARITY = 0.08;
const RAREST_COUNT = 3; // A word in fewer records than this is no more telling.

const MOST_WORDS = 12;
const LONGEST_WORD = 40;
const LOOK_UPS_REMEMBERED = 100;

const phrase = (found) => ` ${found.map(stem).join(" ")} `;
const hasDigit = (word) => /\p{N}/u.test(word);

/** Each word, and each with its neighbour, as in "seaanchor". */
const paired = (found) => [...found, ...found.slice(1).map((word, at) => found[at] + word)];

/** The beginnings of names, so that a typo is forgiven before the word is finished. */
const starts = (word) => START_LENGTHS.map((length) => word.slice(0, length));

/** The word with each pair of neighbours swapped: one slip, which the tree of terms counts as two. */
function swaps(word) {
  return Array.from(
    word.slice(1),
    (letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2),
  );
}

function slipsInWholeName(letters) {
  if (letters.length >= LETTERS_FOR.twoSlipsInWholeName) return 2;
  return letters.length >= LETTERS_FOR.slipInWholeName ? 1 : 0;
}

export class SearchIndex {
  #records;
  #fields;
  #names; // The words of each record's name and aliases.
  #framing = new Set(FRAMING);
  #questions = []; // The names that are all framing words, as "what can I do" is.
  #recent = new Map();

  constructor(records) {
    this.#records = records;
    const named = records.map((record) => [record.name, ...record.aliases].map(words));
    this.#names = named;
    const prose = (field) => new Concordance(records, (it) => words(it[field]), { roots: true });
    const ofNames = (wordsOf, roots) => new Concordance(named, wordsOf, { roots });
    this.#fields = {
      name: ofNames(([name]) => paired(name), true),
      aliases: ofNames(([, ...aliases]) => paired(aliases.flat()), true),
      starts: ofNames((names) => names.flat().flatMap(starts), false),
      spelt: ofNames((names) => names.map((name) => name.join("")), false),
      summary: prose("summary"),
      text: prose("text"),
      place: prose("place"),
    };
    for (const [id, record] of records.entries()) {
      const names = named[id];
      if (record.kind === "entry") this.#framing.delete(names[0].join(" "));
      for (const name of names) {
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
      if (this.#framing.has(asked[at])) return FRAMING_RARITY;
      return Math.log(1 + this.#records.length / Math.max(count, RAREST_COUNT));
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
    const ids = new Set(spelt);
    for (const { places } of [...finds, ...joined]) for (const id of places.keys()) ids.add(id);
    const [records, names] = [this.#records, this.#names];
    return Array.from(ids, (id) => ({
      id,
      record: records[id],
      names: names[id],
      spelt: spelt.has(id),
      weights,
      found: finds.map(({ places }, at) =>
        better(better(places.get(id), joined[at]?.places.get(id)), joined[at - 1]?.places.get(id)),
      ),
    }));
  }

  /** The records whose name the query spells, spaces aside. A slip may make another real word. */
  #spelt(asked) {
    const letters = asked.join("");
    const fuzzy = asked.length > 1 && !hasDigit(letters) && slipsInWholeName(letters);
    const ids = new Set();
    this.#fields.spelt.search(letters, { fuzzy }, (id) => ids.add(id));
    return ids;
  }

  #find(word, last) {
    return this.#lookUp(word, last ? "last" : this.#framing.has(word) ? "framing" : "inner");
  }

  /** Each keystroke changes one word, so the rest are remembered. */
  #lookUp(word, role) {
    const key = `${role} ${word}`;
    if (!this.#recent.has(key)) {
      if (this.#recent.size > LOOK_UPS_REMEMBERED) this.#recent.clear();
      this.#recent.set(key, this.#places(word, role));
    }
    return this.#recent.get(key);
  }

  /** Where a word occurs in any form: for each record, the best find. */
  #places(word, role) {
    const places = new Map();
    const root = stem(word);
    const known = new Set(); // Where the word itself is, with no guessing.
    const records = this.#records;
    const add = (term, guess, { fields = EVERYWHERE, ...nearness } = {}) => {
      const scores = new Float64Array(records.length);
      for (const field of fields) {
        const [worth, named] = [FIELDS[field], NAMES.includes(field)];
        this.#fields[field].search(term, nearness, (id, matched, score) => {
          let find = places.get(id);
          if (!find) {
            find = { worth: 0, relevance: 0, named: false, terms: new Map() };
            places.set(id, find);
          }
          scores[id] += score;
          find.relevance = Math.max(find.relevance, scores[id] * guess);
          const closeness = matched === word ? 1 : matched === root ? FORM : guess;
          if (closeness >= FORM) known.add(id);
          if (!find.terms.has(matched)) find.terms.set(matched, closeness);
          const repeated = field === "text" && records[id].derived ? REPEATED : 1;
          find.worth = Math.max(find.worth, closeness * worth * repeated);
          find.named ||= named;
        });
      }
    };

    if (root !== word) add(root, FORM);
    if (role === "framing" || role === "joined") {
      const prefix = role === "joined" && word.length >= LETTERS_FOR.prefixOfJoinedWords;
      add(word, PREFIX, { fields: NAMES, prefix });
      if (role === "joined") add(word, 1);
      return { places, count: places.size };
    }

    if (MEASURES.has(root)) add(MEASURES.get(root), TYPO);
    // A letter or two begins half the words in any text, and a real word is seldom a typo, so
    // those guesses are tried on names only.
    const isShort = word.length < LETTERS_FOR.prefixInText;
    if (isShort || role === "inner") add(word, 1);
    const begins = role === "inner" && known.size ? PREFIX * PREFIX_OF_FINISHED_WORD : PREFIX;
    add(word, begins, { prefix: true, ...(isShort && { fields: NAMES }) });
    const begun = places.size;
    if (!hasDigit(word) && !this.#framing.has(word) && word.length >= LETTERS_FOR.anySlip) {
      const slip = begun ? TYPO * TYPO_OF_REAL_WORD : TYPO;
      const where = begun ? { fields: NAMES } : {};
      for (const swapped of swaps(word)) {
        add(swapped, slip, where);
        if (stem(swapped) !== swapped) add(stem(swapped), slip * FORM, where);
      }
      if (word.length >= LETTERS_FOR.slipInRealWord || !begun)
        add(word, slip, { ...where, fuzzy: 1 });
      if (root !== word && root.length >= LETTERS_FOR.slipInRoot) {
        add(root, slip * FORM, { ...where, fuzzy: 1 });
      }
      // Two slips match a great deal, so in a short word they are the last resort.
      const fewest = places.size ? LETTERS_FOR.twoSlips : LETTERS_FOR.twoSlipsAsLastResort;
      if (word.length >= fewest) add(word, slip * SECOND_SLIP, { ...where, fuzzy: 2 });
    }
    return { places, count: known.size || begun || places.size };
  }
}

function better(first, second) {
  return second && (!first || second.worth > first.worth) ? second : first;
}
