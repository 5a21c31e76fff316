// A preview is cut from the page that the link leads to, so it cannot disagree with that page.

import { element } from "../element.js";
import { page, rebase } from "./pages.js";
import { addTools } from "./tables.js";

/** A whole page is shown as its opening, and links to what is on it. */
function opening(source) {
  const title = source.querySelector("article h1");
  const parts = [];
  for (let part = title; part && !part.matches("h2, .cc-entry"); part = part.nextElementSibling) {
    parts.push(part.cloneNode(true));
  }
  const links = [...source.querySelectorAll("article .cc-entry > h2[id]")].map((heading) => {
    const name = heading.cloneNode(true);
    name.querySelector(".headerlink")?.remove();
    return element(
      "li",
      {},
      element("a", { class: "cc-rule", href: `#${heading.id}` }, name.textContent),
    );
  });
  return element(
    "section",
    { class: "cc-entry" },
    ...parts,
    element("ul", { class: "cc-index" }, ...links),
  );
}

const MOST_CHARACTERS = 1500;
const levelOf = (part) => +(/^H([1-6])$/.exec(part.tagName)?.[1] ?? 7);

/** A note from its top or from one of its headings, or one block of it. */
function passage(source, target) {
  const first = target ?? source.querySelector("article h1");
  const parts = [first];
  let length = 0;
  for (
    let part = first.nextElementSibling;
    part && levelOf(first) < 7;
    part = part.nextElementSibling
  ) {
    const ends = target && levelOf(part) <= levelOf(first);
    if (ends || part.matches(".cc-note-foot") || length > MOST_CHARACTERS) break;
    parts.push(part);
    length += part.textContent.length;
  }
  return element("section", { class: "cc-entry" }, ...parts.map((part) => part.cloneNode(true)));
}

/** The rule or the passage at this URL, ready to show on another page. */
export async function ruleAt(url) {
  const address = url.origin + url.pathname;
  const source = await page(address);
  const target = source.getElementById(decodeURIComponent(url.hash.slice(1)));
  const isRules = source.querySelector("article h1#_top");
  const rule =
    target?.closest(".cc-entry")?.cloneNode(true) ??
    (isRules ? opening(source) : passage(source, target));
  for (const extra of rule.querySelectorAll(".headerlink, companion-widget")) extra.remove();
  for (const part of [rule, ...rule.querySelectorAll("[id]")]) part.removeAttribute("id");
  rebase(rule, address);
  addTools(rule);
  return rule;
}
