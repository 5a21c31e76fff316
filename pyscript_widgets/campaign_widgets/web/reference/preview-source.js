// A preview is cut from the page that the link leads to, so it cannot disagree with that page.

import { element } from "../element.js";

const MOST_PAGES = 8;
const pages = new Map();

async function load(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function page(address) {
  if (!pages.has(address)) {
    if (pages.size === MOST_PAGES) pages.delete(pages.keys().next().value);
    pages.set(address, load(address));
    pages.get(address).catch(() => pages.delete(address));
  }
  return pages.get(address);
}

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
  for (const name of ["href", "src"]) {
    for (const part of rule.querySelectorAll(`[${name}]`)) {
      part.setAttribute(name, new URL(part.getAttribute(name), address));
    }
  }
  return rule;
}
