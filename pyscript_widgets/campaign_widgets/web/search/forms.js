// The one root of an English word's forms. The stemmer knows -s, -ed and -ing; the rest is here.

import { stemmer } from "stemmer";

// Each group is a word and its forms. Forms that are rules' words too, as "wound" is, are left out.
const IRREGULAR = `
  bad worse worst, begin began begun, bite bitten, bleed bled, blow blew blown, break broke broken,
  bring brought, build built, buy bought, catch caught, child children, choose chose chosen,
  come came, deal dealt, die dying died, dig dug, draw drew drawn, drink drank, drive drove driven,
  dwarf dwarves, eat ate eaten, elf elves, fall fell fallen, far farther farthest further furthest,
  feed fed, fight fought, find found, flee fled, fly flew flown flies, foot feet,
  freeze froze frozen, give gave given, go goes went gone, good better best, half halves,
  hear heard, hide hid hidden, hold held, keep kept, knife knives, know knew known, lead led,
  lose lost, make made, man men, meet met, pay paid, ride rode ridden, run ran, see seen,
  seek sought, sell sold, shoot shot, sink sank sunk sunken, slay slew slain, sleep slept,
  speak spoke spoken, spend spent, stand stood, steal stole stolen, strike struck, swim swam swum,
  take took taken, thief thieves, throw threw thrown, wake woke woken, wear wore worn, win won,
  wolf wolves, woman women, i we you`;

// Only these lose -er, -est and -ly: a corner is not more corn, nor a forest the most for.
const ADJECTIVES = `big bright cheap close cold dark deep early easy fast few great hard heavy high
  hot large late light long loud low narrow near old quick quiet rough safe short slow small
  stealthy steep strong thick tight tough weak wide young`;

function degrees(adjective) {
  const plain = adjective.replace(/y$/, "i");
  const start = plain.replace(/e$/, "").replace(/^[^aeiou][aeiou]([gt])$/, "$&$1");
  return [adjective, `${start}er`, `${start}est`, `${plain}ly`];
}

const groups = [
  ...IRREGULAR.split(",").map((group) => group.trim().split(" ")),
  ...ADJECTIVES.split(/\s+/).map(degrees),
];
const stems = new Map(groups.flatMap((forms) => forms.map((form) => [form, stemmer(forms[0])])));

/** A rule gives a speed where a reader asks how fast. By the adjective's root. */
export const MEASURES = new Map(
  Object.entries({
    big: "size",
    deep: "depth",
    far: "distance",
    fast: "speed",
    heavy: "weight",
    high: "height",
    quick: "speed",
    slow: "speed",
    wide: "width",
  }).map(([adjective, measure]) => [stemmer(adjective), measure]),
);

export function stem(word) {
  if (!stems.has(word)) stems.set(word, stemmer(word));
  return stems.get(word);
}
